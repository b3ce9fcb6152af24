"""What a heard command comes to, given the state of the game and what was just asked."""

from dataclasses import replace

from voicecodenames.game.events import Phase
from voicecodenames.game.views import PublicView
from voicecodenames.referee.commands import EVEN_ODDS, UNHEARD_CLUE, Act, Command, Heard
from voicecodenames.referee.confirming import HOLDING_A_MOVE, Awaiting, is_sure
from voicecodenames.referee.waiting import Wait
from voicecodenames.referee.wording import SpokenLexicon


def in_context(heard: Heard, wait: Wait | None, view: PublicView) -> Heard:
    """However it came."""
    command = heard.command
    match command.act:
        case Act.UNDO if wait and wait.kind in HOLDING_A_MOVE and wait.heard.command.act is not Act.UNDO:
            return replace(heard, command=Command(Act.NO))
        case Act.NUMBER if wait and wait.kind is Awaiting.NUMBER:
            word = wait.heard.command.word if wait.heard.command.act is Act.NO_NUMBER else None
            clue = Command(Act.CLUE, word or UNHEARD_CLUE, command.number)
            return replace(heard, command=clue, word_sure=bool(word) and wait.heard.word_sure, spelled=False)
        case Act.NUMBER:
            return replace(heard, command=Command(Act.MEND, number=command.number))
        case Act.AND_THEN if not is_sure(heard):  # it named another card, which may be an objection
            return replace(heard, command=Command(Act.NO))
        case Act.NO_NUMBER if not command.word:
            return replace(heard, command=Command(Act.UNCLEAR))
        case Act.GUESS if view.may_cover:
            return replace(heard, command=Command(Act.COVER, command.word))
        case Act.SIDE if wait and wait.kind is Awaiting.SIDE:
            guess = replace(wait.heard.command, act=Act.GUESS, side=command.side)
            return replace(wait.heard, command=guess, meant=min(wait.heard.meant, heard.meant))
        case Act.SIDE if wait and wait.heard.command.act is Act.GUESS:  # "No, blue"
            return replace(
                wait.heard, command=replace(wait.heard.command, side=command.side), meant=heard.meant
            )
        case Act.GUESS if view.phase is Phase.SUDDEN_DEATH and not command.side:
            return replace(heard, command=_with_its_side(command, wait, view))
        case _:
            return heard


def next_guess(heard: Heard, view: PublicView) -> Heard:
    """The first of the further guesses in a breath, with the rest behind it."""
    guess, *rest = heard.command.then
    card, *others = [card for card in guess.cards if card in view.unguessed] or guess.cards[:1]
    command = Command(heard.command.act, card, then=tuple(rest), side=guess.side)
    following = Heard(
        command,
        heard.meant,
        min(heard.which, 1 / (1 + len(others))),
        runners_up=tuple(others),
        strength=heard.strength,
    )
    return in_context(following, None, view)


def _with_its_side(guess: Command, wait: Wait | None, view: PublicView) -> Command:
    if len(view.actors) == 1:
        return replace(guess, side=view.actors[0].team)
    about = wait.heard.command if wait else None
    if about and about.side and about.word == guess.word:
        return replace(guess, side=about.side)
    return replace(guess, act=Act.NO_SIDE)


def with_doubts(heard: Heard, wait: Wait | None, view: PublicView, lexicon: SpokenLexicon) -> Heard:
    """For speech."""
    command, clue = heard.command, view.clue
    if command.act is Act.GUESS and (view.may_cover or view.phase is Phase.COVER):
        # Or it is a guess, after a clue that was missed.
        return _in_doubt(heard, Command(Act.COVER, command.word))
    new_word = command.act in (Act.CLUE, Act.NO_NUMBER) and not heard.spelled
    if new_word and sounds_like_a_card(command.word, view, lexicon):
        heard = replace(heard, word_sure=False)
    if command.act is not Act.CLUE or not clue or clue.guesses:
        return heard
    mend = replace(command, act=Act.MEND)
    is_new = heard.word_sure and clue.word.lower() != (command.word or "").lower() and not clue.doubtful
    if is_new and wait and wait.kind is Awaiting.TAKE_BACK:
        return replace(heard, command=mend)
    if is_new or clue.number != command.number:
        return _in_doubt(heard, mend)
    if clue.doubtful:
        return replace(heard, command=mend)
    # Said again, for those who missed it.
    return replace(heard, command=Command(Act.CHEER if wait else Act.REPEAT_CLUE))


def _in_doubt(heard: Heard, command: Command) -> Heard:
    return replace(heard, command=command, meant=min(heard.meant, EVEN_ODDS))


def sounds_like_a_card(word: str | None, view: PublicView, lexicon: SpokenLexicon) -> bool:
    """KNIGHT bans "knight" and allows "night", and the ear can't tell which was said."""
    twins = lexicon.homophones(word or "")
    return bool(twins) and any(card == word or card in twins for card in view.banned)
