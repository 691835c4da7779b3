"""What Grew's constraints mean: order, distance, paths, and the shape of the whole graph."""

import operator
from collections.abc import Callable
from itertools import combinations

from tagstudio.analysis.search.hits import Subject
from tagstudio.analysis.search.hosts import Host
from tagstudio.formats.comments import CONLLU, PENMAN

Between = Callable[[Host, int, int], bool]
COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<>": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}


def _cross(host: Host, one: int, other: int) -> bool:
    (start, end), (later_start, later_end) = sorted([host.span(one), host.span(other)])
    return start < later_start < end < later_end


def _is_covered(host: Host, inner: int, outer: int) -> bool:
    (start, end), (outer_start, outer_end) = host.span(inner), host.span(outer)
    return inner != outer and outer_start <= start and end <= outer_end


def _are_apart(host: Host, one: int, other: int) -> bool:
    first, second = sorted([host.span(one), host.span(other)])
    return first[1] <= second[0]


# By what stands on the left, the symbol, and what stands on the right.
ORDERS: dict[tuple[str, str, str], Between] = {
    ("node", "<", "node"): lambda _, one, other: one + 1 == other,
    ("node", ">", "node"): lambda _, one, other: one == other + 1,
    ("node", "<<", "node"): lambda _, one, other: one < other,
    ("node", ">>", "node"): lambda _, one, other: one > other,
    ("node", "<<", "edge"): lambda host, node, e: host.span(e)[0] < node < host.span(e)[1],
    ("edge", "><", "edge"): _cross,
    ("edge", "<<", "edge"): _is_covered,
    ("edge", ">>", "edge"): lambda host, outer, inner: _is_covered(host, inner, outer),
    ("edge", "<>", "edge"): _are_apart,
}


def _is_cyclic(host: Host) -> bool:
    return any(node in host.reach(node) for node in range(len(host.nodes)))


def _is_forest(host: Host) -> bool:
    return all(len(links) < 2 for links in host.arriving) and not _is_cyclic(host)


def _is_projective(host: Host) -> bool:
    pairs = combinations(range(len(host.links)), 2)
    return not (host.is_ordered and any(_cross(host, *pair) for pair in pairs))


SHAPES: dict[str, Callable[[Host], bool]] = {
    "cyclic": _is_cyclic,
    "forest": _is_forest,
    "tree": lambda host: host.arriving.count([]) == 1 and _is_forest(host),
    "projective": _is_projective,
}


def feature_of(host: Host, index: int, is_edge: bool, feature: str) -> str | None:
    if feature == "__id__":
        return str(index)
    if not is_edge:
        return host.nodes[index].features.get(feature)
    source, target, part = host.links[index]
    if feature in ("length", "delta") and host.is_ordered:
        return str(abs(target - source) if feature == "length" else target - source)
    return part.features.get(feature)


def compare(one: str | None, symbol: str, other: str | None) -> bool:
    """A missing feature satisfies nothing, and only numbers have an order."""
    if one is None or other is None:
        return False
    if symbol in ("=", "<>"):
        return (one == other) == (symbol == "=")
    try:
        return COMPARISONS[symbol](float(one), float(other))
    except ValueError:
        return False


def metadata(subject: Subject, key: str) -> dict[str, str]:
    """Return one piece of a sentence's metadata as a feature, if it has it."""
    sentence = subject.sentence
    assert sentence, "the pattern says that it reads metadata"
    own = {"sent_id": sentence.id, "text": str(sentence)}.get(key)
    value = own or CONLLU.value(sentence.comments, key) or PENMAN.value(sentence.comments, key)
    return {key: value} if value else {}
