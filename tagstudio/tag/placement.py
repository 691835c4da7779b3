"""Choosing addresses, once supertags and heads are known.

Slots follow from word order. A modifier may fit several nodes, gaps and levels, and a
`Placement` says which in terms that a classifier can predict.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from tagstudio.model.derivation import ROOT, Attachment, Derivation, Entry
from tagstudio.model.supertag import Address, Side
from tagstudio.tag.frontier import Stop, frontier, signature
from tagstudio.tag.wording import cannot_attach, unfilled


class Placement(NamedTuple):
    step: int = 0  # its level, less that of the next modifier inward on that node and side
    site: int = 0  # which matching node between the neighbouring slots, innermost first
    gap: int = 0  # which of that node's gaps, from outside; this only orders empty elements
    lowest: int = 0  # the level that it must reach, whatever its step


class Limit(NamedTuple):
    """What pins allow a modifier, whatever it has or wishes."""

    sites: Collection[Stop]
    level: int | None = None


class _Stretch(NamedTuple):
    """The modifiers between two neighbouring slots, and the sites there, going outward."""

    modifiers: list[int]
    sites: list[Stop]


def place(
    derivation: Derivation,
    wishes: Mapping[int, Placement] | None = None,
    limits: Mapping[int, Limit] | None = None,
) -> Derivation:
    """Give every attachment an address and the label of its slot.

    A modifier keeps the address it has, or else gets its wish, as nearly as word order allows.
    """
    wishes, limits = wishes or {}, limits or {}
    links: dict[int, Attachment] = {}
    for head, dependents in enumerate(derivation.dependents()):
        if not head:
            links |= dict.fromkeys(dependents, Attachment(0, ROOT))
            continue
        stops: dict[int, Stop] = {}
        for stretch in _stretches(derivation, head, dependents, stops):
            stops |= _choose_sites(derivation, stretch, wishes, limits)
        levels = _choose_levels(derivation, stops, wishes, limits)
        for token, stop in stops.items():
            level = levels.get(token, 0)
            gap = int(derivation.entry(token).supertag.side == "right") if level else stop.gap
            links[token] = Attachment(head, stop.label, stop.address, level, gap)
    entries = (
        Entry(entry.word, entry.pos, entry.supertag, links[token], entry.marks)
        for token, entry in enumerate(derivation.entries, 1)
    )
    return replace(derivation, entries=tuple(entries))


def placements(derivation: Derivation) -> dict[int, Placement]:
    """Return the wishes with which `place` finds this valid derivation's addresses again."""
    found = {}
    for head, dependents in enumerate(derivation.dependents()[1:], 1):
        stops, choices = {}, {}
        for modifiers, sites in _stretches(derivation, head, dependents, {}):
            for token in modifiers:
                nodes = _matching(derivation.entry(token), sites)
                choices[token] = site, gap = _current(derivation.entry(token), nodes, sites) or (
                    0,
                    0,
                )
                stops[token] = sites[nodes[site][gap]]
        for group in _outward(derivation, stops):
            inner = 0
            for token in group:
                level = derivation.entry(token).attachment.level
                found[token] = Placement(level - inner, *choices[token])
                inner = level
    return found


def _stretches(
    derivation: Derivation, head: int, dependents: list[int], filled: dict[int, Stop]
) -> Iterator[_Stretch]:
    """Pair arguments with slots, noting them in `filled`, and yield the stretches between."""
    left = [token for token in reversed(dependents) if token < head]
    sides: dict[Side, list[int]] = {"left": left, "right": dependents[len(left) :]}
    for side, stops in frontier(derivation.entry(head).supertag).items():
        waiting = sides[side][::-1]
        sites: list[Stop] = []
        for stop in (*stops, None):
            if stop is not None and stop.is_site:
                sites.append(stop)
                continue
            modifiers = []
            while waiting and derivation.entry(waiting[-1]).supertag.adjoins:
                modifiers.append(waiting.pop())
            if stop is not None and not waiting:
                raise unfilled(derivation, head, stop.address)
            if waiting:
                token = waiting.pop()
                if stop is None or stop.signature != signature(derivation.entry(token).supertag):
                    raise cannot_attach(derivation, token)
                filled[token] = stop
            if modifiers:
                yield _Stretch(modifiers, sites)
            sites = []


def _matching(entry: Entry, sites: list[Stop]) -> list[list[int]]:
    """Return the indices of the sites that fit, node by node, each node's from outside."""
    wanted = signature(entry.supertag)
    nodes: dict[Address, list[int]] = defaultdict(list)
    for index, site in enumerate(sites):
        if site.signature == wanted:
            nodes[site.address].append(index)
    leftmost_first = entry.supertag.side == "left"
    return [
        sorted(indices, key=lambda index: sites[index].gap, reverse=not leftmost_first)
        for indices in nodes.values()
    ]


def _current(entry: Entry, nodes: list[list[int]], sites: list[Stop]) -> tuple[int, int] | None:
    """Return the site and gap that a modifier's address stands for, if that is among them."""
    link = entry.attachment
    for site, indices in enumerate(nodes):
        if sites[indices[0]].address == link.address:
            gaps = [sites[index].gap for index in indices]
            return site, gaps.index(link.gap) if link.gap in gaps and not link.level else 0
    return None


def _choose_sites(
    derivation: Derivation,
    stretch: _Stretch,
    wishes: Mapping[int, Placement],
    limits: Mapping[int, Limit],
) -> dict[int, Stop]:
    modifiers, sites = stretch
    nodes = {token: _matching(derivation.entry(token), sites) for token in modifiers}
    # Working inward first shows how far out each can go and still leave room for the rest.
    allowed, limit = {}, len(sites)
    for token in reversed(modifiers):
        allowed[token] = [index for node in nodes[token] for index in node if index <= limit]
        if token in limits:
            allowed[token] = [i for i in allowed[token] if sites[i] in limits[token].sites]
        if not allowed[token]:
            raise cannot_attach(derivation, token)
        limit = max(allowed[token])
    chosen, inner = {}, 0
    for token in modifiers:
        current = _current(derivation.entry(token), nodes[token], sites)
        site, gap = current or wishes.get(token, Placement())[1:3]
        node = nodes[token][min(site, len(nodes[token]) - 1)]
        wanted = node[min(gap, len(node) - 1)]
        _, inner = min((abs(index - wanted), index) for index in allowed[token] if index >= inner)
        chosen[token] = sites[inner]
    return chosen


def _choose_levels(
    derivation: Derivation,
    stops: dict[int, Stop],
    wishes: Mapping[int, Placement],
    limits: Mapping[int, Limit],
) -> dict[int, int]:
    levels = {}
    for group in _outward(derivation, stops):
        level, after_auxiliary = 0, False
        pinned = {t: at for t in group if t in limits and (at := limits[t].level) is not None}
        for token in group:
            entry, stop = derivation.entry(token), stops[token]
            is_auxiliary = entry.supertag.kind == "auxiliary"
            if entry.attachment.address == stop.address:
                wanted = entry.attachment.level
            else:
                wish = wishes.get(token, Placement())
                wanted = max(level + wish.step, wish.lowest)
            # No modifier stands above a pinned one further out.
            wanted = min([pinned.pop(token, wanted), *pinned.values()])
            # An auxiliary tree has a level to itself.
            lowest = level + (is_auxiliary or after_auxiliary)
            level = levels[token] = max(wanted, lowest) if stop.at_edge else 0
            after_auxiliary = is_auxiliary
    return levels


def _outward(derivation: Derivation, stops: dict[int, Stop]) -> Iterator[list[int]]:
    """Yield the modifiers of each side of each node, from its head child outward."""
    groups: dict[tuple[Address, Side], list[int]] = defaultdict(list)
    for token, stop in stops.items():
        if stop.is_site:
            groups[stop.address, derivation.entry(token).supertag.side].append(token)
    for (_, side), tokens in groups.items():
        yield sorted(tokens, reverse=side == "left")
