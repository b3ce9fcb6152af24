"""The whole running product, through a virtual sound card, beside stock Vosk. Linux only."""

import argparse
import contextlib
import json
import os
import random
import signal
import subprocess
import tempfile
import threading
import time

import numpy as np
import psutil

from bench.hearing import stock_vosk
from bench.simulation import lines, scenes
from bench.simulation.scenes import RATE
from tests.support.killing import kill_at_a_random_moment
from tests.support.models import vosk_for_tests
from tests.support.playing import Playing
from tests.support.sound_card import RAW, SoundCard

_GAP = 5.0
_BLOCK = RATE // 20
_AUDIBLE = 0.02


class Tap:
    """Records a source, and dates its samples by the block that arrived soonest after it was played."""

    def __init__(self, source):
        command = ["parec", f"--device={source}", "--latency-msec=10", *RAW]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE)
        self._chunks, self._starts = [], []
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        while chunk := self._process.stdout.read(640):
            self._chunks.append(chunk)
            self._starts.append(time.monotonic() - len(self._chunks) * 160 / RATE)

    def times_above(self, level):
        self._process.terminate()
        return (
            min(self._starts)
            + np.flatnonzero(np.abs(np.frombuffer(b"".join(self._chunks), np.float32)) > level) / RATE
        )


def _family(game):
    parent = psutil.Process(game.process.pid)
    return [parent, *parent.children(recursive=True)]


@contextlib.contextmanager
def _beside(work):
    """Repeats `work` on a thread meanwhile."""
    stop = threading.Event()

    def repeat():
        while not stop.is_set():
            with contextlib.suppress(psutil.Error):
                work()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _quarter_of_a_core(game):
    """All its processes share one core, and are stopped for 30 ms of every 40."""
    family = _family(game)
    for process in family:
        for thread in process.threads():
            os.sched_setaffinity(thread.id, {max(os.sched_getaffinity(0))})

    def cycle():
        for sign, seconds in ((signal.SIGSTOP, 0.03), (signal.SIGCONT, 0.01)):
            for process in family:
                os.kill(process.pid, sign)
            time.sleep(seconds)

    return _beside(cycle)


def _stock_delays(scene, spans):
    """From the end of each line to its text, were the audio arriving live. In wall time, like the product."""
    listen, clock, texts = stock_vosk(), 0.0, []
    for start in range(0, len(scene), _BLOCK):
        began = time.perf_counter()
        text = listen(scene[start : start + _BLOCK])
        clock = max(clock, (start + _BLOCK) / RATE) + time.perf_counter() - began
        if text:
            texts.append(clock)
    return [next((at for at in texts if at > end), clock) - end for _, end in spans]


def _percentiles(seconds):
    return {f"p{rank}": round(float(np.percentile(seconds, rank)), 2) for rank in (50, 90)}


def answers(card, flags, room, slow):
    """Each of 25 guesses is cancelled by typing once its answer has begun, so the board stays as it is."""
    guesses = [
        scenes.speak(lines.GUESSES[index % 5].format(word), scenes.VOICES[index % 4])
        for index, word in enumerate(lines.BOARD)
    ]
    scene, spans = scenes.mix(guesses, room, _GAP, seed=7)
    megabytes, dealt_with = [], set()

    def watch():
        megabytes.append(sum(process.memory_info().rss for process in _family(game)) / 1e6)
        time.sleep(0.5)

    def object_to_each():
        for index, event in enumerate(game.events):
            if event["event"] in ("pending", "asked") and index not in dealt_with:
                dealt_with.add(index)
                time.sleep(1)
                game.type("no")
        time.sleep(0.05)

    with tempfile.NamedTemporaryFile("w") as board:
        print(*lines.BOARD, sep="\n", file=board, flush=True)
        # Seed 1 has red start. The computer has a seat, so that its model counts in the memory.
        with Playing(*flags, "--board", board.name, "--seed", 1, "--computer", "blue") as game:
            assert game.expect("dealt")["team"] == "red"
            card.speak(np.random.default_rng(0).normal(0, 0.002, RATE))
            game.type("riddle unlimited")
            time.sleep(15)  # people take longer than this over their first clue
            microphone, speaker = Tap("air.monitor"), Tap("speaker.monitor")
            time.sleep(1)
            with (
                _beside(watch),
                _beside(object_to_each),
                _quarter_of_a_core(game) if slow else contextlib.nullcontext(),
            ):
                card.speak(scene)
            start, sounding = microphone.times_above(1e-4)[0], speaker.times_above(_AUDIBLE)
    delays = [next(iter(sounding[sounding > start + end]), np.inf) - start - end for _, end in spans]
    answered = [delay for delay in delays if delay < _GAP - 1]
    return {
        "room": room,
        "answered": f"{len(answered)} of {len(spans)}",
        "as a question": sum(event["event"] == "asked" for event in game.events),
        "first sound": _percentiles(answered),
        "stock Vosk's text": None if slow else _percentiles(_stock_delays(scene, spans)),
        "peak MB": round(max(megabytes)),
    }


def start_and_stop(card, flags):
    ready, stopped, stock = [], [], []
    load = f"from vosk import *; SetLogLevel(-1); KaldiRecognizer(Model({str(vosk_for_tests())!r}), {RATE})"
    for _ in range(5):
        began = time.monotonic()
        with Playing(*flags, start_new_session=True) as game:
            game.expect("ready")
            ready.append(time.monotonic() - began)
            time.sleep(1)
            began = time.monotonic()
            os.killpg(game.process.pid, signal.SIGINT)
            game.wait()
            stopped.append(time.monotonic() - began)
        began = time.monotonic()
        subprocess.run([game.process.args[0], "-c", load], check=True)
        stock.append(time.monotonic() - began)
    return {
        name: round(max(times), 2)
        for name, times in (("ready", ready), ("stock Vosk", stock), ("Ctrl-C", stopped))
    }


def kills(count):
    rng = random.Random(0)
    announced, lost = np.sum([kill_at_a_random_moment(rng) for _ in range(count)], axis=0).tolist()
    return {"kills": count, "moves announced": announced, "lost": lost}


def main(argv):
    parser = argparse.ArgumentParser(prog="script/bench live", description=__doc__)
    parser.add_argument("--only", choices=("start", "answers", "quarter", "kills"))
    parser.add_argument("--recognizer", default="auto")
    args = parser.parse_args(argv)
    flags = ["--recognizer", args.recognizer, "--vosk-model", vosk_for_tests()]
    card = SoundCard()
    parts = {
        "start": [lambda: start_and_stop(card, flags)],
        "answers": [lambda room=room: answers(card, flags, room, slow=False) for room in ("quiet", "party")],
        "quarter": [lambda: answers(card, flags, "party", slow=True)],
        "kills": [lambda: kills(200)],
    }
    with contextlib.closing(card), tempfile.TemporaryDirectory() as home:
        card.start()
        os.environ.update(card.variables, VOICECODENAMES_HOME=home)
        for name in [args.only] if args.only else parts:
            for measure in parts[name]:
                print(json.dumps({"part": name, **measure()}), flush=True)
