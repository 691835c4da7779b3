"""Keeping pins: reading them off a derivation, merging them, and finding those that conflict."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from itertools import combinations, islice

from tagstudio.model.derivation import Derivation
from tagstudio.model.supertag import Address
from tagstudio.model.syntax import AnyPin, Bracket, Pin, PinConflict
from tagstudio.model.tree import WRAPPERS, Tree, split_label
from tagstudio.tag.rules import category_of
from tagstudio.tag.wording import conflicting

_TRIALS = 30  # each costs a run of the decoder


def pins_of(derivation: Derivation) -> list[Pin]:
    """Return the pins that fix every word's supertag, attachment, placement and tag."""
    return [
        replace(placement_pin(derivation, token), supertag=entry.supertag, tag=entry.pos)
        for token, entry in enumerate(derivation.entries, 1)
    ]


def choice_pin(derivation: Derivation, token: int) -> Pin:
    entry = derivation.entry(token)
    return Pin(token, entry.supertag, entry.attachment.head)


def placement_pin(derivation: Derivation, token: int) -> Pin:
    link = derivation.entry(token).attachment
    if link.address is None or link.operation != "adjoin":
        return Pin(token, None, link.head, link.label, link.address)
    return Pin(token, None, link.head, link.label, link.address, link.level, link.gap)


def unplaced(pin: Pin) -> Pin:
    return replace(pin, address=None, level=None, gap=None)


def with_pin(pins: tuple[Pin, ...], pin: Pin) -> tuple[Pin, ...]:
    """Add a pin, keeping what the word's earlier pin says about other matters."""
    earlier = next((other for other in pins if other.token == pin.token), Pin(pin.token))
    if pin.address is not None or pin.head not in (None, earlier.head):
        earlier = replace(unplaced(earlier), label=None)
    stated = ((field, getattr(pin, field.name)) for field in fields(pin))
    merged = replace(earlier, **{f.name: value for f, value in stated if value is not f.default})
    return (*(other for other in pins if other.token != pin.token), merged)


def following(pins: Iterable[Pin], derivation: Derivation) -> tuple[Pin, ...]:
    """Move placement pins with their nodes, after a change of supertags. A lost node frees its."""
    return tuple(pin if pin.address is None else _followed(pin, derivation) for pin in pins)


def _followed(pin: Pin, derivation: Derivation) -> Pin:
    link = derivation.entry(pin.token).attachment
    if link.head != pin.head or link.address is None:
        return replace(unplaced(pin), label=None)
    if link.address == pin.address:
        return pin
    return replace(pin, address=link.address, label=None, gap=None)


def honoured_part(pin: Pin, derivation: Derivation) -> Pin:
    """Return the pin without whatever the derivation contradicts."""
    entry = derivation.entry(pin.token)
    link = entry.attachment
    if pin.head not in (None, link.head):
        pin = replace(unplaced(pin), head=None, label=None)
    if pin.address not in (None, link.address):
        pin = unplaced(pin)
    return replace(
        pin,
        supertag=pin.supertag if pin.supertag == entry.supertag else None,
        label=pin.label if pin.label == link.label else None,
        level=pin.level if pin.level == link.level else None,
        gap=pin.gap if pin.gap == link.gap else None,
        tag=pin.tag if pin.tag == entry.pos else None,
    )


def phrases(tree: Tree) -> Iterator[tuple[Address, Bracket]]:
    """Yield each phrase that has words, children first, with its whole label."""
    words = 0

    def walk(node: Tree, address: Address) -> Iterator[tuple[Address, Bracket]]:
        nonlocal words
        first = words + 1
        if node.is_aside:
            return
        words += node.word is not None and not node.is_empty_element
        for position, child in enumerate(node.children, 1):
            yield from walk(child, (*address, position))
        is_wrapper = not address and node.label in WRAPPERS
        if node.children and words >= first and not is_wrapper:
            yield address, Bracket(first, words, node.label)

    return walk(tree, ())


def brackets_of(tree: Tree) -> list[Bracket]:
    """Return the tree's brackets, labelled with their categories."""
    return [replace(found, label=category_of(found.label or "")) for _, found in phrases(tree)]


def matches(bracket: Bracket, phrase: Bracket) -> bool:
    """Whether a phrase has the bracket's words, and its category if it names one."""
    return (bracket.first, bracket.last) == (phrase.first, phrase.last) and (
        bracket.label is None or category_of(bracket.label) == category_of(phrase.label or "")
    )


def has_functions(bracket: Bracket, phrase: Bracket) -> bool:
    wanted, written = split_label(bracket.label or ""), split_label(phrase.label or "")
    if bracket.is_exact and {*wanted.functions} != {*written.functions}:
        return False
    return {*wanted.functions} <= {*written.functions} and wanted.indices in ("", written.indices)


def honoured_brackets(brackets: Iterable[Bracket], tree: Tree) -> tuple[Bracket, ...]:
    """Return those that the tree honours. One whose phrase was relabelled keeps its category."""
    found, kept = [phrase for _, phrase in phrases(tree)], []
    for bracket in brackets:
        same = [phrase for phrase in found if matches(bracket, phrase)]
        if same and bracket.label and not any(has_functions(bracket, phrase) for phrase in same):
            bracket = replace(bracket, label=category_of(bracket.label), is_exact=False)
        if bool(same) == bracket.present:
            kept.append(bracket)
    return tuple(dict.fromkeys(kept))


def conflict_among(
    pins: Sequence[AnyPin], words: Sequence[str], is_possible: Callable[[Sequence[AnyPin]], object]
) -> PinConflict:
    """Shrink pins that are impossible together to a smallest such set, and name it.

    Pins are first dropped in ever smaller runs, and then all smaller sets are tried. Each
    step stops when it has had its share of trials, so a very large set may have pins to spare.
    """
    needed, size, trials = list(pins), len(pins), _TRIALS
    while size > 1:
        size //= 2
        for start in range(0, len(needed), size)[::-1][:trials]:
            others, trials = needed[:start] + needed[start + size :], trials - 1
            if others and not is_possible(others):
                needed = others
    if trials and len(needed) < len(pins):
        subsets = (few for size in range(1, len(needed)) for few in combinations(pins, size))
        smaller = (few for few in islice(subsets, _TRIALS) if not is_possible(few))
        needed = list(next(smaller, needed))
    return PinConflict(conflicting(needed, words), needed)
