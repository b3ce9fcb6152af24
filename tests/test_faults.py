"""The running game on the virtual sound card, while its parts break and come back."""

import numpy as np
import pytest

from tests.support.playing import Playing, cards, key
from tests.support.processes import children
from tests.support.speech import speak
from tests.support.waiting import wait_for

BOARD = """pirate castle dragon engine forest guitar honey island jacket kitchen lemon mountain napkin
orange penguin rocket sandwich tiger umbrella volcano window yogurt zebra diamond elephant"""


class Evening:
    """A game in which the first team may guess on and on."""

    def __init__(self, game, sound_card):
        self.game, self.card = game, sound_card
        team = game.expect("dealt")["team"]
        self.agents = cards(key(), team)
        game.type("weather unlimited")
        game.expect("clue")
        game.expect("listening")

    def is_told_of(self, part):
        text = self.game.expect("fault", part=part)["text"]
        self.game.expect("said", text=text)
        return text

    def types_a_guess(self):
        word = self.agents.pop()
        self.game.type(word)
        self.game.expect("revealed", word=word)
        self.game.expect("listening")

    def speaks_a_guess(self):
        word = self.agents.pop()
        recording = self.card.record()
        self.card.speak(speak(f"We guess {word}.", "rms"))
        self.game.expect("pending", word=word)
        wait_for(lambda: np.abs(recording()).max() > 0.1)
        self.game.expect("revealed", word=word)


@pytest.fixture
def evening(sound_card, vosk_model, home):
    (home / "board.txt").write_text("\n".join(BOARD.split()))
    (home / "settings.toml").write_text("rate = 2\n")  # the referee talks in real time
    sound_card.hiss()
    flags = ["--recognizer", "vosk", "--vosk-model", vosk_model, "--board", home / "board.txt", "--seed", 1]
    with Playing(*flags) as game:
        yield Evening(game, sound_card)
    assert game.errors == ""


def test_the_game_outlasts_a_muted_microphone_a_stalled_one_and_a_hung_voice(evening, sound_card):
    sound_card.mute()
    assert "muted" in evening.is_told_of("microphone")
    evening.types_a_guess()
    sound_card.mute(False)
    evening.game.expect("recovered", part="microphone")

    sound_card.stall()
    (voice,) = children("synthesis", evening.game.process.pid)
    voice.suspend()
    assert "stopped" in evening.is_told_of("microphone")
    assert "voice" in evening.is_told_of("speaker")
    evening.types_a_guess()
    assert {"event": "recovered", "part": "speaker"} in evening.game.events
    sound_card.stall(False)
    evening.game.expect("recovered", part="microphone")
    evening.speaks_a_guess()


def test_the_game_outlasts_the_sound_server(evening, sound_card):
    def parts(kind):
        return {event["part"] for event in evening.game.events if event["event"] == kind}

    sound_card.kill()
    wait_for(lambda: parts("fault") == {"microphone", "speaker"})
    evening.types_a_guess()
    said = {event["text"] for event in evening.game.events if event["event"] == "said"}
    assert {event["text"] for event in evening.game.events if event["event"] == "fault"} <= said
    sound_card.start()
    sound_card.hiss()
    wait_for(lambda: parts("recovered") == {"microphone", "speaker"})
    evening.speaks_a_guess()


def test_without_any_sound_card_the_game_says_why_and_is_typed(vosk_model):
    with Playing("--recognizer", "vosk", "--vosk-model", vosk_model) as game:
        game.expect("dealt")
        game.type("weather 2")
        game.expect("clue", word="weather")
        for part in ("microphone", "speaker"):
            fault = {"event": "fault", "part": part, "text": f"No {part} was found; plug one in."}
            wait_for(lambda fault=fault: fault in game.events)
    assert game.errors == ""
