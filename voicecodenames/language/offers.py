"""Requests about the evening come in too many wordings for templates, and none of them touches a card.

So one that is known only by its meaning is offered as a question, if all that it needs was said.
A table that has named no guests is only told how to ask.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from voicecodenames.game import choosing
from voicecodenames.game.deal import Team
from voicecodenames.language.clauses import Clauses, Cue
from voicecodenames.language.names import Named
from voicecodenames.language.slots import Filled, Slots
from voicecodenames.language.tokens import Token
from voicecodenames.referee.commands import EVEN_ODDS, Act, Command, Heard, Strength

_HOW_TO_ASK = {
    **dict.fromkeys((Act.MAKE_TEAMS, Act.MIX_TEAMS), "new-teams"),
    **dict.fromkeys((Act.NAME_SPYMASTER, Act.MOVE_GUEST), "seating"),
    **dict.fromkeys((Act.GUEST_JOINED, Act.GUEST_LEFT), "guests"),
    Act.MATCH: "match",
    Act.END_EVENING: "goodnight",
    Act.SWAP_CARD: "swap",
    Act.NEW_GAME: "games",
}
OFFERED = frozenset(_HOW_TO_ASK)


def offer(
    request: Command, tokens: Sequence[Token], slots: Slots, clauses: Clauses, has_guests: bool
) -> Heard:
    """Otherwise the answer says how to ask for it."""

    def said(*names: str) -> list[Filled]:
        return [each for name in names for at in range(len(tokens)) for each in slots.fillings(name, at)]

    command: Command | None = request
    guests, sides = said("{guest}"), [Team(str(each.value)) for each in said("{side}")]
    side = sides[-1] if sides else None
    match request.act:
        case Act.GUEST_JOINED:
            names = guests or said("{newcomer}")
            command = replace(request, word=str(names[0].value), side=slots.only_side()) if names else None
        case Act.NAME_SPYMASTER | Act.MOVE_GUEST | Act.GUEST_LEFT:
            command = replace(request, word=str(guests[0].value), side=side) if guests else None
        case Act.MATCH:
            lengths = said("{best_of}", "{games}")
            command = replace(request, number=int(str(lengths[0].value))) if lengths else None
        case Act.SWAP_CARD:
            cards = said("{card}")
            command = replace(request, word=cast(Named, cards[0].value).cards[0]) if cards else None
        case Act.NEW_GAME if request.word != choosing.SMALL:
            lists = said("{list}")
            command = replace(request, word=str(lists[0].value)) if lists else None
    if command is None or not has_guests or clauses.within(Cue.STORY) or clauses.within(Cue.FORBIDS):
        topic = "easier" if request.word == choosing.SMALL else _HOW_TO_ASK[request.act]
        return Heard(Command(Act.ASK_RULES, topic), strength=Strength.CALL)
    return Heard(command, meant=EVEN_ODDS, strength=Strength.CALL)
