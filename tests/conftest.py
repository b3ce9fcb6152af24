"""Keeps every test away from the user's games, settings, models, sound card and browser."""

import contextlib
import os

import pytest

from tests.support.models import CACHE, vosk_for_tests
from tests.support.sound_card import SoundCard
from voicecodenames.hearing import loading
from voicecodenames.language.language import Language
from voicecodenames.party.questions import load_topics
from voicecodenames.store import models
from voicecodenames.words import encoder


@pytest.hookimpl(tryfirst=True)  # before -m is applied
def pytest_collection_modifyitems(items):
    for item in items:
        if "sound_card" in item.fixturenames:
            item.add_marker("live")


@pytest.fixture(scope="session", autouse=True)
def _private_machine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("machine")
    (folder / "no-cards.conf").touch()
    with pytest.MonkeyPatch.context() as patch:
        for variable in [name for name in os.environ if name.startswith("VOICECODENAMES_")]:
            patch.delenv(variable)
        patch.setenv("VOICECODENAMES_HOME", str(folder / "home"))
        patch.setenv("VOICECODENAMES_MODELS", str(CACHE / "models"))
        patch.setenv("ALSA_CONFIG_PATH", str(folder / "no-cards.conf"))
        patch.setenv("PULSE_SERVER", f"unix:{folder / 'no-server'}")
        patch.setenv("BROWSER", "true")
        # So that no test asks Vosk's site for the model. Those that need it use `vosk_model`.
        models.failure_note("vosk").parent.mkdir(parents=True, exist_ok=True)
        models.failure_note("vosk").touch()
        yield


@pytest.fixture(autouse=True)
def home(_private_machine, tmp_path_factory, monkeypatch):
    """This test's own VOICECODENAMES_HOME."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("VOICECODENAMES_HOME", str(folder))
    monkeypatch.setenv(models.own_variable("vosk"), "")  # so that `--vosk-model` ends with the test
    return folder


@pytest.fixture(scope="session")
def vosk_model():
    """A folder to pass as `--vosk-model`. Without it, the product finds no Vosk."""
    return vosk_for_tests()


@pytest.fixture(scope="session")
def whisper_model(_private_machine):
    return models.fetch("whisper", retry=True)


@pytest.fixture(scope="session")
def model_folder(_private_machine):
    return models.fetch(encoder.MODEL, retry=True)


@pytest.fixture(scope="session")
def phrases(model_folder):
    """English, with its topics."""
    phrases = Language().phrases
    load_topics(phrases, pytest.fail)
    return phrases


@pytest.fixture(scope="session")
def topics(phrases):
    """For another `Phrases`' `topic_of`."""
    return phrases.topic_of


@pytest.fixture(scope="session")
def parakeet_model(_private_machine):
    """Built already, so that no test's patience has to cover that."""
    folder = models.fetch("parakeet", retry=True)
    loading.load("parakeet", folder)
    return folder


@pytest.fixture(scope="session")
def piper_model(_private_machine):
    return models.fetch("piper", retry=True)


@pytest.fixture
def sound_card(monkeypatch):
    """A virtual microphone and speaker, for this process and its children."""
    with contextlib.closing(SoundCard()) as card:
        card.start()
        for name, value in card.variables.items():
            monkeypatch.setenv(name, value)
        yield card
