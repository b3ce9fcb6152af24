"""The flags that choose the recognizers, for every command that listens."""

import argparse
import os

from voicecodenames.store import models, schema


class _OwnModel(argparse.Action):
    def __call__(self, _parser: object, _namespace: object, folder: object, _flag: object = None) -> None:
        os.environ[models.own_variable(self.dest)] = str(folder)


def add_own_models(parser: argparse.ArgumentParser) -> None:
    for name, model in models.manifest().items():
        if model.own_holds:
            about = f"a {name.title()} model that you already have"
            parser.add_argument(f"--{name}-model", dest=name, action=_OwnModel, metavar="FOLDER", help=about)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "auto, the default, uses every model that it can get"
    parser.add_argument("--recognizer", choices=schema.RECOGNIZERS, help=about)
    add_own_models(parser)
