"""Nothing is clipped or faint, at any size, with the longest words."""

import re

import pytest
from playwright.sync_api import expect

from tests.screens.games import Game
from tests.screens.layout import SIZES, flaws
from tests.screens.pages import PHONE, button, card, expect_key, from_elsewhere, open_panel, show_key, tap

LONG = """transformation responsibility administration recommendation characteristic mummifications
accomplishment commemorations classification congratulation disappointment discrimination identification
implementation infrastructure interpretation microbiologist multiplication neighbourhoods overwhelmingly
photosynthesis representative superintendent weightlessness cinematography"""


@pytest.fixture
def game():
    words = LONG.split()
    assert {len(word) for word in words} == {14}
    with Game(board=words) as running:
        yield running.read_deal()


def play_two_turns(game, page):
    moves = ["interplanetary 2", game.cards(game.first)[0], game.cards("bystander")[0]]
    moves += ["transformations 3", game.cards(game.second)[0], "referee start the timer"]
    game.type("\n".join(moves))
    expect(page.get_by_role("timer")).to_be_visible()


def test_the_table(game, devices):
    table = devices.open(game.table)
    expect(button(table, "Teach us")).to_be_visible()
    assert flaws(table) == []
    for opener in ("Key screens", "Menu"):
        tap(button(table, opener))
        assert flaws(table, SIZES[-2:]) == []
        tap(button(table, "Close"))
    open_panel(table)
    assert flaws(table) == []
    tap(button(table, "Close"))

    play_two_turns(game, table)
    assert flaws(table) == []
    game.type("referee read the board")
    expect(table.locator("#said")).to_contain_text("cinematography", ignore_case=True)
    assert not [flaw for flaw in flaws(table, SIZES[-2:]) if "is only" not in flaw]  # the foot grows
    game.type("referee pause")
    expect(button(table, "Resume")).to_be_visible()
    assert flaws(table) == []
    game.type(f"referee resume\n{game.cards('assassin')[0]}")
    expect(button(table, "Show the key")).to_be_visible()
    table.keyboard.press("Escape")
    assert flaws(table, SIZES[-2:]) == []
    game.type("referee show the key")
    expect_key(table, game.key)
    assert flaws(table) == []


def test_the_key(game, devices):
    sizes = [*SIZES, (740, 360)]
    key = devices.open(game.key_screen)
    tap(button(key, "Type a clue"))
    assert flaws(key, sizes[-3:]) == []
    tap(button(key, "Close"))
    assert flaws(key, sizes[-3:]) == []
    play_two_turns(game, show_key(key))
    assert flaws(key, sizes) == []
    tap(button(key, "List"))
    assert flaws(key, sizes) == []

    # The inspection itself must be able to fail.
    spoil = "card => { card.style.color = '#888'; card.querySelector('.word span').style.fontSize = '90px' }"
    card(key, game.cards("bystander")[1]).evaluate(spoil)
    found = " ".join(flaws(key, sizes[-1:]))
    assert "leaves card" in found
    assert "contrast" in found


def test_a_clue_fits_in_the_first_frame_after_the_screen_is_turned(game, devices):
    table = devices.open(game.table)
    play_two_turns(game, table)
    watch = """main => { window.spill = new Promise(seen => addEventListener("resize", () =>
        requestAnimationFrame(() => seen(main.scrollWidth - main.clientWidth)))) }"""
    table.locator("#main").evaluate(watch)
    table.set_viewport_size({"width": 480, "height": 320})
    assert table.evaluate("window.spill") == 0


def test_a_phone_after_a_reset(game, devices):
    phone = devices.open(from_elsewhere(game.seat_address()), PHONE, is_mobile=True)
    expect(button(phone, "Take a seat")).to_be_visible()
    assert flaws(phone, [PHONE]) == []
    tap(button(phone, "Take a seat"))
    show_key(phone)
    game.type("referee reset the key screens")
    expect(phone.get_by_text("The key screens were reset")).to_be_visible()
    assert flaws(phone, [PHONE]) == []
    phone.reload()
    expect(phone.get_by_text("Scan the one on the table screen")).to_be_visible()
    assert flaws(phone, [PHONE]) == []
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE[0]


def test_text_is_fitted_to_a_late_font_with_no_event_from_the_browser(game, devices):
    table, held = devices.open(game.table, PHONE), []
    table.add_init_script("FontFaceSet.prototype.addEventListener = () => {}")  # as in Safari
    table.route("**/*.woff2", lambda route: held.append(route))
    table.reload(wait_until="domcontentloaded")
    expect(button(table, "Teach us")).to_be_visible()
    table.wait_for_timeout(500)  # the first fittings are over
    table.locator("#talk").evaluate("talk => talk.style.removeProperty('--fit')")
    held[0].continue_()
    expect(table.locator("#talk")).to_have_attribute("style", re.compile("--fit"))
