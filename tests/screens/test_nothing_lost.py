"""The pages offer only what works, and keep what was typed and where the focus was."""

from playwright.sync_api import expect

from tests.screens.games import BOARD, Game
from tests.screens.layout import SIZES, flaws
from tests.screens.pages import PANEL, button, card, from_menu, show_key, tap, tap_twice

ALWAYS = {"Set up the game", "Repeat", "Read the board", "Help", "Clues so far", "Full screen"}


def menu_offers(table):
    return set(table.locator("#menu-items button:enabled").all_text_contents()) - ALWAYS


def press_twice(target):
    target.focus()
    for _ in range(2):
        target.page.keyboard.press("Shift")
        target.page.keyboard.press("Enter")


def test_what_is_typed_outlasts_escape_a_refusal_and_a_new_rule(game, devices):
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

    game.choose(turn_seconds=600)
    expect(table.get_by_role("timer", include_hidden=True)).to_have_text("10:00")  # before it starts
    expect(word).to_have_value("river 1")
    tap(table.get_by_role("radio", name="1"))
    table.keyboard.press("Escape")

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


def test_a_clue_that_was_typed_is_kept_for_its_own_team_alone(game, devices):
    closed, left_open = (devices.open(game.key_screen, PANEL) for _ in range(2))
    for key in (closed, left_open):
        tap(button(key, "Type a clue"))
        key.get_by_label("Clue word").fill("river 1")
    tap(button(closed, "Close"))
    game.type(f"ocean 1\n{game.cards('bystander')[0]}")
    for key in (closed, left_open):
        expect(key.locator("#over")).to_have_text(f"{game.second.capitalize()} spymaster")
        tap(button(key, "Type a clue"))
        expect(key.get_by_label("Clue word")).to_have_value("")
    game.type(f"forest 1\n{game.cards('bystander')[1]}")
    for key in (closed, left_open):
        expect(key.locator("#over")).to_have_text(f"{game.first.capitalize()} spymaster")
        tap(button(key, "Type a clue"))
        expect(key.get_by_label("Clue word")).to_have_value("river 1")


def test_a_time_out_closes_the_clue_form_and_says_whose_the_words_are(game, devices):
    key = devices.open(game.key_screen, PANEL)
    tap(button(key, "Type a clue"))
    key.get_by_label("Clue word").fill("river 1")
    game.choose(turn_seconds=1)
    game.type("referee spymasters ready")
    expect(key.locator("#notice")).to_contain_text(f"kept for {game.first.capitalize()}’s next clue")
    expect(key.get_by_label("Clue word")).to_be_hidden()


def test_either_team_can_give_up_by_name(game, devices):
    table = devices.open(game.table)
    expect(from_menu(table, f"{game.first.capitalize()} gives up")).to_be_enabled()
    tap_twice(button(table, f"{game.second.capitalize()} gives up"))  # it is not their turn
    expect(table.locator("#main")).to_have_text(f"{game.first.capitalize()} wins")


def test_a_card_with_a_joiner_can_be_typed(devices):
    words = ["می\u200cروم", "क्\u200dष"]
    with Game(board=[*words, *BOARD[2:]]) as game:
        table = devices.open(game.table)
        for word in words:
            game.type("ocean 2")
            expect(table.locator("#turn .number")).to_be_visible()
            table.keyboard.press("/")
            table.locator("#typed-line").fill(f"we guess {word}")
            table.keyboard.press("Enter")
            game.expect("revealed", word=word)
            game.type("referee undo\nreferee undo")
            expect(table.locator("#main")).to_have_text("Give a clue")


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
    assert menu_offers(table) == {"Resume", "Guests", "End the evening"}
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
    assert menu_offers(table) == {"New game", "Undo", "Guests", "End the evening"}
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
        expect(table.locator(".team .computer")).to_have_text(["Computer spymaster"] * 2)
        assert flaws(table) == []
        table.set_viewport_size({"width": 1366, "height": 768})
        tap_twice(from_menu(table, "Red gives up"))
        expect(table.locator("#turn")).to_contain_text("The game was given up")
