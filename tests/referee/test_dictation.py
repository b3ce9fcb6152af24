"""Taking down a board of real cards, from the host's words to the deal."""

import pytest

from tests.support.table import Table, kinds
from voicecodenames.referee import signals
from voicecodenames.referee.commands import Act, Command, Dictated, Heard

ROWS = (
    ("apple", "baby", "ice cream", "saddle", "well"),
    ("onion", "stop", "tractor", "violin", "pin"),
    ("anchor", "goat", "ladder", "score", "moon"),
    ("nurse", "pillow", "barn", "link", "shark"),
    ("tent", "crown", "wolf", "train", "yard"),
)
CARDS = tuple(card for row in ROWS for card in row)
NUMBERS = ("one", "two", "three", "four", "five")


class Host(Table):
    def __init__(self, screen=True, **rules):
        super().__init__(**rules)
        self.step(signals.Devices(screen=screen))
        self.speak("Referee, take down our board")
        self.step(signals.Touched(Command(Act.YES)))
        self.said.clear()

    @property
    def status(self):
        return self.referee.status(self.now)

    @property
    def cards(self):
        return " ".join(card or "_" for row in self.status.dictated for card in row).rstrip("_ ")

    @property
    def dealt(self):
        return [effect.board for effect in self.effects if isinstance(effect, signals.DealAgain)]

    def read(self, *lines):
        return [event for line in lines for event in self.speak(line)]

    def by_ear(self, text, **doubts):
        """Each doubt is a word of the text, with what else it may be."""
        cards = tuple(Dictated(word, word not in doubts, doubts.get(word, ())) for word in text.split())
        self.step(signals.SpeechBegan())
        return self.judge(Heard(Command(Act.ROW, text), dictated=cards))


@pytest.fixture
def host():
    return Host()


@pytest.mark.parametrize(
    "lines",
    [
        [f"Row {number}, {', '.join(row)}." for number, row in zip(NUMBERS, ROWS, strict=True)],
        [line for n, row in zip(NUMBERS, ROWS, strict=True) for line in (f"Row {n}", " ".join(row))],
        [line for row in ROWS for line in (" ".join(row), "Yes")][:-1],
        [f"Okay, {', '.join(row[:-1])} and then {row[-1]}" for row in ROWS],
        [f"{card.capitalize()}." for card in CARDS],
        [" ".join(CARDS[at : at + 3]) for at in range(0, 25, 3)],
        [", ".join(CARDS)],
    ],
    ids=["rows", "leads apart", "needless yes", "chatty", "one by one", "in threes", "one breath"],
)
@pytest.mark.parametrize("typed", [False, True])
def test_any_pace_gives_the_board_and_one_yes_deals_it(host, lines, typed):
    # Typed commas part the cards exactly, so that "salt and vinegar" can be one.
    host.type(*lines) if typed and "and then" not in lines[0] else host.read(*lines)
    assert (host.status.dictated, host.dealt) == (ROWS, [])
    assert host.status.question == "Shall I deal this board?"
    host.read("Yes")
    assert host.dealt == [CARDS]


def test_each_card_shows_as_it_lands_and_the_referee_keeps_quiet(host):
    assert kinds(host.by_ear("apple") + host.wait(2)) == ["dictated"]
    assert (host.cards, host.status.dictating_at, host.said) == ("apple", 1, [])
    host.wait(4)
    assert host.said == ["What comes after apple?"]


def test_it_waits_for_a_pause_before_it_asks(host):
    host.by_ear("apple goat saddle onion pin", goat=("boat",))
    host.step(signals.SpeechBegan())
    host.wait(3)
    assert (host.said, host.status.doubtful) == ([], ((1, ("boat",)),))
    host.judge(None)
    host.wait(2)
    assert host.said == ["Was that goat?"]


@pytest.mark.parametrize(
    ("answers", "cards"),
    [
        (["Yes"], "apple goat saddle onion pin"),
        (["No", "Yes"], "apple boat saddle onion pin"),
        (["Boat"], "apple boat saddle onion pin"),
        (["No, ghost"], "apple ghost saddle onion pin"),
        (["No", "No", "Vase"], "apple vase saddle onion pin"),
        (["No", "No", "M O A T"], "apple moat saddle onion pin"),
    ],
)
def test_a_doubt_is_settled(host, answers, cards):
    host.by_ear("apple goat saddle onion pin", goat=("boat", "coat"))
    host.wait(2)
    host.read(*answers)
    assert (host.cards, host.status.doubtful, host.said[-1]) == (cards, (), "Row two?")


def test_a_host_may_read_on_past_a_question(host):
    host.by_ear("apple goat saddle onion pin", goat=("boat",))
    host.wait(2)
    host.read("Castle")
    assert (host.cards, host.status.doubtful) == ("apple goat saddle onion pin castle", ((1, ("boat",)),))


def test_doubts_at_the_end_are_named_and_one_yes_still_deals(host):
    host.read(*map(" ".join, ROWS[:4]))
    host.by_ear(" ".join(ROWS[4]), crown=("clown",))
    host.wait(2)
    assert host.said[-2:] == ["Do check crown.", "Shall I deal this board?"]
    host.read("Yes")
    assert host.dealt == [CARDS]


def test_a_no_at_the_end_goes_through_the_doubts(host):
    host.read(*map(" ".join, ROWS[:4]))
    host.by_ear(" ".join(ROWS[4]), crown=("clown",))
    host.read("No", "No", "Yes")
    assert not host.dealt
    host.read("Referee, let's play")
    assert host.dealt[0][21] == "clown"


@pytest.mark.parametrize(
    ("line", "cards"),
    [
        ("Not goat, boat", "apple boat saddle onion pin tent crown"),
        ("It's boat, not goat", "apple boat saddle onion pin tent crown"),
        ("Referee, change goat to boat", "apple boat saddle onion pin tent crown"),
        ("Goat should be spelled B O A T", "apple boat saddle onion pin tent crown"),
        ("Row one, word two is boat", "apple boat saddle onion pin tent crown"),
        ("Row one: apple, boat, saddle, onion, pin", "apple boat saddle onion pin tent crown"),
        ("Apple, boat, saddle, onion, pin", "apple boat saddle onion pin tent crown"),
        ("No, clown", "apple goat saddle onion pin tent clown"),
        ("Sorry, I mean clown", "apple goat saddle onion pin tent clown"),
        ("Word one is dent", "apple goat saddle onion pin dent crown"),
        ("The first one is dent", "apple goat saddle onion pin dent crown"),
        ("Word two is spelled C L O W N", "apple goat saddle onion pin tent clown"),
        ("Wolf, sorry, golf, yard", "apple goat saddle onion pin tent crown golf yard"),
        ("You missed moon after goat", "apple goat moon saddle onion pin tent crown"),
        ("Moon goes before apple", "moon apple goat saddle onion pin tent crown"),
        ("Delete goat", "apple saddle onion pin tent crown"),
        ("Scratch that", "apple goat saddle onion pin"),
        ("Referee, start over", ""),
        ("Row four: wolf", "apple goat saddle onion pin tent crown _ _ _ _ _ _ _ _ wolf"),
    ],
)
def test_mending_by_voice(host, line, cards):
    host.read("Apple, goat, saddle, onion, pin", "Tent, crown", line)
    assert host.cards == cards


@pytest.mark.parametrize(
    "line",
    [
        *("Can you pass me the box?", "Hang on, I dropped one", "Is it getting all this?", "Okay", "Yes"),
        *("Who wants a drink", "Let me see", "Crown", "Referee, blah", "We guess whale", "Row nine: wolf"),
        *("Word nine is wolf", "Not crown, tent", "Referee, let's play Duet", "Nice one", "Thank you"),
    ],
)
def test_talk_and_slips_change_no_card(host, line):
    host.read("Tent, crown", line)
    assert host.cards == "tent crown"


def test_a_row_that_is_a_card_short_or_over_shifts_no_other(host):
    host.read("apple baby saddle well", "onion stop tractor vile inn pin", *map(" ".join, ROWS[2:]))
    assert host.status.dictated[2:] == ROWS[2:]
    assert host.said[-1] == "Row one is short. Read it again?"
    host.read(*map(" ".join, ROWS[:2]))
    assert host.status.dictated == ROWS


def test_an_ear_that_mishears_a_card_again_offers_its_next_reading(host):
    host.read("Apple, goat", "No, coat")
    again = Heard(Command(Act.MEND_ROW, "goat"), dictated=(Dictated("goat", True, ("boat",)),))
    host.judge(again)
    assert (host.cards, host.status.question) == ("apple boat", "Was that boat?")


def test_mending_by_tap(host):
    host.by_ear("apple goat saddle", goat=("boat",), saddle=("paddle",))
    for word, place in (("Boat", 2), ("saddle", 3), ("", 1), ("yard", 25)):
        assert Act.MEND_CARD in host.status.allowed
        host.step(signals.Touched(Command(Act.MEND_CARD, word, place)))
    assert (host.cards, host.status.doubtful) == ("_ boat saddle" + " _" * 21 + " yard", ())
    assert host.status.dictating_at == 0


def test_with_no_screen_each_row_is_read_back_once():
    host = Host(screen=False)
    host.read("apple goat saddle onion pin", "Not goat, boat")
    assert " ".join(host.said) == "Row one. Apple. Goat. Saddle. Onion. Pin. Row two? Boat. Row two?"


@pytest.mark.parametrize(
    "lines",
    [
        ["Referee, pause", "wolf", "Referee, resume"],
        ["Referee, resume", "wolf", "Referee, take down our board", "Yes"],
        ["Referee, start over", "Referee, undo"],
    ],
)
def test_the_cards_already_taken_are_never_lost(host, lines):
    host.read("Tent, crown", *lines, "yard")
    assert host.cards == "tent crown yard"


def test_they_outlast_a_restart(host):
    host.read("Tent, crown")
    after = Host()
    after.step(signals.GameOpened(after.first, resumed=True, turn=host.referee.turn_state(host.now)))
    after.read("yard")
    assert after.cards == "tent crown yard"


def test_under_tap_to_confirm_only_the_deal_needs_a_tap():
    host = Host(tap_to_confirm=True)
    host.read(*(line for row in ROWS for line in (" ".join(row), "Yes")))
    assert (host.status.dictated, host.dealt) == (ROWS, [])
    host.step(signals.Touched(Command(Act.YES)))
    assert host.dealt == [CARDS]


@pytest.mark.parametrize("line", ["Referee, change boat to goat", "Ref, row one, word two should be goat"])
def test_a_card_is_mended_in_play_until_it_is_guessed(table, line):
    assert table.speak(line)[-1]["text"] == "Change boat to goat?"
    assert table.speak("Yes") == [{"event": "renamed", "word": "goat", "was": "boat"}]
    assert table.type("goat")[0]["role"] == "red"
    assert table.type("change goat to coast")[0]["text"] == "Goat is already turned."
    assert kinds(table.step(signals.Touched(Command(Act.MEND_CARD, "piano", 1)))) == ["refused"]
    assert table.view.words[:2] == ("whale", "goat")


@pytest.mark.parametrize("question", ["whose turn?", "what's the score?", "how many cards are left?"])
def test_a_question_about_the_game_is_answered_about_the_dictation(question):
    host = Host()
    host.speak("Apple, saddle")
    host.speak(f"Referee, {question}")
    host.wait(1)
    assert host.said == ["I'm taking down the board.", "I have two cards so far.", "What comes after saddle?"]
    assert host.cards == "apple saddle"


@pytest.mark.parametrize("misheard", ["word fighter spell W, S, P", "mart five spell W-A-S-P"])
def test_a_spelling_whose_lead_was_misheard_overwrites_no_card(misheard):
    host = Host()
    host.speak("Row one, anchor, goat, ladder, score, moon")
    host.speak(f"Row one, {misheard}")
    assert "I didn't follow." in host.said
    host.speak("Word one is spelled C")
    assert host.cards == "anchor goat ladder score moon"
    host.speak("Goat is spelled B, O, A, T")
    assert host.cards == "anchor boat ladder score moon"


def test_a_misheard_mend_wipes_no_row_but_five_other_cards_replace_it():
    def hear(words):
        heard = Heard(Command(Act.ROW, words, 1), dictated=tuple(map(Dictated, words.split())))
        host.step(signals.SpeechJudged(heard, host.referee.listening().serial))

    host = Host()
    hear("anchor goat ladder score moon")
    hear("word forest spell are")
    assert (host.cards, host.said[0]) == ("anchor goat ladder score moon", "I didn't follow.")
    hear("tent crown wolf train yard")
    host.speak("Row one, word two spell C, R, O, W")
    assert host.cards == "tent crow wolf train yard"
