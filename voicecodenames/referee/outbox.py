"""Collects the effects of one step, and words its lines."""

from collections import Counter
from collections.abc import Callable

from voicecodenames.game.deal import Team
from voicecodenames.game.views import PublicView
from voicecodenames.referee.signals import Effect, Report, Say
from voicecodenames.referee.wording import Language, Line


class Outbox:
    def __init__(self, language: Language, view: Callable[[], PublicView]) -> None:
        self.last_said: tuple[str, ...] = ()
        self._language = language
        self._view = view
        self._effects: list[Effect] = []
        # Variants take turns, with no randomness that could be tied to the key's.
        self._uses: Counter[tuple[str, ...]] = Counter()

    def add(self, effect: Effect) -> None:
        self._effects.append(effect)

    def report(self, event: str, **fields: object) -> None:
        self.add(Report({"event": event, **fields}))

    def say(self, *lines: Line, must_finish: bool = False) -> None:
        self._effects += [Say(sentence, must_finish) for sentence in self._sentences(lines)]

    def say_again(self) -> None:
        self._effects += map(Say, self.last_said)

    def ask(self, *lines: Line) -> str:
        return self._say_as("asked", lines)

    def refuse(self, *lines: Line) -> None:
        self._say_as("refused", lines)

    def text(self, line: Line) -> str:
        """For a screen: it takes no variant's turn."""
        return " ".join(self._language.sentences(self._in_this_game(line)))

    def every_sentence(self, line: Line) -> list[str]:
        return self._language.every_sentence(self._in_this_game(line))

    @property
    def speaks(self) -> bool:
        return any(isinstance(effect, Say) for effect in self._effects)

    def take(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        self.last_said = tuple(effect.text for effect in effects if isinstance(effect, Say)) or self.last_said
        return effects

    def _say_as(self, event: str, lines: tuple[Line, ...]) -> str:
        sentences = self._sentences(lines)
        self.report(event, text=" ".join(sentences))
        self._effects += map(Say, sentences)
        return " ".join(sentences)

    def _sentences(self, lines: tuple[Line, ...]) -> list[str]:
        sentences = []
        for line in map(self._in_this_game, lines):
            turn = self._uses[line.key, *line.wording]
            self._uses[line.key, *line.wording] += 1
            if not (turn and line.key.startswith("tip.")):
                sentences += self._language.sentences(line, turn)
        return sentences

    def _in_this_game(self, line: Line) -> Line:
        """With the game's own wording, and the slots that follow from a team or a card."""
        view, values = self._view(), dict(line.values)
        if isinstance(team := values.get("team"), Team):
            values["other_team"] = team.other
        if "card" in values:
            values["card"], values["shown"] = _names(values["card"], view)
        worded = Line(line.key, **values)
        worded.wording = view.wording
        return worded


def _names(card: object, view: PublicView) -> tuple[object, object]:
    """A card's name, alone and with what it shows."""
    picture = view.pictures.get(str(card))
    if picture is None:
        return card, card
    number = Line("card.number", count=view.words.index(str(card)) + 1)
    return number, Line("card.picture", card=number, things=picture.things) if picture.things else number
