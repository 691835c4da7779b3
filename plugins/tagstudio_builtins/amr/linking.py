"""Features for the role between two nodes, and for the top."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from tagstudio_builtins.amr.memory import Memory
from tagstudio_builtins.amr.network import Rows, hash_table, rows_of
from tagstudio_builtins.amr.rules.building import is_frame
from tagstudio_builtins.amr.senses import Senses, slot_of
from tagstudio_builtins.amr.sketch import NAMED, Link, Node, Sketch
from tagstudio_builtins.amr.words import Word, is_long

AS_RULED = "as ruled"  # label 0: whichever role the rules gave, even one that no sembank showed
_TRUST = 3.0  # the head start of the role that the rules gave
_REACH = 24  # nodes further apart than this are linked only where the rules link them


def plain_role(role: str) -> str:
    """All operands after the first look alike: their order numbers them."""
    stem = role.rstrip("0123456789")
    return stem + "2" if stem in (":op", ":snt") and role[len(stem) :] not in ("", "1") else role


@dataclass(frozen=True)
class Linking:
    words: list[Word]
    nodes: Sequence[Node]
    ruled: Sketch
    senses: Senses
    memory: Memory

    @cached_property
    def _twins(self) -> dict[int, int]:
        """Which of our nodes each of the rules' nodes is."""
        by_key = {node.key: number for number, node in enumerate(self.nodes)}
        by_label = {(node.place, node.label): number for number, node in enumerate(self.nodes)}
        anywhere = {node.label: number for number, node in enumerate(self.nodes)}
        twins = {}
        for number, node in enumerate(self.ruled.nodes):
            twin = by_label.get(
                (node.place, node.label), by_key.get(node.key, anywhere.get(node.label))
            )
            if twin is not None:
                twins[number] = twin
        return twins

    @cached_property
    def proposed(self) -> dict[tuple[int, int], Link]:
        twins = self._twins
        links = (x for x in self.ruled.links if x.source in twins and x.target in twins)
        return {(twins[x.source], twins[x.target]): x for x in links}

    def pairs(self) -> list[tuple[int, int]]:
        """Return the pairs that may be linked. The nodes are in the order of their words."""
        count = len(self.nodes)
        near = {(a, b) for a in range(count) for b in range(a + 1, min(a + _REACH + 1, count))}
        near |= {(min(pair), max(pair)) for pair in self.proposed if pair[0] != pair[1]}
        return sorted(near)

    def role_rows(self, pairs: Sequence[tuple[int, int]]) -> Rows:
        """Return a group for each pair: a row from its first node to its second, then back."""
        ends = np.array([end for a, b in pairs for end in ((a, b), (b, a))], np.int64).reshape(
            -1, 2
        )
        steps: dict[int, dict[int, str]] = defaultdict(dict)
        for (a, b), step in self.proposed.items():
            steps[a][b], steps[b][a] = step.role, step.role + "-of"
        ruled = self.ruled.nodes
        by_word = {(ruled[x.source].place, ruled[x.target].place): x.role for x in self.ruled.links}
        features, prior = [], []
        for a, b in ends.tolist():
            source, target = self.nodes[a], self.nodes[b]
            found, reverse = self.proposed.get((a, b)), self.proposed.get((b, a))
            through = next(
                (role + steps[via][b] for via, role in steps[a].items() if b in steps[via]), ""
            )
            word, other = self._nearest_mentions(source.place, target.place)
            slot = slot_of(other) if other.head is word else ""
            usual = self.memory[f"roles {source.label}"]
            features.append((
                found and found.role, found and found.why, reverse and reverse.role,
                by_word.get((source.place, target.place)), through, *self._route(word, other),
                slot and is_frame(source.label) and self.senses.role(source.label, slot),
                found and usual and min(usual[found.role], 2), max(-6, min(b - a, 6)),
                is_long(self.words),
            ))  # fmt: skip
            prior.append(-np.inf if not found else _TRUST)
        own = self._node_features
        table = (
            np.hstack([own[ends[:, 0]], own[ends[:, 1]], hash_table(features)]) if pairs else ends
        )
        return rows_of(table, prior, [2] * len(pairs))

    def top_rows(self, links: Sequence[Link]) -> Rows:
        parents, children = defaultdict(list), defaultdict(list)
        for source, role, target, _ in links:
            parents[target].append(plain_role(role))
            children[source].append(role)
        ruled = self._twins.get(self.ruled.top)
        features = [
            (
                number == ruled,
                min(len(self._ancestries[node.place]), 4),
                min(number, 3),
                sorted(parents[number])[:2],
                min(len(children[number]), 4),
            )
            for number, node in enumerate(self.nodes)
        ]
        prior = [
            -np.inf if node.is_constant else 2.0 * (n == ruled) for n, node in enumerate(self.nodes)
        ]
        table = np.hstack([self._node_features, hash_table(features)])
        return rows_of(table, prior, [len(self.nodes)])

    @cached_property
    def _node_features(self) -> np.ndarray:
        gives, takes = defaultdict(set), defaultdict(set)
        for (source, target), found in self.proposed.items():
            gives[source].add(found.role if found.role[1] in "Ado" else "")
            takes[target].add(found.role)
        forms, rows = ["", *(word.lower for word in self.words), ""], []
        for number, node in enumerate(self.nodes):
            word = self.words[node.place]
            arguments = list(self.senses.arguments.get(node.label, {}).items())[:3]
            rows.append((
                node.label, (_kind(node), node.main, word.upos), word.lemma,
                (word.tag, word.is_passive), word.subtyped, word.marker, arguments,
                sorted(gives[number] - {""}), sorted(takes[number])[:2],
                forms[node.place], forms[node.place + 2],
            ))  # fmt: skip
        return hash_table(rows)

    @cached_property
    def _ancestries(self) -> list[dict[Word, int]]:
        return [{above: n for n, above in enumerate(word.ancestry())} for word in self.words]

    @cached_property
    def _marks(self) -> list[tuple[int, int]]:
        """How many quotation marks, and how many other marks, come before each word."""
        quotes = accumulate(word.form in ('"', "``", "''", "“", "”") for word in self.words)
        others = accumulate(not word.form[0].isalnum() for word in self.words)
        return list(zip(quotes, others, strict=True))

    def _nearest_mentions(self, source: int, target: int) -> tuple[Word, Word]:
        mentions = self.ruled.mentions.get(target, ())
        if mentions:
            above = self._ancestries[source]

            def steps(place: int) -> int:
                ways = (n + above[w] for w, n in self._ancestries[place].items() if w in above)
                return next(ways, 0)

            target = min((target, *mentions), key=steps)
        return self.words[source], self.words[target]

    def _route(self, word: Word, other: Word) -> tuple[object, ...]:
        """Describe the way between two words, through the tree and along the sentence."""
        ours, theirs = self._ancestries[word.place], self._ancestries[other.place]
        join = next((above for above in ours if above in theirs), None)
        path: object = ""
        shape: object = word is other
        if join:
            up, down = ours[join], theirs[join]
            shape = (min(up, 3), min(down, 3))
            if up + down <= 4:
                path = [w.subtyped for w in (*ours,)[:up]], [w.subtyped for w in (*theirs,)[:down]]
        gap = other.place - word.place
        marks = zip(self._marks[word.place], self._marks[other.place], strict=True)
        between = [min(abs(ours - theirs), 2) for ours, theirs in marks]
        distance = (gap > 0, abs(gap) if abs(gap) < 4 else 1 + abs(gap).bit_length())
        return path, shape, distance, between, join and join.lemma


def _kind(node: Node) -> str:
    if node.is_constant:
        return "number" if node.label[-1].isdigit() else "constant"
    if node.label.endswith(NAMED):
        return "named"
    return "special" if node.label.endswith("-91") else "frame" if is_frame(node.label) else "thing"
