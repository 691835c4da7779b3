"""Running DAG acceptors and transducers on graphs, and the bundled examples of both."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Literal

from tagstudio import dag
from tagstudio.addresses import is_address, shown, split_inner_name
from tagstudio.dag.membership import weigh
from tagstudio.dag.ranking import derivations
from tagstudio.dag.tracing import trace
from tagstudio.formats import EncodingError, ReadOptions, read_text
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.graph import Graph
from tagstudio.model.sentence import Sentence
from tagstudio.operations.files import PROJECT_SUFFIX, writing_to
from tagstudio.operations.sources import Report, read_sentences, refuse
from tagstudio_resources import FOLDER

_EXAMPLES = FOLDER / "transducers"
EXAMPLE_RULES = {
    name: _EXAMPLES / f"{name}.rules"
    for name in ("want-believe", "want-believe-acceptor", "word-for-word", "him-to-himself")
}
EXAMPLE_GRAPHS = _EXAMPLES / "want-believe.amr"
GENERATOR = "generator"  # the bundled model, which makes its rules for each graph
RULE_SETS = "rules"  # the kind of a project's resources that hold them

_REWRITTEN = 50  # trees that a tree transducer is given, if it cannot be composed
_SHOWN = Context(prec=7, Emin=MIN_EMIN, Emax=MAX_EMAX)
_parse = lru_cache(maxsize=4)(dag.parse_rules)


@dataclass(frozen=True, slots=True)
class Rulebook:
    """Rules as text or, with no text, a generator's model. It can be sent to another process."""

    name: str
    text: str | None = None

    @property
    def rules(self) -> dag.RuleSet:
        if self.text is None:
            cause = "a generator makes its rules for one graph at a time; choose a rule set."
            raise FormatError(self.name, 0, cause)
        return _parse(self.text, self.name)

    def text_for(self, rooted: dag.Dag) -> str:
        if self.text is not None:
            return self.text
        from tagstudio.operations.generating import load_generator

        return dag.write_rules(load_generator(self.name).for_graph(rooted))

    def rules_for(self, rooted: dag.Dag) -> dag.RuleSet:
        return _parse(self.text_for(rooted), self.name)


@dataclass(frozen=True, slots=True)
class Verdict:
    """What rules make of one graph."""

    status: Literal["accepted", "rejected", "too large"]
    cause: str = ""
    diagnosis: dag.Diagnosis | None = None
    membership: dag.Membership | None = None
    outputs: tuple[dag.Output, ...] = ()
    traces: tuple[dag.Trace, ...] = ()
    lines: frozenset[int] = frozenset()  # of the rules that some derivation uses

    @property
    def variable(self) -> str | None:
        """The variable of the node where a rejected graph fails."""
        return self.diagnosis.node.variable if self.diagnosis else None


Question = Callable[[dag.RuleSet, dag.Dag, dag.Budget], Verdict]


def read_rule_text(path: Path) -> str:
    try:
        return read_text(path)
    except EncodingError as error:
        raise FormatError(path, error.line, "save this rule file as UTF-8.") from None


def save_rule_text(text: str, path: Path) -> None:
    with writing_to(path) as stream:
        stream.write(text.encode(errors="replace"))


def open_rules(name: Path | str) -> Rulebook:
    """Find a rule file, `PROJECT:NAME`, a generator's folder, or else a bundled rule set."""
    if is_address(name):
        return Rulebook(shown(name), _stored_rules(*split_inner_name(name)))
    name, path = str(name), Path(name)
    project, colon, inside = name.partition(PROJECT_SUFFIX + ":")
    if path.is_dir() or (name == GENERATOR and not path.exists()):
        return Rulebook(name)
    if path.exists() or name == "-":
        return Rulebook(name, read_rule_text(path))
    if colon:
        return Rulebook(name, _stored_rules(Path(project + PROJECT_SUFFIX), inside))
    if name in EXAMPLE_RULES:
        return Rulebook(name, read_rule_text(EXAMPLE_RULES[name]))
    bundled = f"{', '.join(EXAMPLE_RULES)} and {GENERATOR}"
    raise FormatError(name, 0, f"there is no such file. The bundled rules are {bundled}.")


def _stored_rules(path: Path, name: str) -> str:
    from tagstudio.store import Project  # reading a file should not load SQLAlchemy

    with Project.open(path) as project:
        if (text := project.resource(RULE_SETS, name)) is None:
            names = ", ".join(project.resource_names(RULE_SETS)) or "none"
            raise FormatError(path, 0, f'there is no rule set "{name}"; the project has {names}.')
    return text


def load_rules(name: Path | str) -> dag.RuleSet:
    return open_rules(name).rules


def read_graphs(
    source: Path | str,
    options: ReadOptions | None = None,
    report: Report = refuse,
    pass_over: Callable[[int], object] = lambda number: None,
) -> Iterator[tuple[int, Sentence, Graph]]:
    """Yield each graph with its sentence, numbered as in the window: broken records count too."""
    broken, found = 0, False

    def count_broken(problem: FormatError) -> None:
        nonlocal broken
        broken += 1
        report(problem)

    for number, sentence in enumerate(read_sentences(source, options, count_broken), 1):
        if sentence.graph:
            found = True
            yield number + broken, sentence, sentence.graph
        else:
            pass_over(number + broken)
    if not found:
        raise FormatError(source, 0, "there is no graph here; write graphs in PENMAN.")


def graph_number(
    source: Path, number: int | None, options: ReadOptions | None = None
) -> tuple[int, Sentence, Graph]:
    """Return the graph of one sentence or, with no number, the first."""
    for found in read_graphs(source, options, (lambda _: None) if number else refuse):
        if number in (None, found[0]):
            return found
    raise FormatError(source, 0, f"sentence {number} has no graph that can be read.")


def judge(
    book: Rulebook,
    graph: Graph,
    question: Question,
    budget: dag.Budget | None = None,
    nearest: int = 3,
) -> Verdict:
    """Put a question about a graph. If the rules reject it, find out why."""
    budget = budget or dag.Budget()
    try:
        rooted = dag.from_graph(graph)
    except TagStudioError as error:
        return Verdict("rejected", str(error))
    rules = book.rules_for(rooted)
    try:
        return question(rules, rooted, budget)
    except dag.TooLarge as error:
        return Verdict("too large", str(error))
    except dag.Rejected as error:
        cause = str(error)
    try:
        diagnosis = dag.diagnose(rules, rooted, dag.Budget(budget.steps, budget.check), nearest)
    except dag.TooLarge:
        return Verdict("rejected", cause)
    return Verdict("rejected", str(diagnosis), diagnosis)


def weighing(rules: dag.RuleSet, rooted: dag.Dag, budget: dag.Budget) -> Verdict:
    return Verdict("accepted", membership=dag.accept(rules, rooted, budget))


def transducing(
    n_best: int, summed: bool = False, then: dag.TreeTransducer | None = None
) -> Question:
    """Ask for the best trees, by their best derivations or by all, and perhaps rewritten."""

    def question(rules: dag.RuleSet, rooted: dag.Dag, budget: dag.Budget) -> Verdict:
        count = max(n_best, _REWRITTEN) if then else n_best
        if summed:
            grammar = dag.determinize_grammar(dag.pack_outputs(rules, rooted, budget), budget)
            outputs = grammar.best(count, budget)
        else:
            outputs = dag.transduce(rules, rooted, count, budget)
        if then:
            outputs = dag.rewrite(outputs, then, n_best, dag.Budget(budget.steps, budget.check))
            if not outputs.best:
                return Verdict("rejected", "the tree rules read none of its best trees.")
        cause = "the search for more trees met its limit." if outputs.cut_short else ""
        return Verdict("accepted", cause, outputs=outputs.best)

    return question


def tracing(n_best: int) -> Question:
    """Ask for the weights, and for the best derivations step by step."""

    def question(rules: dag.RuleSet, rooted: dag.Dag, budget: dag.Budget) -> Verdict:
        forest = dag.build_forest(rules, rooted, budget)
        ranked = islice(derivations(forest), n_best)
        traces = tuple(trace(rooted, rules.start, derivation) for derivation in ranked)
        written = traces if rules.is_transducer else ()
        outputs = tuple(dag.Output(each.output(), each.weight()) for each in written)
        return Verdict("accepted", membership=weigh(forest), outputs=outputs, traces=traces)

    return question


def format_number(number: Decimal | int) -> str:
    """Write a weight or a count for people, however large or small it is."""
    if isinstance(number, int) and number < 10**15:
        return str(number)
    rounded = Decimal(number).normalize(_SHOWN)
    return f"{rounded:f}" if -7 < rounded.adjusted() < 7 else f"{rounded:e}"


def weight_fields(name: str, weight: Decimal) -> dict[str, object]:
    """Give the logarithm too, for weights beyond a float's range. JSON has no infinities."""
    numbers = {name: float(weight), f"log_{name}": float(weight.ln())}
    return {key: number if math.isfinite(number) else None for key, number in numbers.items()}
