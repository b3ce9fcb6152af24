import itertools
import random

import pytest

from voicecodenames.errors import UserError
from voicecodenames.game.law import kinship
from voicecodenames.language.en.lexicon import english
from voicecodenames.words import lists
from voicecodenames.words.pick import pick_words
from voicecodenames.words.sounds import alike_pairs, sound_alike

APART = tuple(
    """
    acorn album antenna avalanche bamboo banana blizzard cactus canyon cartoon chimney circus costume dolphin
    dynamite eclipse elephant envelope fountain galaxy giraffe guitar helmet igloo jaguar jungle kitchen
    lantern library magnet marathon museum napkin oasis orchard ostrich potato pumpkin raccoon safari skeleton
    sphinx tornado trumpet umbrella vampire volcano walrus
    """.split()  # noqa: SIM905
)


def alike(words):
    return [pair for pair in itertools.combinations(words, 2) if sound_alike(*pair, english())]


def evening(pool, games, seed):
    rng, used = random.Random(seed), []
    for _ in range(games):
        used += pick_words(pool, 25, rng, english(), used)
    return [used[start : start + 25] for start in range(0, len(used), 25)]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        *(("knight", "night"), ("cat", "bat"), ("pin", "spin"), ("ship", "sheep"), ("cot", "caught")),
        *(("ice cream", "i scream"), ("2", "two"), ("café", "cafe")),
        *(("zorblax", "zorblex"), ("phrodo", "frodoh"), ("kwyte", "quite"), ("кот", "кит")),
    ],
)
def test_alike(a, b):
    assert sound_alike(a, b, english()) and sound_alike(b, a, english())
    assert list(alike_pairs([a, "umbrella", b], {}, english())) == [(a, b)]


@pytest.mark.parametrize(("a", "b"), [("cat", "dog"), ("cat", "act"), ("zorblax", "quuxly"), ("кот", "пёс")])
def test_not_alike(a, b):
    assert not sound_alike(a, b, english())


def test_the_quick_search_finds_what_comparing_every_pair_does():
    words = lists.load("children").words
    assert sorted(alike_pairs(words, {}, english())) == sorted(alike(words)) != []


@pytest.mark.parametrize("name", lists.names())
def test_an_evening_has_no_clash_and_no_word_twice(name):
    pool = lists.load(name).words
    deals = evening(pool, len(pool) // 25, seed=1)
    assert len({word for deal in deals for word in deal} & set(pool)) == 25 * len(deals)
    assert [pair for deal in deals for pair in alike(deal)] == []
    for deal in deals[:-1]:  # the last has no choice
        assert not any(kinship(a, b, english()) for a, b in itertools.combinations(deal, 2))


def test_a_seed_gives_its_own_deal():
    pool = lists.load(lists.DEFAULT).words
    assert evening(pool, 2, seed=1) == evening(pool, 2, seed=1) != evening(pool, 2, seed=2)


@pytest.mark.parametrize("seed", range(5))
def test_a_list_of_two_deals_parts_its_twins(seed):
    first, second = evening((*APART[:46], "cat", "bat", "knight", "night"), 2, seed)
    assert not set(first) & set(second) and not alike(first) and not alike(second)


def test_a_used_up_list_starts_again_with_its_oldest_words():
    first, second, third = map(set, evening(APART, 3, seed=1))
    assert first | second == set(APART)
    assert set(APART) - second <= third


@pytest.mark.parametrize("seed", range(5))
def test_the_only_clean_deal_is_found(seed):
    # "Pin" clashes with the two after it and "cat" likewise, so taking either spoils the deal.
    pool = (*APART[:21], "pin", "spin", "pig", "cat", "scat", "cab")
    assert set(pool) - set(pick_words(pool, 25, random.Random(seed), english())) == {"pin", "cat"}


def test_a_word_returns_sooner_than_two_that_sound_alike():
    deal = pick_words((*APART[:24], "cat", "bat"), 25, random.Random(1), english(), used=APART[:1])
    assert APART[0] in deal and not alike(deal)


def test_an_impossible_list_deals_with_the_fewest_pairs():
    pool = (*APART[:21], "cat", "bat", "hat", "mat", "knight", "night")
    assert len(alike(pick_words(pool, 25, random.Random(1), english()))) == 2
    assert sorted(pick_words(pool[:25], 25, random.Random(1), english())) == sorted(pool[:25])


@pytest.mark.parametrize("seed", range(3))
def test_sounds_like_and_kinship_count(seed):
    pool = (*APART[:23], "xq", "whale", "shoe", "horseshoe")
    deal = set(pick_words(pool, 25, random.Random(seed), english(), sounds_like={"xq": "wail"}))
    assert len(deal & {"xq", "whale"}) == len(deal & {"shoe", "horseshoe"}) == 1


def test_a_short_list_is_refused():
    with pytest.raises(UserError, match="needs 25 different words and the list has 24"):
        pick_words(APART[:24] * 2, 25, random.Random(1), english())
