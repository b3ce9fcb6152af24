"""Retakes docs/images/own-words.png: `python -m tests.screens.screenshot_words`."""

import os
import tempfile
from pathlib import Path

from tests.screens.games import Game
from tests.screens.pages import Devices, button, chromium, open_panel, tap

IMAGE = Path(__file__).parents[2] / "docs" / "images" / "own-words.png"
WORDS = "Our words\nAunt Meg\nSiobhan = shove on\nKwame\nthe red van\nParis, Texas\nMatt\ncat\ngoulash\nOslo"


def main():
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        os.environ["VOICECODENAMES_HOME"] = home
        with Game(local_only=True) as game:
            table = Devices(browser).open(game.table, (1280, 720))
            open_panel(table)
            tap(button(table, "Add your own words"))
            sheet = table.locator("#own-list")
            sheet.get_by_label("name").fill("Friends")
            sheet.get_by_label("Type or paste").fill(WORDS)
            sheet.get_by_role("status").wait_for()
            sheet.screenshot(path=IMAGE)


if __name__ == "__main__":
    main()
