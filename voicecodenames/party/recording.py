"""A recording as the source of moves and of time. It runs as fast as it can, and nothing is dropped."""

from collections.abc import Iterable

import numpy as np

from voicecodenames.audio.samples import BLOCK_SECONDS, RATE, Samples
from voicecodenames.party.listener import Listener
from voicecodenames.party.party import Party

# Enough to end an utterance, even one that might be a pause in mid-command.
_CLOSING_SILENCE = 3.0


async def play_through(blocks: Iterable[Samples], party: Party, listener: Listener) -> None:
    for block in blocks:
        await party.computer_has_moved()
        await listener.hear(block)
    silence, end = np.zeros(round(BLOCK_SECONDS * RATE), np.float32), party.now + _CLOSING_SILENCE
    while party.now < end or party.in_speech or party.referee.is_waiting:
        await listener.hear(silence)
        await party.computer_has_moved()
