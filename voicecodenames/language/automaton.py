"""Templates, compiled to an automaton over words.

hassil parses them. Its own matcher takes only whole sentences, and can't say which word may come next.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Generic, TypeVar

import hassil

Label = TypeVar("Label", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Node(Generic[Label]):
    """A word or a {slot} to be read, a fork (with no symbol), or the end of a template (with a label)."""

    symbol: str | None = None
    onward: tuple["Node[Label]", ...] = ()
    label: Label | None = None


class State(Generic[Label]):
    """Every place in the templates that some words lead to. Its edges are worked out on first use."""

    def __init__(self, nodes: frozenset[Node[Label]], automaton: "Automaton[Label]") -> None:
        self._nodes, self._automaton = nodes, automaton
        self._after: dict[str, State[Label]] = {}
        self.labels = [node.label for node in nodes if node.label is not None]
        """Those of the templates that end here."""

    @cached_property
    def edges(self) -> dict[str, list[Node[Label]]]:
        edges: dict[str, list[Node[Label]]] = {}
        for node in self._nodes:
            if node.symbol:
                edges.setdefault(node.symbol, []).extend(node.onward)
        return edges

    @cached_property
    def slots(self) -> list[str]:
        return sorted(symbol for symbol in self.edges if is_slot(symbol))

    def after(self, symbol: str) -> "State[Label]":
        if symbol not in self._after:
            self._after[symbol] = self._automaton.state(self.edges[symbol])
        return self._after[symbol]


class Automaton(Generic[Label]):
    def __init__(self, rules: Mapping[str, str]) -> None:
        self._rules = {name: _parse(text) for name, text in rules.items()}
        self._expanded: dict[tuple[str, Node[Label]], Node[Label]] = {}
        self._states: dict[frozenset[Node[Label]], State[Label]] = {}

    def add(self, templates: Iterable[str], label: Label) -> Node[Label]:
        """Returns where the templates begin."""
        end = Node(label=label)
        return Node(onward=tuple(self._compile(_parse(text), end) for text in templates))

    def state(self, nodes: Iterable[Node[Label]]) -> State[Label]:
        reached = frozenset(past_forks(nodes))
        if reached not in self._states:
            self._states[reached] = State(reached, self)
        return self._states[reached]

    def _compile(self, part: hassil.Expression, rest: Node[Label]) -> Node[Label]:
        match part:
            case hassil.TextChunk():
                for word in reversed(part.text.split()):
                    rest = Node(word, (rest,))
                return rest
            case hassil.ListReference():
                return Node(f"{{{part.list_name}}}", (rest,))
            case hassil.RuleReference():
                key = part.rule_name, rest
                if key not in self._expanded:
                    self._expanded[key] = self._compile(self._rules[part.rule_name], rest)
                return self._expanded[key]
            case hassil.Alternative():
                return Node(onward=tuple(self._compile(item, rest) for item in part.items))
            case hassil.Sequence():
                for item in reversed(part.items):
                    rest = self._compile(item, rest)
                return rest
        raise ValueError(f"A template can't hold {part}.")


def is_slot(symbol: str) -> bool:
    return symbol.startswith("{")


def past_forks(nodes: Iterable[Node[Label]]) -> set[Node[Label]]:
    """The words, slots and ends that the nodes lead to without reading anything."""
    seen, waiting = set(), list(nodes)
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            if node.symbol is None:
                waiting += node.onward
    return {node for node in seen if node.symbol or node.label is not None}


@cache  # the referee and the ear each compile the templates
def _parse(template: str) -> hassil.Expression:
    return hassil.parse_sentence(f"({' '.join(template.split())})").expression
