"""Sentences from parts that don't know which language is being played, such as a file's reader."""

from functools import cache, partial
from typing import Any

from voicecodenames.resources import FIRST_LANGUAGE, language_file


def printable(text: object) -> str:
    """Safe to put in a message: a file's name, too, can hold a terminal's escape codes."""
    return "".join(letter if letter.isprintable() else "?" for letter in str(text))


class Message(str):
    """A key in a language's messages.toml, with its values. As a string, it is for the command line."""

    key: str
    values: dict[str, object]

    def __new__(cls, key: str, /, **values: object) -> "Message":
        message = super().__new__(cls, _fill(FIRST_LANGUAGE, key, values))
        message.key, message.values = key, values
        return message

    def __str__(self) -> str:
        return self  # so that `str(error)` can still be put in another language

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.key, **self.values), ()


def plain(text: str) -> str:
    """As a string that no language will change."""
    return "".join(text)


def in_language(code: str, said: Any) -> Any:
    """The same text, list or dictionary, with each message in it put in that language."""
    match said:
        case Message():
            return _fill(code, said.key, said.values)
        case dict():
            return {name: in_language(code, value) for name, value in said.items()}
        case list() | tuple():
            return [in_language(code, value) for value in said]
    return said


def _fill(code: str, key: str, values: dict[str, object]) -> str:
    table, _, name = key.partition(".")
    entry = _tables(code)[table][name]
    template: str = entry if isinstance(entry, str) else entry.get(str(values["n"]), entry["other"])
    return template.format_map(
        {
            slot: in_language(code, it) if isinstance(it, Message) else printable(it)
            for slot, it in values.items()
        }
    )


@cache
def _tables(code: str) -> dict[str, Any]:
    return language_file(code, "messages")
