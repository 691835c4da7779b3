"""Learning from corrections: fine-tuning a project's model on its accepted sentences."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from tagstudio.addresses import shown, title
from tagstudio.model.errors import TagStudioError
from tagstudio.operations import models
from tagstudio.operations.files import same_file
from tagstudio.operations.models import MEASURES, ModelCard, card_of, main_score
from tagstudio.operations.output import counted
from tagstudio.operations.progress import Progress, no_progress
from tagstudio.operations.training import Say, train_parser
from tagstudio.operations.training_data import FEWEST, count_vouched
from tagstudio.operations.training_manifests import short
from tagstudio.operations.training_runs import Run, TrainingRequest
from tagstudio.plugin.discovery import find_parser

_MINUTES = 8.0  # for the epochs; with loading and scoring, that stays within ten
_PARSERS = ("joint", "dependencies")


class TooFewCorrections(TagStudioError):
    def __init__(self, message: str, imported_would_do: bool) -> None:
        super().__init__(message, imported_would_do)
        self.message, self.imported_would_do = message, imported_would_do

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True)
class Lesson:
    project: Path
    card: ModelCard

    @property
    def changes(self) -> list[tuple[str, float, float]]:
        """Each parser's main measure on the held-out sentences, before and after."""
        mains = {name: main_score(scores) for name, scores in self.card.before.items()}
        return [(*main, self.card.scores[name][main[0]]) for name, main in mains.items() if main]

    @property
    def is_worse(self) -> bool:
        return sum(after - before for _, before, after in self.changes) < 0

    def __str__(self) -> str:
        listed = (f"{MEASURES[name]} {old:.1f} → {new:.1f}" for name, old, new in self.changes)
        verdict = (
            f"That is worse, so the project keeps {self.card.rival}."
            if self.is_worse
            else f"The project now uses {self.card.name}."
        )
        return f"On held-out sentences: {', '.join(listed)}. {verdict}"


def plan_lesson(
    path: Path, imported: bool = False, progress: Progress = no_progress
) -> TrainingRequest:
    """Return the training that learns from a project's corrections, or say why there is none."""
    current = card_of(models.model_of(path))
    if current.objection:
        raise TagStudioError(f"{current.objection} Choose another model for this project first.")
    if not set(_PARSERS) & set(current.parsers):
        current = card_of(models.default_model())
    layers = {name: find_parser(name).layers[0] for name in _PARSERS if name in current.parsers}
    counts = count_vouched(path, imported, progress)
    parser = max(layers, key=lambda name: counts[layers[name]])
    if (count := counts[layers[parser]]) < FEWEST:
        analyses = " or ".join("trees" if each == "syntax" else each for each in layers.values())
        every = count_vouched(path, True, progress)
        would_do = any(every[layer] >= FEWEST for layer in layers.values())
        raise TooFewCorrections(
            f"Learning needs {FEWEST} sentences with accepted {analyses}, and this project has "
            f"{count}. Correct and accept {counted(FEWEST - count, 'more sentence')}"
            + (", or learn from the imported analyses too (--imported)." if would_do else "."),
            would_do,
        )
    folder = models.unused_folder(f"{title(path)} {datetime.now():%Y-%m-%d %H.%M}")
    request = TrainingRequest(parser, [path], (), folder, minutes=_MINUTES, imported=imported)
    return replace(request, base=_starting_point(current, path), rival=current.location)


def _starting_point(current: ModelCard, project: Path) -> str:
    """Every lesson starts afresh on all the corrections, so that rounding errors do not pile up."""
    if current.rival and current.facts.get("Trained on", "").startswith(f"{short(project)}:"):
        for card in models.list_models():
            if card.name == current.base and not card.objection:
                return card.location
    return current.location


def is_same_project(one: Path, other: Path) -> bool:
    return one == other or same_file(one, other)


def unfinished_lesson(path: Path, folder: Path | None = None) -> TrainingRequest:
    for each in [folder] if folder else [card.folder for card in models.list_models()][::-1]:
        with suppress(TagStudioError):
            request = Run(each).request()
            if request.rival and is_same_project(request.train[0], path):
                return request
    raise TagStudioError(f"{shown(path)} has no unfinished learning to resume.")


def take_lesson(
    request: TrainingRequest, say: Say | None = None, progress: Progress = no_progress
) -> Lesson:
    """Train the model, and make it the project's unless it is worse than the one there."""
    train_parser(request, say=say, progress=progress)
    lesson = Lesson(request.train[0], card_of(str(request.folder.resolve())))
    if not lesson.is_worse:
        models.use_model(lesson.project, lesson.card)
    return lesson
