"""Turning an annotator's edits into pins, so that later repairs leave them alone."""

from dataclasses import replace

from tagstudio.model.derivation import Attachment, Derivation
from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.supertag import Node, NodeKind, Supertag, format_address
from tagstudio.model.syntax import AnyPin, Bracket, Pin, Syntax
from tagstudio.tag import edits, pins
from tagstudio.tag.extraction import derive
from tagstudio.tag.frontier import frontier, side_of
from tagstudio.tag.rules import HeadRules
from tagstudio.tag.wording import quoted


def check(pin: AnyPin, count: int) -> None:
    """Refuse a pin that makes no sense for a sentence of this many words."""
    named = (pin.first, pin.last) if isinstance(pin, Bracket) else (pin.token, pin.head or 1)
    for token in named:
        if not 1 <= token <= count:
            raise TagStudioError(f"This sentence has no token {token}.")
    if isinstance(pin, Bracket):
        if pin.first > pin.last:
            raise TagStudioError(f"A bracket cannot run from token {pin.first} to {pin.last}.")
    elif pin.address is not None and not pin.head:
        raise TagStudioError("A pin with an address needs the head whose supertag has it.")
    elif min(pin.level or 0, pin.gap or 0) < 0:
        raise TagStudioError("Levels and gaps count from 0.")


def overrules(new: Bracket, old: Bracket) -> bool:
    """Whether two bracket pins are about the same phrase, so that the later replaces the other."""
    return pins.matches(new, old) or pins.matches(old, new)


def attach_at(derivation: Derivation, pin: Pin, rules: HeadRules) -> Derivation:
    """Attach a word where the pin says. A modifier's foot takes the category of that node."""
    check(pin, len(derivation.entries))
    token, head, address = pin.token, pin.head or 0, pin.address or ()
    derivation = edits.attach(derivation, token, head, rules)
    side = side_of(token, head)
    stops = [s for s in frontier(derivation.entry(head).supertag)[side] if s.address == address]
    if not stops:
        where = f"node {format_address(address)} of {quoted(derivation, head)}"
        raise EditRefused(f"Nothing can attach from the {side} at {where}.")
    stop = next((stop for stop in stops if stop.gap == pin.gap), stops[-1])
    supertag = derivation.entry(token).supertag
    if supertag.kind == "modifier" and stop.is_site and stop.signature:
        derivation = edits.retag(
            derivation, token, edits.with_host(supertag, stop.signature), rules
        )
    link = Attachment(head, stop.label, address, pin.level or 0, stop.gap)
    return derivation.with_entry(token, replace(derivation.entry(token), attachment=link))


def with_anchor(derivation: Derivation, token: int, tag: str, rules: HeadRules) -> Derivation:
    """Give a word's supertag the anchor that a part of speech needs."""
    check(Pin(token), len(derivation.entries))

    def anchored(node: Node) -> Node:
        if node.kind is NodeKind.ANCHOR:
            return replace(node, category=rules.anchor_class(tag))
        return replace(node, children=tuple(map(anchored, node.children)))

    supertag = Supertag(anchored(derivation.entry(token).supertag.root))
    return edits.retag(derivation, token, supertag, rules)


def redrawn(syntax: Syntax, derivation: Derivation) -> Syntax:
    """Take a derivation as the annotator's last word, dropping the pins that it contradicts."""
    changed = edits.differing(derive(syntax), derivation)
    syntax = edits.settle(syntax, derivation)
    kept = (pins.honoured_part(pin, derive(syntax)) for pin in syntax.pins)
    if syntax.tree and not syntax.unfinished:
        syntax = replace(syntax, brackets=pins.honoured_brackets(syntax.brackets, syntax.tree))
    return replace(
        syntax,
        pins=tuple(pin for pin in kept if pin != Pin(pin.token)),
        passed=tuple(token for token in syntax.passed if token not in changed),
    )


def with_labels_pinned(syntax: Syntax, before: Derivation) -> Syntax:
    """Pin the parts of speech, function tags, indices and traces that an edit changed."""
    every = syntax.pins
    for token, (old, new) in enumerate(zip(before.entries, derive(syntax).entries, strict=True), 1):
        if new.pos != old.pos:
            every = pins.with_pin(every, Pin(token, tag=new.pos))
        changed = {*new.marks} ^ {*old.marks}
        if new.supertag != old.supertag:
            # Marks move when a tree is re-extracted, which is no decision about them.
            written = {(mark.label, mark.word) for mark in old.marks}
            changed = {mark for mark in new.marks if (mark.label, mark.word) not in written}
        if changed:
            # Any supertag can carry the marks of its top node, but only this one the others.
            is_inner = any(mark.address != new.supertag.top for mark in changed)
            pin = Pin(token, new.supertag if is_inner else None, keeps_marks=True)
            every = pins.with_pin(every, pin)
    return replace(syntax, pins=every)


def with_placements_pinned(syntax: Syntax, before: Derivation) -> Syntax:
    """Pin the modifiers that an edit moved within their head's tree."""
    every, after = syntax.pins, derive(syntax)
    for token, (old, new) in enumerate(zip(before.entries, after.entries, strict=True), 1):
        if new.attachment != old.attachment:
            every = pins.with_pin(every, replace(pins.placement_pin(after, token), label=None))
    return replace(syntax, pins=every)


def restored(syntax: Syntax, tokens: set[int]) -> Syntax:
    """Give repaired words that agree with the baseline again its marks, unless pins object."""
    labelled = {pin.token for pin in syntax.pins if pin.keeps_marks}
    found = edits.restore(syntax, tokens - labelled)
    if found is syntax or found.tree is None:
        return syntax
    honoured = tuple(pins.honoured_part(pin, derive(found)) for pin in syntax.pins)
    brackets = pins.honoured_brackets(syntax.brackets, found.tree)
    return found if (honoured, brackets) == (syntax.pins, syntax.brackets) else syntax
