"""MICA's model: P(dependent's supertag or stop | host's supertag, node, side), from counts.

A node is known by its category and side, as in the decoder's automata. Witten-Bell smoothing
backs off to all hosts with the same anchor, and then to all hosts.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from math import log

from tagstudio.plugin import Derivation, Supertag
from tagstudio.plugin.decoding import Signature, frontier, signature

Event = tuple[Supertag | None, int, Supertag]  # host (None for the root), side (0: left), dependent
_TRUST = 4  # how many counts each kind of dependent gives up to the next context
_UNSEEN = 0.5


def count_events(derivations: Iterable[Derivation]) -> Counter[Event]:
    events: Counter[Event] = Counter()
    for derivation in derivations:
        supertags = None, *derivation.supertags
        for token, head in enumerate(derivation.heads, 1):
            events[supertags[head], int(token > head), derivation.entry(token).supertag] += 1
    return events


class Counts:
    def __init__(self, events: Mapping[Event, int]) -> None:
        self._own: Counter[Supertag] = Counter()
        self._kinds: Counter[Signature] = Counter()
        self._seen: dict[Hashable, Counter[Supertag]] = defaultdict(Counter)
        for (host, side, dependent), times in events.items():
            self._own[dependent] += times
            self._kinds[signature(dependent)] += times
            for node in _nodes(host, side, signature(dependent)):
                self._seen[node][dependent] += times
        self._totals = Counter({node: seen.total() for node, seen in self._seen.items()})
        self._words = self._own.total()
        self._anchors: Counter[str] = Counter()
        for supertag, times in self._own.items():
            self._anchors[supertag.anchor.category] += times
        self.gain = lru_cache(maxsize=200_000)(self._gain)
        self._stopping = lru_cache(maxsize=20_000)(self._all_stop)

    def probability(self, host: Supertag | None, side: int, dependent: Supertag) -> float:
        """Return the chance that the node which suits this dependent takes it next."""
        kind = signature(dependent)
        chance = (self._own[dependent] + _UNSEEN) / (self._kinds[kind] + 1)
        for node in _nodes(host, side, kind):
            if seen := self._seen.get(node):
                doubt = _TRUST * len(seen)
                chance = (seen[dependent] + doubt * chance) / (self._totals[node] + doubt)
        if host is None:
            return chance * (self._totals[None, kind] + _UNSEEN) / self._words
        return chance * (1 - self._stop(host, side, kind) if dependent.adjoins else 1)

    def _gain(self, host: Supertag | None, side: int, dependent: Supertag) -> float:
        """The supertagger has allowed for how common a supertag is, so that is taken out."""
        prior = (self._own[dependent] + _UNSEEN) / self._words
        return log(self.probability(host, side, dependent) / prior) + self._stopping(dependent)

    def _all_stop(self, supertag: Supertag) -> float:
        """Return the log-probability that all its sites stop taking modifiers."""
        sites = dict.fromkeys(
            (side, stop.signature)
            for side, stops in enumerate(frontier(supertag).values())
            for stop in stops
            if stop.is_site
        )
        return sum(log(self._stop(supertag, *site)) for site in sites)

    def _stop(self, host: Supertag, side: int, kind: Signature) -> float:
        alike, own = (self._totals[node] for node in _nodes(host, side, kind))
        usual = (alike + _UNSEEN) / (self._anchors[host.anchor.category] + 1)
        return 1 / (1 + (own + _TRUST * usual) / (self._own[host] + _TRUST))


def _nodes(host: Supertag | None, side: int, kind: Signature) -> list[Hashable]:
    """List what to condition on, the least first."""
    return [((host.anchor.category,), side, kind), (host, side, kind)] if host else [(None, kind)]
