"""The key screens, in Chromium, on the real `play`."""

import contextlib

from playwright.sync_api import expect

from tests.screens.games import Game
from tests.screens.layout import flaws
from tests.screens.pages import (
    PANEL,
    PHONE,
    button,
    card,
    expect_key,
    from_elsewhere,
    give_clue,
    show_key,
    tap,
    tap_twice,
    turn,
)
from tests.screens.relay import Relay
from tests.support.waiting import wait_for
from voicecodenames.screens.network import lan_address

A4 = (718, 1047)
WORD_SIZES = "[...document.querySelectorAll('#look .word')].map(word => word.style.fontSize)"
# Counts the sockets that waking opens at once, before the page could notice the silence by itself.
WAKE = """() => {
    let opened = 0;
    window.WebSocket = class extends WebSocket { constructor(to) { super(to); opened++; } };
    document.dispatchEvent(new Event("visibilitychange"));
    return opened;
}"""


def seated_phone(devices, address):
    phone = devices.open(from_elsewhere(address), PHONE)
    tap(button(phone, "Take a seat"))
    return show_key(phone)


def seats_announced(game):
    return sum("seat is taken" in line for line in game.said())


def test_a_phone_joins_sleeps_and_loses_the_key_at_the_next_game(game, devices):
    table, address = devices.open(game.table), game.seat_address()
    if lan := lan_address():  # with no network there is no QR code, and test_server.py covers both cases
        expect(table.locator("#invite figcaption")).to_have_text(address.replace("http://127.0.0.1", lan))
    with contextlib.closing(Relay(game.port)) as wifi:
        phone = seated_phone(devices, wifi.address_for(address))
        expect_key(phone, game.key)
        wait_for(lambda: seats_announced(game) == 1)

        wifi.go_silent()
        tap(button(phone, "Hide"))  # needs no network
        expect_key(phone, {})
        show_key(phone)
        word = game.cards(game.first)[0]
        game.type(f"ocean 2\n{word}")
        expect(card(table, word)).to_contain_class("turned")
        expect(table.locator("#invite")).to_be_hidden()
        assert phone.evaluate(WAKE) == 1
        expect(card(phone, word)).to_contain_class("turned")
        phone.reload()
        expect_key(phone, game.key)
        assert seats_announced(game) == 1

        game.type("referee new game")
        game.read_deal()
        expect(button(phone, "Take a seat")).to_be_visible()
        expect_key(phone, {})
        tap(button(phone, "Take a seat"))
        expect_key(show_key(phone), game.key)
        wait_for(lambda: seats_announced(game) == 2)

        game.type("referee reset the key screens")
        expect(phone.get_by_text("The key screens were reset")).to_be_visible()
        expect_key(phone, {})


def test_open_pages_and_seats_outlive_the_server(game, devices):
    table, phone = devices.open(game.table), seated_phone(devices, game.seat_address())
    give_clue(table, "ocean", 2)
    game.process.kill()
    game.wait()
    expect(table.locator("#trouble")).to_contain_text("No connection")
    with Game("--port", game.port, board=None) as again:
        expect(table.locator("#trouble")).to_be_empty()
        word = game.cards(game.first)[0]
        turn(table, word)
        expect(card(phone, word)).to_contain_class("turned")
        expect_key(phone, game.key)
        assert seats_announced(again) == 0


def test_a_spymaster_runs_the_turn_from_the_small_panel(game, devices):
    key = devices.open(game.key_screen, PANEL)
    expect(key.get_by_text("Tap to show the key")).to_be_visible()
    expect_key(key, {})
    game.type("referee spymasters ready")
    expect_key(key, game.key)
    expect(key.locator("body")).to_have_attribute("data-team", game.first)

    tap(button(key, "Type a clue"))
    for letter in ["s", "e", "q", "Delete", "a"]:
        tap(button(key, letter))
    tap(key.get_by_role("radio", name="2"))
    tap(button(key, "Give clue"))
    game.expect("clue", word="sea", number=2)
    give_clue(key, "ocean", 3, opener="Mend clue")
    tap_twice(button(key, "Penalty"))
    expect(key.locator("#turn")).to_contain_text("Cover")
    expect(key.locator("#board .card[aria-disabled=false]")).to_have_text(game.cards(game.second))
    covered, *left = game.cards(game.second)
    turn(key, covered)
    assert game.expect("revealed")["word"] == covered

    tap(button(key, "List"))
    others = [*game.cards("assassin"), *game.cards("bystander")]
    expect(key.locator("#board .word")).to_have_text([*game.cards(game.first), *left, covered, *others])
    game.type("referee new game")
    expect_key(key, {})
    expect_key(show_key(key), game.read_deal().key)


def test_a_second_display_is_announced_and_stays_from_game_to_game(game, devices):
    table = devices.open(game.table)

    def open_window():
        tap(button(table, "Key screens"))
        with table.context.expect_page() as opened:
            tap(button(table, "Open a key window"))
        return opened.value

    display = open_window()
    tap(button(display, "Make this the key screen"))
    game.expect("said", text="A key screen is now open on this computer.")
    expect_key(show_key(display), game.key)
    game.type("referee new game")
    expect_key(display, {})
    expect_key(show_key(display), game.read_deal().key)
    expect(button(open_window(), "Make this the key screen")).to_be_visible()  # no seat is inherited


def test_one_laptop_looks_once_and_then_peeks(game, devices):
    table = devices.open(game.table)
    tap(button(table, "No thanks"))
    tap(button(table, "Key screens"))
    tap_twice(button(table, "Everyone else, look away"))
    game.expect("said", text="Spymasters, here comes the key. Everyone else, look away.")
    expect_key(table, game.key)
    fitted = table.evaluate(f"dispatchEvent(new Event('beforeprint')); {WORD_SIZES}")
    table.emulate_media(media="print")
    assert flaws(table, [A4]) == []
    assert table.evaluate(WORD_SIZES) == fitted  # on real paper there is no second chance to fit them
    table.emulate_media(media="screen")
    table.evaluate("dispatchEvent(new Event('afterprint'))")
    tap(button(table, "Hide the key"))
    expect_key(table, {})

    finger, box = table.context.new_cdp_session(table), button(table, "Hold to peek").bounding_box()
    spot = {"x": box["x"] + 9, "y": box["y"] + 9}
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [spot]})
    game.expect("said", text="Look away: a spymaster is peeking.")
    expect_key(table, game.key)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_key(table, {})
    expect(table.locator("#look")).to_be_hidden()


def test_a_restart_during_the_warning_ends_the_look_and_does_not_spend_it(game, devices):
    table = devices.open(game.table)
    tap(button(table, "Key screens"))
    tap_twice(button(table, "Everyone else, look away"))
    game.expect("said", text="Spymasters, here comes the key. Everyone else, look away.")
    game.process.kill()
    game.wait()
    with Game("--port", game.port, board=None):
        expect(table.locator("#look")).to_be_hidden()
        tap(button(table, "Key screens"))
        tap_twice(button(table, "Everyone else, look away"))
        expect_key(table, game.key)


def test_the_arrows_follow_the_columns_of_the_list(game, devices):
    key = show_key(devices.open(game.key_screen, PANEL))
    tap(button(key, "List"))
    first, second = game.cards(game.first), game.cards(game.second)
    card(key, first[0]).focus()
    steps = [("Down", first[1]), ("Right", second[1]), ("Up", second[0]), ("Up", second[0])]
    steps += [("Left", first[0]), *(("Down", word) for word in first[1:]), ("Right", second[-1])]
    for arrow, word in steps:
        key.keyboard.press(f"Arrow{arrow}")
        expect(card(key, word)).to_be_focused()


def test_a_phone_with_no_wake_lock_plays_a_silent_film_for_ever(game, devices):
    phone = seated_phone(devices, game.seat_address())
    assert phone.locator("video").count() == 0  # the loopback counts as secure, and has the lock
    phone.add_init_script("delete Navigator.prototype.wakeLock")
    phone.reload()
    film = phone.locator("video")
    expect(film).to_have_js_property("paused", False)  # with no tap since the reload
    tap(button(phone, "Hide"))
    film.evaluate("film => { window.rewinds = 0; film.onseeked = () => rewinds++ }")
    wait_for(lambda: phone.evaluate("rewinds") >= 2)
    # All that Safari asks of a film before it keeps the screen on.
    seen = film.evaluate("""film => {
        const tracks = film.videoWidth > 0 && film.webkitAudioDecodedByteCount > 0;
        return { tracks, paused: film.paused, muted: film.muted, loop: film.loop };
    }""")
    assert seen == {"tracks": True, "paused": False, "muted": False, "loop": False}
    part = phone.request.get(film.evaluate("film => film.src"), headers={"Range": "bytes=0-1"})
    assert (part.status, len(part.body())) == (206, 2)

    film.evaluate("film => film.pause()")  # as a phone does when another app comes to the front
    phone.evaluate(WAKE)
    expect(film).to_have_js_property("paused", False)
