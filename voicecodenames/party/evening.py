"""Tonight's games: deals each one, keeps its save, and counts the wins."""

import random
import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from voicecodenames.game.deal import CLASSIC, Deal, Team, draw_key
from voicecodenames.game.house import HouseRules
from voicecodenames.game.state import Game, start
from voicecodenames.store import saves
from voicecodenames.store.saves import SavedGame
from voicecodenames.words import lists
from voicecodenames.words.lists import WordList
from voicecodenames.words.pick import pick_words


def load_pool(names: tuple[str, ...]) -> WordList:
    """Raises UserError unless the lists make a deal."""
    pool = lists.mix(map(lists.load, names))
    if len(pool.words) < CLASSIC.size:
        pick_words(pool.words, CLASSIC.size, random.Random())  # for its refusal
    return pool


class Evening:
    saved: SavedGame

    def __init__(self, pool: WordList, seed: int | None = None) -> None:
        self.pool = pool
        self.is_first = not saves.any_saved()
        self._seed = seed
        self._wins: Counter[Team | None] = Counter()
        self._used: list[str] = []
        recent = list(saves.recent())
        self.after_a_break = not any(tonight for _, tonight in recent)
        """No game has been played tonight, so a resumed one was left on another day."""
        for decoded, tonight in reversed(recent):
            self._used += decoded.header.deal.words
            if tonight:
                self._wins[decoded.game.winner] += 1

    def resume(self, warn: Callable[[str], None]) -> Game | None:
        found = saves.resume(warn)
        if found is None:
            return None
        self.saved, decoded = found
        return decoded.game

    def deal(self, rules: HouseRules, board: WordList | None = None, after: Game | None = None) -> Game:
        if after:
            self._wins[after.winner] += 1
        # A given seed makes the first deal only, and makes it whatever was played before.
        used = self._used if self._seed is None else []
        seed, self._seed = secrets.randbits(128) if self._seed is None else self._seed, None
        source = board or self.pool
        # The words are public, so they come from another generator than the key.
        words_rng, key_rng = random.Random(f"words {seed}"), random.Random(f"key {seed}")
        words = (
            board.words
            if board
            else pick_words(source.words, CLASSIC.size, words_rng, used, source.sounds_like)
        )
        deal = replace(
            draw_key(words, key_rng, first=Team.RED if rules.one_team else None),
            sounds_like=tuple(
                (word, source.sounds_like[word]) for word in words if word in source.sounds_like
            ),
        )
        return self.lay_out(deal, rules)

    def lay_out(self, deal: Deal, rules: HouseRules) -> Game:
        self._used += deal.words
        self.saved = saves.create(deal, rules)
        return start(deal, rules)

    def wins(self, latest: Team | None) -> dict[str, int]:
        return {team.value: self._wins[team] + (team is latest) for team in Team}
