"""An evening with named guests, by taps."""

from playwright.sync_api import expect

from tests.screens.pages import (
    PHONE,
    button,
    from_elsewhere,
    from_menu,
    give_clue,
    open_panel,
    tap,
    tap_twice,
    turn,
)


def test_three_games_with_seven_guests_of_whom_one_is_late(game, devices):
    table = devices.open(game.table)
    open_panel(table)
    tap(button(table, "Guests and teams"))
    table.get_by_role("textbox", name="Names").fill("Ana, Ben\nCy\n<b>Di</b>; Ève, مریم")
    tap(button(table, "Add"))
    assert game.expect("teams")["blue"] == ["Ben", "<b>Di</b>", "مریم"]
    tap(button(table, "Move Cy to the other team"))
    assert "Cy" in game.expect("teams")["blue"]
    tap(button(table, "Move Cy to the other team"))
    tap(button(table, "Make Cy spymaster"))
    spymasters = [game.expect("teams", red=["Cy", "Ana", "Ève"])["red"][0], "Ben"]
    for _ in range(2):
        table.keyboard.press("Escape")
    expect(table.locator("#lineups")).to_contain_text("<b>Di</b>")

    for number in range(3):
        give_clue(table, ("splendid", "riddle", "enigma")[number], 3)
        for word in (*game.cards(game.first)[: 3 - number], *game.cards("assassin")):
            turn(table, word)
        game.expect("won")
        if number == 0:
            phone = devices.open(from_elsewhere(game.table), PHONE)
            tap(from_menu(phone, "Guests"))
            phone.get_by_role("textbox", name="Names").fill("Gus")
            phone.keyboard.press("Enter")
            assert "Gus" in game.expect("teams")["red"]
        table.keyboard.press("Escape")
        if number < 2:
            tap_twice(button(table, "New game"))
            game.read_deal()
            teams = game.expect("teams")
            spymasters += teams["red"][:1] + teams["blue"][:1]
    assert len(set(spymasters)) == 6

    tap_twice(from_menu(table, "End the evening"))
    night = table.locator("#goodnight")
    expect(night.locator(".best")).to_contain_text("splendid")
    assert sum(map(int, night.locator(".tally strong").all_inner_texts())) == 3
    assert night.locator("li strong").all_inner_texts() == ["3.0", "2.0", "1.0"]
    game.type("undo")
    expect(night).to_be_hidden()


def test_a_name_that_is_taken_gets_a_sentence_and_stays_typed(game, devices):
    table = devices.open(game.table, PHONE)
    tap(from_menu(table, "Guests"))
    table.get_by_role("textbox", name="Names").fill("Ana, ANA")
    table.keyboard.press("Enter")
    expect(table.locator("#guests-fault")).to_contain_text("Ana is listed already")
    expect(table.get_by_role("textbox", name="Names")).to_have_value("Ana, ANA")
