"""The sketch under construction, and what each phrase has contributed to it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tagstudio_builtins.amr.senses import Senses
from tagstudio_builtins.amr.sketch import Link, Node, Sketch, link
from tagstudio_builtins.amr.words import Word


@dataclass(slots=True)
class Meaning:
    """A phrase's nodes. In "can sing", `possible-01` is the top and `sing-01` the core."""

    top: int
    core: int  # takes the modifiers
    frame: int  # takes the arguments: `teach-01` in "teacher", whose core is `person`
    subject: int | None = None
    unfilled: list[tuple[int, str]] = field(default_factory=list)  # roles awaiting a subject
    gap: int | None = None  # the node of a relative or embedded wh-word

    @classmethod
    def of(cls, node: int) -> "Meaning":
        return cls(node, node, node)


class Builder:
    def __init__(self, words: Sequence[Word], senses: Senses, chosen: Mapping[int, str]) -> None:
        self.words, self.senses, self.chosen = words, senses, chosen
        self.nodes: list[Node] = []
        self.links: list[Link] = []
        self.meanings: dict[Word, Meaning] = {}
        self.entities: dict[Word, Meaning] = {}  # of the words that head a name, date or number
        self.spent: set[Word] = set()  # words that a larger unit has used up
        self._roles: dict[int, set[str]] = defaultdict(set)
        self._merged: dict[int, int] = {}
        self._occupied: set[int] = set()

    def add(self, word: Word, label: str, why: str, name: Iterable[tuple[str, int]] = ()) -> int:
        """Add a node. A word's first is its main one."""
        self.nodes.append(Node(word.place, label, word.place not in self._occupied, (*name,), why))
        self._occupied.add(word.place)
        return len(self.nodes) - 1

    def join(self, source: int, role: str, target: int, why: str) -> None:
        self.links.append(made := link(source, role, target, why))
        self._roles[made.source].add(made.role)

    def unlink(self, source: int, role: str) -> None:
        self.links = [x for x in self.links if (x.source, x.role) != (source, role)]

    def add_under(self, source: int, role: str, word: Word, label: str, why: str) -> int:
        self.join(source, role, target := self.add(word, label, why), why)
        return target

    def wrap(self, meaning: Meaning, word: Word, label: str, role: str, why: str) -> int:
        """Put a new node on top of a phrase."""
        self.join(outer := self.add(word, label, why), role, meaning.top, why)
        meaning.top = outer
        return outer

    def negate(self, node: int, word: Word, why: str = "negation") -> None:
        self.add_under(node, ":polarity", word, "=-", why)

    def label(self, node: int) -> str:
        return self.nodes[node].label

    def is_frame(self, node: int) -> bool:
        return is_frame(self.label(node))

    def reserve(self, node: int, role: str) -> None:
        self._roles[node].add(role)

    def role(self, node: int, slot: str) -> str | None:
        """Return the free numbered role that a frame gives to a slot."""
        if not self.is_frame(node):
            return None
        return self.senses.role(self.label(node), slot, self._roles[node])

    def fill(self, meaning: Meaning, subject: int, why: str) -> None:
        """Give a clause the subject that it lacked."""
        for node, role in meaning.unfilled:
            self.join(node, role, subject, why)
        meaning.unfilled = []
        meaning.subject = subject if meaning.subject is None else meaning.subject

    def merge(self, node: int, into: int) -> None:
        """Make a node another mention of an earlier one."""
        if self.resolved(into) != self.resolved(node):
            self._merged[self.resolved(node)] = self.resolved(into)

    def resolved(self, node: int) -> int:
        while node in self._merged:
            node = self._merged[node]
        return node

    def dependents(self, word: Word) -> list[Word]:
        """Return a word's dependents, with those of any that are spent."""
        found, waiting = [], list(word.children)
        for child in waiting:
            if child in self.spent:
                waiting += child.children
            else:
                found.append(child)
        return sorted(found, key=lambda child: child.place)

    def sketch(self) -> Sketch:
        kept = [node for node in range(len(self.nodes)) if node not in self._merged]
        order = {node: number for number, node in enumerate(kept)}
        number = [order[self.resolved(node)] for node in range(len(self.nodes))]
        sketch = Sketch([self.nodes[node] for node in kept])
        for source, role, target, why in self.links:
            if number[source] != number[target]:
                why += " again" * (target in self._merged)
                sketch.links.append(Link(number[source], role, number[target], why))
        for node in self._merged:
            first = self.nodes[self.resolved(node)].place
            sketch.mentions.setdefault(first, []).append(self.nodes[node].place)
        roots = (m for word, m in self.meanings.items() if word.head is None)
        sketch.top = next((number[meaning.top] for meaning in roots), 0)
        return sketch


def is_frame(label: str) -> bool:
    return label[-3:-2] == "-" and label[-2:].isdigit() and not label.startswith("=")
