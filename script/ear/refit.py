"""Refits the ear's weights: renders the lines, plays scenes to the ear, and writes hearing/weights.json."""

import argparse
import functools
import json
import multiprocessing
import os
from collections import defaultdict
from pathlib import Path

import numpy as np

from bench.simulation import voices
from script.ear import fit, lines, listen, pairs
from script.ear.scenes import Backgrounds
from tests.support.models import vosk_for_tests
from voicecodenames.audio import wav
from voicecodenames.hearing import pooling
from voicecodenames.store import models

_ONE_IN = 9
"""So many scenes hold one that the dearest recognizer hears alone."""


def _render(line):
    voices.speak(line.text, line.voice)


@functools.cache
def _backgrounds(*files):
    return Backgrounds(*(file and np.concatenate(list(wav.blocks(file))) for file in files))


def _cases(files, seed):
    names = models.to_hear("en", "auto")[-1 if seed % _ONE_IN == _ONE_IN - 1 else 0 :]
    return fit.cases(fit.with_the_cheapest_alone(listen.listen(names, seed, _backgrounds(*files)).examples))


def main():
    parser = argparse.ArgumentParser(prog="script/refit", description=__doc__)
    parser.add_argument("--talk", type=Path, metavar="FILE.wav", help="real talk with no commands in it")
    parser.add_argument("--noise", type=Path, metavar="FILE.wav", help="a real crowd")
    parser.add_argument("--scenes", type=int, default=168)
    args = parser.parse_args()
    os.environ[models.own_variable("vosk")] = str(vosk_for_tests())
    pairs.write()
    spoken = [line for cheap, count in enumerate(lines.ROUNDS) for line in lines.lines(count, bool(cheap))]
    for line in {line.voice.name: line for line in spoken}.values():
        _render(line)  # here, so that no two processes download one voice
    cases = defaultdict(list)
    with multiprocessing.get_context("spawn").Pool() as workers:
        workers.map(_render, spoken, 8)
        for found in workers.imap(functools.partial(_cases, (args.talk, args.noise)), range(args.scenes)):
            for choice, more in found.items():
                cases[choice] += more
    weights = fit.weights(cases)
    Path(pooling.__file__).with_name("weights.json").write_text(json.dumps(weights, indent=1) + "\n")
    print(", ".join(f"{choice}: {len(found)} cases" for choice, found in sorted(cases.items())))
