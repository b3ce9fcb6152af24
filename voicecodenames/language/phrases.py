"""What players' words mean, for typing and for speech."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from voicecodenames.language import offers
from voicecodenames.language.clauses import Clauses, Cue, compile_cues
from voicecodenames.language.folder import Folder
from voicecodenames.language.graph import WordGraph
from voicecodenames.language.names import Names
from voicecodenames.language.sentence import Meaning, Sentence
from voicecodenames.language.slots import Slots
from voicecodenames.language.templates import Templates, When, moments
from voicecodenames.language.tokens import Pause, Token, Tokenizer, split
from voicecodenames.referee.commands import EVEN_ODDS, Act, Command, Heard, Strength
from voicecodenames.referee.listening import Listening, Stage

LONGEST_LINE = 400
_A_SENTENCE = 5  # words
_CONTROLS = (Act.PAUSE, Act.RESUME, Act.UNDO, Act.HELP, Act.READ_BOARD)
"""Typed while a board is dictated, these are not cards."""
_UNCLEAR = Heard(Command(Act.UNCLEAR), strength=Strength.CALL)


class Phrases:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.words, self.spelling = folder.words, folder.spelling
        self.topic_of: Callable[[tuple[str, ...]], Command | None] = lambda texts: None
        """Its model loads once the game has begun. Without it, only the templates' questions are known."""
        data = folder.read("phrases")
        self._taught: dict[str, str] = data["taught"]
        self._examples: dict[str, str] = data["examples"]
        data = folder.plainly(data)
        self._templates = Templates(data)
        self._cues = compile_cues(folder.plainly(folder.read("clauses")), data["rules"])
        self._tokenize = Tokenizer(self.words, self.spelling)
        self._names = lru_cache(maxsize=8)(lambda *board: Names(*board, self.words, self.spelling))  # type: ignore[call-arg]

    def understand(self, text: str, listening: Listening, *, typed: bool = False) -> Heard | None:
        """The command in an utterance, or None for talk. Whether it is legal is the game's business."""
        tokens = self._tokenize(split(text), typed) if len(text) <= LONGEST_LINE else []
        if typed:
            heard = self._typed(tokens, listening) or _UNCLEAR if tokens else None
        else:
            heard = meaning.heard if (meaning := self._spoken(tokens, listening)) else None
        return self._by_topic([tokens], listening, typed) if heard == _UNCLEAR else heard

    def meaning(self, words: Sequence[str], listening: Listening) -> Meaning | None:
        """For a recognizer's words, each with its punctuation. A call that no template takes is unclear."""
        return self._spoken(self._tokenize(words, typed=False), listening)

    def topic(self, readings: Sequence[Sequence[str]], listening: Listening) -> Heard:
        """For a call that was unclear, from several recognizers' words for it."""
        return self._by_topic([self._tokenize(words, typed=False) for words in readings], listening, False)

    def denies(self, words: Sequence[str]) -> bool:
        """Whether they hold a negation, a condition, a story or a "they", however the rest was heard."""
        clauses = Clauses(self._tokenize(words, typed=False), self._cues)
        return any(map(clauses.within, (Cue.NEGATION, Cue.CONDITION, Cue.STORY, Cue.OTHERS)))

    def objects(self, readings: Sequence[Sequence[str]], listening: Listening) -> bool:
        """To a read-back: any reading protests, or all name another card. Recognizers lean towards cards."""
        tokenized = [self._tokenize(words, typed=False) for words in readings]
        sentences = [Sentence(it, *self._slots(it, listening, typed=False), called=False) for it in tokenized]
        card = listening.about.word if listening.about else None
        return any(it.protests() for it in sentences) or all(it.names_another_than(card) for it in sentences)

    def cards_in(self, words: Sequence[str], listening: Listening) -> list[str]:
        tokens = self._tokenize(words, typed=False)
        names, cards, taken = self.names(listening), list[str](), 0
        for at in range(len(tokens)):
            for end, named in list(names.at(tokens, at, typed=False))[-1:] if at >= taken else ():
                cards, taken = [*cards, named.cards[0]], end
        return cards

    def taught(self, act: Act, **slots: object) -> str:
        """The way to say an act that help and hints teach. A slot that isn't given gets an example."""
        return self._taught[act].format_map({**self._examples, **slots})

    def graph(self, listening: Listening) -> WordGraph:
        return WordGraph(
            self._templates, listening, self.names(listening), self.guests(listening), self.words
        )

    def names(self, listening: Listening) -> Names:
        return self._names(listening.board, listening.columns, listening.sounds_like, listening.things)

    def guests(self, listening: Listening) -> Names:
        """A guest is named as a card is, but has no place."""
        with_is = tuple((guest, guest + self.words.is_ending) for guest in listening.guests)
        return self._names(listening.guests, 0, (), with_is)

    def _spoken(self, tokens: list[Token], listening: Listening, typed: bool = False) -> Meaning | None:
        call = self._call(tokens)
        if call is None:
            meaning = self._find(tokens, listening, called=listening.addressed, typed=typed)
            if meaning or not (tokens and listening.addressed):
                return meaning
        elif meaning := self._find(_without(tokens, call), listening, called=True, typed=typed):
            index = tokens[call].index
            return replace(meaning, start=min(meaning.start, index), end=max(meaning.end, index + 1))
        elif tokens[call].word in listening.board and (meaning := self._find(tokens, listening, True, typed)):
            return meaning
        return Meaning(_UNCLEAR, tokens[0].index, tokens[-1].index + 1, called=True)

    def _typed(self, tokens: list[Token], listening: Listening) -> Heard | None:
        """Everything typed is for the referee, and a word that is both a card and a command is the card."""
        called = self._spoken(tokens, listening, typed=True) if self._call(tokens) is not None else None
        if called and called.heard != _UNCLEAR:
            return called.heard
        may_be_a_clue = len(tokens) == 2  # "referee three"
        meaning = self._find(tokens, listening, True, typed=True) if may_be_a_clue or not called else None
        if meaning and listening.stage is Stage.DICTATION and meaning.heard.command.act not in _CONTROLS:
            meaning = self._find(tokens, listening, called=False, typed=True) or meaning
        heard = meaning.heard if meaning else None
        answers = listening.asking or (listening.about and listening.about.act is not Act.CLUE)
        if not (heard and answers and heard.command.act in (Act.YES, Act.NO)):
            heard = self._typed_card(tokens, listening) or heard
        return replace(heard, strength=Strength.DECISION) if heard and heard.is_plain else heard

    def _typed_card(self, tokens: list[Token], listening: Listening) -> Heard | None:
        if listening.stage is Stage.DICTATION or listening.needs_number:
            return None
        for end, named in self.names(listening).at(tokens, 0, typed=True):
            if end == len(tokens) and (
                cards := [card for card in named.cards if card not in listening.turned]
            ):
                act = Act.COVER if listening.stage is Stage.COVER else Act.GUESS
                return Heard(Command(act, cards[0]), which=1 / len(cards), runners_up=tuple(cards[1:]))
        return None

    def _by_topic(self, readings: list[list[Token]], listening: Listening, typed: bool) -> Heard:
        """What was said to the referee asks for no change."""
        names, texts, card = self.names(listening), list[str](), None
        for tokens in readings:
            call = self._call(tokens)
            said = tokens if call is None else _without(tokens, call)
            if call is not None and min(call, len(said) - call) >= _A_SENTENCE:
                said = said[call:]  # what came before was said to someone else
            words = [" ".join(self.spelling.spoken_words(token.written)) for token in said]
            for at in range(len(said)):
                for end, _ in self.guests(listening).at(said, at, typed=False):
                    words[at:end] = [self.words.any_guest, *[""] * (end - at - 1)]
            texts += [" ".join(words)] if said else []
            # A card's own meaning may mislead, so the sentence is read without it too.
            for start, end, named in [
                (at, *it) for at in range(len(said)) for it in names.at(said, at, typed)
            ][:1]:
                texts.append(" ".join((*words[:start], self.words.any_card, *words[end:])))
                card = card or named.cards[0]
        command = self.topic_of(tuple(texts)) if texts else None
        if command is None:
            return _UNCLEAR
        if command.act in offers.OFFERED:
            heard = [
                offers.offer(command, it, *self._slots(it, listening, typed), bool(listening.guests))
                for it in readings
            ]
            return next((it for it in heard if it.command.act is command.act), heard[0])
        # Typed, what seems to be small talk may be a move that was mistyped.
        slight = command.word == "chat" or (len(readings[0]) < 3 and command.word != "thanks")
        if typed and slight and self._call(readings[0]) is None:
            return _UNCLEAR
        return Heard(
            replace(command, word=card) if command.act is Act.ASK_CARD else command, strength=Strength.CALL
        )

    def _call(self, tokens: list[Token]) -> int | None:
        """Where the referee is spoken to, and not merely spoken of."""
        places = [at for at, token in enumerate(tokens) if token.word in self.words.calls]
        if not places:
            return None
        clauses = Clauses(tokens, self._cues)
        for at in places:
            if not tokens[at].pause and clauses.begins(Cue.AFTER_A_SUBJECT, at + 1):
                continue
            if clauses.only_padding(0, at) or tokens[at - 1].pause or clauses.ends(Cue.HAILS, at):
                if not clauses.ends(Cue.REPORT, at) or at == len(tokens) - 1:
                    return at
            elif not clauses.ends(Cue.BEFORE_A_NOUN, at):
                return at
        return None

    def _slots(self, tokens: list[Token], listening: Listening, typed: bool) -> tuple[Slots, Clauses]:
        clauses, names = Clauses(tokens, self._cues), (self.names(listening), self.guests(listening))
        return Slots(tokens, listening, *names, self.folder, clauses, typed), clauses

    def _find(self, tokens: list[Token], listening: Listening, called: bool, typed: bool) -> Meaning | None:
        now = moments(listening, called, typed)
        if typed and len(tokens) == 2 and listening.stage is not Stage.DICTATION:
            now |= {When.BARE_CLUE}
        sentence = Sentence(tokens, *self._slots(tokens, listening, typed), called)
        meaning = sentence.meaning(self._templates.start(now, called))
        may_protest = listening.reading_back and not (meaning or called)
        card = listening.about.word if listening.about else None
        if may_protest and (sentence.is_a_cry() or sentence.protests() or sentence.names_another_than(card)):
            span = tokens[0].index, tokens[-1].index + 1
            return Meaning(Heard(Command(Act.NO), EVEN_ODDS), *span, bare=True)
        return meaning


def _without(tokens: list[Token], call: int) -> list[Token]:
    """The call leaves a pause behind it."""
    pause = max(tokens[call].pause, Pause.COMMA)
    before = [replace(token, pause=max(token.pause, pause)) for token in tokens[max(call - 1, 0) : call]]
    return [*tokens[: max(call - 1, 0)], *before, *tokens[call + 1 :]]
