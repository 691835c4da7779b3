"""What an analysis asks of the decoder: its pins, its passed words and its auxiliary trees.

The chart gives every word a contiguous span, which a wrapping auxiliary lacks. So it sees only
the anchor's side of such a tree, and the words beyond the foot stand in as the host's modifiers.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tagstudio.model.derivation import Attachment, Derivation
from tagstudio.model.errors import InvalidDerivation
from tagstudio.model.supertag import Address, Node, NodeKind, Supertag
from tagstudio.model.syntax import AnyPin, Pin, PinConflict, Syntax
from tagstudio.tag.decoder import Choice
from tagstudio.tag.odds import Odds
from tagstudio.tag.pins import choice_pin, following, placement_pin, unplaced
from tagstudio.tag.wording import conflicting, quoted


class Demands:
    """`pins` go to the placing of modifiers, and `for_decoder` gives the decoder's share."""

    def __init__(self, syntax: Syntax, derivation: Derivation) -> None:
        self._derivation, self._stand_ins = derivation, dict[int, Pin]()
        pins, steady = {pin.token: pin for pin in syntax.pins}, set(syntax.passed)
        every = range(1, len(derivation.entries) + 1)
        held = []
        for token in (t for t in every if derivation.entry(t).supertag.kind == "auxiliary"):
            entry = derivation.entry(token)
            is_placed = entry.attachment.address is not None
            pin = placement_pin(derivation, token) if is_placed else Pin(token)
            held.append(replace(pin, supertag=entry.supertag, gap=None))
            self._stand_ins |= {pin.token: pin for pin in _stand_ins(derivation, token)}
        held = [pin for pin in held if pin != pins.get(pin.token)]
        self.pins: list[AnyPin] = [*syntax.all_pins, *held]
        # An address is a node of the head's present supertag, so both should stay if they can.
        for pin in (*syntax.pins, *held):
            if pin.address is not None:
                steady |= {pin.token, pin.head or pin.token}
        self.passed = [choice_pin(derivation, t) for t in sorted(steady - self._stand_ins.keys())]
        self.offered = [choice_pin(derivation, token) for token in every]

    def for_decoder(self, with_addresses: bool = False) -> list[AnyPin]:
        others = (p for p in self.pins if not (isinstance(p, Pin) and p.token in self._stand_ins))
        return [
            *(p if with_addresses or not isinstance(p, Pin) else unplaced(p) for p in others),
            *self._stand_ins.values(),
        ]

    def restore(self, choices: Sequence[Choice]) -> list[Choice]:
        """Give the words that had stand-ins their own supertags and heads again."""
        found = list(choices)
        for token in self._stand_ins:
            entry = self._derivation.entry(token)
            found[token - 1] = Choice(entry.supertag, entry.attachment.head, entry.attachment.label)
        return found

    def restore_odds(self, odds: Odds) -> Odds:
        for token in self._stand_ins:
            entry = self._derivation.entry(token)
            odds.supertags[token - 1][0] = entry.supertag, 1.0
            odds.heads[token - 1][:] = [(entry.attachment.head, 1.0)]
        return odds

    def followed(self, derivation: Derivation) -> list[AnyPin] | None:
        """Return the pins with their addresses in a revised derivation, if none is lost."""
        old = [pin for pin in self.pins if isinstance(pin, Pin)]
        new = following(old, derivation)
        if [pin.address is None for pin in old] != [pin.address is None for pin in new]:
            return None
        return [*new, *(pin for pin in self.pins if not isinstance(pin, Pin))]

    def loosened(self, derivation: Derivation, tokens: set[int]) -> Derivation:
        """Unplace the modifiers in the trees that these words' changes touch, to be placed anew."""
        heads = tokens | {d.heads[t - 1] for d in (derivation, self._derivation) for t in tokens}
        heads -= {e.attachment.head for e in derivation.entries if e.supertag.kind == "auxiliary"}
        entries = (
            replace(entry, attachment=Attachment(entry.attachment.head, entry.attachment.label))
            if entry.attachment.head in heads and entry.supertag.kind == "modifier"
            else entry
            for entry in derivation.entries
        )
        return replace(derivation, entries=tuple(entries))

    def in_own_terms(self, conflict: PinConflict) -> PinConflict:
        """Name the pins that the annotator knows, not what the decoder was given for them."""
        own = {pin.token: pin for pin in reversed(self.pins) if isinstance(pin, Pin)}
        pins = [own.get(p.token, p) if isinstance(p, Pin) else p for p in conflict.pins]
        pins = list(dict.fromkeys(pins))
        return PinConflict(conflicting(pins, self._derivation.words), pins)


def _stand_ins(derivation: Derivation, token: int) -> Iterator[Pin]:
    supertag, host = derivation.entry(token).supertag, derivation.entry(token).attachment.head
    foot = next(at for at, node in supertag.nodes.items() if node.kind is NodeKind.FOOT)
    is_left, category = supertag.side == "left", supertag.root.category
    near = Supertag(_near_side(supertag.root, foot, is_left))
    if _openings(near) == _openings(supertag):
        return
    beyond = [d for d in derivation.dependents()[token] if (d > host if is_left else d < host)]
    if not host or len(beyond) != _openings(supertag) - _openings(near):
        cause = f"The tree of {quoted(derivation, token)} wraps its host, so attach it by hand"
        raise InvalidDerivation(token, f"{cause}, and then the words beyond its foot.")
    yield Pin(token, near, host)
    for word in beyond:
        own = derivation.entry(word).supertag
        material = own.root if own.kind == "initial" else Node("X", NodeKind.ANCHOR)
        children = Node(category, NodeKind.FOOT), material
        yield Pin(word, Supertag(Node(category, children=children[:: 1 if is_left else -1])), host)


def _near_side(node: Node, foot: Address, is_left: bool) -> Node:
    """Cut away what lies beyond the foot, whose role keeps the rest from being a modifier."""
    if not foot:
        return replace(node, role=0)
    at = foot[0] - 1
    path = _near_side(node.children[at], foot[1:], is_left)
    children = (*node.children[:at], path) if is_left else (path, *node.children[at + 1 :])
    return replace(node, children=children)


def _openings(supertag: Supertag) -> int:
    return sum(node.kind in (NodeKind.SLOT, NodeKind.COANCHOR) for node in supertag.nodes.values())
