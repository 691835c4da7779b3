"""The same words analysed in different ways (Dickinson and Meurers 2003).

A nucleus is a word or a stretch of words. Where it has the same word on either side, it should have
the same tag, bracket or relation. Occurrences are kept as numbers, as there are millions.
"""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import log
from typing import Literal

from tagstudio.analysis.checks.findings import Finding, cited, word
from tagstudio.analysis.search.hits import Domain, Part
from tagstudio.model.dependencies import BLANK, Dependencies
from tagstudio.model.graph import Graph
from tagstudio.model.tree import WRAPPERS, Tree, split_label

_KINDS: dict[str, Domain] = {
    "tag": "trees",
    "bracket": "trees",
    "upos": "dependencies",
    "relation": "dependencies",
    "graph": "graphs",
}
_NO_PHRASE = "no phrase"
_SIDES: tuple[Literal["left", "right"], ...] = ("left", "right")
_LONGEST_UNBRACKETED = 6  # words; longer stretches are compared only where they are phrases
_NEAR = 3  # words; a head further off is outside the context
_SHELVES = 16  # sorted one at a time, as sorting all at once would double the memory


class Variation:
    def __init__(self) -> None:
        self._words: dict[int, Sequence[str]] = {}  # by sentence
        self._labels: dict[tuple[str, str], int] = {}
        # Keys, and four numbers for each: label, sentence, first word and last.
        self._shelves = [(array("q"), array("i")) for _ in range(_SHELVES)]

    def add_tree(self, number: int, tree: Tree, words: Sequence[str]) -> None:
        padded = self._padded(number, words)
        for token, leaf in enumerate(tree.tokens(), 1):
            self._add("tag", leaf.label, number, token, token, padded)
        phrases: dict[tuple[int, int], list[str]] = {}
        for written, span in _phrases(tree):
            label = split_label(written)
            phrases.setdefault((span[0], span[-1]), []).append(
                "-".join([label.category, *label.functions])
            )
        for (first, last), labels in phrases.items():
            self._add("bracket", " over ".join(labels), number, first, last, padded)
        for first in range(1, len(words) + 1):
            for last in range(first, min(first + _LONGEST_UNBRACKETED, len(words) + 1)):
                if (first, last) not in phrases:
                    self._add("bracket", _NO_PHRASE, number, first, last, padded)

    def add_dependencies(self, number: int, dependencies: Dependencies) -> None:
        rows = dependencies.words
        padded = self._padded(number, [row.form for row in rows])
        for token, (row, head) in enumerate(zip(rows, dependencies.heads, strict=True), 1):
            if row.upos != BLANK:
                self._add("upos", row.upos, number, token, token, padded)
            if head and abs(head - token) <= _NEAR:
                first, last = sorted((token, head))
                label = f"{row.deprel} to the {'left' if token < head else 'right'}"
                self._add("relation", label, number, first, last, padded)

    def add_graph(self, number: int, graph: Graph, words: Sequence[str]) -> None:
        """Whole sentences are compared, by their triples with concepts for variables."""
        concepts = graph.concepts
        triples = sorted((concepts[a], role, concepts.get(b, b)) for a, role, b in graph.triples())
        label = str(hash((concepts[graph.top], *triples)))
        self._add("graph", label, number, 1, len(words), self._padded(number, words))

    def _padded(self, number: int, words: Sequence[str]) -> tuple[str, ...]:
        self._words[number] = words
        return ("", *words, "")

    def _add(
        self, kind: str, label: str, number: int, first: int, last: int, padded: tuple[str, ...]
    ) -> None:
        key = hash((kind, padded[first - 1 : last + 2]))
        keys, rows = self._shelves[key % _SHELVES]
        keys.append(key)
        code = self._labels.setdefault((kind, label), len(self._labels))
        rows.extend((code, number, first, last))

    def findings(self) -> Iterator[tuple[int, Finding]]:
        """Yield each occurrence that is not in the majority, after its sentence's number."""
        for keys, rows in self._shelves:
            yield from self._minorities(keys, rows)

    def _minorities(
        self, hashes: "array[int]", numbers: "array[int]"
    ) -> Iterator[tuple[int, Finding]]:
        import numpy as np  # the window imports this module, and must not wait for numpy

        keys = np.frombuffer(hashes, np.int64)
        rows = np.frombuffer(numbers, np.intc).reshape(-1, 4)
        order = np.argsort(keys, kind="stable")
        keys, codes = keys[order], rows[order, 0]
        varying = np.unique(keys[1:][(keys[1:] == keys[:-1]) & (codes[1:] != codes[:-1])])
        labels = list(self._labels)
        for start, stop in zip(*(keys.searchsorted(varying, s) for s in _SIDES), strict=True):
            group = rows[order[start:stop]].tolist()
            counts = Counter(row[0] for row in group)
            examples = {row[0]: row for row in reversed(group)}
            ranked = [code for code, _ in counts.most_common(2)]
            for row in group:
                rival = examples[next(code for code in ranked if code != row[0])]
                if counts[rival[0]] >= counts[row[0]]:
                    named = labels[row[0]], labels[rival[0]][1]
                    yield row[1], self._finding(row, rival, *named, counts)

    def _finding(
        self,
        row: list[int],
        rival: list[int],
        own: tuple[str, str],
        usual: str,
        counts: Counter[int],
    ) -> Finding:
        (kind, label), (code, number, first, last) = own, row
        words, times = self._words[number], counts[rival[0]]
        tokens = range(first, last + 1)
        where = f"sentence {rival[1]:,}" + f" and {times - 1:,} more" * (times > 1)
        message = f"{cited(words, tokens)} is {label} here, but {usual} in {where}."
        if kind == "graph":
            message = f"The same words have another graph in {where}."
        weight = 2.5 + log(times / counts[code]) + log(1 + self._shared(row, rival))
        part = word(first) if kind in ("tag", "upos") else Part("words", first, tokens, {})
        return Finding("variation", weight, message, _KINDS[kind], part)

    def _shared(self, row: list[int], rival: list[int]) -> int:
        """Count the words that two occurrences share on the side where they share fewer."""
        ours, theirs = self._words[row[1]], self._words[rival[1]]
        sides = [
            (ours[: row[2] - 1][::-1], theirs[: rival[2] - 1][::-1]),
            (ours[row[3] :], theirs[rival[3] :]),
        ]
        return min(sum(takewhile(bool, map(str.__eq__, *side))) for side in sides)


def _phrases(tree: Tree) -> Iterator[tuple[str, range]]:
    for address, span in tree.spans().items():
        node = tree.at(address)
        if span and node.children and node.label not in WRAPPERS:
            yield node.label, span
