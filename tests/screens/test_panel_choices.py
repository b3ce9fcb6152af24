"""The start panel's other choices, and how they rank against the file, the flags and a resumed game."""

import io
import json
import time
import urllib.error
import urllib.request

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.screens.games import BOARD, Game
from tests.screens.layout import flaws
from tests.screens.pages import PANEL, PHONE, button, from_elsewhere, open_panel, tap, tap_twice
from voicecodenames.pictures import photos
from voicecodenames.store import saves, settings

OPEN = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


def ask(table, action, **body):
    with OPEN(f"{table}/panel/{action}", json.dumps(body).encode()) as answer:
        return json.load(answer)


def in_play():
    return saves.newest().game


def radio(page, name):
    return page.get_by_role("radio", name=name, exact=True)


def photo(number):
    data = io.BytesIO()
    Image.new("RGB", (400, 300), (12 * number, 90, 250 - 12 * number)).save(data, "PNG")
    return {"name": f"{number}.png", "mimeType": "image/png", "buffer": data.getvalue()}


def test_players_and_a_resumed_games_own_rules(devices):
    with Game("--timer", 90) as game:
        game.read_deal().type("ocean 2")
        game.expect("clue")
    with Game(board=None) as game:
        table = devices.open(game.table)
        open_panel(table)
        panel = table.locator("#panel")
        expect(radio(table, "No limit")).to_be_checked()
        expect(panel).to_contain_text("The game in play has 1:30.")
        expect(table.get_by_role("group", name="House rules")).to_contain_text("Applies now")
        expect(table.get_by_role("group", name="Words From")).to_contain_text("From the next deal")

        tap(table.get_by_label("Blue guesser"))
        tap(radio(table, "3 people"))
        expect(table.get_by_label("Blue guesser")).to_be_hidden()
        tap(radio(table, "2 people"))
        tap(radio(table, "4 or more people"))
        expect(table.get_by_label("Blue guesser")).to_be_checked()
        tap(radio(table, "1 person"))
        tap(table.get_by_label("You give the clues"))
        expect(panel).to_contain_text("The game in play keeps its two teams")
        tap(button(table, "Save"))
        expect(table.locator("#notice")).to_contain_text("next deal")
        assert (in_play().rules.players, in_play().rules.computer, in_play().rules.turn_seconds) == (
            4,
            (),
            90,
        )

        open_panel(table)
        expect(radio(table, "1 person")).to_be_checked()
        expect(panel).to_contain_text("The game in play keeps its two teams")
        tap_twice(button(table, "Save and deal"))
        game.read_deal()
        by_panel = in_play().rules
        assert (by_panel.players, by_panel.computer, by_panel.turn_seconds) == (2, ("red-guesser",), 0)
        game.type("referee new game\nyes")
        game.read_deal()
        assert in_play().rules == by_panel


def test_choosing_the_game_and_adding_photos(game, devices):
    table = devices.open(game.table, PHONE)
    open_panel(table)
    tap(radio(table, "Duet"))
    expect(table.get_by_label("Two sides")).to_be_checked()
    tap(radio(table, "7"))
    tap(button(table, "Save and deal"))
    game.expect("dealt")
    assert (in_play().deal.game, in_play().deal.mission.turns) == ("duet", 7)

    open_panel(table)
    tap(radio(table, "Duet’s ladder"))
    expect(table.locator("#panel")).to_contain_text("Next is step 1")
    expect(radio(table, "7")).to_be_hidden()
    tap(radio(table, "Pictures"))
    expect(button(table, "Add your own words")).to_be_hidden()
    tap(radio(table, "Your photos"))
    notes = {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"no picture"}
    table.get_by_label("Add photos").set_input_files([notes, *map(photo, range(20))])
    thumbnails = table.locator("#panel .photos button")
    expect(thumbnails).to_have_count(20)
    expect(table.locator("#panel")).to_contain_text("notes.txt: ")
    expect(thumbnails.first.locator("img")).not_to_have_js_property("naturalWidth", 0)
    tap_twice(thumbnails.first)
    expect(thumbnails).to_have_count(19)
    tap(button(table, "Save and deal"))
    expect(table.locator("#panel-fault")).to_contain_text("has 19")
    assert settings.load(print).game == "duet"
    assert flaws(table, [PANEL, PHONE]) == []
    table.get_by_label("Add photos").set_input_files(photo(20))
    expect(thumbnails).to_have_count(20)
    expect(table.locator("#panel-fault")).to_be_empty()
    tap(button(table, "Save and deal"))
    game.expect("dealt")
    assert {picture.id for picture in in_play().deal.pictures} == set(photos.added())

    elsewhere, first = from_elsewhere(game.table), photos.added()[0]
    assert "only on the computer" in ask(elsewhere, "remove-photo", id=first)["refusal"]
    with pytest.raises(urllib.error.HTTPError, match="404"):
        OPEN(f"{elsewhere}/panel/photo/{first}")


def test_a_phone_adds_photos_and_sees_none(game, devices):
    hosts = photos.add(photo(1)["buffer"])
    phone = devices.open(from_elsewhere(game.table), PHONE)
    open_panel(phone)
    tap(radio(phone, "Pictures"))
    tap(radio(phone, "Your photos"))
    phone.get_by_label("Add photos").set_input_files(photo(2))
    expect(phone.locator("#panel")).to_contain_text("2 photos, and a deal needs 20")
    assert len(photos.added()) == 2
    expect(phone.locator("#panel img")).to_have_count(0)
    for action in ("open", "list-photos"):
        assert hosts not in json.dumps(ask(from_elsewhere(game.table), action))


def test_a_removed_photo_stays_only_while_a_game_can_show_it(game):
    cards = {photos.add(photo(number)["buffer"]) for number in range(21)}
    game.type("ocean 2")
    game.expect("clue")
    ask(game.table, "save", settings={"game": "pictures", "photos": "added"}, deal=True)
    game.expect("dealt")
    shown = {picture.id for picture in in_play().deal.pictures}
    (spare,), dealt = cards - shown, min(shown)
    for card in (spare, dealt):
        ask(game.table, "remove-photo", id=card)
    assert (bool(photos.read(spare)), bool(photos.read(dealt))) == (False, True)
    game.type("referee undo\nyes")
    game.expect("resumed")
    deadline = time.monotonic() + 30
    while photos.read(dealt):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert len(photos.added()) == 19


def test_who_is_playing_says_one_time_and_offers_bold_clues_only_to_a_computer(game, devices):
    table = devices.open(game.table, PHONE)
    open_panel(table)
    group, bold = table.get_by_role("group", name="Who is playing?"), table.get_by_label("bold clues")
    expect(group.locator(".when")).to_have_text(["Applies now"])
    expect(bold).to_be_hidden()
    tap(table.get_by_label("Blue spymaster"))
    expect(bold).to_be_visible()
    tap(radio(table, "1 person"))
    expect(group.locator(".when")).to_have_text(["From the next deal"])
    expect(bold).to_be_visible()
    tap(table.get_by_label("You give the clues"))
    expect(bold).to_be_hidden()


def test_a_flags_list_is_kept_and_the_game_it_set_aside_comes_back(home, tmp_path):
    with Game() as game:
        game.read_deal().type("ocean 2")
        game.expect("clue")
    (tmp_path / "family.txt").write_text("Aunt Meg\nKwame\n")
    with Game("--wordlist", "family.txt", "--wordlist", "classic", board=None, cwd=tmp_path) as game:
        assert "kwame" in game.read_deal().key
        ask(game.table, "save", settings={}, deal=False)
        assert settings.load(print).wordlists == (str(tmp_path / "family.txt"), "classic")
        game.type("referee undo")
        game.type("yes")
        game.expect("resumed")
        assert in_play().deal.words == BOARD
        assert "unfinished game aside" in " ".join(game.said())

        before, file = settings.path().read_text(), str(home / "board.txt")
        for chosen in [
            *({"wordlists": [file]}, {"wordlists": [f"saved:{file}"]}, {"photos": str(home)}, {"port": 1}),
            *({"rate": 9}, {"players": "4"}, {"computer": [{}]}, {"players": 3, "computer": ["red-guesser"]}),
        ]:
            assert ask(game.table, "save", settings=chosen, deal=True)["refusal"]
        typed = {"text": "cat", "answers": {}}
        for name in ("", "Classic", "a" * 41, "\x1b[2J"):
            assert ask(game.table, "save-list", name=name, was="", version="", typed=typed)["refusal"]
        assert "no saved list" in ask(game.table, "open-list", name=file)["refusal"]
        assert (
            "5 MB"
            in ask(game.table, "preview", board=False, typed=typed | {"text": "a" * 5_000_001})["refusal"]
        )
        assert "no sense" in ask(game.table, "preview", board=False, typed=typed | {"answers": 1})["refusal"]
        assert settings.path().read_text() == before
    assert "aside. Before any move, you can get it back. Say: Referee, undo" in game.errors
    assert "Traceback" not in game.errors
