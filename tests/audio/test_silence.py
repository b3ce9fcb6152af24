from voicecodenames.audio.silence import Silence


def warnings(*stretches):
    """Takes seconds of sound and of silence by turns; gives the times at which a warning begins."""
    silence, times, now = Silence(), [], 0
    for index, seconds in enumerate(stretches):
        for _ in range(round(seconds * 4)):
            before = silence.suspicious
            silence.add(0.25, silent=index % 2 == 1)
            now += 0.25
            if silence.suspicious and not before:
                times.append(now)
    return times


def test_a_microphone_that_never_makes_a_sound_is_reported_once():
    assert warnings(0, 600) == [4]


def test_a_switch_on_the_microphone_is_reported_each_time_that_it_is_pressed():
    assert warnings(10, 20, 60, 20, 300, 20) == [14, 94, 414]


def test_a_gate_between_short_remarks_is_not_reported():
    assert warnings(0, 1, *[2, 30] * 50) == []


def test_a_gate_between_long_remarks_is_reported_once():
    assert len(warnings(*[12, 10] * 50)) == 1


def test_a_short_gap_is_not_reported():
    assert warnings(60, 3.5, 60) == []
