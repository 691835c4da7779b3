"""The toolkit's operations on whole rule sets, as the command line and the window offer them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from tagstudio import dag
from tagstudio.dag.composition import UnfitDagRule
from tagstudio.dag.forest import MAX_STEPS
from tagstudio.dag.rules import Fragment
from tagstudio.dag.searching import Ranking
from tagstudio.dag.writing import reweigh, write_fragment
from tagstudio.formats.graphs import format_graph
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.graph import Graph
from tagstudio.model.sentence import Sentence
from tagstudio.operations.output import counted
from tagstudio.operations.progress import Progress, no_progress
from tagstudio.operations.rule_examples import are_words
from tagstudio.operations.transducing import Rulebook, format_number, weight_fields

Packing = Literal["derivations", "outputs", "distinct"]
Corpus = Sequence[tuple[int, Sentence, Graph]]
_BUILDING_STEPS = 4 * MAX_STEPS  # a rule set is built once, so it may take a few seconds


@dataclass(frozen=True, slots=True)
class Product:
    """What a tool made: as a file's text, in GraphViz's language, and as fields for JSON."""

    kind: Literal["rules", "graphs", "grammar", "report"]
    text: str
    notes: tuple[str, ...] = ()
    dot: str = ""
    fields: dict[str, object] = field(default_factory=dict)
    graphs: tuple[dag.Found, ...] = ()


def of_rules(rules: dag.RuleSet, comment: str = "", *notes: str, **fields: object) -> Product:
    limits = {"incoming": rules.most_incoming, "outgoing": rules.most_outgoing}
    held = " and ".join(f"{most} {side}" for side, most in limits.items() if most is not None)
    scope = f", for nodes with up to {held} edges" if held else ""
    dot, text = dag.Dot(), dag.write_rules(rules, comment)
    dot.add_rules(rules)
    summary = f"{counted(len(rules.rules), 'rule')}{scope}."
    return Product("rules", text, (summary, *notes), str(dot), {"rules": len(rules.rules)} | fields)


def unite(first: Rulebook, second: Rulebook) -> Product:
    united = dag.union(first.rules, second.rules)
    return of_rules(united, f"The union of {first.name} and {second.name}.")


def intersect(
    first: Rulebook, second: Rulebook, most_edges: int | None = None, corpus: Corpus | None = None
) -> Product:
    dags = None if corpus is None else [dag.from_graph(graph) for _, _, graph in corpus]
    with _building(first, second):
        both = dag.intersect(first.rules, second.rules, most_edges, dags, _budget())
    return of_rules(both, f"The intersection of {first.name} and {second.name}.")


def tree_rules(book: Rulebook) -> dag.TreeTransducer:
    if book.text is None:
        raise FormatError(book.name, 0, "this is no tree transducer; name a rule file.")
    return dag.parse_tree_rules(book.text, book.name)


def compose(first: Rulebook, second: Rulebook, most_edges: int | None = None) -> Product:
    advice = ' Apply them in turn instead, with "dag transduce --then".'
    try:
        with _building():
            composed = dag.compose(first.rules, tree_rules(second), most_edges, _budget())
    except dag.UnfitRule as error:
        name = first.name if isinstance(error, UnfitDagRule) else second.name
        raise FormatError(name, error.rule.line, error.cause + advice) from None
    return of_rules(composed, f"{first.name}, then {second.name}.")


def determinize(book: Rulebook) -> Product:
    with _building(book):
        rules = dag.determinize(book.rules, _budget())
    return of_rules(rules, f"The trees of {book.name}, bottom-up deterministic and unweighted.")


def check(book: Rulebook) -> Product:
    with _building():
        found = dag.check_determinism(book.rules, _budget())
    reasons = {"top-down": found.top_down, "bottom-up": found.bottom_up}
    lines = [
        f"{way}: not deterministic: {why}\n" if why else f"{way}: deterministic.\n"
        for way, why in reasons.items()
    ]
    fields: dict[str, object] = {"top_down": not found.top_down, "bottom_up": not found.bottom_up}
    return Product("report", "".join(lines), fields=fields | {"causes": reasons})


def pack(book: Rulebook, graph: Graph, what: Packing, steps: int = MAX_STEPS) -> Product:
    """Pack a graph's derivations into an acceptor, or its outputs into a tree grammar."""
    rooted, budget = dag.from_graph(graph), dag.Budget(steps)
    rules = book.rules_for(rooted)
    try:
        if what == "derivations":
            packed = dag.pack_derivations(rules, rooted, budget)
            return of_rules(packed, f"The derivations of one graph under {book.name}.")
        grammar = dag.pack_outputs(rules, rooted, budget)
        if what == "distinct":
            grammar = dag.determinize_grammar(grammar, budget)
    except dag.Rejected as error:
        raise TagStudioError(f"The graph is rejected: {error}") from None
    except dag.TooLarge as error:
        raise dag.TooLarge(f"Too large: {error}") from None
    dot, size = dag.Dot(), sum(map(len, grammar.productions))
    dot.add_grammar("", grammar)
    summary = f"{counted(len(grammar.names), 'nonterminal')}, {counted(size, 'production')}."
    fields: dict[str, object] = {"nonterminals": len(grammar.names), "productions": size}
    return Product("grammar", str(grammar), (summary,), str(dot), fields)


def search(
    book: Rulebook,
    target: Fragment | None,
    n_best: int,
    most_nodes: int,
    by: Ranking = "sum",
    steps: int = MAX_STEPS,
) -> Product:
    """Find the best graphs or, given a tree or a sentence, the best that write it."""
    budget, words = dag.Budget(steps), are_words([target or ()])
    try:
        if target is None:
            found = dag.best_graphs(book.rules, n_best, most_nodes, by, budget)
        else:
            found = dag.backward(book.rules, target, n_best, most_nodes, by, budget, words)
    except dag.TooLarge as error:
        raise dag.TooLarge(f"Too large: {error}") from None
    notes = [f"{counted(len(found.best), 'graph')}."]
    if len(found.best) < n_best and found.exact:
        within = f" of up to {most_nodes} nodes" if found.met_size_limit else ""
        notes.append(f"There is no {'other ' * bool(found.best)}graph{within}.")
    if not found.exact:
        notes.append("The search stopped early, so a graph that it did not meet could weigh more.")
    dot, records, listed = dag.Dot(), [], []
    source = ""
    if target is not None:
        source = (
            f"# ::snt {' '.join(map(str, target))}\n"
            if words
            else f"# ::tree {write_fragment(target)}\n"
        )
    for each in found.best:
        weight, best, count = (
            each.membership.weight,
            each.membership.best,
            each.membership.derivations,
        )
        dot.add_graph(f"weight {format_number(weight)}", dag.from_graph(each.graph))
        figures = f"::weight {format_number(weight)} ::best {format_number(best)}"
        records.append(f"{source}# {figures} ::derivations {count}\n{format_graph(each.graph)}\n")
        weights = weight_fields("weight", weight) | weight_fields("best", best)
        listed.append({"graph": format_graph(each.graph, None), "derivations": count} | weights)
    fields: dict[str, object] = {"graphs": listed, "exact": found.exact}
    return Product("graphs", "\n".join(records), tuple(notes), str(dot), fields, found.best)


def train(
    book: Rulebook,
    corpus: Corpus,
    targets: Sequence[Fragment] | None = None,
    iterations: int = 10,
    smoothing: float = 0.0,
    progress: Progress = no_progress,
) -> Product:
    """Train a transducer on each graph's target, or else its sentence; or an acceptor."""
    rules, dags = book.rules, [dag.from_graph(graph) for _, _, graph in corpus]
    if not rules.is_transducer:
        trained = dag.train_acceptor(rules, dags, None, iterations, progress)
    else:
        targets = targets or [sentence.words for _, sentence, _ in corpus]
        if len(targets) != len(dags):
            counts = f"{counted(len(dags), 'graph')} but {counted(len(targets), 'tree')}"
            raise TagStudioError(f"There are {counts}; they are paired in order.")
        pairs = list(zip(dags, targets, strict=True))
        trained = dag.train(rules, pairs, iterations, smoothing, progress, are_words(targets))
    first, *_, last = trained.log_likelihoods
    used = len(dags) - len(trained.skipped)
    skipped = [{"sentence": corpus[n][0], "cause": why} for n, why in trained.skipped.items()]
    product = of_rules(
        trained.rules,
        "",
        f"On {used:,} of {counted(len(dags), 'graph')}, the log likelihood went from "
        f"{first:.4f} to {last:.4f}.",
        *(f"Sentence {each['sentence']} was skipped: {each['cause']}" for each in skipped),
        log_likelihoods=trained.log_likelihoods,
        skipped=skipped,
    )
    return replace(product, text=reweigh(book.text or "", trained.rules))


def _budget() -> dag.Budget:
    return dag.Budget(_BUILDING_STEPS)


@contextmanager
def _building(*books: Rulebook) -> Iterator[None]:
    """Word what stops a construction. A rule of these books is named by file and line."""
    try:
        yield
    except dag.TooLarge:
        raise dag.TooLarge(f"Too large: that needs more than {_BUILDING_STEPS:,} steps.") from None
    except dag.UnfitRule as error:
        for book in books:
            if any(rule is error.rule for rule in book.rules.rules):
                raise FormatError(book.name, error.rule.line, error.cause) from None
        raise
