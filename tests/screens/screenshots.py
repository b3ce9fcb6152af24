"""Retakes the pictures in docs/images: `python -m tests.screens.screenshots`."""

import contextlib
import os
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.screens.games import Game
from tests.screens.pages import PANEL, Devices, card, chromium, show_key
from tests.support.models import CACHE, vosk_for_tests
from tests.support.sound_card import SoundCard
from tests.support.speech import speak

IMAGES = Path(__file__).parents[2] / "docs" / "images"
MOVES = ["ocean 2", "whale", "bridge", "medieval 2", "knight", "palace", "we pass", "mountain 2"]
GUESS = "volcano"


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        contextlib.closing(SoundCard()) as sound,
        chromium() as browser,
    ):
        os.environ.update(VOICECODENAMES_HOME=home, VOICECODENAMES_MODELS=str(CACHE / "models"))
        sound.start()
        sound.hiss()
        flags = ["--input", "mic", "--recognizer", "vosk", "--vosk-model", vosk_for_tests()]
        with Game(*flags, seed=1, local_only=True, env=sound.env) as game:
            devices = Devices(browser)
            table = devices.open(game.table, (1280, 720))
            key = show_key(devices.open(game.key_screen, PANEL))
            game.type("\n".join(MOVES))
            expect(table.locator("#turn")).to_contain_text(MOVES[-1])
            sound.speak(speak(f"We guess {GUESS}."))
            expect(card(table, GUESS)).to_contain_class("turned")
            table.screenshot(path=IMAGES / "table.png")
            key.screenshot(path=IMAGES / "key.png")


if __name__ == "__main__":
    main()
