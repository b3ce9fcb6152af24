"""Spanish on the screens: how it is chosen, and a game by taps with no English anywhere."""

import re

import numpy as np
from playwright.sync_api import expect

from bench.simulation import voices
from tests.screens.games import Game
from tests.screens.pages import PHONE, button, from_elsewhere, open_panel, tap, tap_twice, turn
from tests.support.playing import cards, key, run
from tests.support.speech import silence
from voicecodenames.resources import language_file

EVERY_TEXT = """() => [...document.querySelectorAll("body *:not(script), title")].flatMap((it) => [
    ...[...it.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data),
    ...["aria-label", "title", "placeholder", "data-again"].map((name) => it.getAttribute(name)),
]).join(" ")"""


def words_in(text):
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"\{.*?\}|\S*/\S*", " ", text.lower())))


def words_of(code):
    def texts(value):
        return (
            value
            if isinstance(value, str)
            else " ".join(map(texts, getattr(value, "values", value.__iter__)()))
        )

    return words_in(texts([language_file(code, file) for file in ("lines", "screens", "messages")]))


ONLY_ENGLISH = words_of("en") - words_of("es") - {"english"}  # the panel names each language in its own


def expect_no_english(page):
    assert words_in(page.evaluate(EVERY_TEXT)) & ONLY_ENGLISH - set(key()) == set()


def menu(page, name):
    tap(button(page, "Menú"))
    tap(button(page, name))


def test_a_spanish_browser_is_offered_spanish_and_plays_a_whole_game_in_it(game, devices):
    assert devices.open(game.table).locator("#language-offer").is_hidden()
    table = devices.open(game.table, locale="es-MX")
    tap(button(table, "Jugar en español"))
    expect(table.locator("#turn")).to_contain_text("Da una pista")
    expect(table.locator("#language-offer")).to_be_hidden()
    team, roles = game.expect("dealt")["team"], key()

    menu(table, "Preparar la partida")
    tap(button(table, "Escribirlas"))
    table.get_by_label("Escribe o pega las 25 palabras").fill("# mesa\n=sol\nluna\nluna")
    expect(table.locator("#own-board")).to_contain_text("Quitar el signo")
    expect_no_english(table)
    tap(table.locator("#own-board").get_by_role("radio", name="Quitar el signo"))
    expect(table.locator("#own-board")).to_contain_text("«luna» dos veces")
    tap_twice(table.locator("#own-board").get_by_role("button", name="Vaciar"))
    tap(table.locator("#own-board").get_by_label("Cerrar"))
    tap(button(table, "Dictarlas"))
    expect(table.locator("#panel-fault")).to_contain_text("no tomo dictado")
    expect_no_english(table)
    tap(table.locator("#panel").get_by_label("Cerrar"))

    screen = devices.open(run("key", "--url").stdout.strip(), PHONE)
    tap(screen.get_by_text("Toca para ver la clave"))
    expect(screen.locator(".card[data-role]")).to_have_count(25)
    tap(button(table, "Dar pista"))
    table.get_by_label("Palabra de la pista").fill("zafiro para nueve")
    expect_no_english(table)
    tap(table.locator("dialog[open] [type=submit]"))
    for word in cards(roles, team):
        turn(table, word)
    expect(table.locator("#turn")).to_contain_text("Gana el")
    lost = devices.open(from_elsewhere(game.table) + "x", PHONE)
    expect(lost.locator("body")).to_contain_text("Este código es incorrecto")
    for page in (table, screen, lost):
        expect_no_english(page)


def test_the_panel_changes_the_language_with_the_next_deal_and_undo_brings_the_last_back(game, devices):
    table = devices.open(game.table)
    open_panel(table)
    tap(table.get_by_role("radio", name="Español"))
    tap(button(table, "Save and deal"))
    expect(table.locator("#turn")).to_contain_text("Da una pista")
    game.type("deshacer")
    expect(table.locator("#turn")).to_contain_text("Give a clue")


def test_the_ear_changes_with_the_language(devices, sound_card, vosk_model, parakeet_model):
    clue = 0.3 * voices.speak("Mi pista es montaña, dos.", voices.Voice("ef_dora", accent="es"))
    sound_card.hiss()
    with Game("--input", "mic", "--recognizer", "vosk", "--vosk-model", vosk_model) as game:
        table = devices.open(game.table, locale="es-MX")
        expect(table.locator("#ear")).to_have_text("Listening")
        tap(button(table, "Jugar en español"))
        expect(table.locator("#ear")).to_have_text("Escuchando", timeout=120_000)
        sound_card.speak(np.concatenate([silence(2), clue]))
        assert game.expect("clue")["number"] == 2
