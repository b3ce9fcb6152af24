"""Duet, in Chromium, on the real `play`."""

import json
import random
from dataclasses import replace

from playwright.sync_api import expect

from tests.screens.double_taps import double_tap
from tests.screens.games import BOARD, Game, Line
from tests.screens.layout import SIZES, flaws
from tests.screens.pages import (
    ELSEWHERE,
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
from voicecodenames.game.deal import Team
from voicecodenames.game.house import HouseRules
from voicecodenames.game.variants.duet import Duet
from voicecodenames.store import save_format, saves


def having(game, red=None, blue=None):
    faces = game.keys
    return [
        word for word in BOARD if red in (None, faces["red"][word]) and blue in (None, faces["blue"][word])
    ]


def test_two_phones_play_through_sudden_death_to_a_win(devices):
    with Game("--game", "duet", "--turns", "2") as game:
        game.read_deal()
        table, address = devices.open(game.table), from_elsewhere(game.seat_address())
        red, blue = devices.open(address, PHONE), devices.open(address, PHONE)
        assert double_tap(button(red, "Red side"), red.get_by_text("Tap to show the key")) == "reveal"
        game.expect("said", text="Red's key is on a phone.")
        expect(blue.locator("#curtain button")).to_have_text(["Blue side"])
        tap(button(blue, "Blue side"))
        expect_key(show_key(red), game.keys["red"])
        expect_key(show_key(blue), game.keys["blue"])

        give_clue(red, "ocean", 2)  # either side may start
        expect(table.locator("#over")).to_have_text("Blue guesses Red’s clue")
        expect(blue.locator("#clue")).to_be_hidden()
        expect(red.locator(".card[aria-disabled=false]")).to_have_count(0)
        shared, marked = having(game, "agent", "agent")[0], having(game, "bystander", "agent")[0]
        turn(blue, shared)
        for phone in (red, blue):
            expect(phone.locator("#counts")).to_contain_text("8 to find")
        tap_twice(card(table, marked))
        expect(card(table, marked)).to_have_accessible_name(f"{marked}, Bystander on Red’s key")
        expect(table.locator(".team .left")).to_have_text(["1", "14"])
        expect(red.locator("#clue")).to_be_hidden()
        assert flaws(table) == flaws(red, SIZES[-3:]) == []

        give_clue(blue, "forest", 1)
        turn(table, marked)  # it was open for the other side's clue
        tap_twice(button(red, "End turn"))
        for page in (table, red, blue):
            expect(page.locator("#main")).to_have_text("Sudden death")
        reds, blues = having(game, red="agent")[::-1], having(game, blue="agent")
        first = next(word for word in reds if word not in blues)
        tap(card(table, first))
        assert flaws(table, SIZES[-2:]) == []
        tap(button(table, "Blue guesses"))
        game.expect("revealed", word=first, role="agent")
        for word in dict.fromkeys([*reds, *blues]):
            if word not in (shared, marked, first):
                turn(blue if word in reds else red, word)
                for page in (red, blue):
                    expect(card(page, word)).to_contain_class("turned")
        expect(table.locator("#main")).to_have_text("You win")
        table.locator("#finale").tap()
        tap_twice(button(table, "Show the key"))
        expect(table.locator("#board .mark")).to_have_count(2 * 10)
        assert flaws(table) == []


def test_one_laptop_or_one_panel_shows_each_side_its_face_by_turns(devices):
    with Game("--game", "duet", local_only=True) as game:
        game.read_deal()
        table, panel = devices.open(game.table), devices.open(game.key_screen, PANEL)
        tap(button(table, "No thanks"))
        assert flaws(table, SIZES[::-1]) == flaws(panel, SIZES[-2:]) == []
        tap(button(table, "Red looks"))
        game.expect("said", text="Blue, look away.")
        expect_key(table, game.keys["red"])
        assert flaws(table, SIZES[-2:]) == []
        game.type("ocean 2")
        expect(table.locator("#look")).to_be_hidden()  # the partner is about to turn round
        expect_key(table, {})

        tap(button(panel, "Blue looks"))
        game.expect("said", text="Red, look away.")
        expect_key(panel, game.keys["blue"])
        tap(button(panel, "List"))
        assert flaws(panel, SIZES[-2:]) == []
        tap(button(panel, "Hide"))
        expect_key(panel, {})
        assassin = next(word for word, role in game.keys[game.first].items() if role == "assassin")
        turn(table, assassin)
        expect(table.locator("#turn")).to_have_text(
            f"{game.second.capitalize()} met the assassin The board wins"
        )


def all_that_a_side_is_sent(deal, side, moves):
    """On its phone, on a shared panel and on the table screen, with a look at its key on each."""
    saves.create(1, save_format.Header("id", deal, HouseRules()))
    with Game(board=None) as game:
        address = game.seat_address()
        with (
            Line(address, source=ELSEWHERE) as phone,
            Line(address, name="b" * 32, source=ELSEWHERE) as partner,
            Line(game.key_screen) as panel,
            Line(game.table) as table,
        ):
            for line, its in ((phone, side), (partner, side.other)):
                line.send("sit", side=its)
                line.next("state", lambda state: state["seated"])
            for kind in ("sit", "look"):
                phone.send(kind, side=side.other)
            assert "only on the computer" in phone.refusal()
            for line in (panel, table):
                line.send("look", side=side)
            panel.next("state", lambda state: state["scene"]["cards"])
            table.next("state", lambda state: state["look"])
            for count, move in enumerate(moves, 1):
                game.type(move)
                for line in (phone, panel, table):
                    line.next("state", lambda state, count=count: len(state["game"]["history"]) == count)
    return [
        {essence(message) for message in line.received if "game" in message} for line in (phone, panel, table)
    ]


def essence(state):
    """Without what is random, or tells only of the order in which the pages spoke."""
    scene = {name: value for name, value in state["scene"].items() if name != "prompt"}
    after_the_looks = state["status"] if state["game"]["history"] else None
    named = ("game_id", "board_stamp", "prompt_stamp", "age", "table_link", "cue", "seats")
    named += ("photo_link", "key_is_coming", "look_stands")
    rest = {name: value for name, value in state.items() if name not in named}
    return json.dumps(rest | {"scene": scene, "status": after_the_looks})


def test_nothing_that_a_side_is_sent_depends_on_the_other_face(monkeypatch, tmp_path):
    deal = replace(Duet().deal(BOARD, random.Random(1)), first=Team.RED)
    played = [next(word for word in BOARD if deal.face(team)[word] == "bystander") for team in Team]
    moves = ["ocean 2", played[0], "forest 1", played[1]]

    def sent(name, deal, side):
        (home := tmp_path / name).mkdir()
        monkeypatch.setenv("VOICECODENAMES_HOME", str(home))
        return all_that_a_side_is_sent(deal, side, moves)

    seen = {side: sent(side, deal, side) for side in Team}
    assert all(red != blue for red, blue in zip(*seen.values(), strict=True))
    for side, hidden in ((Team.RED, "blue_key"), (Team.BLUE, "key")):
        # The other face is shuffled among cards that look alike to this side, so it is still a legal key.
        roles = list(getattr(deal, hidden))
        for role in set(roles):
            places = [
                at for at, word in enumerate(BOARD) if deal.face(side)[word] == role and word not in played
            ]
            for at, moved in zip(places, [roles[at] for at in reversed(places)], strict=True):
                roles[at] = moved
        assert sum(old != new for old, new in zip(getattr(deal, hidden), roles, strict=True)) >= 8
        assert sent(f"{side} twin", replace(deal, **{hidden: tuple(roles)}), side) == seen[side]


def test_who_guesses_has_its_own_buttons_and_none_that_shows_a_key(devices):
    with Game("--game", "duet", "--turns", "1", local_only=True) as game:
        game.read_deal()
        table, panel = devices.open(game.table, (800, 480)), devices.open(game.key_screen, PANEL)
        tap(button(table, "No thanks"))
        expect(button(table, "Red looks")).to_be_visible()
        game.type("my clue is ocean")
        expect(table.locator("#said")).to_contain_text("many")
        assert not button(table, "Red looks").is_visible()

        game.type(f"ocean 1\n{having(game, 'bystander', 'bystander')[0]}")
        expect(table.locator("#main")).to_have_text("Sudden death")
        for page, word in zip((table, panel), having(game, "agent", "bystander"), strict=False):
            game.type(f"we guess {word}")
            expect(page.locator("#answers button")).to_have_text(["Red guesses", "Blue guesses"])
            assert page.locator("button[data-team]:visible").count() == 2
            tap(button(page, "Blue guesses"))
            game.expect("revealed", word=word, role="agent")
        expect(table.locator("#answers button")).to_have_count(0)
        assert table.locator("button[data-team]:visible").count() == 0
        for page in (table, panel):
            game.type(f"we guess {having(game, 'agent', 'agent')[0]}")
            expect(button(page, "Red guesses")).to_be_visible()
            assert flaws(page, SIZES[-2:]) == []


def test_a_move_during_the_warning_ends_the_look(devices):
    with Game("--game", "duet", local_only=True) as game:
        table = devices.open(game.read_deal().table)
        tap(button(table, "No thanks"))
        # The page makes the move itself, since the warning is too short to wait for the test.
        button(table, "Red looks").evaluate("""async (look) => {
            const { command } = await import("/pages/shared/link.js");
            look.click();
            command("clue", { word: "ocean 2" });
        }""")
        expect(table.locator("#notice")).to_contain_text("The look was broken off")
        expect(table.locator("#look")).to_be_hidden()
        tap(button(table, "Blue looks"))
        expect_key(table, game.keys["blue"])
