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
    ("act", "began_after", "counts"), [(Act.YES, 0.1, False), (Act.YES, 0.8, True), (Act.NO, 0.1, True)]
)
def test_a_yes_that_began_before_the_question_could_be_heard_does_not_answer_it(act, began_after, counts):
    heard = Heard(Command(act))
    ear, party = Mock(**{"unknown.return_value": ()}), Mock()
    listener = Listener(ear, party)
    # Other sound began at once, as what is left of the narrator's voice may.
    judged = Judged(0, heard, 0, age=2 - began_after)
    moments = [(0, GUESSING, []), (0.05, ASKING, [Began(0)]), (2, ASKING, [judged])]
    for party.now, party.referee.listening.return_value, ear.feed.return_value in moments:
        asyncio.run(listener.hear(np.zeros(RATE // 20, np.float32)))
    party.step.assert_called_with(SpeechJudged(heard if counts else None, 0))
