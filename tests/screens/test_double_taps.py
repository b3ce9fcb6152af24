"""A second tap never reaches what the first has brought under the finger."""

import time

from playwright.sync_api import expect

from tests.screens.double_taps import double_tap
from tests.screens.pages import (
    LAPTOP,
    PANEL,
    PHONE,
    button,
    card,
    expect_key,
    from_elsewhere,
    from_menu,
    give_clue,
    show_key,
    tap,
)


def test_on_the_key_screens(game, devices):
    phone = devices.open(from_elsewhere(game.seat_address()), PHONE)
    curtain = phone.get_by_text("Tap to show the key")
    assert double_tap(button(phone, "Take a seat"), curtain) == "reveal"

    closed = phone.locator("body:not(:has(dialog[open])) .reveal")
    tap(button(phone, "Type a clue"))
    assert double_tap(button(phone, "Close"), closed, mouse=True) == "reveal"
    tap(button(phone, "Type a clue"))
    phone.get_by_label("Clue word").fill("ocean 2")
    assert double_tap(button(phone, "Give clue"), closed) == "reveal"
    expect_key(phone, {})

    phone.set_viewport_size({"width": PANEL[0], "height": PANEL[1]})
    expect(button(show_key(phone), "Penalty")).to_be_visible()
    assert double_tap(button(phone, "Hide"), curtain) == "button"
    expect(phone.locator(".armed")).to_have_count(0)

    tap(curtain)
    button(phone, "Hide").focus()
    phone.evaluate("""() => ["first", "second"].forEach(() => {
        const press = new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true });
        if (document.activeElement.dispatchEvent(press)) document.activeElement.click();
    })""")
    expect_key(phone, {})

    display = devices.open(game.seat_address().replace("/seat/", "/display/"), LAPTOP)
    seat = button(display, "Make this the key screen")
    assert double_tap(seat, display.get_by_text("Tap to show the key"), mouse=True) == "reveal"
    # Once it has stood there for a moment, the same spot takes a tap.
    display.wait_for_timeout(800)
    display.mouse.click(*(size / 2 + 80 for size in LAPTOP))
    expect_key(display, game.key)


def test_on_the_table(game, devices):
    table = devices.open(game.table)
    give_clue(table, "ocean", 2)
    closed = table.locator("body:not(:has(dialog[open])) #board")
    assert "card" in double_tap(from_menu(table, "Repeat"), closed)
    expect(table.locator(".armed")).to_have_count(0)

    # What stays where it is takes both taps, however quick.
    word = game.cards(game.first)[0]
    card(table, word).dblclick()
    game.expect("revealed", word=word)


def test_a_button_that_grows_under_the_finger_is_not_pressed(game, devices):
    game.type("ocean 2")
    key = show_key(devices.open(game.key_screen, PHONE))
    expect(button(key, "Penalty")).to_be_visible()
    # With nothing to its left, Penalty keeps its corner as it spreads over the place of Hide.
    game.type(game.cards(game.first)[0])
    expect(key.locator("#clue")).to_be_hidden()
    double_tap(button(key, "Hide"), key.get_by_text("Tap to show the key"))
    expect(key.locator(".armed")).to_have_count(0)


def test_sure_names_its_act_and_no_double_click_answers_it(game, devices):
    table = devices.open(game.table)
    tap(button(table, "Key screens"))
    armed = table.locator(".armed")
    for name in ("Everyone else, look away", "Reset", "Spymasters ready"):
        double_tap(button(table, name), armed.filter(has_text=name), mouse=True)
        shown = armed.evaluate("it => getComputedStyle(it, '::after').content")
        assert "Sure?" in shown
        assert name in shown
    # Once it could be read, it takes the answer.
    table.wait_for_timeout(800)
    armed.click()
    expect(table.locator("#access")).to_be_hidden()


def test_a_hold_just_after_a_tap_peeks(game, devices):
    table = devices.open(game.table)
    tap(button(table, "Key screens"))
    box = button(table, "Hold to peek").bounding_box()
    finger, spot = table.context.new_cdp_session(table), {"x": box["x"] + 9, "y": box["y"] + 9}

    def touch(kind, at, *points):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})

    table.keyboard.press("Shift")
    touch("touchStart", time.time(), spot)
    expect(table.locator("#look")).to_be_visible()
    table.wait_for_timeout(150)  # long enough for the guard to see the button covered
    touch("touchEnd", lifted := time.time())
    expect(table.locator("#look")).to_be_hidden()
    touch("touchStart", lifted + 0.25, spot)
    expect_key(table, game.key)
