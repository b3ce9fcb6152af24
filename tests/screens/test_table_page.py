"""The table screen, in Chromium, on the real `play`."""

import re

from playwright.sync_api import expect

from tests.screens.double_taps import double_tap
from tests.screens.games import BOARD, Game
from tests.screens.layout import SIZES, flaws
from tests.screens.pages import (
    PANEL,
    button,
    card,
    expect_key,
    from_elsewhere,
    from_menu,
    give_clue,
    open_panel,
    show_key,
    tap,
    tap_twice,
    turn,
)
from tests.support.playing import of_kind
from voicecodenames.store import settings

COUNT_NOTES = """() => {
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
}"""


def test_a_whole_game_by_touch(game, devices):
    table = devices.open(from_elsewhere(game.table))
    ours, theirs, bystanders = game.cards(game.first), game.cards(game.second), game.cards("bystander")
    card(table, ours[0]).tap(force=True)
    expect(table.locator("#notice")).to_have_text("The clue comes first.")

    give_clue(table, "ocean", 2)
    expect(table.locator("#turn")).to_contain_text(f"{game.first.capitalize()} team · 3 guesses left")
    expect(button(table, "End turn")).to_be_disabled()
    tap(card(table, game.cards("assassin")[0]))  # one tap turns nothing, and the next card's tap is a first
    turn(table, ours[0])
    turn(table, bystanders[0])
    tap_twice(from_menu(table, "Undo"))
    expect(card(table, bystanders[0])).not_to_contain_class("turned")
    tap_twice(button(table, "End turn"))

    give_clue(table, "forest", 0)
    turn(table, theirs[0])
    turn(table, ours[1])
    expect(table.locator(f"#{game.first} .left")).to_have_text("7")
    give_clue(table, "everything", "unlimited")
    for word in ours[2:]:
        turn(table, word)

    expect(table.locator("#turn")).to_contain_text(f"{game.first.capitalize()} wins")
    game.expect("won", team=game.first)
    turned = [ours[0], bystanders[0], theirs[0], *ours[1:]]
    assert [event["word"] for event in of_kind(game.events, "revealed")] == turned
    recap = [rf"ocean\s2{ours[0]}", rf"forest\s0{theirs[0]}.*{ours[1]}", rf"everything\s∞.*{ours[-1]}"]
    expect(table.locator("#log li")).to_have_text([re.compile(line) for line in recap])
    expect_key(table, {word: game.key[word] for word in [theirs[0], *ours]})
    table.locator("#finale").tap()
    tap_twice(button(table, "Show the key"))
    expect_key(table, game.key)

    winner = game.first
    tap_twice(button(table, "New game"))
    expect_key(table, {})
    expect(table.locator(f"#{winner} .wins")).to_have_text("1 win tonight")


def test_the_keyboard_plays_and_the_assassin_is_an_event(game, devices):
    table = devices.open(game.table, reduced_motion="no-preference")
    table.evaluate(COUNT_NOTES)
    button(table, "Type a clue").press("Enter")
    table.keyboard.type("ocean 2\n")
    game.expect("clue", word="ocean", number=2)
    # The event comes before the page's update, and a line typed against the older board is refused.
    expect(table.locator("#turn")).to_contain_text("ocean", ignore_case=True)
    table.keyboard.type("/referee start the timer\n")
    expect(table.get_by_role("timer")).to_have_text(re.compile(r"\d:\d\d"))

    assassin = game.cards("assassin")[0]
    row, column = divmod(BOARD.index(assassin), 5)
    card(table, BOARD[0]).focus()
    for arrow in ["ArrowDown"] * row + ["ArrowRight"] * column:
        table.keyboard.press(arrow)
    for _ in range(3):
        table.keyboard.down("Enter")  # held, which must count once
    table.keyboard.up("Enter")
    expect(card(table, assassin)).to_contain_class("armed")
    table.keyboard.press("Enter")

    expect(table.get_by_role("button", name=f"{assassin}, assassin, turned")).to_be_visible()
    expect(table.locator("#finale")).to_contain_text(f"picked {assassin.upper()}")
    expect(table.locator("#said[aria-live]")).to_contain_text("assassin", ignore_case=True)
    assert table.evaluate("notes") > 0
    expect(card(table, assassin)).to_have_css("animation-name", "turn")
    table.emulate_media(reduced_motion="reduce")
    expect(card(table, assassin)).to_have_css("animation-name", "none")


def test_the_lesson_the_panel_and_the_two_player_game(game, devices):
    table = devices.open(game.table)
    tap(button(table, "Teach us"))
    expect(table.locator("#turn")).to_contain_text("Lesson")
    tap(button(table, "Type a clue"))
    table.keyboard.type("ocean 2\n")
    expect(table.locator("#said")).to_contain_text("The team talks it over")
    tap_twice(card(table, "whale"))
    expect(table.locator("#said")).to_contain_text("The lesson is over")
    expect_key(table, {})

    open_panel(table)
    tap(table.get_by_label("Blue guesser"))
    tap(table.get_by_role("radio", name="2 people", exact=True))
    expect(table.get_by_label("Blue guesser")).to_be_hidden()
    tap(table.get_by_label("2:00"))
    tap(table.get_by_label("Clues must start"))
    table.get_by_label("Volume").fill("0.5")
    tap(button(table, "Type them"))
    table.get_by_label("25 words").fill(", ".join(reversed(BOARD)))
    expect(table.locator("#own-board .chip").first).to_have_text("crown")
    tap(button(table, "Deal this board"))
    expect(table.locator("#panel")).to_be_hidden()
    expect(table.locator("#board .card").first).to_have_text("crown")
    chosen = {"players": 2, "turn_seconds": 120, "clue_lead": True, "volume": 0.5}
    kept = settings.load(print).flat()
    assert {name: kept[name] for name in chosen} == chosen
    assert not kept["computer"]

    game.read_deal()
    give_clue(table, "ocean", 1)
    turn(table, game.cards("bystander")[0])
    expect(table.locator("#turn")).to_have_text("Red spymaster Cover a blue agent")
    turn(table, game.cards("blue")[0])
    expect(table.locator("#turn")).to_have_text("Red spymaster Give a clue")


def test_words_stay_text(devices):
    odd = ["<b>x</b>", "<img src=x onerror=alert(1)>", "constructor", "1984", "&amp"]
    with Game(board=(*odd, *BOARD[5:])) as game:
        game.read_deal()
        table, key = devices.open(game.table), show_key(devices.open(game.key_screen, PANEL))
        give_clue(table, "<i>y</i>", 2)
        turn(table, "<b>x</b>")
        expect(table.locator("#log")).to_contain_text("<i>y</i> 2<b>x</b>")
        expect_key(table, {"<b>x</b>": game.key["<b>x</b>"]})
        expect_key(key, game.key)
        for page in (table, key):
            assert page.locator("#board .word").all_text_contents()[:5] == odd
            expect(page.locator("b, i, img")).to_have_count(0)


def test_an_old_television_says_so_and_names_the_minimum(game, devices):
    page = devices.open(game.table)
    # Chromium 79 lacks this, and can't parse the modules.
    page.add_init_script("delete Element.prototype.replaceChildren")
    page.route("**/main.js", lambda route: route.abort())
    for address in (game.table, game.key_screen):
        page.goto(address)
        expect(page.locator("body")).to_contain_text("too old for Voice Codenames. It needs Chrome 88")
        expect(page.get_by_text("getting ready")).to_have_count(0)


def test_dictated_cards_land_on_the_screen_and_are_mended_by_touch(game, devices):
    table = devices.open(game.table, PANEL)
    cards, word = table.locator("#board .card"), table.get_by_label("Card’s word")
    words = [*BOARD[5:], "apple", "pear", "plum", "grape", "melon"]
    game.type(f"referee take down our board\n{', '.join(words[:7])}")
    expect(cards).to_have_text([*words[:7], *[""] * 18])
    expect(cards.nth(7)).to_contain_class("pending")
    expect(table.locator("#over")).to_contain_text("18 cards to go")
    expect(
        table.locator("#menu-items button:enabled", has_text=re.compile("Type a clue|New game"))
    ).to_have_count(0)
    assert flaws(table, SIZES[::-2]) == []

    double_tap(cards.nth(7), word)
    word.fill(words[0])
    tap(button(table, "Keep"))
    expect(table.locator("dialog[open] .fault")).to_contain_text(words[0], ignore_case=True)
    expect(word).to_have_value(words[0])
    assert flaws(table, SIZES[-2:]) == []
    word.fill(words[7].upper())
    tap(button(table, "Keep"))
    expect(cards.nth(7)).to_have_text(words[7])
    game.type(", ".join(words[8:]))
    tap(button(table, "Yes"))
    assert game.expect("dealt")["words"] == words

    tap(from_menu(table, "Mend a card"))
    tap(card(table, "plum"), force=True)
    table.keyboard.type("plumber\n")
    expect(cards.nth(22)).to_have_text("plumber")
