"""Checks the voice, the speaker and the microphone, and listens to one guess."""

import contextlib
import queue
from collections.abc import Callable, Iterator

import numpy as np

from voicecodenames.audio import devices
from voicecodenames.audio.microphone import Microphone
from voicecodenames.audio.samples import BLOCK_SECONDS, Samples
from voicecodenames.audio.speaker import Speaker
from voicecodenames.audio.stream import STALL_SECONDS, Stream
from voicecodenames.doctor.finding import Finding, Health
from voicecodenames.errors import UserError
from voicecodenames.hearing.ear import Ear, Judged
from voicecodenames.language.phrases import Phrases
from voicecodenames.referee.commands import Act, Heard
from voicecodenames.referee.confirming import is_sure
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.voice.engine import Engine, Voice

QUIET_SECONDS = 1.0
LISTENING_SECONDS = 10.0
FLOOR = -90.0  # all levels are in decibels below full scale
FAINT_SPEECH = -45.0
LEAST_MARGIN = 10.0
CLIPPED_SHARE = 0.01


def narrator(voice: Voice, name: str, greeting: str) -> Iterator[Finding]:
    sound = None
    try:
        with contextlib.closing(Engine(voice)) as engine:
            sound = engine.render(greeting)
        yield Finding(Health.GOOD, "voice", f"{voice.engine} {voice.name}".strip())
    except UserError as error:
        yield Finding(Health.BAD, "voice", str(error))
    faults: list[str | None] = [None]
    with contextlib.closing(Speaker(name, faults.append)) as speaker:
        speaker.start()
        if sound and (ended := speaker.play(*sound)):
            ended.result()
        yield _device(speaker, faults[-1], devices.speakers())
    if sound and not faults[-1]:
        cure = "turn the volume up, or choose another with --speaker"
        yield Finding(Health.NOTE, "speaker", f'If you didn\'t hear "{greeting}", {cure}.')


def microphone(
    name: str, ear: Ear | None, phrases: Phrases, board: tuple[str, ...], tell: Callable[[str], None]
) -> Iterator[Finding]:
    """The host is asked to guess the first card."""
    faults: list[str | None] = [None]
    arriving: queue.SimpleQueue[Samples] = queue.SimpleQueue()
    with contextlib.closing(Microphone(name, arriving.put, faults.append)) as device:
        device.start()
        room: list[Samples] = []
        speech: list[Samples] = []
        heard = None
        if not faults[-1]:
            tell("Keep quiet for a moment.")
            _listen(arriving, QUIET_SECONDS, room, ear, Listening(Stage.PAUSED, board))
            tell(f'Now say, from where the players will sit: "{phrases.taught(Act.GUESS, card=board[0])}."')
            heard = _listen(arriving, LISTENING_SECONDS, speech, ear, Listening(Stage.GUESS, board))
        fault = faults[-1]
    yield _device(device, fault, devices.microphones())
    if room and speech and not fault:
        yield levels(room, speech)
        if ear:
            yield _understanding(heard, ear, board[0])


def levels(room: list[Samples], speech: list[Samples]) -> Finding:
    """Speech is measured over its loudest 0.3 s, since most of the wait for it is not speech."""
    loudest = np.concatenate(sorted(speech, key=_decibels)[-round(0.3 / BLOCK_SECONDS) :])
    level, noise = _decibels(loudest), float(np.median([_decibels(block) for block in room]))
    figures = f"Speech {level:.0f} dB, noise {noise:.0f} dB"
    if np.mean(np.abs(loudest) > 0.98) > CLIPPED_SHARE:
        cure = "it clips, so turn the microphone's gain down"
    elif level - noise < LEAST_MARGIN:
        cure = "speech hardly stands out, so move the microphone nearer, and away from music and fans"
    elif level < FAINT_SPEECH:
        cure = "that is faint, so turn the microphone's gain up, or move it nearer"
    else:
        return Finding(Health.GOOD, "level", figures)
    return Finding(Health.NOTE, "level", f"{figures}; {cure}.")


def _listen(
    arriving: queue.SimpleQueue[Samples],
    seconds: float,
    blocks: list[Samples],
    ear: Ear | None,
    listening: Listening,
) -> Heard | None:
    """Adds to `blocks` until a guess is heard, the time is up or the microphone stops."""
    if ear:
        ear.expect(listening)
    with contextlib.suppress(queue.Empty):
        while len(blocks) < seconds / BLOCK_SECONDS:
            blocks.append(arriving.get(timeout=STALL_SECONDS + 1))
            for event in ear.feed(blocks[-1]) if ear else []:
                if isinstance(event, Judged) and event.heard and event.heard.command.act is Act.GUESS:
                    return event.heard
    return None


def _understanding(heard: Heard | None, ear: Ear, card: str) -> Finding:
    by = " and ".join(ear.recognizers)
    cure = "move the microphone nearer, and leave a short silence before and after"
    if heard is None:
        return Finding(Health.BAD, "hearing", f"No guess was heard by {by}; {cure}.")
    what = f'Heard "{ear.phrases.taught(Act.GUESS, card=heard.command.word)}", by {by}'
    if heard.command.word != card:
        return Finding(Health.BAD, "hearing", f"{what}; {cure}.")
    if not is_sure(heard):
        return Finding(Health.NOTE, "hearing", f"{what}, but would have asked; {cure}.")
    return Finding(Health.GOOD, "hearing", what)


def _device(device: Stream, fault: str | None, names: list[str]) -> Finding:
    others = ", ".join(name for name in names if name != device.device)
    text = (fault or device.device) + (f" (others: {others})" if others else "")
    return Finding(Health.BAD if fault else Health.GOOD, device.kind, text)


def _decibels(samples: Samples) -> float:
    return float(10 * np.log10(max(float(np.mean(np.square(samples))), 10 ** (FLOOR / 10))))
