"""Reading Grew requests: `pattern { V [upos=VERB]; V -[nsubj]-> S } without { S << V }`."""

import re
from collections.abc import Callable, Mapping

from tagstudio.analysis.search import grew_constraints as meanings
from tagstudio.analysis.search.grew import Constraint, EdgeClause, GrewPattern, Item, Names, Test
from tagstudio.analysis.search.grew_features import BLANK, FEATURE, FeatureReader
from tagstudio.analysis.search.hosts import Host
from tagstudio.analysis.search.notation import (
    PatternError,
)

_NAME = r"[^\W\d]\w*\$?"
_COMPARISON = "|".join(meanings.COMPARISONS)
_MAX_NAMES = 60  # in one item; each is a level of recursion


def is_grew(text: str) -> bool:
    return bool(re.match(rf"{BLANK}(pattern|with|without|global|rule\s+\w+)\s*\{{", text))


def read_grew(text: str) -> GrewPattern:
    return _Reader(text).request()


class _Reader(FeatureReader):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._later: list[tuple[Item, Callable[[], None]]] = []  # names may be used before bound

    def request(self) -> GrewPattern:
        pattern = self._pattern
        while not self.is_done or not self.position:
            if found := self.peek(r"(commands|rule|package|strat)\b"):
                raise self.error(f"Grew's {found[0]} is not supported: only requests are.")
            keyword = self.expect(
                r"(pattern|without|with|global)\b", "pattern, with, without or global"
            )[0]
            self._item = pattern.matching if keyword == "pattern" else Item()
            if keyword.startswith("with"):
                pattern.filters.append((self._item, keyword == "with"))
            self.expect(r"\{", "{")
            while not self.take(r"\}"):
                if not self.take(";"):
                    (self._global if keyword == "global" else self._clause)()
                    if not self.peek(r"[;}]") and not self._is_on_new_line():
                        raise self.unexpected("; or }")
                if len(self._item.names) > _MAX_NAMES:
                    raise self.error(f"an item may have {_MAX_NAMES} nodes and edges at most.")
        for item, finish in self._later:
            self._item = item
            finish()
        for item in (pattern.matching, *(item for item, _ in pattern.filters)):
            self._item = item
            edges = [edge.name for edge in self._edges() if not edge.name.startswith(" ")]
            for name in edges:
                if edges.count(name) > 1 or name in pattern.matching.nodes | self._item.nodes:
                    raise PatternError(
                        f"the edge's name {name} is used twice.", self.text.rfind(name)
                    )
        return pattern

    def _is_on_new_line(self) -> bool:
        return not self.is_done and self.text[: self.position].rstrip(" \t").endswith("\n")

    def _clause(self) -> None:
        if found := self.take(rf"(length|delta)\s*\(\s*({_NAME})\s*,\s*({_NAME})\s*\)"):
            return self._distance(found)
        if found := self.take(rf"({_NAME})\.({FEATURE})"):
            return self._comparison(found)
        label = self.take(rf"({_NAME})\s*:")
        name = self.expect(rf"{_NAME}|\*", "a node's name")
        if label or name[0] == "*" or self.peek(r"-\[|->(?!>)"):
            return self._edge(label[1] if label else "", name)
        if self.peek(r"\["):
            return self._node(name[0])
        symbol = self.expect(r"->>|<<|>>|><|<>|<|>", "[features], an edge or an order")[0]
        return self._order(name, symbol, self.expect(_NAME, "a name")[0])

    def _node(self, name: str) -> None:
        options, required = list[list[Test]](), self._pattern.required
        before = len(required)
        while not options or self.take(r"\|"):
            self.expect(r"\[", "[")
            options.append(self._features())
            self.expect(r"\]", ", or ]")
        tests = self._item.nodes.setdefault(name, [])
        if len(options) == 1:
            tests += options[0]
        else:
            del required[before:]
            tests.append(lambda features: any(all(t(features) for t in o) for o in options))

    def _edge(self, label: str, source: re.Match[str]) -> None:
        tests: list[Test] = []
        if not self.take("->"):
            self.expect(r"-\[", "an edge, such as -[nsubj]->")
            if self.peek(rf"!|{FEATURE}\s*(=|<>)"):
                tests = self._features()
            else:
                tests = [self._values("label", wanted=not self.take(r"\^"))]
            self.expect(r"\]->(?!>)", "]->")

        def test(features: Mapping[str, str]) -> bool:
            return all(each(features) for each in tests)

        ends = source[0], self.expect(rf"{_NAME}|\*", "a node's name")[0]
        nodes = [end for end in ends if end != "*"]
        if not nodes or (label and len(nodes) == 1):
            raise PatternError(
                "an edge with * needs one named node, and has no name.", source.start()
            )
        for node in nodes:
            self._item.nodes.setdefault(node, [])
        if len(nodes) == 2:
            self._item.edges.append(EdgeClause(label or f" {source.start()}", *ends, test))
            return

        def has_edge(host: Host, names: Names) -> bool:
            links = (host.arriving if ends[0] == "*" else host.leaving)[names[nodes[0]]]
            return any(test(host.links[index].part.features) for index in links)

        self._item.constraints.append(Constraint(nodes, has_edge))

    def _order(self, first: re.Match[str], symbol: str, other: str) -> None:
        one = first[0]

        def finish() -> None:
            key = self._kind(one), symbol, self._kind(other)
            if key == ("node", "->>", "node"):
                return self._add([one, other], lambda h, n: n[other] in h.reach(n[one]))
            if key not in meanings.ORDERS:
                cause = f"{symbol} is not supported between this {key[0]} and {key[2]}."
                raise PatternError(cause, first.start())
            holds = meanings.ORDERS[key]
            return self._add([one, other], lambda h, n: h.is_ordered and holds(h, n[one], n[other]))

        self._later.insert(0, (self._item, finish))

    def _distance(self, found: re.Match[str]) -> None:
        measure, one, other = found.groups()
        compare = meanings.COMPARISONS[self.expect(_COMPARISON, "=, <, <=, > or >=")[0]]
        number = int(self.expect(r"-?[0-9]{1,9}\b", "a number")[0])

        def holds(host: Host, names: Names) -> bool:
            delta = names[other] - names[one]
            return host.is_ordered and compare(delta if measure == "delta" else abs(delta), number)

        self._later.insert(0, (self._item, lambda: self._add([one, other], holds)))

    def _comparison(self, left: re.Match[str]) -> None:
        name, feature = left[1], self._known(left, 2)
        symbol = self.expect(_COMPARISON, "=, <>, < or >")[0]
        right = self.take(rf"({_NAME})\.({FEATURE})")
        if right:
            self._known(right, 2)
        elif symbol in ("=", "<>"):
            test = self._values(feature, wanted=symbol == "=")
        else:
            number = self.expect(r"-?[0-9]+(\.[0-9]+)?", "a number")[0]
            test = lambda features: meanings.compare(features[feature], symbol, number)  # noqa: E731

        def finish() -> None:
            for side in filter(None, (left, right)):
                if side[1] not in (*self._pattern.matching.names, *self._item.names):
                    cause = f"no node or edge is named {side[1]}, and lexicons are not supported."
                    raise PatternError(cause, side.start())
            sides = [(s[1], self._kind(s[1]) == "edge", s[2]) for s in (left, right) if s]

            def holds(host: Host, names: Names) -> bool:
                one, *other = (meanings.feature_of(host, names[n], e, f) for n, e, f in sides)
                if other:
                    return meanings.compare(one, symbol, other[0])
                return one is not None and test({feature: one})

            self._add([name, *([right[1]] if right else [])], holds)

        self._later.append((self._item, finish))

    def _global(self) -> None:
        if found := self.take(rf"is_(not_)?({'|'.join(meanings.SHAPES)})\b"):
            shape, wanted = meanings.SHAPES[found[2]], not found[1]
            self._pattern.globals.append(lambda host, _: shape(host) == wanted)
            return
        if found := self.peek(r"is_\w+"):
            raise self.error(f"{found[0]} is not supported.")
        key = self.peek(rf"!?\s*({FEATURE})")
        test, self._pattern.reads_metadata = self._feature(), True
        assert key, "a feature was read"
        self._pattern.globals.append(lambda _, subject: test(meanings.metadata(subject, key[1])))

    def _edges(self) -> list[EdgeClause]:
        own = [] if self._item is self._pattern.matching else self._item.edges
        return [*self._pattern.matching.edges, *own]

    def _kind(self, name: str) -> str:
        return "edge" if any(edge.name == name for edge in self._edges()) else "node"

    def _add(self, names: list[str], holds: Callable[[Host, Names], bool]) -> None:
        for name in names:
            if self._kind(name) == "node":
                self._item.nodes.setdefault(name, [])
        self._item.constraints.append(Constraint(names, holds))
