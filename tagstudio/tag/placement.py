"""Choosing addresses, once supertags and heads are known.

Slots follow from word order. A modifier may fit several nodes, gaps and levels, and a
`Placement` says which in terms that a classifier can predict.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tagstudio.model.derivation import ROOT, Derivation, Entry, attachment
from tagstudio.model.supertag import Address, Side, Supertag, SupertagKind
from tagstudio.tag.frontier import Signature, Stop, frontier, signature
from tagstudio.tag.wording import cannot_attach, unfilled


class Placement(NamedTuple):
    step: int = 0  # its level, less that of the next modifier inward on that node and side
    site: int = 0  # which matching node between the neighbouring slots, innermost first
    gap: int = 0  # which of that node's gaps, from outside; this only orders empty elements
    lowest: int = 0  # the level that it must reach, whatever its step


class Limit(NamedTuple):
    """What pins allow a modifier, whatever it has or wishes."""

    sites: tuple[Stop, ...]
    level: int | None = None


class _Dependent(NamedTuple):
    """All that bears on a word's address. Words are left out, so that answers can be reused."""

    signature: Signature
    kind: SupertagKind
    address: Address | None = None
    level: int = 0
    gap: int = 0
    wish: Placement = Placement()
    limit: Limit | None = None

    @property
    def is_left(self) -> bool:
        """Whether a modifier stands before its foot."""
        return self.signature[1:] == ("left",)


class _Stretch(NamedTuple):
    """The modifiers between two neighbouring slots, and the sites there, going outward."""

    modifiers: list[int]
    sites: list[Stop]


class _Misfit(Exception):
    """A dependent, by its number going outward, that has no place."""


class _Unfilled(Exception):
    """A slot, by its address, that has no dependent."""


_SIDES: tuple[Side, ...] = ("left", "right")
_NO_WISH = Placement()


def place(
    derivation: Derivation,
    wishes: Mapping[int, Placement] | None = None,
    limits: Mapping[int, Limit] | None = None,
) -> Derivation:
    """Give every attachment an address and the label of its slot.

    A modifier keeps the address it has, or else gets its wish, as nearly as word order allows.
    """
    entries = derivation.entries
    links = [attachment(0, ROOT)] * len(entries)
    for head, side, tokens, dependents in _sides(derivation, wishes or {}, limits or {}):
        try:
            places = _place_side(entries[head - 1].supertag, side, dependents)
        except _Misfit as misfit:
            raise cannot_attach(derivation, tokens[misfit.args[0]]) from None
        except _Unfilled as slot:
            raise unfilled(derivation, head, slot.args[0]) from None
        for number, token in enumerate(tokens):
            links[token - 1] = attachment(head, *places[number])
    placed = [
        Entry(entry.word, entry.pos, entry.supertag, link, entry.marks)
        for entry, link in zip(entries, links, strict=True)
    ]
    return Derivation(tuple(placed), derivation.wrapper, derivation.asides)


def placements(derivation: Derivation) -> dict[int, Placement]:
    """Return the wishes with which `place` finds this valid derivation's addresses again."""
    found = {}
    for head, side, tokens, described in _sides(derivation, {}, {}):
        dependents = [_Dependent(*one) for one in described]
        offered, stops, choices = frontier(derivation.entry(head).supertag)[side], {}, {}
        for modifiers, sites in _stretches(offered, dependents, {}):
            for number in modifiers:
                nodes = _matching(dependents[number], sites)
                choices[number] = site, gap = _current(dependents[number], nodes, sites) or (0, 0)
                stops[number] = sites[nodes[site][gap]]
        for group in _outward(side, dependents, stops):
            inner = 0
            for number in group:
                level = dependents[number].level
                found[tokens[number]] = Placement(level - inner, *choices[number])
                inner = level
    return found


def _sides(
    derivation: Derivation, wishes: Mapping[int, Placement], limits: Mapping[int, Limit]
) -> Iterator[tuple[int, Side, Sequence[int], tuple[Any, ...]]]:
    """Yield each head's sides that have dependents or want some, with those going outward.

    They are the fields of `_Dependent`, as plain tuples, which are quicker to make.
    """
    described: list[tuple[Any, ...]] = [()]
    found: dict[tuple[int, Side], list[int]] = {}
    for token, entry in enumerate(derivation.entries, 1):
        link, (joining, adjoins, slotted) = entry.attachment, _shape(entry.supertag)
        if adjoins:
            wish = wishes.get(token, _NO_WISH)
            joining += (link.address, link.level, link.gap, wish, limits.get(token))
        described.append(joining)
        for side in slotted:
            found.setdefault((token, side), [])
        if link.head:
            found.setdefault((link.head, _SIDES[token >= link.head]), []).append(token)
    for head, side in sorted(found):
        tokens = found[head, side]
        outward = tokens if side == "right" else tokens[::-1]
        yield head, side, outward, tuple([described[token] for token in outward])


@lru_cache(maxsize=32_768)
def _shape(supertag: Supertag) -> tuple[tuple[Any, ...], bool, list[Side]]:
    """Return its signature and kind, whether it adjoins, and the sides where it has slots."""
    sides = frontier(supertag).items()
    slotted = [side for side, stops in sides if not all(stop.is_site for stop in stops)]
    return (signature(supertag), supertag.kind), supertag.adjoins, slotted


@lru_cache(maxsize=32_768)
def _place_side(
    host: Supertag, side: Side, described: tuple[Any, ...]
) -> list[tuple[str, Address, int, int]]:
    """Return each dependent's label, address, level and gap."""
    dependents = [_Dependent(*one) for one in described]
    stops: dict[int, Stop] = {}
    for stretch in _stretches(frontier(host)[side], dependents, stops):
        stops |= _choose_sites(dependents, stretch)
    levels, places = _choose_levels(side, dependents, stops), []
    for number, dependent in enumerate(dependents):
        stop, level = stops[number], levels.get(number, 0)
        gap = int(not dependent.is_left) if level else stop.gap
        places.append((stop.label, stop.address, level, gap))
    return places


def _stretches(
    stops: Sequence[Stop], dependents: Sequence[_Dependent], filled: dict[int, Stop]
) -> Iterator[_Stretch]:
    """Pair arguments with slots, noting them in `filled`, and yield the stretches between."""
    waiting = list(reversed(range(len(dependents))))
    sites: list[Stop] = []
    for stop in (*stops, None):
        if stop is not None and stop.is_site:
            sites.append(stop)
            continue
        modifiers = []
        while waiting and dependents[waiting[-1]].kind in ("modifier", "auxiliary"):
            modifiers.append(waiting.pop())
        if stop is not None and not waiting:
            raise _Unfilled(stop.address)
        if waiting:
            number = waiting.pop()
            if stop is None or stop.signature != dependents[number].signature:
                raise _Misfit(number)
            filled[number] = stop
        if modifiers:
            yield _Stretch(modifiers, sites)
        sites = []


def _matching(modifier: _Dependent, sites: list[Stop]) -> list[list[int]]:
    """Return the indices of the sites that fit, node by node, each node's from outside."""
    nodes: dict[Address, list[int]] = defaultdict(list)
    for index, site in enumerate(sites):
        if site.signature == modifier.signature:
            nodes[site.address].append(index)
    return [
        sorted(indices, key=lambda index: sites[index].gap, reverse=not modifier.is_left)
        for indices in nodes.values()
    ]


def _current(
    modifier: _Dependent, nodes: list[list[int]], sites: list[Stop]
) -> tuple[int, int] | None:
    """Return the site and gap that a modifier's address stands for, if that is among them."""
    for site, indices in enumerate(nodes):
        if sites[indices[0]].address == modifier.address:
            gaps = [sites[index].gap for index in indices]
            is_at_gap = modifier.gap in gaps and not modifier.level
            return site, gaps.index(modifier.gap) if is_at_gap else 0
    return None


def _choose_sites(dependents: Sequence[_Dependent], stretch: _Stretch) -> dict[int, Stop]:
    modifiers, sites = stretch
    nodes = {number: _matching(dependents[number], sites) for number in modifiers}
    # Working inward first shows how far out each can go and still leave room for the rest.
    allowed, furthest = {}, len(sites)
    for number in reversed(modifiers):
        allowed[number] = [index for node in nodes[number] for index in node if index <= furthest]
        if limit := dependents[number].limit:
            allowed[number] = [index for index in allowed[number] if sites[index] in limit.sites]
        if not allowed[number]:
            raise _Misfit(number)
        furthest = max(allowed[number])
    chosen, inner = {}, 0
    for number in modifiers:
        modifier = dependents[number]
        site, gap = _current(modifier, nodes[number], sites) or modifier.wish[1:3]
        node = nodes[number][min(site, len(nodes[number]) - 1)]
        wanted = node[min(gap, len(node) - 1)]
        _, inner = min((abs(index - wanted), index) for index in allowed[number] if index >= inner)
        chosen[number] = sites[inner]
    return chosen


def _choose_levels(
    side: Side, dependents: Sequence[_Dependent], stops: dict[int, Stop]
) -> dict[int, int]:
    levels = {}
    for group in _outward(side, dependents, stops):
        level, after_auxiliary = 0, False
        limits = ((number, dependents[number].limit) for number in group)
        pinned = {n: limit.level for n, limit in limits if limit and limit.level is not None}
        for number in group:
            modifier, stop = dependents[number], stops[number]
            is_auxiliary = modifier.kind == "auxiliary"
            if modifier.address == stop.address:
                wanted = modifier.level
            else:
                wanted = max(level + modifier.wish.step, modifier.wish.lowest)
            # No modifier stands above a pinned one further out.
            wanted = min([pinned.pop(number, wanted), *pinned.values()])
            # An auxiliary tree has a level to itself.
            lowest = level + (is_auxiliary or after_auxiliary)
            level = levels[number] = max(wanted, lowest) if stop.at_edge else 0
            after_auxiliary = is_auxiliary
    return levels


def _outward(
    side: Side, dependents: Sequence[_Dependent], stops: dict[int, Stop]
) -> Iterator[list[int]]:
    """Yield the modifiers of each side of each node, from its head child outward."""
    groups: dict[tuple[Address, bool], list[int]] = defaultdict(list)
    for number, stop in stops.items():
        if stop.is_site:
            groups[stop.address, dependents[number].is_left].append(number)
    for (_, is_left), numbers in groups.items():
        yield sorted(numbers, reverse=is_left != (side == "left"))
