"""Layered layout of a directed graph by Graphviz, which is given numbers and sizes only."""

from collections.abc import Sequence
from typing import NamedTuple

from tagstudio.drawing.scene import Point

_PIXELS = 72  # in an inch, the unit of Graphviz's sizes


class Link(NamedTuple):
    source: int
    target: int
    weight: int  # heavier links are kept shorter and straighter


def layered(
    sizes: Sequence[tuple[float, float]], links: Sequence[Link]
) -> tuple[list[Point], list[list[Point]]]:
    """Return the centre of each box, and the Bézier points of each link.

    Graphviz is not thread-safe, so call this from one thread only.
    """
    import pygraphviz  # slow to load, and only graphs need it

    graph = pygraphviz.AGraph(directed=True, strict=False, ranksep=0.19, nodesep=0.17)
    graph.node_attr.update(shape="box", fixedsize="true", label="")
    graph.edge_attr.update(arrowhead="none")
    for box, (width, height) in enumerate(sizes):
        graph.add_node(box, width=width / _PIXELS, height=height / _PIXELS)
    for key, link in enumerate(links):
        graph.add_edge(link.source, link.target, key=key, weight=link.weight)
    graph.layout("dot")
    centres = [_point(graph.get_node(box).attr["pos"]) for box in range(len(sizes))]
    routes = [
        list(map(_point, graph.get_edge(link.source, link.target, key).attr["pos"].split()))
        for key, link in enumerate(links)
    ]
    graph.close()
    return centres, routes


def _point(position: str) -> Point:
    x, y = position.split(",")
    return float(x), -float(y)
