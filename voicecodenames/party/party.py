"""Hands each input to the referee, and carries out its effects in order: disk first, then the room."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, Protocol

from voicecodenames.errors import UserError
from voicecodenames.game import choosing
from voicecodenames.game.state import Game
from voicecodenames.game.views import secret_keys
from voicecodenames.language.catalogue import Catalogue
from voicecodenames.party.evening import Evening
from voicecodenames.party.narration import Narration
from voicecodenames.party.questions import Questions
from voicecodenames.party.talk_button import TalkButton
from voicecodenames.referee import signals as signal
from voicecodenames.referee.commands import Act
from voicecodenames.referee.referee import Referee
from voicecodenames.referee.status import Standing
from voicecodenames.referee.wording import Line
from voicecodenames.screens.host import EarState, Table
from voicecodenames.screens.server import Screens
from voicecodenames.store import precedence, progress, saves, standing
from voicecodenames.store.settings import Settings
from voicecodenames.words import lists
from voicecodenames.words.lexicon import english
from voicecodenames.words.lists import WordList

_CLOCK_KEPT_SECONDS = 3


class Log(Protocol):
    """Standard output."""

    def event(self, event: dict[str, object]) -> None: ...

    def show(self, table: Table) -> None: ...


class Party:
    def __init__(
        self,
        game: Game,
        evening: Evening,
        settings: Settings,
        language: Catalogue,
        screens: Screens,
        log: Log,
    ) -> None:
        known = lists.mix([evening.pool, *map(lists.load, lists.names())]).words
        self.language = language
        self.referee = Referee(game, english(), self.language, {word for word in known if " " in word})
        self.questions = Questions(self.language.phrases)
        self.evening = evening
        self.settings = settings
        self.screens = screens
        self.narration = Narration(self._narrator_done, lambda fault: self.fault("speaker", fault))
        self.now = 0.0
        """Seconds of audio heard; while there is none to hear, the wall clock moves it."""
        self.lag = 0.0
        """Seconds of audio captured, but not yet heard."""
        self.in_speech = False
        """The ear has yet to judge speech that has begun."""
        self.has_microphone = False
        self.unheard: tuple[str, ...] = ()
        self.offer: Literal["lesson", "old-game"] | None = None
        self.faults: dict[str, str] = {}
        self._log = log
        self._shown: Table | None = None
        self._outlets = signal.Outlets()
        self._talk_button = TalkButton()
        self._kept: object = None
        self._changed = asyncio.Event()

    def open(self, address: str, *, resumed: bool) -> None:
        self._log.event({"event": "ready", "table": address})
        game = self.referee.game
        effects = self._opening(game, resumed, standing.recall(self._turn(game) if resumed else None))
        if self.evening.is_first:
            self.offer = "lesson"
        elif resumed and self.evening.after_a_break:
            self.offer = "old-game"
        if self.offer:
            effects += self.referee.step(signal.Announce(Line(f"offer.{self.offer}")), self.now)
        self._carry_out(effects)

    def step(self, received: signal.Input) -> str | None:
        """Returns the refusal, if that is what it got."""
        self._check_outlets()
        self.referee.talk_less(self.settings.talk_less)
        effects = self.referee.step(received, self.now)
        self._carry_out(effects)
        events = (effect.event for effect in effects if isinstance(effect, signal.Report))
        return next((str(event["text"]) for event in events if event["event"] == "refused"), None)

    def close(self) -> None:
        standing.keep(self._turn(self.referee.game), self.referee.standing(self.now))

    def advance(self, seconds: float) -> None:
        self.now += seconds
        up = self._talk_button.comes_up(self.now, self.in_speech)
        self.step(signal.TalkButton(held=False) if up else signal.Tick())

    def talk(self, held: bool) -> None:
        if held:
            self._talk_button.press(self.now + self.lag)
            self.step(signal.TalkButton(held=True))
        else:
            self._talk_button.release(self.now + self.lag)

    def deal(self, board: WordList | None = None, asked: str | None = None) -> None:
        """`asked` is a game, for later deals too. Raises UserError, having changed nothing."""
        last, choice = self.referee.game, choosing.choice_for(asked or self.settings.game)
        settings = replace(self.settings, game=choosing.with_words(choice) if board else choice)
        game = self.evening.deal(settings, board, last, choosing.step_after(last, asked))
        self.settings, self.offer = settings, None
        self._carry_out(self._opening(game, resumed=False))

    def change_voice(self, settings: Settings, line: Line) -> None:
        self.settings = settings
        if self.narration.is_open:
            self.narration.open(settings)
            self.narration.prepare(self.referee.likely_lines())
        self.step(signal.Announce(line))

    def fault(self, part: str, sentence: str | None) -> None:
        """Says and shows that a part has failed, or with None that it works again."""
        if self.faults.get(part) == sentence:
            return
        if sentence is None:
            if self.faults.pop(part) == self.narration.sounding and part == "microphone":
                self.narration.hush()  # someone is speaking, so it is no longer true
            self._log.event({"event": "recovered", "part": part})
            self.refresh()
        else:
            self.faults[part] = sentence
            self._log.event({"event": "fault", "part": part, "text": sentence})
            self.step(signal.Announce(sentence))

    async def until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            await self._changed.wait()

    async def computer_has_moved(self) -> None:
        """For a script or a recording, which can't see that the computer is still thinking."""
        referee, narration = self.referee, self.narration
        await self.until(
            lambda: not (referee.computer_may_move or (referee.view.computers_move and narration.busy))
        )

    def refresh(self) -> None:
        referee = self.referee
        status = referee.status(0.0)  # at one fixed moment, so that a running countdown is no change
        table = Table(
            game_id=self.evening.saved.id,
            game=referee.view,
            status=status,
            ear=self._ear(status.paused),
            wins=self.evening.wins(referee.view.winner),
            unheard=self.unheard,
            warnings=tuple(self.faults.values()),
            offer=self.offer,
            has_microphone=self.has_microphone and "microphone" not in self.faults,
            chimes=self.narration.is_open and "speaker" not in self.faults,
        )
        if table != self._shown:
            self._shown = table
            table = replace(table, status=referee.status(self.now))
            self.screens.show(table, secret_keys(referee.game))
            self._log.show(table)
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def _opening(self, game: Game, resumed: bool, kept: Standing | None = None) -> list[signal.Effect]:
        self.referee.talk_less(self.settings.talk_less)
        opened = signal.GameOpened(game, resumed, kept, self.evening.has_earlier())
        effects = self.referee.step(opened, self.now)
        self.narration.prepare(self.referee.likely_lines())
        return effects

    def _turn(self, game: Game) -> str:
        return f"{self.evening.saved.id} {len(game.turns)} {game.team}"

    def _keep_standing(self) -> None:
        turn, now = self._turn(self.referee.game), self.referee.standing(self.now)
        roughly = turn, replace(now, timer=None), now.timer and now.timer.left // _CLOCK_KEPT_SECONDS
        if roughly != self._kept:
            self._kept = roughly
            standing.keep(turn, now)

    def _check_outlets(self) -> None:
        outlets = signal.Outlets(
            speaker=not self.narration.speaker_lost,
            screen=self.screens.table_is_open,
            microphone="microphone" not in self.faults,
        )
        if outlets != self._outlets:
            self._outlets = outlets
            self._carry_out(self.referee.step(outlets, self.now))

    def _carry_out(self, effects: list[signal.Effect]) -> None:
        for effect in effects:
            self._do(effect)
        if any(isinstance(effect, signal.Say) for effect in effects) and not self.narration.busy:
            self._narrator_done()
        if self.referee.in_lesson:
            self.offer = None
        self._keep_standing()
        self.fault("disk", self.evening.saved.fault)
        self.refresh()

    def _do(self, effect: signal.Effect) -> None:
        match effect:
            case signal.Save(move):
                self.evening.saved.add(move)
                progress.note(self.evening.saved.id, self.referee.view)
                self.offer = None if self.referee.view.begun and not move.by_computer else self.offer
                self.settings = precedence.with_seats_of(self.referee.game, self.settings)
            case signal.Report(event):
                self._keep_standing()  # like a move, a pause is on disk before it is announced
                self._log.event(event)
            case signal.Say(text, must_finish, about):
                self.narration.say(text, must_finish)
                self._log.event({"event": "said", "text": text, **({"about": about} if about else {})})
            case signal.ForTheHost():
                wins = self.evening.wins(self.referee.view.winner)
                self.step(
                    signal.Announce(Line("answer.wins", count=sum(wins.values()), **wins), about="wins")
                )
            case signal.Chime(name):
                self.narration.chime(name)
            case signal.Hush():
                self.narration.hush()
            case signal.DealAgain(board, asked):
                try:
                    self.deal(WordList(board) if board else None, asked)
                except UserError as error:
                    self.step(signal.Announce(str(error)))
            case signal.BringBack():
                if game := self.evening.bring_back():
                    self.settings = precedence.with_game_of(game.deal, self.settings)
                    self.offer = None
                    self._carry_out(self._opening(game, resumed=True))
                else:
                    self.step(signal.Announce(Line("refused.nothing-to-undo")))
            case signal.AdjustVoice(Act.TALK_LESS | Act.TALK_MORE as act):
                self.settings = replace(self.settings, talk_less=act is Act.TALK_LESS)
                self.step(signal.Announce(Line(f"voice.{act}"), about="talk-less"))
            case signal.AdjustVoice(act):
                if adjusted := self.narration.adjust(self.settings, act):
                    self.change_voice(adjusted, Line(f"voice.{act}"))
                else:
                    self.step(signal.Announce(Line(f"voice.no-{act}")))
            case signal.KeyScreens(command) if command.act is Act.READY:
                saves.mark_ready(self.evening.saved.id)
                self.screens.spymasters_ready()
            case signal.KeyScreens(command) if command.act is Act.ADD_SPYMASTER:
                self.screens.add_spymaster()
            case signal.KeyScreens():
                self.screens.reset_key_screens()

    def _narrator_done(self, heard: bool = True) -> None:
        self._check_outlets()
        if self.has_microphone:
            self._log.event({"event": "listening"})
        # The audio still queued was captured while the narrator spoke, so it is no part of a wait.
        self._carry_out(self.referee.step(signal.NarratorDone(heard), self.now + self.lag))

    def _ear(self, paused: bool) -> EarState:
        if self.narration.busy:
            return "speaking"
        hears = self.has_microphone and "microphone" not in self.faults
        if hears and self.referee.listening().addressed:
            return "addressed"
        return "paused" if paused else "listening" if hears else "no-microphone"
