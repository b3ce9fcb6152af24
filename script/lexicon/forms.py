"""Finds which words are forms of which: inflected, derived, or spelt another way."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator

from sources import Links, Sense, Sources

SUFFIXES = """
    able ably ability age aire al ally an ance ant ary ate ation dom ed ee eer en ence ent er ern ery ess ette
    ful fully hood ial ian ible ic ical ie ier ify ing ion ious ise ish ism ist ite ity ive ize less let like
    ling ly ment most ness or ous ry ship some ster th ty ure ward wards wise y
""".split()  # noqa: SIM905
PREFIXES = """
    anti bi co con de dis em en ex for hyper il im in inter ir mega micro mid mini mis mono multi non per pre
    pro re semi sub tele trans tri ultra un uni
""".split()  # noqa: SIM905
# Where Wiktionary finds one of these, the base's meaning is nearly always still there.
PLAIN_AFFIXES = {"ability", "ful", "fully", "hood", "less", "like", "ly", "ness", "ship", "mis", "non", "un"}
# The same holds for these, on a base that is too long to be there by chance.
LEARNED_AFFIXES = {
    "able",
    "al",
    "ation",
    "ic",
    "ical",
    "ion",
    "ish",
    "ism",
    "ist",
    "ity",
    "ize",
    "ment",
    "ous",
}
FUNCTION_WORDS = {"and", "are", "but", "for", "has", "her", "his", "not", "she", "the", "was", "with"}
SPELLINGS = [("our", "or"), ("re$", "er"), ("is(?=e|ing|ation)", "iz"), ("yse", "yze"), ("ence$", "ense"),
             ("ogue$", "og"), ("[ao]e", "e"), ("ll", "l"), ("ey$", "y")]  # fmt: skip


def _regular(word: str, kind: str) -> set[str]:
    stem = re.sub(r"(?<=[^aeiou])y$", "i", word)
    forms = {stem + "es" if stem != word or re.search("(s|x|z|ch|sh)$", word) else word + "s"}
    if kind == "noun" and word.endswith("man"):
        forms.add(word[:-3] + "men")
    if kind == "verb":
        if re.fullmatch("[^aeiou]+[aeiou][^aeiouwxy]", word):
            word = stem = word + word[-1]
        forms |= {stem.removesuffix("e") + "ed", re.sub("(?<!e)e$", "", word) + "ing"}
    return forms


def inflections(sources: Sources) -> Links:
    """For each inflected form, the words that it can be read as a form of."""
    listed = {key: set(forms) for key, forms in sources.inflections.items()}
    for word, senses in sources.senses.items():
        for kind in {sense.part_of_speech for sense in senses} & {"noun", "verb"}:
            # Where the forms are listed, the rules would only add "seed" to "see".
            if len(word) > 2 and (kind == "noun" or (word, kind) not in listed):
                listed.setdefault((word, kind), set()).update(
                    form for form in _regular(word, kind) if form in sources.level or form in sources.zipf
                )
    lemmas = defaultdict(set)
    for (word, _), forms in listed.items():
        if word in sources.level or (sources.zipf.get(word, 0) >= 2.5 and len(word) > 3):
            for form in forms - {word}:
                if len(word) > 1 and (word + form).isalpha() and (word + form).isascii():
                    lemmas[form].add(word)
    for word in sources.level:
        # Words newer than WordNet have plurals too.
        if len(word) > 3 and word not in lemmas and word not in sources.senses:
            for form in _regular(word, "noun"):
                if form in sources.level and form not in lemmas and form not in sources.senses:
                    lemmas[form].add(word)
    return lemmas


def main_senses(word: str, sources: Sources) -> list[Sense]:
    """The commonest sense in each part of speech."""
    return list({sense.part_of_speech: sense for sense in reversed(sources.senses.get(word, []))}.values())


def defined_by(senses: list[Sense], lemmas: Links) -> set[str]:
    words = {word for sense in senses for word in (*sense.definition, *sense.broader)}
    return words.union(*(lemmas.get(word, ()) for word in words))


def _unaffixed(word: str) -> Iterator[tuple[str, str]]:
    """Each affix that the word seems to have, with each spelling of what is left."""
    for suffix in SUFFIXES:
        stem = word.removesuffix(suffix)
        if stem == word or len(stem) < 2:
            continue
        bases = {stem, re.sub("i$", "y", stem)}
        if suffix[0] in "aeiouy":
            bases |= {stem + "e", stem + "y", re.sub(r"(.)\1$", r"\1", stem)}
            if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", stem):
                bases.remove(stem)  # "caper" can't come from "cap", which would double its p
        yield from ((suffix, base) for base in bases)
    yield from ((prefix, word[len(prefix) :]) for prefix in PREFIXES if word.startswith(prefix))


def derivations(word: str, sources: Sources, lemmas: Links) -> set[str]:
    """What the word is plainly built on. Spelling and history aren't enough: a corner isn't about corn."""
    senses = main_senses(word, sources)
    linked = {other for sense in senses for other in sense.derivations.get(word, ())}
    meant = linked | defined_by(senses, lemmas)
    recorded = sources.affixed.get(word, set()) | sources.origins.get(word, set())
    is_unlisted = not senses and word in sources.level and word not in lemmas
    bases = set()
    for affix, base in _unaffixed(word):
        if len(base) < 3 or base == word or sources.level.get(base, 99) > 60 or base in FUNCTION_WORDS:
            continue
        is_plain = affix in PLAIN_AFFIXES or (affix in LEARNED_AFFIXES and len(base) >= 5)
        if base in meant or (base in recorded and (is_plain or is_unlisted)):
            bases.add(base)
    for other in linked:
        shared = len(os.path.commonprefix([word, other]))  # noqa: RUF071 (these are words)
        if other.isalpha() and (len(other), other) < (len(word), word) and shared >= max(4, len(other) - 2):
            bases.add(other)
    return bases


def respellings(word: str, sources: Sources) -> set[str]:
    """Other spellings of the same word: "color" for "colour", and "gray" for "grey"."""
    senses = main_senses(word, sources)
    synonyms = {other for sense in senses for other in sense.synonyms if other.isalpha() and other.islower()}
    by_rule = {re.sub(british, american, word) for british, american in SPELLINGS}
    sounds = set(sources.sounds.get(word, ()))
    by_sound = {
        other
        for other in synonyms
        if len(other) > 1
        and (len(other), other) < (len(word), word)
        and sounds & set(sources.sounds.get(other, ()))
        and sources.senses[other][0] is sources.senses[word][0]  # not "plumb" and "plum"
    }
    return (by_sound | (by_rule & synonyms)) - {word}


def is_word_of_its_own(form: str, lemma: str, sources: Sources, lemmas: Links) -> bool:
    """Whether, as with "rose" and "rise", an inflected form usually means something else."""
    senses = [sense for sense in main_senses(form, sources) if sense.part_of_speech in ("noun", "verb")]
    if not senses or form.endswith(("s", "ing", "men")) or form not in sources.level:
        return False
    return lemma not in defined_by(senses, lemmas)
