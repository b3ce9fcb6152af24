import asyncio
from unittest.mock import AsyncMock, Mock

import numpy as np

from tests.support.waiting import wait_for
from voicecodenames.audio.samples import RATE
from voicecodenames.party.live import LiveAudio
from voicecodenames.store.settings import Settings


def test_a_change_of_microphone_does_not_wait_for_a_hung_sound_server(sound_card):
    async def faults_when_the_change_returns():
        party = Mock(settings=Settings(), lag=0.0)
        audio = LiveAudio(party, Mock())
        sound_card.freeze()
        await audio.change("default")
        await asyncio.sleep(0)  # for a fault that has been posted
        audio.close()
        return [call.args[1] for call in party.fault.call_args_list if call.args[1]]

    assert asyncio.run(faults_when_the_change_returns()) == []


def test_the_ear_is_not_given_a_muted_microphones_silence_but_time_goes_on(sound_card):
    async def seconds_heard_while_muted():
        party, listener = Mock(settings=Settings(), lag=0.0, faults={}), Mock(hear=AsyncMock())
        audio = LiveAudio(party, listener)
        running = asyncio.create_task(audio.run())
        await asyncio.to_thread(
            wait_for, lambda: any(call.args[0].any() for call in listener.hear.mock_calls)
        )
        sound_card.mute()
        await asyncio.to_thread(wait_for, lambda: listener.idle.call_count > 20)
        running.cancel()
        audio.close()
        heard = np.concatenate([call.args[0] for call in listener.hear.mock_calls])
        return (len(heard) - np.flatnonzero(heard)[-1]) / RATE

    sound_card.hiss()
    assert asyncio.run(seconds_heard_while_muted()) < 0.5
