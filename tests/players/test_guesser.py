import pytest

from voicecodenames.players.computer import Known

CARDS = ["whale", "piano", "carrot", "bank", "rocket", "ladder", "violin", "shark", "pillow", "tractor"]


def without(*guessed):
    return [card for card in CARDS if card not in guessed]


@pytest.mark.parametrize(
    ("clue", "best"),
    [
        ("ocean", {"whale", "shark"}),
        ("Mozart", {"piano", "violin"}),
        ("river", {"bank"}),
        ("mortgage", {"bank"}),
        ("sleeping", {"pillow"}),
        ("ASTRONAUTS", {"rocket"}),
        ("outer space", {"rocket"}),
        ("fire-fighter", {"ladder"}),
    ],
)
def test_ranks_what_a_person_would_first(computer, clue, best):
    assert set(computer.rank(CARDS, clue)[: len(best)]) == best


@pytest.mark.parametrize(
    ("clue", "card"),
    [("wizard", "harry potter"), ("dessert", "crème brûlée"), ("physics", "quantum mechanics")],
)
def test_understands_cards_that_no_table_lists(computer, clue, card):
    cards = [*CARDS[:4], "harry potter", "crème brûlée", "quantum mechanics", "xqzzy", "42", "🎉"]
    assert computer.rank(cards, clue)[0] == card


@pytest.mark.parametrize("clue", ["", "?", "zzzq", "🎉", "long " * 500])
def test_any_clue_gets_every_card_ranked_and_one_guess(computer, clue):
    assert sorted(computer.rank(CARDS, clue)) == sorted(CARDS)
    assert computer.guess(CARDS, clue, 2, 0) in CARDS


@pytest.mark.parametrize(
    ("slip", "card"), [("orchesra", "violin"), ("vegtable", "carrot"), ("farmr", "tractor")]
)
def test_sees_through_a_slip_of_the_keyboard(computer, slip, card):
    assert computer.rank(without("piano"), slip)[0] == card


def test_goes_on_while_the_clue_fits(computer):
    assert computer.guess(without("whale"), "ocean", 2, 1) == "shark"


def test_passes_when_nothing_left_fits(computer):
    assert computer.guess(without("piano", "violin"), "orchestra", 3, 2) is None


def test_stops_at_the_number_though_more_fits(computer):
    assert computer.guess(without("whale"), "ocean", 1, 1) is None


def test_spends_the_extra_guess_on_an_unfinished_clue(computer):
    assert computer.guess(without("whale"), "ocean", 1, 1, Known(["vegetable"])) == "carrot"
    assert computer.guess(without("whale"), "ocean", 1, 1, Known(["election"])) is None


def test_turns_to_an_unfinished_clue_when_the_new_one_is_spent(computer):
    assert computer.guess(without("piano", "violin"), "orchestra", 3, 2, Known(["vegetable"])) == "carrot"


def test_zero_keeps_away_from_the_clue(computer):
    assert computer.guess(["whale", "shark", "ladder"], "ocean", 0, 0) == "ladder"
    assert computer.guess(CARDS, "ocean", 0, 1) is None
    assert computer.guess(CARDS, "keyboard", 0, 0, Known(["instrument"])) == "violin"


def test_unlimited_takes_the_clue_then_what_is_owed_then_passes(computer):
    guessed = []
    while card := computer.guess(without(*guessed), "ocean", "unlimited", len(guessed), Known(["vegetable"])):
        guessed.append(card)
    assert guessed[0] in ("whale", "shark")
    assert sorted(guessed) == ["carrot", "shark", "whale"]


def test_a_zero_that_names_every_wrong_card_gives_all_the_rest(computer):
    cards, known = ["whale", "shark", "ladder", "carrot"], Known(agents_left=2)
    assert computer.guess(cards, "ocean", 0, 1, known) in ("ladder", "carrot")
    assert computer.guess(cards, "ocean", 0, 1, Known(agents_left=1)) is None


def test_a_picture_is_guessed_by_any_of_its_things(computer):
    cards = [("shark", "bathtub"), ("goat", "guitar"), ("rocket", "egg")]
    assert [computer.guess(cards, clue, 1, 0) for clue in ("soap", "farm", "music")] == [
        cards[0],
        *cards[1:2] * 2,
    ]


def test_with_no_new_clue_it_guesses_what_is_owed_or_else_only_if_it_must(computer):
    assert computer.recall(CARDS, Known(["vegetable"]), may_pass=True) == "carrot"
    assert computer.recall(CARDS, Known(["election"]), may_pass=True) is None
    assert computer.recall(CARDS, Known(), may_pass=False) in CARDS
