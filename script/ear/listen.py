"""Plays scenes to the ear, and keeps the evidence on every candidate, so that fitting needs no recognizer."""

import pickle
from dataclasses import dataclass, replace

from script.ear.scenes import Said, Scene
from script.ear.voices import FOLDER
from voicecodenames.hearing import decision
from voicecodenames.hearing.checking import Evidence, first_look
from voicecodenames.hearing.ear import Ear
from voicecodenames.hearing.features import Pool
from voicecodenames.hearing.meaning import essence
from voicecodenames.hearing.tape import FPS
from voicecodenames.referee.listening import Listening


@dataclass(frozen=True)
class Example:
    start: float
    end: float
    at: float
    evidence: Evidence
    said: Said | None
    """The line that the candidate was cut from."""
    is_right: bool = False
    """Some reading gave what the line means."""

    @property
    def truth(self):
        said = self.said
        if said and said.kind == "word+digit" and self.end < said.end - 0.4:  # so it is right only by luck
            return None
        return essence(said.means) if said and said.means else None


@dataclass(frozen=True)
class Heard:
    seed: int
    listening: Listening
    over_noise: float
    chats: int
    said: list[Said]
    examples: list[Example]


def _may_pass_the_gate(evidence):
    """Looking closely at plain talk would take half the time, and teach nothing."""
    gate = decision.fitted("spotted")
    chance = gate.probability(Pool(evidence).outline)
    return chance >= gate.thresholds["check"] / 2 or decision.worth_checking(evidence)


class _RecordingEar(Ear):
    """It takes every look at all but plain talk, and then decides as a perfect ear would."""

    def __init__(self, recognizers, said):
        super().__init__(recognizers)
        self.examples, self._lines = [], said

    def _judge(self, candidate):
        evidence = first_look(candidate, self._tape, self._listening)
        start, end = candidate.start / FPS, candidate.end / FPS
        said = next(
            (line for line in self._lines if min(end, line.end) - max(start, line.start) > 0.15), None
        )
        if self._checker and ((said and said.means) or _may_pass_the_gate(evidence)):
            evidence = self._checker.by_whisper(candidate, self._checker.by_vosk(candidate, evidence))
        example, pool = Example(start, end, self._at, evidence, said), Pool(evidence)
        self.examples.append(example := replace(example, is_right=example.truth in pool.proposals))
        return pool.meaning(example.truth).heard if example.is_right else None


def listen(name, recognizers, seed, backgrounds):
    file = FOLDER / name / f"{seed}.pickle"
    if not file.exists():
        scene = Scene(seed, backgrounds)
        ear = _RecordingEar(recognizers, scene.said)
        ear.expect(scene.listening)
        ear.feed(scene.samples)
        file.parent.mkdir(exist_ok=True)
        heard = Heard(seed, scene.listening, scene.over_noise, scene.chats, scene.said, ear.examples)
        file.with_suffix(".part").write_bytes(pickle.dumps(heard))
        file.with_suffix(".part").rename(file)


def kept(name):
    """The files are this script's own."""
    files = sorted((FOLDER / name).glob("*.pickle"), key=lambda file: int(file.stem))
    return [pickle.loads(file.read_bytes()) for file in files]
