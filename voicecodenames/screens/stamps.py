"""Names what a tap was aimed at. A stamp is made of public facts, and so is the same after a restart."""

import hashlib

from voicecodenames.screens.host import Table


def board(table: Table) -> str:
    return _digest(table.game_id, table.game, table.status.lesson)


def prompt(table: Table) -> str:
    """What a yes would agree to."""
    status = table.status
    return _digest(board(table), status.question, status.pending and status.pending.command, status.dictated)


def _digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]
