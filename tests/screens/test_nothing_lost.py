"""The pages offer only what works, and keep what was typed and where the focus was."""

from playwright.sync_api import expect

from tests.screens.games import Game
from tests.screens.layout import SIZES, flaws
from tests.screens.pages import PANEL, button, card, from_menu, show_key, tap, tap_twice

ALWAYS = {"Set up the game", "Repeat", "Read the board", "Help", "Clues so far", "Full screen"}


def menu_offers(table):
    return set(table.locator("#menu-items button:enabled").all_text_contents()) - ALWAYS


def press_twice(target):
    target.page.keyboard.press("Shift")
    target.focus()
    for _ in range(2):
        target.page.keyboard.press("Enter")


def test_what_is_typed_outlasts_escape_a_refusal_a_new_rule_and_a_time_out(game, devices):
    table = devices.open(game.table)
    word, fault = table.get_by_label("Clue word"), table.locator("dialog[open] .fault")
    tap(button(table, "Type a clue"))
    word.fill("river 1")
    tap(table.get_by_role("radio", name="2"))
    table.keyboard.press("Escape")
    tap(button(table, "Type a clue"))
    expect(word).to_have_value("river 1")
    tap(button(table, "Give clue"))
    expect(fault).to_contain_text("two numbers")
    expect(word).to_have_value("river 1")

    game.choose(turn_seconds=1)
    expect(table.get_by_role("timer", include_hidden=True)).to_have_text("0:01")  # before it starts
    game.type("referee spymasters ready")
    game.expect("turn", team=game.second)
    game.choose(turn_seconds=0)
    expect(fault).to_contain_text("The turn has changed")
    expect(word).to_have_value("river 1")
    tap(table.get_by_role("radio", name="1"))
    table.keyboard.press("Escape")
    game.type("referee resume")

    table.keyboard.type("/we guess dolphin\n")
    expect(fault).not_to_be_empty()
    expect(table.locator("#typed-line")).to_have_value("we guess dolphin")
    table.keyboard.press("Escape")
    tap(button(table, "Type a clue"))
    tap(button(table, "Give clue"))
    game.expect("clue", word="river", number=1)

    key = devices.open(game.key_screen, PANEL)
    tap(button(key, "Mend clue"))
    for letter in ["s", "e", "a", "space", "t", "w", "o"]:  # they replace the selected word
        tap(button(key, letter))
    tap(button(key, "Mend"))
    game.expect("clue", word="sea", number=2, mended=True)


def test_the_menu_follows_the_game_and_the_focus_never_falls_to_the_page(game, devices):
    table, key = devices.open(game.table), show_key(devices.open(game.key_screen, PANEL))
    focused = table.locator(":focus")
    button(table, "Type a clue").press("Enter")
    table.keyboard.type("interplanetaryism one\n")
    expect(focused).to_contain_class("card")

    from_menu(table, "Pause").focus()
    ours = game.cards(game.first)
    game.type(ours[0])
    expect(card(table, ours[0])).to_contain_class("turned")
    expect(focused).to_have_text("Pause")
    tap(focused)
    for page in (table, key):
        expect(page.locator("#main")).to_have_text("Paused")
        expect(page.locator(".card[aria-disabled=false]")).to_have_count(0)
    assert menu_offers(table) == {"Resume"}
    expect(button(key, "Penalty")).to_be_hidden()
    table.keyboard.press("Shift")
    button(table, "Resume").press("Enter")
    expect(focused).to_contain_class("card")

    press_twice(button(table, "End turn"))
    expect(focused).to_have_text("Type a clue")
    game.type("forest 1")
    press_twice(button(key, "Penalty"))
    expect(key.locator(":focus")).to_have_text("Hide")
    expect(table.locator("#main")).to_have_text(f"Cover a {game.first} agent")
    assert flaws(table, SIZES[-3:]) == flaws(key, SIZES[-2:]) == []

    game.type(f"cover {ours[1]}\nsea 1\n{game.cards('assassin')[0]}")
    expect(table.locator("#log")).to_contain_text(f"Penalty against {game.second.capitalize()}Cover{ours[1]}")
    expect(button(table, "Show the key")).to_be_visible()
    assert menu_offers(table) == {"New game", "Undo"}
    press_twice(button(table, "Show the key"))
    expect(focused).to_contain_class("card")
    press_twice(button(table, "New game"))
    expect(focused).to_have_text("Type a clue")


def test_a_computers_clue_is_not_offered_for_mending(devices):
    with Game("--computer", "red-spymaster", "--computer", "blue-spymaster") as game:
        table, key = devices.open(game.table), devices.open(game.key_screen, PANEL)
        expect(table.locator("#turn .number")).to_be_visible()
        assert not menu_offers(table) & {"Mend the clue", "Type a clue", "Undo"}
        expect(key.locator("#turn .number")).to_be_visible()
        expect(key.locator("#clue")).to_be_hidden()
        tap_twice(from_menu(table, "Give up"))
        expect(table.locator("#turn")).to_contain_text("The game was given up")
