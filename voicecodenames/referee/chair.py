"""Carries out certain commands, and keeps what they switch: the pause, timer, lesson and dictation."""

from collections.abc import Collection
from dataclasses import replace

from voicecodenames.game import rules
from voicecodenames.game.events import ClueGiven, Move, Phase, RulesSet, TurnBegan, Undone, Won
from voicecodenames.game.rules import IllegalMove
from voicecodenames.game.state import Game
from voicecodenames.referee import lesson, lines
from voicecodenames.referee.clerk import Clerk
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.dictation import Dictation
from voicecodenames.referee.floor import has_passed
from voicecodenames.referee.hints import taught
from voicecodenames.referee.outbox import Outbox
from voicecodenames.referee.signals import Chime, DealAgain, KeyScreens, Say
from voicecodenames.referee.timer import Timer, start_timer

_KEY_SCREEN_LINES = {
    Act.READY: "Spymasters, the key is yours.",
    Act.ADD_SPYMASTER: "A spymaster may scan the code.",
    Act.RESET_KEY_SCREENS: "The key screens are reset.",
}


class Chair:
    def __init__(self, clerk: Clerk, long_cards: Collection[str], out: Outbox) -> None:
        self.paused = False
        self.timer: Timer | None = None
        self.lesson: Timer | None = None
        self.dictation: Dictation | None = None
        self._clerk = clerk
        self._long_cards = long_cards
        self._out = out

    @property
    def in_play(self) -> bool:
        return not (self.paused or self.lesson or self.dictation)

    def open(self, game: Game, resumed: bool) -> None:
        self.paused, self.timer, self.lesson, self.dictation = False, None, None, None
        self._clerk.open(game, resumed)

    def check(self, command: Command) -> None:
        """Raises IllegalMove if `command` would be refused."""
        if self.paused and command.act not in (Act.RESUME, Act.PAUSE):
            raise IllegalMove(f"We're paused. Say: {taught(Act.RESUME)}.")
        if not self._is_practice(command):
            self._clerk.plan(command)

    def perform(self, command: Command, now: float, *preface: str, doubtful: bool = False) -> None:
        """Raises IllegalMove, having done nothing."""
        self.check(command)
        if self._is_practice(command):
            self.lesson = None
            self._out.report("cancelled", practice=True)
            self._out.say(*preface, *lesson.closing(), *self._clerk.where_we_are())
        elif move := self._clerk.plan(command, doubtful=doubtful):
            if command.act in (Act.SEAT_COMPUTER, Act.SEAT_PERSON):
                who = "The computer" if command.act is Act.SEAT_COMPUTER else "A person"
                preface = (f"{who} is {str(command.word).replace('-', ' ')}.",)
            self.make(move, now, *preface)
        else:
            self._answer(command, now)

    def make(self, move: Move, now: float, *preface: str) -> None:
        old_limit = self._clerk.view.rules.turn_seconds
        self._clerk.make(move, *preface)
        view, outcome = self._clerk.view, move.events[-1]
        limit = view.rules.turn_seconds if view.phase in (Phase.CLUE, Phase.GUESS) else 0
        if isinstance(outcome, RulesSet):
            self.timer = self.timer if view.rules.turn_seconds == old_limit else None
            return
        self.lesson = None
        new_turn = isinstance(outcome, TurnBegan | Undone | Won)
        served_its_purpose = isinstance(outcome, ClueGiven) and self.timer and not self.timer.binding
        if new_turn or served_its_purpose or self.timer is None:
            self.timer = start_timer(limit, now) if limit else None

    def tick(self, now: float, speech_since: float | None, *, busy: bool) -> None:
        """`busy`: a move is being read back or asked about, or the narrator is speaking."""
        if self.timer:
            self.timer.hold(not self.in_play, now)
        if self.lesson:
            # With a clue in play it never lapses, or a late practice guess would be taken for a real one.
            self.lesson.hold(busy or self.paused or self._clerk.view.phase is Phase.GUESS, now)
        if busy:
            return
        if self.lesson and not self.lesson.left(now):
            self._resume()
        elif self.timer and self.in_play and has_passed(self.timer.ends, now, speech_since):
            binding, self.timer = self.timer.binding, None
            self._out.report("time", ends_turn=binding)
            self._out.add(Chime("time"))
            if binding:
                self.make(rules.time_out(self._clerk.game), now, "Time's up.")
            else:
                self._out.say("Time's up.")

    def _is_practice(self, command: Command) -> bool:
        return self.lesson is not None and command.act is Act.GUESS

    def _answer(self, command: Command, now: float) -> None:
        out, view = self._out, self._clerk.view
        match command.act:
            case Act.REPEAT:
                out.say(*out.last_said)
            case Act.REPEAT_CLUE:
                out.say(*lines.last_clue(view))
            case Act.SCORE:
                out.say(*lines.score(view))
            case Act.TURN:
                out.say(*self._clerk.where_we_are() or ["It's the computer's move."])
            case Act.READ_BOARD:
                out.say(*lines.board(view))
            case Act.HELP:
                out.say(*lines.help_with(view))
            case Act.START_TIMER:
                self._start_timer(now)
            case Act.STOP_TIMER:
                out.say("Timer stopped." if self.timer else "No timer is running.")
                self.timer = None
            case Act.PAUSE:
                self.paused = True
                out.report("paused")
                out.say(f"Paused. Say: {taught(Act.RESUME)}.")
            case Act.RESUME:
                self._resume()
            case Act.NEW_GAME:
                out.add(DealAgain())
            case Act.LESSON if view.phase in (Phase.CLUE, Phase.GUESS) and not view.may_cover:
                self.lesson = replace(start_timer(lesson.PRACTICE_SECONDS, now), paused_at=now)
                out.say(*lesson.opening(view.unguessed[0]))
            case Act.LESSON:
                raise IllegalMove("Ask me again before a clue.")
            case Act.DICTATE:
                self.lesson = None
                self.dictation = Dictation(len(view.words), view.columns, self._long_cards, out)
            case Act.READY | Act.ADD_SPYMASTER | Act.RESET_KEY_SCREENS:
                out.add(KeyScreens(command))
                out.add(Say(_KEY_SCREEN_LINES[command.act], must_finish=True))
                if command.act is Act.READY and view.rules.turn_seconds and not (self.timer or view.winner):
                    self.timer = start_timer(view.rules.turn_seconds, now) if not view.begun else None
            case _:
                raise IllegalMove("I'm not taking down a board.")

    def _start_timer(self, now: float) -> None:
        view = self._clerk.view
        if view.phase not in (Phase.CLUE, Phase.GUESS):
            raise IllegalMove("There is no turn to time.")
        if not (self.timer and self.timer.binding):
            self.timer = start_timer(view.rules.turn_seconds, now)
        self._out.report("timer", seconds=round(self.timer.left(now)))
        self._out.say(f"You have {round(self.timer.left(now))} seconds.")

    def _resume(self) -> None:
        if self.paused:
            self._out.report("unpaused")
            if self.dictation:
                self.paused = False
                self._out.say("Back to the board.")
                return
        self._out.say(lesson.ENDED if self.lesson else "Back to the game.", *self._clerk.where_we_are())
        self.paused, self.lesson, self.dictation = False, None, None
