"""The semantics-based pipeline: sentence, n-best graphs, acceptor, n-best trees, language model.

With an `amr` model of another language it translates. With the bundled one it paraphrases.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tagstudio import dag
from tagstudio.generation.realisation import Realisation
from tagstudio.model.errors import TagStudioError
from tagstudio.model.graph import Graph
from tagstudio.model.limits import MAX_TOKENS
from tagstudio.operations.parsing import kept_parser
from tagstudio.operations.transducing import load_rules
from tagstudio.plugin.graphs import GraphParser

_ACCEPTOR_WEIGHT = 0.1  # against 1 for the parser
_LEAST_PROBABILITY = 1e-12


@dataclass(frozen=True, slots=True)
class Pipeline:
    """The models and settings. It can be sent to another process, which loads them once."""

    amr_model: str | None = None
    generator: str | None = None
    acceptor: str | None = None  # any rules; by default the generator's own acceptor
    graphs: int = 10
    trees: int = 10
    uses_acceptor: bool = True
    uses_language_model: bool = True


@dataclass(frozen=True, slots=True)
class RankedGraph:
    graph: Graph
    parser_rank: int  # from 1
    probability: float  # the parser's, among its n best
    log_weight: float | None  # the acceptor's; None if it gave none
    cause: str = ""  # why it gave none
    summary: str = ""  # the best graph's concepts, or how another graph differs from it


@dataclass(frozen=True, slots=True)
class RankedTree:
    realisation: Realisation
    transducer_rank: int  # from 1, among these trees
    transducer: float  # the log weight of its rules
    language: float  # its log probability


@dataclass(frozen=True, slots=True)
class Paraphrase:
    """Every stage's candidates, best first. The trees are those of the best graph."""

    words: tuple[str, ...]
    graphs: tuple[RankedGraph, ...]
    trees: tuple[RankedTree, ...]

    @property
    def best(self) -> Realisation:
        return self.trees[0].realisation


def paraphrase(pipeline: Pipeline, words: Sequence[str]) -> Paraphrase:
    graphs = rank_graphs(pipeline, words)
    return Paraphrase(tuple(words), graphs, rank_trees(pipeline, graphs[0].graph))


def rank_graphs(pipeline: Pipeline, words: Sequence[str]) -> tuple[RankedGraph, ...]:
    if not 1 <= len(words) <= MAX_TOKENS:
        raise TagStudioError(f"A sentence has 1 to {MAX_TOKENS:,} words, not {len(words):,}.")
    acceptor = _acceptor(pipeline.acceptor, pipeline.generator)
    ranked = []
    drafts = _drafter(pipeline.amr_model).rank_graphs(words, pipeline.graphs)
    for rank, (graph, probability) in enumerate(drafts, 1):
        try:
            log_weight = float(dag.accept(acceptor, dag.from_graph(graph)).weight.ln())
            ranked.append(RankedGraph(graph, rank, probability, log_weight))
        except TagStudioError as error:
            status = "too large" if isinstance(error, dag.TooLarge) else "rejected"
            ranked.append(RankedGraph(graph, rank, probability, None, f"{status}: {error}"))
    # "Too large" is no judgement on a graph, so it must not demote one.
    if pipeline.uses_acceptor and not any(each.cause.startswith("too large") for each in ranked):
        ranked.sort(key=_merit, reverse=True)
    return tuple(replace(each, summary=_summary(each.graph, ranked[0].graph)) for each in ranked)


def _summary(graph: Graph, best: Graph) -> str:
    if graph is best:
        return ", ".join(graph.concepts.values())
    own, other = _facts(graph), _facts(best)
    return "   ".join(
        [*(f"+ {fact}" for fact in own - other), *(f"− {fact}" for fact in other - own)]
    )


def _facts(graph: Graph) -> Counter[str]:
    concepts = graph.concepts
    edges = (" ".join(concepts.get(part, part) for part in triple) for triple in graph.triples())
    return Counter([*edges, f"{concepts[graph.top]} on top"])


def _merit(ranked: RankedGraph) -> float:
    """Graphs without a weight come last, in the parser's order."""
    if ranked.log_weight is None:
        return -math.inf
    prior = math.log(max(ranked.probability, _LEAST_PROBABILITY))
    return prior + _ACCEPTOR_WEIGHT * ranked.log_weight


def rank_trees(pipeline: Pipeline, graph: Graph) -> tuple[RankedTree, ...]:
    from tagstudio.operations.generating import load_generator  # the window needs only the values

    generator = load_generator(pipeline.generator)
    if not pipeline.uses_language_model:
        generator = generator.without_language_model()
    outputs, weights = generator.generate(graph, pipeline.trees), generator.weights
    fluency = [generator.language.sentence(output.words) for output in outputs]
    alone = [
        output.score - weights.language * language - weights.word * len(output.words)
        for output, language in zip(outputs, fluency, strict=True)
    ]
    order = sorted(range(len(outputs)), key=lambda place: -round(alone[place], 6))
    return tuple(
        RankedTree(output, order.index(place) + 1, alone[place], fluency[place])
        for place, output in enumerate(outputs)
    )


def _drafter(model: str | None) -> GraphParser:
    parser = kept_parser("amr", model)
    assert isinstance(parser, GraphParser), "every amr parser ranks graphs"
    return parser


def _acceptor(name: str | None, generator: str | None) -> dag.RuleSet:
    from tagstudio.operations.generating import ACCEPTOR, generator_model

    return load_rules(name or generator_model(generator).folder / ACCEPTOR)
