"""A party with no devices and no server, on a clock and a disk that a test controls."""

import errno
import os
import time
from unittest.mock import Mock

from voicecodenames.evening.dealing import Dealer, Order
from voicecodenames.evening.keeping import EveningFiles
from voicecodenames.game.deal import Role
from voicecodenames.language.language import Language
from voicecodenames.party.party import Party
from voicecodenames.referee import signals
from voicecodenames.store import files, paths

ENGLISH = Language()


class Host:
    def __init__(self, monkeypatch, **flags):
        self.now, self.disk_is_full, self.events = time.time(), False, []
        write = files._write

        def write_if_there_is_room(path, data, how):
            if self.disk_is_full:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            write(path, data, how)
            os.utime(path, (self.now, self.now))

        monkeypatch.setattr(files, "_write", write_if_there_is_room)
        monkeypatch.setattr(time, "time", lambda: self.now)
        self.start(**flags)

    def start(self, **flags):
        kept = EveningFiles(print)
        evening = kept.open(flags, new="game" in flags)
        order = None if kept.resumes(evening) else Order(flags.get("game"))
        self.screens = Mock(table_is_open=True)
        self.party = Party(
            evening, kept, Dealer(), ENGLISH, self.screens, Mock(event=self.events.append), order
        )
        self.party.open("", offers_a_lesson=False)

    def restart(self):
        self.party.close()
        self.party.files.catch_up()
        self.start()

    @property
    def evening(self):
        return self.party.evening

    @property
    def view(self):
        return self.party.referee.view

    @property
    def wins(self):
        return sum(self.evening.wins.values())

    def type(self, *lines):
        """Gives what was said."""
        before = len(self.events)
        for line in lines:
            self.party.step(signals.Typed(line))
        return " ".join(event["text"] for event in self.events[before:] if event["event"] == "said")

    def wait(self, seconds):
        self.now += seconds
        self.party.advance(min(seconds, 60))

    def hit_the_assassin(self):
        self.type("riddle 2", self.party.referee.game.hidden(Role.ASSASSIN)[0])
        assert self.view.over

    def win_at_duet(self):
        while not self.view.over:
            self.type("riddle 9", *self.party.referee.game.hidden(Role.AGENT), "pass")
        assert self.view.won

    def faults(self):
        return [event["event"] for event in self.events if event.get("part") == "disk"]


def on_disk():
    return {path.name: path.read_bytes() for path in paths.home().rglob("*") if path.is_file()}
