"""What the rules are, in the game in play and under its house rules."""

from voicecodenames.game.deal import Role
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
    hindsight = _which_was_the_assassin(view) if topic == "assassin" and view.over else []
    return [Line(f"rule.{topic}", team=view.first), *hindsight]


def _which_was_the_assassin(view: PublicView) -> list[Line]:
    cards = [card for card, role in (view.key or view.revealed).items() if role is Role.ASSASSIN]
    known = [Line("was.assassin", card=card) for card in cards if not view.own_keys]
    return known if known or view.key else [Line("answer.key-not-shown")]


def on_clue(word: str, view: PublicView, lexicon: Lexicon) -> tuple[str, list[Line]]:
    """Whether a word would be legal now, with the topic that this comes under."""
    breach = judge_clue(word, view.banned, lexicon, **view.rules.for_clue_law)
    if breach is None:
        return "allowed", [Line("answer.allowed", clue=word)]
    return "board-word" if breach.card else "allowed", [Line("answer.not-allowed"), breach_line(word, breach)]
