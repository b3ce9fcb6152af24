"""A real `play` process, and a bare socket to it."""

import contextlib
import json
import socket
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from websockets.sync.client import connect

from tests.support.playing import Playing
from voicecodenames.game.views import secret_keys
from voicecodenames.screens.secrets import key_address
from voicecodenames.store import paths, saves

WORDS = """whale,ice cream,knight,lemon,bridge,rocket,piano,shadow,glacier,ring,microscope,fox,palace
spring,anchor,volcano,net,butterfly,key,circus,honey,satellite,bat,marathon,crown"""
BOARD = tuple(WORDS.replace("\n", ",").split(","))


class Game(Playing):
    """With `board=None` it goes on with the saved game."""

    def __init__(self, *arguments, board=BOARD, seed=1, local_only=False, **options):
        flags = ["--no-browser", "--port", "0", "--mute", "--input", "keyboard"]
        if board:
            file = paths.home() / "board.txt"
            file.write_text("\n".join(board), encoding="utf-8")
            flags += ["--board", str(file), "--seed", str(seed)]
        super().__init__(*arguments, flags=flags + ["--local-only"] * local_only, **options)

    def __enter__(self):
        self.port = urlsplit(self.table).port
        self.key_screen = key_address(self.port)
        return self

    def read_deal(self):
        """Waits for the next deal."""
        self.first = self.expect("dealt")["team"]
        self.second = "blue" if self.first == "red" else "red"
        dealt = saves.newest().game
        self.deal, self.keys = dealt.deal, secret_keys(dealt)
        self.key = self.keys[self.first]
        return self

    def choose(self, **settings):
        """As Save does, in the start panel."""
        body = json.dumps({"settings": settings, "deal": False, "board": ""}).encode()
        with build_opener(ProxyHandler({})).open(f"{self.table}/panel/save", body) as response:
            assert "refusal" not in json.load(response)

    def cards(self, role):
        return [word for word, its in self.key.items() if its == role]

    def seat_address(self):
        """The QR code's address, on the loopback. The machine's table has the code even with no network."""
        with Line(self.table) as line:
            code = line.state["seats"]["display"].rpartition("/")[2]
        return f"http://127.0.0.1:{self.port}/seat/{code}"

    def said(self):
        return [event["text"] for event in self.events if event["event"] == "said"]


class Line(contextlib.AbstractContextManager):
    """What a page does, without the page. `source` is the loopback address to come from."""

    def __init__(self, address, *, name="a" * 32, source="127.0.0.1", **options):
        parts = urlsplit(address)
        plug = socket.create_connection((parts.hostname, parts.port), source_address=(source, 0))
        target = f"ws://{parts.netloc}{parts.path}/live?name={name}"
        self._stack = contextlib.ExitStack()
        self.socket = self._stack.enter_context(connect(target, sock=plug, max_queue=None, **options))
        self.received = []
        self.next("state")

    def __exit__(self, *_):
        self._stack.close()

    def send(self, kind, **body):
        self.socket.send(json.dumps({"type": kind, **body}))

    def command(self, act, **details):
        self.send("command", **{"act": act, "seen": self.state["board_stamp"], **details})

    def next(self, kind, when=lambda message: True):
        for _ in range(60):  # beats come for ever, so waiting must be counted
            message = json.loads(self.socket.recv(30))
            self.received.append(message)
            if message["type"] == "state":
                self.state = message
            if message["type"] == kind and when(message):
                return message
        raise AssertionError(f"no {kind} in {self.received[-3:]}")

    def refusal(self):
        return self.next("refusal")["text"]
