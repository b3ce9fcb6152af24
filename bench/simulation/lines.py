"""What is said in the benchmarks' scenes. All of it is model-written."""


def _words(text):
    return tuple(text.split())


BOARD = _words("""
    anchor badge barrel bench button camel candle cloud coach crane desert feather fork glove hammer jam
    ladder mint needle pepper rocket shell spring tower whistle
""")
TWINS = _words("""
    bat cat mat map cap lake cake snake nail mail sail tail ring king wing rose nose hose stop pass two bear
    pear chair hair
""")
GUESSES = ("We guess {}.", "Final answer, {}.", "Lock in {}.", "We'll go with {}.", "{}, final answer.")
CLUES = ("{}, {}.", "My clue is {}, {}.", "{} for {}.", "{}, {}.", "The clue is {}, {}.", "{}, {}.")
CLUE_WORDS = _words("""
    kitchen sailing weather metal animal sweet climbing sewing medieval winter tool breakfast flying sharp
    garden royal sport music travel beach spice wood fabric space bird sand light army wet building dinner
    round soft fast noise pirate school doctor farm jungle gravity volcano luggage birthday fruit reptile
    letter smell furniture hunting engine holiday poison circus history painting electric leather frozen
    tall
""")
TALK = (
    "I think it's {}.",
    "Should we guess {}?",
    "Don't lock in {}.",
    "What about {}?",
    "Maybe {}.",
    "{}?",
    "I guess {} could work.",
    "I guess {}.",
    "We could go with {}.",
    "If we guess {} we might lose.",
    "Is {} your final answer?",
    "They guessed {} last time.",
    "We guessed {} already.",
    "It can't be {}.",
    "{} or {}.",
    "Not {}.",
    "Look at {}.",
    "I'd go with {}.",
    "We get {} next.",
    "Do we lock in {}?",
    "{} is one.",
    "I like {} too.",
    "We guess {} and then what?",
    "Why would he say {}?",
    "Can we pass?",
    "Should we pass?",
    "We passed last time.",
    "Pass the chips.",
    "Are we done?",
    "We're done for.",
    "Is it our turn?",
    "We can't end our turn yet.",
    "Me too.",
    "Nice one.",
    "Round two.",
    "That one.",
    "Which one?",
    "Good one.",
    "Just one.",
    "Only two.",
    "We need three.",
    "They have four.",
    "About five.",
    "I want to.",
    "What for?",
    "Anyone?",
    "Number nine.",
    "One more.",
    "Pick one.",
    "I already ate.",
    "It's half past six.",
    "The clue was for two.",
    "What was the clue?",
    "My clue is terrible.",
    "The clue is too hard.",
    "Give me a second.",
    "Ask the referee.",
    "The referee is slow.",
    "What's the score?",
    "Can you repeat that?",
    "Let's pause for a bit.",
    "Yesterday was better.",
    "Yes but what about {}?",
    "I don't know.",
    "Guess again.",
    "Oh well.",
    "Okay.",
    "Really?",
    "Hang on.",
    "Who wants another drink?",
    "This is so hard.",
    "Hurry up.",
    "That's a stretch.",
    "Less is more.",
    "You too.",
    "Let me think.",
)
