"""How an English word that is in no dictionary may sound."""

import re

from voicecodenames.words.lexicon import Pronunciation

DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_LONG = r"(?=[^aeiouyrwx]e[sd]?$)"
# Rough letter-to-sound rules for words that the dictionary lacks. At each letter, the first that fits wins.
_RULES = {
    r"(?<=[^aeiou][aeiouy][^aeiou])e$|(?<=^[aeiouy][^aeiou])e$|(?<=[aeiou])h(?![aeiouy])|^k(?=n)|^w(?=r)": "",
    r"(?<=[^aeiou])le$": "AH L",
    r"tion|sion": "SH AH N",
    r"eigh|a[iy]|a" + _LONG: "EY",
    r"igh|[iy]" + _LONG: "AY",
    r"oa|o[we]?h?$|o" + _LONG: "OW",
    r"oo|ew|ue?$|u" + _LONG: "UW",
    r"e[aei]|ie|(?:ey|[eiy])$|e" + _LONG: "IY",
    r"o[uw]": "AW",
    r"o[iy]": "OY",
    r"a[uw]|o|a(?=r)": "AA",
    r"[eiuy]r+(?![aeiouyr])": "ER",
    r"ah?$|u": "AH",
    r"a": "AE",
    r"e": "EH",
    r"y(?=[aeiou])": "Y",
    r"[iy]": "IH",
    r"sch": "S K",
    r"t?ch": "CH",
    r"sh": "SH",
    r"th": "TH",
    r"ph": "F",
    r"wh": "W",
    r"ng|n(?=k)": "NG",
    r"qu": "K W",
    r"^x": "Z",
    r"x": "K S",
    r"s?c(?=[eiy])": "S",
    r"c[ck]?|kh|q": "K",
    r"dg|j|g(?=e$)": "JH",
    r"gh": "G",
    r"h": "HH",
}
_ANY_RULE = re.compile("|".join(f"({pattern})" for pattern in _RULES) + r"|(?P<letter>.)(?P=letter)*")
_RULE_SOUNDS = tuple(_RULES.values())


def by_rule(word: str) -> Pronunciation:
    sounds = (
        match["letter"].upper() if match["letter"] else _RULE_SOUNDS[(match.lastindex or 0) - 1]
        for match in _ANY_RULE.finditer(word.replace("'", ""))
    )
    return tuple(" ".join(sounds).split())
