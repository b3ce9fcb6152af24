import pytest

from voicecodenames.players.computer import MODEL, Computer
from voicecodenames.players.encoder import Encoder
from voicecodenames.players.meanings import Meanings
from voicecodenames.store import models
from voicecodenames.words.lexicon import english


@pytest.fixture(scope="session")
def model_folder(_private_machine):
    return models.fetch(MODEL, retry=True)


@pytest.fixture(scope="session")
def meanings(model_folder):
    return Meanings(Encoder(model_folder), english())


@pytest.fixture(scope="session")
def computer(meanings):
    return Computer(meanings, english())
