"""What may fill each {slot} of a template, and the command that the filled slots make."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from voicecodenames.game.deal import Team
from voicecodenames.game.events import Number
from voicecodenames.language.card_lists import card_list
from voicecodenames.language.clauses import Clauses, Cue
from voicecodenames.language.folder import Folder
from voicecodenames.language.names import Named, Names
from voicecodenames.language.templates import Phrase, When
from voicecodenames.language.tokens import Pause, Token
from voicecodenames.referee.commands import (
    EVEN_ODDS,
    LONGEST_CLUE,
    NOT_WHOLE,
    Act,
    Command,
    Heard,
    NextGuess,
    Strength,
)
from voicecodenames.referee.listening import Listening, Stage

CARD_SLOTS = ("{card}", "{instead}", "{other}", "{about}", "{behind}")
NUMBER_SLOTS = ("{number}", "{old_number}", "{row}")
GUEST_SLOTS = ("{guest}", "{other_guest}")
CLUE_SLOTS = ("{clue}", "{word}", "{mended}", "{proposed}")
FREE_SLOTS = (*CLUE_SLOTS, "{in_play}", "{old_word}", "{letters}", "{spelling}", "{words}", "{newcomer}")
_CARD_EDITS = (Act.MEND_CARD, Act.INSERT_CARD, Act.REMOVE_CARD)
_EVERYDAY_NUMBERS, _RARE_NUMBERS = (None, 1, 2, 3, 4), (5, 6, 7, 8, 9)
_MOST_WORDS_IN_A_NAME = 4
_MOST_WORDS_IN_A_CHOICE = 6


@dataclass(frozen=True)
class Filled:
    slot: str
    start: int
    end: int
    value: Named | Number | str


class Slots:
    """For one utterance."""

    def __init__(
        self,
        tokens: Sequence[Token],
        listening: Listening,
        names: Names,
        guests: Names,
        folder: Folder,
        clauses: Clauses,
        typed: bool,
    ) -> None:
        self._tokens, self._listening, self._names = tokens, listening, names
        self._guests = guests
        self._folder, self._words, self._clauses, self._typed = folder, folder.words, clauses, typed
        self._found: dict[tuple[str, int], list[Filled]] = {}

    def fillings(self, slot: str, start: int) -> list[Filled]:
        if (slot, start) not in self._found:
            self._found[slot, start] = [Filled(slot, start, *found) for found in self._fill(slot, start)]
        return self._found[slot, start]

    def is_open(self, card: str) -> bool:
        return card not in self._listening.turned

    def _fill(self, slot: str, start: int) -> Iterator[tuple[int, Named | Number | str]]:
        rest = self._tokens[start:]
        if slot == "{about}":
            about = self._listening.about.word if self._listening.about else None
            cards = self._names.at(self._tokens, start, self._typed)
            yield from ((end, named) for end, named in cards if about in named.cards)
            if about and about not in self._listening.board and rest[0].word == about.casefold():
                yield start + 1, ""
        elif slot in CARD_SLOTS:
            cards = self._names.at(self._tokens, start, self._typed)
            yield from ((end, named) for end, named in cards if not self._splits_a_number(start, end))
        elif slot in GUEST_SLOTS:
            guests = self._guests.at(self._tokens, start, typed=False)
            typed = self._guests.at(self._tokens, start, typed=True) if self._typed else ()
            yield from (
                (end, named.cards[0] * (slot == "{guest}")) for end, named in dict((*guests, *typed)).items()
            )
        elif slot == "{newcomer}":
            for size, written in self._free_words(rest):
                name = written.removesuffix(self._words.is_ending)
                if size <= 2 and all(map(self._is_a_name, range(start, start + size))):
                    yield start + size, name.title() if name.islower() else name
        elif slot in NUMBER_SLOTS:
            if (number := self._number(rest[0])) is not None:
                yield start + 1, number
            yield from self._chosen(self._words.long_numbers, start)
        elif slot in ("{clue}", "{word}"):
            if slot == "{clue}" or not self.fillings("{card}", start):
                yield from ((start + size, text) for size, text in self._free_words(rest))
        elif slot == "{mended}":
            words = self.fillings("{word}", start)
            yield from ((each.end, each.value) for each in words if self._reads_as_a_clue(str(each.value)))
        elif slot == "{in_play}":
            words = self.fillings("{word}", start)
            yield from ((each.end, "") for each in words if self._is_the_clue_in_play(str(each.value)))
        elif slot == "{proposed}":
            if not (self._is_small_talk(rest[0]) or rest[0].word in self._words.rule_words):
                yield from ((each.end, each.value) for each in self.fillings("{clue}", start))
        elif slot == "{seconds}":
            for size in range(2, min(len(rest), _MOST_WORDS_IN_A_CHOICE) + 1):
                if seconds := self._folder.durations.get("".join(token.folded for token in rest[:size])):
                    yield start + size, seconds
        elif slot in ("{letters}", "{spelling}"):
            whole_words = self._typed and slot == "{letters}"
            if start and len(self._tokens[start - 1].word) == 1:  # it would lack its first letter
                return
            yield from ((start + size, text) for size, text in self._letters(rest, whole_words))
        elif slot == "{old_word}":
            yield from ((start + size, "") for size, _ in self._free_words(rest))
        elif slot == "{words}":
            columns = self._listening.columns
            if text := card_list(self._tokens, start, columns, self._words, self._clauses, self._typed):
                yield len(self._tokens), text
        else:
            yield from self._chosen(self._words.choices[slot.strip("{}")], start)

    def _reads_as_a_clue(self, word: str) -> bool:
        """With no number. "It was motion" mends OCEAN, and "it was fun" doesn't."""
        spelling, word = self._folder.spelling, word.casefold()
        if word in self._words.verdicts or word in self._words.before_one or word in self._words.grammar:
            return False
        misheard = self._listening.clue_is_doubtful or spelling.sound_close(word, self._listening.clue)
        return misheard or spelling.is_a_noun(word)

    def _is_the_clue_in_play(self, word: str) -> bool:
        clue = self._listening.clue
        known = clue and not self._listening.clue_is_doubtful
        return self._folder.spelling.sound_close(word, clue) if known else self._reads_as_a_clue(word)

    def _splits_a_number(self, start: int, end: int) -> bool:
        """ "Twenty five" is neither card 20 nor card 5."""
        tokens, tens = self._tokens, self._words.tens
        return any(
            tokens[at - 1].word in tens
            and not tokens[at - 1].pause
            and tokens[at].word in self._words.numbers
            for at in (start, end)
            if 0 < at < len(tokens)
        )

    def _chosen(self, choices: Mapping[str, Number | str], start: int) -> Iterator[tuple[int, Number | str]]:
        for end in range(start + 1, min(len(self._tokens), start + _MOST_WORDS_IN_A_CHOICE) + 1):
            if (said := " ".join(token.word for token in self._tokens[start:end])) in choices:
                yield end, choices[said]

    def _number(self, token: Token) -> Number | None:
        # One out of range is taken, so that the refusal can say what is wrong with it.
        if self._typed and re.fullmatch(r"-?[0-9]{1,6}", token.written):
            return int(token.written)
        if re.fullmatch(r"[0-9]{1,3}\.[0-9]{1,3}", token.written) and self._typed:
            return NOT_WHOLE
        misheard = None if self._typed else self._words.misheard_numbers.get(token.word)
        return self._words.numbers.get(token.word, misheard)

    def _free_words(self, rest: Sequence[Token]) -> Iterator[tuple[int, str]]:
        """A word, or a name of several. A name with small words in it needs capitals or a comma."""
        words = self._words
        for size in range(1, min(len(rest), _MOST_WORDS_IN_A_NAME) + 1):
            name = rest[:size]
            text = " ".join(token.written for token in name)
            parted = size > 1 and name[-2].pause and len(name[-2].word) > 1
            if len(text) > LONGEST_CLUE or (parted and name[-2].word not in words.abbreviations):
                return
            if size == 1:
                fits = self._typed or name[0].word not in words.never_clues
            elif self._typed and (name[-1].pause or text.istitle()):
                fits = name[-1].word not in words.never_clues
            else:
                ends, inside = (name[0], name[-1]), name[1:-1]
                joints = [token.word in words.inside_names for token in inside if self._is_small_talk(token)]
                looks_like_a_name = size == 2 or self._typed or text.istitle() or any(joints)
                fits = looks_like_a_name and all(joints) and not any(map(self._is_small_talk, ends))
            if size == 2 and name[0].word == name[1].word and not self._typed:  # said twice, for emphasis
                text = name[0].written
            if fits and sum(len(token.word) == 1 for token in name) < 2 + self._typed:
                yield size, text

    def _is_a_name(self, at: int) -> bool:
        token, words = self._tokens[at], self._words
        word = token.word.removesuffix(words.is_ending)
        if self._is_small_talk(token) or word in words.no_names or word in words.grammar:
            return False
        opens_a_sentence = not token.index or (at and self._tokens[at - 1].pause > Pause.COMMA)
        return self._folder.spelling.is_a_name(word) or (token.written[0].isupper() and not opens_a_sentence)

    def _is_small_talk(self, token: Token) -> bool:
        word, words = token.word, self._words
        return word in words.grammar or word in words.talking or word in words.numbers

    def _letters(self, rest: Sequence[Token], whole_words: bool) -> Iterator[tuple[int, str]]:
        spelled = ""
        for size, token in enumerate(rest, 1):
            joined = whole_words or re.fullmatch(r"[^\W\d]([-.][^\W\d])+", token.written)
            letters = (
                token.folded if joined or len(token.folded) == 1 else self._words.letters.get(token.word)
            )
            if not letters or len(spelled := spelled + letters) > LONGEST_CLUE:
                return
            if len(spelled) > (1 if whole_words else 2):
                yield size, spelled

    def heard(self, phrase: Phrase, act: Act, filled: Sequence[Filled], called: bool) -> Heard | None:
        """None where the words in the slots show that it is talk after all."""
        cards, joined = self._cards(filled)
        if len(cards) == 2 and self._is_a_clue_for_pictures():
            return None
        word: str | None = phrase.word
        number: Number | None = None
        side: Team | None = None
        for each in filled:
            match each.slot, each.value:
                case "{best_of}" | "{games}" | "{wins_needed}", str(games):
                    number = int(games)
                case "{number}" | "{seconds}", value:
                    number = cast(Number, value)
                case "{nth}", str(nth):
                    number = int(nth)
                case "{side}", str(team):
                    side = Team(team)
                case "{spelling}", str(text):  # it settles which of two words that sound alike was meant
                    word = text if len(text) >= len(word or "") - 1 else word
                case slot, str(text) if text and slot not in NUMBER_SLOTS:
                    word = text
        number = self._place(filled, number) if act in _CARD_EDITS else number
        side = side or self.only_side() if act is Act.GUEST_JOINED else side
        firm = called or phrase.strength is not Strength.MAYBE
        free = [each for each in filled if each.slot in ("{clue}", "{word}")]
        if free:
            judge = self._typed_as_a_clue if self._typed else self._likely_meant
            if (likely := judge(phrase, free[-1], number)) is None:
                return None
            firm = firm and likely
        if act is Act.NO_SUCH_CARD and free:
            # Typed, "ice cream" is not ICE, but "we think it's ice" is.
            is_a_sentence = self._clauses.begins(Cue.OPENER, free[-1].start) or self._clauses.within(
                Cue.REPORT
            )
            is_a_name = self._typed and not is_a_sentence
            later_words = range(free[-1].end if is_a_name else free[-1].start, len(self._tokens))
            if any(self.fillings("{card}", at) for at in later_words):
                return None
        runners_up: tuple[str, ...] = ()
        if cards:
            word, *runners = self._unturned_first(cards[0])
            runners_up = tuple(card for card in runners if card not in self._listening.turned)
            firm = firm and (self._typed or (joined and not cards[0].loose))
        later = (tuple(self._unturned_first(named)) for named in cards[1:])
        then = tuple(NextGuess(each, side) for each in dict.fromkeys(later) if each != (word,))
        strength = Strength.MAYBE if not firm else Strength.CALL if called else Strength.DECISION
        command = Command(act, word, number, then, side)
        spelled = any(each.slot == "{letters}" for each in filled) or self._spells(word, filled)
        meant, which = 1.0 if firm else EVEN_ODDS, EVEN_ODDS if runners_up else 1.0
        return Heard(command, meant, which, runners_up=runners_up, strength=strength, spelled=spelled)

    def only_side(self) -> Team | None:
        """In whatever clause: "Sam has arrived, put him on blue"."""
        sides = {str(each.value) for at in range(len(self._tokens)) for each in self.fillings("{side}", at)}
        return Team(sides.pop()) if len(sides) == 1 and not self._clauses.within(Cue.NEGATION) else None

    def _place(self, filled: Sequence[Filled], column: Number | None) -> int | None:
        """On the whole board, from 1."""
        board, columns = self._listening.board, self._listening.columns
        for each in filled:
            match each.slot, each.value, column:
                case "{row}", int(row), int(column) if 1 <= column <= columns:
                    return (row - 1) * columns + column
                case slot, Named(cards), _:
                    return board.index(cards[0]) + 1 + (slot == "{behind}")
        return None

    def _spells(self, word: str | None, filled: Sequence[Filled]) -> bool:
        """As in "Bee, B, E, E, for two"."""
        return any(each.slot == "{spelling}" and each.value == (word or "").casefold() for each in filled)

    def _is_a_clue_for_pictures(self) -> bool:
        """ "Tiger, two" also names two numbered cards."""
        first, *rest = (self._number(token) is not None for token in self._tokens)
        return rest == [True] and (not first or self._listening.stage is Stage.CLUE)

    def _cards(self, filled: Sequence[Filled]) -> tuple[list[Named], bool]:
        """The cards once slips are mended, and whether a word joins the last to the one before.

        Without one, "robot, rocket" may be two guesses or a slip.
        """
        cards: list[Named] = []
        joined, end = True, None
        for each in filled:
            if each.slot not in ("{card}", "{instead}") or not isinstance(each.value, Named):
                continue
            joined = each.start != end
            hesitated = self._tokens[each.start].index > self._tokens[each.start - 1].index + 1
            if each.slot == "{instead}" or (hesitated and not joined):
                del cards[cards.index(each.value) if each.value in cards else -1 :]
            if cards and (both := tuple(card for card in cards[-1].cards if card in each.value.cards)):
                # "The rabbit and the umbrella" are one picture.
                cards[-1], joined = Named(both, loose=cards[-1].loose and each.value.loose), True
            else:
                cards.append(each.value)
            end = each.end
        return cards, joined

    def _unturned_first(self, named: Named) -> list[str]:
        return sorted(named.cards, key=lambda card: card in self._listening.turned)

    def _typed_as_a_clue(self, phrase: Phrase, free: Filled, number: Number | None) -> bool | None:
        """Whatever stands before a digit is a clue. "Nice one" is none."""
        last, after = self._tokens[free.end - 1], self._tokens[free.end : free.end + 1]
        in_words = after and after[0].written.isalpha() and self._number(after[0]) is not None
        everyday = last.word in self._words.grammar or (number == 1 and last.word in self._words.before_one)
        if phrase.act in (Act.NO_NUMBER, Act.NO_SUCH_CARD):
            return self._likely_meant(phrase, free, number)
        return None if phrase.bare and in_words and everyday and not last.pause else True

    def _likely_meant(self, phrase: Phrase, free: Filled, number: Number | None) -> bool | None:
        """Whether free words are meant as a clue or a card. None where they are a scrap of everyday talk."""
        words, name = self._words, self._tokens[free.start : free.end]
        last = name[-1]
        if phrase.when is When.DICTATION:
            spells = any(token.word in words.before_letters for token in name)
            return None if spells or last.word in words.grammar - words.also_cards else True
        if not phrase.bare:  # "My clue is everything, two", but not "My clue is terrible"
            opinion = (
                self._is_small_talk(last) or last.word in words.before_one or last.word in words.verdicts
            )
            return None if number is None and opinion else True
        if last.word in words.grammar or "'" in last.word or len(last.word) < 2:
            return None
        hanging = words.before_one if number == 1 else words.before_to if number in (2, 4) else ()
        if number == 1 and free.end < len(self._tokens) and self._number(self._tokens[free.end]) is None:
            hanging = ()  # "Cold for one" is not "cold one"
        if self._is_small_talk(last) or last.word in words.counted or last.word in hanging:
            # A comma tells "Season, two" from "season two", and nobody talks of "season zero".
            if last.pause and not self._is_small_talk(last):
                return True
            is_all = len(self._tokens) == 2 and last.word in words.counted - words.counted_at_the_table
            return False if last.pause or is_all or number not in _EVERYDAY_NUMBERS else None
        run_together = (
            not last.pause and free.end < len(self._tokens) and self._number(self._tokens[free.end])
        )
        return not (run_together and number in _RARE_NUMBERS)
