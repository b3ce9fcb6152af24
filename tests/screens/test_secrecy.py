"""Every byte that a table screen gets over a game."""

import contextlib
import itertools
import json
import random
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.screens.games import BOARD, Game
from tests.screens.pages import button, open_panel, tap
from tests.screens.relay import UPGRADE, Relay
from voicecodenames import screens
from voicecodenames.game.variants.classic import Classic
from voicecodenames.language.language import Language
from voicecodenames.screens import assets

SHIPPED = {file.read_bytes() for file in Path(screens.__file__).parent.glob("pages/*/*")} | {
    assets.page("table", Language()).encode()
}
SEED = 271828182845904523536028747135266249
# Random, or a digest of the rest. The referee's wording varies by a generator of its own.
INCIDENTAL = ("game_id", "board_stamp", "prompt_stamp", "age", "table_link", "photo_link")


def twin_games():
    """Two seeds whose keys differ widely, and cards to play on which they agree."""
    one = Classic().deal(BOARD, random.Random(f"key {SEED}"))
    for seed in itertools.count(SEED + 1):
        other = Classic().deal(BOARD, random.Random(f"key {seed}"))
        roles = [one.first.agent, "bystander", one.first.other.agent, "assassin"]
        shared = [
            [word for word in BOARD if one.face("red")[word] == other.face("red")[word] == role]
            for role in roles
        ]
        if one.first == other.first and all(shared):
            return (SEED, seed), [words[0] for words in shared]


def bodies(download):
    while download:
        head, _, download = download.partition(b"\r\n\r\n")
        length = int(re.search(rb"Content-Length: (\d+)", head)[1])
        yield bytes(download[:length])
        download = download[length:]


def messages(download):
    frames = download.partition(b"\r\n\r\n")[2]
    while frames:
        start = {126: 4, 127: 10}.get(frames[1], 2)
        end = start + (int.from_bytes(frames[2:start]) if start > 2 else frames[1])
        is_text = frames[0] == 0x81
        assert is_text or end <= 4, "a frame that this test can't read"
        if is_text:
            yield json.loads(frames[start:end])
        frames = frames[end:]


def record(devices, seed, cards):
    with Game(seed=seed) as game, contextlib.closing(Relay(game.port)) as relay:
        game.read_deal()
        table = devices.open(relay.address_for(game.table))
        open_panel(table)
        tap(button(table, "Close"))
        moves = ["ocean 2", cards[0], cards[1], "referee undo", "we pass", "forest 1", cards[2], cards[3]]
        for move in ["referee spymasters ready", "referee score", *moves]:
            said = table.locator("#said").text_content()
            game.type(move)
            expect(table.locator("#said")).not_to_have_text(said)
        game.expect("won")
        table.close()
        everything = b"".join(relay.downloads)
        assert str(seed).encode() not in everything
        assert f"{seed:x}".encode() not in everything
        assert game.key_screen.rpartition("/")[2].encode() not in everything
    received = []
    for download in relay.downloads:
        if download.startswith(UPGRADE):
            received += messages(download)
        else:
            received += [json.loads(body) for body in bodies(download) if body not in SHIPPED]
    return game.key, received


def essence(received, hidden):
    kept = []
    for message in received:
        kind = message.get("type")  # the start panel's answers have none
        if kind == "state":
            said = message["status"].pop("said").lower()
            assert not [word for word in hidden if re.search(rf"\b{word}\b", said) and word != "key"]
            assert message["scene"]["prompt"].pop("text").lower() == said
            message["seats"].update(link=None, display=None)
        message = {name: value for name, value in message.items() if name not in INCIDENTAL}
        if kind != "beat" and message not in kept[-1:]:
            kept.append(message)
    return kept


def test_two_games_that_differ_only_in_unguessed_colours_send_the_same(devices, monkeypatch, tmp_path):
    seeds, cards = twin_games()
    hidden = set(BOARD) - set(cards)
    keys, transcripts = [], []
    for seed in seeds:
        (home := tmp_path / str(len(keys))).mkdir()
        monkeypatch.setenv("VOICECODENAMES_HOME", str(home))
        key, received = record(devices, seed, cards)
        keys.append(key)
        transcripts.append(essence(received, hidden))
    assert sum(keys[0][word] != keys[1][word] for word in hidden) >= 10
    assert transcripts[0] == transcripts[1]
    assert transcripts[0][-1]["game"]["revealed"] == {
        word: keys[0][word] for word in cards if word != cards[1]
    }
