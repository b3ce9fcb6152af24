"""Takes each step that the table in confirming.py gives, and keeps what is waiting meanwhile."""

from dataclasses import replace

from voicecodenames.game.events import Phase
from voicecodenames.game.refusals import IllegalMove, Refusal
from voicecodenames.referee import interpret, prompts
from voicecodenames.referee.actions import Actions
from voicecodenames.referee.commands import Act, Command, Heard, NextGuess, Strength
from voicecodenames.referee.confirming import (
    ASKING,
    HOLDING_A_MOVE,
    INCOMPLETE,
    READING,
    Awaiting,
    Belief,
    Came,
    Step,
    belief_in,
    kind_of,
    step_for,
)
from voicecodenames.referee.maybes import Maybes
from voicecodenames.referee.moves import Moves, Trust
from voicecodenames.referee.outbox import Outbox
from voicecodenames.referee.signals import Devices, Hush
from voicecodenames.referee.waiting import SCREEN_READ_BACK, SECONDS, Wait
from voicecodenames.referee.wording import Line, SpokenLexicon

_CARDS = (Act.GUESS, Act.COVER)
_QUESTIONS = {Came.CARD: Awaiting.CARD_QUESTION, Came.COSTLY: Awaiting.COSTLY_QUESTION}
_WANTED = {Awaiting.NUMBER: "number", Awaiting.SIDE: "side", Awaiting.CARD: "card"}
# After these, a computer guesser may have a clue before it that nobody has confirmed.
_MAY_LEAVE_A_CLUE = (Act.CLUE, Act.MEND, Act.UNDO, Act.SEAT_COMPUTER, Act.RESUME, Act.TURN)


class Conversation:
    def __init__(self, moves: Moves, actions: Actions, lexicon: SpokenLexicon, out: Outbox) -> None:
        self.wait: Wait | None = None
        self.devices = Devices()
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

    def for_speech(self, belief: Belief) -> Belief:
        """Speech only proposes where nobody could object, or where the house rules say so."""
        devices = self.devices
        can_object = devices.microphone and (devices.speaker or devices.screen)
        return belief if can_object and not self._moves.view.rules.tap_to_confirm else Belief.NEEDS_TAP

    def take(self, heard: Heard | None, belief: Belief) -> None:
        """`heard` is None for talk. Raises IllegalMove or Refused."""
        step, wait = step_for(self.awaiting, self._came(heard, belief), belief), self.wait
        if heard and heard.command.act is Act.AND_THEN:
            self._add_guesses(heard.command)
            return
        if step is Step.IGNORE:
            if wait and wait.until is not None:
                wait.talked_over = True
                if wait.kind is Awaiting.TAKE_BACK and heard is None:  # a no would now be about that talk
                    self.wait = None
            return
        if step is not Step.AGREE:  # the question goes on to its end, so that the card is heard named
            self._out.add(Hush())
        if step in (Step.DO, Step.READ, Step.DWELL, Step.ASK, Step.PROPOSE):
            assert heard is not None
            self._replace_what_waits(heard, step, belief)
        elif step is Step.ANSWER:
            assert heard is not None
            self._answer(heard.command)
        else:
            assert wait is not None
            self._settle(wait, step)

    def _replace_what_waits(self, heard: Heard, step: Step, belief: Belief) -> None:
        wait, command = self.wait, heard.command
        if self.awaiting in READING:
            self.cancel()
        if command.act is Act.GUESS and step in (Step.READ, Step.DWELL) and self._clue_was_missed(command):
            self._ask(heard, Line("question.missed-clue", team=self._moves.view.team), Awaiting.NUMBER)
            return
        self._actions.check(command)  # a refusal leaves a question open
        kept = wait.heard if wait and wait.kind is Awaiting.NUMBER and command.act is Act.CLUE else None
        self.wait = None if kept else self.wait
        self.drop()
        self._begin(heard, step, belief)
        if kept and kept.command.act is Act.GUESS and self.wait:
            if self.awaiting is Awaiting.TAKE_BACK:
                self._begin_guess(kept, typed=False)
            else:  # the clue is in doubt, and its question comes first
                self._leave_out((kept.command.word or "", *kept.command.later_cards))

    def _add_guesses(self, more: Command) -> None:
        """ "We guess whale ... and then ship." Each gets its own read-back."""
        if self.wait and more.word:
            command = self.wait.heard.command
            then = (*command.then, NextGuess((more.word,), command.side), *more.then)
            self.wait.heard = replace(self.wait.heard, command=replace(command, then=then))

    def _clue_was_missed(self, guess: Command) -> bool:
        view = self._moves.view
        due = view.phase is Phase.CLUE and self._actions.in_play and not view.computers_move
        return due and guess.word in view.unguessed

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
            mend = Heard(Command(Act.MEND, clue.word))
            self._ask(mend, prompts.question(mend, view))

    def _came(self, heard: Heard | None, belief: Belief) -> Came:
        if heard is None:
            return Came.TALK
        command, wait = heard.command, self.wait
        if wait and wait.kind in HOLDING_A_MOVE | ASKING and _is_the_same(command, wait.heard.command):
            return Came.SAME
        if self._actions.takes_dictation(command.act) and not wait and command.act is not Act.CHEER:
            # Dictation has its own questions, and changes nothing until a yes deals the board.
            dictation = self._actions.dictation
            full = dictation is not None and all(dictation.draft.words)
            deals = full and command.act is Act.YES and belief is Belief.NEEDS_TAP
            return Came.FREE if deals else Came.HALF_A_MOVE
        return kind_of(command.act)

    def _begin(self, heard: Heard, step: Step, belief: Belief) -> None:
        command, by_hand = heard.command, belief is Belief.BY_HAND
        reads = step in (Step.READ, Step.DWELL)
        if step is Step.PROPOSE:
            self._propose(heard)
        elif step is Step.ASK or (reads and self._was_rejected(command.word)):
            self._ask(heard, prompts.question(heard, self._moves.view, self._actions.last_act))
        elif reads:
            self._read_back(heard, Awaiting.SURE_CARD if step is Step.READ else Awaiting.LIKELY_CARD)
        elif command.act is Act.NO_NUMBER:
            self._ask(heard, Line("question.how-many"), Awaiting.NUMBER)
        elif command.act is Act.NO_SIDE:
            self._ask(heard, Line("question.whose", card=command.word), Awaiting.SIDE)
        elif command.act is Act.NO_SUCH_CARD and by_hand:
            raise IllegalMove(Refusal.NO_SUCH_CARD)
        elif command.act is Act.NO_SUCH_CARD:
            self._ask(heard, Line("question.which-card"), Awaiting.CARD)
        else:
            phase = self._moves.view.phase
            self._perform(heard, name_it=True, certain=by_hand)
            self._next_card(heard, phase, typed=by_hand)

    def _settle(self, wait: Wait, step: Step) -> None:
        heard, self.wait = wait.heard, None
        match step:
            case Step.CONFIRM:
                phase = self._moves.view.phase
                self._perform(heard, name_it=False, certain=wait.kind not in READING)
                self._next_card(heard, phase, typed=False)
            case Step.AGREE if not wait.talked_over:
                seconds = self._seconds_to_object(Awaiting.AGREED_CARD)
                until = None if wait.until is None else wait.until - wait.seconds + seconds
                line = prompts.read_back(heard.command, self._moves.view)
                self.wait = Wait(Awaiting.AGREED_CARD, heard, seconds, line, until=until)
            case Step.AGREE | Step.REREAD:
                self._read_back(heard, Awaiting.SURE_CARD if step is Step.AGREE else Awaiting.LIKELY_CARD)
            case Step.QUERY:
                self._out.report("cancelled")
                self._ask(heard, prompts.query(heard.command, self._moves.view), interrupted=True)
            case Step.RECHECK:
                self._ask(heard, Line("question.was-that-yes"), interrupted=wait.interrupted)
            case Step.RESTATE if wait.line and wait.kind in ASKING | INCOMPLETE:
                self._ask(heard, wait.line, wait.kind, wait.interrupted)
            case Step.RESTATE:
                self.wait = wait
                self._out.say(*filter(None, [wait.line]))
                self._out.say(*([Line("read-back.needs-tap")] if wait.kind is Awaiting.TAP else []))
            case Step.AWAIT_TAP:
                self._propose(heard)
            case Step.WITHDRAW:
                passed = heard.command.act is Act.PASS
                self._actions.perform(Command(Act.UNDO if passed else Act.WRONG_CLUE), self.now)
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
        doubted_the_card = heard.which <= heard.meant and heard.strength is not Strength.MAYBE
        if others and doubted_the_card and not wait.interrupted:
            next_best = Heard(replace(heard.command, word=others[0]), heard.meant, 1 - heard.which)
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
        line = prompts.read_back(heard.command, self._moves.view)
        self._hold(Wait(kind, heard, self._seconds_to_object(kind), line))

    def _seconds_to_object(self, kind: Awaiting) -> float:
        return SECONDS[kind] if self.devices.speaker else SCREEN_READ_BACK

    def _propose(self, heard: Heard) -> None:
        line = Line("read-back.proposal", move=self._out.text(prompts.paraphrase(heard, self._moves.view)))
        self._hold(Wait(Awaiting.TAP, heard, SECONDS[Awaiting.TAP], line))
        self._out.say(Line("tip.tap"))

    def _hold(self, wait: Wait) -> None:
        self.wait = wait
        self._out.report("pending", command=wait.heard.command.act, word=wait.heard.command.word)
        self._out.say(*filter(None, [wait.line]))

    def _ask(self, heard: Heard, line: Line, kind: Awaiting | None = None, interrupted: bool = False) -> None:
        command = heard.command
        kind = kind or _QUESTIONS.get(kind_of(command.act), Awaiting.QUESTION)
        fields: dict[str, object] = {"command": command.act, "word": command.word, "number": command.number}
        text = self._out.ask(line, **({"wants": _WANTED[kind]} if kind in _WANTED else fields))
        self.wait = Wait(kind, heard, SECONDS[kind], line, text, interrupted)

    def _perform(self, heard: Heard, name_it: bool, certain: bool) -> None:
        command, practice = heard.command, self._actions.lesson is not None
        named = name_it and kind_of(command.act) is Came.CARD
        preface = [prompts.read_back(command, self._moves.view)] if named else []
        trust = Trust.CERTAIN if certain or heard.spelled else Trust.HEARD
        trust = trust if heard.word_sure else Trust.DOUBTFUL
        self._actions.perform(command, self.now, *preface, trust=trust, dictated=heard.dictated)
        if practice and command.act is Act.CLUE:
            return
        if command.act is Act.MEND and command.word and command.number is not None:  # it is a new clue
            heard = replace(heard, command=replace(command, act=Act.CLUE))
        if heard.command.act is Act.CLUE or (command.act is Act.PASS and not certain):
            self.wait = Wait(Awaiting.TAKE_BACK, heard, SECONDS[Awaiting.TAKE_BACK])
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
            self._begin_guess(following, typed)
        else:
            self._leave_out(heard.command.later_cards)

    def _begin_guess(self, heard: Heard, typed: bool) -> None:
        belief = Belief.BY_HAND if typed and heard.is_plain else self.for_speech(belief_in(heard))
        self.wait = None
        self._begin(heard, step_for(Awaiting.NOTHING, kind_of(heard.command.act), belief), belief)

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
