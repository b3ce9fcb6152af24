"""Finds which words are forms of which: inflected, derived, or spelt another way."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator

from sources import Links, Sense, Sources

SUFFIXES = """able ably age al ally an ance ant ary ation dom ed ee eer en ence ent er ern ery ess ette ful hood ial
    ian ible ic ical ie ier ify ing ion ious ise ish ism ist ite ity ive ize less let like ling ly ment most ness or
    ous ry ship some ster th ty ure ward wards wise y""".split()  # noqa: SIM905
PREFIXES = """anti bi co de dis em en ex hyper il im in inter ir mega micro mid mini mis mono multi non post pre re semi
    sub super tele trans tri ultra un uni""".split()  # noqa: SIM905
# A real word with one of these on it is seldom an accident.
PLAIN_AFFIXES = {"ful", "hood", "less", "like", "ly", "ness", "ship", "mis", "non", "un"}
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
    """What the word is plainly built on. Its spelling or its history isn't enough: a corner isn't about corn."""
    senses = main_senses(word, sources)
    linked = {other for sense in senses for other in sense.derivations.get(word, ())}
    meant = linked | defined_by(senses, lemmas)
    recorded = sources.affixed.get(word, set()) | sources.origins.get(word, set())
    bases = set()
    for affix, base in _unaffixed(word):
        if len(base) < 3 or base == word or sources.level.get(base, 99) > 60:
            continue
        is_unlisted = not senses and word in sources.level and word not in lemmas
        if base in meant or (base in recorded and (affix in PLAIN_AFFIXES or is_unlisted)):
            bases.add(base)
    for other in linked:
        shared = len(os.path.commonprefix([word, other]))
        if other.isalpha() and (len(other), other) < (len(word), word) and shared >= max(4, len(other) - 2):
            bases.add(other)
    return bases


def respellings(word: str, sources: Sources) -> set[str]:
    """ "Colour" is a form of "color", and "grey" of "gray": the same meaning, and nearly the same letters."""
    synonyms = {
        other for sense in sources.senses.get(word, ()) for other in sense.synonyms if other.isalpha()
    }
    by_rule = {re.sub(british, american, word) for british, american in SPELLINGS}
    sounds = set(sources.sounds.get(word, ()))
    by_sound = {
        other
        for other in synonyms
        if other.islower()
        and (len(other), other) < (len(word), word)
        and sounds & set(sources.sounds.get(other, ()))
    }
    return (by_sound | (by_rule & synonyms)) - {word}


def is_word_of_its_own(form: str, lemma: str, sources: Sources, lemmas: Links) -> bool:
    """Whether, as with "rose" and "rise", an inflected form usually means something else."""
    senses = [sense for sense in main_senses(form, sources) if sense.part_of_speech in ("noun", "verb")]
    if not senses or form.endswith(("s", "ing", "men")) or form not in sources.level:
        return False
    return lemma not in defined_by(senses, lemmas)
