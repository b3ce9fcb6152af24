import asyncio
from unittest.mock import Mock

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
