"""Takes each step that the table in confirming.py gives, and keeps what is waiting meanwhile."""

from dataclasses import replace

from voicecodenames.game.events import Phase
from voicecodenames.referee import interpret, prompts
from voicecodenames.referee.actions import Actions
from voicecodenames.referee.commands import Act, Command, Heard, Strength
from voicecodenames.referee.confirming import (
    ASKING,
    HOLDING_A_MOVE,
    INCOMPLETE,
    READING,
    Awaiting,
    Came,
    Source,
    Step,
    kind_of,
    step_for,
)
from voicecodenames.referee.interpret import SpokenLexicon
from voicecodenames.referee.maybes import Maybes
from voicecodenames.referee.moves import Moves, Trust
from voicecodenames.referee.outbox import Outbox
from voicecodenames.referee.signals import Hush, Outlets
from voicecodenames.referee.waiting import SCREEN_READ_BACK, SECONDS, Wait
from voicecodenames.referee.wording import Line

_CARDS = (Act.GUESS, Act.COVER)
# After these, a computer guesser may have a clue before it that nobody has confirmed.
_MAY_LEAVE_A_CLUE = (Act.CLUE, Act.MEND, Act.UNDO, Act.SEAT_COMPUTER, Act.RESUME, Act.TURN)


class Conversation:
    def __init__(self, moves: Moves, actions: Actions, lexicon: SpokenLexicon, out: Outbox) -> None:
        self.wait: Wait | None = None
        self.outlets = Outlets()
        self.now = 0.0
        self.maybes = Maybes()
        self._rejected: set[tuple[int, str | None]] = set()
        """Cards that were cancelled or denied, each with the board state that it was heard against."""
        self._moves = moves
        self._actions = actions
        self._lexicon = lexicon
        self._out = out

    @property
    def awaiting(self) -> Awaiting:
        return self.wait.kind if self.wait else Awaiting.NOTHING

    def source_of_speech(self, sure: bool) -> Source:
        outlets = self.outlets
        can_object = outlets.microphone and (outlets.speaker or outlets.screen)
        if self._moves.view.rules.tap_to_confirm or not can_object:
            return Source.NEEDS_TAP
        return Source.SURE if sure else Source.UNSURE

    def take(self, heard: Heard | None, source: Source) -> None:
        """`heard` is None for talk. Raises IllegalMove or Refused."""
        step = step_for(self.awaiting, self._came(heard, source), source)
        if step is Step.IGNORE:
            return
        self._out.add(Hush())
        if step in (Step.DO, Step.READ, Step.ASK, Step.PROPOSE):
            assert heard is not None
            if self.awaiting in READING:
                self.cancel()
            self._actions.check(heard.command)  # a refusal leaves a question open
            self.drop()
            self._begin(heard, step, source)
        elif step is Step.ANSWER:
            assert heard is not None
            self._answer(heard.command)
        else:
            assert self.wait is not None
            self._settle(self.wait, step)

    def go_ahead(self) -> None:
        """Nobody objected to the read-back."""
        assert self.wait is not None
        self._settle(self.wait, Step.CONFIRM)

    def lapse(self) -> None:
        wait = self.wait
        if wait and wait.kind in READING:
            self.cancel()
        elif wait:
            self.drop()
            if wait.interrupted:
                self._out.say(Line("read-back.lapsed"))
            if wait.kind in ASKING | Awaiting.SIDE:
                self._declined(wait)

    def cancel(self) -> None:
        """Aloud, and without holding it against the card."""
        self._out.say(Line("read-back.cancelled"))
        self.drop()

    def drop(self) -> None:
        wait, self.wait = self.wait, None
        if wait and wait.kind in HOLDING_A_MOVE:
            self._out.report("cancelled")
        if wait and wait.kind is not Awaiting.SIDE:  # its cards go on, with their side
            self._leave_out(wait.heard.command.later_cards)

    def check_clue_for_computer(self) -> None:
        """People heard the clue themselves, but a computer guesser has only the recognizer's word."""
        view = self._moves.view
        clue = view.clue
        if clue and clue.doubtful and view.computers_move and not clue.guesses and self._actions.in_play:
            mend = Heard(Command(Act.MEND, clue.word), sure=True)
            self._ask(mend, prompts.question(mend, view))

    def _came(self, heard: Heard | None, source: Source) -> Came:
        if heard is None:
            return Came.TALK
        command, wait = heard.command, self.wait
        if wait and wait.kind in HOLDING_A_MOVE | ASKING and _is_the_same(command, wait.heard.command):
            return Came.SAME
        if self._actions.takes_dictation(command.act) and not wait and command.act is not Act.CHEER:
            # Dictation has its own questions, and changes nothing until a yes deals the board.
            dictation = self._actions.dictation
            full = dictation is not None and all(dictation.draft.words)
            deals = full and command.act is Act.YES and source is Source.NEEDS_TAP
            return Came.CHANGE if deals else Came.FLAWED
        return kind_of(command.act)

    def _begin(self, heard: Heard, step: Step, source: Source) -> None:
        command = heard.command
        if step is Step.PROPOSE:
            self._propose(heard)
        elif step is Step.ASK or (step is Step.READ and self._was_rejected(command.word)):
            self._ask(heard, prompts.question(heard, self._moves.view))
        elif step is Step.READ:
            self._read_back(heard, Awaiting.READ_BACK)
        elif command.act is Act.NO_NUMBER:
            self._ask(heard, Line("question.how-many"), Awaiting.NUMBER)
        elif command.act is Act.NO_SIDE:
            self._ask(heard, Line("question.whose", card=command.word), Awaiting.SIDE)
        else:
            certain, phase = source is Source.CERTAIN, self._moves.view.phase
            self._perform(heard, name_it=True, certain=certain)
            self._next_card(heard, phase, typed=certain)

    def _settle(self, wait: Wait, step: Step) -> None:
        heard, self.wait = wait.heard, None
        match step:
            case Step.CONFIRM:
                phase = self._moves.view.phase
                self._perform(heard, name_it=wait.kind in ASKING, certain=wait.kind not in READING)
                self._next_card(heard, phase, typed=False)
            case Step.AGREE:
                self._read_back(heard, Awaiting.AGREED)
            case Step.QUERY:
                self._out.report("cancelled")
                self._ask(heard, prompts.query(heard.command, self._moves.view), interrupted=True)
            case Step.RECHECK:
                self._ask(heard, Line("question.was-that-yes"), interrupted=wait.interrupted)
            case Step.RESTATE:
                self.wait = wait
                self._out.say(*filter(None, [wait.line]))
                self._out.say(*([Line("read-back.needs-tap")] if wait.kind is Awaiting.TAP else []))
            case Step.AWAIT_TAP:
                self._propose(heard)
            case Step.WITHDRAW:
                self._actions.perform(Command(Act.WRONG_CLUE), self.now)
            case _:
                self.wait = wait
                self._said_no(wait)

    def _said_no(self, wait: Wait) -> None:
        heard = wait.heard
        if heard.command.act in _CARDS:
            self._rejected.add((self._moves.serial, heard.command.word))
        if wait.kind in HOLDING_A_MOVE:
            self.cancel()
            self._out.say(*([Line("lesson.objected")] if self._actions.lesson else []))
            return
        others = [card for card in heard.runners_up if card in self._moves.view.unguessed]
        others = [card for card in others if not self._was_rejected(card)]
        if others and not wait.interrupted and heard.strength is not Strength.MAYBE:
            next_best = Heard(replace(heard.command, word=others[0]), sure=False)
            self._ask(next_best, prompts.question(next_best, self._moves.view))
        else:
            self._out.say(Line("read-back.all-right"))
            self.drop()
            self._declined(wait)

    def _declined(self, wait: Wait) -> None:
        view = self._moves.view
        self.maybes.note_declined(wait.heard, view)
        if wait.heard.command.act is Act.MEND and view.computers_move and view.clue and view.clue.doubtful:
            self._out.say(Line("clue.spell-it"))

    def _answer(self, command: Command) -> None:
        wait = self.wait
        if wait and wait.kind in READING | ASKING | INCOMPLETE and command.act is Act.UNCLEAR:
            self._out.refuse(Line("refused.unclear"))  # the question that follows says what can be said
        else:
            self._actions.perform(command, self.now)
        if wait and wait.kind in READING:
            self._settle(wait, Step.QUERY)
        elif wait and wait.kind in ASKING | INCOMPLETE:
            self._settle(wait, Step.RESTATE)
        elif not (wait and wait.kind is Awaiting.TAP):
            self.wait = None
            if command.act in _MAY_LEAVE_A_CLUE:
                self.check_clue_for_computer()

    def _read_back(self, heard: Heard, kind: Awaiting) -> None:
        seconds = SECONDS[kind] if self.outlets.speaker else SCREEN_READ_BACK
        self._hold(Wait(kind, heard, seconds, prompts.read_back(heard.command, self._moves.view)))

    def _propose(self, heard: Heard) -> None:
        line = Line("read-back.proposal", move=self._out.text(prompts.paraphrase(heard, self._moves.view)))
        self._hold(Wait(Awaiting.TAP, heard, SECONDS[Awaiting.TAP], line))
        self._out.say(Line("tip.tap"))

    def _hold(self, wait: Wait) -> None:
        self.wait = wait
        self._out.report("pending", command=wait.heard.command.act, word=wait.heard.command.word)
        self._out.say(*filter(None, [wait.line]))

    def _ask(self, heard: Heard, line: Line, kind: Awaiting | None = None, interrupted: bool = False) -> None:
        kind = kind or (Awaiting.CARD_QUESTION if heard.command.act in _CARDS else Awaiting.QUESTION)
        self.wait = Wait(kind, heard, SECONDS[kind], line, self._out.ask(line), interrupted)

    def _perform(self, heard: Heard, name_it: bool, certain: bool) -> None:
        command, practice = heard.command, self._actions.lesson is not None
        named = name_it and kind_of(command.act) is Came.CARD
        preface = [prompts.read_back(command, self._moves.view)] if named else []
        trust = Trust.CERTAIN if certain or heard.spelled else Trust.HEARD
        trust = trust if heard.word_sure else Trust.DOUBTFUL
        self._actions.perform(command, self.now, *preface, trust=trust, dictated=heard.dictated)
        if practice and command.act is Act.CLUE:
            return
        if command.act is Act.CLUE:
            self.wait = Wait(Awaiting.FRESH_CLUE, heard, SECONDS[Awaiting.FRESH_CLUE])
        twin = interpret.sounds_like_a_card(command.word, self._moves.view, self._lexicon)
        if twin and not heard.word_sure and command.act in (Act.CLUE, Act.MEND):
            self._out.say(Line("clue.spell-it"))
        elif command.act in _MAY_LEAVE_A_CLUE:
            self.check_clue_for_computer()

    def _next_card(self, heard: Heard, phase: Phase, typed: bool) -> None:
        """The rest of several guesses in a breath. `phase` is the one that they were said in."""
        if not heard.command.then:
            return
        view = self._moves.view
        following = interpret.next_guess(heard, view)
        was_made = any(entry.card == heard.command.word for entry in view.history[-1:])
        if was_made and view.phase is phase and self._actions.would_work(following.command):
            source = Source.CERTAIN if typed else self.source_of_speech(following.sure)
            source = max(source, Source.UNSURE) if following.runners_up else source
            self._begin(following, step_for(Awaiting.NOTHING, kind_of(following.command.act), source), source)
        else:
            self._leave_out(heard.command.later_cards)

    def _leave_out(self, cards: tuple[str, ...]) -> None:
        if cards and not self._moves.view.over:
            self._out.say(Line("read-back.left-out", cards=cards, count=len(cards)))

    def _was_rejected(self, card: str | None) -> bool:
        self._rejected = {pair for pair in self._rejected if pair[0] == self._moves.serial}
        return (self._moves.serial, card) in self._rejected


def _is_the_same(came: Command, waiting: Command) -> bool:
    if came.act in _CARDS and came.act is waiting.act:
        return came.word == waiting.word and came.side in (None, waiting.side)
    return came == waiting
