"""The models that a user can choose among: the bundled ones, and their own."""

import json
import re
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tagstudio.model.errors import TagStudioError, describe
from tagstudio.neural.models import MANIFEST, Model, bundled_models, read_manifest
from tagstudio.operations.files import writing_to
from tagstudio.operations.home import home_folder
from tagstudio.operations.training_runs import UNSTATED, Point, Run
from tagstudio.plugin.discovery import DEFAULT_PARSER, find_parser, parsers

Scores = dict[str, dict[str, float]]  # by parser, then by measure
MEASURES = {
    "f1": "Bracket F1",
    "exact": "Whole trees",
    "supertag": "Supertags",
    "uas": "UAS",
    "las": "LAS",
    "upos": "UPOS",
    "role_f1": "Role F1",
    "smatch": "Smatch",
    "bleu": "BLEU",
}
_UNFIT = re.compile(r'[\\/:*?"<>|\x00-\x1f]|^\.+|\.+$')  # in a folder's name, on some system
_ADDED = "added.json"  # the folders of listed models that lie elsewhere


@dataclass(frozen=True, slots=True)
class ModelCard:
    """What is known of a model. One that cannot be used has a `problem`, or is unfinished."""

    location: str  # a bundled model's name, or a folder in full
    folder: Path
    problem: str = ""
    is_unfinished: bool = False
    parsers: Sequence[str] = ()
    facts: Mapping[str, str] = field(default_factory=dict)
    scores: Scores = field(default_factory=dict)
    curve: Sequence[Point] = ()
    base: str = ""  # the name of the model that it started from
    rival: str = ""  # if it was learnt from corrections, the name of the project's model then
    before: Scores = field(default_factory=dict)  # the rival's, on the same sentences

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def is_bundled(self) -> bool:
        return not Path(self.location).is_absolute()

    @property
    def objection(self) -> str:
        """Why a project cannot use it, if it cannot."""
        if self.is_unfinished:
            return f"The training of {self.name} has not finished."
        if not (self.problem or parsers().keys() & self.parsers):
            return f"{self.name} is not a parser's model."
        return self.problem

    @property
    def headline(self) -> str:
        """Each parser's main score."""
        mains = filter(None, map(main_score, self.scores.values()))
        return ", ".join(f"{MEASURES[measure]} {value:.1f}" for measure, value in mains)

    def score_rows(self) -> list[tuple[str, str, float | None, float]]:
        """Return parser, measure, any score before learning, and score."""
        return [
            (parser, title, self.before.get(parser, {}).get(measure), scores[measure])
            for parser, scores in self.scores.items()
            for measure, title in MEASURES.items()
            if measure in scores
        ]


def main_score(scores: Mapping[str, float]) -> tuple[str, float] | None:
    mains = ("f1", "las", "role_f1", "smatch", "bleu")
    return next(((name, scores[name]) for name in mains if name in scores), None)


def default_model() -> str:
    return find_parser(DEFAULT_PARSER).default_model.partition("/")[2]


def own_folder() -> Path:
    return home_folder().resolve() / "models"


def unused_folder(name: str) -> Path:
    """Return a place for a new model. Proposals are stored under its name, so that is unique."""
    taken = {Path(location).name.casefold() for location in _locations()}
    name = _UNFIT.sub("", name) or "model"
    names = (f"{name} {number}" if number > 1 else name for number in range(1, len(taken) + 2))
    return own_folder() / next(each for each in names if each.casefold() not in taken)


def new_folder(name: str) -> Path:
    """Return the place for a model that the user has named."""
    if _UNFIT.search(name):
        raise TagStudioError(
            'A name cannot start or end with a dot, or hold any of \\ / : * ? " < > |'
        )
    if (folder := unused_folder(name)).name != name:
        raise TagStudioError(f"There is a model called {name} already.")
    return folder


def list_models(also: str | None = None, verify: bool = False) -> list[ModelCard]:
    """Describe every model. With `verify`, read each one's files, which takes a moment."""
    cards = (card_of(at, verify) for at in dict.fromkeys([*_locations(), *filter(None, [also])]))
    return sorted(
        cards, key=lambda c: (0, DEFAULT_PARSER not in c.parsers) if c.is_bundled else (1,)
    )


def find_model(name_or_folder: str, verify: bool = True) -> ModelCard:
    listed = {Path(location).name: location for location in reversed(_locations())}
    is_folder = Path(name_or_folder).is_dir() and name_or_folder not in bundled_models()
    if name_or_folder in listed and not is_folder:
        return card_of(listed[name_or_folder], verify)
    location = str(Path(name_or_folder).resolve())
    if not (is_folder or location in _locations()):
        raise TagStudioError(f'There is no model "{name_or_folder}". Listed: {", ".join(listed)}.')
    return card_of(location, verify)


def card_of(location: str, verify: bool = False) -> ModelCard:
    folder = bundled_models().get(location) or Path(location).absolute()
    card = ModelCard(location, folder)
    try:
        if Run(folder).is_unfinished:
            return replace(card, is_unfinished=True)
        if not folder.is_dir():
            raise TagStudioError(f"{folder}: this model's folder has gone.")
        if not (folder / MANIFEST).is_file():
            raise TagStudioError(f"{folder}: this is not a model, since it has no {MANIFEST}.")
        card = _described(card, read_manifest(folder))
        if verify:
            Model(card.parsers[0], folder)
    except TagStudioError as error:
        return replace(card, problem=str(error))
    except OSError as error:
        return replace(card, problem=describe(error))
    except (AttributeError, LookupError, TypeError, ValueError):
        return replace(card, problem=f"{folder}: this model's manifest is damaged.")
    return card


def _described(card: ModelCard, manifest: dict[str, Any]) -> ModelCard:
    def data(role: str) -> str:
        return "\n".join(
            f"{one['file']}: {one['sentences']:,} sentences, {one['words']:,} words"
            for one in manifest.get(role, ())
        )

    def numbers(figures: Mapping[str, Any]) -> dict[str, float]:
        return {name: float(value) for name, value in figures.items()}

    def scores(described: Mapping[str, Any]) -> Scores:
        given = described.get("scores", {})
        if not all(isinstance(its, dict) for its in given.values()):  # those of a single parser
            given = {manifest["parsers"][0]: given}
        return {parser: numbers(its) for parser, its in given.items()}

    base, before = str(manifest.get("from", "")), manifest.get("before", {})
    facts = {
        "Parsers": ", ".join(manifest["parsers"]),
        "Trained on": data("train"),
        "Scored on": data("dev"),
        "Made from": base,
        "Licence": str(manifest.get("licence", UNSTATED)),
        "Credits": "\n".join(manifest.get("credits", ())),
        "Command": str(manifest.get("command", "")),
        "Folder": "" if card.is_bundled else str(card.folder),
    }
    return replace(
        card,
        parsers=manifest["parsers"],
        facts={title: text for title, text in facts.items() if text},
        scores=scores(manifest),
        curve=[(float(done), numbers(figures)) for done, figures in manifest.get("curve", ())],
        base=base,
        rival=str(before.get("model", "")),
        before=scores(before),
    )


def add_model(card: ModelCard) -> None:
    """List a model that lies elsewhere. Its files stay where they are."""
    if card.problem:
        raise TagStudioError(card.problem)
    if card.location not in _locations():
        _keep_added([*_added(), card.location])


def is_kept_here(card: ModelCard) -> bool:
    """Whether removing it from the list deletes its files."""
    return card.folder.parent == own_folder() and not card.folder.is_symlink()


def remove_model(card: ModelCard) -> None:
    if card.is_bundled:
        raise TagStudioError(f"{card.name} is bundled, and cannot be removed.")
    if is_kept_here(card) and card.folder.exists():
        if not Run(card.folder).is_idle:
            raise TagStudioError(f"{card.name} is being trained just now.")
        shutil.rmtree(card.folder)
    elif card.folder.parent == own_folder():
        card.folder.unlink(missing_ok=True)
    _keep_added([location for location in _added() if location != card.location])


def model_of(path: Path) -> str:
    """Return the location of the model that a project parses and repairs with."""
    from tagstudio.store import Project  # training on files should not load SQLAlchemy

    with Project.open(path) as project:
        return project.setting("model") or default_model()


def use_model(path: Path, card: ModelCard) -> None:
    from tagstudio.store import Project

    if card.objection:
        raise TagStudioError(card.objection)
    with Project.open(path) as project:
        project.set_setting("model", None if card.location == default_model() else card.location)
    add_model(card)


def _locations() -> list[str]:
    own = sorted(str(path) for path in own_folder().glob("*") if path.is_dir())
    return list(dict.fromkeys([*bundled_models(), *own, *_added()]))


def _added() -> list[str]:
    with suppress(FileNotFoundError, TypeError, ValueError):
        return list(map(str, json.loads((own_folder() / _ADDED).read_bytes())))
    return []


def _keep_added(locations: Sequence[str]) -> None:
    own_folder().mkdir(exist_ok=True)
    with writing_to(own_folder() / _ADDED) as stream:
        stream.write(json.dumps(locations, indent=1).encode())
