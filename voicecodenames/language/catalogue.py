"""Words a `Line`, from a file of lines in a language's folder. lines.toml explains the format."""

from collections.abc import Mapping
from functools import cached_property
from string import Formatter
from typing import Any

from voicecodenames.language import folder
from voicecodenames.language.phrases import Phrases
from voicecodenames.referee.commands import Act, Heard
from voicecodenames.referee.listening import Listening
from voicecodenames.referee.wording import Line

_COUNTS = ("count", "row", "red", "blue", "agent", "turns", "behind", "needed", "played")


class Catalogue:
    """A whole language, as the referee uses it: what it understands, and what it says."""

    def __init__(self, language: str = "en", file: str = "lines") -> None:
        self._language = language
        self._tables = folder.read(language, file)
        self._forms = folder.read(language, "lines")["forms"]

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self._language)

    def understand(self, text: str, listening: Listening, *, typed: bool = False) -> Heard | None:
        return self.phrases.understand(text, listening, typed=typed)

    def sentences(self, line: Line, turn: int = 0) -> list[str]:
        variants = self._variants(line)
        return self._fill(variants[turn % len(variants)], line.values)

    def every_sentence(self, line: Line) -> list[str]:
        return [text for variant in self._variants(line) for text in self._fill(variant, line.values)]

    def number(self, number: object) -> str:
        """As it is said."""
        words = self._forms["numbers"]
        if isinstance(number, int) and 0 <= number < len(words):
            return str(words[number])
        return str(self._forms.get(str(number), number))

    def _variants(self, line: Line) -> list[str]:
        table, _, name = line.key.partition(".")
        plain = self._tables[table]
        tables = [*(self._tables.get(game, {}).get(table, {}) for game in line.wording), plain]
        entry = next(each[key] for key in (name, "other") for each in tables if key in each)
        if isinstance(entry, dict):
            entry = entry.get(str(line.values.get("count"))) or entry["other"]
        return [entry] if isinstance(entry, str) else list(entry)

    def _fill(self, variant: str, values: Mapping[str, Any], nested: bool = False) -> list[str]:
        # Split first, so that a player's own words can neither end a sentence nor open a slot.
        sentences = []
        for template in variant.split("|"):
            text = ""
            for literal, slot, form, _ in Formatter().parse(template.strip()):
                text += literal
                words = "" if slot is None else self._slot(slot, form or "", values)
                opens = not (text or nested) or text.endswith((". ", "! ", "? "))
                text += words[:1].upper() + words[1:] if opens else words
            sentences.append(text)
        return list(filter(None, sentences))

    def _slot(self, slot: str, form: str, values: Mapping[str, Any]) -> str:
        if slot == "say":
            return self._taught(Act(form or values["act"]), values)
        value = values[slot]
        if isinstance(value, Line):
            return " ".join(self._fill(self._variants(value)[0], value.values, nested=True))
        match form:
            case "spelled":
                return ", ".join(letter.upper() for letter in value if letter.isalnum())
            case "list":
                *others, last = value
                return self._forms["pair"].format(", ".join(others), last) if others else str(last)
            case "name":
                return str(self._forms["names"].get(value, value))
            case _:
                return self.number(value) if slot in _COUNTS else str(value)

    def _taught(self, act: Act, values: Mapping[str, Any]) -> str:
        slots = {name: self._slot(name, "", values) for name in ("card", "word") if values.get(name)}
        if values.get("count") is not None:
            slots["number"] = self.number(values["count"])
        if "word" in slots:
            slots["seat"] = self._slot("word", "name", values)
        return self.phrases.taught(act, **slots)
