from dataclasses import replace

import pytest

from bench import wordings
from voicecodenames.language.language import Language
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.listening import Listening, Stage

ENGLISH = Language().phrases
CLUE, GUESS = wordings.PHASES["clue"], wordings.PHASES["guess"]
READ_BACK, ASKED = wordings.PHASES["readback"], wordings.PHASES["question"]
PICTURES = Listening(
    Stage.GUESS, tuple(map(str, range(1, 21))), things=(("3", "lighthouse"), ("3", "cat"), ("9", "cat"))
)
DICTATION = Listening(Stage.DICTATION, ("",) * 25)
CLUE_TAKEN = replace(GUESS, objectable=True, about=Command(Act.CLUE, "ocean", 2))


@pytest.fixture(autouse=True, scope="module")
def _with_topics(topics):
    ENGLISH.topic_of = topics


def meaning(text, listening, **how):
    """The command in a few words, with a question mark where the referee would ask."""
    heard = ENGLISH.understand(text, listening, **how)
    if heard is None:
        return None
    command = heard.command
    parts = (command.act, command.word, command.number, *command.later_cards)
    return " ".join(str(part) for part in parts if part is not None).lower() + "?" * (not heard.is_plain)


def cases(*groups):
    rows = [(text, listening, meant) for listening, meant, texts in groups for text in texts.split(" | ")]
    return pytest.mark.parametrize(("text", "listening", "meant"), rows, ids=[row[0] for row in rows])


@pytest.mark.parametrize("how", ["spoken", "unpunctuated", "typed"])
@cases(
    (CLUE, "clue ocean 2", "Ocean, two | Ocean for two | My clue is ocean, two"),
    (CLUE, "clue ocean 2", "My clue is ocean for two | The clue is ocean for two"),
    (CLUE, "clue ocean 0", "Ocean, zero"),
    (CLUE, "clue ocean unlimited", "The clue is ocean, unlimited | Ocean, infinity"),
    (GUESS, "clue ocean 2", "My clue is ocean, two"),
    (CLUE_TAKEN, "no", "No | Nope"),
    (GUESS, "wrong-clue", "Referee, wrong clue"),
    (GUESS, "mend 3", "Referee, make it three"),
    (GUESS, "mend ocean", "Referee, it's spelled O C E A N"),
    (GUESS, "guess whale", "We guess whale | Final answer, whale | Whale, final answer | Lock in whale"),
    (GUESS, "guess whale", "We'll go with whale | Referee, whale"),
    (GUESS, "guess bridge", "We guess row two, column four"),
    (GUESS, "pass", "We pass | End our turn | We're done | Referee, pass"),
    (READ_BACK, "no", "No | Wait | Stop | Cancel"),
    (ASKED, "yes", "Yes | Yeah | Yep | Correct"),
    (ASKED, "no", "No | Nope | Wait | Stop | Cancel"),
    (ASKED, "guess ship", "Ship | No, ship"),
    (replace(CLUE, may_cover=True), "cover whale", "Referee, cover whale | We cover whale"),
    (DICTATION, "row oak pin hat cup fox 2", "Row two, oak, pin, hat, cup, fox"),
    (DICTATION, "mend-row apple 3", "Word three is apple | Word three is spelled A P P L E"),
    (DICTATION, "yes", "Yes"),
    (DICTATION, "resume", "Referee, resume"),
    (Listening(Stage.PAUSED, wordings.BOARD), "resume", "Referee, resume"),
    *(
        (listening, meant, f"Referee, {call}")
        for listening in (CLUE, GUESS)
        for call, meant in {
            "repeat": "repeat",
            "what was the clue": "repeat-clue",
            "repeat that": "repeat",
            "say that again": "repeat",
            "what's the clue": "repeat-clue",
            "repeat the clue": "repeat-clue",
            "score": "score",
            "what's the score": "score",
            "whose turn is it": "turn",
            "undo that": "undo",
            "the computer is the blue guesser": "seat-computer blue-guesser",
            "a person is the blue spymaster": "seat-person blue-spymaster",
            "whose turn": "turn",
            "read the board": "read-board",
            "help": "help",
            "undo": "undo",
            "penalty": "penalty",
            "start the timer": "start-timer",
            "stop the timer": "stop-timer",
            "pause": "pause",
            "resume": "resume",
            "spymasters ready": "ready",
            "add a spymaster": "add-spymaster",
            "reset the key screens": "reset-key-screens",
            "show the key": "show-key",
            "new game": "new-game",
            "teach us": "lesson",
            "the computer is blue spymaster": "seat-computer blue-spymaster",
            "the computer is red team": "seat-computer red-team",
            "a person is red guesser": "seat-person red-guesser",
            "take down our board": "dictate",
        }.items()
    ),
)
def test_every_phrase_of_the_first_release(text, listening, meant, how):
    text = wordings.unpunctuated(text) if how == "unpunctuated" else text
    assert meaning(text, listening, typed=how == "typed").replace(",", "") == meant


@cases(
    (GUESS, "guess whale", "Okay fine, we guess whale | Our guess is whale | We're going with whale"),
    (GUESS, "guess whale", "Whale, lock it in | We're going to go ahead and pick whale | Whale please, ref"),
    (GUESS, "guess whale", "We guess ship, sorry, I mean whale | We guess ship. No wait, whale."),
    (GUESS, "guess whale ship", "We guess whale, and then ship | Whale and ship, final answer"),
    (GUESS, "guess whale ship moon", "We'll take whale, ship and moon"),
    (GUESS, "guess whale ship", "We guess whale and train, sorry, whale and ship"),
    (GUESS, "pass", "We'll stop there | That's it for us | We won't take the extra guess"),
    (GUESS, "no-such-card dolphin", "We guess dolphin | Dolphin, final answer"),
    (CLUE, "clue ocean 2", "Ocean for two cards | My word is ocean and the number is two | Ocean, worth two"),
    (CLUE, "clue ocean 2", "Ocean, three, no, two | The clue is, um, ocean, ocean for two"),
    (CLUE, "clue harry potter 2", "Harry Potter, two"),
    (CLUE, "clue mrs doubtfire 2", "Mrs. Doubtfire, two"),
    (GUESS, "guess whale", "We guess ship, not ship, whale | Going back to the last clue, we guess whale"),
    (GUESS, "guess whale", "So our guess is, like, whale | We guess ship, I beg your pardon, whale"),
    (CLUE, "clue cold 1", "Cold for one | The clue, my friends, is cold, one"),
    (READ_BACK, "no", "No, I said Wales"),
    (CLUE, "clue fire 3", "My word's gonna be fire, number's three | The clue's going to be fire, three"),
    (CLUE, "clue hogwarts 2", "Hogwarts, two"),
    (CLUE, "clue ocean unlimited", "Ocean, as many as you like"),
    (CLUE, "no-number ocean", "My clue is ocean | Referee, my word is ocean"),
    (replace(CLUE, needs_number=True), "number 2", "Two | Oh sorry, for two"),
    (CLUE_TAKEN, "mend 3", "No, I said three | No, three | Not two, three"),
    (CLUE_TAKEN, "mend motion", "Referee, it was motion, not ocean | Motion, not ocean"),
    (READ_BACK, "guess ship", "We didn't say whale we said ship | Don't, we meant ship"),
    (READ_BACK, "guess ship", "No, ship | Not whale, ship | Sorry, we meant ship"),
    (READ_BACK, "no", "Hang on | Not that one | Oh no | That wasn't a guess"),
)
def test_decisions(text, listening, meant):
    assert meaning(text, listening) == meant


@cases(
    (PICTURES, "guess 7", "We guess card seven | We guess card 7 | Referee, number seven"),
    (PICTURES, "guess 7", "We'll take the seventh card | We guess row two, column two"),
    (PICTURES, "guess 3", "We guess the lighthouse | We'll take the one with the lighthouse"),
    (PICTURES, "guess 3", "We guess the lighthouse one | We guess card three, the lighthouse"),
    (PICTURES, "guess 3?", "We guess the cat"),
    (PICTURES, "guess 3", "We guess the cat with the lighthouse | We guess the lighthouse with a cat"),
    (PICTURES, "guess 3", "We guess the cat and the lighthouse | We guess the lighthouse and the cat"),
    (PICTURES, "guess 3 7", "We guess the cat with the lighthouse, and then card seven"),
    (PICTURES, "guess 7 12", "We guess cards seven and twelve"),
    (PICTURES, "no-such-card", "We guess card twenty five"),
    (replace(PICTURES, mendable=True), "mend 3", "Referee, make it three | No, I said three"),
    (PICTURES, None, "We have two left | We'll take one more | We'll take five minutes"),
    (CLUE, "new-game duet", "Referee, let's play Duet | Referee, Duet | Ref, new game, Duet"),
    (CLUE, "new-game easier", "Referee, easier game | Referee, an easier game | Ref, easier one please"),
    (CLUE, "new-game harder", "Referee, harder game | Referee, tougher mission"),
    (CLUE, "new-game duet?", "Let's play Duet"),
    (CLUE, "new-game pictures", "Referee, let's play with pictures"),
    (Listening(Stage.OVER, wordings.BOARD), "new-game", "Referee, again | Referee, one more"),
)
def test_other_games(text, listening, meant):
    assert meaning(text, listening) == meant


@cases(
    (GUESS, "guess whale?", "Let's do whale | I guess whale | Whale | Oh, screw it, whale"),
    (GUESS, "guess whale?", "Our money is on whale | We guess whale for ocean"),
    (GUESS, "guess whale?", "We guess ship, uh, whale | Ship, sorry, I mean whale"),
    (GUESS, "guess whale ship?", "Whale, and then ship | We guess whale, ship"),
    (replace(GUESS, on_a_run=True), "guess ship?", "And ship"),
    (GUESS, "guess whale?", "We voted and it's whale | We pick snail, I mean whale | Hand us whale"),
    (CLUE, "clue ocean 2?", "I'm going big. Ocean, two | The best I can do is ocean, two"),
    (ASKED, "yes?", "Yes, the big fish"),
    (
        ASKED,
        "yes?",
        "I guess so | I suppose so | We think so | Yeah, I guess so | Yeah, I suppose | Probably",
    ),
    (GUESS, "pass?", "Pass | I think we'll pass | We'll take what we've got and stop"),
    (CLUE_TAKEN, "mend motion?", "No, motion"),
)
def test_maybes_are_asked_about(text, listening, meant):
    assert meaning(text, listening) == meant


@cases(
    (GUESS, "ask-guesses-left", "Referee, how many guesses do we have left? | Was that our last guess, ref?"),
    (GUESS, "ask-cards-left", "Hey referee, how many more to win?"),
    (GUESS, "ask-spelling", "Referee, can you spell that?"),
    (GUESS, "ask-clues", "Referee, what was our last clue?"),
    (GUESS, "repeat-clue", "What was the clue again?"),
    (CLUE, "ask-rules names", "Referee, can I say a name as a clue?"),
    (CLUE, "ask-rules one-word", "Ref, can I use two words?"),
    (GUESS, "help", "Ref, what now? | Referee, what sort of things can I ask you?"),
    (READ_BACK, "pause", "Referee, pause"),
    (CLUE, "ask-rules overview", "Referee, how do we play?"),
    (CLUE, "resume", "Referee, skip | Ref, skip the lesson"),
    (GUESS, "repeat", "I didn't catch what you said, referee"),
    (GUESS, "louder", "Referee, crank it up"),
    (GUESS, "quieter", "Referee, not so loud"),
    (GUESS, "slower", "Referee, don't talk so fast"),
    (GUESS, "pause", "Referee, hold on, pizza's here | Referee, let's stop for a bit"),
    (GUESS, "pause", "Referee, we need a pizza break | Referee, can we have a quick tea break?"),
    (GUESS, "give-up", "Referee, we give up"),
    (GUESS, "new-game", "Referee, let's start over"),
    (GUESS, "unclear", "Referee"),
    (GUESS, "ask-nothing cannot", "Referee, order a pizza | What time is it, ref?"),
)
def test_calls_are_answered(text, listening, meant):
    assert meaning(text, listening) == meant


@cases(
    (GUESS, None, "Should we guess whale? | If we pick whale we might lose | I'm not going with whale"),
    (GUESS, None, "They guessed whale | Ask the referee | I guess whale could work | Whale? | Whale or ship"),
    (GUESS, None, "Let's think about whale | Let's not do whale | We're avoiding whale | Whale, ship, moon"),
    (GUESS, None, "Pass the chips | We pick badly | Honey, have you seen my phone? | Easy, tiger"),
    (CLUE, None, "Tough one | Give me two minutes | He said ocean, two | Round two | My clue is terrible"),
    (CLUE, None, "Dave, pass me one | No pressure, but we need five | So you'd say fruit, two"),
    (CLUE_TAKEN, None, "Oh no | Oh no, not again | No idea | No way | Wait, ocean?"),
)
def test_talk_is_left_alone(text, listening, meant):
    assert meaning(text, listening) == meant


@pytest.mark.parametrize("listening", [ASKED, READ_BACK])
@pytest.mark.parametrize(
    "text",
    [
        "Don't guess ship",
        "Don't lock in ship yet",
        "No, don't pick ship",
        "We didn't guess ship",
        "We're not guessing ship",
        "Don't pass",
        "We haven't decided ship",
        "We were just discussing ship",
        "We're still thinking ship",
    ],
)
def test_a_move_that_is_forbidden_is_not_offered(text, listening):
    assert meaning(text, listening) in (None, "no")


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize(
    ("said", "card"),
    [
        ("salt and vinegar", "salt & vinegar"),
        ("doctor bones", "dr. bones"),
        ("Dr Bones", "dr. bones"),
        ("doctor", "doctor"),
        ("apollo thirteen", "apollo 13"),
        ("t shirt", "t-shirt"),
        ("grandmas house", "grandma's house"),
    ],
)
def test_names_match_as_people_say_them(said, card, typed):
    board = ("salt & vinegar", "dr. bones", "doctor", "apollo 13", "t-shirt", "grandma's house")
    assert meaning(f"We guess {said}", Listening(Stage.GUESS, board), typed=typed) == f"guess {card}"


@pytest.mark.parametrize("file", sorted(file.name for file in wordings.DATA.glob("wordings-*.tsv")))
def test_no_talk_of_a_set_is_acted_on_and_nine_moves_in_ten_are_understood(file):
    results = wordings.tallies(wordings.read(wordings.DATA / file), wordings.as_text(ENGLISH))
    assert not {"acted on", "wrong move", "call unanswered"} & {
        key for each in results.values() for key in each
    }
    assert wordings.share_right(results["Moves"]) >= 0.9
    assert results["Table talk"]["asked or answered"] <= 12
