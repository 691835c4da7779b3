"""CPU time of DAG membership and transduction: python benchmarks/dag.py [AMR files]."""

import sys
import time
from collections import Counter

from tagstudio import dag
from tagstudio.dag import from_graph, parse_rules
from tagstudio.formats.penman import parse_graph
from tagstudio.model.graph import Edge, Graph, Instance
from tagstudio.operations.transducing import EXAMPLE_GRAPHS, load_rules, read_graphs


def timed(rules, graph, n_best=None, steps=500_000):
    start, status = time.process_time(), "accepted"
    try:
        if n_best:
            dag.transduce(rules, from_graph(graph), n_best, dag.Budget(steps))
        else:
            dag.accept(rules, from_graph(graph), dag.Budget(steps))
    except dag.Rejected:
        status = "rejected"
    except dag.TooLarge:
        status = "too large"
    return status, (time.process_time() - start) * 1000


def ladder(size):
    """Verbs in a chain, each boy being the agent of two neighbours: the width is fixed."""
    verbs, boys = range(size * 2 // 3), range(size // 3)
    instances = [Instance(f"w{n}", "want-01") for n in verbs]
    instances += [Instance(f"b{n}", "boy") for n in boys]
    edges = [Edge(f"w{n}", ":ARG0", f"b{n // 2}") for n in verbs]
    edges += [Edge(f"w{n - 1}", ":ARG1", f"w{n}") for n in verbs[1:]]
    return Graph(tuple(instances), tuple(edges))


def nested(depth):
    text = "b"
    for n in range(depth):
        text = f"(w{n} / want-01 :ARG0 {'b' if n < depth - 1 else '(b / boy)'} :ARG1 {text})"
    return parse_graph(text)


def ambiguous_acceptor(graph, states):
    """Reads every node of the graph in every state, passing each state on in several ways."""
    lines = {f"[q{a}, q{b}] -> q{a}" for a in range(states) for b in range(states)}
    for node in from_graph(graph).nodes:
        for state in range(states):
            for step in range(states):
                below = ", ".join(f"q{(state + step * n) % states}" for n in range(len(node.arcs)))
                lines.add(f"q{state} -> {node.label}({below})")
    return parse_rules("start q0\n" + "\n".join(sorted(lines)))


def main():
    acceptor, transducer = load_rules("want-believe-acceptor"), load_rules("want-believe")
    example = next(read_graphs(EXAMPLE_GRAPHS))[2]
    for size in (249, 498, 999, 1998, 19_998):
        status, took = min(timed(acceptor, ladder(size), steps=10**7) for _ in range(3))
        print(
            f"accept, {size} nodes: {status} in {took:.1f} ms, {1000 * took / size:.0f} µs a node"
        )
    cases = [
        ("accept, 30 verbs sharing a boy", acceptor, nested(30), None),
        ("transduce the first example", transducer, example, 10),
        ("transduce 30 verbs sharing a boy", transducer, nested(30), 10),
        ("ten states on 30 verbs", ambiguous_acceptor(nested(30), 10), nested(30), None),
    ]
    for name, *case in cases:
        print("{}: {} in {:.1f} ms".format(name, *timed(*case)))
    for path in sys.argv[1:]:
        results = [timed(ambiguous_acceptor(g, 3), g) for _, _, g in read_graphs(path)]
        times = sorted(milliseconds for _, milliseconds in results)
        print(
            f"{path}, three states: {dict(Counter(status for status, _ in results))}; "
            f"median {times[len(times) // 2]:.1f} ms, longest {times[-1]:.0f} ms"
        )


if __name__ == "__main__":
    main()
