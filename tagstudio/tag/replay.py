"""Combining a derivation's elementary trees into the derived tree."""

from collections.abc import Container
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from tagstudio.model.derivation import ADJOIN, ROOT, Derivation, Mark
from tagstudio.model.errors import EditRefused, InvalidDerivation
from tagstudio.model.limits import MAX_DEPTH
from tagstudio.model.supertag import Address, Node, NodeKind, Supertag, SupertagKind
from tagstudio.model.tree import EMPTY_TAG, Tree
from tagstudio.tag.asides import restore_asides, stands_aside
from tagstudio.tag.frontier import Signature, frontier, signature
from tagstudio.tag.wording import cannot_attach, quoted, unfilled

_Trees = tuple[Tree, ...]
# Where a dependent may join: label, signature, address, and gap, or None for a slot or a new level.
_Joint = tuple[str, Signature, Address | None, int | None]
# Looking up an enum's member takes as long as the rest of a step.
_PHRASE, _ANCHOR, _FOOT, _EMPTY = NodeKind.PHRASE, NodeKind.ANCHOR, NodeKind.FOOT, NodeKind.EMPTY


def replay(derivation: Derivation) -> Tree:
    """Return the derived tree, or raise InvalidDerivation at the first fault."""
    return restore_asides(_Builder(derivation).tree(), derivation.asides)


def replay_part(derivation: Derivation, tokens: Container[int]) -> tuple[Tree, dict[Address, int]]:
    """Combine only these tokens' trees, given with all their heads, and leave other slots open.

    Also return whose elementary tree each node comes from.
    """
    builder = _Builder(derivation, tokens)
    tree = builder.combine()
    owners = {id(leaf): token for token, leaf in enumerate(builder.leaves, 1)}
    owners |= {node: origin[0] for node, origin in builder.origins.items()}
    return tree, {at: owners[id(node)] for at, node in tree.walk() if id(node) in owners}


def trace_back(derivation: Derivation, address: Address) -> tuple[int, Mark]:
    """Return whose elementary tree a phrase or empty element comes from, and how it is marked."""
    builder = _Builder(derivation)
    node = builder.tree()
    shown = restore_asides(node, derivation.asides)
    for position in address:
        passed, shown = shown.children[: position - 1], shown.children[position - 1]
        if stands_aside(shown) or not node.children:
            raise EditRefused("Codes and ids are not part of the analysis.")
        node = node.children[sum(not stands_aside(sister) for sister in passed)]
    if id(node) not in builder.origins:
        raise EditRefused("This node has no label to change.")
    token, at, copy = builder.origins[id(node)]
    return token, Mark(at, copy, node.label, node.word)


class _Part(NamedTuple):
    """A node of an elementary tree that knows its address."""

    kind: NodeKind
    address: Address
    category: str
    children: tuple["_Part", ...]


class _Plan(NamedTuple):
    kind: SupertagKind
    signature: Signature
    root: _Part
    joints: frozenset[_Joint]
    is_bare: bool  # it gives its host nothing but its word


@lru_cache(maxsize=32_768)
def _plan(supertag: Supertag) -> _Plan:
    def part(node: Node, address: Address) -> _Part:
        below = (part(child, (*address, at)) for at, child in enumerate(node.children, 1))
        return _Part(node.kind, address, node.category, tuple(below))

    joints: set[_Joint] = set()
    for stop in chain(*frontier(supertag).values()):
        if stop.is_site:
            joints.add((stop.label, stop.signature, stop.address, stop.gap))
        if stop.at_edge or not stop.is_site:
            joints.add((stop.label, stop.signature, stop.address, None))
    kind, root = supertag.kind, part(supertag.root, ())
    is_bare = kind == "coanchor" or (kind == "modifier" and len(supertag.nodes) == 3)
    return _Plan(kind, signature(supertag), root, frozenset(joints), is_bare)


class _Builder:
    def __init__(self, derivation: Derivation, only: Container[int] | None = None) -> None:
        self.derivation, self.only = derivation, only
        self.entries = entries = derivation.entries
        self.plans = [_plan(entry.supertag) for entry in entries]
        self.leaves = [Tree(entry.pos, (), entry.word) for entry in entries]
        # What each token contributes to its host: one tree, or a modifier's several children.
        self.built: dict[int, _Trees] = {}
        self.origins: dict[int, tuple[int, Address, int]] = {}  # by id: token, address, copy
        self.joining: dict[tuple[int, Address | None], list[int]] = {}
        for token, entry in enumerate(entries, 1):
            if only is None or token in only:
                link = entry.attachment
                self.joining.setdefault((link.head, link.address), []).append(token)

    def combine(self) -> Tree:
        order = self._top_down()
        for token in reversed(order):
            if self.only is not None and token not in self.only:
                continue
            kind, _, root, _, is_bare = self.plans[token - 1]
            if is_bare:
                self.built[token] = (self.leaves[token - 1],)
            elif kind == "modifier":
                self.built[token] = self._children(token, root, (), self.joining.get((token, ())))
            elif kind == "initial":
                self.built[token] = self._node(token, root, ())
            # An auxiliary tree is built by its host, which supplies the foot.
        return self.built[order[0]][0]

    def tree(self) -> Tree:
        tree = self.combine()
        if self.derivation.wrapper is not None:
            tree = Tree(self.derivation.wrapper, (tree,))
        self._check_yield(tree)
        return tree

    def _top_down(self) -> list[int]:
        """Return the tokens, heads first, having checked each attachment."""
        derivation, dependents = self.derivation, self.derivation.dependents()
        roots = dependents[0]
        if len(roots) != 1:
            names = " and ".join(quoted(derivation, token) for token in roots[:2])
            cause = f"Both {names} are roots." if roots else "No word is the root."
            raise InvalidDerivation(roots[1] if roots else 1, cause)
        order = list(roots)
        for token in order:
            if not self._fits(token):
                raise cannot_attach(derivation, token)
            order += dependents[token]
        if len(order) < len(derivation.entries):
            token = min(set(range(1, len(derivation.entries) + 1)) - set(order))
            raise InvalidDerivation(
                token, f"The heads above {quoted(derivation, token)} form a cycle."
            )
        return order

    def _fits(self, token: int) -> bool:
        link, plan = self.entries[token - 1].attachment, self.plans[token - 1]
        if not link.head:
            return plan.kind == "initial" and link.label == ROOT
        gap = link.gap if link.label == ADJOIN and not link.level else None
        joint = link.label, plan.signature, link.address, gap
        return plan.kind != "name" and joint in self.plans[link.head - 1].joints

    def _node(self, token: int, node: _Part, foot: _Trees) -> _Trees:
        kind = node.kind
        if kind is _ANCHOR:
            return (self.leaves[token - 1],)
        if kind is _FOOT:
            return foot
        if kind is _EMPTY:
            return (self._trace(token, node),)
        joining = self.joining.get((token, node.address))
        if kind is _PHRASE:
            return self._phrase(token, node, foot, joining)
        if not joining and self.only is not None:
            slot = Tree(self.entries[token - 1].supertag.nodes[node.address].label)
            self.origins[id(slot)] = token, node.address, 0
            return (slot,)
        if not joining:
            raise unfilled(self.derivation, token, node.address)
        if len(joining) > 1:
            raise cannot_attach(self.derivation, joining[1])
        return self.built[joining[0]]

    def _trace(self, token: int, node: _Part) -> Tree:
        marks = (m for m in self.entries[token - 1].marks if m.address == node.address)
        trace = next((Tree(m.label, (), m.word) for m in marks if m.word), None)
        if trace is None and node.category:
            return Tree(node.category, (Tree(EMPTY_TAG, (), "*"),))
        trace = trace or Tree(EMPTY_TAG, (), "*")
        self.origins[id(trace)] = token, node.address, 0
        return trace

    def _children(self, token: int, node: _Part, foot: _Trees, inner: list[int] | None) -> _Trees:
        """Return a node's own children, with the modifiers of level 0 among them."""
        children: _Trees = ()
        if not inner:
            for child in node.children:
                children += self._node(token, child, foot)
            return children
        gaps: list[list[Tree]] = [[] for _ in range(len(node.children) + 1)]
        for modifier in inner:
            if self.plans[modifier - 1].kind == "modifier":
                gaps[self.entries[modifier - 1].attachment.gap] += self.built[modifier]
        among = gaps[0]
        for gap, child in enumerate(node.children, 1):
            among += self._node(token, child, foot)
            among += gaps[gap]
        return tuple(among)

    def _phrase(self, token: int, node: _Part, foot: _Trees, joining: list[int] | None) -> _Trees:
        """Build a node, then wrap each further level round it."""
        if not joining:
            return self._copy(token, node, 0, self._children(token, node, foot, None))
        modifiers: dict[int, list[int]] = {0: []}  # by level; each level is a copy of the node
        auxiliaries: dict[int, list[int]] = {}
        for other in joining:
            levels = modifiers if self.plans[other - 1].kind == "modifier" else auxiliaries
            levels.setdefault(self.entries[other - 1].attachment.level, []).append(other)
        built, copies = self._children(token, node, foot, modifiers[0]), len(modifiers)
        for level in sorted(modifiers | auxiliaries):
            if level in modifiers:
                copies -= 1
                built = self._wrap(built, modifiers[level]) if level else built
                built = self._copy(token, node, copies, built)
            for auxiliary in auxiliaries.get(level, ()):
                built = self._node(auxiliary, self.plans[auxiliary - 1].root, built)
        return built

    def _copy(self, token: int, node: _Part, copy: int, children: _Trees) -> _Trees:
        entry = self.entries[token - 1]
        tree = Tree(entry.label_at(node.address, copy) if entry.marks else node.category, children)
        self.origins[id(tree)] = token, node.address, copy
        return (tree,)

    def _wrap(self, lower: _Trees, modifiers: list[int]) -> _Trees:
        sides: dict[str, list[Tree]] = {"left": [], "right": []}
        for modifier in modifiers:
            sides[self.entries[modifier - 1].supertag.side] += self.built[modifier]
        return (*sides["left"], *lower, *sides["right"])

    def _check_yield(self, tree: Tree) -> None:
        """The words must come out in their order, and no deeper than we can store."""
        tokens = dict(zip(map(id, self.leaves), count(1)))
        self._check_order((tree,), tokens, 1, 1)

    def _check_order(self, nodes: _Trees, tokens: dict[int, int], expected: int, depth: int) -> int:
        """Return the token that is expected after these nodes."""
        if depth > MAX_DEPTH:
            cause = f"The tree would be nested more than {MAX_DEPTH} deep."
            raise InvalidDerivation(min(expected, len(tokens)), cause)
        for node in nodes:
            if node.children:
                expected = self._check_order(node.children, tokens, expected, depth + 1)
            elif token := tokens.get(id(node)):
                if token != expected:
                    early, late = (quoted(self.derivation, t) for t in (token, expected))
                    raise InvalidDerivation(
                        expected, f"Arcs cross: {early} comes out before {late}."
                    )
                expected += 1
        return expected
