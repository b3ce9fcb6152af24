"""Spanish, from its words to a whole spoken game."""

import json
import re

import numpy as np
import pytest

from bench import wordings
from bench.simulation import voices
from tests.support.playing import Playing, cards, key, of_kind, play, run
from tests.support.speech import silence
from voicecodenames.audio import wav
from voicecodenames.audio.samples import RATE
from voicecodenames.game.law import Rule, judge_clue
from voicecodenames.language.language import Language
from voicecodenames.party.questions import load_topics
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.wording import Line
from voicecodenames.store import models, settings
from voicecodenames.voice.engine import Engine, Voice
from voicecodenames.words import lists

SPANISH = Language("es")
PHASES = wordings.phases("es")


def said(events):
    return [event["text"] for event in of_kind(events, "said")]


@pytest.fixture
def board(tmp_path):
    (tmp_path / "board").write_text("\n".join(wordings.SPANISH_BOARD), encoding="utf-8")
    return ["--language", "es", "--board", tmp_path / "board", "--seed", 5]


@pytest.mark.parametrize(
    ("clue", "card"),
    [
        *[("limones", "limón"), ("luces", "luz"), ("gata", "gato"), ("reinas", "rey"), ("gatito", "gato")],
        *[("cantaban", "canto"), ("jugar", "juego"), ("volo", "vuelo"), ("cocinando", "cocina")],
    ],
)
def test_the_clue_law_knows_plurals_genders_and_conjugations(clue, card):
    assert judge_clue(clue, [card], SPANISH.lexicon).rule is Rule.FORM_OF_CARD


@pytest.mark.parametrize(
    ("clue", "card"),
    [("año", "ano"), ("cana", "caña"), ("casa", "caso"), ("puerto", "puerta"), ("mes", "mesa")],
)
def test_words_that_only_look_alike_are_legal(clue, card):
    assert judge_clue(clue, [card], SPANISH.lexicon) is None


def test_accents_may_be_left_out_but_the_tilde_may_not():
    def typed(text):
        return SPANISH.understand(text, PHASES["guess"], typed=True).command

    assert judge_clue("LIMON", ["limón"], SPANISH.lexicon).rule is Rule.IS_CARD
    assert typed("limon") == typed("LIMO\N{COMBINING ACUTE ACCENT}N") == Command(Act.GUESS, "limón")
    assert typed("muñeca") == Command(Act.GUESS, "muñeca") != typed("muneca")


def test_yes_is_not_if():
    assert SPANISH.understand("Sí, elegimos ballena.", PHASES["guess"]).is_plain
    assert SPANISH.understand("Si elegimos ballena, perdemos.", PHASES["guess"]) is None
    assert SPANISH.understand("¿Elegimos ballena?", PHASES["guess"]) is None


def test_guests_own_wordings_are_understood_and_their_talk_is_left_alone():
    phrases = Language("es").phrases
    load_topics(phrases, pytest.fail)
    lines = [it for name in ("working", "calls") for it in wordings.read(wordings.DATA / f"es-{name}.tsv")]
    tallies = wordings.tallies(lines, wordings.as_text(phrases))
    assert wordings.share_right(tallies["Moves"]) == 1
    assert not tallies["Table talk"]["acted on"]
    assert wordings.share_right(tallies["Other calls"]) > 0.85
    assert wordings.share_right(tallies["Questions about a rule"]) > 0.8


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (Line("card.agent", team="red"), "¡Roja!"),
        (Line("turn.guesses-left", count=1), "Queda un intento."),
        (Line("answer.cards-left", count=21), "Quedan veintiuna cartas."),
        (Line("read-back.left-out", cards=["vela", "isla"]), "No destapé vela e isla."),
        (Line("read-back.left-out", cards=["vela", "hielo"]), "No destapé vela y hielo."),
    ],
)
def test_gender_and_number_agree(line, text):
    assert SPANISH.sentences(line) == [text]


def test_its_list_has_400_words_and_its_pictures_have_spanish_names():
    assert len(lists.load("es/classic").words) == 400
    events = play("--language", "es", "--game", "pictures", "--seed", 1, typed=["árbitro, qué hay en 1"])
    names = {each[0] for each in SPANISH.folder.read("things").values()}
    assert set(re.split(", | y | e ", said(events)[-1].removeprefix("Carta uno, ").rstrip("."))) <= names


def test_a_saved_game_keeps_its_language_and_the_flag_deals_another():
    words = play("--language", "es", typed=["zafiro 2"])[1]["words"]
    assert set(words) <= set(lists.load("es/classic").words)
    assert said(play())[0] == said(play("--language", "es"))[0] == "Seguimos con la partida."
    assert "Turno del" in run("key").stdout
    assert of_kind(play("--language", "en"), "dealt")
    assert "Seguimos con la partida." in said(play(typed=["undo"]))


def test_the_computer_and_dictation_are_refused_in_one_sentence_and_change_no_setting():
    settings.remember({"language": "es", "computer": ["blue-spymaster"]})
    before = settings.path().read_bytes()
    events = play(typed=["árbitro, la máquina es jefe rojo", "árbitro, apunta nuestro tablero"])
    computer, dictation = (event["text"] for event in of_kind(events, "refused"))
    assert "solo sabe jugar en inglés" in computer and "no tomo dictado" in dictation
    assert run("play", "--computer", "blue").stderr == f"{computer}\n"
    assert settings.path().read_bytes() == before


def test_a_recognizer_that_does_not_hear_it_is_refused():
    assert "Vosk doesn't hear Español" in run("play", "--language", "es", "--recognizer", "vosk").stderr


def test_until_its_model_is_there_it_is_played_by_typing(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECODENAMES_MODELS", str(tmp_path))
    models.failure_note("parakeet").touch()
    with Playing("--language", "es", "--mute") as game:
        assert "2,5 GB" in game.expect("fault", part="microphone")["text"]
        assert "voicecodenames models parakeet" in game.expect("fault", part="microphone")["text"]
        game.type("zafiro dos")
        assert game.expect("clue")["number"] == 2


def test_the_narrator_has_a_spanish_voice():
    """English would say the J of "jefe" as in "jam"; only the sound can show which was used."""
    sounds = []
    for language in ("en", "es"):
        engine = Engine(Voice(language=language))
        sounds.append(len(engine.render("Jefe rojo, 25.")[0]))
        engine.close()
    assert 0 < min(sounds) < 0.97 * max(sounds)


def test_a_whole_spoken_game(board, tmp_path, parakeet_model):
    team, roles = play(*board)[1]["team"], key()
    own, (bystander, *_), (assassin,) = (cards(roles, role) for role in (team, "bystander", "assassin"))
    script = [
        "Mi pista es océano, dos.",
        f"Yo creo que puede ser {assassin}.",
        f"Elegimos {own[0]}.",
        "Pasamos el turno.",
        "La pista es invierno, para tres.",
        f"Nos quedamos con {bystander}.",
        "Árbitro, ¿qué pasa si sale el asesino?",
        "Música, cuatro.",
        f"Vamos con {own[1]}.",
        f"Nuestra respuesta es {assassin}.",
    ]
    cast = [voices.Voice("ef_dora", accent="es"), voices.Voice("em_alex", accent="es-419")]
    parts = [
        it for at, line in enumerate(script) for it in (silence(4), 0.3 * voices.speak(line, cast[at % 2]))
    ]
    sound = np.concatenate(parts)
    wav.write(tmp_path / "game.wav", sound + np.random.default_rng(0).normal(0, 0.002, len(sound)), RATE)
    events = play(*board, "--input", tmp_path / "game.wav")
    assert [event["word"] for event in of_kind(events, "revealed")] == [own[0], bystander, own[1], assassin]
    assert [event["number"] for event in of_kind(events, "clue")] == [2, 3, 4]
    assert any(event.get("about") == "assassin" for event in events)
    assert of_kind(events, "won")[0]["team"] != team
    assert not (parakeet_model / "model.safetensors").exists()


def test_the_demo_is_heard_to_its_end(parakeet_model):
    result = run("demo", "--language", "es", "--fast", "--json", "--no-browser")
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert [event["word"] for event in of_kind(events, "revealed")] == ["delfín", "isla", "piano", "director"]
    assert not [event for event in of_kind(events, "player") if event["text"].startswith("(")]
