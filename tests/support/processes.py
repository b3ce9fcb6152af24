"""Finds the children of a process that a test started, or of the test itself."""

import psutil


def children(module, parent=None):
    """Those that run `python -m ...module`."""
    found = []
    for child in psutil.Process(parent).children(recursive=True):
        try:
            if child.cmdline()[-1].endswith(module):
                found.append(child)
        except (psutil.Error, IndexError):  # it has just ended
            continue
    return found


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
