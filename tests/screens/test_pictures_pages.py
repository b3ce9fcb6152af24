"""Pictures, in Chromium, on the real `play`."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.screens.games import Game
from tests.screens.layout import flaws
from tests.screens.pages import PANEL, button, card, expect_key, give_clue, show_key, tap_twice, turn
from voicecodenames import pictures

LOADED = "images => Promise.all(images.map(image => image.decode().then(() => image.naturalWidth > 0)))"


@pytest.fixture
def game():
    with Game("--game", "pictures", "--seed", "1", board=None) as running:
        yield running.read_deal()


def test_a_whole_game(game, devices):
    table, key = devices.open(game.table), show_key(devices.open(game.key_screen, PANEL))
    expect_key(key, game.key)
    for page in (table, key):
        expect(page.locator("#board .card")).to_have_text([str(number) for number in range(1, 21)])
        assert page.locator("#board img").evaluate_all(LOADED) == [True] * 20
    things = game.deal.pictures[6].things
    assert len(things) >= 2
    expect(card(table, "7")).to_have_accessible_name(", ".join(["card 7", *things]))

    first, *rest = game.cards(game.first)
    give_clue(table, "animal", "unlimited")
    turn(table, first)
    expect(table.locator("#log .chip")).to_contain_text(
        f"{first} {game.deal.pictures[int(first) - 1].things[0]}"
    )
    assert flaws(table) == flaws(key) == []
    for number in rest:
        turn(table, number)
    expect(table.locator("#main")).to_have_text(f"{game.first.capitalize()} wins")
    table.locator("#finale").tap()
    tap_twice(button(table, "Show the key"))
    expect_key(table, game.key)
    assert flaws(table) == []


def test_only_the_photos_on_the_table_are_served_and_only_with_a_code(devices, tmp_path):
    for number in range(21):
        Image.new("RGB", (40 + number, 30), (12 * number, 90, 160)).save(tmp_path / f"{number}.png")
    with Game("--photos", tmp_path, board=None) as game:
        table = devices.open(game.read_deal().table)
        expect(card(table, "7")).to_have_accessible_name("card 7")
        assert table.locator("#board img").evaluate_all(LOADED) == [True] * 20
        dealt = {picture.id for picture in game.deal.pictures}
        (spare,) = set(pictures.photos.from_folder(tmp_path).cards) - dealt
        tried = [
            f"{game.table}/picture/{min(dealt)}",
            f"{game.table}/picture/{spare}",
            f"{game.table}x/picture/{min(dealt)}",
        ]
        status = "address => fetch(address).then(response => response.status)"
        assert [table.evaluate(status, address) for address in tried] == [200, 404, 404]
