"""The experiment's outcome as a chart, as tables and as text."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tagstudio.plugin import Trace
from tagstudio.plugin.drawing import (
    DASHED,
    LABEL,
    SMALL,
    TITLE,
    Ink,
    Measure,
    Rect,
    Scene,
    Sketch,
    Target,
    grid_scene,
    notes_scene,
    stacked,
    write,
)
from tagstudio_builtins.induced.experiment import BASELINES, MEASURES, Outcome, Result, SignTest
from tagstudio_builtins.induced.variants import OURS

_ROW, _PANEL = 22, 210
_SIGNIFICANT = 0.05
_LEGEND = [
    "ours: induced word classes. The other variants are Olney's.",
    *(f"{name}: {definition}." for name, definition in BASELINES.items()),
]
_TESTS_LEGEND = (
    "Each figure is p, against that baseline.",
    f"▲ better and ▼ worse, at p < {_SIGNIFICANT}.",
    "Choose a system for its wins and losses.",
)


class Report(Trace):
    """A step for each treebank. Choosing a system shows its sign tests in full."""

    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        self.outcomes = outcomes
        self.steps = [outcome.treebank for outcome in outcomes]
        self.summary = " ".join(map(_verdict, outcomes))

    def scene(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        return _chart(self.outcomes[step], measure)

    def details(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        results = self.outcomes[step].results
        for result in results:
            if chosen and chosen.key == result.system:
                rows = [
                    (name, baseline, test.wins, test.losses, _marked(test))
                    for name, tests in result.tests.items()
                    for baseline, test in tests.items()
                ]
                heading = "accuracy", "baseline", "wins", "losses", "p"
                return grid_scene([heading, *rows], measure, f"{result.system}, by sentences")
        table = [("system", *BASELINES), *((each.system, *_marks(each)) for each in results)]
        targets = [Target("part", result.system) for result in results]
        grid = grid_scene(table, measure, "Sign tests of directed accuracy", targets=targets)
        return stacked([grid, notes_scene(_TESTS_LEGEND, measure)], measure)

    def figure(self, measure: Measure) -> Scene:
        charts = (_chart(outcome, measure) for outcome in self.outcomes)
        names = (outcome.treebank for outcome in self.outcomes)
        return stacked(zip(names, charts, strict=True), measure)

    def table(self) -> list[Sequence[str | int | float]]:
        rows: list[Sequence[str | int | float]] = [
            (outcome.treebank, result.system, name, round(result.accuracy[name], 2), rival, *test)
            for outcome in self.outcomes
            for result in outcome.results
            for name, tests in result.tests.items()
            for rival, test in tests.items()
        ]
        return [("treebank", "system", "measure", "accuracy", "baseline", *SignTest._fields), *rows]

    def as_json(self) -> dict[str, Any]:
        def described(result: Result) -> dict[str, Any]:
            tests = {
                name: {baseline: test._asdict() for baseline, test in tests.items()}
                for name, tests in result.tests.items()
            }
            return result.accuracy | {"sign_tests": tests}

        treebanks = [
            each._asdict() | {"results": {r.system: described(r) for r in each.results}}
            for each in self.outcomes
        ]
        return {"baselines": BASELINES, "treebanks": treebanks}

    def lines(self) -> Iterator[str]:
        def line(system: str, cells: Sequence[str]) -> str:
            return f"{system:<24}" + "".join(f"{cell:>12}" for cell in cells)

        for outcome in self.outcomes:
            yield f"{outcome.treebank}: {_size(outcome)}"
            yield line("", [*MEASURES, *(f"v. {name}" for name in BASELINES)])
            for result in outcome.results:
                scores = [f"{score:.1f}" for score in result.accuracy.values()]
                yield line(result.system, scores + _marks(result, "+-")).rstrip()
            yield ""
        yield from _LEGEND
        yield "v.: p of a sign test of directed accuracy over sentences; + is better, - worse."


def _size(outcome: Outcome) -> str:
    return (
        f"{outcome.sentences:,} sentences, {outcome.words:,} words, "
        f"{outcome.unseen:.0f}% of pairs unseen."
    )


def _verdict(outcome: Outcome) -> str:
    scores = {result.system: result.accuracy["directed"] for result in outcome.results}
    ours, baseline = scores.pop(OURS.name), max(map(scores.pop, BASELINES))
    return (
        f"{Path(outcome.treebank).name}: ours {ours:.1f}%, "
        f"Olney's best {max(scores.values()):.1f}%, best baseline {baseline:.1f}%."
    )


def _marks(result: Result, signs: str = "▲▼") -> list[str]:
    tests = result.tests["directed"]
    return [_marked(tests[name], signs) if name in tests else "" for name in BASELINES]


def _marked(test: SignTest, signs: str = "▲▼") -> str:
    p = "<0.001" if test.p < 0.001 else f"{test.p:.3f}"
    return f"{signs[test.wins < test.losses]} {p}" if test.p < _SIGNIFICANT else p


def _chart(outcome: Outcome, measure: Measure) -> Scene:
    sketch, results = Sketch(measure), outcome.results
    names = max(sketch.width(result.system, SMALL) for result in results) + 12
    bottom = len(results) * _ROW
    scale = (_PANEL - 55) / max(1, *(max(result.accuracy.values()) for result in results))
    for row, result in enumerate(results):
        target = Target("part", result.system)
        sketch.panel(Rect(-4, row * _ROW, names + 2 * _PANEL, (row + 1) * _ROW), target=target)
        write(sketch, 0, row * _ROW + 2, result.system, SMALL, Ink.TEXT)
    for column, name in enumerate(MEASURES):
        left = names + column * _PANEL
        write(sketch, left, -_ROW - 2, f"{name.capitalize()} accuracy, %", TITLE, Ink.TEXT)
        for row, result in enumerate(results):
            top, score = row * _ROW, result.accuracy[name]
            ink = Ink.CHANGED if result.system == OURS.name else Ink.SELECTION
            bar = Rect(left + 34, top + 4, left + 35 + scale * score, top + _ROW - 4)
            sketch.panel(bar, Ink.LINE if result.system in BASELINES else ink, radius=2)
            sketch.text(left + 14, top + 2, f"{score:.1f}", SMALL, Ink.TEXT)
        best = max(result.accuracy[name] for result in results if result.system in BASELINES)
        x = left + 35 + scale * best
        sketch.path("line", ((x, 0), (x, bottom + 3)), Ink.TEXT, DASHED)
        sketch.text(x, bottom + 4, "best baseline", LABEL, Ink.MUTED)
    for row, text in enumerate([_size(outcome), *_LEGEND]):
        write(sketch, 0, bottom + 28 + row * 17, text, SMALL, Ink.MUTED)
    return sketch.scene(start=(0, -_ROW))
