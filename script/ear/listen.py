"""Plays scenes to the ear, and keeps the evidence on all that it reads closely."""

import functools
from dataclasses import dataclass

from script.ear.scenes import PHRASES, Said, Scene
from voicecodenames.hearing import loading
from voicecodenames.hearing.ear import Ear, Judged
from voicecodenames.hearing.evidence import Evidence
from voicecodenames.hearing.history import FPS
from voicecodenames.store import models


@dataclass(frozen=True)
class Example:
    evidence: Evidence
    said: Said | None
    """The line that it is of. None for the talk around the lines."""
    has_its_start: bool
    has_its_end: bool
    start: float
    end: float


@dataclass(frozen=True)
class Listened:
    kind: str
    over_noise: float
    chats: int
    said: list[Said]
    examples: list[Example]
    judged: list[Judged]


@functools.cache
def _recognizer(name):
    return loading.load(name, models.fetch(name))


def listen(names, seed, backgrounds):
    return listen_to(Scene(seed, backgrounds), Ear({name: _recognizer(name) for name in names}, PHRASES))


def listen_to(scene, ear, least_promise=0.0):
    examples, gather = [], ear.reader.closely

    def recording(part, *rest):
        start, end = part.start / FPS, part.end / FPS
        lines = [it for it in scene.said if min(end, it.end) - max(start, it.start) > 0.15]
        said = lines[-1] if lines else None
        reach = (start < said.start + 0.45, end > said.end - 0.35) if said else (False, False)
        examples.append(Example(gather(part, *rest), said, *reach, start, end))
        return examples[-1].evidence

    ear.reader.closely = recording
    ear.least_promise = least_promise
    ear.expect(scene.listening)
    judged = [event for event in ear.feed(scene.samples) if isinstance(event, Judged) and event.heard]
    return Listened(scene.kind, scene.over_noise, scene.chats, scene.said, examples, judged)
