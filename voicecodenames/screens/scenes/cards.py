"""The cards: what each shows, what a screen reader says of it, and what a tap on it does."""

from collections.abc import Collection
from dataclasses import dataclass

from voicecodenames.game.deal import Role, Team
from voicecodenames.game.views import Key, PublicView
from voicecodenames.language.language import Say
from voicecodenames.referee.commands import Act
from voicecodenames.referee.status import Status
from voicecodenames.screens.host import Table
from voicecodenames.screens.scenes.offers import Offer, offer


@dataclass(frozen=True)
class Mark:
    """What one side's key says of a card."""

    side: Team
    role: Role


@dataclass(frozen=True)
class Card:
    name: str
    text: str
    label: str
    picture: str | None = None
    role: Role | None = None
    turned: bool = False
    marks: tuple[Mark, ...] = ()
    taps: tuple[Offer, ...] = ()
    """With several, the page asks which is meant."""
    pending: bool = False
    """It is being read back, or the next dictated word lands on it."""
    place: str | None = None
    """Its row and column, where it can't be heard by name."""
    editable: bool = False
    """A tap opens its word for typing."""
    readings: tuple[str, ...] | None = None
    """For a dictated word that is in doubt, what else it might be."""


def table_cards(say: Say, table: Table) -> tuple[Card, ...]:
    view, status = table.game, table.status
    if status.dictated is not None:
        return _dictated(say, view, status)
    roles = (view.key or {}) | view.revealed
    unheard = () if view.over else table.unheard
    return tuple(
        _card(say, table, word, roles.get(word), _taps(say, table, word, status.allowed), word in unheard)
        for word in view.words
    )


def key_cards(
    say: Say, table: Table, key: Key, allowed: Collection[Act], side: Team | None
) -> tuple[Card, ...]:
    # The referee takes any card as a cover, but nobody who sees the key means to pick another.
    not_theirs = set(allowed) - {Act.COVER}
    agent = table.game.team.agent
    return tuple(
        _card(say, table, word, role, _taps(say, table, word, allowed if role is agent else not_theirs, side))
        for word, role in key.items()
    )


def card_name(say: Say, view: PublicView, word: str) -> str:
    return say("card.numbered", n=word).lower() if word in view.pictures else word


def _card(
    say: Say, table: Table, word: str, role: Role | None, taps: tuple[Offer, ...], unheard: bool = False
) -> Card:
    view, pending = table.game, table.status.pending
    turned, picture, marks = word in view.revealed, view.pictures.get(word), _marks(view, word)
    place = _place(say, view.words.index(word), view.columns) if unheard and not turned else None
    label = [
        card_name(say, view, word),
        *(picture.things if picture else ()),
        role and say(f"role.{role}"),
        turned and say("card.turned"),
        *(say("card.mark", role=say(f"role.{mark.role}"), team=mark.side) for mark in marks),
        place,
    ]
    return Card(
        name=word,
        text=word,
        label=", ".join(part for part in label if part),
        picture=picture.id if picture else None,
        role=role,
        turned=turned,
        marks=marks,
        taps=taps,
        pending=bool(
            pending and pending.command.act in (Act.GUESS, Act.COVER) and pending.command.word == word
        ),
        place=place,
    )


def _marks(view: PublicView, word: str) -> tuple[Mark, ...]:
    if word in view.revealed:
        return ()
    if view.own_keys and view.keys:
        return tuple(Mark(side, key[word]) for side, key in view.keys.items())
    return tuple(Mark(side, Role.BYSTANDER) for side in view.marks.get(word, ()))


def _taps(
    say: Say, table: Table, word: str, allowed: Collection[Act], side: Team | None = None
) -> tuple[Offer, ...]:
    view, pending = table.game, table.status.pending
    if word in view.revealed:
        return ()
    # Under "speech only proposes", the proposal was the first tap.
    if pending and pending.needs_tap and pending.command.word == word and pending.command.act in allowed:
        return (offer(word, Act.YES),)
    if Act.COVER in allowed:
        return (offer(word, Act.COVER, twice=True, word=word),)
    if Act.GUESS not in allowed:
        return ()
    if table.status.lesson:
        return (offer(word, Act.GUESS, twice=True, word=word),)
    sides = [team for team, cards in view.guessable.items() if word in cards and side in (None, team)]
    # Where the table could mean either side, choosing one is the second tap.
    return tuple(
        offer(say("confirm.side-guesses", team=team), Act.GUESS, twice=len(sides) == 1, word=word, side=team)
        for team in sides
    )


def _place(say: Say, index: int, columns: int) -> str:
    return say("card.place", row_number=index // columns + 1, column=index % columns + 1)


def _dictated(say: Say, view: PublicView, status: Status) -> tuple[Card, ...]:
    words = [word for row in status.dictated or () for word in row]
    doubts = dict(status.doubtful)
    return tuple(
        Card(
            name=str(index),
            text=word,
            label=", ".join(
                [
                    word or say("card.empty"),
                    *[say("card.doubtful")] * (index in doubts),
                    _place(say, index, view.columns),
                ]
            ),
            pending=index == status.dictating_at,
            editable=Act.MEND_CARD in status.allowed,
            readings=doubts.get(index),
        )
        for index, word in enumerate(words)
    )
