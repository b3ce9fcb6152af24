"""How unlikely each word is to be printed on a card. Cards carry short, familiar names of things."""

from sources import Sense, Sources

# WordNet's animals, artifacts, body parts, foods, natural objects, plants and substances.
THINGS = {5, 6, 8, 13, 17, 20, 27}
# Its events, groups, places, people and phenomena.
NEARLY_THINGS = {11, 14, 15, 18, 19}
FAMILIAR = 3.8
"""On the Zipf scale. A word is no likelier for being commoner than this."""
RAREST = 7.0


def rarities(sources: Sources, inflected: set[str]) -> dict[str, str]:
    """In tenths of a nat under the likeliest cards."""
    nats = {
        word: _rarity(word, sources.senses[word], zipf) + 2.0 * (word in inflected)
        for word, zipf in sources.zipf.items()
        if word in sources.senses and word.isalpha() and len(word) > 1
    }
    return {word: str(round(10 * value)) for word, value in nats.items() if value <= RAREST}


def _rarity(word: str, senses: list[Sense], zipf: float) -> float:
    nouns = [sense for sense in senses if sense.part_of_speech == "noun"]
    # A word's later senses count for less.
    as_noun = min((_as_a_card(word, sense) + 0.4 * rank for rank, sense in enumerate(nouns)), default=5.0)
    as_adjective = sum(sense.part_of_speech in ("adj", "adv") for sense in senses) / len(senses)
    unfamiliar = 2.0 * max(0, FAMILIAR - zipf) + 2.0 * max(0, zipf - 5.5)
    return as_noun + 2.0 * as_adjective + unfamiliar + 0.3 * max(0, len(word) - 9) + 1.5 * (len(word) < 3)


def _as_a_card(word: str, sense: Sense) -> float:
    if word not in sense.synonyms:  # a name, or an acronym
        return 2.0 if word.title() in sense.synonyms and sense.category in (15, 17) else 4.0
    return 0.0 if sense.category in THINGS else 0.7 if sense.category in NEARLY_THINGS else 2.0
