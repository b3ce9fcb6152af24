"""What ordinary talk looks like, so that it isn't taken for a move. The lists are model-written."""

import itertools
from functools import cache

from voicecodenames.words.lexicon import english


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


HESITATIONS = _words("um uh er erm hmm")
LIKE_UM = _words("i'm am")
"""How a hesitation in mid-command is often misheard."""
OPENERS = _words("okay ok alright")
CLOSERS = _words("please thanks")

GRAMMAR_WORDS = _words("""
    a an the this that these those some any no every each either neither another other such all both half
    few many much more most less least several enough i me my mine you your yours he him his she her hers it
    its we us our ours they them their theirs who whom whose what which when where why how someone anyone
    everyone something anything everything nothing am is are was were be been being do does did done have
    has had having can could shall should will would may might must gonna wanna gotta and or but nor so if
    then than because as while though although unless until till since of in on at by for from to too with
    without into onto about above below over under up down out off around between among after before against
    through across along towards toward upon within like not never just only even also still already almost
    nearly exactly maybe perhaps probably definitely actually really quite very here there now yet again
    always yes yeah yep nope oh ah well hey wow huh mm
""")
"""Words that hold a sentence together, and are no clue without a lead."""

NEVER_CLUES = _words("for a the that this not only just about to of is")
"""Not even with a lead: "The clue is just one" is talk."""

COUNTED_AFTER = _words("""
    referee round number chapter page part level step stage phase row column line team player group option
    plan word card clue turn game day week season episode act scene volume verse section figure item slide
    version room plus minus times point past twenty thirty forty fifty sixty seventy eighty ninety hundred
    thousand zero one two three four five six seven eight nine ten eleven twelve need needs want wants got
    get gets take takes took give gave make makes made say says said guess guessed pick picked choose try
    find found see saw think mean meant leave leaves left missed go went first last next top
""")
"""Words that a number follows in everyday speech."""

BEFORE_ONE = _words("""
    nice good great bad big little small hard easy tough tricky difficult clever smart close wrong right
    same different new old best better worst worse weird strange funny obvious risky safe real only single
    second third final red blue black white short long simple bottom middle cool lucky odd whole main
""")
"""Praise and description, as in "nice one"."""

BEFORE_TO = _words("""
    going used able supposed trying tried try need needed wanted seem seems seemed ought due according began
    begin came come comes back next close up time way how listen talk talking said welcome happy hard easy
    nice good looking waiting look wait ask asked asking thank sorry ready
""")
"""Words that leave a sentence hanging on "to" or "for"."""

RUDE = _words("""
    anal anus arse arsehole ass asshole bastard bitch blowjob bollocks boner boob bugger bullshit chink clit
    cock coon crap cum cunt dick dickhead dildo douche dyke fag faggot fuck fucker fucking hooker horny
    incest jizz motherfucker negro nigga nigger orgasm orgy penis piss porn porno prick pussy rape rapist
    retard retarded semen sex shag shit shite shitty slut sperm tit tranny turd twat vagina wank wanker whore
""")
"""Words that the narrator shouldn't say to a family by mishearing."""

NEAR_MISSES = (
    *(
        f"{word} we"
        for word in ("should", "shall", "do", "did", "can", "could", "if", "are", "maybe", "think")
    ),
    *(
        f"{word} guess"
        for word in ("i", "you", "they", "to", "don't", "let's", "could", "should", "can", "my")
    ),
    *(f"{word} lock" for word in ("don't", "not", "to", "we", "let's")),
    *(f"{word} go" for word in ("i'd", "i'll", "let's", "they'll", "could", "should", "don't", "to")),
    *(f"{word} final" for word in ("your", "our", "the", "not")),
    *(f"{word} clue" for word in ("your", "that", "last", "their", "a")),
    "we guessed",
    "we get",
    "we passed",
    "the referee",
    "clue was",
)
"""Questions, denials and other persons and tenses, which turn a command's words into talk about it."""


def is_near_miss(words: tuple[str, ...]) -> bool:
    return any(f"{first} {second}" in NEAR_MISSES for first, second in itertools.pairwise(words))


def everyday(word: str, number: object) -> bool:
    """Whether a word and a number, with no lead, are more likely a scrap of talk than a clue."""
    if word in GRAMMAR_WORDS or word in COUNTED_AFTER or "'" in word or len(word) < 2:
        return True
    return word in (BEFORE_ONE if number == 1 else BEFORE_TO if number in (2, 4) else ())


def common_words(count: int) -> list[tuple[str, float]]:
    """Commonest first, each with its Zipf commonness, which is near enough the same for twenty in a row."""
    words = english().common_words(count)
    commonness = cache(english().commonness)
    return [
        (word, commonness(words[rank if rank < 200 else rank - rank % 20])) for rank, word in enumerate(words)
    ]
