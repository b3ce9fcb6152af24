"""Collects the effects of one step."""

from voicecodenames.referee.signals import Effect, Report, Say


class Outbox:
    def __init__(self) -> None:
        self._effects: list[Effect] = []
        self.last_said: tuple[str, ...] = ()

    def add(self, effect: Effect) -> None:
        self._effects.append(effect)

    def report(self, event: str, **fields: object) -> None:
        self.add(Report({"event": event, **fields}))

    def say(self, *lines: str) -> None:
        self._effects.extend(Say(line) for line in lines)

    def refuse(self, reason: str) -> None:
        self.report("refused", text=reason)
        self.say(reason)

    @property
    def speaks(self) -> bool:
        return any(isinstance(effect, Say) for effect in self._effects)

    def take(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        self.last_said = tuple(effect.text for effect in effects if isinstance(effect, Say)) or self.last_said
        return effects
