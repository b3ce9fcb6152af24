import pytest

from tests.support.table import ASSASSIN, RED, Table, heard, kinds
from voicecodenames.game.events import Phase
from voicecodenames.referee import signals
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.listening import Stage


def test_a_clue_is_read_back():
    table = Table()
    (event,) = table.say("clue", "ocean", 2)
    assert {
        "event": "clue",
        "team": "red",
        "word": "ocean",
        "number": 2,
        "legal": True,
    }.items() <= event.items()
    assert "Ocean, two. Red guesses." in " ".join(table.said)


def test_a_doubtful_word_is_not_said_and_never_judged():
    table = Table()
    (event,) = table.say("clue", "piano", 2, word_sure=False)
    assert event["legal"]
    assert "A clue for two." in table.said
    assert "iano" not in " ".join(table.said)


def test_a_doubtful_clue_can_be_said_again():
    table = Table()
    table.say("clue", "motion", 2, word_sure=False)
    table.say("clue", "ocean", 2)
    assert [(clue.word, clue.doubtful) for clue in table.view.clues] == [("ocean", False)]


def test_no_takes_back_a_clue_only_just_after_it():
    table = Table()
    table.say("clue", "ocean", 2)
    assert table.say("no", sure=False) == []
    assert kinds(table.say("no")) == ["undone"]
    table.say("clue", "ocean", 2)
    table.wait(3.5)
    assert table.say("no") == []
    assert table.view.phase is Phase.GUESS


def test_a_clue_is_mended_until_the_first_guess(table):
    assert table.type("referee, make it three")[0]["number"] == 3
    assert table.type("referee, it's spelled S E A")[0]["word"] == "sea"
    assert table.view.guesses_left == 4
    assert kinds(table.type("referee, wrong clue", "sea 1", "whale", "referee, make it two")) == [
        *("undone", "clue", "revealed", "refused")
    ]


def test_an_illegal_clue_is_pointed_out_and_stands():
    table = Table()
    assert table.say("clue", "shoe", 1)[0]["legal"] is False
    assert "Shoe is part of horseshoe. Blue can say: Referee, penalty." in " ".join(table.said)
    assert kinds(table.type("whale")) == ["revealed"]


def test_a_guessed_word_is_no_longer_banned(table):
    assert table.type("whale", "we pass", "whale 1")[-1]["legal"]


@pytest.mark.parametrize("word", ["night", "knight"])
def test_a_spoken_homophone_is_spelled_before_it_is_judged(word):
    table = Table()
    assert table.say("clue", word, 1)[0]["legal"]
    assert "Spymaster, please spell it." in table.said
    assert table.say("mend", word)[0]["legal"] is (word == "night")


def test_a_guess_is_read_back_and_turned_after_the_moment_to_object(table):
    assert table.say("guess", "whale") == [{"event": "pending", "command": "guess", "word": "whale"}]
    assert table.said[-1] == "Whale."
    assert table.wait(1.1) == []
    assert kinds(table.wait(0.1)) == ["revealed"]
    assert table.said[-3:] == ["Whale.", "Red!", "Guess on, or pass."]


def test_a_move_is_saved_before_it_is_told(table):
    table.effects.clear()
    table.type("whale")
    told = [effect for effect in table.effects if not isinstance(effect, signals.Hush)]
    assert isinstance(told[0], signals.Save)


def test_the_moment_runs_from_the_end_of_the_read_back(table):
    table.slow_narrator = True
    table.say("guess", "whale")
    assert table.wait(5) == table.step(signals.NarratorDone()) == table.wait(1.1) == []
    assert kinds(table.wait(0.1)) == ["revealed"]


@pytest.mark.parametrize("objection", [heard("no"), heard("undo")])
def test_speech_begun_in_time_holds_the_card_and_can_cancel_it(table, objection):
    table.say("guess", "whale")
    table.wait(1.1)
    table.step(signals.SpeechBegan())
    assert table.wait(3) == []
    assert kinds(table.judge(objection) + table.wait(9)) == ["cancelled"]
    assert (table.said[-1], table.view.phase) == ("Cancelled.", Phase.GUESS)


def test_speech_that_is_never_judged_cancels(table):
    table.say("guess", "whale")
    table.step(signals.SpeechBegan())
    assert kinds(table.wait(15)) == ["cancelled"]


def test_a_microphone_fault_cancels(table):
    table.say("guess", "whale")
    assert kinds(table.step(signals.Deafened()) + table.wait(5)) == ["cancelled"]


@pytest.mark.parametrize("gap", [0.3, 2])
def test_two_people_saying_one_guess_turn_one_card(table, gap):
    table.say("guess", "whale")
    table.wait(gap)
    table.say("guess", "whale")
    table.wait(9)
    assert list(table.view.revealed) == ["whale"]


def test_a_second_card_during_a_read_back_stops_both(table):
    table.say("guess", "whale")
    assert kinds(table.say("guess", "boat") + table.wait(9)) == ["cancelled", "asked"]


def test_a_stale_result_is_dropped(table):
    old = table.referee.listening().serial
    table.type("whale")
    assert table.step(signals.SpeechJudged(heard("guess", "boat"), old)) == []


def test_a_question_is_the_read_back_and_a_yes_turns_the_card_once_the_time_to_object_has_run(table):
    (asked,) = table.say("guess", "boat", sure=False)
    assert asked == {"event": "asked", "text": "Did you say boat?", "command": "guess", "word": "boat"}
    assert table.wait(0.5) + table.say("yes") + table.wait(0.6) == []
    assert kinds(table.wait(0.1)) == ["revealed"]
    assert "Boat." not in table.said


def test_a_yes_over_the_question_leaves_the_whole_time_to_object(table):
    table.slow_narrator = True
    table.say("guess", "boat", sure=False)
    assert table.say("yes") + table.wait(3) + table.step(signals.NarratorDone()) + table.wait(1.1) == []
    assert kinds(table.say("no") + table.wait(5)) == ["cancelled"]


def test_a_yes_that_is_doubtful_or_follows_other_talk_gets_a_read_back(table):
    table.say("guess", "boat", sure=False)
    assert kinds(table.say("yes", sure=False) + table.wait(2.1)) == ["pending"]
    table.wait(1)
    table.say("guess", "whale", sure=False)
    table.speak("Who wants more cake?")
    assert kinds(table.say("yes")) == ["pending"]


def test_two_doubtful_yeses_do_not_make_a_sure_one(table):
    table.say("new-game")
    events = table.say("yes", sure=False) + table.say("yes", sure=False)
    assert [(event["text"], event["command"]) for event in events] == [("Was that a yes?", "new-game")] * 2
    assert signals.DealAgain() not in table.effects


def test_a_move_too_faint_to_heed_is_asked_about_when_it_is_said_again(table):
    assert table.say("guess", "boat", meant=0.2) == []
    assert kinds(table.say("guess", "boat", meant=0.2)) == ["asked"]


def test_the_echo_of_a_question_does_not_take_its_place():
    table = Table()
    table.slow_narrator = True
    table.say("clue", "football", 2, sure=False)
    assert table.say("clue", "ball", 1, sure=False) == []
    assert table.say("yes")[0]["number"] == 2


def test_a_question_that_is_put_again_is_asked_again(table):
    assert table.say("guess", "boat", sure=False) == table.say("repeat")


def test_a_question_lapses_after_six_seconds(table):
    table.say("guess", "boat", sure=False)
    table.wait(5.9)
    assert table.referee.listening().asking
    table.wait(0.1)
    assert table.say("yes") + table.wait(5) == []


def test_a_new_move_replaces_a_question(table):
    table.say("guess", "coat", sure=False)
    table.say("guess", "boat")
    table.wait(2)
    assert list(table.view.revealed) == ["boat"]


def test_a_cancelled_card_heard_again_is_a_question_and_then_the_runner_up(table):
    table.say("guess", "coat")
    table.say("no")
    assert table.say("guess", "coat", runners_up=("boat",))[0]["text"] == "Did you say coat?"
    assert table.say("no")[0]["text"] == "Did you say boat?"
    table.say("yes")
    table.wait(2)
    assert list(table.view.revealed) == ["boat"]


def test_a_pass_is_taken_at_once_and_no_takes_it_back_only_just_after(table):
    assert table.say("pass") == [{"event": "refused", "text": "One guess is owed."}]
    table.type("whale")
    assert kinds(table.say("pass") + table.wait(2.9) + table.say("no")) == ["turn", "undone"]
    assert (table.view.team, table.view.guesses_left) == ("red", 2)
    assert kinds(table.say("pass") + table.wait(3) + table.say("no")) == ["turn"]


def test_the_computer_waits_until_a_pass_can_no_longer_be_taken_back():
    table = Table(computer=("blue-spymaster",))
    table.type("ocean 2", "whale")
    table.say("pass")
    assert not table.referee.computer_may_move
    table.wait(3)
    assert table.referee.computer_may_move


def test_a_typed_guess_before_the_clue_is_refused():
    assert Table().type("whale")[0]["text"] == "I missed the clue. Spymaster, once more?"


@pytest.mark.parametrize(("act", "outcome"), [("undo", "undone"), ("penalty", "turn")])
def test_undo_and_penalty_ask_first_when_spoken(table, act, outcome):
    assert kinds(table.say(act) + table.say("no")) == ["asked"]
    assert kinds(table.say(act) + table.say("yes")) == ["asked", outcome]


def test_a_new_game_asks_first_when_spoken(table):
    table.say("new-game")
    assert signals.DealAgain() not in table.effects
    table.say("yes")
    assert signals.DealAgain() in table.effects


def test_a_cover_is_named_aloud_and_a_guess_in_its_place_is_a_question(table):
    table.type("penalty")
    assert table.say("guess", "castle")[0]["text"] == "Cover castle?"
    assert kinds(table.say("cover", "tiger") + table.wait(2)) == ["pending", "revealed"]
    assert (table.view.team, table.view.phase) == ("blue", Phase.CLUE)


def test_paused_it_hears_only_resume(table):
    table.say("pause")
    assert table.referee.listening().stage is Stage.PAUSED
    assert table.say("guess", "whale") + table.wait(5) == []
    assert kinds(table.type("whale")) == ["refused"]
    table.say("resume", sure=False)
    assert kinds(table.type("whale")) == ["revealed"]


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("score", "Red has eight agents left. Blue has eight agents left."),
        ("what was the clue", "Ocean, two."),
        ("whose turn", "Red"),
        ("repeat", "Whale. Red!"),
        ("read the board", "Row one. Boat. Ice cream. Horseshoe. Knight. Row two. Piano."),
        ("help", "We guess"),
        ("show the key", "stays secret"),
    ],
)
def test_questions_to_the_referee(table, command, answer):
    table.type("whale")
    table.said.clear()
    table.type(f"referee, {command}")
    assert answer in " ".join(table.said)


def test_no_turn_follows_a_win(table):
    assert kinds(table.type(ASSASSIN)) == ["revealed", "won"]
    assert signals.Chime("assassin") in table.effects


def test_a_phrase_is_taught_once_and_lines_vary_and_are_short():
    table = Table()
    for card in RED[:3]:
        table.type("clue 1", card, "we pass", "clue 1", "undo", "undo", "we pass", "clue 1", "penalty")
    assert table.said.count("Say: We guess, and the card.") == 1
    assert {"Red!", "It's red!"} <= set(table.said)
    assert max(len(line.split()) for line in table.said) <= 9


def test_with_tap_to_confirm_speech_only_proposes():
    table = Table(tap_to_confirm=True)
    assert kinds(table.say("clue", "ocean", 2) + table.say("yes") + table.wait(10)) == ["pending"]
    assert kinds(table.step(signals.Touched(Command(Act.YES)))) == ["clue"]
    assert kinds(table.say("guess", "whale") + table.wait(30)) == ["pending", "cancelled"]
    assert kinds(table.say("guess", "whale") + table.type("")) == ["pending", "revealed"]


def test_with_clue_lead_the_ear_wants_no_bare_clue():
    assert Table().referee.listening().bare_clues
    assert not Table(clue_lead=True).referee.listening().bare_clues


def test_a_timer_that_someone_starts_ends_no_turn(table):
    table.type("start the timer")
    assert table.wait(59) == []
    assert kinds(table.wait(2)) == ["time"]
    assert (table.said[-1], table.view.team) == ("Time's up.", "red")


def test_the_groups_limit_starts_when_they_are_ready_pauses_and_ends_the_turn():
    table = Table(turn_seconds=30)
    assert table.wait(60) == []
    table.type("spymasters ready")
    table.wait(20)
    table.type("ocean 2", "pause")
    table.wait(60)
    table.type("resume")
    assert table.wait(9) == []
    assert kinds(table.wait(2)) == ["time", "turn"]


def test_the_limit_lets_a_guess_that_was_in_time_finish():
    table = Table(turn_seconds=10)
    table.type("ocean 2")
    table.wait(9.5)
    assert kinds(table.say("guess", "whale") + table.wait(2)) == ["pending", "revealed", "time", "turn"]


def test_seats_are_taken_by_voice():
    table = Table()
    table.say("seat-computer", "blue-team")
    table.say("seat-person", "blue-guesser")
    assert table.view.rules.computer == ("blue-spymaster",)
    table.type("ocean 1", "mirror")
    assert table.referee.computer_may_move
    assert table.type("fort 1")[0]["text"] == "It's the computer's move."


def test_a_computer_guesser_checks_a_doubtful_clue_first():
    table = Table(computer=("red-guesser",))
    assert table.say("clue", "motion", 2, word_sure=False)[-1]["text"] == "Was the clue motion?"
    table.say("no")
    table.wait(10)
    assert not table.referee.computer_may_move
    table.say("mend", "ocean")
    assert table.referee.computer_may_move


def test_a_computers_move_against_an_old_board_is_dropped():
    table = Table(computer=("red-guesser",))
    table.type("ocean 2")
    old = table.referee.listening().serial
    table.type("it's spelled lotion")
    assert table.step(signals.ComputerMoved(Command(Act.GUESS, "whale"), old)) == []


def test_speech_begun_before_a_computers_move_is_heard_first():
    table = Table(computer=("red-guesser",))
    table.step(signals.SpeechBegan())
    table.wait(4)
    assert not table.referee.has_passed(3)
    table.judge(None)
    assert table.referee.has_passed(3)


def test_a_computer_seated_on_a_doubtful_clue_is_never_stuck():
    table = Table()
    table.say("clue", "ocean", 2, word_sure=False)
    table.type("the computer is red team", "yes")
    assert table.referee.computer_may_move
    table = Table()
    table.say("clue", "ocean", 2, word_sure=False)
    table.type("whale", "the computer is red guesser")
    assert table.referee.computer_may_move


def test_what_one_team_began_never_falls_to_the_other_when_time_is_up():
    table = Table(turn_seconds=10)
    table.type("spymasters ready")
    table.wait(8)
    table.say("clue", "ocean", 2, sure=False)
    table.wait(3)
    assert table.say("yes")[0]["team"] == "red"
    table = Table(turn_seconds=10, tap_to_confirm=True)
    table.type("spymasters ready")
    table.say("clue", "ocean", 2)
    assert kinds(table.wait(11) + table.type("yes")) == ["time", "turn", "cancelled", "refused"]


def test_a_typed_guess_too_many_is_no_cover():
    table = Table(players=2)
    assert kinds(table.type("ocean 1", "whale", "boat", f"we guess {ASSASSIN}"))[-1] == "refused"
    assert table.type("castle")[0]["cover"]


def test_a_clue_taken_back_waives_no_cover(table):
    table.type("penalty")
    table.say("clue", "nice", 1)
    table.say("no")
    assert table.type("referee, cover castle")[0]["cover"]
