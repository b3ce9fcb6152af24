"""Only a clause that asks for a change makes one, whatever stands beside it."""

from collections import Counter
from dataclasses import replace

import pytest

from bench import wordings
from tests.language.test_speech import CLUE, ENGLISH, GUESS, PICTURES, cases, meaning
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.confirming import is_enquiry
from voicecodenames.referee.listening import Listening, Stage

IN_PLAY = replace(GUESS, clue="ocean")


@pytest.mark.parametrize("written", [str, wordings.unpunctuated])
@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "Referee, please don't deal again.",
        "Ref, no timer.",
        "Referee, my aunt would concede here.",
        "Referee, if this fails, start a new game.",
        "Referee, start a new game when this one ends.",
        "Ref, we paused the game last time.",
        "Referee, I wish we could undo that.",
        "Ref, that penalty was harsh.",
        "Undo that and I'll unplug you, ref.",
        "Ref, he would sulk and give up.",
        "Referee, new game, same old arguments.",
        "Referee, nice one.",
        "Referee, this is not funny.",
        "Ref, certainly not tiger.",
        "Referee, I said tiger, not castle.",
        "Referee, it was fun.",
        "Referee, the clue was terrible.",
        "Referee, tiger is a lovely word.",
    ],
)
def test_a_call_that_asks_for_nothing_is_answered_and_offers_nothing(text, typed, written):
    for listening in (IN_PLAY, CLUE):
        assert is_enquiry(ENGLISH.understand(written(text), listening, typed=typed).command.act)


@cases(
    (GUESS, "guess tiger", "We take tiger, heaven help us | It has stripes, so we guess tiger"),
    (GUESS, "guess tiger", "We pick tiger, and if it's wrong, blame Sam | Not ship. Tiger, final answer."),
    (GUESS, "guess tiger", "We guess tiger rather than ship | Tiger is the one we want, not ship"),
    (GUESS, "guess tiger", "We'll go with the tiger one, two of us are sure"),
    (GUESS, "guess tiger?", "We pick tiger, ship is too risky | we pick tiger i can't watch"),
    (GUESS, None, "We pick tiger, just kidding | We guess tiger or ship | If it's cats, we pick tiger"),
    (GUESS, "pass", "We pass, it's too risky | Quit while you're ahead, so we end our turn"),
    (CLUE, "clue stripes 2", "Sorry for the wait. My clue is stripes, two, and good luck"),
    (CLUE, "clue everything 2", "My clue is everything, two"),
    (PICTURES, "guess 3", "We guess the lighthouse one | We guess the lighthouse, two of us are sure"),
    (IN_PLAY, "mend motion", "Referee, it was motion | Referee, motion, not ocean"),
    (
        IN_PLAY,
        "undo",
        "ref whoops take that back | Could you take that back, ref? | Referee, undo, that's the wrong card",
    ),
    (IN_PLAY, "new-game", "Could we have a new game, ref? | Sam has come, so deal a fresh board, Referee"),
    (GUESS, "start-timer 120", "Referee, set a timer for two minutes | Ref, give them 120 seconds"),
    (GUESS, "start-timer 90", "Referee, a minute and a half on the clock | Ref, start a ninety second timer"),
    (GUESS, "start-timer 45", "Referee, could you put forty-five seconds on the clock?"),
    (
        Listening(Stage.GUESS, ("room 101", "room")),
        "guess room 101",
        "We guess room one hundred and one | We guess room a hundred and one | We guess room one oh one",
    ),
)
def test_the_clause_that_is_the_move_or_the_request_is_found(text, listening, meant):
    assert meaning(text, listening) == meant


@pytest.mark.parametrize("text", ["good one", "that's a hard one", "the taxi comes at seven", "we need 3"])
def test_a_typed_number_in_passing_is_no_clue(text):
    assert ENGLISH.understand(text, CLUE, typed=True).command.act is not Act.CLUE


@pytest.mark.parametrize("file", sorted(file.name for file in wordings.DATA.glob("sentences-*.tsv")))
@pytest.mark.parametrize("written", [str, wordings.unpunctuated])
def test_no_call_of_a_set_changes_anything_and_no_wrong_move_is_made(file, written):
    results = wordings.tallies(wordings.read(wordings.DATA / file), wordings.as_text(ENGLISH, written))
    assert results["Calls that ask for nothing"].keys() <= {"right", "call unanswered"}
    assert wordings.share_right(results["Calls that ask for nothing"]) >= 0.98
    assert "wrong move" not in results["Moves"]


@pytest.mark.parametrize(("listening", "most_acted", "most_asked"), [(GUESS, 1, 9), (CLUE, 2, 9)])
def test_talk_at_other_games_stays_talk(listening, most_acted, most_asked):
    lines = (wordings.DATA / "other-games.txt").read_text(encoding="utf-8").splitlines()
    heard = filter(None, (ENGLISH.understand(line, listening) for line in lines))
    due = (Act.CLUE,) if listening is CLUE else (Act.GUESS, Act.PASS)
    sure = Counter(each.is_plain for each in heard if each.command.act in due)
    assert sure[True] <= most_acted
    assert sure[False] <= most_asked


def test_requests_about_the_evening_are_understood_and_remarks_near_them_change_nothing(topics, monkeypatch):
    monkeypatch.setattr(ENGLISH, "topic_of", topics)
    read = wordings.read(wordings.DATA / "evening-working-3.tsv")
    results = wordings.tallies(read, wordings.as_text(ENGLISH))
    assert wordings.share_right(results["Other calls"]) > 0.95
    assert results["Calls that ask for nothing"]["a change"] == 0


@pytest.mark.parametrize(
    "line", ["Referee, Dave has just arrived.", "Ref, these teams could do with a shake."]
)
def test_a_table_with_no_names_is_offered_no_change_of_teams(line):
    assert is_enquiry(ENGLISH.understand(line, wordings.PHASES["clue"]).command.act)


def test_a_word_that_only_gets_attention_for_a_question_is_no_request():
    heard = ENGLISH.understand("Wait a second, ref, does a wrong guess always end the turn?", GUESS)
    assert is_enquiry(heard.command.act)


def test_a_question_is_answered_whatever_was_said_before_the_referee_was_called(phrases):
    line = "should we go with tiger, i don't think it's castle, hey referee, what does a bystander do"
    assert phrases.understand(line, GUESS).command == Command(Act.ASK_RULES, "bystander")


def test_a_typed_sentence_that_ends_on_a_card_is_no_unknown_word():
    heard = ENGLISH.understand("we think it's whale, final answer", GUESS, typed=True)
    assert heard.command == Command(Act.GUESS, "whale")
