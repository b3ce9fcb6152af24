"""How cards and written lines are said, as lower-case words."""

import re
import unicodedata

from voicecodenames.referee.phrases import NUMBER_WORDS
from voicecodenames.words.lexicon import english

Words = tuple[str, ...]

_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_UNDER_TWENTY = (*NUMBER_WORDS, *_TEENS.split())
_TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def written_words(text: str) -> Words:
    """Runs of letters and runs of digits, without accents."""
    text = unicodedata.normalize("NFKD", text.casefold().replace("’", "'").replace("&", " and "))
    text = "".join(letter for letter in text if not unicodedata.combining(letter))
    return tuple(re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)*|[0-9]+", text))


def _count(number: int) -> Words:
    if number < 20:
        return (_UNDER_TWENTY[number],)
    size, name = (10, "") if number < 100 else (100, "hundred") if number < 1000 else (1000, "thousand")
    many, rest = divmod(number, size)
    head = (*_count(many), name) if name else (_TENS[many],)
    return head + (_count(rest) if rest else ())


def _say_digits(digits: str) -> Words:
    if len(digits) > 4 or digits.startswith("0"):
        return tuple(NUMBER_WORDS[int(digit)] for digit in digits)
    if len(digits) == 4 and digits[1] != "0" and digits[2] != "0":  # a year
        return _count(int(digits[:2])) + _count(int(digits[2:]))
    return _count(int(digits))


def spoken_words(text: str) -> Words:
    parts = (_say_digits(word) if word.isdigit() else (word,) for word in written_words(text))
    return tuple(word for part in parts for word in part)


def ways_to_say(card: str, sounds_like: str | None) -> list[Words]:
    """The spellings that a recognizer may give for a card, the likeliest first."""
    words = spoken_words(card)
    ways = [spoken_words(sounds_like or ""), words]
    if len(words) == 1:
        (word,) = words
        ways += [(other,) for other in english().homophones(word)[:3] if english().commonness(other) >= 2.5]
        parts = english().parts(word)
        if "".join(parts) == word:
            ways.append(parts)
        elif english().commonness(word) < 2.5:
            ways += [(word[:cut], word[cut:]) for cut in range(3, len(word) - 2) if _splits_at(word, cut)]
    else:
        ways.append(("".join(words),))
    if "".join(words) == "".join(written_words(card)) and not card.isdigit():
        return [way for way in dict.fromkeys(ways) if way and way != ("",)]
    by_digit = spoken_words(re.sub(r"[0-9]", r" \g<0> ", card))
    ways += [by_digit, written_words(card), tuple("oh" if word == "zero" else word for word in by_digit)]
    return [way for way in dict.fromkeys(ways) if way and way != ("",)]


def _splits_at(word: str, cut: int) -> bool:
    return min(english().commonness(word[:cut]), english().commonness(word[cut:])) >= 3.5
