"""Writing the pattern that describes some nodes of a sentence."""

from collections.abc import Collection
from itertools import pairwise

from tagstudio.analysis.search import grew_features, tregex_reader
from tagstudio.analysis.search.hosts import Host
from tagstudio.model.supertag import Address
from tagstudio.model.tree import Tree, split_label

_TELLING = ("upos", "pos", "concept", "value")


def tree_pattern(tree: Tree, picked: Collection[Address]) -> str:
    """Describe the nodes, the paths that join them and their order.

    One phrase alone is described with its children, and one tag with its word.
    """
    if len(picked) == 1:
        (only,) = picked
        picked = [only, *((*only, n) for n in range(1, len(tree.at(only).children) + 1))]
    top = min(picked)
    while not all(address[: len(top)] == top for address in picked):
        top = top[:-1]
    joined = {address[:n] for address in picked for n in range(len(top), len(address) + 1)}
    names = {address: f"n{number}" for number, address in enumerate(sorted(joined), 1)}

    def describe(address: Address, sister: str = "") -> str:
        node, below = tree.at(address), sorted(a for a in joined if a and a[:-1] == address)
        relations = ""
        for child, following in reversed(list(pairwise([*below, None]))):
            assert child
            sign = "$+" if following and following[-1] == child[-1] + 1 else "$++"
            relations = describe(child, f" {sign} {relations}" if following else "")
        relations = f" < {relations}" if below else ""
        if node.word is not None and len(joined) == 1:
            relations = f" < {tregex_reader.spelled(node.word)}"
        category = tregex_reader.spelled(split_label(node.label).category)
        label = f"@{category}" if node.children else tregex_reader.spelled(node.label)
        text = f"{label}={names[address]}{relations}{sister}"
        return f"({text})" if (relations or sister) and address != top else text

    return describe(top)


def grew_pattern(host: Host, picked: Collection[int]) -> str:
    """Describe the nodes, the edges between them and their order. One alone comes with its head."""
    nodes = set(picked)
    if len(nodes) == 1:
        (only,) = nodes
        links = host.arriving[only][:1] or host.leaving[only][:1]
        nodes.update(end for index in links for end in host.links[index][:2])
    names = {node: f"N{number}" for number, node in enumerate(sorted(nodes), 1)}
    clauses = []
    for node, name in names.items():
        features = host.nodes[node].features
        told = [f"{f}={grew_features.spelled(features[f])}" for f in _TELLING if f in features]
        clauses.append(f"{name} [{''.join(told[:1])}]")
    for source, target, part in host.links:
        if source in names and target in names:
            label = grew_features.spelled(part.features["label"])
            clauses.append(f"{names[source]} -[{label}]-> {names[target]}")
    if host.is_ordered and len(picked) > 1:
        clauses += [f"{one} << {other}" for one, other in pairwise(names.values())]
    return f"pattern {{ {'; '.join(clauses)} }}"
