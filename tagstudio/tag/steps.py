"""A derivation as it unfolds from the root, one substitution or adjunction at a time."""

from dataclasses import dataclass

from tagstudio.model.derivation import Derivation
from tagstudio.model.supertag import Address, format_address
from tagstudio.model.tree import Tree
from tagstudio.tag.replay import replay_part
from tagstudio.tag.wording import quoted


@dataclass(frozen=True, slots=True)
class Step:
    token: int
    description: str
    tree: Tree  # so far: a slot that is still open is a childless node, such as `NP1↓`
    grown: tuple[Address, ...]  # the nodes of `tree` that this step added


def order_of_steps(derivation: Derivation) -> list[int]:
    """List the tokens depth first: after each head come its arguments, then its modifiers."""
    dependents = derivation.dependents()

    def turn(token: int) -> tuple[bool, int, int]:
        link = derivation.entry(token).attachment
        adjoins = link.operation == "adjoin"
        return adjoins, link.level, abs(token - link.head) if adjoins else token

    order, pending = [], list(dependents[0])
    while pending:
        order.append(pending.pop())
        pending += sorted(dependents[order[-1]], key=turn, reverse=True)
    return order


def step(derivation: Derivation, number: int) -> Step:
    """Return a valid derivation's state after so many steps, counted from 1."""
    tokens = order_of_steps(derivation)[:number]
    tree, owners = replay_part(derivation, set(tokens))
    grown = tuple(address for address, owner in owners.items() if owner == tokens[-1])
    return Step(tokens[-1], _describe(derivation, tokens[-1]), tree, grown)


def _describe(derivation: Derivation, token: int) -> str:
    link, word = derivation.entry(token).attachment, quoted(derivation, token)
    if link.address is None:
        return f"Start with the tree of {word}"
    node = derivation.entry(link.head).supertag.nodes[link.address]
    where = f"{node.label} ({format_address(link.address)}) of {quoted(derivation, link.head)}"
    if link.operation == "coanchor":
        return f"Insert {word} as co-anchor {where}"
    return f"{link.operation.title()} {word} at {where}"
