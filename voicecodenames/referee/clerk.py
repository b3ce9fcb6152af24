"""Keeps the game: turns a certain command into a move, and has it saved and announced.

Only this part of the referee holds the key. It tells of a move from its public outcomes and the public view.
"""

from dataclasses import replace

from voicecodenames.game import rules
from voicecodenames.game.deal import Role
from voicecodenames.game.events import (
    ClueGiven,
    ClueWithdrawn,
    Event,
    KeyShown,
    Move,
    Phase,
    Revealed,
    TurnBegan,
    Undone,
    Won,
)
from voicecodenames.game.house import SEATS
from voicecodenames.game.law import Lexicon, judge_clue
from voicecodenames.game.rules import IllegalMove
from voicecodenames.game.state import Game, play
from voicecodenames.game.views import PublicView, public_view
from voicecodenames.referee import lines
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.hints import taught
from voicecodenames.referee.outbox import Outbox
from voicecodenames.referee.parse import printable
from voicecodenames.referee.signals import Chime, Save

_SEATED_ACTS = (Act.CLUE, Act.GUESS, Act.PASS, Act.COVER)


class Clerk:
    def __init__(self, game: Game, lexicon: Lexicon, out: Outbox) -> None:
        self.game = game
        self.view = public_view(game)
        self.serial = 0
        self.wording = lines.Wording()
        self._lexicon = lexicon
        self._out = out

    def open(self, game: Game, resumed: bool) -> None:
        view = self._become(game)
        if resumed:
            self._out.report("resumed", words=view.words, team=view.team, revealed=view.revealed)
            self._out.say("Back to our game.", *self.where_we_are())
        else:
            self._out.report("dealt", words=view.words, team=view.team)
            self._out.say(f"New game. {view.team.capitalize()} starts.", *self.wording.whose_move(view))

    def where_we_are(self) -> list[str]:
        clue = self.view.clue
        return [*([lines.clue(clue)] if clue else []), *self.wording.whose_move(self.view)]

    def plan(self, command: Command, *, doubtful: bool = False, by_computer: bool = False) -> Move | None:
        """The move that `command` would make, or None if it is no move. Raises IllegalMove."""
        game, view, word = self.game, self.view, command.word or ""
        if command.act in _SEATED_ACTS and view.computers_move and not by_computer:
            raise IllegalMove("It's the computer's move.")
        if (
            command.act in (Act.WRONG_CLUE, Act.MEND)
            and game.by_computer
            and view.clue
            and not view.clue.guesses
        ):
            raise IllegalMove("The computer's clue stands.")
        match command.act:
            case Act.CLUE if view.clue and view.clue.guesses:
                raise IllegalMove(f"{view.team.capitalize()} is still guessing, until they pass.")
            case Act.CLUE:
                return rules.give_clue(game, self._clue(command, doubtful))
            case Act.MEND:
                return self._mend(command, doubtful)
            case Act.WRONG_CLUE:
                return rules.withdraw_clue(game)
            case Act.GUESS:
                return rules.guess(game, word)
            case Act.COVER:
                return rules.cover(game, word)
            case Act.PASS:
                return rules.pass_turn(game)
            case Act.PENALTY:
                return rules.penalise(game)
            case Act.UNDO:
                return rules.undo(game)
            case Act.SHOW_KEY:
                return rules.show_key(game)
            case Act.SEAT_COMPUTER | Act.SEAT_PERSON:
                return self._seat(word, computer=command.act is Act.SEAT_COMPUTER)
            case _:
                return None

    def make(self, move: Move, *preface: str) -> None:
        before = self.view
        self._become(play(self.game, move))
        self._out.add(Save(move))
        self._out.say(*preface)
        for event in move.events:
            self._tell(event, before, last=event is move.events[-1])

    def _become(self, game: Game) -> PublicView:
        self.game, self.view, self.serial = game, public_view(game), self.serial + 1
        return self.view

    def _clue(self, command: Command, doubtful: bool) -> ClueGiven:
        word, options = printable(command.word or ""), self.view.rules.for_clue_law
        if not word or command.number is None:
            raise IllegalMove("A clue is one word and a number.")
        # The recognizer's guess at a word never penalises anyone.
        breach = None if doubtful else judge_clue(word, self.view.unguessed, self._lexicon, **options)
        return ClueGiven(word.lower(), command.number, doubtful, breach.reason if breach else None)

    def _mend(self, command: Command, doubtful: bool) -> Move:
        rules.withdraw_clue(self.game)  # for its refusals
        old = self.game.turns[-1].clue
        number = old.number if command.number is None else command.number
        new = self._clue(replace(command, number=number), doubtful) if command.word else old
        return rules.mend_clue(self.game, replace(new, number=number))

    def _seat(self, name: str, computer: bool) -> Move:
        house = self.view.rules
        named = {seat for seat in SEATS if name in (seat, f"{seat.split('-')[0]}-team")}
        if house.one_team and not name.startswith(self.view.first):
            raise IllegalMove(f"The two-player game has only the {self.view.first} team.")
        taken = set(house.computer) | named if computer else set(house.computer) - named
        return rules.set_rules(self.game, replace(house, computer=tuple(sorted(taken))))

    def _tell(self, event: Event, before: PublicView, last: bool) -> None:
        out, view, wording = self._out, self.view, self.wording
        match event:
            case ClueGiven():
                self._tell_clue(mended=before.phase is Phase.GUESS)
            case ClueWithdrawn() if last:
                out.report("undone", team=view.team, revealed=view.revealed)
                out.say("Clue taken back.", "Spymaster, once more?")
            case Revealed(word, role, cover):
                out.report("revealed", word=word, role=role, cover=cover)
                if role is Role.ASSASSIN:
                    out.add(Chime("assassin"))
                out.say(wording.revealed(role, hoped_for=before.team))
                if last and cover:
                    out.say(*wording.whose_move(view))
                elif last:
                    out.say(lines.guesses_left(view.guesses_left))
                    out.say(*([] if view.computers_move else wording.once(f"Or say: {taught(Act.PASS)}.")))
            case TurnBegan(team):
                out.report("turn", team=team)
                out.say(*wording.whose_move(view))
            case Won(team):
                out.report("won", team=team, **({} if view.score is None else {"score": view.score}))
                if Role.ASSASSIN not in view.revealed.values() and (view.score or not view.rules.one_team):
                    out.add(Chime("win"))
                out.say(*lines.result(view), *wording.once(f"For another, say: {taught(Act.NEW_GAME)}."))
            case Undone():
                out.report("undone", team=view.team, revealed=view.revealed)
                back = [word for word in before.revealed if word not in view.revealed]
                out.say("Undone.", *(f"{word.capitalize()} is back in play." for word in back))
                out.say(*self.where_we_are())
            case KeyShown():
                out.report("key", key=view.key)
                out.say("Here is the key.")

    def _tell_clue(self, mended: bool) -> None:
        out, view = self._out, self.view
        clue = view.clues[-1]
        fields = {"legal": clue.breach is None, "doubtful": clue.doubtful, "mended": mended}
        out.report("clue", team=clue.team, word=clue.word, number=clue.number, **fields)
        out.say(lines.clue(clue))
        if clue.breach:
            out.say(clue.breach)
            if not view.rules.one_team:
                out.say(f"{view.team.other.capitalize()} can say: {taught(Act.PENALTY)}.")
        if not (clue.doubtful and view.computers_move):  # or the computer's question comes next
            out.say(*self.wording.whose_move(view))
