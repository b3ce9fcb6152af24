"""What the panel shows of typed words, before anything is kept."""

import itertools
from collections.abc import Mapping
from dataclasses import asdict

from voicecodenames.errors import UserError
from voicecodenames.language import audible
from voicecodenames.language.folder import Spelling
from voicecodenames.messages import Message, plain
from voicecodenames.party.panel.typed import word_list
from voicecodenames.words.lists import BOARD_SIZE, WordList
from voicecodenames.words.reader.reading import Reading

_MOST_SHOWN = 200
_MOST_CHECKED = 2000
"""Cards that are checked for their sound, which has to keep up with typing."""


def describe(reading: Reading, spelling: Spelling, knows: audible.Knows | None) -> Mapping[str, object]:
    count, checked = len(reading.cards), reading.cards[:_MOST_CHECKED]
    sample = WordList.of(checked)
    unknown = list(audible.unknown(sample, spelling, knows))
    alike = [pair[:2] for pair in itertools.islice(audible.alike(sample, spelling), _MOST_SHOWN)]
    cards = [{"place": place, **asdict(card)} for place, card in enumerate(checked)]
    by_word = {card["word"]: card for card in cards}
    notes = []
    if not reading.is_board and 0 < count < BOARD_SIZE:
        notes.append(Message("panel.short-list", n=BOARD_SIZE))
    if count > _MOST_CHECKED:
        notes.append(Message("panel.first-checked", n=f"{_MOST_CHECKED:,}"))
    try:
        word_list(reading)
        unfinished = None
    except UserError as error:
        unfinished = str(error)
    dropped = sorted(reading.dropped, key=lambda each: (not each.is_fault, each.line))
    return {
        "count": count,
        "missing": max(0, BOARD_SIZE - count),
        "cards": cards[:_MOST_SHOWN],
        "unfinished": unfinished,
        "notes": notes,
        "questions": questions(reading),
        "dropped_count": len(dropped),
        "dropped": [asdict(each) for each in dropped[:_MOST_SHOWN]],
        "unknown_count": len(unknown),
        "unknown": [by_word[word] for word in unknown[:_MOST_SHOWN]],
        "unknown_is_estimate": knows is None,
        "alike": [[by_word[word] for word in pair] for pair in alike],
    }


def questions(reading: Reading) -> list[dict[str, object]]:
    asked = list(reading.questions.values())
    if len(asked) > _MOST_SHOWN:
        asked.sort(key=lambda question: question.answer is not None)
    # Answers go by the plain text, which is the same in every language.
    return [
        {
            "line": it.line,
            "text": it.doubt,
            "doubt": plain(it.doubt),
            "options": [(plain(option), option) for option in it.options],
            "answer": it.answer and plain(it.answer),
        }
        for it in asked[:_MOST_SHOWN]
    ]
