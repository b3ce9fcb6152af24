"""Tells real compounds ("horseshoe") from words that only happen to hold two others ("carpet")."""

from forms import PREFIXES, SUFFIXES, defined_by
from sources import Links, Sources

SHORT_PARTS = {"by", "go", "in", "no", "off", "on", "ox", "up"}
# Words by themselves, but at the end of another nearly always the remains of a suffix.
FALSE_TAILS = {"den", "led", "mental", "mentally", "rated", "ted", "ten", "tic", "ting", "ton", "tor", "yer"}
DOUBLING = {"able", "age", "al", "ance", "ed", "en", "ent", "er", "ery", "ie", "ing", "ish", "ist", "or", "y"}
PARTICLES = {"back", "down", "off", "out", "over", "under", "up"}


def _is_part(piece: str, sources: Sources) -> bool:
    if len(piece) < 3:
        return piece in SHORT_PARTS
    return sources.level.get(piece, 99) <= 55 and sources.zipf.get(piece, 0) >= 2


def _sounds_joined(word: str, head: str, tail: str, sources: Sources) -> bool | None:
    """Whether it is said as its two pieces are; None where the dictionary can't tell."""
    if not all(each in sources.sounds for each in (word, head, tail)):
        return None

    def said(phones: str) -> list[str]:
        each = phones.replace("AO", "AA").split()
        return [phone for place, phone in enumerate(each) if each[place - 1 : place] != [phone]]

    joined = [said(f"{a} {b}") for a in sources.sounds[head] for b in sources.sounds[tail]]
    return any(said(way) in joined for way in sources.sounds[word])


def evidence(word: str, head: str, tail: str, sources: Sources, lemmas: Links) -> int:
    """How many signs there are that the word is these two joined; zero or less is too few."""
    doubles_a_letter = head[-1] == tail[0] and tail[1:] in DOUBLING  # "zip" and "per"
    is_suffix = tail in SUFFIXES or head[-1] + tail in ("ship", "some") or tail in FALSE_TAILS
    if head in PREFIXES or is_suffix or doubles_a_letter:
        return 0
    senses = sources.senses.get(word, [])
    pieces = [{piece, *lemmas.get(piece, ())} for piece in (head, tail)]
    origins = sources.origins.get(word, set()) | sources.affixed.get(word, set())
    meant = defined_by(senses, lemmas) | {
        piece for sense in senses for synonym in sense.synonyms for piece in synonym.lower().split("_")
    }
    open_forms = [f"{head}_{tail}", f"{head}-{tail}", *([f"{tail}_{head}"] if head in PARTICLES else [])]
    recorded = sum(bool(piece & origins) for piece in pieces)
    signs = 3 * (recorded == 2) + (recorded == 1)
    signs += 3 * any(form in sources.senses for form in open_forms)
    signs += 2 * sum(
        bool(piece & meant) for piece, spelt in zip(pieces, (head, tail), strict=True) if len(spelt) > 2
    )
    signs += {True: 1, None: 0, False: -1}[_sounds_joined(word, head, tail, sources)]
    # Two long, common words seldom meet by chance.
    shortest = min(len(head), len(tail))
    common = all(sources.level[piece] <= 35 and sources.zipf[piece] >= 3 for piece in (head, tail))
    signs += common and (shortest >= 4 or bool({head, tail} & PARTICLES))
    signs += common and shortest >= 4 and word not in sources.sounds
    # What no dictionary lists may be a surname or a slip, so it needs more.
    return signs - (1 if senses or word in sources.level else 2)


def split(word: str, sources: Sources, lemmas: Links) -> tuple[str, ...]:
    """A compound's two parts, or nothing."""
    cuts = [(word[:place], word[place:]) for place in range(2, len(word) - 1)]
    scored = [
        (
            evidence(word, head, tail, sources, lemmas),
            min(sources.zipf[head], sources.zipf[tail]),
            (head, tail),
        )
        for head, tail in cuts
        if _is_part(head, sources) and _is_part(tail, sources)
    ]
    signs, _, parts = max(scored, default=(0, 0, ()))
    return parts if signs > 0 else ()
