"""Refits the ear's decision: renders the lines, plays scenes to the ear, and fits hearing/weights/."""

import argparse
import json
import shutil
from pathlib import Path

import numpy as np

from script.ear import fit, lines, listen, pairs, voices
from script.ear.scenes import Backgrounds
from tests.support.models import vosk_for_tests
from voicecodenames.audio import wav
from voicecodenames.hearing.loading import load_recognizers

parser = argparse.ArgumentParser(prog="script/refit", description=__doc__)
parser.add_argument("--talk", type=Path, metavar="FILE.wav", help="real talk with no commands in it")
parser.add_argument("--noise", type=Path, metavar="FILE.wav", help="a real crowd")
parser.add_argument("--scenes", type=int, default=300, help="Whisper alone hears half as many")
parser.add_argument("--keep", action="store_true", help="reuse what the ear heard last time")
args = parser.parse_args()

pairs.write()
for cheap, rounds in enumerate(lines.ROUNDS):
    for line in lines.lines(rounds, cheap=bool(cheap)):
        voices.speak(line.text, line.voice)
backgrounds = Backgrounds(
    *(file and np.concatenate(list(wav.blocks(file))) for file in (args.talk, args.noise))
)
for choice, count, gates, deciders in (
    ("auto", args.scenes, ("spotted", "checked"), ("both", "vosk")),
    ("whisper", args.scenes // 2, (), ("whisper",)),
):
    if not args.keep:
        shutil.rmtree(voices.FOLDER / choice, ignore_errors=True)
    recognizers = load_recognizers(choice, vosk_for_tests(), print)
    for seed in range(count):
        listen.listen(choice, recognizers, seed, backgrounds)
    scenes = listen.kept(choice)
    decisions = {name: fit.decider(name, scenes) for name in deciders}
    for name in gates:
        print(json.dumps(fit.gate(name, scenes, decisions["both"])))
    for name in deciders:
        for figures in fit.report(scenes, decisions[name]):
            print(json.dumps({"model": name, **figures}))
