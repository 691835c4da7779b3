"""The comparison as a table, with the published figures beside ours."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path

from tagstudio import console
from tagstudio.plugin import Request, Sentence, TagStudioError, Trace
from tagstudio.plugin.drawing import (
    Measure,
    Scene,
    Target,
    grid_scene,
    notes_scene,
    stacked,
)
from tagstudio_builtins.comparison.systems import (
    BEAM,
    CHART,
    GOLD,
    MAXENT,
    NEURAL,
    SPANNING,
    System,
    Systems,
)

# Supertag accuracy, UAS and LAS in Kasai et al. (2017, 2018), whose arcs were never mended.
PUBLISHED = {
    System(GOLD, CHART): (100.0, 97.60, 97.30),
    System(GOLD, BEAM): (100.0, 97.67, 97.45),
    System(MAXENT, CHART): (88.52, 87.60, 85.80),
    System(NEURAL, CHART): (89.32, 90.05, 88.32),
    System(NEURAL, BEAM): (89.32, 90.23, 88.77),
    System(NEURAL, SPANNING): (None, 93.26, 91.89),
}
_OURS = "Supertags", "Parser", "Tagger", "Chosen", "UAS", "LAS", "Bracket F1", "Invalid"
NOTES = (
    "Percentages. Tagger: likeliest supertags that are right. Chosen: the same after parsing.",
    "Invalid: sentences whose supertags and arcs make no derivation.",
    "* Not comparable: Kasai et al. (2017, 2018) used the Wall Street Journal and another grammar.",
    "Their joint parser was scored on section 23, and the others on section 00.",
)
_NONE = "–"


def trace(request: Request) -> Trace:
    treebank = request.values["treebank"] or request.project
    most = str(request.values["sentences"]).strip()
    if not treebank:
        raise TagStudioError("Choose a treebank to score the parsers on.")
    if most.lower() not in ("", "all") and not (most.isdecimal() and int(most)):
        raise TagStudioError("Sentences: give a number above 0, or leave it empty for all.")
    unread: list[object] = []
    sentences = console.read_gold(treebank, console.read_options(), unread.append)
    count = int(most) if most.isdecimal() else None
    made = Comparison(treebank, sentences, count, [request.values["model"]], request.progress)
    if unread:
        made.summary += f" Records that could not be read: {len(unread):,}, first {unread[0]}"
    return made


class Comparison(Trace):
    def __init__(
        self,
        source: Path,
        sentences: Iterable[Sentence],
        most: int | None,
        models: Sequence[str],
        progress: Callable[[int, int | None], None],
    ) -> None:
        name = Path(console.short_name(source)).name
        usable = (s for s in sentences if s.words and s.syntax and not s.syntax.unfinished)
        if not (gold := list(islice(usable, most and min(most, 2**31)))):
            raise TagStudioError(f"{name}: there are no gold trees here to score against.")
        systems = Systems(models)
        self.results, self.tagger = systems.compare(gold, progress), Path(systems.joint).name
        self.sentences, self.words = len(gold), sum(len(sentence.words) for sentence in gold)
        counted = f"{self.sentences:,} sentence{'s' * (self.sentences > 1)}"
        self.summary = f"{name}: {counted}, {self.words:,} words."

    def table(self) -> list[Sequence[str | float]]:
        rows: list[Sequence[str | float]] = [(*_OURS, "WSJ tagger*", "WSJ UAS*", "WSJ LAS*")]
        for each in self.results:
            source, parser = each.system
            ours = each.tagger, each.supertag, each.uas, each.las, each.f1, each.invalid
            figures = *ours, *PUBLISHED.get(each.system, [None] * 3)
            cells = [_NONE if figure is None else round(float(figure), 2) for figure in figures]
            rows.append((self.tagger if source == NEURAL else source, parser, *cells))
        return rows

    def scene(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        targets = [Target("part", row) for row in range(len(self.results))]
        table = grid_scene(self.table(), measure, "Parsers by their supertags", targets=targets)
        paragraphs = " ".join(NOTES[:2]), " ".join(NOTES[2:])
        return stacked([table, notes_scene(paragraphs, measure)], measure)
