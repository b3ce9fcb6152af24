"""`voicecodenames models`: downloads what is missing and says what is there."""

import argparse
import shutil

from voicecodenames.errors import UserError
from voicecodenames.store import derived, models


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
    enough = all(there.values()) if args.names else any(there[name] for name in models.recognizers())
    return 0 if enough else 1


def _provide(name: str, *, named: bool) -> bool:
    model = models.manifest()[name]
    if model.optional and not named and not models.folder(name):
        print(f"{name}: optional, {model.purpose} ({model.megabytes} MB); name it to download it.")
        return False
    try:
        folder = models.fetch(name, retry=True)
        if model.built:
            from voicecodenames.hearing.loading import load

            load(name, folder)
    except models.Unavailable as error:
        print(f"{name}: {'damaged' if models.folder(name) else 'missing'}. {error}", flush=True)
        return False
    for prepared in derived.damaged(folder):
        shutil.rmtree(prepared, ignore_errors=True)
        print(f"{name}: its prepared copy was damaged, and will be made again when it is next used.")
    print(
        f"{name}: ready, in {folder}\n  {model.title}, {model.purpose}. {model.licence}; {model.credit}",
        flush=True,
    )
    return True
