"""One team plays until it finds its nine agents or loses by its own guess."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from voicecodenames.game.law import judge_clue
from voicecodenames.language.en.lexicon import english
from voicecodenames.players.computer import Hint
from voicecodenames.words.pick import pick_words


@dataclass
class Turn:
    hint: Hint
    guesses: list[str] = field(default_factory=list)
    found: int = 0
    """The right guesses made for this clue, now or later."""


@dataclass
class Game:
    turns: list[Turn]
    won: bool
    assassinated: bool


def deal(pool: Sequence[str], seed: int) -> tuple[list[str], ...]:
    """Own agents, the other side's, bystanders and the assassin."""
    rng = random.Random(seed)
    cards = rng.sample(pick_words(pool, 25, rng, english()), 25)
    return cards[:9], cards[9:17], cards[17:24], cards[24:]


def picks(guesser, cards: list[str], turns: list[Turn], strict: bool) -> Iterator[tuple[Turn, str]]:
    """The guesses for the newest clue while they are right, each with the turn whose clue it is for."""
    turn = turns[-1]
    number, avoiding = len(turn.hint.meant), turn.hint.number == 0
    ranking = sorted(cards, key=lambda card: guesser.score(turn.hint.word, card), reverse=not avoiding)
    for count, card in enumerate(ranking[:number]):
        if count and not strict and not avoiding and guesser.score(turn.hint.word, card) < guesser.faint:
            return
        yield turn, card
    left = ranking[number:]
    owed = [(old, card) for old in turns[:-1] if old.found < len(old.hint.meant) for card in left]
    if owed and not strict:
        old, card = max(owed, key=lambda pair: guesser.score(pair[0].hint.word, pair[1]))
        if guesser.score(old.hint.word, card) >= guesser.clear:
            yield old, card


def play(spymaster, bold: bool, guesser, pool: Sequence[str], seed: int, strict: bool) -> Game:
    """As at a table, the guesser passes on a faint link and spends its extra guess on an earlier clue.

    The other side finds an agent after each turn, but leaves two, so that no slow game is cut short.
    With `strict`, none of these three things happens.
    """
    roles = own, others, _, assassins = deal(pool, seed)
    turns: list[Turn] = []
    while own and others and assassins:
        cards = sorted(card for role in roles for card in role)
        hint = spymaster.clue(
            *roles,
            earlier=[turn.hint.word for turn in turns],
            legal=lambda word, cards=cards: judge_clue(word, cards, english()) is None,
            bold=bold,
            hinted={card for turn in turns for card in turn.hint.meant if card in own},
        )
        turns.append(Turn(hint))
        for turn, card in picks(guesser, cards, turns, strict):
            turns[-1].guesses.append(card)
            role = next(role for role in roles if card in role)
            role.remove(card)
            if role is not own or not own:
                break
            turn.found += 1
        if not strict and len(others) > 2:
            others.pop()
    return Game(turns, won=not own, assassinated=not assassins)
