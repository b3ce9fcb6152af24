"""How cards and written lines are said in English, as lower-case words."""

import re
import unicodedata
from difflib import SequenceMatcher

from voicecodenames.language.en.lexicon import english

Words = tuple[str, ...]

lexicon = english()

_DIGITS = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_UNDER_TWENTY = (*_DIGITS.split(), *_TEENS.split())
_TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SIGNS = str.maketrans({"’": "'", "&": " and ", "+": " plus ", "%": " percent ", "@": " at "})
_SAID_IN_FULL = {
    **{"dr": "doctor", "mr": "mister", "mrs": "missus", "ms": "miss", "st": "saint", "mt": "mount"},
    **{"prof": "professor", "capt": "captain", "sgt": "sergeant", "jr": "junior", "sr": "senior"},
    **{"vs": "versus", "ave": "avenue", "rd": "road", "ft": "fort", "n": "and", "xmas": "christmas"},
    **{"ii": "two", "iii": "three", "iv": "four", "1st": "first", "2nd": "second", "3rd": "third"},
    **{"4th": "fourth", "5th": "fifth", "6th": "sixth", "7th": "seventh", "8th": "eighth", "9th": "ninth"},
}


def plain(text: str) -> str:
    return text  # the folder's files have no accents


def written_words(text: str) -> Words:
    """Runs of letters and runs of digits, without accents."""
    text = unicodedata.normalize("NFKD", text.casefold().translate(_SIGNS))
    text = "".join(letter for letter in text if not unicodedata.combining(letter))
    return tuple(re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)*|[0-9](?:st|nd|rd|th)\b|[0-9]+", text))


def spoken_words(text: str) -> Words:
    parts = (_say_digits(word) if word.isdigit() else (word,) for word in written_words(text))
    return tuple(word for part in parts for word in part)


def ways_to_say(card: str) -> list[Words]:
    """The card's own name, as people say it and as it is written. The likeliest is first."""
    words = spoken_words(card)
    in_full = tuple(_SAID_IN_FULL.get(word, word) for word in words) if len(words) > 1 else words
    ways = [in_full, words, tuple("street" if word == "st" else word for word in words)]
    ways += [tuple(word.removesuffix("'s") for word in in_full)]
    if "hundred" in words[1:-1]:
        at = words.index("hundred")
        leads = {words[:at], (*words[: at - 1], "a") if words[at - 1] == "one" else words[:at]}
        ways += [
            (*lead, "hundred", *joint, *words[at + 1 :]) for lead in sorted(leads) for joint in (("and",), ())
        ]
    if in_full[:1] in (("the",), ("a",)):
        ways.append(in_full[1:])
    if re.search("[0-9]{2}", card):
        by_digit = spoken_words(re.sub(r"[0-9]", r" \g<0> ", card))
        with_oh = tuple("oh" if word == "zero" else word for word in by_digit)
        doubled = ("double", *with_oh[1:]) if with_oh[:2] == ("oh", "oh") else ()
        if not (card.isdigit() and int(card) <= 20 and card[0] != "0"):  # "one two" is not picture 12
            ways += [by_digit, with_oh, doubled]
    return [way for way in dict.fromkeys(ways) if way]


def ways_to_mishear(card: str) -> list[Words]:
    """Other spellings of the same sound, which a recognizer may give."""
    words = spoken_words(card)
    if len(words) != 1:
        return [("".join(words),)] if words else []
    (word,) = words
    ways: list[Words] = [
        (other,) for other in lexicon.homophones(word)[:3] if lexicon.commonness(other) >= 2.5
    ]
    if "".join(parts := lexicon.parts(word)) == word:
        ways.append(parts)
    elif lexicon.commonness(word) < 2.5:
        ways += [(word[:cut], word[cut:]) for cut in range(3, len(word) - 2) if _splits_at(word, cut)]
    return ways


def other_forms(card: str) -> list[Words]:
    """The plural of a singular, and the singular of a plural."""
    *head, last = spoken_words(card) or ("",)
    if len(last) < 3 or card.isdigit():
        return []
    if last.endswith("s") and not last.endswith("ss"):
        return [(*head, last[:-1])]
    return [(*head, last + ("es" if last.endswith(("s", "x", "ch", "sh")) else "s"))]


def is_a_noun(word: str) -> bool:
    return lexicon.is_a_noun(word)


def is_a_name(word: str) -> bool:
    return lexicon.kinds(word)[:1] in ((), ("name",)) and lexicon.commonness(word) < 5


def sound_close(one: str, other: str) -> bool:
    """Whether one could be misheard as the other."""
    sounds = [next(iter(lexicon.pronunciations(word)), ()) for word in (one, other)]
    return SequenceMatcher(None, *(sounds if all(sounds) else (one.lower(), other.lower()))).ratio() >= 0.6


def _count(number: int) -> Words:
    if number < 20:
        return (_UNDER_TWENTY[number],)
    size, name = (10, "") if number < 100 else (100, "hundred") if number < 1000 else (1000, "thousand")
    many, rest = divmod(number, size)
    head = (*_count(many), name) if name else (_TENS[many],)
    return head + (_count(rest) if rest else ())


def _say_digits(digits: str) -> Words:
    if not digits.isascii():
        return (digits,)
    if len(digits) > 4 or digits.startswith("0"):
        return tuple(_UNDER_TWENTY[int(digit)] for digit in digits)
    if len(digits) == 4 and digits[1] != "0" and digits[2] != "0":  # a year
        return _count(int(digits[:2])) + _count(int(digits[2:]))
    return _count(int(digits))


def _splits_at(word: str, cut: int) -> bool:
    return min(lexicon.commonness(word[:cut]), lexicon.commonness(word[cut:])) >= 3.5
