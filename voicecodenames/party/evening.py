"""Tonight's games: deals each one, keeps its save, and counts the wins."""

import contextlib
import secrets
import time
from collections import Counter
from collections.abc import Callable

from voicecodenames.game.deal import Deal, Team
from voicecodenames.game.house import HouseRules
from voicecodenames.game.state import Game, start
from voicecodenames.party import dealing
from voicecodenames.store import saves
from voicecodenames.store.saves import SavedGame
from voicecodenames.store.settings import Settings
from voicecodenames.words.lists import WordList


class Evening:
    saved: SavedGame

    def __init__(self, pool: WordList, seed: int | None = None, photos: tuple[str, ...] = ()) -> None:
        """`photos` are the cards of the folder that the settings name."""
        self.pool = pool
        self._photos = photos
        self.is_first = not saves.any_saved()
        self._seed = seed
        self._wins: Counter[Team | None] = Counter()
        self._used: list[str] = []
        self._games: list[SavedGame] = []
        self._last_move = time.time()
        self._won_yesterday = False
        """The game on the table was won before the break."""
        recent = list(saves.recent())
        self.after_a_break = not any(tonight for _, tonight in recent)
        """No game has been played tonight, so a resumed one was left on another day."""
        self._first = None if self.after_a_break else saves.first_of_evening()
        """The number of tonight's first game."""
        self._first_is_noted = False
        for decoded, tonight in reversed(recent):
            self._used += dealing.cards_of(decoded.header.deal)
            if tonight:
                self._wins[decoded.game.winner] += 1

    def resume(self, warn: Callable[[str], None]) -> Game | None:
        found = saves.resume(warn)
        if found is None:
            return None
        saved, decoded = found
        self._open(saved)
        return decoded.game

    def deal(
        self,
        settings: Settings,
        board: WordList | None = None,
        after: Game | None = None,
        step: int | None = None,
    ) -> Game:
        """Raises UserError, having changed nothing."""
        # A given seed makes the first deal only, and makes it whatever was played before.
        used, seed = (self._used, secrets.randbits(128)) if self._seed is None else ([], self._seed)
        deal = dealing.draw(
            settings, board or self.pool, self._photos, seed, used, as_given=bool(board), step=step
        )
        self._seed = None
        if after:
            self._end_after_a_break(after.winner)
            self._wins[after.winner] += not self._won_yesterday
        return self.lay_out(deal, settings.rules)

    def lay_out(self, deal: Deal, rules: HouseRules) -> Game:
        self._used += dealing.cards_of(deal)
        self._open(saves.create(deal, rules, after=self._games[-1].number if self._games else 0))
        return start(deal, rules)

    def has_earlier(self) -> bool:
        return not any(saved.fault for saved in self._games) and saves.earlier(self.saved.path) is not None

    def set_aside_unfinished(self) -> bool:
        found = saves.earlier(self.saved.path)
        return self.has_earlier() and found is not None and not found[1].game.over

    def bring_back(self) -> Game | None:
        found = saves.earlier(self.saved.path)
        if found is None:
            return None
        path, decoded = found
        if self._wins[decoded.game.winner] and int(path.stem) >= (self._first or 0):
            self._wins[decoded.game.winner] -= 1
        self._games = [saved for saved in self._games if saved.path != path]
        self._open(saves.move_to_front(path, decoded))
        return decoded.game

    def wins(self, latest: Team | None) -> dict[str, int]:
        """`latest` is the winner of the game on the table."""
        self._end_after_a_break(latest)
        return {team.value: self._wins[team] + (team is latest and not self._won_yesterday) for team in Team}

    def catch_up(self) -> None:
        """Writes whatever the disk has refused, of every game."""
        for saved in self._games:
            saved.catch_up()
        if self._first is not None and not self._first_is_noted:
            with contextlib.suppress(OSError):
                saves.begin_evening(self._first)
                self._first_is_noted = True

    def _open(self, saved: SavedGame) -> None:
        self.saved, self._last_move, self._won_yesterday = saved, saved.played, False
        self._games.append(saved)
        if self._first is None:
            self._first = saved.number
        self.catch_up()

    def _end_after_a_break(self, winner: Team | None) -> None:
        moved = self.saved.played != self._last_move
        quiet = (self.saved.played if moved else time.time()) - self._last_move
        self._last_move = self.saved.played
        if quiet < saves.EVENING_GAP and not (moved and self._won_yesterday):
            return
        if quiet >= saves.EVENING_GAP:
            self._wins.clear()
        self._won_yesterday = winner is not None and not moved
        first = self.saved.number + self._won_yesterday
        if first != self._first:
            self._first, self._first_is_noted = first, False
            self.catch_up()
