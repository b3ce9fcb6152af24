from voicecodenames.party.talk_button import LONGEST_HOLD, TalkButton


def test_it_stays_down_until_the_speech_at_its_release_is_judged():
    button = TalkButton()
    button.press(0)
    assert not button.comes_up(5, in_speech=False)
    button.release(5)
    assert not button.comes_up(5.1, in_speech=False)  # the ear may not have noticed the last word yet
    assert not button.comes_up(6, in_speech=True)
    assert button.comes_up(6.1, in_speech=False)
    assert not button.comes_up(6.2, in_speech=False)


def test_neither_endless_talk_nor_a_lost_release_keeps_it_down():
    button = TalkButton()
    button.press(0)
    assert button.comes_up(LONGEST_HOLD + 5, in_speech=True)
    button.release(40)
    assert not button.comes_up(50, in_speech=False)
