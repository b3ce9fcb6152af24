"""A question gets the answer to that question, for the game in play."""

import pytest

from tests.support.playing import of_kind, play, run
from tests.support.table import DEAL, ENGLISH, PICTURES, WORDS, Table, duet, kinds
from voicecodenames.game.deal import Role
from voicecodenames.language.topics import examples
from voicecodenames.referee import signals
from voicecodenames.referee.commands import Act
from voicecodenames.store import models

TABLES = {
    "classic": lambda: Table(),
    "one team": lambda: Table(players=2),
    "duet": lambda: Table(duet()),
    "ladder": lambda: Table(duet(9, 3, 4)),
    "pictures": lambda: Table(PICTURES),
    "house rules": lambda: Table(
        DEAL, names=True, acronyms=False, hyphens=False, clue_lead=True, tap_to_confirm=True, turn_seconds=90
    ),
}


@pytest.fixture(autouse=True)
def _with_topics(topics, monkeypatch):
    monkeypatch.setattr(ENGLISH.phrases, "topic_of", topics)


def answer(table, question):
    """Its topic and its words. It must change nothing."""
    table.effects.clear()
    assert table.speak(question) == []
    said = [effect for effect in table.effects if isinstance(effect, signals.Say)]
    (about,) = {line.about for line in said}
    return about, " ".join(line.text for line in said)


@pytest.mark.parametrize("game", TABLES)
def test_every_topic_has_a_short_answer_in_every_game(game):
    table = TABLES[game]()
    for command in set(examples(ENGLISH.phrases.folder.read("topics")).values()):
        if command.act in (Act.ASK_RULES, Act.ASK_NOTHING):
            table.said.clear()
            assert table.step(signals.Touched(command)) == []
            assert 1 <= len(table.said) <= (4 if command.word == "overview" else 2), command


@pytest.mark.parametrize(
    ("game", "question", "about", "words"),
    [
        ("classic", "what becomes of us if we touch the black card?", "assassin", "loses at once"),
        ("duet", "what becomes of us if we touch the black card?", "assassin", "three assassins"),
        ("classic", "may we make more guesses than the number?", "extra-guess", "plus one"),
        ("duet", "may we make more guesses than the number?", "extra-guess", "no cap"),
        ("one team", "how does anybody win this game?", "winning", "You score the blue agents"),
        ("ladder", "what does a neutral card do to us?", "bystander", "afford three bystanders"),
        ("pictures", "may a clue be a word from the board?", "board-word", "name a thing"),
        ("duet", "can I skip giving a clue?", "skip-clue", "no skipping"),
        ("classic", "are acronyms allowed?", "acronyms", "Yes"),
        ("house rules", "are acronyms allowed?", "acronyms", "No acronyms"),
        ("house rules", "is there any limit on time?", "time", "90 seconds"),
        ("classic", "where does the spymaster find the key?", "see-key", "scan the code"),
        ("classic", "is snowshoe allowed?", "board-word", "No. Snowshoe and horseshoe share shoe."),
        ("classic", "can I say thunder as my clue?", "allowed", "nothing against thunder"),
        ("classic", "many thanks", "thanks", "My pleasure."),
        ("classic", "book us a taxi", "cannot", "I can't do that."),
    ],
)
def test_a_question_gets_its_own_answer(game, question, about, words):
    topic, text = answer(TABLES[game](), f"Referee, {question}")
    assert topic == about
    assert words in text


def test_questions_about_this_game_are_answered_from_what_is_public():
    table = Table()
    table.type("shoe 2", "whale", "castle")
    assert answer(table, "Ref, why was that illegal?")[1] == "Shoe is part of horseshoe."
    assert answer(table, "Ref, what did we just guess?")[1] == "Castle was blue."
    assert answer(table, "Ref, which team did whale belong to?")[1] == "Whale was red."
    assert answer(table, "Ref, whose is spider?")[1] == "Spider is still face down."
    assert answer(table, "Ref, whose is boat?")[1] == "Boat is still face down."


def test_the_assassin_is_named_only_once_the_key_is_shown():
    table, question = Table(), "Referee, what was the assassin?"
    (assassin,) = table.referee.game.hidden(Role.ASSASSIN)
    during = answer(table, question)[1]
    table.type("referee, we give up")
    after = answer(table, question)[1]
    assert assassin not in (during + after).lower() and "show" in after.removeprefix(during)
    table.type("referee, show the key")
    assert f"{assassin} was the assassin" in answer(table, question)[1].lower()


def test_a_timer_runs_for_as_long_as_was_asked(table):
    assert table.speak("Referee, set a timer for two minutes") == [{"event": "timer", "seconds": 120}]
    assert table.wait(119) == []
    assert kinds(table.wait(1.1)) == ["time"]


def test_a_number_that_is_not_whole_is_refused():
    (event,) = Table().type("river 1.5")
    assert "whole number" in event["text"]


def test_a_typed_question_waits_for_the_model_and_its_answer_names_the_topic(model_folder):
    events = play(typed=["referee, what is a clue of zero for?", "ref, who won tonight?"])
    assert [event["about"] for event in of_kind(events, "said") if "about" in event] == [
        "zero",
        "zero",
        "wins",
    ]


def test_without_the_model_the_referee_plays_and_says_what_it_lacks(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECODENAMES_MODELS", str(tmp_path))
    models.failure_note("minilm").touch()
    events = play(typed=["referee, what is a clue of zero for?", "referee, score", "sea 2"])
    assert {event.get("about") for event in of_kind(events, "said")} == {None, "no-model", "score"}
    assert of_kind(events, "clue")


def test_hear_takes_lines_of_text_as_said_aloud(model_folder, tmp_path):
    (board := tmp_path / "board.txt").write_text("\n".join(WORDS), encoding="utf-8")
    lines = "Maybe whale?\n\nWe guess whale, I can't look.\nRef, what if we hit the assassin?\n"
    assert run("hear", "--text", "--phase", "guess", "--board", board, typed=lines).stdout.splitlines() == [
        '{"at": 3, "command": "guess", "word": "whale", "sure": true}',
        '{"at": 4, "command": "ask-rules", "about": "assassin", "sure": true}',
    ]
