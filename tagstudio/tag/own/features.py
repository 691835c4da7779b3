"""Top and bottom features (Vijay-Shanker and Joshi 1988), with atoms and variables as values.

Substitution unifies the slot's top with the root's. Adjunction unifies the node's top with the
root's top, and its bottom with the foot's. Where nothing adjoins, top and bottom unify.
"""

from collections.abc import Iterable, Sequence

from tagstudio.model.own_grammar import Elementary, Features
from tagstudio.model.supertag import Address

Term = str | int  # an atom, or a variable's number
Bindings = tuple[Term, ...]  # each variable's atom, or else the first variable that it equals
Structure = tuple[Term | None, ...]  # a term for each attribute, if the node has one


def unified(
    bindings: Sequence[Term], equations: Iterable[tuple[Term | None, Term | None]]
) -> Bindings | None:
    """Return the bindings that also satisfy the equations, or None if two atoms clash."""
    cells = list(bindings)

    def value(term: Term) -> Term:
        while isinstance(term, int) and cells[term] != term:
            term = cells[term]
        return term

    for one, other in equations:
        if one is None or other is None or (one := value(one)) == (other := value(other)):
            continue
        variables = [term for term in (one, other) if isinstance(term, int)]
        if not variables:
            return None
        last = max(variables)
        cells[last] = other if last == one else one
    return tuple(map(value, cells))


class TreeFeatures:
    """A tree's features as terms. `bindings` is None if they contradict each other."""

    def __init__(self, tree: Elementary, attributes: Sequence[str]) -> None:
        self._attributes, self._numbers = attributes, dict[object, int]()
        self._equations: list[tuple[Term | None, Term | None]] = []
        self.tops: dict[Address, Structure] = {}
        self.bottoms: dict[Address, Structure] = {}
        for address, node in tree.nodes.items():
            is_foot = address == tree.foot
            top = node.top if node.is_site else node.top + node.bottom
            self.tops[address] = self._structure(top, address if is_foot or not address else None)
            self.bottoms[address] = self._structure(node.bottom if node.is_site else (), None)
        self._face = self.tops[()] + (self.tops[tree.foot] if tree.foot else ())
        self.bindings = unified(range(len(self._numbers)), self._equations)

    def _structure(self, features: Features, shown_at: Address | None) -> Structure:
        """A node that other trees see gets a variable for every attribute."""
        terms: dict[str, Term] = {}
        if shown_at is not None:
            terms = {name: self._variable((shown_at, name)) for name in self._attributes}
        for name, value in features if self._attributes else ():
            term = self._variable(value) if value.startswith("?") else value
            self._equations.append((terms.setdefault(name, term), term))
        return tuple(map(terms.get, self._attributes))

    def _variable(self, key: object) -> int:
        return self._numbers.setdefault(key, len(self._numbers))

    def face(self, bindings: Bindings) -> Bindings:
        """Return what the finished tree shows its host: its root's top, and then its foot."""
        values = [bindings[term] for term in self._face if isinstance(term, int)]
        return tuple(value if isinstance(value, str) else values.index(value) for value in values)

    def taking(self, bindings: Bindings, address: Address, face: Bindings) -> Bindings | None:
        """Return the bindings after a tree with this face has joined the node."""
        if not face:
            return bindings
        own = len(bindings)
        cells = [*bindings, *(term if isinstance(term, str) else term + own for term in face)]
        terms = self.tops[address] + self.bottoms[address]
        found = unified(cells, zip(terms, range(own, len(cells)), strict=False))
        return found and found[:own]

    def closing(self, bindings: Bindings, address: Address) -> Bindings | None:
        """Return the bindings if nothing adjoins at the node."""
        return unified(bindings, zip(self.tops[address], self.bottoms[address], strict=True))
