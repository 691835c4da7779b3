"""Finding where a parser goes wrong: two sets of analyses compared, in a project or in files."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from tagstudio.addresses import shown
from tagstudio.analysis.errors import Compared, ErrorReport, error_report
from tagstudio.analysis.mistakes import Diagnosis, diagnose
from tagstudio.analysis.role_mistakes import diagnose_roles
from tagstudio.formats import ReadOptions
from tagstudio.model.errors import TagStudioError
from tagstudio.model.roles import Roles
from tagstudio.model.sentence import Layer, LayerValue
from tagstudio.operations.evaluating import paired
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.operations.sources import Report, refuse, rules_of
from tagstudio.tag import HeadRules

if TYPE_CHECKING:
    from tagstudio.store import Analysis, Kind, SentenceView

COMPARABLE: tuple[Layer, ...] = ("syntax", "dependencies", "roles")


@dataclass(frozen=True, slots=True)
class Side:
    """Whose analyses to take. Of several for one sentence, it is the one that the window shows."""

    name: str
    kinds: tuple[Kind, ...]
    author: str | None = None

    def analysis(self, view: SentenceView, layer: Layer, annotator: str) -> Analysis | None:
        from tagstudio.store import choose  # comparing files should not load SQLAlchemy

        own = (a for a in view.analyses if a.kind in self.kinds and self.author in (None, a.author))
        return choose(own, annotator).get(layer)


GOLD = Side("gold", ("imported", "annotated", "adjudicated"))


def sides(path: Path) -> dict[Layer, list[Side]]:
    """List what can be compared: gold, then the systems, the busiest first, then the people."""
    from tagstudio.store import Project

    with Project.open(path) as project:
        found = project.contributions(project.documents())
    found.sort(key=lambda each: (each.kind != "proposed", -each.count))
    offered: dict[Layer, list[Side]] = {layer: [GOLD] for layer in COMPARABLE}
    for each in (each for each in found if each.layer in offered):
        name = each.author or each.kind
        if any(side.name == name for side in offered[each.layer]):
            name += f" ({each.kind})"
        offered[each.layer].append(Side(name, (each.kind,), each.author))
    return offered


# The window asks again after every change, and only the changed sentences need a new diagnosis.
_diagnoses: dict[tuple[Path, int, int], Diagnosis] = {}
_MOST_REMEMBERED = 200_000


def compare_sides(
    path: Path,
    layer: Layer,
    gold: Side,
    system: Side,
    limit: int | None = None,
    progress: Progress = no_progress,
) -> ErrorReport:
    """Report on the sentences that both sides have analysed, or on the first `limit` of them."""
    from tagstudio.store import Project

    if len(_diagnoses) > _MOST_REMEMBERED:
        _diagnoses.clear()
    compared = []
    with Project.open(path) as project:
        rules, total = project.rules, project.count()
        golds, systems = (
            project.stream(layer, author=side.author, kinds=side.kinds, best=True)
            for side in (gold, system)
        )
        theirs = next(systems, None)
        for ours in tracked(islice(golds, limit), progress, total):
            while theirs and theirs.number < ours.number:
                theirs = next(systems, None)
            if theirs and (theirs.number, theirs.words) == (ours.number, ours.words) and ours.words:
                key = path, hash(ours.analysis.encoded), hash(theirs.analysis.encoded)
                if key not in _diagnoses:
                    _diagnoses[key] = _diagnose(ours.analysis.value, theirs.analysis.value, rules)
                text = " ".join(ours.words)
                compared.append(Compared(ours.number, text, len(ours.words), _diagnoses[key]))
    return error_report(compared, layer)


def _diagnose(gold: LayerValue, system: LayerValue | None, rules: HeadRules) -> Diagnosis:
    if isinstance(gold, Roles):
        return diagnose_roles(gold, system if isinstance(system, Roles) else None)
    return diagnose(gold, system, rules)


def compare_in_project(
    path: Path,
    layer: Layer | None = None,
    gold: str | None = None,
    system: str | None = None,
    progress: Progress = no_progress,
) -> ErrorReport:
    """Report on two sides by name. The default is gold against the system that parsed most."""
    offered = {each: found for each, found in sides(path).items() if layer in (None, each)}
    for its_layer, found in offered.items():
        ours = next((side for side in found if side.name == (gold or GOLD.name)), None)
        theirs = [s for s in found if (s.name == system if system else "proposed" in s.kinds)]
        if ours and theirs:
            report = compare_sides(path, its_layer, ours, theirs[0], progress=progress)
            if report.sentences:
                return report
    names = ", ".join(dict.fromkeys(side.name for found in offered.values() for side in found))
    raise TagStudioError(
        f"{shown(path)}: no sentence has analyses by both {gold or GOLD.name} and "
        f"{system or 'a parser'}; its authors are {names}. "
        "Add a parser's with `parse` or `import --attach --as NAME`."
    )


def compare_sources(
    gold: Path,
    system: Path,
    layer: Layer | None = None,
    options: ReadOptions | None = None,
    report: Report = refuse,
    progress: Progress = no_progress,
) -> ErrorReport:
    """Report on two files or projects, paired as for `evaluate`. A failed parse is all wrong."""
    pairs, rules = paired(gold, system, options, report), rules_of(gold)
    for each in [layer] if layer else COMPARABLE:
        if any(theirs and each in ours.layers.keys() & theirs.layers for _, ours, theirs in pairs):
            compared = (
                Compared(
                    number,
                    " ".join(ours.words),
                    len(ours.words),
                    _diagnose(
                        ours.layers[each], theirs.layers.get(each) if theirs else None, rules
                    ),
                )
                for number, ours, theirs in tracked(pairs, progress, len(pairs))
                if each in ours.layers and ours.words
            )
            return error_report(compared, each)
    wanted = layer or "syntax, dependencies or roles"
    raise TagStudioError(
        f"There is nothing to compare: both {shown(gold)} and {shown(system)} need {wanted}."
    )


def parse_all(path: Path, layer: Layer, progress: Progress = no_progress) -> tuple[str, list[str]]:
    """Store proposals by the project's model. Return their author, and what went wrong."""
    from tagstudio.operations.parsing import choose_model, default_parser, parse_project
    from tagstudio.store import Project

    with Project.open(path) as project:
        choose_model(project.setting("model"))
    parser = default_parser() if layer == "syntax" else default_parser(layer)
    parsed = parse_project(path, parser=parser, progress=progress)
    return parser.model, list(map(str, parsed.warnings))


def attach_output(
    path: Path, file: Path, progress: Progress = no_progress
) -> tuple[str, list[str]]:
    """Store an outside parser's output under its file's name. Return as `parse_all` does."""
    from tagstudio.operations.attaching import attach_files
    from tagstudio.store import Project

    with Project.open(path) as project:
        attached = attach_files(project, [file], progress=progress, system=file.stem)
    return file.stem, list(map(str, attached.problems))
