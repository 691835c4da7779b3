"""Agreement between a project's annotators, or between two files."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tagstudio.analysis.agreement import MEASURES, Tally, compare, pooled
from tagstudio.formats import ReadOptions
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import LAYERS, Layer
from tagstudio.operations.annotators import authors, cut_differently, rivals
from tagstudio.operations.evaluating import paired
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.operations.sources import Report, refuse, rules_of
from tagstudio.operations.tables import Cell
from tagstudio.tag import HeadRules

if TYPE_CHECKING:
    from tagstudio.store import Analysis, Project

Pair = tuple[str, str]
DISCORD_HEADING = ("Sentence", "Score", "Layer", "Annotators", "Adjudicated", "Text")


class Discord(NamedTuple):
    """A sentence on which two annotators differ. It has no layer if they cut it differently."""

    score: float  # bracket F1, LAS or Smatch
    number: int
    layer: Layer | None
    pair: tuple[str, ...]
    text: str
    is_adjudicated: bool = False

    def cells(self) -> tuple[Cell, ...]:
        score, state = round(self.score, 1) if self.layer else "", "yes" * self.is_adjudicated
        return self.number, score, self.layer or "tokens", " and ".join(self.pair), state, self.text


@dataclass(slots=True)
class Agreement:
    pairs: dict[Pair, Tally] = field(default_factory=dict)
    discords: list[Discord] = field(default_factory=list)  # the least agreed first
    _shared: dict[Pair, set[int]] = field(default_factory=dict)

    def add(self, pair: Pair, tally: Tally, discord: Discord) -> None:
        self.pairs.setdefault(pair, Tally()).absorb(tally)
        self._shared.setdefault(pair, set()).add(discord.number)
        if not tally.is_identical:
            self.discords.append(discord)

    def sentences(self, pair: Pair | None = None) -> int:
        """Count the sentences that a pair has both analysed, or that any pair has."""
        return len(self._shared[pair] if pair else set().union(*self._shared.values()))

    def scores(self, pair: Pair | None = None) -> dict[str, float]:
        """Return a pair's scores, or those of all pairs' counts together."""
        return (self.pairs[pair] if pair else pooled(self.pairs.values())).scores()

    def rows(self) -> list[tuple[str, Pair | None]]:
        """Name each pair, after the overall row if there are several."""
        named: list[tuple[str, Pair | None]] = [(" and ".join(p), p) for p in sorted(self.pairs)]
        return [("Overall", None), *named] if len(named) > 1 else named

    def records(self) -> list[list[Cell]]:
        """Return a heading, then the rows, with "" where a measure does not apply."""
        measures = list(self.scores())
        records: list[list[Cell]] = [
            ["Annotators", "Sentences", *map(MEASURES.__getitem__, measures)]
        ]
        for name, pair in self.rows():
            scores = {m: round(x, 3 if "kappa" in m else 1) for m, x in self.scores(pair).items()}
            records.append([name, self.sentences(pair), *(scores.get(m, "") for m in measures)])
        return records


def compare_files(
    one: Path,
    other: Path,
    layers: Sequence[Layer] = LAYERS,
    options: ReadOptions | None = None,
    report: Report = refuse,
    progress: Progress = no_progress,
) -> Agreement:
    """Compare two files or projects, paired as for `evaluate`, where both have an analysis."""
    pairs, rules = paired(one, other, options, report), rules_of(one)
    names = (one.name, other.name) if one.name != other.name else (str(one), str(other))
    agreement = Agreement()
    for number, ours, theirs in tracked(pairs, progress, len(pairs)):
        for layer in layers:
            if theirs and layer in ours.layers and layer in theirs.layers:
                tally = compare(ours.layers[layer], theirs.layers[layer], rules)
                agreement.add(
                    names, tally, Discord(tally.headline, number, layer, names, str(ours))
                )
    if not agreement.pairs:
        raise TagStudioError(
            f"There is nothing to compare: no sentence has {' or '.join(layers)} in both "
            f"{one} and {other}."
        )
    agreement.discords.sort(key=_rank)
    return agreement


def compare_annotators(
    project: Project,
    names: Sequence[str] = (),
    layers: Sequence[Layer] = LAYERS,
    accepted_only: bool = False,
    everybody: bool = False,
    progress: Progress = no_progress,
) -> Agreement:
    """Compare each pair of authors where both have worked: the named, all, or the annotators."""
    usual, known = authors(project)
    listed = f"The project's authors: {', '.join(known) or 'none'}."
    if unknown := [name for name in names if name not in known]:
        raise TagStudioError(f'There are no analyses by "{unknown[0]}". {listed}')
    agreement, count = Agreement(), project.count()
    rules = project.rules
    for done, layer in enumerate(layers):
        for named, is_adjudicated in rivals(project, layer, known if everybody else names or usual):
            for (ours, one), (theirs, other) in combinations(named.items(), 2):
                progress(done * count + one.number, len(layers) * count)
                both = one.analysis, other.analysis
                is_unfinished = any(each.is_human and each.status != "accepted" for each in both)
                if one.words == other.words and not (accepted_only and is_unfinished):
                    tally, pair = _compared(*both, rules), (ours, theirs)
                    where = one.number, layer, pair, " ".join(one.words), is_adjudicated
                    agreement.add(pair, tally, Discord(tally.headline, *where))
    agreement.discords += [
        Discord(0, view.number, None, tuple(sorted(view.dissenters)), str(view.bare))
        for view in cut_differently(project)
    ]
    if not (agreement.pairs or agreement.discords):
        verb = "accepted" if accepted_only else "analysed"
        whom = "of these authors" if names else "annotators"
        raise TagStudioError(f"No sentence has been {verb} by two {whom} yet. {listed}")
    agreement.discords.sort(key=_rank)
    return agreement


def _rank(discord: Discord) -> tuple[bool, float, int]:
    return discord.layer is not None, discord.score, discord.number


# The window asks again after every change, and only the changed sentences need counting anew.
_tallies: dict[tuple[int, int, int], Tally] = {}
_MOST_REMEMBERED = 50_000


def _compared(one: Analysis, other: Analysis, rules: HeadRules) -> Tally:
    key = hash(one.encoded), hash(other.encoded), hash(rules.source)
    if key not in _tallies:
        if len(_tallies) >= _MOST_REMEMBERED:
            return compare(one.value, other.value, rules)
        _tallies[key] = compare(one.value, other.value, rules)
    return _tallies[key]
