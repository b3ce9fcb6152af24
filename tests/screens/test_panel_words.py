"""The host's own words, from the start panel, in Chromium on the real `play`."""

from pathlib import Path

from playwright.sync_api import expect

from tests.screens.games import BOARD, Game
from tests.screens.layout import flaws
from tests.screens.pages import PANEL, PHONE, from_elsewhere, open_panel, tap, tap_twice
from voicecodenames.store import saves, settings
from voicecodenames.words import saved
from voicecodenames.words.reader.reading import Card

PASTED = """Our words
Aoibheann
Aunt Meg
the red van
Kwame
knight
night
<b>Dave</b>
Paris, Texas
kwame
Priya
goulash
llama
Zoë
Oslo
Siobhan =
"""
KEPT = {"aoibheann", "aunt meg", "the red van", "kwame", "knight", "<b>dave</b>", "paris, texas", "priya"}
KEPT |= {"goulash", "llama", "zoë", "oslo"}
SMALL = [PANEL, PHONE]


def in_sheet(page, sheet, name):
    return page.locator(sheet).get_by_role("button", name=name, exact=True)


def dealt():
    return saves.newest().game.deal


def test_an_evening_with_ones_own_list_from_a_phone(devices):
    with Game() as game:
        game.read_deal()
        phone = devices.open(from_elsewhere(game.table), PHONE)
        open_panel(phone)
        tap(in_sheet(phone, "#panel", "Add your own words"))
        sheet = phone.locator("#own-list")
        sheet.get_by_label("name").fill("Sam’s lot")
        sheet.get_by_label("Type or paste").fill(PASTED)
        left_out = sheet.get_by_role("region", name="Left out")
        for line in (
            "Line 1: “our words”, a title",
            "Line 10: “kwame”, a repeat of line 5",
            "Line 16 has half",
        ):
            expect(left_out).to_contain_text(line)
        assert flaws(phone, SMALL) == []
        tap(in_sheet(phone, "#own-list", "Save the list"))
        expect(sheet.locator("#own-list-fault")).to_contain_text("question about line 9")
        assert saved.names() == []
        tap(sheet.get_by_label("One card", exact=True))
        expect(sheet.get_by_role("status")).to_have_text("13 cards")

        hard = sheet.get_by_role("region", name="Hard to hear")
        tap(hard.get_by_role("button", name="aoibheann"))
        phone.get_by_label("Sounds like", exact=True).fill("even")
        phone.keyboard.press("Enter")
        expect(hard.get_by_role("button", name="aoibheann")).to_have_count(0)
        tap(sheet.get_by_role("region", name="Sound alike").get_by_role("button", name="night", exact=True))
        tap(in_sheet(phone, "#mend", "Remove"))
        expect(sheet.get_by_role("status")).to_have_text("12 cards")

        phone.reload()  # as a phone does, while its owner copies from another app
        open_panel(phone)
        tap(in_sheet(phone, "#panel", "Add your own words"))
        expect(sheet.get_by_role("status")).to_have_text("12 cards")
        expect(sheet.locator("b")).to_have_count(0)
        tap(in_sheet(phone, "#own-list", "Save the list"))
        expect(phone.get_by_role("checkbox", name="Sam’s lot 12")).to_be_checked()

        classic = phone.get_by_role("checkbox", name="Classic")
        tap(classic)
        tap(in_sheet(phone, "#panel", "Save and deal"))
        expect(phone.locator("#panel-fault")).to_contain_text("this list alone has 12")
        assert flaws(phone, SMALL[::-1]) == []
        assert phone.locator("#panel-fields").bounding_box()["height"] > 0.8 * PANEL[1]
        tap(classic)
        tap(in_sheet(phone, "#panel", "Save and deal"))
        game.read_deal()
        assert set(dealt().words) > KEPT and dealt().sounds_like == (("aoibheann", "even"),)

    with Game("--new", board=None) as game:
        assert set(game.read_deal().key) > KEPT
        phone = devices.open(from_elsewhere(game.table), PHONE)
        open_panel(phone)
        sheet = phone.locator("#own-list")
        tap(in_sheet(phone, "#panel", "Edit Sam’s lot"))
        expect(sheet.get_by_role("status")).to_have_text("12 cards")
        with phone.expect_download() as download:
            tap(in_sheet(phone, "#own-list", "Export"))
        assert Path(download.value.path()).read_text("utf-8").startswith("aoibheann = even\naunt meg\n")

        more = {"name": "more.csv", "mimeType": "text/csv", "buffer": "crème".encode("utf-16")}
        sheet.get_by_label("Pick a file").set_input_files(more)
        expect(sheet.get_by_role("status")).to_have_text("13 cards")
        sheet.get_by_label("name").fill("../Us")
        tap(in_sheet(phone, "#own-list", "Save the list"))
        expect(phone.get_by_role("checkbox", name="../Us 13")).to_be_checked()
        assert saved.names() == ["../Us"]
        game.type("referee new game\nyes")
        assert "crème" in game.read_deal().key

        tap(in_sheet(phone, "#panel", "Edit ../Us"))
        tap_twice(in_sheet(phone, "#own-list", "Delete"))
        expect(phone.get_by_role("checkbox", name="../Us")).to_have_count(0)
        assert saved.names() == [] and settings.load(print).wordlists == ("classic",)


def test_a_typed_board_is_seen_first_and_never_lost(game, devices):
    table = devices.open(game.table, PANEL)
    open_panel(table)
    tap(table.get_by_role("checkbox", name="Classic"))
    tap(table.get_by_label("2:00"))
    tap(in_sheet(table, "#panel", "Type them"))
    sheet, cards = table.locator("#own-board"), table.locator("#own-board .grid .chip")
    box, typed = sheet.get_by_role("textbox"), " ".join(reversed(BOARD[1:]))
    box.fill(typed)
    expect(sheet.get_by_role("radiogroup", name="ice cream")).to_be_visible()
    tap(sheet.get_by_label("One card", exact=True))
    expect(sheet).to_contain_text("has 24 words and a board needs 25: add 1")
    expect(cards).to_have_count(24)
    assert flaws(table, SMALL[::-1]) == []

    for _ in range(2):
        table.keyboard.press("Escape")
    expect(table.locator("dialog[open]")).to_have_count(0)
    open_panel(table)
    expect(table.get_by_label("2:00")).to_be_checked()
    tap(in_sheet(table, "#panel", "Save and deal"))
    expect(box).to_have_value(typed)
    tap(in_sheet(table, "#own-board", "Read them out instead"))
    expect(table.locator("dialog[open]")).to_have_count(0)
    assert settings.load(print).rules.turn_seconds == 120

    open_panel(table)
    tap(table.get_by_role("checkbox", name="Classic"))
    tap(in_sheet(table, "#panel", "Type them"))
    expect(cards).to_have_count(24)
    # Pasted and dealt in one breath, it is shown and not yet dealt.
    hurry = """(box, text) => {
        box.value = text;
        box.dispatchEvent(new Event("input"));
        box.closest("dialog").querySelector(".primary").click();
    }"""
    table.keyboard.press("Shift")
    box.evaluate(hurry, f"{typed} zebra")
    expect(cards).to_have_count(25)
    assert dealt().words == BOARD
    assert len({card.bounding_box()["y"] for card in cards.all()}) == 5
    tap(in_sheet(table, "#own-board", "Deal this board"))
    assert list(game.read_deal().key) == [*reversed(BOARD[1:]), "zebra"]


def as_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def close(page, sheet):
    tap(in_sheet(page, sheet, "Close"))
    expect(page.locator(sheet)).to_be_hidden()


def too_small(page):
    """The controls of the top sheet that a finger would miss. A tick box is as large as its label."""
    script = """sheets => [...sheets.pop().querySelectorAll("button, input, select, textarea, summary")]
        .map((it) => (it.matches("[type=radio], [type=checkbox]") ? it.closest("label") : it))
        .filter((it) => it.checkVisibility() && Math.min(it.offsetWidth, it.offsetHeight) < 44)
        .map((it) => it.outerHTML)"""
    return page.locator("dialog[open]").evaluate_all(script)


def test_a_board_with_a_word_twice_is_mended_and_waits_for_a_deal_by_voice(game, devices):
    table = devices.open(game.table, PHONE)
    open_panel(table)
    tap(in_sheet(table, "#panel", "Type them"))
    sheet = table.locator("#own-board")
    box, words = sheet.get_by_role("textbox"), [*reversed(BOARD[1:]), "crown"]
    box.fill(", ".join(words))
    expect(sheet).to_contain_text('"crown" twice')
    close(table, "#own-board")
    expect(table.locator("#panel")).to_contain_text('won’t be dealt yet. The board has "crown" twice')

    tap(in_sheet(table, "#panel", "Type them"))
    tap(sheet.locator(".grid .chip").nth(24))
    assert too_small(table) == []
    table.get_by_label("On the card").fill("tiara")
    tap(in_sheet(table, "#mend", "Done"))
    expect(box).to_have_value(", ".join([*words[:24], "tiara"]))
    box.fill(", ".join([*words[:24], "zebra"]))
    expect(sheet.locator(".grid .chip").nth(24)).to_have_text("zebra")
    assert too_small(table) == []
    close(table, "#own-board")
    expect(table.locator("#panel")).to_contain_text("is waiting")
    tap(in_sheet(table, "#panel", "Save"))
    expect(table.locator("#notice")).to_contain_text("board waits for the next deal")
    game.type("referee new game\nyes")
    assert list(game.read_deal().key) == [*words[:24], "zebra"]
    open_panel(table)
    expect(table.locator("#panel")).not_to_contain_text("is waiting")


def test_a_board_needs_no_list_and_is_dealt_once(game, devices):
    saved.save("Few", [Card("otter")])
    table = devices.open(game.table, PHONE)
    open_panel(table)
    for name in ("Classic", "Few"):
        tap(table.get_by_role("checkbox", name=name))
    tap(in_sheet(table, "#panel", "Type them"))
    table.locator("#own-board").get_by_role("textbox").fill("\n".join(reversed(BOARD)))
    close(table, "#own-board")
    expect(table.locator("#panel")).to_contain_text("is waiting")
    assert too_small(table) == []
    tap(in_sheet(table, "#panel", "Type them"))
    expect(table.locator("#own-board .grid .chip")).to_have_count(25)
    tap(in_sheet(table, "#own-board", "Deal this board"))
    assert list(game.read_deal().key) == [*reversed(BOARD)]
    game.type("referee new game\nyes")
    assert "otter" in game.read_deal().key


def test_files_are_read_alone_and_a_saved_list_is_dealt(game, devices):
    table = devices.open(game.table, PHONE)
    open_panel(table)
    tap(in_sheet(table, "#panel", "Add your own words"))
    sheet = table.locator("#own-list")
    box, picker, count = (
        sheet.get_by_label("Type or paste"),
        sheet.get_by_label("Pick a file"),
        sheet.get_by_role("status"),
    )
    box.fill("Otter")
    picker.set_input_files(as_file("Guests.csv", "Name\nNoor\nPavel\n"))
    expect(count).to_have_text("3 cards")
    expect(sheet.get_by_role("region", name="Left out")).to_contain_text("“name”, a likely heading")
    tap(in_sheet(table, "#own-list", "Keep it"))
    expect(count).to_have_text("4 cards")
    picker.set_input_files(as_file("phones.csv", "Ines,555 010 0001\nTomas,555 010 0002\n"))
    expect(sheet.get_by_role("region", name="Before phones.csv")).to_be_visible()
    assert too_small(table) == flaws(table, [PHONE]) == []
    tap(sheet.get_by_label("Column 1: ines"))
    expect(count).to_have_text("6 cards")

    close(table, "#own-list")
    expect(table.locator("#panel")).to_contain_text("“Guests” is not saved, and won’t be dealt")
    tap(in_sheet(table, "#panel", "Save and deal"))
    expect(table.locator("#own-list-fault")).to_contain_text("not saved yet")
    tap(in_sheet(table, "#own-list", "Save the list"))
    expect(table.get_by_role("checkbox", name="Guests 6 words")).to_be_checked()
    close(table, "#panel")
    game.type("referee new game\nyes")
    assert set(game.read_deal().key) > {"otter", "name", "noor", "pavel", "ines", "tomas"}
    assert settings.load(print).wordlists == ("classic", "saved:Guests")


def test_two_screens_edit_one_list(game, devices):
    saved.save("Ours", [Card("otter")])
    first, second = screens = [devices.open(game.table, PHONE) for _ in range(2)]
    for page, word in zip(screens, ("heron", "badger"), strict=True):
        open_panel(page)
        tap(in_sheet(page, "#panel", "Edit Ours"))
        page.locator("#own-list").get_by_label("Type or paste").fill(f"otter\n{word}")
        expect(page.locator("#own-list").get_by_role("status")).to_have_text("2 cards")
    tap(in_sheet(first, "#own-list", "Save the list"))
    expect(first.locator("#own-list")).to_be_hidden()
    tap(in_sheet(second, "#own-list", "Save the list"))
    expect(second.locator("#own-list-fault")).to_contain_text("changed on another screen")
    second.locator("#own-list").get_by_label("name").fill("Mine")
    tap(in_sheet(second, "#own-list", "Save the list"))
    expect(second.locator("#own-list")).to_be_hidden()
    assert [saved.load(name)[1].word for name in ("Ours", "Mine")] == ["heron", "badger"]


def test_a_damaged_list_stays_on_the_panel_until_it_is_deleted(game, devices, home):
    saved.save("Ours", [Card("otter"), Card("heron")])
    (file,) = (home / "lists").iterdir()
    file.write_bytes(file.read_bytes()[:-9])
    table = devices.open(game.table, PHONE)
    open_panel(table)
    expect(table.locator("#panel")).to_contain_text("The saved list Ours is damaged")
    tap(in_sheet(table, "#panel", "Edit Ours"))
    tap_twice(in_sheet(table, "#own-list", "Delete"))
    expect(table.get_by_role("checkbox", name="Ours")).to_have_count(0)
    assert not file.exists()
