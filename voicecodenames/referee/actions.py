"""Carries out settled commands, and keeps what they switch: the pause, clock, lesson and dictation."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from voicecodenames.game import rules
from voicecodenames.game.events import ClueGiven, Move, RulesSet
from voicecodenames.game.refusals import IllegalMove, Refusal
from voicecodenames.referee import answers, commentary
from voicecodenames.referee import signals as signal
from voicecodenames.referee.clock import Clock, can_be_timed
from voicecodenames.referee.commands import FOR_THE_HOST, Act, Command, Dictated
from voicecodenames.referee.confirming import is_enquiry
from voicecodenames.referee.dictation import ACTS as DICTATING
from voicecodenames.referee.dictation import ENQUIRIES as ABOUT_A_DICTATION
from voicecodenames.referee.dictation import Dictation
from voicecodenames.referee.lesson import PRACTICE, Lesson
from voicecodenames.referee.moves import Moves, Trust, any_guess
from voicecodenames.referee.outbox import Outbox
from voicecodenames.referee.status import TurnState
from voicecodenames.referee.waiting import has_passed
from voicecodenames.referee.wording import Language, Line, Refused

_VOICE = (Act.LOUDER, Act.QUIETER, Act.FASTER, Act.SLOWER, Act.TALK_LESS, Act.TALK_MORE)
_KEY_SCREENS = (Act.READY, Act.ADD_SPYMASTER, Act.RESET_KEY_SCREENS)
_SEATING = (Act.SEAT_COMPUTER, Act.SEAT_PERSON)
_OUT_OF_PLACE = {
    Act.NO: "nothing-to-cancel",
    **dict.fromkeys(set(DICTATING) - {Act.MEND_CARD}, "no-dictation"),
    **dict.fromkeys((Act.YES, Act.CHEER, Act.AND_THEN, Act.NUMBER, Act.SIDE), "not-asked"),
}
_DURING_A_LESSON = (*PRACTICE, *_KEY_SCREENS, *_SEATING, Act.NO_NUMBER, Act.NEW_GAME, Act.DICTATE, Act.LESSON)


class Actions:
    def __init__(self, moves: Moves, language: Language, long_cards: Collection[str], out: Outbox) -> None:
        self.paused = False
        self.clock = Clock()
        self.lesson: Lesson | None = None
        self.dictation: Dictation | None = None
        self._unfinished: tuple[str, ...] = ()
        """A board whose dictation was broken off."""
        self.last_act: str | None = "move"
        """What an undo would take back. Whoever has the whole evening keeps it up to date."""
        self._moves = moves
        self._lexicon, self._lacking = language.lexicon, language.lacks
        self._long_cards = long_cards
        self._out = out

    @property
    def in_play(self) -> bool:
        return not (self.paused or self.lesson or self.dictation)

    def open(self, opened: signal.GameOpened, now: float) -> None:
        self.paused, self.clock, self.lesson, self.dictation = False, Clock(), None, None
        kept = opened.turn or TurnState()
        self._unfinished = kept.dictated
        self._moves.become(opened.game)
        out, view = self._out, self._moves.view
        if not opened.resumed:
            out.report("dealt", **commentary.facts(view))
            out.say(*commentary.opening(view, opened.news))
            return
        out.report("resumed", **commentary.facts(view) | commentary.position(view))
        out.say(Line("game.resumed"))
        self.clock.restore(opened.turn, view, now)
        if len(kept.dictated) == len(view.words):
            self._dictate()
        elif kept.paused:
            self._pause(Line("pause.still"))
        else:
            out.say(*commentary.turns_left(view), *commentary.where_we_are(view))

    def turn_state(self, now: float) -> TurnState:
        timer = self.clock.timer
        dictated = self.dictation.draft.words if self.dictation else ()
        countdown = timer.countdown(now) if timer else None
        return TurnState(self.paused, countdown, self.clock.stopped, dictated, self.clock.earlier)

    def takes_dictation(self, act: Act) -> bool:
        elsewhere = act in (Act.RESUME, Act.PAUSE) or (is_enquiry(act) and act not in ABOUT_A_DICTATION)
        return self.dictation is not None and not self.paused and not elsewhere

    def check(self, command: Command) -> None:
        """Raises IllegalMove or Refused if `command` can't be carried out."""
        act, view = command.act, self._moves.view
        if is_enquiry(act) or act is Act.RESUME or (act in FOR_THE_HOST and not self.dictation):
            return
        if act in self._lacking:
            raise Refused(f"lacks-{act}")
        if act is Act.PAUSE and view.over and not self.dictation:
            raise IllegalMove(Refusal.GAME_OVER)
        if self.paused and act not in (Act.PAUSE, *_KEY_SCREENS):
            raise Refused("paused")
        if self.dictation:
            if self.takes_dictation(act):
                self.dictation.check(command)
        elif act in _OUT_OF_PLACE:
            raise Refused(_OUT_OF_PLACE[act])
        elif act is Act.NO_SUCH_CARD:
            self._check_move(any_guess(view))
        elif self.lesson and act not in (*_DURING_A_LESSON, Act.PAUSE):
            raise Refused("lesson")
        elif act is Act.LESSON and (not can_be_timed(view) or view.may_cover):
            raise Refused("no-lesson-now")
        elif act is Act.START_TIMER and not can_be_timed(view):
            raise Refused("no-turn-to-time")
        elif act in (Act.DICTATE, Act.SWAP_CARD) and view.pictures:
            raise IllegalMove(Refusal.NO_WORDS)
        elif act is Act.SWAP_CARD and (view.clues or view.over):
            raise Refused("too-late-to-swap")
        elif act is Act.NO_SIDE:
            self._check_either_side(command)
        elif act is Act.NO_NUMBER:
            self._check_move(replace(command, act=Act.CLUE, number=1))
        else:
            self._check_move(command)

    def would_work(self, command: Command) -> bool:
        try:
            self.check(command)
        except (IllegalMove, Refused):
            return False
        return True

    def allowed(self) -> tuple[Act, ...]:
        view = self._moves.view
        idle = {
            Act.PAUSE: self.paused,
            Act.RESUME: self.in_play,
            Act.START_TIMER: self.clock.timer is not None,
            Act.STOP_TIMER: self.clock.timer is None,
            Act.SHOW_KEY: view.key is not None,
            **dict.fromkeys((Act.NO_SIDE, Act.NO_SUCH_CARD, Act.ASK_RULES, Act.ASK_NOTHING), True),
        }
        guess = any_guess(view)
        words = dict.fromkeys(_SEATING, f"{view.first}-team")
        mend = Command(Act.MEND_CARD, guess.word, view.words.index(guess.word or "") + 1)
        special = {Act.GUESS: guess, Act.MEND_CARD: mend}
        samples = (
            special.get(act, Command(act, words.get(act, guess.word), 1, side=view.team))
            for act in Act
            if not idle.get(act)
        )
        return tuple(sample.act for sample in samples if self.would_work(sample))

    @property
    def mode(self) -> object:
        """Changes whenever `allowed` may have."""
        switches = (self.paused, self.lesson, self.dictation, self.clock.timer is None, self.last_act)
        return self._moves.serial, switches

    def perform(
        self,
        command: Command,
        now: float,
        *preface: Line,
        trust: Trust = Trust.CERTAIN,
        dictated: Sequence[Dictated] = (),
    ) -> None:
        """Raises IllegalMove or Refused, having done nothing."""
        self.check(command)
        if command.act is not Act.UNCLEAR:
            self.clock.note_someone()
        if self.dictation and self.takes_dictation(command.act):
            self.dictation.take(command, dictated)
        elif self.lesson and command.act in PRACTICE:
            self._out.say(*preface)
            self.lesson.practise(command, now)
            if self.lesson.finished:
                self._resume()
        elif command.act in (*FOR_THE_HOST, Act.SWAP_CARD):
            self._out.add(signal.ForTheHost(command))
        elif self._undoes_no_move(command):
            self._out.add(signal.TakeBack())
        elif move := self._moves.plan(command, trust):
            announced = command.act in (*_SEATING, Act.PENALTY) or (
                command.act is Act.PASS and trust is not Trust.CERTAIN
            )
            done = Line(f"done.{command.act}", seat=command.word, side=(command.word or "").partition("-")[0])
            self.make(move, now, *([done] if announced else preface))
            if isinstance(move.events[-1], ClueGiven) and self._moves.view.computer_objects:
                self.perform_for_computer(Command(Act.PENALTY), (), now)
        elif is_enquiry(command.act):
            self._answer(command)
        else:
            self._switch(command, now)

    def perform_for_computer(self, command: Command, meant: tuple[str, ...], now: float) -> None:
        move = self._moves.plan(command, Trust.CERTAIN, by_computer=True)
        assert move is not None
        events = tuple(replace(e, meant=meant) if isinstance(e, ClueGiven) else e for e in move.events)
        preface = Line(f"computer.{command.act}", team=self._moves.view.team, card=command.word)
        self.make(Move(events, by_computer=True), now, preface)

    def make(self, move: Move, now: float, *preface: Line) -> None:
        before, outcome = self._moves.view, move.events[-1]
        self._moves.make(move)
        self._out.add(signal.Save(move))
        self._out.say(*preface)
        commentary.tell(move, before, self._moves.view, self._out)
        self.clock.follow(outcome, before, self._moves.view, now)
        if not isinstance(outcome, RulesSet):
            self.lesson = None

    def tick(self, now: float, speech_since: float | None, *, busy: bool) -> None:
        """`busy`: a move is being read back or asked about, or the narrator is speaking."""
        timer = self.clock.timer
        if timer:
            timer.hold(not self.in_play, now)
        if self.lesson and self.lesson.has_lapsed(now, busy or self.paused or speech_since is not None):
            self._resume()
        elif timer and self.in_play and not busy and has_passed(timer.ends, now, speech_since):
            self._time_is_up(now)

    def _check_move(self, command: Command) -> None:
        if self.lesson and command.act in PRACTICE:
            return
        if command.act is Act.UNDO and not self.last_act:
            raise IllegalMove(Refusal.NOTHING_TO_UNDO)
        if not self._undoes_no_move(command):
            self._moves.plan(command)

    def _check_either_side(self, command: Command) -> None:
        guessable = self._moves.view.guessable
        side = next((side for side, cards in guessable.items() if command.word in cards), None)
        self._check_move(replace(command, act=Act.GUESS, side=side))

    def _undoes_no_move(self, command: Command) -> bool:
        return command.act is Act.UNDO and self.last_act != "move"

    def _time_is_up(self, now: float) -> None:
        view, self.clock.timer = self._moves.view, None
        self._out.report("time", ends_turn=view.rules.turn_seconds > 0)
        self._out.add(signal.Chime("time"))
        if not view.rules.turn_seconds:
            self._out.say(Line("timer.up"))
            return
        self.clock.note_time_out(view.team)
        self.make(rules.time_out(self._moves.game), now, Line("timer.up"))
        if self.clock.nobody_is_there:
            self._pause(Line("pause.nobody"))

    def _answer(self, command: Command) -> None:
        out, view, act = self._out, self._moves.view, command.act
        if act is Act.REPEAT:
            out.say_again()
        elif act is Act.UNCLEAR:
            out.refuse(Line("refused.unclear"), self._what_to_say())
        elif act is Act.HELP and not self.in_play:
            out.say(self._what_to_say())
        elif act in _VOICE:
            out.add(signal.AdjustVoice(act))
        else:
            about, lines = answers.answer(command, view, self._lexicon)
            out.say(*lines, about=about)

    def _what_to_say(self) -> Line:
        if self.paused:
            return Line("refused.paused")
        if self.dictation:
            return Line("dictation.busy")
        return self.lesson.prompt if self.lesson else answers.what_to_say(self._moves.view)

    def _switch(self, command: Command, now: float) -> None:
        out, view = self._out, self._moves.view
        match command.act:
            case Act.START_TIMER:
                asked = command.number if isinstance(command.number, int) else None
                seconds = round(self.clock.start(view, now, asked).left(now))
                out.report("timer", seconds=seconds)
                minutes, odd = divmod(seconds, 60)
                out.say(Line("timer.seconds", count=seconds) if odd else Line("timer.minutes", count=minutes))
            case Act.STOP_TIMER if self.clock.timer:
                self.clock.stop()
                out.say(Line("timer.limit-stopped" if view.rules.turn_seconds else "timer.stopped"))
            case Act.STOP_TIMER:
                out.say(Line("timer.none"))
            case Act.PAUSE:
                self._pause(Line("pause.begun"))
            case Act.RESUME:
                self._resume()
            case Act.NEW_GAME:
                out.add(signal.DealAgain(game=command.word))
            case Act.LESSON:
                self.lesson = Lesson(view, out, now)
            case Act.DICTATE:
                self._dictate()
            case act if act in _KEY_SCREENS:
                out.add(signal.KeyScreens(command))
                out.say(Line(f"done.{act}"), must_finish=True)
                if act is Act.READY:
                    self.clock.start_limit(view, now)

    def _dictate(self) -> None:
        view, self.lesson = self._moves.view, None
        words = self._unfinished if len(self._unfinished) == len(view.words) else ("",) * len(view.words)
        self.dictation = Dictation(words, view.columns, self._long_cards, self._out)
        self.dictation.open()

    def _pause(self, line: Line) -> None:
        self.paused = True
        self._out.report("paused")
        self._out.say(line, Line("pause.how-to-end"))

    def _resume(self) -> None:
        if self.paused:
            self.paused = False
            self._out.report("unpaused")
            if self.dictation:
                self.dictation.open()
                return
        line = Line("lesson.over" if self.lesson else "pause.ended")
        self._unfinished = self.dictation.draft.words if self.dictation else self._unfinished
        self.lesson, self.dictation = None, None
        self._out.say(line, *commentary.where_we_are(self._moves.view))
