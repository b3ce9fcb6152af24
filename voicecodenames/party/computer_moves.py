"""Turns a position into the computer's move, showing it only what its seat may see."""

from collections.abc import Iterable

from voicecodenames.game.deal import Role, Team
from voicecodenames.game.events import Phase
from voicecodenames.game.law import judge_clue
from voicecodenames.game.state import Game
from voicecodenames.game.views import Key, PublicView, Sight, public_view, secret_key, spymaster_view
from voicecodenames.players import faces
from voicecodenames.players.chances import Race, Score, Together
from voicecodenames.players.computer import Card, Computer, Known
from voicecodenames.referee.commands import Act, Command

Choice = tuple[Command, tuple[str, ...]]
"""With the cards that a clue means."""


class _Cards:
    """The computer knows a picture by its things, and the game by its name."""

    def __init__(self, view: PublicView) -> None:
        self._cards: dict[str, Card] = {name: name for name in view.words}
        self._cards |= {name: picture.things for name, picture in view.pictures.items()}
        self._names = {card: name for name, card in self._cards.items()}

    def seen(self, names: Iterable[str]) -> list[Card]:
        return [self._cards[name] for name in names]

    def name(self, card: Card) -> str:
        return self._names[card]


def can_read(computer: Computer, view: PublicView) -> bool:
    return computer.can_read(_Cards(view).seen(view.words))


def choose(computer: Computer, game: Game) -> Choice:
    view = public_view(game)
    (seat,) = view.actors
    if seat.job == "guesser":
        face = secret_key(game, seat.team) if view.own_keys else None
        return _guess(computer, view, seat.team, face), ()
    hinted = [card for turn in game.turns if turn.team is seat.team for card in turn.clue.meant]
    return _as_spymaster(computer, view, spymaster_view(game, seat.team), hinted, game.spent_clues)


def _guess(computer: Computer, view: PublicView, side: Team, face: Key | None) -> Command:
    cards, names, giver = _Cards(view), view.guessable[side], side.other if face else side
    guesses = [entry for entry in view.history if entry.kind == "guess" and entry.team is giver]
    tried = {entry.card: entry.role for entry in guesses if entry.card and entry.role}
    leanings = faces.leanings(face, tried) if face else dict.fromkeys(names, 0.0)
    known = Known(
        _unfinished(view, giver, tried),
        [leanings[name] for name in names],
        view.agents_left.get(side.agent, 0),
    )
    if clue := view.clue:
        card = computer.guess(cards.seen(names), clue.word, clue.number, len(clue.guesses), known)
    else:
        card = computer.recall(cards.seen(names), known, may_pass=view.may_pass)
    return Command(Act.GUESS, cards.name(card), side=side) if card else Command(Act.PASS)


def _unfinished(view: PublicView, giver: Team, tried: Key) -> list[str]:
    """The earlier clues that got fewer agents than their numbers."""
    agents = {card for card, role in tried.items() if role in (giver.agent, Role.AGENT)}
    return [
        clue.word
        for clue in view.clues[: -1 if view.clue else None]
        if clue.team is giver and not clue.doubtful and isinstance(clue.number, int)
        if len(agents.intersection(clue.guesses)) < clue.number
    ]


def _as_spymaster(
    computer: Computer, view: PublicView, sight: Sight, hinted: Iterable[str], earlier: tuple[str, ...]
) -> Choice:
    cards = _Cards(view)
    own, others, bystanders, assassins = map(
        cards.seen, (sight.own, sight.others, sight.bystanders, sight.assassins)
    )
    if view.phase is Phase.COVER:
        return Command(Act.COVER, cards.name(computer.cover(own, others, assassins))), ()
    if view.may_cover:  # the agent nearest the assassin is the hardest to give a clue for
        return Command(Act.COVER, cards.name(computer.cover(assassins, own, ()))), ()
    hint = computer.clue(
        own,
        others,
        bystanders,
        assassins,
        earlier=earlier,
        legal=lambda word: judge_clue(word, view.banned, computer.lexicon, **view.rules.for_clue_law) is None,
        bold=view.rules.bold,
        hinted=cards.seen(hinted),
        score=_score(view, sight),
    )
    return Command(Act.CLUE, hint.word, hint.number), tuple(map(cards.name, hint.meant))


def _score(view: PublicView, sight: Sight) -> Score:
    if view.turns_left is None:
        return Race(len(sight.others), steady=view.cooperative)
    theirs = sum(view.agents_left.values()) - len(sight.own)
    return Together(theirs, view.turns_left, bystander_turns=2 if view.bystanders_left == 0 else 1)
