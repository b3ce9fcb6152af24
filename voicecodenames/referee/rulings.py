"""What the rules are, in the game in play and under its house rules."""

from voicecodenames.game.law import Lexicon, judge_clue
from voicecodenames.game.views import PublicView
from voicecodenames.referee.commentary import breach_line, bystanders_left, guesses_left
from voicecodenames.referee.wording import Line

_HOUSE_RULES = {
    "names": "names",
    "one-word": "names",
    "acronyms": "acronyms",
    "hyphens": "hyphens",
    "clue": "clue_lead",
    "guessing": "tap_to_confirm",
    "time": "turn_seconds",
}
"""The topics whose answer a house rule decides."""


def rule(topic: str, view: PublicView) -> list[Line]:
    if topic in _HOUSE_RULES:
        chosen = getattr(view.rules, _HOUSE_RULES[topic])
        return [Line(f"rule.{topic}-{'on' if chosen else 'off'}", count=view.rules.turn_seconds)]
    if topic == "bystander" and view.bystanders_left is not None:
        return [Line("rule.bystander-counted"), *bystanders_left(view)]
    if topic == "extra-guess" and view.clue and view.guesses_left:
        return [Line("rule.extra-guess-now"), guesses_left(view.guesses_left)]
    return [Line(f"rule.{topic}", team=view.first)]


def on_clue(word: str, view: PublicView, lexicon: Lexicon) -> tuple[str, list[Line]]:
    """Whether a word would be legal now, with the topic that this comes under."""
    breach = judge_clue(word, view.banned, lexicon, **view.rules.for_clue_law)
    if breach is None:
        return "allowed", [Line("answer.allowed", clue=word)]
    return "board-word" if breach.card else "allowed", [Line("answer.not-allowed"), breach_line(word, breach)]
