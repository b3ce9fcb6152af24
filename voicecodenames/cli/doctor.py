"""`voicecodenames doctor`: tries each part, and gives the cure for whatever fails."""

import argparse
from collections.abc import Iterator

from voicecodenames.cli import recognizer_flags
from voicecodenames.doctor import machine
from voicecodenames.doctor.finding import Finding, Health
from voicecodenames.errors import UserError
from voicecodenames.store import schema
from voicecodenames.store import settings as stored
from voicecodenames.store.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--mic", dest="microphone", metavar="NAME", help="part of the microphone's name")
    add("--speaker", metavar="NAME", help="part of the speaker's name")
    add("--voice", choices=schema.VOICES, help="the narrator's speech engine")
    recognizer_flags.add_arguments(parser)
    add("--port", type=int, metavar="N", help="the screens' port")


def run(args: argparse.Namespace) -> int:
    failures = 0
    for finding in _examine(args):
        print(finding, flush=True)
        failures += finding.health is Health.BAD
    mend = "Mend each line marked FAIL, and run this again. With no sound, you can still tap or type a game."
    print(mend if failures else "Ready to play.")
    return 1 if failures else 0


def _examine(args: argparse.Namespace) -> Iterator[Finding]:
    warnings: list[str] = []
    settings = stored.load(warnings.append)
    flags = {name: value for name in settings.flat() if (value := getattr(args, name, None)) is not None}
    settings = stored.changed(settings, flags)
    yield from (Finding(Health.BAD, "settings", warning) for warning in warnings)
    yield machine.disk()
    yield machine.port(settings)
    yield from (libraries := list(machine.libraries()))
    if all(finding.health is Health.GOOD for finding in libraries):
        yield from machine.sound_server_tools()
        yield from _examine_sound(settings)


def _examine_sound(settings: Settings) -> Iterator[Finding]:
    # Imported only now that their libraries are known to load.
    from voicecodenames.doctor import sound
    from voicecodenames.hearing.loading import open_ear
    from voicecodenames.language.language import Language
    from voicecodenames.voice.engine import Voice

    ear, language = None, Language(settings.language)
    test = language.folder.read("demo")["doctor"]
    if not any(finding.health is Health.BAD for finding in machine.downloaded_models()):
        try:
            ear = open_ear(
                settings.recognizer, language.phrases, lambda _: None
            )  # downloads what `play` would
        except UserError as error:
            yield Finding(Health.BAD, "hearing", str(error))
    yield from machine.downloaded_models()
    yield from sound.narrator(Voice.chosen(settings, language.code), settings.speaker, test["greeting"])
    yield from sound.microphone(
        settings.microphone,
        ear,
        language.phrases,
        tuple(test["cards"].split()),
        lambda line: print(f">>    {line}", flush=True),
    )
