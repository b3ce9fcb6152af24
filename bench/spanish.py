"""Moves and talk in Spanish, in lifelike voices, through the ear, in three rooms."""

import argparse
import itertools
import json
import time
from collections import Counter
from pathlib import Path

import numpy as np
import psutil

from bench import wordings
from bench.hearing import play
from bench.simulation import scenes, voices
from tests.support.models import ear_for_benchmarks
from voicecodenames.audio import wav
from voicecodenames.hearing.ear import Judged
from voicecodenames.referee.commands import Act
from voicecodenames.referee.confirming import is_enquiry, is_sure

_ACCENTS = ("es", "es-419", "es-419", "es", "es", "es-419")
VOICES = {
    "final": ("ef_dora", "em_alex", "if_sara", "im_nicola", "pf_dora", "pm_alex"),
    "working": ("em_santa", "ff_siwis", "pm_santa", "af_aoede"),
}
"""The search was tuned on the working voices alone."""
_GAP = 3.0


def _outcomes(wording, heard, plain):
    kind, *rest = wording.expected.split()
    changes = [it for it in heard if not is_enquiry(it.command.act)]
    if kind == "talk":
        acts = [it for it in changes if is_sure(it) and it.command.act in (Act.GUESS, Act.CLUE, Act.PASS)]
        return [kind, *["talk acted on"] * bool(acts), *["talk asked about"] * bool(heard and not acts)]
    if not (changes and changes[0].command.act == kind):
        return [kind]
    command, sure = changes[0].command, is_sure(changes[0])
    is_right = not rest or rest[-1] == str(command.word if kind == "guess" else command.number)
    found = [kind, f"{kind} right"] if is_right else [kind, *[f"{kind} wrong and sure"] * sure]
    word_too = kind == "clue" and is_right and plain(rest[0]) == plain(command.word)
    return found + ["clue word too"] * word_too + [f"{kind} right and sure"] * (is_right and sure)


def _hear(ear, spoken, room, noise, show):
    tally, delays = Counter(), []
    for phase, group in itertools.groupby(sorted(spoken, key=lambda it: it[0].phase), lambda it: it[0].phase):
        lines, sounds = zip(*group, strict=True)
        scene, spans = scenes.mix(sounds, room, _GAP, noise=noise)
        ear.expect(wordings.phases(ear.phrases.folder.code)[phase])
        decisions, *_ = play(
            lambda block: [it.heard for it in ear.feed(block) if isinstance(it, Judged) and it.heard],
            scene,
            clock=time.perf_counter,
        )
        for line, (start, end) in zip(lines, spans, strict=True):
            found = [(at, heard) for at, heard in decisions if start < at < end + _GAP]
            outcomes = _outcomes(line, [heard for _, heard in found], ear.phrases.spelling.plain)
            tally.update(outcomes)
            delays += [found[0][0] - end] if "guess right" in outcomes else []
            if (len(outcomes) == 1) != (line.expected == "talk"):
                got = [f"{it.command.act} {it.command.word} {it.meant:.2f}" for _, it in found]
                show(f"    {line.line} | {got}")
    return dict(sorted(tally.items())) | {"guess p90": delays and round(float(np.percentile(delays, 90)), 2)}


def main(argv):
    parser = argparse.ArgumentParser(prog="script/bench spanish", description=__doc__)
    parser.add_argument("--set", choices=VOICES, default="final", help="of lines and voices")
    parser.add_argument("--room", choices=scenes.ROOMS, action="append")
    parser.add_argument("--only", default="", help="guess, clue or talk, with commas between")
    parser.add_argument("--noise", type=Path, metavar="FILE.wav", help="a real crowd, for the synthetic one")
    parser.add_argument("--misses", action="store_true", help="print each line that went wrong")
    args = parser.parse_args(argv)
    lines = list(wordings.read(wordings.DATA / f"es-{args.set}.tsv"))
    cast = itertools.cycle(
        voices.Voice(name, accent=it) for name, it in zip(VOICES[args.set], _ACCENTS, strict=False)
    )
    wanted = (
        pair
        for pair in zip(lines, cast, strict=False)
        if pair[0].expected.startswith(tuple(args.only.split(",")))
    )
    spoken = [(line, voices.speak(line.line, voice)) for line, voice in wanted]
    noise = args.noise and np.concatenate(list(wav.blocks(args.noise)))
    ear = ear_for_benchmarks(language="es")
    for room in args.room or scenes.ROOMS:
        figures = _hear(ear, spoken, room, noise, print if args.misses else lambda line: None)
        print(
            json.dumps({"room": room, **figures, "MB": psutil.Process().memory_info().rss // 10**6}),
            flush=True,
        )
