"""Text for Whisper to go on from. It favours the words and the shapes of sentence that it has just seen."""

import itertools
import re

from voicecodenames.hearing.grammar import Grammar, OverNarration
from voicecodenames.hearing.spoken import Words, spoken_words
from voicecodenames.referee.commands import Act
from voicecodenames.referee.phrases import When, open_phrases

_MOVES = (Act.GUESS, Act.COVER, Act.CLUE, Act.ROW, Act.MEND_ROW)
_SAMPLES = spoken_words("violin lantern otter fashion compass biscuit meadow insect galaxy velvet harbor")
_WHERE_PEOPLE_PAUSE = re.compile(r"(referee|answer|\{clue\}(?= \{)|\{card\}|row \{place\}) ")


def leaning(words: Words, grammar: Grammar) -> float:
    """Nats that a reading owes to the prompt's sample words, and not to the sound."""
    return 2.0 * any(word in _SAMPLES and word not in grammar.listening.board for word in words)


def prompt(grammar: Grammar) -> str:
    listening = grammar.listening
    if isinstance(grammar, OverNarration):
        return f"No, no! Wait! {' '.join(grammar.line).capitalize()}."
    phrases = open_phrases(listening)
    calls = [phrase for phrase in phrases if phrase.act in (Act.UNDO, Act.RESUME)][:1]
    passes = [phrase for phrase in phrases if phrase.act is Act.PASS][:2]
    moves = [phrase for phrase in phrases if phrase.act in _MOVES and phrase.when is not When.CORRECTION]
    answers = [phrase for phrase in phrases if phrase.text in ("yes", "no", "wait")]
    words = itertools.cycle(word for word in _SAMPLES if word not in listening.board)
    numbers = itertools.cycle(("two", "three", "one", "four", "two"))
    lines = [f"words: {', '.join(listening.board)}"] if any("{card}" in p.text for p in moves) else []
    # It writes the last lines for any noise, so those must be the ones that need a card or a clue.
    for phrase in [*calls, *passes, *reversed(moves), *reversed(answers)]:
        word = next(words, "word")
        row = ", ".join(itertools.islice(words, 5)) if "{words}" in phrase.text else ""
        line = _WHERE_PEOPLE_PAUSE.sub(r"\1, ", phrase.text)
        lines.append(
            line.format(card=word, clue=word, number=next(numbers), place="one", letters="C-A-T", words=row)
        )
    return " ".join(f"{line[0].upper()}{line[1:]}." for line in lines)
