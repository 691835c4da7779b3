"""Saying why elementary trees do not combine, and what pins ask for."""

from collections.abc import Sequence

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import InvalidDerivation
from tagstudio.model.supertag import Address, NodeKind, Supertag, format_address
from tagstudio.model.syntax import AnyPin, Bracket
from tagstudio.model.tree import unescape


def quoted(derivation: Derivation, token: int) -> str:
    return f"“{unescape(derivation.entry(token).word)}”"


def unfilled(derivation: Derivation, token: int, address: Address) -> InvalidDerivation:
    slot = derivation.entry(token).supertag.nodes[address].label
    return InvalidDerivation(token, f"Nothing fills {slot} of {quoted(derivation, token)}.")


def cannot_attach(derivation: Derivation, token: int) -> InvalidDerivation:
    entry, word = derivation.entry(token), quoted(derivation, token)
    supertag, head = entry.supertag, entry.attachment.head
    category = supertag.root.category
    if supertag.kind == "name":
        cause = f"The supertag {supertag} of {word} is only a name; its tree is not known."
    elif not head:
        cause = f"{word} is the root, so it needs an initial tree."
    elif supertag.kind == "coanchor":
        cause = f"{quoted(derivation, head)} has no free co-anchor ◆ for {word}."
    elif supertag.adjoins:
        cause = (
            f"{word} modifies {category} from the {supertag.side}, "
            f"but {quoted(derivation, head)} has no such place there."
        )
    else:
        cause = f"{quoted(derivation, head)} has no free {category}↓ slot for {word} there."
    return InvalidDerivation(token, cause)


def describe_pin(pin: AnyPin, words: Sequence[str], trees_only: bool = False) -> str:
    """Return a noun phrase for a pin. With `trees_only` it names no supertag or address."""
    if isinstance(pin, Bracket):
        inside = list(words[pin.first - 1 : pin.last])
        text = " ".join(inside if len(inside) < 6 else [*inside[:2], "…", *inside[-2:]])
        return f"{'the' if pin.present else 'no'} {pin.label or 'bracket'} over “{text}”"
    parts = [f"tagged {pin.tag}"] if pin.tag else []
    if pin.supertag:
        parts.append(_role(Supertag(pin.supertag)) if trees_only else f"as {pin.supertag}")
    if pin.head is not None:
        parts.append(f"attached to “{words[pin.head - 1]}”" if pin.head else "heading the sentence")
    elif pin.label:
        parts.append(f"with the label {pin.label}")
    if trees_only and (pin.address is not None or pin.level is not None):
        parts.append("at its height")
    elif pin.address is not None or pin.level is not None:
        parts += [] if pin.address is None else [f"at {format_address(pin.address)}"]
        parts += [f"on level {pin.level}"] if pin.level else []
    return f"“{words[pin.token - 1]}” {' '.join(parts) or 'with its labels'}"


def conflicting(pins: Sequence[AnyPin], words: Sequence[str]) -> str:
    named = [describe_pin(pin, words, trees_only=True) for pin in pins]
    if len(named) == 1:
        return f"The parser finds no tree with {named[0]}."
    if len(named) > 5:
        named[4:] = [f"{len(named) - 4} more pins"]
    every = "both" if len(named) == 2 else "all of"
    return f"The parser finds no tree with {every} {listed(named)}."


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _role(supertag: Supertag) -> str:
    if supertag.kind == "coanchor":
        return "as a particle or selected preposition"
    if supertag.adjoins:
        where = "after" if supertag.side == "left" else "before"
        return f"modifying the {supertag.root.category} {where} it"
    slots = [node.category for node in supertag.nodes.values() if node.kind is NodeKind.SLOT]
    return f"heading {supertag.root.category}" + (f" with {listed(slots)}" if slots else "")
