"""From a phone's photos of the box to the first card turned."""

import io
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.screens.games import Line
from tests.screens.pages import (
    PHONE,
    button,
    card,
    expect_key,
    from_elsewhere,
    give_clue,
    roles_shown,
    show_key,
    tap,
    turn,
)
from tests.support import box

WORDS, ROLES = box.some_words(1), box.some_roles(1)


def as_a_phone_takes_it(photo, turns=0):
    file = io.BytesIO()
    Image.open(io.BytesIO(photo)).resize((4000, 3000)).rotate(90 * turns, expand=True).save(
        file, "JPEG", quality=92
    )
    return {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


def test_two_photos_and_the_first_card(game, devices, home):
    table, phone = devices.open(game.table), devices.open(from_elsewhere(game.table) + "#photograph", PHONE)
    with Line(game.table) as watcher:
        photo = box.board_photo([*WORDS[:6], "", *WORDS[7:]], 1, turns=0)
        phone.get_by_label("Take a photo").set_input_files(as_a_phone_takes_it(photo))
        expect(phone.get_by_text("Card 7 couldn’t be read")).to_be_visible(timeout=120_000)
        tap(phone.locator(".grid .doubtful", has_text="?7"))
        phone.get_by_label("On the card").fill(WORDS[6])
        tap(button(phone, "Done"))
        expect(phone.locator(".grid .chip")).to_have_text(WORDS)
        tap(button(phone, "Deal this board"))
        assert game.expect("dealt")["words"] == WORDS

        spymaster = show_key(devices.open(game.key_screen, PHONE))
        tap(button(spymaster, "Key card"))
        spymaster.locator("#key-photo").set_input_files(as_a_phone_takes_it(box.key_photo(ROLES, 1), turns=1))
        expect(spymaster.locator("#key-card-note")).to_contain_text("Compare", timeout=120_000)
        tap(button(spymaster, "Turn"))
        tap(button(spymaster, "Use this key"))
        first = max(("red", "blue"), key=ROLES.count)
        game.expect("turn", team=first)
        expect_key(spymaster, dict(zip(WORDS, ROLES, strict=True)))

        give_clue(table, "riddle", 2)
        turn(table, agent := WORDS[ROLES.index(first)])
        expect(card(table, agent)).to_have_attribute("data-role", first)
        watcher.next("state", lambda state: state["game"]["revealed"])
    assert roles_shown(table) == {agent: first}
    assert "assassin" not in str(watcher.received)
    assert max(len(str(message)) for message in watcher.received) < 30_000
    assert sum(file.stat().st_size for file in home.rglob("*") if file.is_file()) < 20_000


def test_a_key_is_tapped_in_and_counted(game, devices):
    spymaster = show_key(devices.open(game.key_screen, PHONE))
    tap(button(spymaster, "Key card"))
    tap(spymaster.locator("#key-squares button").first)
    expect(spymaster.locator("#key-squares button").first).to_have_attribute("data-role", "red")
    tap(button(spymaster, "Use this key"))
    expect(spymaster.locator("#key-card-note")).to_contain_text("count its colours")


def test_only_a_spymasters_screen_can_give_a_key(game):
    with Line(game.table) as table:
        table.command("give-key", word=" ".join(ROLES))
        assert table.refusal()
    for address in (game.table, game.seat_address()):
        with pytest.raises(HTTPError, match="403"):
            build_opener(ProxyHandler({})).open(f"{address}/key-photo?name={'a' * 32}", b"photo")
