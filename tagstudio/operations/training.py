"""Training a parser on treebanks, and describing the result in its manifest."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tagstudio.formats import ReadOptions
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.neural.models import CHECKPOINT, Model, write_manifest
from tagstudio.operations.sources import Report, read_sentences, rules_of
from tagstudio.plugin import ParserSpec, TrainingJob
from tagstudio.plugin.discovery import find_parser
from tagstudio.plugin.jobs import Curve, no_curve
from tagstudio.tag import HeadRules

Scores = dict[str, dict[str, float]]  # by parser, then by measure
_TRAINING_LIBRARIES = {"torch", "onnx", "safetensors", "transformers"}


@dataclass(frozen=True, slots=True)
class TrainingRequest:
    parser: str
    train: Sequence[Path]
    dev: Sequence[Path]
    folder: Path
    epochs: int | None = None
    minutes: float | None = None
    encoder: str | None = None
    base: str | None = None
    teachers: Sequence[str] = ()
    raw: Sequence[Path] = ()
    supertags_only: bool = False
    seed: int = 0
    resume: bool = False
    rules: HeadRules | None = None  # by default, those of the first training source
    licence: str = "not stated"
    credits: Sequence[str] = ()
    options: ReadOptions = field(default_factory=ReadOptions)


def train_parser(
    request: TrainingRequest, report: Report, say: Callable[[str], None], curve: Curve = no_curve
) -> Scores:
    """Write a model folder, and return its scores on the development sentences."""
    spec = find_parser(request.parser)
    _check_request(request, spec)

    def read(paths: Sequence[Path], options: ReadOptions = request.options) -> list[list[Sentence]]:
        return [[s for s in read_sentences(path, options, report) if s.words] for path in paths]

    treebanks, dev, raw = read(request.train), read(request.dev), read(request.raw, ReadOptions())
    for paths, files in ((request.train, treebanks), (request.dev, dev)):
        _check_files(paths, files, spec)
    job = TrainingJob(
        treebanks,
        [sentence for sentences in dev for sentence in sentences],
        request.rules or rules_of(request.train[0]),
        request.folder,
        request.epochs,
        say,
        base=request.base,
        encoder=request.encoder,
        teachers=request.teachers,
        seed=request.seed,
        raw=[sentence.words for sentences in raw for sentence in sentences],
        minutes=request.minutes,
        supertags_only=request.supertags_only,
        curve=curve,
    )
    description = {
        "licence": request.licence,
        "credits": list(request.credits),
        "train": list(map(describe, [*request.train, *request.raw], [*treebanks, *raw])),
        "dev": list(map(describe, request.dev, dev)),
        "command": _command(request),
    }
    return run_job(spec, job, description)


def run_job(spec: ParserSpec, job: TrainingJob, description: dict[str, Any]) -> Scores:
    """Train, score and describe a model. One made from another inherits its licence and credits."""
    assert spec.train, "the request was checked"
    for source in filter(None, [*job.teachers, job.base]):
        description = _inheriting(description, spec, source)
    is_new = not job.folder.exists()
    job.folder.mkdir(parents=True, exist_ok=True)
    try:
        parsers = spec.train(job) or [spec.name]
    except ModuleNotFoundError as error:
        if error.name not in _TRAINING_LIBRARIES:
            raise
        raise TagStudioError(
            'Training needs more packages. In the checkout: pip install ".[train]"'
        ) from None
    finally:
        if is_new and not any(job.folder.iterdir()):
            job.folder.rmdir()
    write_manifest(job.folder, parsers, description)
    scores = {name: score_model(name, str(job.folder.resolve()), job) for name in parsers}
    write_manifest(job.folder, parsers, description | {"scores": scores})
    (job.folder / CHECKPOINT).unlink(missing_ok=True)
    return scores


def score_model(parser: str, model: str | None, job: TrainingJob) -> dict[str, float]:
    """Score a model on those of the job's development sentences that have its layers."""
    from tagstudio.analysis.scores import score
    from tagstudio.operations.parsing import load_parser, parse_sentences

    layers = set(find_parser(parser).layers)
    dev = [sentence for sentence in job.dev if layers <= set(sentence.layers)]
    parsed = (sentence for sentence, _ in parse_sentences(load_parser(parser, model), dev))
    scores = score(zip(dev, parsed, strict=True), job.rules)
    return {name: round(value, 2) for name, value in scores.items()}


def _inheriting(description: dict[str, Any], spec: ParserSpec, source: str) -> dict[str, Any]:
    if source == "none":  # how a parser that starts from its bundled model is told not to
        return description
    model = Model(spec.name, source)
    credits = dict.fromkeys([*description["credits"], *model.manifest.get("credits", ())])
    is_stated = description["licence"] != "not stated"
    licence = description["licence"] if is_stated else model.manifest.get("licence", "not stated")
    return description | {"licence": licence, "credits": list(credits), "from": model.name}


def _check_request(request: TrainingRequest, spec: ParserSpec) -> None:
    if spec.train is None:
        raise TagStudioError(f"The {spec.name} parser cannot be trained.")
    if request.base and request.encoder:
        raise TagStudioError("--from-model keeps that model's encoder: leave out --encoder.")
    if request.raw and not request.teachers:
        raise TagStudioError("--raw gives a teacher text to label: name one with --teacher.")
    if request.supertags_only and (spec.name != "joint" or request.teachers):
        raise TagStudioError("--supertags-only is for the joint parser, without a teacher.")
    # Hours of training may lie in the folder, so nothing there is overwritten unasked.
    folder, has_checkpoint = request.folder, (request.folder / CHECKPOINT).exists()
    if request.resume and not has_checkpoint and _has_files(folder):
        raise TagStudioError(f"{folder} holds no unfinished training to resume.")
    if has_checkpoint and not request.resume:
        raise TagStudioError(f"{folder} holds unfinished training. Add --resume to go on with it.")
    if not has_checkpoint and _has_files(folder):
        raise TagStudioError(f"{folder} is not empty. Name a new folder.")


def _has_files(folder: Path) -> bool:
    return folder.exists() and any(path.suffix != ".part" for path in folder.iterdir())


def _check_files(paths: Sequence[Path], files: Sequence[list[Sentence]], spec: ParserSpec) -> None:
    """A file may be for a parser that shares the encoder, but some must be for this one."""
    suited = [any(set(spec.layers) <= set(one.layers) for one in file) for file in files]
    for path, sentences in zip(paths, files, strict=True):
        if not (any(suited) and any(sentence.layers for sentence in sentences)):
            raise TagStudioError(f"{path}: there are no {spec.summary} here to learn from.")


def describe(path: Path, sentences: Sequence[Sentence]) -> dict[str, object]:
    words = sum(len(sentence.words) for sentence in sentences)
    return {"file": _short(path), "sentences": len(sentences), "words": words}


def _command(request: TrainingRequest) -> str:
    words = ["tagstudio", "train", request.parser, "--train", *map(_short, request.train)]
    options: list[tuple[str, object]] = [
        *(("--dev", _short(path)) for path in request.dev),
        *(("--raw", _short(path)) for path in request.raw),
        ("--encoder", request.encoder and _short(Path(request.encoder))),
        ("--from-model", request.base and Path(request.base).name),
        *(("--teacher", Path(teacher).name) for teacher in request.teachers),
        ("--seed", request.seed),
        ("--epochs", request.epochs),
        ("--minutes", request.minutes),
    ]
    words += [word for option, value in options if value for word in (option, str(value))]
    words += ["--supertags-only"] * request.supertags_only
    return shlex.join([*words, "-o", request.folder.name])


def _short(path: Path) -> str:
    """Models get passed on, so their manifests keep only the end of a path."""
    return Path(*path.parts[-2:]).as_posix()
