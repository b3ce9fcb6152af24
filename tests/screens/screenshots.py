"""Retakes the screens' pictures in docs/images: `python -m tests.screens.screenshots`."""

import contextlib
import os
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.screens.games import Game
from tests.screens.pages import PANEL, Devices, button, card, chromium, open_panel, show_key, tap
from tests.support.models import CACHE, vosk_for_tests
from tests.support.sound_card import SoundCard
from tests.support.speech import speak

IMAGES = Path(__file__).parents[2] / "docs" / "images"
TV = (1280, 720)
OWN_WORDS = "Our words\nAunt Meg\nSiobhan = shove on\nKwame\nthe red van\nParis, Texas\nMatt\ncat\nOslo"


def after(game, table, *moves):
    """The last move is a clue."""
    game.type("\n".join(moves))
    expect(table.locator("#turn")).to_contain_text(moves[-1])


def classic(devices, flags, sound):
    with Game(*flags, local_only=True, env=sound.env) as game:
        table, key = devices.open(game.table, TV), show_key(devices.open(game.key_screen, PANEL))
        after(game, table, "ocean 2", "whale", "bridge", "medieval 2", "knight", "palace", "pass", "peak 2")
        sound.speak(speak("We guess volcano."))
        expect(card(table, "volcano")).to_contain_class("turned")
        table.screenshot(path=IMAGES / "table.png")
        key.screenshot(path=IMAGES / "key.png")


def duet(devices, flags, sound):
    with Game(*flags, "--game", "duet", local_only=True, env=sound.env) as game:
        table = devices.open(game.read_deal().table, TV)
        after(game, table, "nature 3", *game.cards("agent")[:2], game.cards("bystander")[0], "shiny 2")
        table.screenshot(path=IMAGES / "duet.png")


def pictures(devices, flags, sound):
    with Game(
        *flags, "--game", "pictures", "--seed", "1", board=None, local_only=True, env=sound.env
    ) as game:
        table = devices.open(game.read_deal().table, TV)
        guesses = [f"card {number}" for number in (*game.cards(game.first)[:2], game.cards("bystander")[0])]
        after(game, table, "outdoors 2", *guesses, "music 2")
        table.locator("#board img").evaluate_all("images => Promise.all(images.map(each => each.decode()))")
        table.screenshot(path=IMAGES / "pictures.png")


def own_words(devices, flags, sound):
    with Game(*flags, local_only=True, env=sound.env) as game:
        table = devices.open(game.table, TV)
        open_panel(table)
        tap(button(table, "Add your own words"))
        sheet = table.locator("#own-list")
        sheet.get_by_label("name").fill("Friends")
        sheet.get_by_label("Type or paste").fill(OWN_WORDS)
        sheet.get_by_role("status").wait_for()
        sheet.screenshot(path=IMAGES / "own-words.png")


def main():
    with contextlib.closing(SoundCard()) as sound, chromium() as browser:
        sound.start()
        sound.hiss()
        flags = ["--input", "mic", "--recognizer", "vosk", "--vosk-model", vosk_for_tests()]
        for take in (classic, duet, pictures, own_words):
            with tempfile.TemporaryDirectory() as home, contextlib.closing(Devices(browser)) as devices:
                os.environ.update(VOICECODENAMES_HOME=home, VOICECODENAMES_MODELS=str(CACHE / "models"))
                take(devices, flags, sound)


if __name__ == "__main__":
    main()
