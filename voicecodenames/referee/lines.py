"""The referee's wording. It is given the public view only.

Each line is short, and is said apart from its neighbours, so that it can be rendered ahead of time.
"""

from collections import Counter

from voicecodenames.game.deal import Role, Team
from voicecodenames.game.events import Number, Phase
from voicecodenames.game.views import PublicClue, PublicView
from voicecodenames.referee.commands import Act, Command, Heard
from voicecodenames.referee.hints import taught
from voicecodenames.referee.phrases import NUMBER_WORDS

CANCELLED = "Cancelled."
SPELL_IT = ("Spymaster, please spell it.", "Say: Referee, it's spelled, and the letters.")

_VARIANTS = {
    "clue": ("{Team} spymaster, your clue.", "{Team}'s turn. Your clue?", "Over to {team}. Your clue?"),
    "guess": ("{Team} team, your guess.", "Your guess, {team}."),
    "agent": ("{Team} agent!", "Yes, {team}!", "That's {team}!"),
    "their agent": ("{Team} agent. Oops!", "Oh no, that's {team}."),
    "bystander": ("A bystander.", "Just a bystander.", "Only a bystander."),
}
_QUESTIONS = {
    Act.PASS: "Did you pass?",
    Act.UNDO: "Undo the last move?",
    Act.PENALTY: "Call a penalty?",
    Act.NEW_GAME: "Start a new game?",
    Act.DICTATE: "Take down a new board?",
}


def spoken(number: Number | None) -> str:
    return NUMBER_WORDS[number] if isinstance(number, int) and number < len(NUMBER_WORDS) else str(number)


def _count(number: int, noun: str, plural: str) -> str:
    return f"{spoken(number).capitalize()} {noun if number == 1 else plural}"


def clue(clue: PublicClue) -> str:
    if clue.doubtful:
        return "An unlimited clue." if clue.number == "unlimited" else f"A clue for {spoken(clue.number)}."
    return f"{clue.word.capitalize()}, {spoken(clue.number)}."


def card(word: str | None) -> str:
    return f"{str(word).capitalize()}."


def read_back(command: Command) -> str:
    return "Passing." if command.act is Act.PASS else card(command.word)


def paraphrase(heard: Heard) -> str:
    """A heard command in the referee's own words."""
    word, number = heard.command.word or "", spoken(heard.command.number)
    match heard.command.act:
        case Act.CLUE:
            return f"{word.capitalize()}, {number}" if heard.word_sure else f"A clue for {number}"
        case Act.MEND if word:
            return f"It's spelled {word}"
        case act:
            seat = word.replace("-", " ")
            return taught(act, card=word, number=number, seat=seat, place=number, words=word, letters=word)


def question(heard: Heard) -> str:
    command = heard.command
    if command.act is Act.GUESS:
        return f"Did you say {command.word}?"
    if command.act is Act.COVER:
        return f"Cover {command.word}?"
    if command.act is Act.CLUE and not heard.word_sure:
        return f"Was that a clue for {spoken(command.number)}?"
    return _QUESTIONS.get(command.act, f"Did you say {paraphrase(heard).lower().removeprefix('referee, ')}?")


def guesses_left(left: int | None) -> str:
    return "Guess again, or pass." if left is None else f"{_count(left, 'guess', 'guesses')} left."


def score(view: PublicView) -> list[str]:
    left = view.agents_left
    return [f"{team.capitalize()} has {_count(left[team], 'agent', 'agents').lower()} left." for team in Team]


def last_clue(view: PublicView) -> list[str]:
    return [clue(view.clues[-1])] if view.clues else ["There is no clue yet."]


def board(view: PublicView) -> list[str]:
    lines = []
    for number, start in enumerate(range(0, len(view.words), view.columns), 1):
        if row := [word for word in view.words[start : start + view.columns] if word not in view.revealed]:
            lines += [f"Row {spoken(number)}.", *map(card, row)]
    return lines


def result(view: PublicView) -> list[str]:
    if not view.rules.one_team:
        return [f"{str(view.winner).capitalize()} wins!"]
    return ["You win!", f"Your score is {spoken(view.score)}."] if view.score else ["You lose this one."]


def help_with(view: PublicView) -> list[str]:
    now = {
        Phase.CLUE: ["To give a clue, say: My clue is.", "Then one word, and a number."],
        Phase.GUESS: ["To guess, say: We guess, and the card.", f"To stop, say: {taught(Act.PASS)}."],
        Phase.COVER: ["Say: Referee, cover, and the card."],
        Phase.OVER: [f"To play again, say: {taught(Act.NEW_GAME)}."],
    }
    return [*now[view.phase], "For the rest, start with: Referee.", "Try score, repeat, undo, or pause."]


class Wording:
    """The lines that vary, or are said only once an evening.

    Variants take turns, with no randomness that could be tied to the key's.
    """

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def once(self, *lines: str) -> list[str]:
        self._uses[lines[0]] += 1
        return list(lines) if self._uses[lines[0]] == 1 else []

    def _vary(self, kind: str, team: str = "") -> str:
        variants = _VARIANTS[kind]
        self._uses[kind] += 1
        return variants[(self._uses[kind] - 1) % len(variants)].format(team=team, Team=team.capitalize())

    def revealed(self, role: Role, hoped_for: Team) -> str:
        if role is Role.ASSASSIN:
            return "The assassin!"
        if role is Role.BYSTANDER:
            return self._vary("bystander")
        return self._vary("agent" if role is hoped_for.agent else "their agent", role)

    def whose_move(self, view: PublicView) -> list[str]:
        team = view.team
        if view.phase is Phase.OVER:
            return result(view)
        if view.computers_move:
            return [] if view.phase is Phase.COVER else [f"{team.capitalize()} is thinking."]
        if view.phase is Phase.GUESS:
            prompt = f"Guess for {team}." if view.rules.players == 3 else self._vary("guess", team)
            return [prompt, *self.once("Say: We guess, and the card.")]
        how_to_cover = ("Pick it on the key screen.", "Or say: Referee, cover, and the card.")
        if view.phase is Phase.COVER:
            return [f"Spymaster, cover a {team} agent.", *self.once(*how_to_cover)]
        if view.may_cover:
            return [f"{team.capitalize()} may cover an agent, then give a clue.", *self.once(*how_to_cover)]
        how = "Say: My clue is, a word, a number." if view.rules.clue_lead else "Say a word and a number."
        # Taught here, where the referee isn't listening for "no", so that it can't obey itself.
        return [self._vary("clue", team), *self.once(how), *self.once("If I mishear, say no.")]


def likely(view: PublicView) -> list[str]:
    """Lines to render ahead, most urgent first. Every colour is treated alike."""
    varied = [
        variant.format(team=team, Team=team.capitalize())
        for variants in _VARIANTS.values()
        for variant in variants
        for team in Team
    ]
    return [
        *map(card, view.unguessed),
        "Passing.",
        CANCELLED,
        "The assassin!",
        *dict.fromkeys(varied),
        *map(guesses_left, (None, 1, 2, 3, 4)),
        *(question(Heard(Command(Act.GUESS, word), sure=False)) for word in view.unguessed),
    ]
