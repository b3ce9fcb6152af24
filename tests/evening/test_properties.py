"""Random evenings: moves, deals, undos, choices, seats, restarts and a disk that fills."""

import itertools
import tempfile
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tests.evening.host import Host
from voicecodenames.evening import dealing
from voicecodenames.evening.changes import Chose
from voicecodenames.game.views import secret_key
from voicecodenames.language.language import Language
from voicecodenames.party.remote import Remote
from voicecodenames.screens.client import Client, Kind
from voicecodenames.screens.key_access import KeyAccess
from voicecodenames.screens.links import Links

CHOICES = ({"players": 2}, {"players": 4}, {"game": "duet"}, {"game": "classic"}, {"wordlists": ["children"]})
DEALS = ("new game", "let's play the ladder", "let's play Pictures", "let's play classic")


class Evenings(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.patch, self.home = pytest.MonkeyPatch(), tempfile.TemporaryDirectory()
        self.patch.setenv("VOICECODENAMES_HOME", self.home.name)
        seeds = itertools.count()
        self.patch.setattr(dealing.secrets, "randbits", lambda _: next(seeds))
        self.host = Host(self.patch)
        self.phones = {}
        """Each with the game and the side that it sat down for."""

    def teardown(self):
        self.patch.undo()
        self.home.cleanup()

    def seen(self):
        """All that the table can see."""
        party, evening = self.host.party, self.host.evening
        status = party.referee.status(party.now)
        seats = replace(evening.current.seats, cue="")
        return self.host.view, status.paused, status.timer, evening.wins, evening.next_step(), seats

    def access(self):
        remote = Remote()
        remote.party = self.host.party
        access = KeyAccess(remote, Links("/table"), lambda: None, Language().say)
        table, keys, seats, _ = self.host.screens.show.call_args.args
        access.follow(table, keys, seats, ())
        return access, table

    def act(self, line, then_undo):
        before, chosen, mark = self.seen(), self.host.evening.settings, self.mark()
        self.host.type(line)
        if then_undo and self.mark() != mark:
            self.host.type("undo")
            assert (self.seen(), self.host.evening.settings) == (before, chosen)

    def mark(self):
        return self.host.evening.current.number, self.host.view.depth

    @rule(card=st.integers(0, 24), kind=st.integers(0, 9), then_undo=st.booleans())
    def move(self, card, kind, then_undo):
        view = self.host.view
        name = view.unguessed[card % len(view.unguessed)]
        guess = f"{'cover ' * (view.phase == 'cover')}{'card ' * bool(view.pictures)}{name}"
        others = {0: "pass", 1: "give up", 2: "penalty"}
        self.act("riddle 2" if view.phase == "clue" else others.get(kind, guess), then_undo)

    @rule(line=st.sampled_from(DEALS), then_undo=st.booleans())
    def deal(self, line, then_undo):
        self.act(line, then_undo)

    @rule(line=st.sampled_from(["undo", "pause", "resume", "start the timer", "talk less"]))
    def ask(self, line):
        self.host.type(line)
        self.host.wait(1)

    @rule(choice=st.sampled_from(CHOICES))
    def save_on_the_panel(self, choice):
        self.host.party.change(Chose(choice))
        self.host.party.files.settings.keep(choice)

    @rule()
    def seat_a_phone(self):
        access, table = self.access()
        if access.seats.free(table.game):
            phone = Client(Kind.PHONE, access.seats.code, f"phone {len(self.phones)}", on_machine=False)
            side = next(iter(access.seats.free_sides(table.game)), None)
            access.sit(phone, table, side)
            self.phones[phone] = table.game_id, side

    @rule()
    def eject_the_phones(self):
        self.host.type("reset the key screens")
        self.phones = dict.fromkeys(self.phones, (None, None))

    @rule(full=st.booleans())
    def disk(self, full):
        self.host.disk_is_full = full

    @rule()
    def restart(self):
        self.host.type("new game" * self.host.view.over)  # as a start would
        before, chosen = self.seen(), self.host.evening.settings
        self.host.disk_is_full = False
        self.host.restart()
        assert (self.seen(), self.host.evening.settings) == (before, chosen)

    @invariant()
    def the_referee_has_the_evenings_game(self):
        assert self.host.party.referee.game == self.host.evening.current.game

    @invariant()
    def a_phone_has_its_own_key_and_no_other(self):
        access, table = self.access()
        for phone, (game_id, side) in self.phones.items():
            assert access.is_seated(phone) == (game_id == table.game_id)
            if access.is_seated(phone):
                cards = access.for_key_screen(phone, table)["scene"]["cards"]
                key = secret_key(self.host.evening.current.game, side)
                shown = zip(key.items(), cards, strict=True)
                assert all(
                    card["role"] == role for (word, role), card in shown if word in table.game.unguessed
                )


TestEvenings = Evenings.TestCase
TestEvenings.settings = settings(
    max_examples=40, stateful_step_count=40, deadline=None, suppress_health_check=list(HealthCheck)
)
