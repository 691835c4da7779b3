"""Drafting one sentence: first each word's nodes, then the roles between them, then the top."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tagstudio_builtins.amr.assembly import choose_links
from tagstudio_builtins.amr.knowledge import Knowledge
from tagstudio_builtins.amr.labelling import Labelling
from tagstudio_builtins.amr.linking import Linking
from tagstudio_builtins.amr.rules import apply_rules
from tagstudio_builtins.amr.sketch import CERTAIN, IN_NAME, NAMED, NOTHING, Link, Node, Sketch
from tagstudio_builtins.amr.words import Word

# A node that is probably wrong still earns its roles, so we lean towards having one.
_WORTH_OF_NOTHING, _WORTH_WITHOUT_PARSE, _LEAST_FOR_FURTHER = 0.5, 0.15, 0.4
_LEAST_IF_RULED = 0.15  # the nodes that a rule makes together are of little use apart
_DOUBT = 0.01  # the network's say in a role that a certain rule gave
_OFFERED = 3  # roles for each pair


@dataclass(frozen=True)
class Drafting:
    words: list[Word]
    knowledge: Knowledge

    @cached_property
    def labelling(self) -> Labelling:
        known = self.knowledge
        ruled = apply_rules(self.words, known.senses, {})
        return Labelling(self.words, ruled, known.senses, known.memory, known.recent)

    def ruled(self, labels: Mapping[int, str]) -> Sketch:
        return apply_rules(self.words, self.knowledge.senses, labels)

    def linking(self, nodes: Sequence[Node], ruled: Sketch) -> Linking:
        known = self.knowledge
        return Linking(self.words, nodes, ruled, known.senses, known.memory)

    @cached_property
    def labels(self) -> list[list[tuple[str, float]]]:
        """Each word's main labels with their probabilities, the best first."""
        candidates, rows = self.labelling.main_rows()
        found = iter(self.knowledge.networks["main"].predict(rows)[:, 0].tolist())
        ranked, worth = [], _WORTH_OF_NOTHING if self.knowledge.english else _WORTH_WITHOUT_PARSE
        for labels in candidates:
            weights = {x: next(found) * (worth if x == NOTHING else 1) for x in labels}
            total = sum(weights.values())
            ranked.append(sorted(((x, w / total) for x, w in weights.items()), key=lambda p: -p[1]))
        return ranked

    def sketch(
        self, changed: Mapping[int, str] | None = None, refused: Collection[Link] = ()
    ) -> tuple[Sketch, list[tuple[Link, float]]]:
        """Return the best sketch with some labels changed or links refused, and its links' odds."""
        labels = {place: ranked[0][0] for place, ranked in enumerate(self.labels)} | dict(
            changed or {}
        )
        ruled = self.ruled(labels)
        nodes = list(self._main_nodes(labels, ruled))
        candidates, rows = self.labelling.further_rows({n.place: n.label for n in nodes}, ruled)
        proposed = {node.key for node in ruled.nodes}
        least = [_LEAST_IF_RULED if key in proposed else _LEAST_FOR_FURTHER for key in candidates]
        likely = self.knowledge.networks["further"].predict(rows)[:, 0] > least
        nodes += (
            Node(*key, main=False) for key, kept in zip(candidates, likely, strict=True) if kept
        )
        if all(node.is_constant for node in nodes):
            nodes.append(self._stand_in())
        nodes.sort(key=lambda node: node.order)

        linking = self.linking(nodes, ruled)
        offers = self.offers(linking, linking.pairs(), _OFFERED)
        links = choose_links(nodes, (offer for offer in offers if offer[0] not in refused))
        tops = self.knowledge.networks["top"].predict(linking.top_rows(list(links)))[:, 0]
        top = max((n for n, node in enumerate(nodes) if not node.is_constant), key=tops.__getitem__)
        return Sketch(nodes, list(links), top), list(links.items())

    def offers(
        self, linking: Linking, pairs: Sequence[tuple[int, int]], count: int
    ) -> Iterator[tuple[Link, float]]:
        """Yield the likeliest roles between each pair of nodes, in either direction."""
        roles = self.knowledge.roles
        found = self.knowledge.networks["role"].predict(linking.role_rows(pairs))
        ends = [end for a, b in pairs for end in ((a, b), (b, a))]
        ruled: dict[int, str] = {}
        for row, end in enumerate(ends):
            if linking.nodes[end[0]].is_constant:
                found[row] = 0
            elif proposed := linking.proposed.get(end):
                ruled[row] = proposed.role
                if proposed.why in CERTAIN:
                    found[row] *= _DOUBT
                    found[row, 0] += 1 - _DOUBT
                if proposed.role in roles:
                    found[row, roles.index(proposed.role)] += found[row, 0]
                    found[row, 0] = 0
            else:
                found[row, 0] = 0
        found = found.reshape(len(pairs), 2 * len(roles))
        for pair, choices in enumerate(np.argsort(-found)[:, :count].tolist()):
            for choice in choices:
                row, label = 2 * pair + choice // len(roles), choice % len(roles)
                if probability := float(found[pair, choice]):
                    source, target = ends[row]
                    yield Link(source, roles[label] if label else ruled[row], target), probability

    def _main_nodes(self, labels: Mapping[int, str], ruled: Sketch) -> Iterator[Node]:
        """Gather names. One that the rules found too is spelled their way: "French" as France."""
        spelled = {place: string for node in ruled.nodes for string, place in node.name}
        current: Node | None = None
        for place, label in labels.items():
            form = self.words[place].form
            part = spelled.get(place, form), place
            if label == IN_NAME and current and current.name and current.name[-1][1] >= place - 2:
                current = replace(current, name=(*current.name, part))
            elif label != NOTHING:
                if current:
                    yield current
                label = "thing" + NAMED if label == IN_NAME else label
                current = Node(place, label, name=(part,) if label.endswith(NAMED) else ())
        if current:
            yield current

    def _stand_in(self) -> Node:
        """A graph needs a concept, even where every word would rather give none."""
        options = (
            (probability, Node(place, label))
            for place, ranked in enumerate(self.labels)
            for label, probability in ranked
            if label != NOTHING and not label.endswith(NAMED) and not Node(place, label).is_constant
        )
        return max(options, key=lambda option: option[0], default=(0, Node(0, "string-entity")))[1]
