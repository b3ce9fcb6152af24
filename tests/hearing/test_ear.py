"""The real recognizers, on synthetic speech."""

from dataclasses import replace

import numpy as np
import pytest

from bench.simulation import lines, scenes
from tests.support.speech import silence
from voicecodenames.audio.samples import RATE
from voicecodenames.hearing.ear import Began, Judged
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.confirming import is_enquiry, is_sure
from voicecodenames.referee.listening import Listening, Stage

each_recognizer = pytest.mark.parametrize("ear", ["both", "vosk", "whisper"], indirect=True)

BOARD = (
    "whale",
    "pass",
    "stop",
    "two",
    "ice cream",
    "ice",
    "café",
    "t-rex",
    "007",
    "snow",
    *lines.BOARD[:15],
)
GUESSING = Listening(Stage.GUESS, BOARD)
CLUEING = Listening(Stage.CLUE, BOARD)
ASKING = replace(GUESSING, asking=True, about=Command(Act.GUESS, "camel"))
WHALE = Command(Act.GUESS, "whale")
OCEAN = Command(Act.CLUE, "ocean", 2)
NO = Command(Act.NO)


def say(text, voice="flite:rms"):
    sound = scenes.speak(text, voice)
    return sound * (0.1 / scenes.loudest(sound))


def spoken(sound):
    """Less the silence at its ends."""
    loud = np.flatnonzero(np.abs(sound) > 0.03)
    return sound[loud[0] : loud[-1]]


def together(first, second, lag):
    second = np.concatenate([silence(lag), second])
    size = max(len(first), len(second))
    return np.pad(first, (0, size - len(first))) + np.pad(second, (0, size - len(second)))


def apart(*texts, gap=3.0):
    return [part for text in texts for part in (say(text), silence(gap))]


def commands(heard):
    return [one.command for one in heard]


def sure(heard):
    return [one.command for one in heard if is_sure(one) and one.command.act is not Act.NO_SUCH_CARD]


def reading_back(card):
    return replace(GUESSING, objectable=True, about=Command(Act.GUESS, card))


def taken(ear, heard):
    """One recognizer alone may ask where two are sure."""
    return sure(heard) if len(ear.recognizers) == 2 else commands(heard)


@each_recognizer
def test_every_lead_gives_a_guess(ear, hear):
    said = [lead.format("whale") for lead in (*lines.GUESSES, "Referee, {}.")]
    assert taken(ear, hear(GUESSING, *apart(*said), hiss=0)) == [WHALE] * len(said)


@pytest.mark.parametrize("ear", ["both", "vosk"], indirect=True)
def test_clues_with_and_without_a_lead(hear):
    heard = hear(
        CLUEING, *apart("Kitchen, two.", "My clue is winter, three.", "Animal for one.", "Garden, unlimited.")
    )
    assert [(c.word, c.number) for c in commands(heard)] == [
        ("kitchen", 2),
        ("winter", 3),
        ("animal", 1),
        ("garden", "unlimited"),
    ]
    assert is_sure(heard[1])


@pytest.mark.parametrize("ear", ["whisper"], indirect=True)
def test_whisper_alone_hears_clues(hear):
    heard = hear(CLUEING, *apart("Kitchen, two.", "My clue is winter, three."))
    assert [(c.word, c.number) for c in commands(heard)] == [("kitchen", 2), ("winter", 3)]


@each_recognizer
def test_talk_about_moves_is_no_move(hear):
    talk = ("I think it's whale.", "Should we guess whale?", "Don't lock in whale.", "Ask the referee.")
    heard = hear(GUESSING, *apart(*talk))
    heard += hear(CLUEING, *apart("Me too.", "Nice one.", "Round two.", "Just one."))
    assert sure(heard) == []
    assert len(heard) <= 1  # a needless question is cheap
    assert commands(hear(GUESSING, say("We guess whale."))) == [WHALE]


@each_recognizer
def test_guesses_in_a_crowd(hear):
    cards = ["anchor", "feather", "hammer", "button", "desert"]
    scene, _ = scenes.mix([say(f"We guess {card}.") for card in cards], "party")
    heard = hear(GUESSING, scene)
    assert {command.word for command in sure(heard)} <= set(cards)
    assert len({command.word for command in commands(heard)} & set(cards)) >= 3


@pytest.mark.parametrize(
    ("said", "command"),
    [
        ("We pass.", Command(Act.PASS)),
        ("Referee, pass.", Command(Act.PASS)),
        ("We guess pass.", Command(Act.GUESS, "pass")),
        ("We guess stop.", Command(Act.GUESS, "stop")),
        ("Final answer, two.", Command(Act.GUESS, "two")),
        ("We guess ice cream.", Command(Act.GUESS, "ice cream")),
        ("We guess ice.", Command(Act.GUESS, "ice")),
        ("We guess cafe.", Command(Act.GUESS, "café")),
        ("We guess tee rex.", Command(Act.GUESS, "t-rex")),
        ("We guess zero zero seven.", Command(Act.GUESS, "007")),
        ("We guess row three, column four.", Command(Act.GUESS, "bench")),
        ("Okay, we guess whale.", WHALE),
        ("Um, we guess whale, please.", WHALE),
        ("Referee, make it three.", Command(Act.MEND, number=3)),
        ("Referee, it's spelled O, C, E, A, N.", Command(Act.MEND, "ocean")),
        ("Referee, the computer is blue spy master.", Command(Act.SEAT_COMPUTER, "blue-spymaster")),
    ],
)
def test_ways_to_say_things(hear, said, command):
    assert commands(hear(GUESSING, say(said))) == [command]


def test_a_turned_card_is_heard_as_itself(hear):
    assert sure(hear(replace(GUESSING, turned=frozenset({"whale"})), say("We guess whale."))) == [WHALE]


def test_a_near_twin_is_the_runner_up(hear):
    (heard,) = hear(Listening(Stage.GUESS, lines.TWINS), say("We guess mail."))
    assert {heard.command.word, heard.runners_up[0]} == {"mail", "nail"}


def test_cards_that_sound_the_same_are_asked_about(hear):
    (heard,) = hear(replace(GUESSING, board=("night", "knight", *BOARD[2:])), say("We guess night."))
    assert not is_sure(heard)
    assert {heard.command.word, heard.runners_up[0]} == {"night", "knight"}


@pytest.mark.parametrize("ear", ["vosk"], indirect=True)
def test_a_sounds_like_spelling_makes_a_name_playable(ear, hear):
    board = ("shivaughnne", *BOARD[1:])
    assert ear.unknown(board) == {"shivaughnne"}
    listening = Listening(Stage.GUESS, board, sounds_like=(("shivaughnne", "she von"),))
    assert commands(hear(listening, say("We guess she von."))) == [Command(Act.GUESS, "shivaughnne")]
    assert ear.unknown(board) == set()


def test_whisper_hears_a_card_that_vosk_does_not_know(recognizers, hear):
    assert not recognizers["vosk"].knows(("squidward",))
    heard = hear(replace(GUESSING, board=("squidward", *BOARD[1:])), say("We guess squidward."))
    assert commands(heard) == [Command(Act.GUESS, "squidward")]


@each_recognizer
def test_pauses_in_mid_command(hear):
    assert commands(hear(GUESSING, say("We guess"), silence(2), say("whale."))) == [WHALE]
    assert commands(hear(GUESSING, say("We guess"), silence(1), say("um"), silence(1), say("whale."))) == [
        WHALE
    ]
    heard = hear(CLUEING, say("Kitchen."), silence(2), say("Three."))
    assert commands(heard) == [Command(Act.CLUE, "kitchen", 3)]


@pytest.mark.parametrize("lead", ["Final answer,", "Locking"])
def test_a_lead_that_is_slurred_or_could_stand_alone_waits_for_its_card(hear, lead):
    assert sure(hear(GUESSING, say(lead), silence(1), say("whale."))) == [WHALE]


def test_a_for_and_a_pause_are_no_four(hear):
    heard = hear(CLUEING, say("Kitchen for"), silence(1), say("two."))
    assert commands(heard) == [Command(Act.CLUE, "kitchen", 2)]
    assert commands(hear(CLUEING, say("Kitchen, four."))) == [Command(Act.CLUE, "kitchen", 4)]


def test_a_second_card_in_the_same_breath_is_kept(hear):
    (heard,) = hear(GUESSING, say("We guess whale, and then hammer."))
    assert (heard.command.word, list(heard.command.later_cards)) == ("whale", ["hammer"])


def test_a_stressed_dont_stays_with_its_move(hear):
    heard = hear(GUESSING, spoken(say("Don't", "flite:slt")), silence(0.15), spoken(say("lock in whale")))
    assert sure(heard) == []
    assert sure(hear(GUESSING, spoken(say("lock in whale")))) == [WHALE]


@pytest.mark.parametrize(("listening", "said"), [(GUESSING, "Whale."), (ASKING, "That one.")])
def test_what_is_as_often_talk_is_heard_and_never_sure(hear, listening, said):
    assert [is_sure(one) for one in hear(listening, say(said))] == [False]


def test_talk_that_ends_on_do_is_no_clue(hear):
    assert sure(hear(CLUEING, *apart("Will do.", "That will do.", "Sometimes people do."))) == []
    assert sure(hear(CLUEING, say("Window, two."))) == [Command(Act.CLUE, "window", 2)]


@each_recognizer
def test_a_command_close_behind_talk(ear, hear):
    talk = say("That is what I would have said as well.", "flite:awb")
    assert taken(ear, hear(GUESSING, talk, silence(0.3), say("We guess whale."))) == [WHALE]
    assert [c.number for c in commands(hear(CLUEING, talk, silence(0.3), say("Kitchen, three.")))] == [3]


def test_moves_while_someone_talks_on(hear):
    talk = say(
        "We drove up on Friday evening and the traffic was dreadful all the way to the coast", "flite:awb"
    )
    assert commands(hear(GUESSING, together(talk / 3.2, say("We guess whale."), 1.5))) == [WHALE]
    (clue,) = hear(CLUEING, together(talk / 3.2, say("My clue is kitchen, three."), 1.2))
    assert clue.command.number == 3


@each_recognizer
def test_a_word_that_only_sounds_like_a_card_is_never_sure(hear):
    listening = replace(GUESSING, board=("kettle", "rocket", "mouse", *BOARD[3:]))
    assert sure(hear(listening, *apart("We guess cattle.", "We guess pocket.", "We guess moose."))) == []
    assert [it.word for it in commands(hear(listening, *apart("We guess kettle.", "We guess mouse.")))] == [
        "kettle",
        "mouse",
    ]


@each_recognizer
def test_a_maybe_is_asked_about_however_clearly_it_is_said(hear):
    heard = hear(GUESSING, *apart("Let's do hammer.", "I guess hammer."))
    assert [(one.command.word, is_sure(one)) for one in heard] == [("hammer", False)] * 2


@each_recognizer
def test_what_is_said_with_the_button_held_needs_no_lead_and_gets_an_answer(hear):
    heard = hear(
        replace(GUESSING, addressed=True),
        *apart("Hammer.", "How many guesses are left?", "It rained all day."),
    )
    assert commands(heard)[:2] == [Command(Act.GUESS, "hammer"), Command(Act.ASK_GUESSES_LEFT)]
    assert [is_enquiry(one.command.act) for one in heard[2:]] == [True]


def test_pictures_are_picked_by_their_numbers(hear):
    listening = Listening(Stage.GUESS, tuple(map(str, range(1, 21))))
    said = ("We guess card seven.", "We guess seventeen.", "We pick number twelve.", "We still need three.")
    assert [command.word for command in commands(hear(listening, *apart(*said)))] == ["7", "17", "12"]


def test_a_word_and_one_in_a_conversation_is_only_asked_about(hear):
    talk, said = say("Which of them did you mean?", "flite:awb"), say("Purple one.")
    assert sure(hear(CLUEING, talk, silence(1.2), said)) == []
    assert sure(hear(CLUEING, said)) == [Command(Act.CLUE, "purple", 1)]


def test_a_yes_from_the_back_of_the_room_confirms_nothing(hear):
    yes = say("Yes.")
    assert sure(hear(ASKING, silence(3), yes / 4, hiss=0.01)) == []
    assert sure(hear(ASKING, silence(3), yes, hiss=0.01)) == [Command(Act.YES)]


@pytest.mark.parametrize("lag", [0.0, 0.1, 1.0])
def test_two_people_saying_one_guess_give_one_card(hear, lag):
    both = together(say("We guess whale."), say("We guess whale.", "flite:slt"), lag)
    assert commands(hear(GUESSING, both)) == [WHALE]


@each_recognizer
def test_answers(hear):
    heard = hear(ASKING, *apart("Yes.", "No.", "Candle.", "No, candle."))
    assert commands(heard) == [Command(Act.YES), NO, *[Command(Act.GUESS, "candle")] * 2]


@each_recognizer
@pytest.mark.parametrize("objection", ["No, no, no!", "Wait, wait!"])
def test_objections(hear, objection):
    assert NO in commands(hear(reading_back("camel"), say(objection)))


def test_an_objection_that_runs_on_into_talk(hear):
    long = "No wait, I meant the one next to it, the one that we were talking about just before you came in."
    for said in ("Wait, I meant the other one.", long):
        assert NO in commands(hear(reading_back("camel"), say(said)))


def test_even_a_soft_remark_holds_up_a_read_back(events):
    events(GUESSING, say("We guess camel."))
    began, judged = events(reading_back("camel"), say("That was my sister.", "flite:slt") / 5)
    assert isinstance(began, Began) and judged.heard is None


def test_only_a_plain_no_takes_back_a_clue(hear):
    listening = replace(GUESSING, objectable=True, about=OCEAN)
    assert sure(hear(listening, *apart("No idea.", "Wait.", "No."))) == [NO]


def test_a_no_that_goes_on_into_talk_takes_no_clue_back(hear):
    listening = replace(GUESSING, objectable=True, about=OCEAN)
    assert sure(hear(listening, say("No, no."), silence(0.45), say("Look at the corner."))) == []
    assert sure(hear(listening, say("No, no."))) == [NO]


@pytest.mark.parametrize("voice", ["flite:rms", "flite:slt"])
def test_a_number_that_is_said_far_more_softly_still_makes_the_clue(hear, voice):
    heard = hear(
        CLUEING, say("My clue is kitchen,", voice), silence(0.3), say("three.", voice) / 3, hiss=0.012
    )
    assert [(one.command.act, one.command.number) for one in heard] == [(Act.CLUE, 3)]


@pytest.mark.parametrize("voice", ["flite:rms", "flite:slt"])
@pytest.mark.parametrize(("said", "number"), [("two.", 2), ("three.", 3)])
def test_a_number_that_drowns_in_the_noise_is_right_or_asked_for(hear, voice, said, number):
    (heard,) = hear(
        CLUEING, say("My clue is kitchen,", voice), silence(0.3), say(said, voice) / 5, hiss=0.012
    )
    assert heard.command.act in (Act.CLUE, Act.NO_NUMBER)
    assert heard.command.number in (number, None) or not is_sure(heard)


def test_a_word_that_the_spotter_takes_for_several_still_makes_a_clue(hear):
    words = ("Crocodile", "Porcupine", "Avocado")
    said = [part for word in words for part in (say(word), silence(0.9), say("three."), silence(3))]
    assert [(command.act, command.number) for command in sure(hear(CLUEING, *said))] == [(Act.CLUE, 3)] * 3


@pytest.mark.parametrize("voice", ["flite:rms", "flite:slt"])
def test_short_answers_in_other_words(hear, voice):
    said = [part for text in ("Yeah.", "Nope.", "Yep.") for part in (say(text, voice), silence(3))]
    assert [command.act for command in commands(hear(ASKING, *said))] == [Act.YES, Act.NO, Act.YES]


def test_music_a_quiet_voice_and_a_shout(hear):
    time = np.arange(8 * RATE) / RATE
    notes = 220 * 2 ** (np.array([0, 4, 7, 12, 9, 5, 7, 2])[(2 * time).astype(int) % 8] / 12)
    music = sum(np.sin(2 * np.pi * notes * n * time) / n for n in range(1, 6)) * np.exp(-3 * (time % 0.5))
    guess = say("We guess whale.")
    assert commands(hear(GUESSING, together(0.03 * music, guess, 5))) == [WHALE]
    assert commands(hear(GUESSING, say("What do you all think?"), silence(1), guess / 10)) == [WHALE]
    assert commands(hear(GUESSING, np.clip(guess * 25, -1, 1))) == [WHALE]


@pytest.mark.parametrize("stage", [stage for stage in Stage if stage is not Stage.DICTATION])
def test_the_referee_can_be_called_in_every_stage_of_a_game(hear, stage):
    heard = hear(
        Listening(stage, BOARD), *apart("Referee, resume.", "Referee, whose turn?", "The referee is slow.")
    )
    assert sure(heard) == [Command(Act.RESUME), Command(Act.TURN)]


@pytest.mark.parametrize("ear", ["both", "vosk"], indirect=True)
def test_a_clear_move_out_of_turn_is_reported(hear):
    assert commands(hear(CLUEING, say("We guess whale."))) == [WHALE]


def test_unbroken_talk_is_still_judged_every_few_seconds(events):
    talk = np.concatenate([say(text.format("whale", "ice")) for text in lines.TALK[:14]])
    happened = events(replace(GUESSING, serial=7), talk)
    assert len(happened) >= 4
    for began, judged in zip(happened[::2], happened[1::2], strict=True):
        assert isinstance(began, Began)
        assert isinstance(judged, Judged) and judged.serial == 7
        assert not (judged.heard and is_sure(judged.heard))
        assert judged.at - began.at <= 5.6


def test_a_call_is_heard_as_well_after_other_voices_have_talked_for_long(hear):
    """A recognizer adapts to the voices that it has heard, and keeps that from one utterance to the next."""
    voices = ("flite:awb", "flite:slt", "espeak:en-us")
    talk = [say(text.format("whale", "ice"), voices[at % 3]) for at, text in enumerate(lines.TALK[:30])]
    hear(CLUEING, *(part for line in talk for part in (line, silence(0.8))))
    heard = hear(CLUEING, *apart("Referee, resume.", "Referee, whose turn?"))
    assert sure(heard) == [Command(Act.RESUME), Command(Act.TURN)]


def test_skipping_forgets_half_a_command(ear, hear):
    ear.expect(GUESSING)
    assert ear.feed(np.concatenate([silence(1), say("We guess")])) == [Began(pytest.approx(1.1, abs=0.1))]
    ear.skip(10)
    began, judged = ear.feed(np.concatenate([say("whale."), silence(2)]))
    assert began.at > 11
    assert not (judged.heard and is_sure(judged.heard))


def test_the_meter_follows_the_sound(ear):
    levels = []
    for loudness in (0, 0.01, 1):
        ear.feed(np.full(160, loudness, np.float32))
        levels.append(ear.level)
    assert levels == [0, pytest.approx(1 / 3, abs=0.01), 1]


def test_of_two_cards_that_sound_alike_the_one_that_fits_the_clue_is_likelier(hear):
    board = ("bat", "cat", "hat", *BOARD[3:])
    scene, _ = scenes.mix([say("We guess cat.")], "party")
    (unaided,), (aided,) = (hear(replace(GUESSING, board=board, clue=clue), scene) for clue in ("", "kitten"))
    assert aided.command.word == "cat"
    assert aided.which > unaided.which
    assert aided.meant == pytest.approx(unaided.meant, abs=0.05)


@pytest.mark.parametrize("ear", ["both", "vosk"], indirect=True)
def test_chatter_over_a_read_back_is_no_objection_but_a_protest_or_a_cry_is(hear):
    reading_back = replace(GUESSING, objectable=True, about=WHALE)
    chatter = ("Somebody should open a window in the kitchen before long.", "My sister is coming on Sunday.")
    assert commands(hear(reading_back, *apart(*chatter))) == []
    for protest in ("Oi!", "That is really not what anybody here wanted.", "Hang on."):
        assert commands(hear(reading_back, say(protest)))[:1] == [Command(Act.NO)], protest
