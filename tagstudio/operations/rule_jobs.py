"""What the Transducers workspace asks of its worker processes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from tagstudio import dag
from tagstudio.dag.forest import MAX_STEPS
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.graph import Graph
from tagstudio.operations import rule_tools
from tagstudio.operations.output import counted
from tagstudio.operations.progress import Progress, no_progress
from tagstudio.operations.rule_examples import read_target, target_of
from tagstudio.operations.rule_reports import draw
from tagstudio.operations.rule_survey import Survey, survey
from tagstudio.operations.rule_tools import Corpus, Product
from tagstudio.operations.transducing import (
    Rulebook,
    Verdict,
    format_number,
    judge,
    read_graphs,
    tracing,
    transducing,
)

N_BEST = 10


@dataclass(frozen=True, slots=True)
class Examination:
    """A rule set as it was read, and what it makes of a graph."""

    text: str
    summary: str = ""
    mistakes: tuple[FormatError, ...] = ()
    warnings: tuple[FormatError, ...] = ()
    states: frozenset[str] = frozenset()
    verdict: Verdict | None = None


def examine(book: Rulebook, graph: Graph | None, progress: Progress = no_progress) -> Examination:
    if book.text is None:
        if graph is None:
            return Examination("", "Rules are made for each graph")
        book = Rulebook(book.name, book.text_for(dag.from_graph(graph)))
    try:
        rules = book.rules
    except dag.RuleMistakes as error:
        return Examination(book.text or "", mistakes=error.mistakes)
    kind = "Transducer" if rules.is_transducer else "Acceptor"
    summary = f"{kind} · {counted(len(rules.rules), 'rule')}"
    budget = dag.Budget(MAX_STEPS, lambda: progress(0, None))
    verdict = judge(book, graph, tracing(N_BEST), budget) if graph else None
    return Examination(book.text or "", summary, (), rules.warnings, rules.states, verdict)


def survey_project(book: Rulebook, project: Path, progress: Progress = no_progress) -> Survey:
    return survey(book, read_graphs(project, report=lambda _: None), progress)


@dataclass(frozen=True, slots=True)
class Request:
    """All that a tool might need. Each tool lists the fields that the user should fill in."""

    rules: Rulebook
    project: Path
    shown: Graph | None
    other: Rulebook
    target: str = ""
    n_best: int = N_BEST
    most_nodes: int = 40
    iterations: int = 10
    for_project: bool = False
    on_trees: bool = False
    progress: Progress = no_progress

    @property
    def graph(self) -> Graph:
        if self.shown is None:
            raise TagStudioError("This needs a graph: choose or type one in the debugger.")
        return self.shown


class Tool(NamedTuple):
    about: str
    fields: tuple[str, ...]
    run: Callable[[Request], Product]


def run_tool(name: str, request: Request, progress: Progress = no_progress) -> Product:
    return TOOLS[name].run(replace(request, progress=progress))


def _corpus(project: Path) -> Corpus:
    """Return the project's graphs, but not those that are still in pieces."""
    found = read_graphs(project, report=lambda _: None)
    return [(number, sentence, graph) for number, sentence, graph in found if len(graph.roots) == 1]


def _backward(request: Request) -> Product:
    if not request.target.strip():
        raise TagStudioError("Type a tree or a sentence first.")
    target = read_target(request.target)
    return rule_tools.search(request.rules, target, request.n_best, request.most_nodes)


def _intersect(request: Request) -> Product:
    corpus = _corpus(request.project) if request.for_project else None
    return rule_tools.intersect(request.rules, request.other, None, corpus)


def _trees(request: Request, then: dag.TreeTransducer | None = None) -> Product:
    question = transducing(request.n_best, summed=then is None, then=then)
    verdict, dot = judge(request.rules, request.graph, question), dag.Dot()
    if verdict.status != "accepted":
        raise TagStudioError(f"{verdict.status.capitalize()}: {verdict.cause}")
    draw(dot, 1, verdict)
    text = "".join(f"{each} # {format_number(each.weight)}\n" for each in verdict.outputs)
    return Product("report", text, (f"{counted(len(verdict.outputs), 'tree')}.",), str(dot))


def _train(request: Request) -> Product:
    corpus, targets = _corpus(request.project), None
    if request.on_trees:
        corpus = [entry for entry in corpus if target_of(entry[1])]
        targets = [target_of(sentence) for _, sentence, _ in corpus]
        if not targets:
            raise TagStudioError("No sentence here has both a graph and a tree.")
    return rule_tools.train(request.rules, corpus, targets, request.iterations, 0, request.progress)


def _learn(request: Request) -> Product:
    from tagstudio.operations.learning import learn_rules

    sentences = [sentence for _, sentence, _ in _corpus(request.project)]
    rules = learn_rules(sentences, progress=request.progress)
    return rule_tools.of_rules(rules, f"Extracted from {counted(len(sentences), 'graph')}.")


def _draw_derivation(request: Request) -> Product:
    dot = dag.Dot()
    draw(dot, 1, judge(request.rules, request.graph, tracing(1)))
    return Product("report", str(dot), dot=str(dot))


def _draw_rules(request: Request) -> Product:
    dot = rule_tools.of_rules(request.rules.rules).dot
    return Product("report", dot, dot=dot)


TOOLS = {
    "Best graphs": Tool(
        "The graphs that weigh most under these rules.",
        ("n_best", "most_nodes"),
        lambda r: rule_tools.search(r.rules, None, r.n_best, r.most_nodes),
    ),
    "Backward": Tool(
        "The graphs for which this transducer writes a tree, or a sentence.",
        ("target", "n_best", "most_nodes"),
        _backward,
    ),
    "Best distinct trees": Tool(
        "The best trees of the debugger's graph, each weighed by all of its derivations.",
        ("n_best",),
        _trees,
    ),
    "Union": Tool(
        "Rules under which a graph's weights from two rule sets add.",
        ("other",),
        lambda r: rule_tools.unite(r.rules, r.other),
    ),
    "Intersection": Tool(
        "Rules under which a graph's weights from two rule sets multiply.",
        ("other", "for_project"),
        _intersect,
    ),
    "Composition": Tool(
        "One transducer that does what this one does, and then what a tree transducer does.",
        ("other",),
        lambda r: rule_tools.compose(r.rules, r.other),
    ),
    "Apply in turn": Tool(
        "The trees of the debugger's graph, rewritten by a tree transducer that may copy or drop.",
        ("other", "n_best"),
        lambda r: _trees(r, rule_tools.tree_rules(r.other)),
    ),
    "Learn rules": Tool(
        "A transducer extracted from this project's graphs and sentences.", (), _learn
    ),
    "Train weights": Tool(
        "New weights from this project's graphs: by EM for a transducer, conditionally for an "
        "acceptor.",
        ("iterations", "on_trees"),
        _train,
    ),
    "Pack derivations": Tool(
        "An acceptor of the debugger's graph alone, with the same derivations.",
        (),
        lambda r: rule_tools.pack(r.rules, r.graph, "derivations"),
    ),
    "Pack outputs": Tool(
        "A regular tree grammar of all that is written for the debugger's graph.",
        (),
        lambda r: rule_tools.pack(r.rules, r.graph, "outputs"),
    ),
    "Determinize outputs": Tool(
        "That grammar, with one derivation for each tree.",
        (),
        lambda r: rule_tools.pack(r.rules, r.graph, "distinct"),
    ),
    "Check determinism": Tool(
        "Whether states decide each rule, from the top down and from the bottom up.",
        (),
        lambda r: rule_tools.check(r.rules),
    ),
    "Determinize": Tool(
        "An unweighted, bottom-up deterministic acceptor of the same trees.",
        (),
        lambda r: rule_tools.determinize(r.rules),
    ),
    "GraphViz: rules": Tool("Each rule, drawn in the DOT language.", (), _draw_rules),
    "GraphViz: derivation": Tool(
        "The debugger's graph with its states and output, in the DOT language.",
        (),
        _draw_derivation,
    ),
}
