"""The order in which the party carries out the referee's effects."""

import asyncio
from unittest.mock import Mock

from tests.support.table import DEAL
from voicecodenames.game.house import HouseRules
from voicecodenames.language.catalogue import Catalogue
from voicecodenames.party.evening import Evening
from voicecodenames.party.party import Party
from voicecodenames.referee.signals import Typed
from voicecodenames.store import standing
from voicecodenames.store.settings import Settings
from voicecodenames.words import lists


def test_a_pause_is_on_disk_before_it_is_announced():
    on_disk = {}
    log = Mock(event=lambda event: on_disk.update({event["event"]: standing.recall(None)}))

    async def pause():
        evening = Evening(lists.pool((lists.DEFAULT,), True))
        party = Party(evening.lay_out(DEAL, HouseRules()), evening, Settings(), Catalogue(), Mock(), log)
        party.open("", resumed=False)
        party.step(Typed("pause"))

    asyncio.run(pause())
    assert on_disk["dealt"] is None
    assert on_disk["paused"].paused
