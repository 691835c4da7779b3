"""Our Smatch beside the `smatch` package's search, on the same triples.

python benchmarks/smatch_speed.py GOLD [SYSTEM]

Without SYSTEM, each graph is paired with the next: unrelated graphs are the hardest to map.
"""

import sys
import time
from pathlib import Path

import smatch

from tagstudio.analysis.smatch import count_triples, match_graphs, triples_of
from tagstudio.operations.sources import read_sentences


def their_triples(graph, prefix):
    names = {each.variable: f"{prefix}{n}" for n, each in enumerate(graph.instances)}
    instances, attributes, relations = [], [], []
    for source, role, value in triples_of(graph):
        if role == "/":
            instances.append(("instance", names[source], value))
        elif value in names:
            relations.append((role, names[source], names[value]))
        else:
            attributes.append((role, names[source], value))
    return instances, attributes, relations


def their_count(gold, system):
    smatch.match_triple_dict.clear()
    triples = (*their_triples(system, "a"), *their_triples(gold, "b"))
    return smatch.get_best_match(*triples, "a", "b")[1]


def timed(function, pairs):
    start = time.process_time()
    return [function(*pair) for pair in pairs], time.process_time() - start


def main(*paths):
    gold, *others = ([s.graph for s in read_sentences(Path(path))] for path in paths)
    pairs = list(zip(gold, others[0] if others else gold[1:], strict=False))
    matches = [match_graphs(*pair) for pair in pairs]
    _, our_time = timed(count_triples, pairs)
    counts, their_time = timed(their_count, pairs)
    total = sum(match.gold + match.system for match in matches)
    gaps = [match.matched - count for match, count in zip(matches, counts, strict=True)]
    print(f"ours    {200 * sum(m.matched for m in matches) / total:6.2f} in {our_time:.3f} s")
    print(f"smatch  {200 * sum(counts) / total:6.2f} in {their_time:.3f} s")
    print(
        f"{len(pairs)} pairs: higher on {sum(gap > 0 for gap in gaps)}, "
        f"lower on {sum(gap < 0 for gap in gaps)}, proven best on {sum(m.proven for m in matches)}"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
