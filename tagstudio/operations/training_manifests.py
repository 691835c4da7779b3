"""What a trained model's manifest says of where it came from."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tagstudio.addresses import title
from tagstudio.model.sentence import Sentence
from tagstudio.neural.models import Model, serves
from tagstudio.operations.files import PROJECT_SUFFIX, is_project
from tagstudio.operations.training_runs import UNSTATED, TrainingRequest
from tagstudio.plugin.discovery import DEFAULT_PARSER

Files = Sequence[Sequence[Sentence]]


def description_of(request: TrainingRequest, train: Files, dev: Files) -> dict[str, Any]:
    """`train` has the sentences of each treebank, and then of each raw text."""
    description = {
        "licence": request.licence,
        "credits": list(request.credits),
        "train": list(map(describe, [*request.train, *request.raw], train)),
        "dev": list(map(describe, request.dev or request.train[:1], dev)),
        "command": _command(request),
    }
    for source in filter(None, [*request.teachers, request.base]):
        # The teacher of a parser that reads supertags is its supertagger.
        is_tagger = source in request.teachers and not serves(source, request.parser)
        model = Model(DEFAULT_PARSER if is_tagger else request.parser, source)
        description = _inheriting(description, model)
    return description


def _inheriting(description: dict[str, Any], model: Model) -> dict[str, Any]:
    """A model made from another takes its credits, and its licence unless it states one."""
    credits = dict.fromkeys([*description["credits"], *model.manifest.get("credits", ())])
    is_stated = description["licence"] != UNSTATED
    licence = description["licence"] if is_stated else model.manifest.get("licence", UNSTATED)
    return description | {"licence": licence, "credits": list(credits), "from": model.name}


def describe(path: Path, sentences: Sequence[Sentence]) -> dict[str, object]:
    words = sum(len(sentence.words) for sentence in sentences)
    return {"file": short(path), "sentences": len(sentences), "words": words}


def _command(request: TrainingRequest) -> str:
    if request.rival:
        more = ["--imported"] * request.imported
        return shlex.join(["tagstudio", "learn", short(request.train[0]), *more])
    words = ["tagstudio", "train", request.parser, "--train", *map(short, request.train)]
    options: list[tuple[str, object]] = [
        *(("--dev", short(path)) for path in request.dev),
        *(("--raw", short(path)) for path in request.raw),
        ("--encoder", request.encoder and short(Path(request.encoder))),
        ("--from-model", request.base and Path(request.base).name),
        *(("--teacher", Path(teacher).name) for teacher in request.teachers),
        *(("--variant", variant) for variant in request.variants),
        ("--seed", request.seed),
        ("--epochs", request.epochs),
        ("--minutes", request.minutes),
    ]
    words += [word for option, value in options if value for word in (option, str(value))]
    words += ["--supertags-only"] * request.supertags_only
    words += ["--no-supertags"] * (not request.supertags)
    return shlex.join([*words, "-o", request.folder.name])


def short(path: Path) -> str:
    """Models get passed on, so their manifests keep only the end of a path."""
    return title(path) + PROJECT_SUFFIX if is_project(path) else Path(*path.parts[-2:]).as_posix()
