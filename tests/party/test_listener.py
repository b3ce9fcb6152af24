"""What the listener lets through, of what an ear says that it heard."""

import asyncio
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest

from voicecodenames.audio.samples import RATE
from voicecodenames.hearing.ear import Began, Judged
from voicecodenames.party.listener import Listener
from voicecodenames.referee.commands import Act, Command, Heard
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.referee.signals import SpeechJudged

GUESSING = Listening(Stage.GUESS, ("melon", "polish"))
ASKING = replace(GUESSING, asking=True, about=Command(Act.GUESS, "melon"))


@pytest.mark.parametrize(
    ("act", "began_after", "meant"),
    [(Act.YES, 0.1, None), (Act.YES, 0.6, 0.5), (Act.YES, 1.2, 1.0), (Act.NO, 0.1, 1.0)],
)
def test_a_yes_is_sure_only_once_the_question_could_be_heard(act, began_after, meant):
    heard = Heard(Command(act))
    ear, party = Mock(**{"unknown.return_value": ()}), Mock()
    listener = Listener(ear, party)
    # Other sound began at once, as what is left of the narrator's voice may.
    judged = Judged(0, heard, 0, age=2 - began_after)
    moments = [(0, GUESSING, []), (0.05, ASKING, [Began(0)]), (2, ASKING, [judged])]
    for party.now, party.referee.listening.return_value, ear.feed.return_value in moments:
        asyncio.run(listener.hear(np.zeros(RATE // 20, np.float32)))
    party.step.assert_called_with(SpeechJudged(meant and replace(heard, meant=meant), 0))
