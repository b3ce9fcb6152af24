"""The flags that choose the language and the recognizers, for every command that listens."""

import argparse
import os

from voicecodenames.errors import UserError
from voicecodenames.resources import languages
from voicecodenames.store import models, schema


class _OwnModel(argparse.Action):
    def __call__(self, _parser: object, _namespace: object, folder: object, _flag: object = None) -> None:
        os.environ[models.own_variable(self.dest)] = str(folder)


def add_own_models(parser: argparse.ArgumentParser) -> None:
    for name, model in models.manifest().items():
        if model.own_holds:
            about = f"a {name.title()} model that you already have"
            parser.add_argument(f"--{name}-model", dest=name, action=_OwnModel, metavar="FOLDER", help=about)


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", choices=list(languages()), help="what the players speak")


def check(args: argparse.Namespace, language: str) -> None:
    """A recognizer that is only remembered gives way to the language's own, but not one that is named."""
    if args.recognizer not in (None, "auto", *models.to_hear(language, args.recognizer or "")):
        name = languages()[language]["name"]
        raise UserError(f"{args.recognizer.title()} doesn't hear {name}; leave out --recognizer.")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_language(parser)
    about = "auto, the default, uses those that hear the language best"
    parser.add_argument("--recognizer", choices=schema.RECOGNIZERS, help=about)
    add_own_models(parser)
