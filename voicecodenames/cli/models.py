"""`voicecodenames models`: downloads what is missing and says what is there."""

import argparse

from voicecodenames.errors import UserError
from voicecodenames.store import models

RECOGNIZERS = ("vosk", "whisper")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    names = ", ".join(models.manifest())
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these, optional or not: {names}")


def run(args: argparse.Namespace) -> int:
    """Fails if a named model is missing or, with no names, if there is no recognizer at all."""
    manifest = models.manifest()
    for name in args.names:
        if name not in manifest:
            raise UserError(f'There is no model called "{name}"; choose from: {", ".join(manifest)}.')
    there = {name: _provide(name, named=bool(args.names)) for name in args.names or manifest}
    enough = all(there.values()) if args.names else any(there[name] for name in RECOGNIZERS)
    return 0 if enough else 1


def _provide(name: str, *, named: bool) -> bool:
    model = models.manifest()[name]
    if models.damaged(name):
        print(f"{name}: damaged, so it will be downloaded again.", flush=True)
        models.remove(name)
    elif model.optional and not named and not models.folder(name):
        print(f"{name}: optional, {model.purpose} ({model.megabytes} MB); name it to download it.")
        return False
    try:
        folder = models.fetch(name, retry=True)
    except models.Unavailable as error:
        print(f"{name}: missing. {error}", flush=True)
        return False
    print(
        f"{name}: ready, in {folder}\n  {model.title}, {model.purpose}. {model.licence}; {model.credit}",
        flush=True,
    )
    return True
