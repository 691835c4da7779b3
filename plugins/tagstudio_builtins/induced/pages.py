"""The two pages of Experiments: inducing a parser, and Olney's experiment."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path

from tagstudio import console
from tagstudio.plugin import Request, Sentence, TagStudioError, Trace
from tagstudio.plugin.drawing import Measure, Scene, Target, grid_scene, stacked
from tagstudio_builtins.induced import BUNDLED
from tagstudio_builtins.induced.experiment import run, short_sentences
from tagstudio_builtins.induced.graphs import sentence_scene, tree_arcs
from tagstudio_builtins.induced.inducing import Induction
from tagstudio_builtins.induced.parser import InducedParser
from tagstudio_builtins.induced.report import Report
from tagstudio_builtins.induced.search import best_heads
from tagstudio_builtins.induced.variants import OURS

_EXAMPLES, _LISTED = 3, 12


def _read(reporter: console.Reporter, path: Path) -> Iterator[Sentence]:
    return console.read_sentences(path, console.read_options(), reporter)


def _skipped(reporter: console.Reporter) -> str:
    problems = reporter.problems
    return f" Unreadable records: {len(problems):,}. The first is {problems[0]}" if problems else ""


def experiment_for(request: Request) -> Trace:
    values, reporter, outcomes = request.values, console.Reporter(), []
    if not (treebanks := values["gold"] or (request.project and [request.project])):
        raise TagStudioError("Choose one or more treebanks to score on.")
    parser = InducedParser(str(values["model"] or BUNDLED))
    most = int(values["words"]) if values["words"].isdigit() else None
    for path in treebanks:
        sentences = console.read_gold(path, console.read_options(), reporter)
        golds = short_sentences(sentences, most, values["punctuation"] == "kept", request.rules)
        outcomes.append(run(parser, console.short_name(path), golds, request.progress))
    report = Report(outcomes)
    report.summary += _skipped(reporter)
    return report


def induce_for(request: Request) -> Trace:
    raw, reporter = request.values["raw"], console.Reporter()
    if not raw:
        raise TagStudioError("Choose one or more files of raw text.")
    name = f"{Path(console.short_name(raw[0])).name.partition('.')[0]} induced"
    folder = request.values["folder"] or console.unused_model_folder(name)
    made = Induction(raw, folder).run(partial(_read, reporter), lambda _: None, request.progress)
    console.list_model(folder)
    sentences = (each.words for each in islice(_read(console.Reporter(), raw[0]), 2000))
    examples = islice((words for words in sentences if 6 <= len(words) <= 12), _EXAMPLES)
    trace = Findings(InducedParser(str(folder)), list(examples))
    trace.summary = (
        f"Induced “{folder.name}” from {made['words']:,} tokens. To parse with it, choose it on "
        f"the Models page.{_skipped(reporter)}"
    )
    return trace


class Findings(Trace):
    """A first look at a new model: some parses, and its word classes."""

    steps = ("Sentences of the text, as the new model parses them",)

    def __init__(self, parser: InducedParser, examples: Sequence[Sequence[str]]) -> None:
        graphs = [(words, *parser.graph(words, OURS)) for words in examples]
        self._examples = [(words, roles, best_heads(arcs, True)) for words, arcs, roles in graphs]
        function_words = parser.classes.function_words
        content = list(parser.classes.odds[0].items())  # the commonest first
        self._classes = {
            "function words": list(function_words),
            "like verbs": [word for word, odds in content if odds > 1],
            "like nouns": [word for word, odds in content if odds < -1],
        }

    def scene(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        scenes = (
            sentence_scene(words, roles, tree_arcs(heads), measure, is_live=False)
            for words, roles, heads in self._examples
        )
        return stacked(scenes, measure)

    def details(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        return grid_scene(self.table()[: 1 + _LISTED], measure, "The commonest of each class")

    def table(self) -> list[Sequence[str]]:
        return [list(self._classes), *zip_longest(*self._classes.values(), fillvalue="")]
