"""One team plays until it finds its nine agents. The other side covers nothing, so no board gets easier."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from voicecodenames.game.law import judge_clue
from voicecodenames.players.computer import Hint
from voicecodenames.words.lexicon import english
from voicecodenames.words.pick import pick_words

Rank = Callable[[Sequence[str], str], list[str]]


@dataclass
class Turn:
    hint: Hint
    guesses: list[str] = field(default_factory=list)


@dataclass
class Game:
    turns: list[Turn]
    won: bool
    assassinated: bool


def deal(pool: Sequence[str], seed: int) -> tuple[list[str], ...]:
    """Own agents, the other side's, bystanders and the assassin."""
    rng = random.Random(seed)
    cards = rng.sample(pick_words(pool, 25, rng), 25)
    return cards[:9], cards[9:17], cards[17:24], cards[24:]


def play(spymaster, bold: bool, rank: Rank, pool: Sequence[str], seed: int) -> Game:
    """The guesser takes as many cards as the number says, never passes, and forgets earlier clues."""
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
        for card in rank(cards, hint.word)[: hint.number]:
            turns[-1].guesses.append(card)
            role = next(role for role in roles if card in role)
            role.remove(card)
            if role is not own:
                break
    return Game(turns, won=not own, assassinated=not assassins)
