"""Reads an evening from the home folder, and keeps that folder in step with it."""

import contextlib
import itertools
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from voicecodenames.evening import records
from voicecodenames.evening.changes import TimePassed, changed
from voicecodenames.evening.records import EveningRecord, LadderRecord, SeatsRecord
from voicecodenames.evening.seats import Seats
from voicecodenames.evening.value import BREAK, Beside, Evening, Ladder, Round, step_won
from voicecodenames.game.views import public_view
from voicecodenames.referee.status import TurnState
from voicecodenames.store import paths, precedence, saves
from voicecodenames.store import settings as stored
from voicecodenames.store.keeper import Keeper
from voicecodenames.store.save_format import Decoded
from voicecodenames.store.saves import SavedGame
from voicecodenames.store.settings import Settings, SettingsFile


class EveningFiles:
    def __init__(self, warn: Callable[[str], None], *others: Keeper[Any]) -> None:
        """`others` are retried and reported with the evening's own files."""
        home = paths.home()
        self.settings = SettingsFile(warn)
        self.notices: list[str] = []
        """What was found damaged."""
        self._newest_opens = False
        self._evening = Keeper(home / "evening.json", records.EVENING)
        # An old one would give the key back to a phone that was ejected.
        self._seats = Keeper(home / "seats.json", records.SEATS, harmful_if_stale=True)
        self._ladder = Keeper(home / "ladder.json", records.LADDER)
        self._old_turn_file = Keeper(home / "standing.json", records.OLD_TURN)
        self._small: list[Keeper[Any]] = [self._evening, self._seats, self._ladder, self._old_turn_file]
        self._small += others
        self._games: dict[int, SavedGame] = {}
        self._last_number = 0

    @property
    def fault(self) -> str | None:
        games = (saved.fault for saved in reversed(self._games.values()))
        return next(filter(None, (*games, *(file.fault for file in self._small))), None)

    def next_number(self) -> int:
        return max(self._last_number, saves.last_number()) + 1

    def open(self, flags: Mapping[str, Any], *, new: bool) -> Evening:
        """With `new`, the last game needn't open, and nothing of its choices carries over."""
        self.notices += filter(None, (file.notice for file in self._small))
        self._newest_opens = not new and saves.mend_newest(self.notices.append)
        record = self._evening.found
        first = record.first if record else records.old_first_game()
        found = saves.since(_first_by_dates() if first is None else first)
        self._games = {saved.number: saved for saved, _ in found}
        rounds = tuple(self._round(saved, decoded) for saved, decoded in found)
        first = rounds[0].number if first is None and rounds else first
        evening = Evening(self.settings.values, rounds, first or 0)
        if record:
            evening = replace(evening, board=record.board, last_guests=record.last_guests)
        evening = changed(replace(evening, ladder=self._open_ladder(rounds)), TimePassed(), time.time())
        goes_on = not new and bool(rounds) and bool(evening.tonight or not evening.current.game.over)
        settings = self._carried_over(evening) if goes_on else evening.settings
        return replace(evening, settings=stored.changed(settings, flags))

    def resumes(self, evening: Evening) -> bool:
        """Whether the game that was last on the table goes on."""
        return self._newest_opens and bool(evening.rounds) and not evening.current.game.over

    def keep(self, evening: Evening) -> None:
        """The moves go first."""
        for each in evening.rounds:
            if each.number not in self._games:
                self._games[each.number] = saves.create(each.number, each.header)
            self._games[each.number].keep(each.moves)
            self._last_number = max(self._last_number, each.number)
        for number in self._games.keys() - {each.number for each in evening.rounds}:
            if number >= evening.first:
                self._games[number].withdraw()
        if not evening.rounds:
            return
        self._seats.keep(SeatsRecord(tuple(each.seats for each in evening.rounds)))
        beside = {each.header.id: each.beside for each in evening.rounds}
        chosen = precedence.apart_from_the_file(evening.settings, self.settings.values)
        self._evening.keep(EveningRecord(evening.first, beside, chosen, evening.board, evening.last_guests))
        on_the_ladder = any(each.view.mission and each.view.mission.step for each in evening.tonight)
        if on_the_ladder or not self._ladder.is_absent:
            self._ladder.keep(replace(self._ladder.found or LadderRecord(), since=evening.ladder.since))

    def catch_up(self) -> None:
        """Writes whatever the disk has refused."""
        files: list[SavedGame | Keeper[Any] | SettingsFile] = [*self._games.values(), *self._small]
        for file in (*files, self.settings):
            file.catch_up()
        for name in records.OLD_FILES if self._evening.is_in_step and not self._evening.fault else ():
            with contextlib.suppress(OSError):
                (paths.home() / name).unlink(missing_ok=True)

    def _round(self, saved: SavedGame, decoded: Decoded) -> Round:
        header, game = decoded.header, decoded.game
        kept = self._seats.found.games if self._seats.found else ()
        latest = kept[-1] if kept else self._fresh_seats
        seats = next((it for it in kept if it.game_id == header.id), latest.for_game(header.id))
        record = self._evening.found
        beside = record.beside.get(header.id, Beside()) if record else Beside(self._old_turn(decoded))
        return Round(saved.number, header, tuple(decoded.moves), game, saved.played, seats, beside)

    @cached_property
    def _fresh_seats(self) -> Seats:
        return Seats()

    def _old_turn(self, decoded: Decoded) -> TurnState:
        old = self._old_turn_file.found
        if not old or old.turn != f"{decoded.header.id} {len(decoded.game.turns)} {decoded.game.team}":
            return TurnState(dictated=old.dictated if old else ())
        return TurnState(old.paused, old.timer, old.timer_stopped, old.dictated)

    def _carried_over(self, evening: Evening) -> Settings:
        record, last = self._evening.found, evening.current
        if record and last.header.id in record.beside:
            return precedence.with_choices(evening.settings, record.chosen)
        return precedence.like(last.game, evening.settings, self.settings.names)

    def _open_ladder(self, rounds: tuple[Round, ...]) -> Ladder:
        record, newest = self._ladder.found, saves.last_number()
        if self._ladder.is_absent:
            unfinished = rounds and not rounds[-1].game.over
            return Ladder(since=rounds[-1].number if unfinished else newest + 1)
        won = dict(record.won) if record else {}
        since = 0 if record is None else newest if record.since is None else record.since
        among_the_rounds = {each.header.id for each in rounds}
        for decoded in saves.on_the_ladder(since):
            counted_there = decoded.header.id in among_the_rounds
            won[decoded.header.id] = 0 if counted_there else step_won(public_view(decoded.game))
        return Ladder(since, max(won.values(), default=0))


def _first_by_dates() -> int:
    """With no note of it. A file's date is that of its last move, so a very long game passes for a break."""
    pairs = itertools.pairwise(saves.dates())
    return next((number for (number, new), (_, old) in pairs if new - old >= BREAK), 0)
