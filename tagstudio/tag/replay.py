"""Combining a derivation's elementary trees into the derived tree."""

from collections import defaultdict
from collections.abc import Container

from tagstudio.model.derivation import ROOT, Derivation, Mark
from tagstudio.model.errors import EditRefused, InvalidDerivation
from tagstudio.model.limits import MAX_DEPTH
from tagstudio.model.supertag import Address, Node, NodeKind
from tagstudio.model.tree import EMPTY_TAG, Tree
from tagstudio.tag.asides import restore_asides, stands_aside
from tagstudio.tag.frontier import frontier, signature
from tagstudio.tag.wording import cannot_attach, quoted, unfilled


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


class _Builder:
    def __init__(self, derivation: Derivation, only: Container[int] | None = None) -> None:
        self.derivation, self.only = derivation, only
        self.dependents = derivation.dependents()
        self.leaves = [Tree(entry.pos, (), entry.word) for entry in derivation.entries]
        # What each token contributes to its host: one tree, or a modifier's several children.
        self.built: dict[int, tuple[Tree, ...]] = {}
        self.origins: dict[int, tuple[int, Address, int]] = {}  # by id: token, address, copy
        self.joining: dict[tuple[int, Address | None], list[int]] = defaultdict(list)
        for token, entry in enumerate(derivation.entries, 1):
            if only is None or token in only:
                self.joining[entry.attachment.head, entry.attachment.address].append(token)

    def combine(self) -> Tree:
        order = self._top_down()
        for token in reversed(order):
            if self.only is None or token in self.only:
                self._build(token)
        return self.built[order[0]][0]

    def tree(self) -> Tree:
        tree = self.combine()
        if self.derivation.wrapper is not None:
            tree = Tree(self.derivation.wrapper, (tree,))
        self._check_yield(tree)
        return tree

    def _top_down(self) -> list[int]:
        """Return the tokens, heads first, having checked each attachment."""
        derivation, roots = self.derivation, self.dependents[0]
        if len(roots) != 1:
            names = " and ".join(quoted(derivation, token) for token in roots[:2])
            cause = f"Both {names} are roots." if roots else "No word is the root."
            raise InvalidDerivation(roots[1] if roots else 1, cause)
        order = list(roots)
        for token in order:
            self._check_attachment(token)
            order += self.dependents[token]
        if len(order) < len(derivation.entries):
            token = min(set(range(1, len(derivation.entries) + 1)) - set(order))
            raise InvalidDerivation(
                token, f"The heads above {quoted(derivation, token)} form a cycle."
            )
        return order

    def _check_attachment(self, token: int) -> None:
        entry = self.derivation.entry(token)
        link, supertag = entry.attachment, entry.supertag
        if not link.head:
            fits = supertag.kind == "initial" and link.label == ROOT
        else:
            wanted = (link.label, signature(supertag), link.address)
            sides = frontier(self.derivation.entry(link.head).supertag).values()
            fits = supertag.kind != "name" and any(
                (stop.label, stop.signature, stop.address) == wanted
                and (not stop.is_site or (stop.at_edge if link.level else stop.gap == link.gap))
                for stops in sides
                for stop in stops
            )
        if not fits:
            raise cannot_attach(self.derivation, token)

    def _build(self, token: int) -> None:
        supertag = self.derivation.entry(token).supertag
        if supertag.kind == "coanchor":
            self.built[token] = (self.leaves[token - 1],)
        elif supertag.kind == "modifier":
            self.built[token] = self._children(token, supertag.root, (), ())
        elif supertag.kind == "initial":
            self.built[token] = self._node(token, supertag.root, (), ())
        # An auxiliary tree is built by its host, which supplies the foot.

    def _node(
        self, token: int, node: Node, address: Address, foot: tuple[Tree, ...]
    ) -> tuple[Tree, ...]:
        if node.kind is NodeKind.ANCHOR:
            return (self.leaves[token - 1],)
        if node.kind is NodeKind.FOOT:
            return foot
        if node.kind is NodeKind.PHRASE:
            return self._phrase(token, node, address, foot)
        if node.kind is NodeKind.EMPTY:
            marks = (m for m in self.derivation.entry(token).marks if m.address == address)
            trace = next((Tree(m.label, (), m.word) for m in marks if m.word), None)
            if trace is None and node.category:
                return (Tree(node.category, (Tree(EMPTY_TAG, (), "*"),)),)
            trace = trace or Tree(EMPTY_TAG, (), "*")
            self.origins[id(trace)] = token, address, 0
            return (trace,)
        fillers = self.joining.get((token, address), ())
        if not fillers and self.only is not None:
            slot = Tree(node.label)
            self.origins[id(slot)] = token, address, 0
            return (slot,)
        if not fillers:
            raise unfilled(self.derivation, token, address)
        if len(fillers) > 1:
            raise cannot_attach(self.derivation, fillers[1])
        return self.built[fillers[0]]

    def _children(
        self, token: int, node: Node, address: Address, foot: tuple[Tree, ...]
    ) -> tuple[Tree, ...]:
        """Return a node's own children, with the modifiers of level 0 among them."""
        modifiers = self._adjoining(token, address, 0, "modifier")
        children: list[Tree] = []
        for gap in range(len(node.children) + 1):
            for modifier in modifiers:
                if self.derivation.entry(modifier).attachment.gap == gap:
                    children += self.built[modifier]
            if gap < len(node.children):
                children += self._node(token, node.children[gap], (*address, gap + 1), foot)
        return tuple(children)

    def _phrase(
        self, token: int, node: Node, address: Address, foot: tuple[Tree, ...]
    ) -> tuple[Tree, ...]:
        """Build a node, then wrap each further level round it."""
        entry, entries = self.derivation.entry(token), self.derivation.entries
        joining = [entries[other - 1] for other in self.joining.get((token, address), ())]
        levels = sorted({0, *(other.attachment.level for other in joining)})
        copies = {0, *(e.attachment.level for e in joining if e.supertag.kind == "modifier")}
        built: tuple[Tree, ...] = self._children(token, node, address, foot)
        for level in levels:
            if level in copies:
                if level:
                    built = self._wrap(built, self._adjoining(token, address, level, "modifier"))
                copies.remove(level)
                built = (Tree(entry.label_at(address, len(copies)), built),)
                self.origins[id(built[0])] = token, address, len(copies)
            for auxiliary in self._adjoining(token, address, level, "auxiliary"):
                built = self._node(auxiliary, entries[auxiliary - 1].supertag.root, (), built)
        return built

    def _wrap(self, lower: tuple[Tree, ...], modifiers: list[int]) -> tuple[Tree, ...]:
        sides: dict[str, list[Tree]] = {"left": [], "right": []}
        for modifier in modifiers:
            sides[self.derivation.entry(modifier).supertag.side] += self.built[modifier]
        return (*sides["left"], *lower, *sides["right"])

    def _adjoining(self, token: int, address: Address, level: int, kind: str) -> list[int]:
        entries = self.derivation.entries
        return [
            other
            for other in self.joining.get((token, address), ())
            if entries[other - 1].attachment.level == level
            and entries[other - 1].supertag.kind == kind
        ]

    def _check_yield(self, tree: Tree) -> None:
        """The words must come out in their order, and no deeper than we can store."""
        tokens = {id(leaf): token for token, leaf in enumerate(self.leaves, 1)}
        expected, pending = 1, [(tree, 1)]
        while pending:
            node, depth = pending.pop()
            if depth > MAX_DEPTH:
                cause = f"The tree would be nested more than {MAX_DEPTH} deep."
                raise InvalidDerivation(min(expected, len(tokens)), cause)
            pending += [(child, depth + 1) for child in reversed(node.children)]
            if token := tokens.get(id(node)):
                if token != expected:
                    early, late = (quoted(self.derivation, t) for t in (token, expected))
                    raise InvalidDerivation(
                        expected, f"Arcs cross: {early} comes out before {late}."
                    )
                expected += 1
