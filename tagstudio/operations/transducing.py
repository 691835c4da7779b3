"""Running DAG acceptors and transducers on graphs, and the bundled examples of both."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from pathlib import Path
from typing import Literal

from tagstudio import dag
from tagstudio.formats import EncodingError, ReadOptions, read_text
from tagstudio.model.errors import FormatError
from tagstudio.model.graph import Graph
from tagstudio.model.sentence import Sentence
from tagstudio.operations.files import writing_to
from tagstudio.operations.sources import Report, read_sentences, refuse
from tagstudio_resources import FOLDER

_EXAMPLES = FOLDER / "transducers"
EXAMPLE_RULES = {
    name: _EXAMPLES / f"{name}.rules" for name in ("want-believe", "want-believe-acceptor")
}
EXAMPLE_GRAPHS = _EXAMPLES / "want-believe.amr"

_SHOWN = Context(prec=7, Emin=MIN_EMIN, Emax=MAX_EMAX)


@dataclass(frozen=True, slots=True)
class Verdict:
    """What rules make of one graph."""

    status: Literal["accepted", "rejected", "too large"]
    cause: str = ""
    variable: str | None = None  # of the node where a rejected graph fails, if that is known
    membership: dag.Membership | None = None
    outputs: tuple[dag.Output, ...] = ()


def read_rule_text(path: Path) -> str:
    try:
        return read_text(path)[0]
    except EncodingError as error:
        raise FormatError(path, error.line, "save this rule file as UTF-8.") from None


def save_rule_text(text: str, path: Path) -> None:
    with writing_to(path) as stream:
        stream.write(text.encode(errors="replace"))


def load_rules(name: Path | str) -> dag.RuleSet:
    """Read a rule file or, if there is no file of that name, a bundled example."""
    path = Path(name)
    if not path.is_file():
        path = EXAMPLE_RULES.get(str(name), path)
    if not path.exists() and str(path) != "-":
        examples = " and ".join(EXAMPLE_RULES)
        raise FormatError(name, 0, f"there is no such file. The bundled rules are {examples}.")
    return dag.parse_rules(read_rule_text(path), name)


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


def judge(
    rules: dag.RuleSet,
    graph: Graph,
    n_best: int | None = None,
    check: Callable[[], None] = lambda: None,
) -> Verdict:
    """Weigh a graph or, given `n_best`, transduce it. `check` may raise Cancelled."""
    rooted, budget = dag.from_graph(graph), dag.Budget(check=check)
    try:
        if n_best is None:
            return Verdict("accepted", membership=dag.accept(rules, rooted, budget))
        outputs = dag.transduce(rules, rooted, n_best, budget)
    except dag.Rejected as error:
        return Verdict("rejected", str(error), error.node.variable if error.node else None)
    except dag.TooLarge as error:
        return Verdict("too large", str(error))
    cause = "the search for more trees met its limit." if outputs.cut_short else ""
    return Verdict("accepted", cause, outputs=outputs.best)


def format_number(number: Decimal | int) -> str:
    """Write a weight or a count for people, however large or small it is."""
    if isinstance(number, int) and number < 10**15:
        return str(number)
    rounded = Decimal(number).normalize(_SHOWN)
    return f"{rounded:f}" if -7 < rounded.adjusted() < 7 else f"{rounded:e}"
