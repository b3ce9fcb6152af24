"""The conversation: what is done at once, what is read back first, and what becomes a question."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Protocol

from voicecodenames.game import rules
from voicecodenames.game.events import ClueGiven, Move, Phase
from voicecodenames.game.law import Lexicon
from voicecodenames.game.rules import IllegalMove
from voicecodenames.game.state import Game
from voicecodenames.game.views import PublicView
from voicecodenames.referee import lesson, lines
from voicecodenames.referee import signals as signal
from voicecodenames.referee.chair import Chair
from voicecodenames.referee.clerk import Clerk
from voicecodenames.referee.commands import Act, Command, Heard
from voicecodenames.referee.floor import Kind, Wait, has_passed, is_held
from voicecodenames.referee.hints import hints
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.referee.outbox import Outbox
from voicecodenames.referee.parse import parse
from voicecodenames.referee.status import Pending, Status

_CARDS = (Act.GUESS, Act.COVER)
_READ_BACK = (*_CARDS, Act.PASS)
_ASK_FIRST = (Act.UNDO, Act.PENALTY, Act.NEW_GAME, Act.DICTATE)
_NEED_A_TAP = (*_READ_BACK, *_ASK_FIRST, Act.CLUE, Act.MEND, Act.WRONG_CLUE, Act.SHOW_KEY)


class SpokenLexicon(Lexicon, Protocol):
    def homophones(self, word: str) -> tuple[str, ...]: ...


class Referee:
    """`long_cards` are known cards of two words, to find in a dictated row."""

    def __init__(self, game: Game, lexicon: SpokenLexicon, long_cards: Collection[str] = ()) -> None:
        self._out = Outbox()
        self._lexicon = lexicon
        self._clerk = Clerk(game, lexicon, self._out)
        self._chair = Chair(self._clerk, long_cards, self._out)
        self._now = 0.0
        self._wait: Wait | None = None
        self._speaking = False
        self._speech_since: float | None = None
        self._last_heard: str | None = None
        self._rejected: set[str | None] = set()
        """Cards that were cancelled or denied since the last move."""

    @property
    def game(self) -> Game:
        """Holds the key: for the save, the key screens and a computer spymaster only."""
        return self._clerk.game

    @property
    def view(self) -> PublicView:
        return self._clerk.view

    @property
    def is_waiting(self) -> bool:
        return self._wait is not None

    @property
    def in_lesson(self) -> bool:
        return self._chair.lesson is not None

    @property
    def computer_may_move(self) -> bool:
        view = self.view
        blocked = self._speaking or (self._wait is not None and self._wait.kind is not Kind.FRESH_CLUE)
        clue_is_clear = not (view.clue and view.clue.doubtful and not view.clue.guesses)
        return view.computers_move and clue_is_clear and self._chair.in_play and not blocked

    def has_passed(self, deadline: float) -> bool:
        """Whether it is too late to speak up, and all who did so in time have been heard."""
        return has_passed(deadline, self._now, self._speech_since)

    def listening(self) -> Listening:
        view, chair, wait = self.view, self._chair, self._wait
        stage = Stage.GUESS if chair.lesson else Stage(view.phase)
        return Listening(
            stage=Stage.PAUSED if chair.paused else Stage.DICTATION if chair.dictation else stage,
            board=view.words,
            turned=frozenset(view.revealed),
            columns=view.columns,
            sounds_like=view.sounds_like,
            asking=chair.dictation.asking if chair.dictation else bool(wait and wait.kind is Kind.QUESTION),
            about=wait.heard.command if wait else None,
            objectable=bool(wait and wait.kind is not Kind.QUESTION),
            may_cover=view.may_cover,
            bare_clues=not (view.rules.clue_lead or view.computers_move),
            serial=self._clerk.serial,
        )

    def status(self, now: float) -> Status:
        chair, wait, pending = self._chair, self._wait, None
        if wait and wait.holds_a_move:
            pending = Pending(wait.heard.command, wait.kind is Kind.PROPOSAL, wait.countdown(now))
        row_question = "Is that right?" if chair.dictation and chair.dictation.asking else None
        return Status(
            paused=chair.paused,
            pending=pending,
            question=wait.question if wait else row_question,
            heard=self._last_heard,
            said=" ".join(self._out.last_said),
            hints=hints(self.listening(), self.view),
            timer=chair.timer.countdown(now) if chair.timer else None,
            lesson=self.in_lesson,
            dictated=tuple(chair.dictation.rows) if chair.dictation else None,
        )

    def step(self, received: signal.Input, now: float) -> list[signal.Effect]:
        self._now, serial = now, self._clerk.serial
        with self._answering():
            self._receive(received)
        with self._answering():
            self._keep_time()
        if self._clerk.serial != serial:
            self._rejected.clear()
        return self._out.take()

    @contextmanager
    def _answering(self) -> Iterator[None]:
        try:
            yield
        except IllegalMove as refusal:
            self._out.refuse(str(refusal))
        if self._out.speaks:
            self._speaking = True
            if self._wait:
                self._wait.until = None

    def _receive(self, received: signal.Input) -> None:
        match received:
            case signal.GameOpened(game, resumed):
                self._drop_wait()
                self._last_heard = None
                self._chair.open(game, resumed)
                self._check_clue_for_computer()
            case signal.Typed(text):
                self._typed(text)
            case signal.Touched(command):
                self._certain(command)
            case signal.SpeechBegan():
                self._speech_since = self._now
            case signal.SpeechJudged(heard, serial):
                self._speech_since = None
                if heard and (serial == self._clerk.serial or self._stops_a_move(heard)):
                    self._spoken(heard)
            case signal.Deafened():
                self._speech_since = None
                if self._wait and self._wait.kind is Kind.READ_BACK:
                    self._drop_wait()
                    self._out.say(lines.CANCELLED)
            case signal.NarratorDone():
                self._speaking = False
                if self._wait and self._wait.until is None:
                    self._wait.until = self._now + self._wait.kind.seconds
            case signal.ComputerMoved(command, serial, meant):
                if serial == self._clerk.serial and self.computer_may_move:
                    self._computer(command, meant)
            case signal.RulesChosen(house):
                move = rules.set_rules(self.game, house)
                self._drop_wait()
                self._chair.make(move, self._now)
                self._check_clue_for_computer()
            case signal.Announce(text, must_finish):
                self._out.add(signal.Say(text, must_finish))

    def _keep_time(self) -> None:
        wait = self._wait
        if wait and wait.until is not None and self.has_passed(wait.until):
            if wait.kind is Kind.READ_BACK and not is_held(wait.until, self._speech_since):
                self._wait = None
                self._perform(wait.heard)
            else:
                self._drop_wait()
                if wait.kind is Kind.READ_BACK:
                    self._out.say(lines.CANCELLED)
                elif wait.kind is Kind.QUESTION:
                    self._after_no(wait, aloud=False)
        else:
            serial, mid_move = self._clerk.serial, bool(wait and wait.kind in (Kind.READ_BACK, Kind.QUESTION))
            self._chair.tick(self._now, self._speech_since, busy=self._speaking or mid_move)
            if self._clerk.serial != serial:  # what was proposed for one team must not fall to the other
                self._drop_wait()

    # Typing and touch are certain.

    def _typed(self, text: str) -> None:
        if not text.strip():  # Enter stands for the space bar
            if self._wait and self._wait.kind is Kind.PROPOSAL:
                self._certain(Command(Act.YES))
        elif command := parse(text, self.listening()):
            self._certain(command)
        else:
            examples = {Phase.CLUE: "a word and a number", Phase.OVER: "new game"}
            raise IllegalMove(f"I don't know that. Try {examples.get(self.view.phase, 'a card')}, or help.")

    def _certain(self, command: Command) -> None:
        wait = self._wait
        self._out.add(signal.Hush())
        if self._dictate(command):
            return
        if command.act is Act.NO:
            self._no()
        elif command.act is Act.YES or (wait and wait.holds_a_move and wait.heard.command == command):
            if wait is None or wait.kind is Kind.FRESH_CLUE:
                raise IllegalMove("I haven't asked anything.")
            self._wait = None
            self._perform(wait.heard, name_it=not wait.holds_a_move)
        elif command.act is Act.UNDO and wait and wait.holds_a_move:
            self._no()
        else:
            # Between two players' turns, a guess is more likely one too many than a cover.
            command = self._in_context(command) if self.view.may_cover else command
            self._chair.check(command)
            if command.act is not Act.REPEAT:
                self._drop_wait()
            self._perform(Heard(command, sure=True), name_it=True)

    # Speech is not.

    def _spoken(self, heard: Heard) -> None:
        wait, act = self._wait, heard.command.act
        if self._chair.paused:
            if act is not Act.RESUME:
                return
            heard = replace(heard, sure=True)  # a "yes" wouldn't be heard
        if act in (Act.YES, Act.NO) and not (wait or self._chair.dictation):
            return
        self._last_heard = lines.paraphrase(heard)
        if self._dictate(heard.command):
            return
        if act is Act.NO:
            if heard.sure or (wait and wait.kind is not Kind.FRESH_CLUE):
                self._no()
        elif act is Act.YES:
            if wait and wait.kind is Kind.QUESTION:
                self._yes(wait, heard.sure)
        elif act is Act.UNDO and wait and wait.holds_a_move:
            self._no()
        elif act is Act.REPEAT and wait and wait.question:
            self._out.say(wait.question)
        else:
            self._weigh(self._with_doubts(heard))

    def _with_doubts(self, heard: Heard) -> Heard:
        command, clue = self._in_context(heard.command), self.view.clue
        if command.act is Act.COVER and heard.command.act is Act.GUESS:
            return replace(heard, command=command, sure=False)  # or a guess, after a clue that was missed
        if command.act is Act.CLUE and self._sounds_like_a_card(command.word):
            heard = replace(heard, word_sure=False)
        restated = clue and clue.doubtful and not clue.guesses and clue.number == command.number
        if command.act is Act.CLUE and restated:
            return replace(heard, command=replace(command, act=Act.MEND))
        return heard

    def _weigh(self, heard: Heard) -> None:
        wait, command = self._wait, heard.command
        if wait and wait.holds_a_move and wait.heard.command == command:
            return  # two people said it
        if wait and wait.kind is Kind.READ_BACK:
            self._no()
            heard = replace(heard, sure=heard.sure and command.act not in _READ_BACK)
        self._chair.check(command)
        self._drop_wait()
        heard_before = command.act in _CARDS and command.word in self._rejected
        if self.view.rules.tap_to_confirm and command.act in _NEED_A_TAP:
            self._hold(Kind.PROPOSAL, heard, f"{lines.paraphrase(heard).removeprefix('Referee, ')}?")
            self._out.say(*self._clerk.wording.once("Tap, or press space, to confirm."))
        elif heard_before or not heard.sure or command.act in _ASK_FIRST:
            self._ask(heard, lines.question(heard), offer_next=heard_before)
        elif command.act in _READ_BACK:
            self._hold(Kind.READ_BACK, heard, lines.read_back(command))
        else:
            self._perform(heard)

    def _hold(self, kind: Kind, heard: Heard, line: str) -> None:
        self._wait = Wait(kind, heard)
        self._out.report("pending", command=heard.command.act, word=heard.command.word)
        self._out.add(signal.Hush())
        self._out.say(line[0].upper() + line[1:])

    def _ask(self, heard: Heard, question: str, offer_next: bool = False) -> None:
        self._wait = Wait(Kind.QUESTION, heard, question, offer_next)
        self._out.report("asked", text=question)
        self._out.say(question)

    def _yes(self, wait: Wait, sure: bool) -> None:
        if not sure:
            self._ask(wait.heard, "Was that a yes?", wait.offer_next)
        elif wait.heard.command.act in _CARDS:  # a stray "yes" must not turn a card unopposed
            self._hold(Kind.READ_BACK, wait.heard, lines.read_back(wait.heard.command))
        else:
            self._wait = None
            self._perform(wait.heard)

    def _no(self) -> None:
        wait = self._wait
        if wait is None:
            raise IllegalMove("There is nothing to cancel.")
        self._drop_wait()
        if wait.kind is Kind.FRESH_CLUE:
            self._chair.perform(Command(Act.WRONG_CLUE), self._now)
            return
        if wait.heard.command.act in _CARDS:
            self._rejected.add(wait.heard.command.word)
        if wait.kind is Kind.QUESTION:
            self._after_no(wait, aloud=True)
        else:
            self._out.say(lines.CANCELLED, *([lesson.AFTER_CANCEL] if self._chair.lesson else []))

    def _after_no(self, wait: Wait, aloud: bool) -> None:
        heard = wait.heard
        others = [card for card in heard.runners_up if card in self.view.unguessed]
        others = [card for card in others if card not in self._rejected]
        if aloud and wait.offer_next and others:
            next_best = Heard(replace(heard.command, word=others[0]), sure=False)
            self._ask(next_best, lines.question(next_best))
        elif heard.command.act is Act.MEND and self.view.computers_move:
            self._out.say(*lines.SPELL_IT)
        elif aloud:
            self._out.say("All right.")

    def _drop_wait(self) -> None:
        if self._wait and self._wait.holds_a_move:
            self._out.report("cancelled")
        self._wait = None

    def _stops_a_move(self, heard: Heard) -> bool:
        return heard.command.act is Act.NO and self._wait is not None and self._wait.holds_a_move

    # However it came.

    def _in_context(self, command: Command) -> Command:
        covering = self.view.may_cover or self.view.phase is Phase.COVER
        return replace(command, act=Act.COVER) if command.act is Act.GUESS and covering else command

    def _dictate(self, command: Command) -> bool:
        dictation = self._chair.dictation
        if dictation is None or self._chair.paused or command.act in (Act.RESUME, Act.REPEAT, Act.PAUSE):
            return False
        dictation.take(command)
        return True

    def _perform(self, heard: Heard, name_it: bool = False) -> None:
        command = heard.command
        preface = [lines.read_back(command)] if name_it and command.act in _READ_BACK else []
        if command.act is Act.PENALTY:
            preface = ["Penalty."]
        self._chair.perform(command, self._now, *preface, doubtful=not heard.word_sure)
        if command.act is Act.CLUE:
            self._wait = Wait(Kind.FRESH_CLUE, heard)
        if not heard.word_sure and self._sounds_like_a_card(command.word):
            self._out.say(*lines.SPELL_IT)
        elif command.act in (Act.CLUE, Act.MEND, Act.UNDO, Act.SEAT_COMPUTER, Act.RESUME, Act.TURN):
            self._check_clue_for_computer()

    def _sounds_like_a_card(self, word: str | None) -> bool:
        """KNIGHT bans "knight" and allows "night", and the ear can't tell which was said."""
        twins = self._lexicon.homophones(word or "")
        return bool(twins) and any(card == word or card in twins for card in self.view.unguessed)

    def _check_clue_for_computer(self) -> None:
        """People heard the clue themselves, but a computer guesser has only the recognizer's word."""
        clue = self.view.clue
        if clue and clue.doubtful and self.view.computers_move and not clue.guesses:
            self._ask(Heard(Command(Act.MEND, clue.word), sure=True), f"Was the clue {clue.word}?")

    def _computer(self, command: Command, meant: tuple[str, ...]) -> None:
        move = self._clerk.plan(command, by_computer=True)
        assert move is not None
        events = tuple(replace(e, meant=meant) if isinstance(e, ClueGiven) else e for e in move.events)
        team = self.view.team.capitalize()
        preface = {
            Act.CLUE: [f"{team}'s clue is:"],
            Act.GUESS: [f"{team} guesses {command.word}."],
            Act.COVER: [f"I cover {command.word}."],
            Act.PASS: [f"{team} passes."],
        }
        self._wait = None
        self._chair.make(Move(events, by_computer=True), self._now, *preface[command.act])
