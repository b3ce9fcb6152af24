"""Words a `Line`, from a file of lines in a language's folder. lines.toml explains the format."""

import re
from collections.abc import Callable, Mapping
from string import Formatter
from typing import Any

from voicecodenames.game.deal import Role, Team
from voicecodenames.referee.commands import Act
from voicecodenames.referee.wording import Line

_COUNTS = ("count", "row", "red", "blue", "agent", "turns", "behind", "needed", "played")


class Catalogue:
    def __init__(
        self, tables: dict[str, Any], forms: dict[str, Any], taught: Callable[[Act, dict[str, str]], str]
    ) -> None:
        self.tables, self.forms, self.taught = tables, forms, taught

    def sentences(self, line: Line, turn: int = 0) -> list[str]:
        variants = self._variants(line)
        return self._fill(variants[turn % len(variants)], line.values)

    def every_sentence(self, line: Line) -> list[str]:
        return [text for variant in self._variants(line) for text in self._fill(variant, line.values)]

    def number(self, number: object) -> str:
        """As it is said."""
        words = self.forms["numbers"]
        if isinstance(number, int) and 0 <= number < len(words):
            return str(words[number])
        return str(self.forms.get(str(number), number))

    def _variants(self, line: Line) -> list[str]:
        table, _, name = line.key.partition(".")
        plain = self.tables[table]
        tables = [*(self.tables.get(game, {}).get(table, {}) for game in line.wording), plain]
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
                before = text.rstrip("¿¡")
                opens = not (before or nested) or before.endswith((". ", "! ", "? "))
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
                pair = next(pair for start, pair in self.forms["pairs"] if re.match(start, str(last).lower()))
                return str(pair.format(", ".join(others), last) if others else last)
            case _ if form or isinstance(value, Team | Role):
                return str(self.forms[form or "team"].get(value, value))
            case _:
                return self.number(value) if slot in _COUNTS else str(value)

    def _taught(self, act: Act, values: Mapping[str, Any]) -> str:
        slots = {name: self._slot(name, "", values) for name in ("card", "word") if values.get(name)}
        if values.get("count") is not None:
            slots["number"] = self.number(values["count"])
        if "word" in slots:
            slots["seat"] = self._slot("word", "name", values)
        return self.taught(act, slots)
