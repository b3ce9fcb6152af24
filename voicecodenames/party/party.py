"""Hands each input to the referee, and carries out its effects in order: disk first, then the room."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, Protocol

from voicecodenames.errors import UserError
from voicecodenames.evening import changes
from voicecodenames.evening.dealing import Dealer, Order
from voicecodenames.evening.keeping import EveningFiles
from voicecodenames.evening.story import story
from voicecodenames.evening.value import Evening
from voicecodenames.game.views import secret_keys
from voicecodenames.language.audible import Knows
from voicecodenames.language.language import Language
from voicecodenames.messages import Message, in_language
from voicecodenames.party.hosting import Hosting, Reply
from voicecodenames.party.narration import Narration
from voicecodenames.party.questions import Questions
from voicecodenames.party.talk_button import TalkButton
from voicecodenames.referee import signals as signal
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.referee import Referee
from voicecodenames.referee.status import TurnState
from voicecodenames.referee.wording import Line, Refused
from voicecodenames.resources import languages
from voicecodenames.screens.host import EarState, Table
from voicecodenames.screens.server import Screens
from voicecodenames.store import models
from voicecodenames.store.settings import Settings
from voicecodenames.words import lists
from voicecodenames.words.lists import WordList

_CLOCK_KEPT_SECONDS = 3


class Log(Protocol):
    """Standard output."""

    def event(self, event: dict[str, object]) -> None: ...

    def show(self, table: Table, language: Language) -> None: ...


class Party:
    def __init__(
        self,
        evening: Evening,
        files: EveningFiles,
        dealer: Dealer,
        language: Language,
        screens: Screens,
        log: Log,
        order: Order | None,
    ) -> None:
        """`order` is for a first deal. With none, the evening's last game goes on."""
        self._evening, self.files, self.dealer, self.language = evening, files, dealer, language
        self._resumed = order is None
        self.change(dealer.deal(evening, order, files.next_number()) if order else changes.TimePassed())
        files.keep(self._evening)
        own = lists.usable(self.settings.wordlists, self.settings.deal_short_lists)[1]
        self._long_cards = {
            word for word in lists.mix([own, *map(lists.load, lists.names())]).words if " " in word
        }
        self.referee = Referee(self._evening.current.game, language, self._long_cards)
        self.questions = Questions(language.phrases)
        self.screens = screens
        self.narration = Narration(self._narrator_done, lambda fault: self.fault("speaker", fault))
        self.now = 0.0
        """Seconds of audio heard; while there is none to hear, the wall clock moves it."""
        self.lag = 0.0
        """Seconds of audio captured, but not yet heard."""
        self.in_speech = False
        """The ear has yet to judge speech that has begun."""
        self.has_microphone = False
        self.knows: Knows | None = None
        """The recognizer's vocabulary, once there is one."""
        self._progress: tuple[str, ...] = ()
        self.unheard: tuple[str, ...] = ()
        self._offer: Literal["lesson", "old-game"] | None = None
        self.faults: dict[str, str] = {}
        self._language_offers: dict[str, dict[str, str]] = {}
        self._log = log
        self._refusal: str | None = None
        self._teams_told: object = None
        self._shown: object = None
        self._devices = signal.Devices()
        self._talk_button = TalkButton()
        self._changed = asyncio.Event()

    @property
    def evening(self) -> Evening:
        return self._evening

    @property
    def settings(self) -> Settings:
        return self._evening.settings

    def change(self, change: changes.Change) -> None:
        """The only way that the evening changes. It is on disk, or the disk at fault, when this returns."""
        before, self._evening = self._evening, changes.changed(self._evening, change, time.time())
        if self._evening is not before:
            self.files.keep(self._evening)

    def open(self, address: str, *, offers_a_lesson: bool) -> None:
        self._log.event({"event": "ready", "table": address})
        effects = self._opening(resumed=self._resumed)
        self._offer = "lesson" if offers_a_lesson else None if self._evening.tonight else "old-game"
        if self._offer:
            effects += self.referee.step(signal.Announce(Line(f"offer.{self._offer}")), self.now)
        self._carry_out(effects)

    def step(self, received: signal.Input) -> str | None:
        """Returns the refusal, if that is what it got."""
        self._refusal = None
        self._check_devices()
        self.change(changes.TimePassed())
        self._brief_the_referee()
        effects = self.referee.step(received, self.now)
        self._carry_out(effects)
        return self._refusal

    def say(self, *lines: Line, about: str | None = None) -> None:
        self.step(signal.Announce(lines, about=about))

    def host(self, reply: Reply) -> None:
        if reply.change:
            self.change(reply.change)
        self._report_teams()
        self.say(*reply.lines, about=reply.about)

    def close(self) -> None:
        """Keeps the clock to the second."""
        self.change(changes.TurnWentOn(self.referee.turn_state(self.now)))

    def dismiss_offer(self) -> None:
        self._offer = None
        self.refresh()

    def report_the_disk(self) -> None:
        self.fault("disk", self.files.fault)
        self.fault("settings", self.files.settings.fault)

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

    def deal(self, dealt: changes.Dealt) -> None:
        self.close()
        self.change(dealt)
        self._offer = None
        self._carry_out(self._opening(resumed=False))

    def change_voice(self, line: Line) -> None:
        """To that of the settings."""
        if self.narration.is_open:
            self.narration.open(self.settings, self.language.code)
            self.narration.prepare(self.referee.likely_lines())
        self.say(line)

    def fault(self, part: str, sentence: str | None) -> None:
        """Says and shows that a part has failed, or with None that it works again."""
        if self.faults.get(part) == sentence:
            return
        if sentence is None:
            if (
                self.language.worded(self.faults.pop(part)) == self.narration.sounding
                and part == "microphone"
            ):
                self.narration.hush()  # someone is speaking, so it is no longer true
            self._log.event({"event": "recovered", "part": part})
            self.refresh()
        else:
            self.faults[part] = sentence
            self._log.event({"event": "fault", "part": part, "text": self.language.worded(sentence)})
            self.step(signal.Announce(self.language.worded(sentence)))

    def show_progress(self, sentence: str | None) -> None:
        """Beside the faults, but it is never said."""
        self._progress = (sentence,) if sentence else ()
        self.refresh()

    async def until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            await self._changed.wait()

    async def computer_has_moved(self) -> None:
        """For a script or a recording, which can't see that the computer is still thinking."""
        await self.until(
            lambda: (
                not (
                    self.referee.computer_may_move
                    or (self.referee.view.computers_move and self.narration.busy)
                )
            )
        )

    def refresh(self) -> None:
        self._brief_the_referee()
        referee, current = self.referee, self._evening.current
        status = referee.status(0.0)  # at one fixed moment, so that a running countdown is no change
        table = Table(
            game_id=current.header.id,
            game=referee.view,
            status=status,
            ear=self._ear(status.paused),
            wins=self._evening.wins,
            teams=self._evening.company.teams,
            spymasters=self._evening.spymasters(),
            last_guests=self._evening.last_guests,
            story=story(self._evening) if self._evening.company.said_goodnight else None,
            unheard=self.unheard,
            warnings=tuple(map(self.language.worded, (*self.faults.values(), *self._progress))),
            other_languages={}
            if referee.view.begun or len(self._evening.tonight) > 1
            else self._language_offers,
            offer=self._offer,
            has_microphone=self.has_microphone and "microphone" not in self.faults,
            chimes=self.narration.is_open and "speaker" not in self.faults,
        )
        if (table, current.seats) != self._shown:
            self._shown = table, current.seats
            table = replace(table, status=referee.status(self.now))
            self.screens.show(table, secret_keys(referee.game), current.seats, self.language)
            self._log.show(table, self.language)
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def _brief_the_referee(self) -> None:
        self.referee.talk_less(self.settings.talk_less)
        self.referee.note_last_act(self._evening.last_act)
        self.referee.note_guests(self._evening.company.teams.guests, self._evening.spymasters())

    def _opening(self, *, resumed: bool) -> list[signal.Effect]:
        self._follow_the_language()
        self._brief_the_referee()
        current = self._evening.current
        news = () if resumed else tuple(self._what_is_new())
        effects = self.referee.step(
            signal.GameOpened(current.game, resumed, current.beside.turn, news), self.now
        )
        self.narration.prepare(self.referee.likely_lines())
        return effects

    def _follow_the_language(self) -> None:
        """That of the game on the table."""
        game = self._evening.current.game
        if game.deal.language != self.language.code:
            self.language = Language(game.deal.language)
            self.referee = Referee(game, self.language, self._long_cards)
            self.referee.step(self._devices, self.now)
            self.questions = Questions(self.language.phrases)
            if self.narration.is_open:
                self.narration.open(self.settings, self.language.code)
        self._language_offers = {
            code: in_language(code, _offer(code, self.settings))
            for code in languages()
            if code != self.language.code
        }

    def _what_is_new(self) -> list[Line]:
        """What the table couldn't tell from the deal itself."""
        view, before = self._evening.current.view, self._evening.tonight[-2:-1]
        lines = [Line("game.no-photos")] if view.pictures and self.dealer.lacks_photos(self.settings) else []
        if any(len(each.view.sides) != len(view.sides) for each in before) and not view.own_keys:
            lines.append(Line("game.one-team" if len(view.sides) == 1 else "game.two-teams"))
        hosting, teams = Hosting(self._evening), self._evening.company.teams
        if any(set(each.beside.company.teams.red) == set(teams.red) for each in before):
            return [*lines, *hosting.spymasters(teams)]
        return [*lines, *hosting.who_is_where(teams), *hosting.what_fits(teams)]

    def _take_back(self) -> None:
        what, steps = self._evening.last_act, self._evening.current.beside.steps
        self.change(changes.TakenBack())
        self._offer = None
        if what == "deal":
            self._follow_the_language()
            said = self.referee.step(signal.Announce(Line("undone.deal")), self.now)
            self._carry_out(said + self._opening(resumed=True))
            return
        self.host(Reply([Line(f"undone.{what}")]))
        if card := steps[-1].card:
            self._rename(*card)

    def _rename(self, place: int, word: str) -> None:
        self.step(signal.Touched(Command(Act.MEND_CARD, word, place + 1)))

    def _report_teams(self) -> None:
        """At each deal and each change. A table that gave no names hears nothing of them."""
        teams, told = self._evening.company.teams, self._teams_told
        self._teams_told = (self._evening.current.number, teams) if teams.guests else None
        if self._teams_told != told:
            self._log.event({"event": "teams", "red": teams.red, "blue": teams.blue})

    def _keep_the_turn(self) -> None:
        turn = self.referee.turn_state(self.now)
        if _roughly(turn) != _roughly(self._evening.current.beside.turn):
            self.change(changes.TurnWentOn(turn))

    def _check_devices(self) -> None:
        devices = signal.Devices(
            speaker=not self.narration.speaker_lost,
            screen=self.screens.table_is_open,
            microphone="microphone" not in self.faults,
        )
        if devices != self._devices:
            self._devices = devices
            self._carry_out(self.referee.step(devices, self.now))

    def _carry_out(self, effects: list[signal.Effect]) -> None:
        for effect in effects:
            self._do(effect)
        if any(isinstance(it, signal.Report) and it.event["event"] == "won" for it in effects):
            self.say(*Hosting(self._evening).match_so_far()[: not self.referee.view.cooperative])
        if any(isinstance(effect, signal.Say) for effect in effects) and not self.narration.busy:
            self._narrator_done()
        if self.referee.in_lesson:
            self._offer = None
        self._keep_the_turn()
        self.report_the_disk()
        self.refresh()

    def _do(self, effect: signal.Effect) -> None:
        match effect:
            case signal.Save(move):
                self.change(changes.Moved(move))
                self._offer = None if self.referee.view.depth else self._offer
            case signal.Report(event):
                self._keep_the_turn()  # like a move, a pause is on disk before it is announced
                self._log.event(event)
                if event["event"] == "refused":
                    self._refusal = str(event["text"])
                elif event["event"] in ("dealt", "resumed"):
                    self._report_teams()
            case signal.Say(text, must_finish, about):
                self.narration.say(text, must_finish)
                self._log.event({"event": "said", "text": text, **({"about": about} if about else {})})
            case signal.ForTheHost(command) if command.act is Act.SWAP_CARD:
                place = self.referee.view.words.index(command.word or "")
                self.change(changes.Hosted("swap", self._evening.company, (place, command.word or "")))
                self._rename(place, self.dealer.another_word(self._evening))
            case signal.ForTheHost(command):
                try:
                    self.host(Hosting(self._evening).reply(command))
                except Refused as refusal:
                    self.step(signal.Refuse(refusal.line))
            case signal.Chime(name):
                self.narration.chime(name)
            case signal.Hush():
                self.narration.hush()
            case signal.DealAgain(board, asked):
                order = Order(asked, WordList(board) if board else None, real=bool(board))
                try:
                    self.deal(self.dealer.deal(self._evening, order, self.files.next_number()))
                except UserError as error:
                    self.step(signal.Announce(self.language.worded(str(error))))
            case signal.TakeBack():
                self._take_back()
            case signal.AdjustVoice(Act.TALK_LESS | Act.TALK_MORE as act):
                self.change(changes.Chose({"talk_less": act is Act.TALK_LESS}))
                self.say(Line(f"voice.{act}"), about="talk-less")
            case signal.AdjustVoice(act):
                if adjusted := self.narration.adjust(self.settings, act):
                    self.change(changes.Chose({"volume": adjusted.volume, "rate": adjusted.rate}))
                    self.change_voice(Line(f"voice.{act}"))
                else:
                    self.say(Line(f"voice.no-{act}"))
            case signal.KeyScreens(command):
                seats, view = self._evening.current.seats, self.referee.view
                after = {Act.READY: seats.made_ready(), Act.ADD_SPYMASTER: seats.with_one_more(view)}
                self.change(changes.Seated(after.get(command.act) or seats.reset(view)))

    def _narrator_done(self, heard: bool = True) -> None:
        self._check_devices()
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


def _offer(language: str, settings: Settings) -> dict[str, str]:
    note = models.download_note(language, settings.recognizer)
    return {"note": note, "accept": Message("language.accept"), "decline": Message("language.decline")}


def _roughly(turn: TurnState) -> object:
    """So that a running clock isn't written at every tick."""
    return replace(turn, timer=None), turn.timer and turn.timer.left // _CLOCK_KEPT_SECONDS
