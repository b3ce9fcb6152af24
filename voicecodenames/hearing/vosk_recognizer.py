"""Vosk, with a grammar of the open phrases and of common words to compete with them."""

import itertools
import json
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from voicecodenames.audio.samples import RATE
from voicecodenames.errors import UserError
from voicecodenames.hearing import talk
from voicecodenames.hearing.grammar import Grammar, OverNarration
from voicecodenames.hearing.memory import give_back
from voicecodenames.hearing.readings import MOST_READINGS, Clip, Reading
from voicecodenames.hearing.spoken import Words
from voicecodenames.hearing.vosk_grammar import Vocabulary, sentences
from voicecodenames.referee.commands import Act
from voicecodenames.referee.listening import Stage
from voicecodenames.store import paths

# The model's own settings keep so few runners-up that no margin could be measured.
_SEARCH = "\n--beam=11\n--lattice-beam=7\n--max-active=1200\n--frames-per-chunk=51\n"
_NO_ENDPOINTS = "".join(f"--endpoint.rule{rule}.min-utterance-length=1000\n" for rule in range(1, 6))
_READS_PER_DECODER = 300  # a decoder's graph grows with all that it has heard
_KEPT_DECODERS = 8


def _load(folder: Path) -> Any:
    import vosk

    vosk.SetLogLevel(-2)
    # The search settings can only be given in the model's folder, which may be the host's own.
    with tempfile.TemporaryDirectory(prefix="voicecodenames-", dir=paths.ascii_temp()) as scratch:
        try:
            for part in ("am", "graph", "ivector"):
                try:
                    Path(scratch, part).symlink_to((folder / part).resolve(), target_is_directory=True)
                except OSError:  # Windows allows links to administrators only
                    shutil.copytree(folder / part, Path(scratch, part))
            Path(scratch, "conf").mkdir()
            for file in (folder / "conf").iterdir():
                extra = _SEARCH + _NO_ENDPOINTS if file.name == "model.conf" else ""
                Path(scratch, "conf", file.name).write_bytes(file.read_bytes() + extra.encode())
            (folder / "graph" / "HCLr.fst").stat()  # without it, a model ignores grammars
            return vosk.Model(scratch)
        except Exception:  # Vosk raises nothing more exact
            raise UserError(
                f"The Vosk model in {folder} is damaged or takes no grammar; use vosk-model-small-en-us-0.15."
            ) from None


def _wants_any_word(readings: list[Reading], clip: Clip, grammar: Grammar) -> bool:
    """Whether a clue or a dictated word may have been said."""
    likely = [reading.words for reading in readings if reading.score > readings[0].score - 5]
    if isinstance(grammar, OverNarration) or not likely:
        return False
    if grammar.listening.stage is not Stage.DICTATION and any(
        (match := grammar.match(words)) and match.command.act is not Act.CLUE for words in likely[:2]
    ):
        return False
    if grammar.listening.stage is Stage.DICTATION:
        return any(grammar.has_lead(words[:2]) for words in likely)
    if grammar.listening.stage is Stage.CLUE and any(
        "clue" in words[:3] and len(words) > 3 for words in likely
    ):
        return True
    short = clip.spoken < 1.8 and len(likely[0]) <= 4
    return short and any(
        grammar.may_end_a_clue(words) and len(words) <= 3 + ("for" in words) for words in likely
    )


def _wants_a_choice(readings: list[Reading], grammar: Grammar) -> bool:
    """Whether a move may have been made, but common words are crowding out the cards."""
    close = [reading.words for reading in readings if reading.score > readings[0].score - 5.5]
    if not close or (grammar.begins(close[0]) and not any(map(grammar.match, close[:3]))):
        return False
    return len(close) > 1 and any(map(grammar.nearly_a_move, close[:10]))


def _without_strays(reading: Reading, clip: Clip, grammar: Grammar) -> Reading:
    """Leaves out words from the crowd, heard where nobody near was speaking, if a command is what remains."""
    if grammar.match(reading.words) or talk.is_near_miss(reading.words):
        return reading
    faint = [
        index
        for index, (start, end) in enumerate(reading.times)
        if sum(max(0, min(end, stop) - max(start, begin)) for begin, stop in clip.speech)
        < 0.3 * (end - start)
    ]
    for strays in (*itertools.combinations(faint, 1), *itertools.combinations(faint, 2)):
        words = tuple(word for index, word in enumerate(reading.words) if index not in strays)
        if (match := grammar.match(words)) and not match.bare:
            return replace(reading, words=words, times=())
    return reading


@dataclass
class _Decoder:
    kaldi: Any
    reads: int = 0
    seconds: float = 0.0
    """All that it has heard, from which its results count their times."""


class Vosk:
    name = "vosk"
    spells_freely = False
    depth = 7.0

    def __init__(self, folder: Path) -> None:
        self._model = _load(folder)
        self._common = [
            (word, zipf) for word, zipf in talk.common_words(Vocabulary.LARGE.value) if self.knows((word,))
        ]
        self._decoders: dict[tuple[Grammar, Vocabulary], _Decoder] = {}

    def knows(self, words: Words) -> bool:
        return all(self._model.vosk_model_find_word(word) >= 0 for word in words)

    def prepare(self, grammar: Grammar) -> None:
        board = grammar.listening.board
        self._decoders = {key: one for key, one in self._decoders.items() if key[0].listening.board == board}
        self._decoder(grammar, Vocabulary.SMALL)
        if grammar.listening.stage is Stage.CLUE and not grammar.listening.asking:
            self._decoder(grammar, Vocabulary.LARGE)

    def read(self, clip: Clip, grammar: Grammar, hints: Sequence[str] = ()) -> list[Reading]:
        """A small vocabulary is cheap, and shows whether a larger one is worth its time."""
        readings = self._decode(clip, grammar, Vocabulary.SMALL)
        likely = [reading.words for reading in readings if reading.score > readings[0].score - 3]
        if any("spelled" in words and {"referee", "word"} & set(words[:2]) for words in likely):
            readings = self._decode(clip, grammar, Vocabulary.LETTERS)
        elif _wants_any_word(readings, clip, grammar):
            readings = self._decode(clip, grammar, Vocabulary.LARGE)
        elif _wants_a_choice(readings, grammar):
            readings = readings + self._decode(clip, grammar, Vocabulary.NONE)
        return [_without_strays(reading, clip, grammar) for reading in readings]

    def _decode(self, clip: Clip, grammar: Grammar, vocabulary: Vocabulary) -> list[Reading]:
        decoder = self._decoder(grammar, vocabulary)
        forced = vocabulary is Vocabulary.NONE
        # The second look is at the sound as it came, so that its errors differ from the first's.
        decoder.kaldi.AcceptWaveform(
            ((clip.samples if forced else clip.cleaned) * 32767).astype(np.int16).tobytes()
        )
        readings = []
        for alternative in json.loads(decoder.kaldi.FinalResult()).get("alternatives", ()):
            timed = alternative.get("result", [])
            times = tuple((word["start"] - decoder.seconds, word["end"] - decoder.seconds) for word in timed)
            readings.append(
                Reading(tuple(word["word"] for word in timed), alternative["confidence"], times, forced)
            )
        decoder.reads += 1
        decoder.seconds += len(clip.cleaned) / RATE
        return readings

    def _decoder(self, grammar: Grammar, vocabulary: Vocabulary) -> _Decoder:
        import vosk

        decoder = self._decoders.pop((grammar, vocabulary), None)
        if decoder is None or decoder.reads >= _READS_PER_DECODER:
            listed = json.dumps(sentences(grammar, vocabulary, self._common, self.knows), ensure_ascii=False)
            decoder = _Decoder(vosk.KaldiRecognizer(self._model, RATE, listed))
            decoder.kaldi.SetMaxAlternatives(MOST_READINGS)
            decoder.kaldi.SetWords(True)
            give_back()
        if not isinstance(grammar, OverNarration):  # which serves for one line only
            self._decoders[grammar, vocabulary] = decoder
        if len(self._decoders) > _KEPT_DECODERS:
            del self._decoders[next(iter(self._decoders))]
        return decoder
