"""Guests' own words, from the text to the referee's answer."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

import voicecodenames.referee
from tests.support.table import BLUE, ENGLISH, RED, Table, kinds
from voicecodenames.game.law import Rule
from voicecodenames.game.refusals import Refusal
from voicecodenames.referee import signals
from voicecodenames.referee.commands import Act, Command, Heard, Strength
from voicecodenames.referee.wording import Line

SLOTS = {"team": "red", "card": "whale", "cards": ("whale",), "clue": "ocean", "part": "shoe", "word": "duet"}
SLOTS |= {"seat": "red-team", "count": 2, "row": 1, "move": "We pass", "act": "pass"}
SLOTS |= {"shown": "whale", "things": ("bee", "bed"), "other_team": "blue", "side": "red", "first": "red"}
SLOTS |= {"red": 2, "blue": 1, "brief": "whale", "thing": "bee", "name": "Ana", "names": ("Ana",)}
SLOTS |= dict.fromkeys(("agent", "turns", "behind", "needed", "played", "mean", "most"), 2)


def test_guesses_in_one_breath_are_read_back_in_turn(table):
    events = table.speak("We guess whale, and then boat") + table.wait(4)
    assert [(event["event"], event["word"]) for event in events] == [
        *(("pending", "whale"), ("revealed", "whale"), ("pending", "boat"), ("revealed", "boat"))
    ]


def test_a_further_guess_in_a_second_breath_waits_for_the_first(table):
    table.speak("We guess whale")
    assert table.speak("And then boat") == []
    table.wait(4)
    assert list(table.view.revealed) == ["whale", "boat"]


def test_the_rest_are_dropped_aloud_when_the_turn_ends(table):
    table.speak("We guess mirror, and then boat")
    table.wait(9)
    assert list(table.view.revealed) == ["mirror"]
    assert table.said[-1] == "I didn't turn boat."


def test_the_rest_are_dropped_aloud_when_someone_objects(table):
    table.speak("We guess whale, then boat, then piano")
    table.speak("No")
    table.wait(9)
    assert not table.view.revealed
    assert table.said[-2:] == ["Cancelled.", "I didn't turn boat and piano."]


def test_no_with_another_card_cancels_and_offers_it(table):
    table.speak("We guess whale")
    events = table.speak("No, boat")
    assert kinds(events) == ["cancelled", "asked"]
    assert "boat" in events[-1]["text"]


def test_a_clue_is_mended_afterwards():
    table = Table()
    table.speak("Ocean, two")
    table.speak("No, I said three")
    table.speak("Referee, it was motion, not ocean")
    assert [(clue.word, clue.number) for clue in table.view.clues] == [("motion", 3)]


@pytest.mark.parametrize(
    "lines",
    [
        ["Night, N I G H T, for two"],
        ["Knight, two", "Referee, it's spelled N I G H T"],
        ["Knight, two", "No, it's spelled N-I-G-H-T"],
    ],
)
def test_a_spelled_clue_is_certain_though_it_sounds_like_a_card(lines):
    table = Table()
    for line in lines:
        table.speak(line)
    clue = table.view.clue
    assert (clue.word, clue.certain, clue.breach) == ("night", True, None)


@pytest.mark.parametrize("call", ["Referee, skip", "Ref, we know how to play", "Referee, let's just play"])
def test_the_lesson_is_skipped(call):
    table = Table()
    table.speak("Referee, teach us")
    table.speak(call)
    table.speak("Ocean, two")
    assert table.view.clue.word == "ocean"


def test_a_groan_takes_no_clue_back():
    table = Table()
    table.speak("Ocean, two")
    assert table.speak("Oh no") == []


def test_a_missing_number_is_asked_for():
    table = Table()
    assert table.speak("My clue is ocean") == [{"event": "asked", "text": "For how many?", "wants": "number"}]
    table.speak("Three")
    assert (table.view.clue.word, table.view.clue.number) == ("ocean", 3)


def test_a_missing_card_is_asked_for(table):
    (asked,) = table.speak("We guess dolphin")
    assert asked == {"event": "asked", "text": "That isn't on the board. Which card?", "wants": "card"}
    assert table.speak("Whale") == [{"event": "pending", "command": "guess", "word": "whale"}]
    assert kinds(table.type("no", "we guess dolphin")) == ["cancelled", "refused"]


@pytest.mark.parametrize(("answer", "word"), [("Two", "…"), ("Ocean, two", "ocean")])
def test_a_guess_is_kept_while_the_number_of_a_missed_clue_is_asked_for(answer, word):
    table = Table()
    assert table.speak("We guess whale")[0]["wants"] == "number"
    assert kinds(table.speak(answer) + table.wait(2)) == ["clue", "pending", "revealed"]
    assert (table.view.clue.word, table.view.clue.number, table.view.guesses_left) == (word, 2, 2)


def test_a_new_clue_takes_the_place_of_one_that_was_just_taken():
    table = Table()
    table.speak("Pizza, four")
    assert table.speak("Autumn, three")[0]["mended"]
    assert table.speak("Autumn, three") == []
    assert kinds(table.speak("Autumn, four")) == ["asked"]


def test_talking_less_leaves_read_backs_results_and_answers():
    table = Table()
    table.referee.talk_less(True)
    table.said.clear()
    table.speak("Ocean, one")
    table.speak("We guess whale")
    table.wait(2)
    table.speak("Referee, how many guesses are left?")
    table.speak("We pass")
    assert table.said == [
        *("Ocean, one.", "Red guesses.", "Whale.", "Red!", "One guess left.", "Pass.", "Over to blue.")
    ]


@pytest.mark.parametrize(("names", "legal"), [(False, False), (True, True)])
def test_the_house_rule_decides_on_a_clue_of_several_words(names, legal):
    (event,) = Table(names=names).speak("My clue is Harry Potter, two")
    assert (event["word"], event["legal"]) == ("harry potter", legal)


def test_after_a_needless_question_it_asks_less_until_the_next_turn(table):
    assert kinds(table.speak("I guess whale") + table.speak("No")) == ["asked"]
    assert table.speak("I guess boat") == []
    assert kinds(table.speak("I guess boat")) == ["asked"]
    table.type("mirror", "fort 1")
    table.wait(4)
    assert kinds(table.speak("I guess castle")) == ["asked"]


@pytest.mark.parametrize(
    "before", [(), ("ocean 2",), ("ocean 2", "whale"), ("pause",), ("teach us",), ("ocean 1", "spider")]
)
def test_a_call_that_is_not_understood_never_gets_the_same_answer_twice_running(before):
    table = Table()
    table.type(*before)
    answers = [table.speak("Referee, fetch me a sandwich")[0]["text"] for _ in range(7)]
    assert all(one != other for one, other in pairwise(answers))


@pytest.mark.parametrize("before", [(), ("ocean 2",), ("pause",), ("teach us",), ("ocean 1", "spider")])
def test_every_call_gets_an_answer(before):
    with_words = {Act.CLUE: "sea", Act.SEAT_COMPUTER: "blue-team", Act.SEAT_PERSON: "blue-team"}
    with_words |= {Act.ASK_RULES: "zero", Act.ASK_NOTHING: "thanks", Act.ASK_ALLOWED: "sea"}
    for act in set(Act) - {Act.YES, Act.NO, Act.CHEER, Act.AND_THEN}:
        table = Table()
        table.type(*before)
        table.effects.clear()
        word = with_words.get(act, "boat" if act in (Act.GUESS, Act.COVER, Act.NO_NUMBER) else None)
        table.judge(Heard(Command(act, word, 1), strength=Strength.CALL))
        assert any(
            isinstance(effect, signals.Say | signals.AdjustVoice | signals.ForTheHost)
            for effect in table.effects
        ), act


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how many guesses do we have left", "Two guesses left."),
        ("how many cards are left", "24 cards are open."),
        ("how do you spell the clue", "O, C, E, A, N."),
        ("what were the earlier clues", "Red's clues: Ocean, two."),
        ("how do we play", "avoid the assassin."),
    ],
)
def test_questions_are_answered(table, question, answer):
    table.type("whale")
    table.said.clear()
    assert table.speak(f"Referee, {question}") == []
    assert answer in " ".join(table.said)


def test_giving_up_is_asked_about_and_can_be_undone(table):
    assert table.speak("Referee, we give up")[0]["text"] == "Does red give up?"
    assert table.speak("Yes") == [{"event": "won", "team": "blue"}]
    assert kinds(table.type("undo")) == ["undone"]


def test_the_referee_notices_the_game():
    table = Table()
    table.type("a 1", RED[0], "we pass", "b 7", *BLUE[:7], "we pass", "c unlimited", *RED[1:])
    for remark in ("Three in a row!", "Blue needs just one more.", "One agent each!", "From seven behind!"):
        assert remark in table.said


def test_every_line_that_the_code_names_is_in_the_catalogue():
    source = "".join(path.read_text() for path in Path(voicecodenames.__file__).parent.glob("[rp]*/*.py"))
    keys = {
        *re.findall(r'Line\("([\w.-]+)"', source),
        *(f"refused.{reason}" for reason in (*Refusal, *re.findall(r'Refused\("([\w-]+)"', source))),
        *(f"breach.{rule}" for rule in Rule),
    }
    assert len(keys) > 80
    for key in keys - {"tip.game"}:  # only the other games have one
        assert ENGLISH.sentences(Line(key, **SLOTS)), key


@pytest.mark.parametrize("wording", [(), ("duet",), ("pictures",), ("one-team",), ("small",), ("real",)])
def test_every_line_is_short(wording):
    tables = ENGLISH.lines.tables
    for table, entries in (tables[wording[0]] if wording else tables).items():
        for key in entries if table not in ("forms", "duet", "pictures", "one-team", "small", "real") else ():
            line = Line(f"{table}.{key}", **SLOTS)
            line.wording = wording
            for sentence in ENGLISH.every_sentence(line):
                assert 0 < len(sentence.split()) <= (18 if table == "rule" else 9), sentence


def test_a_players_words_open_no_slot_and_end_no_sentence():
    assert ENGLISH.sentences(Line("clue.whole", clue="{say:pass}|x", count=2)) == ["{say:pass}|x, two."]
