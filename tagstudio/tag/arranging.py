"""Placing modifiers so that the tree honours pinned placements and brackets.

The decoder has chosen supertags and heads that allow the brackets, and its cuts say how.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import InvalidDerivation
from tagstudio.model.supertag import Address
from tagstudio.model.syntax import AnyPin, Bracket, Pin
from tagstudio.model.tree import split_label
from tagstudio.tag.enclosing import Variant
from tagstudio.tag.frontier import Stop, frontier, side_of
from tagstudio.tag.pins import conflict_among, has_functions, matches, phrases
from tagstudio.tag.placement import Limit, Placement, place
from tagstudio.tag.replay import replay, trace_back


def arrange(
    derivation: Derivation,
    wishes: Mapping[int, Placement],
    pins: Sequence[AnyPin],
    cuts: Sequence[Variant],
) -> Derivation:
    """Like `place`, but the pins come before the wishes. `cuts` has an entry a word."""
    pins = [p for p in pins if isinstance(p, Bracket) or (p.address, p.level, p.gap) != (None,) * 3]
    if not pins:
        return place(derivation, wishes)

    def attempt(some: Sequence[AnyPin]) -> Derivation | None:
        try:
            return _arranged(derivation, wishes, some, cuts)
        except InvalidDerivation:
            return None

    if found := attempt(pins):
        return found
    replay(place(derivation, wishes))  # a fault that is not the pins' is raised as it is
    raise conflict_among(pins, derivation.words, attempt)


def label_brackets(derivation: Derivation, pins: Sequence[AnyPin]) -> Derivation:
    """Write the function tags and indices that made brackets carry, as in `NP-SBJ`."""
    for bracket in pins:
        if not (isinstance(bracket, Bracket) and bracket.present and bracket.label):
            continue
        if bracket.label == split_label(bracket.label).category and not bracket.is_exact:
            continue
        same = [(at, p) for at, p in phrases(replay(derivation)) if matches(bracket, p)]
        if not any(has_functions(bracket, phrase) for _, phrase in same):
            token, mark = trace_back(derivation, same[-1][0])
            indices = "" if split_label(bracket.label).indices else split_label(mark.label).indices
            derivation = derivation.with_mark(token, replace(mark, label=bracket.label + indices))
    return derivation


def _arranged(
    derivation: Derivation,
    wishes: Mapping[int, Placement],
    pins: Sequence[AnyPin],
    cuts: Sequence[Variant],
) -> Derivation | None:
    """Enforce only the brackets that come out wrong, so as to disturb the wishes least."""
    brackets = [pin for pin in pins if isinstance(pin, Bracket)]
    placed = [pin for pin in pins if isinstance(pin, Pin)]
    enforced: set[Bracket] = set()
    while True:
        active = [tuple(cut for cut in own if cut.bracket in enforced) for own in cuts]
        limits = _limits(derivation, placed, active)
        found = (
            place(_raised(place(derivation, wishes, limits), active))
            if enforced
            else place(derivation, wishes, limits)
        )
        found, wrong = _dissolved(found, brackets)
        if wrong <= enforced:
            return None if wrong or not all(_is_placed(found, pin) for pin in placed) else found
        enforced |= wrong


def _is_placed(derivation: Derivation, pin: Pin) -> bool:
    link = derivation.entry(pin.token).attachment
    pairs = (pin.address, link.address), (pin.level, link.level), (pin.gap, link.gap)
    return all(wanted in (None, found) for wanted, found in pairs)


def _limits(
    derivation: Derivation, pins: Sequence[Pin], cuts: Sequence[Variant]
) -> dict[int, Limit]:
    spans, limits = _spans(derivation), {}
    for token, head in enumerate(derivation.heads, 1):
        side, own = side_of(token, head), [pin for pin in pins if pin.token == token]
        if not head or not (own or cuts[head - 1]):
            continue
        stops = frontier(derivation.entry(head).supertag)[side]
        first, end = 0, len(stops)
        near, far = sorted(abs(word - head) for word in spans[token])
        for cut in (cut for cut in cuts[head - 1] if cut.side == side):
            first = max(first, cut.start) if far > cut.widest else first
            end = min(end, cut.end) if near <= cut.narrowest else end
        sites = [stop for stop in stops[first:end] if all(_suits(stop, pin) for pin in own)]
        limits[token] = Limit(
            tuple(sites), next((p.level for p in own if p.level is not None), None)
        )
    return limits


def _suits(stop: Stop, pin: Pin) -> bool:
    fits = stop.at_edge if pin.level else pin.gap in (None, stop.gap)
    return fits and pin.address in (None, stop.address)


def _spans(derivation: Derivation) -> dict[int, tuple[int, int]]:
    """Return the first and the last of the words that each word governs."""
    spans: dict[int, tuple[int, int]] = {}
    for token in range(1, len(derivation.entries) + 1):
        for above in derivation.ancestry(token):
            spans[above] = spans.get(above, (token,))[0], token
    return spans


def _raised(derivation: Derivation, cuts: Sequence[Variant]) -> Derivation:
    """On a node that is a made bracket, lift the modifiers outside it above those inside."""
    made: dict[tuple[int, Address], set[Bracket]] = defaultdict(set)
    for head, own in enumerate(cuts, 1):
        for cut in (cut for cut in own if cut.bracket.present):
            made[head, cut.address].add(cut.bracket)
    for node, brackets in made.items():
        heights = {
            token: (sum(token not in bracket.tokens for bracket in brackets), level)
            for token, level in _levels(derivation, *node).items()
        }
        order = sorted({(0, 0), *heights.values()})
        derivation = _with_levels(derivation, {t: order.index(at) for t, at in heights.items()})
    return derivation


def _dissolved(
    derivation: Derivation, brackets: Collection[Bracket]
) -> tuple[Derivation, set[Bracket]]:
    """Merge each removed bracket with the copy of its node above. Return those still wrong."""
    wrong, found = set(), list(phrases(replay(derivation))) if brackets else []
    for bracket in brackets:
        same = [address for address, phrase in found if matches(bracket, phrase)]
        if bool(same) == bracket.present:
            continue
        wrong.add(bracket)
        for head, mark in (trace_back(derivation, address) for address in same):
            levels = _levels(derivation, head, mark.address)
            if mark.copy:
                above = sorted({0, *levels.values()})[-mark.copy]
                below = max(level for level in (0, *levels.values()) if level < above)
                lowered = {t: at - (above - below) for t, at in levels.items() if at >= above}
                merged = place(_with_levels(derivation, lowered))
                if merged != derivation:
                    return _dissolved(merged, brackets)
    return derivation, wrong


def _levels(derivation: Derivation, head: int, address: Address) -> dict[int, int]:
    links = enumerate((entry.attachment for entry in derivation.entries), 1)
    return {t: link.level for t, link in links if (link.head, link.address) == (head, address)}


def _with_levels(derivation: Derivation, levels: Mapping[int, int]) -> Derivation:
    """A moved modifier is left with no gap, so that `place` gives it the outermost."""
    for token, level in levels.items():
        entry = derivation.entry(token)
        if level != entry.attachment.level:
            link = replace(entry.attachment, level=level, gap=-1)
            derivation = derivation.with_entry(token, replace(entry, attachment=link))
    return derivation
