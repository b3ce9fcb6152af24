import contextlib

import pytest

from tests.screens.games import Game
from tests.screens.pages import Devices, chromium


# Not for the whole session: while Playwright is open, no other test can run an event loop.
@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def devices(browser):
    with contextlib.closing(Devices(browser)) as opened:
        yield opened
    assert opened.faults == []


@pytest.fixture
def game():
    with Game() as running:
        yield running.read_deal()
    assert "Traceback" not in running.errors
