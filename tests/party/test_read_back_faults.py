"""A card turns only if the table could hear the read-back and be heard. On the real `play` and devices."""

import contextlib
import time

import pytest

from tests.screens.games import Line
from tests.support.playing import Playing, cards, key, of_kind
from tests.support.speech import speak
from voicecodenames.referee.waiting import SCREEN_READ_BACK

BOARD = """garden mirror button rocket pencil castle lemon island dolphin piano trumpet tiger window doctor
candle bridge forest camel jacket ladder pepper robot tunnel wallet spider"""


@pytest.fixture
def start(sound_card, vosk_model, whisper_model, tmp_path):
    """Starts a game that awaits a guess. Its `guess()` says one of the team's cards, and returns it."""
    (tmp_path / "board").write_text("\n".join(BOARD.split()))
    sound_card.echo()
    sound_card.hiss()

    def start(*flags):
        playing = Playing("--board", tmp_path / "board", "--seed", 11, "--vosk-model", vosk_model, *flags)
        game = games.enter_context(playing)
        team = game.expect("dealt")["team"]
        own = iter(cards(key(), team))
        game.type("ocean 9")
        game.expect("clue")
        game.expect("listening")

        def guess():
            card = next(own)
            sound_card.speak(speak(f"We guess {card}."))
            game.expect("pending", 20, word=card)
            return card

        game.guess = guess
        return game

    with contextlib.ExitStack() as games:
        yield start


def test_a_microphone_that_goes_during_the_read_back_cancels_it(start, sound_card):
    game = start()
    for breaks, mends in (
        (sound_card.mute, lambda: sound_card.mute(False)),
        (sound_card.unplug, sound_card.plug_in),
    ):
        game.guess()
        breaks()
        game.expect("said", text="Cancelled.")
        game.expect("fault", part="microphone")
        mends()
        game.expect("recovered", part="microphone")
        game.expect("listening")
    assert not of_kind(game.events, "revealed")


def test_a_suspended_speaker_cancels_and_then_a_screen_stands_in_or_speech_only_proposes(start, sound_card):
    game = start()
    game.guess()
    sound_card.stall(part="speaker")
    game.expect("said", text="Cancelled.")
    game.expect("fault", part="speaker")

    game.guess()
    game.expect("said", text="Tap, or press space, to confirm.")
    game.type("no")
    game.expect("cancelled")
    assert not of_kind(game.events, "revealed")

    with Line(game.table):
        card, shown = game.guess(), time.monotonic()
        game.expect("revealed", word=card)
        assert time.monotonic() - shown > SCREEN_READ_BACK / 2


def test_a_narrator_that_is_muted_on_purpose_is_no_lost_speaker(start):
    game = start("--mute")
    game.expect("revealed", word=game.guess())
