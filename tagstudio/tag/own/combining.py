"""What is wrong with a combination of trees, in words. This knows nothing of the chart."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from tagstudio.model.own_grammar import Combination, Elementary
from tagstudio.model.supertag import Address, NodeKind, format_address

_Side = tuple[int, Address, str]  # a step, a node of its tree, and "top" or "bottom"


class _Atom(NamedTuple):
    value: str
    tree: Elementary


def refusal(host: Combination, guest: Combination, step: int, address: Address) -> str | None:
    """Say why the guest cannot go to this node, if it cannot."""
    if (step, address) in host.guests:
        where = _node(host.steps[step].tree, address)
        return f"{where} has taken a tree already. Adjoin at that tree's root instead."
    misfit = _misfit(host.steps[step].tree, address, guest.steps[0].tree)
    return misfit or _clash(host.joined(guest, step, address), is_final=False)


def faults(combination: Combination) -> Iterator[str]:
    """Yield whatever keeps it from being a finished derivation."""
    steps = combination.steps
    for number, (tree, host, site) in enumerate(steps):
        if host is None and tree.foot:
            yield f"{tree} is an auxiliary tree, and has yet to adjoin."
        if host is not None and (misfit := _misfit(steps[host].tree, site, tree)):
            yield misfit
        for address, node in tree.nodes.items():
            if (number, address) in combination.guests:
                continue
            if node.kind is NodeKind.SLOT:
                yield f"{_node(tree, address)} is not filled."
            elif node.is_obligatory:
                yield f"{_node(tree, address)} must take an adjunction (OA)."
    if clash := _clash(combination, is_final=True):
        yield clash


def _node(tree: Elementary, address: Address) -> str:
    return f"{tree.nodes[address].label} at {format_address(address)} of {tree}"


def _misfit(host: Elementary, address: Address, guest: Elementary) -> str | None:
    node, where = host.nodes[address], _node(host, address)
    if node.kind is not NodeKind.SLOT and not node.is_site:
        return f"{where} takes no tree."
    if node.is_site and not guest.foot:
        return f"{guest} is an initial tree, so it needs a slot ↓."
    if guest.foot and not node.is_site:
        return f"{guest} is an auxiliary tree, so it adjoins at a phrase and not in a slot."
    if node.category != guest.root.category:
        return f"{where} cannot take {guest}, whose root is {guest.root.category}."
    if not node.admits(guest.listing.tree):
        allowed = f"only {' or '.join(node.guests)}" if node.guests else "no adjunction"
        return f"{where} allows {allowed} ({node.constraint}), so {guest} cannot go there."
    return None


def _clash(combination: Combination, is_final: bool) -> str | None:
    """Until it is final, an adjunction may still come between a node's top and its bottom."""
    links: dict[Hashable, Hashable] = {}
    for name, *terms in _equations(combination, is_final):
        for at in range(2):
            while not isinstance(terms[at], _Atom) and terms[at] in links:
                terms[at] = links[terms[at]]
        one, other = sorted(terms, key=lambda term: isinstance(term, _Atom))
        if isinstance(one, _Atom) and isinstance(other, _Atom):
            first, second = f"{name}={one.value}", f"{name}={other.value}"
            if first != second and one.tree == other.tree:
                return f"Features clash in {one.tree}: {first} meets {second}."
            if first != second:
                return f"Features clash: {first} in {one.tree}, but {second} in {other.tree}."
        elif one != other:
            links[one] = other
    return None


def _equations(combination: Combination, is_final: bool) -> list[tuple[str, Hashable, Hashable]]:
    stated: list[tuple[str, Hashable, Hashable]] = []
    meeting: list[tuple[_Side, _Side]] = []
    for step, (tree, host, site) in enumerate(combination.steps):
        for address, node in tree.nodes.items():
            for side, features in ("top", node.top), ("bottom", node.bottom):
                for name, value in features:
                    term = (step, value) if value.startswith("?") else _Atom(value, tree)
                    stated.append((name, ((step, address, side), name), term))
            if not node.is_site or (is_final and (step, address) not in combination.guests):
                meeting.append(((step, address, "top"), (step, address, "bottom")))
        if host is not None:
            meeting.append(((step, (), "top"), (host, site, "top")))
            meeting += [((step, tree.foot, "bottom"), (host, site, "bottom"))] if tree.foot else []
    names = sorted({name for name, _, _ in stated})
    return stated + [(name, (one, name), (other, name)) for one, other in meeting for name in names]
