"""What players' words mean, for typing and for speech."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from voicecodenames.language import folder
from voicecodenames.language.context import Context, Cue, Surroundings, compile_cues
from voicecodenames.language.graph import WordGraph
from voicecodenames.language.names import Names
from voicecodenames.language.slots import Slots
from voicecodenames.language.spotting import Spot, Spotter
from voicecodenames.language.templates import Templates, When, moments
from voicecodenames.language.tokens import Token, Tokenizer, split
from voicecodenames.referee.commands import Act, Command, Heard, Strength
from voicecodenames.referee.listening import Listening, Stage

LONGEST_LINE = 400
_CONTROLS = (Act.PAUSE, Act.RESUME, Act.UNDO, Act.HELP, Act.READ_BOARD)
"""Typed while a board is dictated, these are not cards."""
_UNCLEAR = Heard(Command(Act.UNCLEAR), sure=False, strength=Strength.CALL)


class Phrases:
    def __init__(self, language: str) -> None:
        self.words = folder.word_lists(language)
        self.spelling = folder.spelling(language)
        data = folder.read(language, "phrases")
        self._taught: dict[str, str] = data["taught"]
        self._examples: dict[str, str] = data["examples"]
        self.dictation_sample: str = data["dictation"]["sample"]
        self.dictation_leads: list[str] = data["dictation"]["leads"]
        self._templates = Templates(data)
        self._cues = compile_cues(folder.read(language, "context"), data["rules"])
        self._tokenize = Tokenizer(self.words, self.spelling)
        self._names = lru_cache(maxsize=8)(lambda *board: Names(*board, self.words, self.spelling))  # type: ignore[call-arg]

    def understand(self, text: str, listening: Listening, *, typed: bool = False) -> Heard | None:
        """The command in an utterance, or None for talk. Whether it is legal is the game's business."""
        if len(text) > LONGEST_LINE:
            return None
        tokens = self._tokenize(split(text), typed)
        if typed:
            return self._typed(tokens, listening)
        return _best(self._spot(tokens, listening, typed=False))

    def spot(self, words: Sequence[str], listening: Listening) -> list[Spot]:
        """The phrases among running words, in order. A word may end in its punctuation."""
        return self._spot(self._tokenize(words, typed=False), listening, typed=False)

    def taught(self, act: Act, **slots: object) -> str:
        """The way to say an act that help and hints teach. A slot that isn't given gets an example."""
        return self._taught[act].format_map({**self._examples, **slots})

    def graph(self, listening: Listening) -> WordGraph:
        return WordGraph(self._templates, listening, self.names(listening), self.words)

    def names(self, listening: Listening) -> Names:
        return self._names(listening.board, listening.columns, listening.sounds_like, listening.things)

    def _typed(self, tokens: list[Token], listening: Listening) -> Heard | None:
        """Everything typed is for the referee, and a word that is both a card and a command is the card."""
        called = self._spot(tokens, listening, typed=True) if self._call(tokens) is not None else []
        spots = [spot for spot in called if spot.heard is not _UNCLEAR]
        spots = spots or self._find(tokens, listening, called=True, typed=True, loose=False)
        heard = _best([spot for spot in spots if spot.verdict == spot.heard])
        if heard and listening.stage is Stage.DICTATION and not called and heard.command.act not in _CONTROLS:
            heard = _best(self._find(tokens, listening, called=False, typed=True)) or heard
        answers = listening.asking or (listening.about and listening.about.act is not Act.CLUE)
        if not (heard and answers and heard.command.act in (Act.YES, Act.NO)):
            heard = self._typed_card(tokens, listening) or heard
        if heard and not called:
            return replace(heard, strength=Strength.DECISION)
        return heard or (_UNCLEAR if called else None)

    def _typed_card(self, tokens: list[Token], listening: Listening) -> Heard | None:
        if listening.stage is Stage.DICTATION or listening.needs_number:
            return None
        for end, named in self.names(listening).at(tokens, 0, typed=True):
            if end == len(tokens) and (
                cards := [card for card in named.cards if card not in listening.turned]
            ):
                act = Act.COVER if listening.stage is Stage.COVER else Act.GUESS
                return Heard(Command(act, cards[0]), sure=len(cards) == 1, runners_up=tuple(cards[1:]))
        return None

    def _spot(self, tokens: list[Token], listening: Listening, typed: bool) -> list[Spot]:
        if not tokens:
            return []
        call = self._call(tokens)
        if call is None and not listening.addressed:
            return self._find(tokens, listening, called=False, typed=typed)
        parts = [tokens] if call is None else [tokens[call + 1 :], tokens[:call]]
        if call is not None and tokens[call].word in listening.board:
            parts.append(tokens)
        for part in parts:
            spots = self._find(part, listening, called=True, typed=typed)
            if any(spot.verdict for spot in spots):
                return spots if call is None else [_with_call(spot, tokens[call].index) for spot in spots]
        start = tokens[0 if call is None or call == len(tokens) - 1 else call].index
        return [Spot(start, tokens[-1].index + 1, _UNCLEAR, _UNCLEAR, called=True)]

    def _call(self, tokens: list[Token]) -> int | None:
        """Where the referee is spoken to, and not merely spoken of."""
        places = [at for at, token in enumerate(tokens) if token.word in self.words.calls]
        if not places:
            return None
        around = Surroundings(tokens, self._cues, called=False)
        for at in places:
            if not tokens[at].pause and around.begins(Cue.AFTER_A_SUBJECT, at + 1):
                continue
            if around.only_asides(0, at) or tokens[at - 1].pause or around.ends(Cue.HAILS, at):
                quoted = around.before(at) is Context.TALK and around.within(Cue.REPORT, at - 2, at)
                if not quoted or (at == len(tokens) - 1 and tokens[at - 1].pause):
                    return at
            elif not around.ends(Cue.BEFORE_A_NOUN, at):
                return at
        return None

    def _find(
        self, tokens: list[Token], listening: Listening, called: bool, typed: bool, loose: bool = True
    ) -> list[Spot]:
        now = moments(listening, called, typed)
        if typed and len(tokens) == 2 and listening.stage is not Stage.DICTATION:
            now |= {When.BARE_CLUE}
        around = Surroundings(tokens, self._cues, called)
        slots = Slots(tokens, listening, self.names(listening), self.words, around, typed)
        spotter = Spotter(tokens, slots, around, called)
        spots = spotter.spots(self._templates.start(now, called))
        if any(spot.verdict for spot in spots) or not loose:
            return spots
        return spotter.outline(self._templates.loose_start(now, called)) or spots


def _with_call(spot: Spot, call: int) -> Spot:
    return replace(spot, start=min(spot.start, call), end=max(spot.end, call + 1))


def _best(spots: list[Spot]) -> Heard | None:
    """The surest, then the fullest, then the last."""
    standing = [(spot.verdict, spot) for spot in spots if spot.verdict]
    if not standing:
        return None
    return max(standing, key=lambda pair: (pair[0].sure, pair[1].weight, pair[1].start))[0]
