"""A backlog of sound is dropped, so that no move is made long after it was said."""

import asyncio
from unittest.mock import AsyncMock, Mock

import numpy as np

from voicecodenames.audio.samples import RATE
from voicecodenames.party import live


def test_the_table_is_told_of_lost_sound_unless_it_came_while_the_game_was_starting(monkeypatch):
    microphone, party, listener = Mock(), Mock(lag=0.0), Mock(hear=AsyncMock())
    microphone.return_value.switched_off = False
    monkeypatch.setattr(live, "Microphone", microphone)

    async def arrive(seconds):
        captured = microphone.call_args.args[1]
        for _ in range(round(10 * seconds)):
            captured(np.full(RATE // 10, 0.01, np.float32))
        for _ in range(20):
            await asyncio.sleep(0)

    async def play():
        running = asyncio.create_task(live.LiveAudio(party, listener).run())
        await arrive(live.MOST_LAG + 1)
        assert listener.skip.called and not listener.hear.called and not party.say.called
        await arrive(1)
        heard = listener.hear.call_count
        await arrive(live.MOST_LAG + 1)
        assert listener.hear.call_count == heard > 0
        assert [call.args[0].key for call in party.say.call_args_list] == ["ear.behind"]
        running.cancel()

    asyncio.run(play())
