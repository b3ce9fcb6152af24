"""Collects the effects of one step, and words its lines."""

from collections import Counter
from collections.abc import Callable, Mapping

from voicecodenames.game.deal import Team
from voicecodenames.game.views import PublicView
from voicecodenames.referee.signals import Effect, Report, Say
from voicecodenames.referee.wording import Language, Line

_EXTRAS = ("tip.", "notice.", "offer.", "thinking.", "turn.last-guess", "clue.may-object")


class Outbox:
    def __init__(self, language: Language, view: Callable[[], PublicView]) -> None:
        self.last_said: tuple[str, ...] = ()
        self.brief = False
        """Only read-backs, results, questions and answers are said."""
        self.spymasters: Mapping[Team, str] = {}
        self._language = language
        self._view = view
        self._effects: list[Effect] = []
        # Variants take turns, with no randomness that could be tied to the key's.
        self._uses: Counter[tuple[str, ...]] = Counter()

    def add(self, effect: Effect) -> None:
        self._effects.append(effect)

    def report(self, event: str, **fields: object) -> None:
        self.add(Report({"event": event, **fields}))

    def say(self, *lines: Line, must_finish: bool = False, about: str | None = None) -> None:
        wanted = tuple(line for line in lines if about or not (self.brief and line.key.startswith(_EXTRAS)))
        self._effects += [Say(sentence, must_finish, about) for sentence in self._sentences(wanted)]

    def say_again(self) -> None:
        self._effects += map(Say, self.last_said)

    def ask(self, *lines: Line, **fields: object) -> str:
        """The fields say what a yes would do, or what part is wanted."""
        return self._say_as("asked", lines, **{name: it for name, it in fields.items() if it is not None})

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

    def _say_as(self, event: str, lines: tuple[Line, ...], **fields: object) -> str:
        sentences = self._sentences(lines)
        self.report(event, text=" ".join(sentences), **fields)
        self._effects += map(Say, sentences)
        return " ".join(sentences)

    def _sentences(self, lines: tuple[Line, ...]) -> list[str]:
        sentences = []
        for line in map(self._in_this_game, lines):
            which = line.key, *(table for table in line.wording if table != "real")
            turn = self._uses[which]
            self._uses[which] += 1
            if not (turn and line.key.startswith("tip.")):
                sentences += self._language.sentences(line, turn)
        return sentences

    def _in_this_game(self, line: Line) -> Line:
        """With the game's own wording, and the slots that follow from a team or a card."""
        view, key, values = self._view(), line.key, dict(line.values)
        if isinstance(team := values.get("team"), Team):
            values["other_team"] = team.other
            if key == "turn.clue" and team in self.spymasters:
                key, values["name"] = "turn.named-clue", self.spymasters[team]
        if "card" in values:
            values["card"], values["brief"], values["shown"] = _names(values["card"], view)
        worded = Line(key, **values)
        worded.wording = view.wording
        return worded


def _names(card: object, view: PublicView) -> tuple[object, object, object]:
    """A card's name: alone, with one thing that it shows, and with all of them."""
    picture = view.pictures.get(str(card))
    if picture is None:
        return card, card, card
    count = view.words.index(str(card)) + 1
    number = Line("card.number", count=count)
    if not picture.things:
        return number, number, number
    shared = Counter(thing for each in view.pictures.values() for thing in each.things)
    brief = Line("card.brief", count=count, thing=min(picture.things, key=shared.__getitem__))
    return number, brief, Line("card.picture", card=number, things=picture.things)
