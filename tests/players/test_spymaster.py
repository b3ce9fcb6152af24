import random
import re
from collections import defaultdict

import pytest

from voicecodenames.game.law import judge_clue, kinship
from voicecodenames.language.en.lexicon import english
from voicecodenames.pictures import drawings
from voicecodenames.players.chances import Together
from voicecodenames.players.fairness import echoes, fit_to_say
from voicecodenames.words import associations, lists

OTHERS = ["bank", "coin", "roof", "camel", "sock", "comet"]
BYSTANDERS = ["ladder", "pillow", "tractor"]
ODD_CARDS = (
    *("priya", "grandpa joe", "harry potter", "loch ness", "taylor swift", "xqzzy", "42", "crème brûlée"),
    *("dave", "pikachu", "quantum mechanics", "mr whiskers", "🎉", "siobhan", "new zealand", "wi-fi", "the"),
    *("beyoncé", "pub quiz", "o'brien", "thermodynamics", "karaoke", "东京", "uncle bob", "<b>x</b>"),
)


def clue(computer, own, others=OTHERS, bystanders=BYSTANDERS, assassins=("desk",), **given):
    cards = [*own, *others, *bystanders, *assassins]
    usual = {"earlier": (), "legal": lambda word: not judge_clue(word, cards, english()), "bold": False}
    return computer.clue(own, others, bystanders, assassins, **usual | given)


def test_joins_the_cards_that_go_together(computer):
    hint = clue(computer, ["violin", "carrot", "trumpet", "flute"])
    assert (hint.number, set(hint.meant)) == (3, {"violin", "trumpet", "flute"})


def test_gives_up_a_pair_that_points_at_the_assassin(computer):
    assert clue(computer, ["lemon", "lime"]).number == 2
    hint = clue(computer, ["lemon", "lime"], assassins=["orange"])
    assert "orange" not in computer.rank(["lemon", "lime", "orange", *BYSTANDERS], hint.word)[: hint.number]
    assert hint.word not in ("citrus", "fruit", "juice")


def test_keeps_clear_of_an_assassin_whose_link_is_not_written(computer):
    own, words = ["dock", "compass"], ("sailing", "north")
    assert clue(computer, own, OTHERS[:2], legal=words.__contains__).word == "sailing"
    assert clue(computer, own, OTHERS[:2], assassins=["canoe"], legal=words.__contains__).word == "north"


def test_obeys_the_law_that_it_is_given(computer):
    first = clue(computer, ["lemon", "lime"]).word
    assert clue(computer, ["lemon", "lime"], legal=lambda word: word != first).word != first
    assert clue(computer, ["lemon", "lime"], legal=lambda word: word == "hockey").word == "hockey"


def test_repeats_no_clue_in_any_form(computer):
    first = clue(computer, ["violin", "trumpet"]).word
    assert clue(computer, ["violin", "trumpet"], earlier=[f"{first.title()}s"]).word != first


def test_turns_to_new_cards_before_those_already_hinted(computer):
    own = ["violin", "trumpet", "lemon", "lime"]
    for hinted, new in ((own[:2], own[2:]), (own[2:], own[:2])):
        assert set(clue(computer, own, hinted=hinted).meant) == set(new)


def test_has_a_clue_for_the_last_card_with_nothing_else_on_the_table(computer):
    assert clue(computer, ["whale"], (), (), ()).meant == ("whale",)


def test_says_of_a_strange_name_that_it_is_one(computer):
    assert clue(computer, ["priya"]).word in ("name", "friend", "buddy", "pal", "companion")


@pytest.mark.parametrize("source", [*lists.names(), "odd"])
def test_every_clue_of_a_game_is_legal_new_and_clear_of_the_assassin(computer, source):
    cards = random.Random(1).sample(ODD_CARDS if source == "odd" else lists.load(source).words, 25)
    own, wrong, earlier = cards[:9], cards[9:], []
    while own:
        hint = clue(
            computer, own, wrong[:8], wrong[8:15], wrong[15:], earlier=earlier, bold=len(own) % 2 == 0
        )
        assert judge_clue(hint.word, own + wrong, english()) is None
        assert not any(kinship(hint.word, old, english()) for old in earlier)
        assert hint.number == len(set(hint.meant) & set(own)) > 0
        assert wrong[15] not in computer.rank(own + wrong, hint.word)[: hint.number]
        earlier.append(hint.word)
        own = [card for card in own if card not in hint.meant]


def test_bold_reaches_for_more_cards_but_not_for_all(computer):
    numbers = {False: [], True: []}
    for seed in range(8):
        cards = random.Random(seed).sample(lists.load(lists.DEFAULT).words, 25)
        for bold, given in numbers.items():
            given.append(clue(computer, cards[:9], cards[9:17], cards[17:24], cards[24:], bold=bold).number)
    assert sum(numbers[True]) > sum(numbers[False])
    assert max(numbers[True]) <= 5


def test_goes_for_everything_when_the_other_team_is_on_its_last_agent(computer):
    behind, ahead = [], []
    for seed in range(5):
        cards = random.Random(seed).sample(lists.load(lists.DEFAULT).words, 18)
        behind.append(clue(computer, cards[:5], cards[5:6], cards[6:17], cards[17:]).number)
        ahead.append(clue(computer, cards[:5], cards[5:13], cards[13:17], cards[17:]).number)
    assert sum(number >= 4 for number in behind) >= 4
    assert sum(ahead) <= 13


def test_counts_the_turns_left(computer):
    own = ["violin", "trumpet", "whale", "carrot"]
    assert clue(computer, own, (), score=Together(theirs=0, turns=6)).number == 2
    for theirs in (0, 6):  # however slim the chance
        assert clue(computer, own, (), score=Together(theirs, turns=1)).number == 4


def test_says_unlimited_when_behind_with_several_cards_still_owed(computer):
    own = ["violin", "trumpet", "whale", "carrot", "mummy"]
    assert clue(computer, own, OTHERS[:1], OTHERS[1:], hinted=own[2:]).number == "unlimited"


def test_says_zero_when_one_word_names_every_wrong_card(computer):
    hint = clue(computer, ["desk", "whale", "carrot", "mummy", "sock"], ["violin"], ["flute"], ["trumpet"])
    assert hint.number == 0
    assert set(computer.rank([*hint.meant, "violin", "flute", "trumpet"], hint.word)[3:]) == set(hint.meant)


def test_a_clue_for_pictures_joins_their_things(computer):
    own = [("shark", "bathtub"), ("whale", "pencil")]
    hint = computer.clue(
        own, [("goat", "guitar")], [], [("rocket", "egg")], earlier=(), legal=bool, bold=False
    )
    assert set(hint.meant) == set(own)


def test_knows_which_boards_it_can_read(computer):
    assert computer.can_read([*BYSTANDERS, "xqzzy", "выдра"])
    assert not computer.can_read(["ladder", "xqzzy", "выдра", "东京"])


def test_covers_the_card_that_spoils_its_best_clues(computer):
    assert computer.cover(["violin", "trumpet"], ["ladder", "flute", "pillow"], ["desk"]) == "flute"


@pytest.mark.parametrize(
    ("word", "card"),
    [("night", "knight"), ("car", "carpet"), ("tickle", "pickle"), ("cocoa", "cocoon"), ("mice", "mouse")],
)
def test_gives_no_clue_that_sounds_or_looks_like_a_card(word, card):
    assert echoes(word, ["ladder", f"big {card}"], english())
    assert not echoes(word, ["ladder"], english())


def test_gives_no_clue_that_would_be_heard_as_another():
    words = ["ocean", "knight", "bass", "ice cream"]
    assert [word for word in words if fit_to_say(word, english())] == ["ocean"]


def test_a_link_of_a_stem_is_none_of_the_longer_word(meanings):
    written = dict(zip(meanings.clues, meanings.written(["bonnet"])[:, 0], strict=True))
    assert written["maid"]
    assert not written["maiden"]


def test_a_link_of_a_stem_is_none_of_the_longer_card(meanings):
    assert meanings.written(["zip", "zipper"])[meanings.clues.index("address")].tolist() == [True, False]


def test_says_a_plural_only_where_it_means_more(computer):
    assert clue(computer, ["carpet"], legal=("floor", "floors").__contains__).word == "floor"
    assert clue(computer, ["owl", "fox"], legal=("wood", "woods").__contains__).word == "woods"


def test_every_shipped_card_and_thing_has_written_clues():
    linked = defaultdict(set)
    for head, others, _ in associations.read():
        for other in others:
            linked[head].add(other)
            linked[other].add(head)
    cards = {card for name in lists.names() for card in lists.load(name).words}
    things = {thing for card in drawings.deck() for thing in drawings.things(card)}
    assert sorted(card for card in cards | things if len(linked[card]) < 3) == []


def test_the_clue_words_are_plain_english():
    words = associations.words()
    assert len(words) > 3000
    assert [word for word in words if not re.fullmatch("[a-z]+( [a-z]+)?", word)] == []
    assert [word for word in words if " " not in word and english().commonness(word) < 2] == []


@pytest.mark.parametrize(
    ("own", "assassin", "tempting", "safe"),
    [
        (["salmon", "trout", "cod"], "sole", "seafood", "river"),
        (["waltz", "tango", "ballet"], "tap", "polka", "mozart"),
    ],
)
def test_keeps_clear_of_an_assassins_listed_subject(computer, own, assassin, tempting, safe):
    legal = (tempting, safe).__contains__
    assert clue(computer, own, OTHERS[2:], legal=legal).word == tempting
    assert clue(computer, own, OTHERS[2:], assassins=[assassin], legal=legal).word == safe


def test_keeps_clear_of_a_meaning_that_only_the_assassins_associates_show(computer, meanings, monkeypatch):
    monkeypatch.setattr(meanings, "subjects", lambda _: [])
    own, legal = ["thigh", "knee", "ankle"], ("skirt", "joint").__contains__
    assert clue(computer, own, OTHERS[:3], legal=legal).number == 3
    assert clue(computer, own, OTHERS[:3], assassins=["calf"], legal=legal).number == 2


def test_a_plural_or_a_picture_has_the_subjects_of_its_words(meanings):
    assert "fish" in meanings.subjects("Soles")
    assert {"fish", "bird"} <= set(meanings.subjects(("skate", "crane")))


def test_a_written_link_to_a_subject_counts_like_a_listed_one(meanings):
    assert "trout" not in associations.senses()
    assert "fish" in meanings.subjects("trout")


def test_it_knows_every_listed_subject(meanings):
    subjects = {subject for listed in associations.senses().values() for subject in listed}
    assert [subject for subject in subjects if not meanings.knows(subject)] == []


@pytest.mark.parametrize("others", [1, 2, 3])
def test_far_behind_it_counts_no_card_that_only_luck_would_find(computer, meanings, others):
    cards = random.Random(0).sample(lists.load(lists.DEFAULT).words, 25)
    hint = clue(computer, cards[:9], cards[9 : 9 + others], cards[17:24], cards[24:])
    assert hint.number <= 5
    assert meanings.scores(hint.word, hint.meant).min() > 2
