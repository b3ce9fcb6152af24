"""The referee's one door: inputs and the time go in, and effects come out."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from voicecodenames.game import rules
from voicecodenames.game.deal import Team
from voicecodenames.game.events import Move, Phase
from voicecodenames.game.refusals import IllegalMove
from voicecodenames.game.state import Game
from voicecodenames.game.views import PublicView
from voicecodenames.referee import commentary, interpret, prompts
from voicecodenames.referee import signals as signal
from voicecodenames.referee.actions import Actions
from voicecodenames.referee.commands import Act, Command, Heard, Strength
from voicecodenames.referee.confirming import (
    ASKING,
    HOLDING_A_MOVE,
    INCOMPLETE,
    READING,
    Awaiting,
    Belief,
    Came,
    belief_in,
    is_enquiry,
    is_heeded,
    kind_of,
)
from voicecodenames.referee.conversation import Conversation
from voicecodenames.referee.hints import hints
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.referee.moves import Moves
from voicecodenames.referee.outbox import Outbox
from voicecodenames.referee.status import Pending, Status, TurnState
from voicecodenames.referee.waiting import has_passed, is_held
from voicecodenames.referee.wording import Language, Line, Refused

_IDLE = Awaiting.NOTHING | Awaiting.TAKE_BACK


class Referee:
    """`long_cards` are known cards of two words, to find in a dictated row."""

    def __init__(self, game: Game, language: Language, long_cards: Collection[str] = ()) -> None:
        self._lexicon = lexicon = language.lexicon
        self._language = language
        self._out = Outbox(language, lambda: self.view)
        self._moves = Moves(game, lexicon)
        self._actions = Actions(self._moves, language, long_cards, self._out)
        self._talk = Conversation(self._moves, self._actions, lexicon, self._out)
        self._guests: tuple[str, ...] = ()
        self._speaking = False
        self._addressed = False
        self._speech_since: float | None = None
        self._last_heard: str | None = None
        self._allowed: tuple[object, tuple[Act, ...]] = None, ()

    @property
    def game(self) -> Game:
        """Holds the key: for the save, the key screens and a computer spymaster only."""
        return self._moves.game

    @property
    def view(self) -> PublicView:
        return self._moves.view

    @property
    def is_waiting(self) -> bool:
        return self._talk.wait is not None

    @property
    def is_reading_back(self) -> bool:
        return self._talk.awaiting in READING

    @property
    def in_lesson(self) -> bool:
        return self._actions.lesson is not None

    @property
    def computer_may_move(self) -> bool:
        view = self.view
        clue_is_clear = not (view.clue and view.clue.doubtful and not view.clue.guesses)
        wait = self._talk.wait
        settled = not wait or (wait.kind is Awaiting.TAKE_BACK and wait.heard.command.act is Act.CLUE)
        quiet = settled and not (self._speaking or self._addressed)
        return view.computers_move and clue_is_clear and self._actions.in_play and quiet

    def talk_less(self, on: bool) -> None:
        self._out.brief = on

    def note_guests(self, guests: tuple[str, ...], spymasters: Mapping[Team, str]) -> None:
        self._guests, self._out.spymasters = guests, spymasters

    def has_passed(self, deadline: float) -> bool:
        """Whether it is too late to speak up, and all who did so in time have been heard."""
        return has_passed(deadline, self._talk.now, self._speech_since)

    def likely_lines(self) -> list[str]:
        """To render ahead, most urgent first."""
        view = self.view
        lines = [*prompts.likely(view), *commentary.likely(view), *prompts.likely_questions(view)]
        return list(dict.fromkeys(text for line in lines for text in self._out.every_sentence(line)))

    def turn_state(self, now: float) -> TurnState:
        return self._actions.turn_state(now)

    def note_last_act(self, act: str | None) -> None:
        """What an undo would take back: "move", something else of the evening's, or nothing."""
        self._actions.last_act = act

    def listening(self) -> Listening:
        view, actions, wait, awaiting = self.view, self._actions, self._talk.wait, self._talk.awaiting
        sudden_death = view.phase is Phase.SUDDEN_DEATH
        stage = actions.lesson.stage if actions.lesson else Stage.GUESS if sudden_death else Stage(view.phase)
        clue, dictation = view.clue if actions.in_play else None, actions.dictation
        return Listening(
            stage=Stage.PAUSED if actions.paused else Stage.DICTATION if actions.dictation else stage,
            board=dictation.draft.words if dictation else view.words,
            turned=frozenset(() if dictation else view.revealed),
            columns=view.columns,
            sounds_like=view.sounds_like,
            things=tuple((card, name) for card, picture in view.pictures.items() for name in picture.names),
            guests=self._guests,
            asking=awaiting in ASKING or bool(dictation and dictation.question),
            about=wait.heard.command if wait else None,
            objectable=awaiting in HOLDING_A_MOVE | Awaiting.TAKE_BACK,
            may_cover=view.may_cover,
            bare_clues=self.in_lesson or not (view.rules.clue_lead or view.computers_move),
            mendable=bool(clue and not clue.guesses),
            clue=clue.word if clue else "",
            clue_is_doubtful=bool(clue and clue.doubtful),
            on_a_run=bool(clue and clue.guesses),
            needs_number=awaiting is Awaiting.NUMBER,
            needs_side=awaiting is Awaiting.SIDE,
            needs_card=awaiting is Awaiting.CARD,
            sudden_death=sudden_death,
            addressed=self._addressed,
            serial=self._moves.serial,
        )

    def status(self, now: float) -> Status:
        actions, wait, text = self._actions, self._talk.wait, self._out.text
        pending = question = None
        if wait and wait.kind in HOLDING_A_MOVE:
            pending = Pending(wait.heard.command, wait.kind is Awaiting.TAP, wait.countdown(now))
        elif wait and wait.kind in ASKING:
            question = wait.question
        elif actions.dictation and actions.dictation.question:
            question = text(actions.dictation.question)
        draft = actions.dictation.draft if actions.dictation else None
        if self._allowed[0] != actions.mode:
            self._allowed = actions.mode, actions.allowed()
        answers = (Act.YES, Act.NO) if pending or question else ()
        return Status(
            paused=actions.paused,
            pending=pending,
            question=question,
            incomplete=wait.heard.command if wait and wait.kind in INCOMPLETE else None,
            heard=self._last_heard,
            said=" ".join(self._out.last_said),
            hints=tuple(map(text, hints(self.listening(), self.view, self.in_lesson))),
            timer=actions.clock.countdown(self.view, now),
            lesson=self.in_lesson,
            dictated=draft.rows if draft else None,
            doubtful=tuple((place, draft.cards[place].others) for place in draft.doubtful) if draft else (),
            dictating_at=draft.cursor if draft else None,
            allowed=tuple(dict.fromkeys((*self._allowed[1], *answers))),
            breaches=tuple(
                text(commentary.breach_line(clue.word, clue.breach)) if clue.breach else None
                for clue in self.view.clues
            ),
        )

    def step(self, received: signal.Input, now: float) -> list[signal.Effect]:
        self._talk.now = now
        with self._answering():
            self._receive(received, now)
        with self._answering():
            self._keep_time(now)
        return self._out.take()

    @contextmanager
    def _answering(self) -> Iterator[None]:
        try:
            yield
        except IllegalMove as refusal:
            self._out.refuse(
                Line(
                    f"refused.{refusal.reason}", card=refusal.card, team=self.view.team, first=self.view.first
                )
            )
        except Refused as refusal:
            self._out.refuse(refusal.line)
        if self._out.speaks:
            self._speaking = True
            if self._talk.wait:
                self._talk.wait.until = None

    def _receive(self, received: signal.Input, now: float) -> None:
        talk = self._talk
        match received:
            case signal.GameOpened():
                talk.drop()
                self._last_heard = None
                self._actions.open(received, now)
                talk.check_clue_for_computer()
            case signal.Typed(text) if text.strip():
                heard = self._language.understand(text, self.listening(), typed=True)
                self._by_hand(heard or Heard(Command(Act.UNCLEAR)))
            case signal.Typed() if talk.awaiting is Awaiting.TAP:  # Enter stands for the space bar
                self._by_hand(Heard(Command(Act.YES)))
            case signal.Touched(command):
                self._by_hand(Heard(command))
            case signal.SpeechBegan():
                self._speech_since = now
            case signal.SpeechJudged(heard, serial):
                self._speech_since = None
                self._by_voice(heard, stale=serial != self._moves.serial)
            case signal.Deafened():
                self._speech_since = None
                self._lose_touch()
            case signal.Devices():
                was, talk.devices = talk.devices, received
                lost_sight = was.screen and not (received.screen or received.speaker)
                if was.speaker > received.speaker or was.microphone > received.microphone or lost_sight:
                    self._lose_touch()
            case signal.NarratorDone(reached_the_room):
                self._speaking = False
                if talk.devices.speaker and not reached_the_room:
                    self._lose_touch()
                self._start_waiting(now)
            case signal.TalkButton(held):
                self._talk_button(held, now)
            case signal.ComputerMoved(command, serial, meant):
                if serial == self._moves.serial and self.computer_may_move:
                    talk.drop()
                    self._actions.perform_for_computer(command, meant, now)
            case signal.RulesChosen(house, by_computer):
                talk.drop()
                self._actions.make(Move(rules.set_rules(self.game, house).events, by_computer), now)
                talk.check_clue_for_computer()
            case signal.Refuse(line):
                self._out.refuse(line)
            case signal.Announce(Line() as line, must_finish, about):
                self._out.say(line, must_finish=must_finish, about=about)
            case signal.Announce([*lines], must_finish, about):
                self._out.say(*lines, must_finish=must_finish, about=about)
            case signal.Announce(str(text), must_finish):
                self._out.add(signal.Say(text, must_finish))

    def _by_hand(self, heard: Heard) -> None:
        # Typed words can be in doubt too: a thing that two pictures show, or a move with a hedge.
        belief = Belief.BY_HAND if heard.is_plain else Belief.UNSURE
        self._talk.take(interpret.in_context(heard, self._talk.wait, self.view), belief)

    def _by_voice(self, heard: Heard | None, stale: bool) -> None:
        talk = self._talk
        if heard and self._actions.in_play:
            heard = interpret.with_doubts(heard, talk.wait, self.view, self._lexicon)
        heard = heard and interpret.in_context(heard, talk.wait, self.view)
        if heard is None or self._is_talk(heard, stale):
            talk.take(None, talk.for_speech(Belief.UNSURE))
            return
        act = heard.command.act
        if act is not Act.UNCLEAR and kind_of(act) not in Came.HALF_A_MOVE | Came.CHEER:
            self._last_heard = self._out.text(prompts.paraphrase(heard, self.view))
        resumes = self._actions.paused and act is Act.RESUME  # a "yes" wouldn't be heard
        talk.take(heard, talk.for_speech(Belief.SURE if resumes else belief_in(heard)))

    def _is_talk(self, heard: Heard, stale: bool) -> bool:
        act, talk = heard.command.act, self._talk
        if stale and not (is_enquiry(act) or act is Act.PAUSE):
            return not (act is Act.NO and talk.awaiting in HOLDING_A_MOVE and is_heeded(heard))
        if act in (Act.YES, Act.NO):
            return not (is_heeded(heard) and (talk.wait or self._actions.takes_dictation(act)))
        for_the_referee = heard.strength is Strength.CALL or self._addressed
        if self._actions.paused and not (act is Act.RESUME or for_the_referee):
            return True
        doubtful = belief_in(heard) is Belief.UNSURE
        if doubtful and self._speaking and talk.awaiting in ASKING:
            return True  # it may be the question's own echo, and would take the place of what a yes is for
        if talk.awaiting not in _IDLE or not doubtful:
            return not is_heeded(heard)
        # A doubtful move that would only be refused isn't worth a word.
        possible = for_the_referee or self._actions.would_work(heard.command)
        return not (possible and talk.maybes.worth_asking(heard, self.view, talk.now))

    def _lose_touch(self) -> None:
        """The table may have missed the referee, or the referee the table."""
        if self._talk.awaiting in READING:
            self._talk.cancel()
        elif self._talk.awaiting in ASKING:
            self._talk.drop()

    def _talk_button(self, held: bool, now: float) -> None:
        self._addressed = held
        if not held:
            self._start_waiting(now)
            return
        self._out.add(signal.Hush())
        if self._talk.awaiting in READING:  # it was cut short, and whoever pressed has something to say
            self._talk.drop()
        elif self._talk.wait:
            self._talk.wait.until = None

    def _start_waiting(self, now: float) -> None:
        wait = self._talk.wait
        # A read-back's moment runs even under a held button, since the ear is listening all the while.
        held = self._speaking or (self._addressed and self._talk.awaiting not in READING)
        if wait and wait.until is None and not held:
            wait.until = now + wait.seconds

    def _keep_time(self, now: float) -> None:
        talk, wait = self._talk, self._talk.wait
        if wait and wait.until is not None and self.has_passed(wait.until):
            if wait.kind in READING and not is_held(wait.until, self._speech_since):
                talk.go_ahead()
            else:
                talk.lapse()
            return
        serial, mid_move = self._moves.serial, talk.awaiting in READING | ASKING | INCOMPLETE
        self._actions.tick(now, self._speech_since, busy=self._speaking or mid_move)
        if self._actions.dictation and not self._actions.paused:
            busy = self._speech_since is not None or self._addressed or mid_move
            self._actions.dictation.tick(now, busy=busy, screen=talk.devices.screen)
        if self._moves.serial != serial:  # what was proposed for one team must not fall to the other
            talk.drop()
