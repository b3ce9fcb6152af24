import pytest

from voicecodenames.players.computer import MODEL, open_computer
from voicecodenames.store import models
from voicecodenames.words.lexicon import english


@pytest.fixture(scope="session")
def model_folder(_private_machine):
    return models.fetch(MODEL, retry=True)


@pytest.fixture(scope="session")
def computer(model_folder):
    return open_computer(english())
