"""The foot of the table screen: what the referee said, and whatever awaits an answer."""

from dataclasses import dataclass
from typing import Literal

from voicecodenames.game.deal import Team
from voicecodenames.language.language import Say
from voicecodenames.referee.commands import Act
from voicecodenames.referee.status import Pending
from voicecodenames.screens.host import Table
from voicecodenames.screens.scenes.cards import card_name
from voicecodenames.screens.scenes.offers import Offer, offer
from voicecodenames.screens.scenes.standing import numeral


@dataclass(frozen=True)
class Prompt:
    mood: Literal["calm", "offer", "held", "urgent"]
    text: str
    aside: str | None = None
    """With none, the page shows what was heard, and a hint."""
    answers: tuple[Offer, ...] = ()


def prompt(say: Say, table: Table) -> Prompt:
    status, said = table.status, table.status.said
    if pending := status.pending:
        aside = say("foot.tap-to-confirm" if pending.needs_tap else "foot.object")
        return Prompt(
            "urgent",
            _describe(say, table, pending),
            aside,
            answers(say, table) or _answers(say, cancel=Act.NO),
        )
    if status.question:
        aside = say("foot.yes-or-no" if status.dictated is None else "foot.dictation")
        return Prompt("urgent", status.question, aside, answers(say, table))
    if sides := answers(say, table):
        return Prompt("urgent", said, say("foot.red-or-blue"), sides)
    if status.paused:
        return Prompt("held", said, say("foot.paused"), _answers(say, resume=Act.RESUME))
    if status.lesson:
        return Prompt("held", said, None, (offer(say("answer.end-lesson"), Act.RESUME),))
    if status.dictated is not None:
        return Prompt("held", said, say("foot.dictation"), _answers(say, stop=Act.RESUME))
    # An offer goes under the referee's words, since it must not hide an announcement.
    if table.offer == "lesson" and Act.LESSON in status.allowed:
        choices = _dismissal(say, "answer.no-thanks"), offer(say("menu.lesson"), Act.LESSON)
        return Prompt("offer", said, say("foot.lesson"), choices)
    if table.offer == "old-game":
        choices = offer(say("menu.new-game"), Act.NEW_GAME, twice=True), _dismissal(say, "answer.carry-on")
        return Prompt("offer", said, say("foot.old-game"), choices)
    return Prompt("calm", said)


def is_asking(table: Table) -> bool:
    """Whoever answers taps without reading, so no button may show a key just now."""
    status = table.status
    return bool(status.pending or status.question or status.incomplete)


def answers(say: Say, table: Table, side: Team | None = None) -> tuple[Offer, ...]:
    """To what won't go ahead without one. A screen with a `side` guesses for no other."""
    status, half = table.status, table.status.incomplete
    if half and half.act is Act.NO_SIDE and half.word:
        return tuple(
            offer(say("confirm.side-guesses", team=team), Act.GUESS, word=half.word, side=team)
            for team in Team
            if half.word in table.game.guessable.get(team, ()) and side in (None, team)
        )
    if status.pending:
        return _answers(say, cancel=Act.NO, confirm=Act.YES) if status.pending.needs_tap else ()
    return _answers(say, no=Act.NO, yes=Act.YES) if status.question else ()


def _answers(say: Say, **acts: Act) -> tuple[Offer, ...]:
    return tuple(offer(say(f"answer.{name}"), act) for name, act in acts.items())


def _dismissal(say: Say, label: str) -> Offer:
    return Offer(say(label), {"type": "dismiss-offer"})


def _describe(say: Say, table: Table, pending: Pending) -> str:
    command = pending.command
    word = command.word or ""
    name = card_name(say, table.game, word) if command.act in (Act.GUESS, Act.COVER) else word
    details = ", ".join(
        filter(None, (name.upper(), "" if command.number is None else numeral(command.number)))
    )
    text = say(f"pending.{command.act}", details=details, heard=table.status.heard or "")
    return f"{say(f'team.{command.side}')} · {text}" if command.side and table.game.own_keys else text
