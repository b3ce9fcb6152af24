"""The lesson: a practice clue and a practice guess. Nothing in it touches the game."""

from voicecodenames.game.events import Phase
from voicecodenames.game.views import PublicView
from voicecodenames.referee.clock import Timer
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.listening import Stage
from voicecodenames.referee.outbox import Outbox
from voicecodenames.referee.wording import Line

PRACTICE = (Act.CLUE, Act.GUESS)
_PATIENCE = 25


class Lesson:
    def __init__(self, view: PublicView, out: Outbox, now: float) -> None:
        self.stage = Stage.CLUE
        self.finished = False
        self._card = view.unguessed[0]
        # With a clue in play it never lapses, or a late practice guess would be taken for a real one.
        self._may_lapse = view.phase is Phase.CLUE
        self._patience = Timer(_PATIENCE, now + _PATIENCE, paused_at=now)
        self._out = out
        out.say(Line("lesson.opening"), self.prompt)

    @property
    def prompt(self) -> Line:
        return Line(f"lesson.try-{self.stage}", card=self._card)

    def practise(self, command: Command, now: float) -> None:
        if command.act is Act.CLUE:
            self.stage = Stage.GUESS
            self._patience = Timer(_PATIENCE, now + _PATIENCE, paused_at=now)
            self._out.say(Line("lesson.clue", number=command.number), self.prompt)
        else:
            self.finished = True
            self._out.report("cancelled", practice=True)
            self._out.say(Line("lesson.closing"))

    def has_lapsed(self, now: float, busy: bool) -> bool:
        self._patience.hold(busy, now)
        return self._may_lapse and not (busy or self._patience.left(now))
