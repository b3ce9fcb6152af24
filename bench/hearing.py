"""The ear beside stock Vosk (free decoding, its own endpoints), on the same synthetic scenes."""

import argparse
import json
import random
import time
from collections import Counter
from pathlib import Path

import numpy as np
import psutil

from bench.simulation import lines, scenes
from bench.simulation.scenes import RATE
from tests.support.models import ear_for_benchmarks, vosk_for_tests
from voicecodenames.audio import wav
from voicecodenames.audio.echo.canceller import EchoCanceller
from voicecodenames.hearing.ear import Judged
from voicecodenames.language.en.lexicon import english
from voicecodenames.referee.commands import Act
from voicecodenames.referee.confirming import is_sure
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.words import lists
from voicecodenames.words.sounds import LookAlikes

BLOCK = RATE // 20
UNFITTED_VOICES = ("flite:awb", "flite:rms", "flite:slt")
NUMBERS = ("one", "two", "three", "four")


def stock_vosk():
    """A listener: takes a block of samples, and gives what it has just decided."""
    import vosk

    vosk.SetLogLevel(-2)  # it holds for the ear too
    recognizer = vosk.KaldiRecognizer(vosk.Model(str(vosk_for_tests())), RATE)

    def listen(block):
        ended = recognizer.AcceptWaveform((np.clip(block, -1, 1) * 32767).astype(np.int16).tobytes())
        return [text] if ended and (text := json.loads(recognizer.Result())["text"]) else []

    return listen


def _listener(ear, stage, board=lines.BOARD):
    ear.expect(Listening(stage, board))
    return lambda block: [e.heard for e in ear.feed(block) if isinstance(e, Judged) and e.heard]


def play(listen, scene, share=1.0, clock=time.process_time):
    """As if the scene arrived live at a listener that has `share` of one core.

    Gives each decision with its time, the CPU seconds per second, and the furthest that it fell behind.
    """
    now = busy = behind = 0.0
    decisions = []
    for start in range(0, len(scene), BLOCK):
        arrival, began = (start + BLOCK) / RATE, clock()
        decided = listen(scene[start : start + BLOCK])
        spent = clock() - began
        now, busy = max(now, arrival) + spent / share, busy + spent
        behind = max(behind, now - arrival)
        decisions += [(now, decision) for decision in decided]
    return decisions, busy * RATE / len(scene), behind


def _delays(decisions, spans):
    firsts = [next((at - end for at, _ in decisions if end < at < end + 4), None) for _, end in spans]
    answered = [delay for delay in firsts if delay is not None]
    return {
        "answered": f"{len(answered)} of {len(spans)}",
        "p90": round(float(np.percentile(answered, 90)), 2),
    }


def _say(texts):
    return [scenes.speak(text, UNFITTED_VOICES[index % 3]) for index, text in enumerate(texts)]


def _moves(stage, count):
    if stage is Stage.GUESS:
        return [lines.GUESSES[n % 5].format(lines.BOARD[n % 25]) for n in range(count)]
    return [lines.CLUES[n % 6].format(lines.CLUE_WORDS[n % 60], NUMBERS[n % 4]) for n in range(count)]


def _chatter(count, seed=0):
    rng = random.Random(seed)
    return [text.format(*rng.sample(lines.BOARD, 2)) for text in rng.choices(lines.TALK, k=count)]


def delay(ear, _):
    """From the end of a move to the decision, computing time included."""
    for stage, room in ((Stage.GUESS, "quiet"), (Stage.GUESS, "party"), (Stage.CLUE, "party")):
        scene, spans = scenes.mix(_say(_moves(stage, 25)), room, gap=4)
        listeners = {"ear": _listener(ear, stage)} | ({"stock": stock_vosk()} if stage is Stage.GUESS else {})
        yield {"stage": stage, "room": room} | {
            name: _delays(play(listen, scene)[0], spans) for name, listen in listeners.items()
        }


def _narration(size):
    """What the speaker plays: a line every 15 s."""
    line = scenes.speak("That is a bystander. Blue spymaster, your clue.", "espeak:en-us")
    return np.resize(np.pad(line * (0.1 / scenes.loudest(line)), (0, 15 * RATE - len(line))), size)


def _behind_the_canceller(listen, played):
    canceller, blocks = EchoCanceller(), (played[at : at + BLOCK] for at in range(0, len(played), BLOCK))

    def cancel(block):
        canceller.played(next(blocks))
        return listen(canceller.clean(block)[0])

    return cancel


def cpu(ear, args):
    """CPU seconds per second, over table talk in a crowd, with the narrator's echo to cancel."""
    scene = (
        np.concatenate(list(wav.blocks(args.talk)))
        if args.talk
        else scenes.mix(_say(_chatter(300)), gap=1)[0]
    )
    scene = scene[: round(60 * args.minutes) * RATE]
    played = _narration(len(scene))
    scene = (
        scene + scenes.reverberate(np.pad(played, (RATE // 10, 0)), np.random.default_rng(0))[: len(scene)]
    )
    stock = play(stock_vosk(), scene)[1]
    for stage in (Stage.GUESS, Stage.CLUE):
        used = play(_behind_the_canceller(_listener(ear, stage), played), scene)[1]
        yield {
            "stage": stage,
            "ear": round(used, 3),
            "stock": round(stock, 3),
            "ratio": round(used / stock, 2),
        }


def _look_alike_boards(count, rng):
    """Each is 25 cards of the classic list, with a word one sound away from each card that isn't one."""
    nouns = [word for word, _ in english().common_words(8000)[400:] if set(english().lemmas(word)) <= {word}]
    alike = LookAlikes(
        [word for word in nouns if len(word) > 2 and "word" in english().kinds(word)], english()
    )
    cards = [card for card in lists.load("classic").words if alike.of(card)]
    for _ in range(count):
        board = rng.sample(cards, 25)
        others = ([word for word in alike.of(card) if not _is_among(word, board)] for card in board)
        yield (
            tuple(board),
            {card: rng.choice(words) for card, words in zip(board, others, strict=True) if words},
        )


def _is_among(word, board):
    return any(english().sound_the_same(word, card) for card in board)


def near(ear, _):
    """How often a guess is taken as sure, for a card and for a word that only sounds like one."""
    for room in ("quiet", "party"):
        tally = Counter()
        for board, pairs in _look_alike_boards(2, random.Random(room)):
            listen = _listener(ear, Stage.GUESS, board)
            for kind, words in (("look-alikes", pairs.values()), ("cards", list(pairs)[:8])):
                said = [
                    scenes.speak(lines.GUESSES[n % 5].format(word), UNFITTED_VOICES[n % 3])
                    for n, word in enumerate(words)
                ]
                decisions = play(listen, scenes.mix(said, room)[0])[0]
                tally[kind] += len(said)
                tally[f"{kind} sure"] += sum(is_sure(h) and h.command.act is Act.GUESS for _, h in decisions)
        yield {"room": room, **tally}


def quarter(ear, _):
    """A stand-in for a Raspberry Pi 4, where all takes four times as long. Talk comes between the moves."""
    for stage in (Stage.GUESS, Stage.CLUE):
        texts = [text for n, move in enumerate(_moves(stage, 25)) for text in (*_chatter(2, n), move)]
        scene, spans = scenes.mix(_say(texts), gap=1.5)
        for chore in ear.reader.ahead(Listening(stage, lines.BOARD)):  # a game does these in its lulls
            chore()
        decisions, used, behind = play(_listener(ear, stage), scene, share=0.25)
        yield {
            "stage": stage,
            **_delays(decisions, spans[2::3]),
            "load": round(4 * used, 2),
            "behind": round(behind, 2),
        }


def memory(ear, args):
    """Resident megabytes after each half hour, with a new board and stage every five minutes."""
    rng, process = random.Random(0), psutil.Process()
    scenes.speak.cache_clear()
    for stretch in range(round(args.hours * 12)):
        stage = (Stage.GUESS, Stage.CLUE)[stretch % 2]
        listen = _listener(ear, stage, tuple(rng.sample(lines.BOARD + lines.TWINS, 25)))
        for minute in range(5):
            texts = _chatter(7, 5 * stretch + minute) + rng.sample(_moves(stage, 60), 1)
            scene = scenes.mix(_say(texts), gap=7, seed=rng.randrange(2**32))[0]
            play(listen, scene[: 60 * RATE])
            scenes.speak.cache_clear()
        if stretch % 6 == 5:
            yield {"hours": (stretch + 1) / 12, "MB": round(process.memory_info().rss / 1e6)}


def main(argv):
    parts = {part.__name__: part for part in (delay, cpu, near, quarter, memory)}
    parser = argparse.ArgumentParser(prog="script/bench hearing", description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--recognizer", choices=("auto", "vosk", "whisper", "parakeet"), default="auto")
    parser.add_argument("--talk", type=Path, metavar="FILE.wav", help="a recording of talk for the CPU part")
    parser.add_argument("--minutes", type=float, default=10, help="of audio for the CPU part, at most")
    parser.add_argument("--hours", type=float, default=4, help="of audio for the memory part")
    args = parser.parse_args(argv)
    ear = ear_for_benchmarks(args.recognizer)
    for name in [args.only] if args.only else parts:
        for figures in parts[name](ear, args):
            print(json.dumps({"part": name, **figures}), flush=True)
