"""Spoken moves, through the virtual sound card and the real recognizer, as the screens show them."""

import numpy as np
from playwright.sync_api import expect

from tests.screens.games import BOARD, Game
from tests.screens.layout import SIZES, flaws
from tests.screens.pages import PANEL, button, card, open_panel, show_key, tap
from tests.support.playing import of_kind
from tests.support.speech import silence, speak

# Keeps what the foot of the screen showed, as a countdown is over before a busy machine can look.
WATCH = """() => {
    window.seen = { texts: "", level: 0, countdowns: [] };
    const scale = (id) => Number(document.getElementById(id).style.transform.match(/[\\d.]+/));
    new MutationObserver(() => {
        const text = document.getElementById("foot").textContent;
        if (!seen.texts.endsWith(text)) seen.texts += text;
        seen.level = Math.max(seen.level, scale("level"));
        if (!document.getElementById("countdown").hidden) seen.countdowns.push(scale("countdown"));
    }).observe(document.getElementById("foot"), { subtree: true, childList: true, attributes: true });
}"""


def test_a_spoken_guess_turns_a_card_on_both_screens(devices, sound_card, vosk_model):
    sound_card.hiss()
    flags = ["--input", "mic", "--recognizer", "vosk", "--vosk-model", vosk_model]
    with Game(*flags, board=(*BOARD[:-1], "zxqvbt")) as game:
        game.read_deal()
        table, key = devices.open(game.table), show_key(devices.open(game.key_screen, PANEL))
        expect(table.locator("#ear")).to_have_text("Listening")
        expect(table.locator(".place")).to_have_text(["row 5, column 5"])
        table.evaluate(WATCH)
        first, second = [word for word in game.cards(game.first) if len(word) > 5][:2]
        game.type("ocean 3")
        talk = speak("Can somebody open another bottle?", "awb")
        sound_card.speak(np.concatenate([talk, silence(1), speak(f"We guess {first}.")]))
        for page in (table, key):
            expect(card(page, first)).to_contain_class("turned")
        seen = table.evaluate("seen")
        assert f"Guess: {first.upper()}" in seen["texts"]
        assert f"Heard: We guess {first}" in seen["texts"]
        assert "bottle" not in seen["texts"]
        assert seen["level"] > 0.2
        assert min(seen["countdowns"]) < max(seen["countdowns"])

        # Under the held key, a question needs no "Referee".
        table.keyboard.down("t")
        expect(table.locator("#ear")).to_have_text("Go ahead")
        sound_card.speak(speak("What is the score?"))
        expect(table.locator("#aside")).to_contain_text("score")
        table.keyboard.up("t")
        expect(table.locator("#ear")).to_have_text("Listening")
        button(table, "Hold to talk").hover()
        table.mouse.down()
        expect(table.locator("#ear")).to_have_text("Go ahead")
        table.reload()  # a page that goes away lets go
        expect(table.locator("#ear")).to_have_text("Listening", timeout=20_000)
        table.mouse.up()

        open_panel(table)
        tap(table.get_by_label("Speech proposes"))
        tap(button(table, "Save"))
        expect(table.locator("#panel")).to_be_hidden()
        sound_card.speak(speak(f"We guess {second}."))
        expect(table.get_by_text("press the space bar")).to_be_visible()
        assert flaws(table, SIZES[-2:]) == []
        assert len(of_kind(game.events, "revealed")) == 1
        table.keyboard.press("Space")
        game.expect("revealed", word=second)
        expect(table.locator("dialog[open]")).to_have_count(0)  # the focused Menu button was not pressed

        sound_card.kill()
        expect(table.locator("#ear")).to_have_text("No microphone")
        expect(button(table, "Hold to talk")).to_be_disabled()
        expect(table.locator("#warnings")).to_contain_text("microphone")
        assert flaws(table, SIZES[-2:]) == []

        open_panel(table)
        tap(button(table, "Add your own words"))
        sheet = table.locator("#own-list")
        sheet.get_by_label("Type or paste").fill("otter\nzxqvbt")
        expect(sheet).to_contain_text("Hard to hear: 1")
        expect(sheet).not_to_contain_text("estimate")  # the listening recognizer was asked
