"""Running several parsers on the same sentences. Nothing is stored until a result is adopted."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tagstudio.analysis.contrast import Agreement, Decisions, decisions, disputed
from tagstudio.drawing import Measure, Scene, Target
from tagstudio.drawing.contrast import contrast_scene
from tagstudio.drawing.listing import grid_scene, stacked
from tagstudio.drawing.text import shown
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Layer, LayerValue, Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.operations import models
from tagstudio.operations.debugging import GOLD
from tagstudio.operations.gold import gold_of
from tagstudio.operations.output import counted
from tagstudio.operations.parsing import kept_parser, parse_project, parse_sentences
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.operations.rendering import View
from tagstudio.plugin.discovery import find_parser, parsers
from tagstudio.tag import HeadRules, derive

if TYPE_CHECKING:
    from tagstudio.store import Change, Project, SentenceView

VIEWS = View.TREE, View.DERIVATION, View.DEPENDENCIES
_TOGETHER = 50  # sentences between two reports of progress
_LISTED = 200
_DRAWN = 44  # characters of each, which fit beside the parses
WORST = "Where the parsers disagree most"


class Contender(NamedTuple):
    parser: str
    model: str | None = None

    @classmethod
    def named(cls, name: str) -> Contender:
        """Read `PARSER` or `PARSER:MODEL`."""
        parser, _, model = name.partition(":")
        return cls(find_parser(parser).name, model or None)

    def __str__(self) -> str:
        return f"{self.parser}:{Path(self.model).name}" if self.model else self.parser


def names_of(chosen: Sequence[Contender]) -> list[str]:
    """Where two models' folders have the same name, their paths tell them apart."""
    short = [str(each) for each in chosen]
    return [
        f"{each.parser}:{each.model}" if each.model and short.count(name) > 1 else name
        for each, name in zip(chosen, short, strict=True)
    ]


def view_for(chosen: Sequence[Contender], wanted: str | None = None) -> View:
    """Return the view wanted, or else the first that all the parsers can be compared in."""
    for view in VIEWS:
        if wanted in (None, view) and all(
            view.layer in find_parser(c.parser).layers for c in chosen
        ):
            return view
    gives = (f"{c.parser} gives {' and '.join(find_parser(c.parser).layers)}" for c in chosen)
    raise TagStudioError(
        f"These cannot be compared as {wanted or 'trees or dependencies'}: {'; '.join(gives)}."
    )


def contenders(view: View) -> list[Contender]:
    """List the parsers that give a view's layer, and then their other models."""
    specs = [spec for spec in parsers().values() if view.layer in spec.layers]
    specs.sort(key=lambda spec: (spec.name not in ("joint", "dependencies"), spec.name))
    cards = [card for card in models.list_models("") if not (card.problem or card.is_unfinished)]
    others = (
        Contender(spec.name, card.location)
        for spec in specs
        for card in cards
        if spec.name in card.parsers and f"{spec.name}/{card.location}" != spec.default_model
    )
    return [*(Contender(spec.name) for spec in specs), *others]


@dataclass(frozen=True, slots=True)
class Contrast:
    """One sentence's analyses, with gold first if there is any."""

    words: tuple[str, ...]
    values: dict[str, LayerValue]
    sides: list[Decisions]

    def scene(self, measure: Measure) -> Scene:
        names = list(self.values)
        return contrast_scene(self.words, names, self.sides, names[0] == GOLD.name, measure)


def contrast(
    sentences: Sequence[Sentence], chosen: Sequence[Contender], view: View, rules: HeadRules
) -> Iterator[Contrast]:
    if not chosen:
        raise TagStudioError("Choose one or more parsers.")
    parsed = [[s for s, _ in parse_sentences(kept_parser(*each), sentences)] for each in chosen]
    names = GOLD.name, *names_of(chosen)
    for results in zip(sentences, *parsed, strict=True):
        named = zip(names, results, strict=True)
        values = {name: own.layers[view.layer] for name, own in named if view.layer in own.layers}
        sides = decisions(list(values.values()), view is View.TREE, rules)
        yield Contrast(results[0].words, values, sides)


def contrast_one(
    sentence: Sentence,
    chosen: Sequence[Contender],
    view: View,
    rules: HeadRules,
    progress: Progress = no_progress,
) -> Contrast:
    if not sentence.words:
        raise TagStudioError("Choose a sentence with words.")
    return next(contrast([sentence], chosen, view, rules))


@dataclass(frozen=True, slots=True)
class Survey:
    names: list[str]
    agreement: Agreement
    sentences: int
    worst: list[tuple[int, int, str]]  # the decisions in dispute among parsers, number and text

    def matrix(self) -> list[tuple[str | float, ...]]:
        def row(name: str) -> tuple[str | float, ...]:
            return name, *(round(self.agreement.between(name, other), 1) for other in self.names)

        return [("", *self.names), *map(row, self.names)]

    @property
    def title(self) -> str:
        return f"Decisions shared in {counted(self.sentences, 'sentence')} (F1)"

    def listing(self) -> list[tuple[str | int, ...]]:
        return [("No.", "Disputed", "Text"), *((at, n, text[:90]) for n, at, text in self.worst)]

    def scene(self, measure: Measure) -> Scene:
        """A sentence's row is a "part" whose key is its number."""
        parts = [grid_scene(self.matrix(), measure, self.title, decimals=1)]
        if targets := [Target("part", number) for _, number, _ in self.worst]:
            rows = [(*row[:2], shown(str(row[2]), _DRAWN)) for row in self.listing()]
            parts.append(grid_scene(rows, measure, WORST, targets=targets))
        return stacked(parts, measure)


def survey(
    numbered: Iterable[tuple[int, Sentence]],
    chosen: Sequence[Contender],
    view: View,
    rules: HeadRules,
) -> Survey:
    agreement, names, count = Agreement(), dict.fromkeys(names_of(chosen)), 0
    worst: list[tuple[int, int, str]] = []
    worded = (each for each in numbered if each[1].words)
    while batch := list(islice(worded, _TOGETHER)):
        numbers, sentences = zip(*batch, strict=True)
        for number, each in zip(numbers, contrast(sentences, chosen, view, rules), strict=True):
            agreement.add(list(each.values), each.sides)
            names, count = dict.fromkeys(each.values) | names, count + 1
            if contested := len(disputed(each.sides[GOLD.name in each.values :])):
                worst.append((contested, number, " ".join(each.words)))
        worst = heapq.nlargest(_LISTED, worst, key=lambda each: each[0])
    return Survey(sorted(names, key=lambda name: name != GOLD.name), agreement, count, worst)


def survey_project(
    path: Path, chosen: Sequence[Contender], view: View, progress: Progress = no_progress
) -> Survey:
    from tagstudio.store import Project

    with Project.open(path) as project:
        views = tracked(project.views(), progress, project.count(), _TOGETHER)
        return survey(((v.number, gold_of(v)) for v in views), chosen, view, project.rules)


def adopt(
    project: Project, view: SentenceView, layers: Mapping[Layer, LayerValue], name: str
) -> Change | None:
    """Make a parse the annotator's own, in one undo step. Repairs then change it least."""
    change, rules = None, project.rules
    for layer, value in layers.items():
        if isinstance(value, Syntax):
            derivation = derive(value, rules)
            value = replace(value, derivation=derivation, baseline=derivation)
        joins = change is not None and change.view != view
        latest = change.view if change and change.view else view
        change = project.edit(latest, layer, value, f"Adopt the parse by {name}", join=joins)
    return change


def propose_everywhere(path: Path, chosen: Contender, progress: Progress = no_progress) -> int:
    """Make a parser's results the newest proposals, and return how many sentences got one."""
    return parse_project(path, parser=kept_parser(*chosen), progress=progress).sentences
