import pytest

from voicecodenames.language.en.lexicon import english
from voicecodenames.players.computer import Computer
from voicecodenames.players.meanings import Meanings
from voicecodenames.words.encoder import Encoder


@pytest.fixture(scope="session")
def meanings(model_folder):
    return Meanings(Encoder(model_folder), english())


@pytest.fixture(scope="session")
def computer(meanings):
    return Computer(meanings, english())
