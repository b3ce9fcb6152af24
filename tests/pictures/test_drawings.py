import random
import tomllib
import xml.etree.ElementTree as ET
from collections import Counter
from pathlib import Path

import pytest

from voicecodenames import pictures
from voicecodenames.errors import UserError
from voicecodenames.hearing.loading import load
from voicecodenames.language.language import Language

SCRIPT = Path(__file__).parents[2] / "script/pictures"
SHAPES = {"svg", "desc", "g", "clipPath", "path", "circle", "ellipse", "line", "polygon", "polyline", "rect"}

THINGS = Language().folder.read("things")


def names(card):
    return {name for thing in pictures.things(card) for name in THINGS[thing]}


def evening(seed, games):
    rng, used = random.Random(seed), []
    for _ in range(games):
        used += pictures.pick(pictures.deck(), rng, names, used)
    return [used[start : start + 20] for start in range(0, len(used), 20)]


def test_the_deck_is_large_and_light():
    assert len(pictures.deck()) >= 200
    assert sum(len(pictures.picture(card).data) for card in pictures.deck()) < 5_000_000


def test_every_card_is_a_credited_drawing_of_plain_shapes():
    for card in pictures.deck():
        picture = pictures.picture(card)
        assert picture.media_type == "image/svg+xml"
        assert b"OpenMoji" in picture.data
        # The pages' content policy forbids styles, and a browser would draw such a shape black.
        assert b"style=" not in picture.data, card
        assert {shape.tag.partition("}")[2] for shape in ET.fromstring(picture.data).iter()} <= SHAPES, card


def test_every_card_joins_its_own_two_or_three_things():
    joined = [frozenset(pictures.things(card)) for card in pictures.deck()]
    assert {len(things) for things in joined} == {2, 3}
    assert len(set(joined)) == len(joined)
    assert set().union(*joined) == set(THINGS)


def test_the_deck_is_what_the_script_lists():
    lines = (SCRIPT / "cards.txt").read_text(encoding="utf-8").splitlines()
    assert {line.partition(":")[0] for line in lines if line and line[0] != "#"} == set(pictures.deck())
    parts = tomllib.loads((SCRIPT / "parts.toml").read_text(encoding="utf-8"))
    assert {part.replace("_", " ") for part in parts} == set(THINGS)


def test_a_card_has_things_and_other_names():
    assert pictures.things("bee-light_bulb") == ("bee", "light bulb")
    assert {"ladybug", "ladybird", "soccer ball"} < set(names("ladybug-football"))


def test_every_thing_can_be_heard(vosk_model):
    vosk = load("vosk", vosk_model)
    assert [thing for thing in THINGS if not vosk.knows(tuple(thing.split()))] == []


@pytest.mark.parametrize("card", ["", "bee", "../cards/bee-light_bulb", "photo-../x", "photo-" + "0" * 24])
def test_other_text_is_no_card(card):
    assert pictures.picture(card) is None
    assert pictures.things(card) == ()


def test_a_deal_follows_from_its_generator():
    assert evening(1, 2) == evening(1, 2) != evening(2, 2)


def test_an_evening_repeats_no_card_within_six_games_and_no_name_within_a_deal():
    dealt = set()
    for seed in range(10):
        deals = evening(seed, 12)
        for game, deal in enumerate(deals):
            assert len(set().union(*deals[game : game + 6])) == 20 * len(deals[game : game + 6])
            assert max(Counter(name for card in deal for name in names(card)).values()) == 1
            dealt.update(deal)
    assert dealt == set(pictures.deck())


def test_a_small_pool_repeats_as_few_as_it_can():
    pool, rng = pictures.deck()[:25], random.Random(1)
    first = pictures.pick(pool, rng, names)
    second = pictures.pick(pool, rng, names, first)
    assert len(set(second)) == 20
    assert {*first, *second} == set(pool)


def test_too_few_are_refused():
    with pytest.raises(UserError, match="needs 20 different photos and has 17: add 3 more"):
        pictures.pick(pictures.deck()[:17] * 2, random.Random(1), names)
