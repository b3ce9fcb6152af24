"""Puts together the scene of a table screen, and that of a key screen."""

from dataclasses import dataclass

from voicecodenames.game.choosing import CLASSIC
from voicecodenames.game.deal import Role, Team
from voicecodenames.game.events import Number, Phase
from voicecodenames.game.house import JOBS, Seat
from voicecodenames.game.views import Key, PublicView
from voicecodenames.language.language import Say
from voicecodenames.referee.commands import Act
from voicecodenames.screens.host import Table
from voicecodenames.screens.scenes.cards import Card, key_cards, table_cards
from voicecodenames.screens.scenes.guests import Goodnight, Lineup, goodnight, lineups
from voicecodenames.screens.scenes.log import LogEntry, log
from voicecodenames.screens.scenes.offers import Offer, offer
from voicecodenames.screens.scenes.prompt import Prompt, answers, is_asking, prompt
from voicecodenames.screens.scenes.standing import NEUTRAL, Finale, Headline, Score, finale, headline, scores

_LIST_ROWS = 9


@dataclass(frozen=True)
class ClueForm:
    act: Act
    team: Team
    title: str
    submit: str
    word: str = ""
    number: Number | None = None


@dataclass(frozen=True)
class KeyForm:
    """For giving a real key card."""

    roles: tuple[Role, ...]
    by_photo: bool


@dataclass(frozen=True)
class Legend:
    side: Team
    role: Role
    text: str


@dataclass(frozen=True)
class Scene:
    mode: str
    headline: Headline
    scores: tuple[Score, ...]
    columns: int
    asking: bool
    """The referee awaits an answer."""
    allowed: tuple[Act, ...]
    clue_form: ClueForm | None
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class TableScene(Scene):
    no_tap: str
    """Why a tap on an open card does nothing."""
    prompt: Prompt
    give_up: tuple[Offer, ...]
    log: list[LogEntry]
    legend: tuple[Legend, ...]
    finale: Finale | None
    lineups: tuple[Lineup, ...]
    goodnight: Goodnight | None


@dataclass(frozen=True)
class KeyScene(Scene):
    title: str
    border: str
    groups: list[list[str]]
    """The cards as a list by role, in columns."""
    answers: tuple[Offer, ...]
    key_form: KeyForm | None


def table_scene(say: Say, table: Table) -> TableScene:
    view, allowed = table.game, table.status.allowed
    marked = {side for card, sides in view.marks.items() if card not in view.revealed for side in sides}
    return TableScene(
        *_top(say, table),
        allowed,
        _clue_form(say, view, allowed, view.team),
        table_cards(say, table),
        no_tap=_no_tap(say, table),
        prompt=prompt(say, table),
        give_up=_ways_to_give_up(say, view),
        log=log(say, table),
        legend=tuple(
            Legend(side, Role.BYSTANDER, say("log.mark", team=side))
            for side in sorted(marked)
            if not view.keys
        ),
        finale=finale(say, view),
        lineups=lineups(say, table),
        goodnight=goodnight(say, table),
    )


def key_scene(say: Say, table: Table, key: Key | None, side: Team | None) -> KeyScene:
    """`side` is whose screen it is, where each has its own key. With no `key` there are no cards."""
    view = table.game
    allowed = tuple(act for act in table.status.allowed if act in key_screen_acts(view, side))
    title = "" if view.own_keys else say("key.first", team=view.first)
    if key and side:
        title = say("key.own", team=side, n=sum(key[card] is Role.AGENT for card in view.unguessed))
    return KeyScene(
        *_top(say, table),
        allowed,
        _clue_form(say, view, allowed, side or view.team),
        key_cards(say, table, key, allowed, side) if key else (),
        title=title,
        border=(side or NEUTRAL) if view.own_keys else view.first,
        key_form=_key_form(view) if key and not view.begun else None,
        groups=_groups(view, key) if key and not view.pictures else [],
        answers=answers(say, table, side),
    )


def key_screen_acts(view: PublicView, side: Team | None) -> set[Act]:
    """What a key screen has a part in. Whether it can be done just now is for the referee."""
    acts = {Act.GIVE_KEY, Act.PENALTY, Act.COVER, Act.YES, Act.NO}
    if side in (None, view.team):
        acts |= {Act.MEND, Act.WRONG_CLUE}
    if side is None or view.open_start or Seat(side, "spymaster") in view.actors:
        acts.add(Act.CLUE)
    if side in view.guessable:
        acts |= {Act.GUESS, Act.PASS}
    if side is None and view.phase is Phase.SUDDEN_DEATH:  # a shared screen can say who guesses
        acts.add(Act.GUESS)
    return acts


def _top(say: Say, table: Table) -> tuple[str, Headline, tuple[Score, ...], int, bool]:
    mode = "dictation" if table.status.dictated is not None else "over" if table.game.over else "play"
    return mode, headline(say, table), scores(say, table), table.game.columns, is_asking(table)


def _ways_to_give_up(say: Say, view: PublicView) -> tuple[Offer, ...]:
    """One for each team that has a person on it, whoever's turn it is."""
    people = [team for team in Team if not all(view.rules.is_computer(team, job) for job in JOBS)]
    if view.cooperative or not people:
        return (offer(say("menu.give-up"), Act.GIVE_UP, twice=True),)
    return tuple(
        offer(say("menu.team-gives-up", team=team), Act.GIVE_UP, twice=True, side=team) for team in people
    )


def _key_form(view: PublicView) -> KeyForm:
    return KeyForm((Role.BYSTANDER, *view.agents_total, Role.ASSASSIN), by_photo=view.game == CLASSIC)


def _clue_form(say: Say, view: PublicView, allowed: tuple[Act, ...], team: Team) -> ClueForm | None:
    if Act.MEND in allowed and view.clue:
        clue = view.clue
        return ClueForm(Act.MEND, clue.team, say("clue.mend-title"), say("clue.mend"), clue.word, clue.number)
    if Act.CLUE in allowed:
        return ClueForm(Act.CLUE, team, say("clue.title", team=team), say("clue.give"))
    return None


def _no_tap(say: Say, table: Table) -> str:
    view = table.game
    if view.over:
        return ""
    if table.status.paused:
        return say("no-tap.paused")
    if view.computers_move:
        return say("no-tap.computer")
    guessers = list(view.guessable)
    return say("no-tap.marked", team=guessers[0].other) if guessers else say("no-tap.clue")


def _groups(view: PublicView, key: Key) -> list[list[str]]:
    """A column for each kind of agent, and then the rest, with what is still to be found at the top."""

    def having(*roles: Role) -> list[str]:
        cards = [card for role in roles for card in key if key[card] is role]
        return sorted(cards, key=lambda card: card in view.revealed)

    agents = sorted(view.agents_total, key=lambda role: role is not view.first.agent)
    rest = having(Role.ASSASSIN, Role.BYSTANDER)
    return [*map(having, agents), *(rest[at : at + _LIST_ROWS] for at in range(0, len(rest), _LIST_ROWS))]
