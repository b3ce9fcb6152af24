"""What a check has to say."""

from dataclasses import dataclass
from enum import StrEnum


class Health(StrEnum):
    GOOD = "ok"
    NOTE = "note"
    BAD = "FAIL"


@dataclass(frozen=True)
class Finding:
    health: Health
    part: str
    text: str
    """Unless all is well, it ends with the cure."""

    def __str__(self) -> str:
        return f"{self.health:<5} {self.part:<11} {self.text}"
