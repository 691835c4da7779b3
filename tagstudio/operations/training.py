"""Training a parser on treebanks, and describing the result in its manifest."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tagstudio.addresses import shown
from tagstudio.formats import ReadOptions
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.neural.models import serves, write_manifest
from tagstudio.operations.converting import write_sentences
from tagstudio.operations.files import is_project
from tagstudio.operations.models import Scores
from tagstudio.operations.progress import Progress, no_progress
from tagstudio.operations.rehearsing import rehearsal
from tagstudio.operations.sources import Report, read_sentences, rules_of
from tagstudio.operations.training_data import (
    held_out,
    unruled_phrases,
    vouched,
    with_plentiful_layers,
)
from tagstudio.operations.training_manifests import description_of
from tagstudio.operations.training_runs import Run, TrainingRequest
from tagstudio.plugin import ParserSpec, TrainingJob
from tagstudio.plugin.discovery import find_parser
from tagstudio.tag import HeadRules

Say = Callable[[str], None]
INSTALL = 'Training needs more packages. In the checkout: pip install ".[train]"'
_TRAINING_LIBRARIES = ("torch", "onnx", "transformers")


def can_train() -> bool:
    return all(map(find_spec, _TRAINING_LIBRARIES))


def train_parser(
    request: TrainingRequest,
    report: Report | None = None,
    say: Say | None = None,
    progress: Progress = no_progress,
) -> Scores:
    """Write a model folder, and return its scores on the development sentences.

    Messages and the curve also go to the run's journal, which another process may read meanwhile.
    """
    spec, run = find_parser(request.parser), Run(request.folder)
    check_request(request)

    def tell(line: object) -> None:
        run.note(str(line))
        if say:
            say(str(line))

    def curve(done: float, figures: Mapping[str, float]) -> None:
        if figures:
            run.note((round(done, 4), {name: round(value, 3) for name, value in figures.items()}))
        progress(int(100 * done), 100)

    with run.begun(request):
        job, description = _read_job(request, run, report or tell, progress)
        job = replace(job, report=tell, curve=curve)
        if unruled := unruled_phrases(job.treebanks[0], job.rules):
            tell(
                f"The head rules do not cover {', '.join(unruled)}, so these phrases are headed by "
                "their first child. Rules of your own will give better supertags."
            )
        parsers = _train(spec, job)
        write_manifest(job.folder, parsers, description)
        tell("Scoring the model.")
        scores = score_model(str(job.folder.resolve()), parsers, job.dev, job.rules)
        points = [point for point in run.journal().curve if point[1].keys() != {"loss"}]
        description |= {"scores": scores, "curve": points}
        if rival := request.rival:
            known = [name for name in scores if serves(rival, name)]
            before = score_model(rival, known, job.dev, job.rules)
            description["before"] = {"model": Path(rival).name, "scores": before}
        write_manifest(job.folder, parsers, description)
    return scores


def _read_job(
    request: TrainingRequest, run: Run, report: Report, progress: Progress
) -> tuple[TrainingJob, dict[str, Any]]:
    """Return the job, and what its model's manifest should say of it."""
    spec = find_parser(request.parser)

    def read(role: str, options: ReadOptions = request.options) -> list[list[Sentence]]:
        files: list[list[Sentence]] = []
        for path in getattr(request, role):
            if is_project(path) and role != "raw":
                # The run keeps a copy, so that it can be resumed after further corrections.
                copy = run.notes / f"{role}-{len(files)}.jsonl"
                if not copy.exists():
                    _copy_project(path, request, copy)
                sentences = read_sentences(copy, report=report)
            else:
                sentences = read_sentences(path, options, report)
            files.append([])
            for sentence in sentences:
                progress(0, 100)
                files[-1] += [sentence] if sentence.words else []
        return files

    treebanks, dev, raw = read("train"), read("dev"), read("raw", ReadOptions())
    for paths, files in ((request.train, treebanks), (request.dev, dev)):
        _check_files(paths, files, spec)
    more = _rehearsal(request, run, treebanks[0], progress)
    if not dev:
        treebanks[0], held = held_out(treebanks[0])
        if not held:
            raise TagStudioError(
                f"{shown(request.train[0])} has too few sentences to hold some out."
            )
        dev = [held]
    job = TrainingJob(
        [*treebanks, more] if more else treebanks,
        [sentence for sentences in dev for sentence in sentences],
        request.rules or rules_of(request.train[0]),
        request.folder,
        request.epochs,
        run.note,
        base=request.base,
        encoder=request.encoder,
        teachers=request.teachers,
        seed=request.seed,
        raw=[sentence.words for sentences in raw for sentence in sentences],
        minutes=request.minutes,
        supertags_only=request.supertags_only,
        supertags=request.supertags,
        variants=request.variants,
    )
    return job, description_of(request, [*treebanks, *raw], dev)


def _copy_project(path: Path, request: TrainingRequest, copy: Path) -> None:
    if not (sentences := list(vouched(path, request.imported, no_progress))):
        raise TagStudioError(f"{shown(path)} has no accepted or imported analyses to learn from.")
    write_sentences(with_plentiful_layers(sentences) if request.rival else sentences, copy, "jsonl")


def _rehearsal(
    request: TrainingRequest, run: Run, corrected: Sequence[Sentence], progress: Progress
) -> list[Sentence]:
    if not (request.rival and request.base):
        return []
    copy = run.notes / "rehearsal.jsonl"
    if not copy.exists():
        if trees := rehearsal(request.train[0], request.base, corrected, progress):
            write_sentences(trees, copy)
        copy.touch()
    return list(read_sentences(copy)) if copy.stat().st_size else []


def _train(spec: ParserSpec, job: TrainingJob) -> Sequence[str]:
    assert spec.train, "the request was checked"
    try:
        return spec.train(job) or [spec.name]
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _TRAINING_LIBRARIES:
            raise
        raise TagStudioError(INSTALL) from None


def score_model(
    model: str, parsers: Sequence[str], gold: Sequence[Sentence], rules: HeadRules
) -> Scores:
    """Score each of a model's parsers on those sentences that have its layers."""
    from tagstudio.analysis.scores import score
    from tagstudio.operations.parsing import load_parser, parse_sentences

    found = {}
    for name in parsers:
        if dev := [one for one in gold if set(find_parser(name).layers) <= set(one.layers)]:
            parsed = (sentence for sentence, _ in parse_sentences(load_parser(name, model), dev))
            scores = score(zip(dev, parsed, strict=True), rules)
            found[name] = {measure: round(value, 2) for measure, value in scores.items()}
    return found


def check_request(request: TrainingRequest) -> None:
    spec = find_parser(request.parser)
    if spec.train is None:
        raise TagStudioError(f"The {spec.name} parser cannot be trained.")
    offered = dict(spec.variants)
    if unknown := [variant for variant in request.variants if variant not in offered]:
        raise TagStudioError(
            f'The {spec.name} parser has no variant "{unknown[0]}". '
            f"It has {', '.join(offered) or 'none'}."
        )
    if request.base and request.encoder:
        raise TagStudioError("--from-model keeps that model's encoder: leave out --encoder.")
    if request.raw and not request.teachers and spec.name != "amr":  # its rules are its teacher
        raise TagStudioError("--raw gives a teacher text to label: name one with --teacher.")
    if request.supertags_only and (spec.name != "joint" or request.teachers):
        raise TagStudioError("--supertags-only is for the joint parser, without a teacher.")
    if not request.supertags and spec.name != "roles":
        raise TagStudioError("--no-supertags is for the roles parser.")
    # Hours of training may lie in the folder, so nothing there is overwritten unasked.
    folder, is_unfinished = request.folder, Run(request.folder).is_unfinished
    if request.resume and not is_unfinished and _has_files(folder):
        raise TagStudioError(f"{folder} holds no unfinished training to resume.")
    if is_unfinished and not request.resume:
        raise TagStudioError(f"{folder} holds unfinished training. Add --resume to go on with it.")
    if not is_unfinished and _has_files(folder):
        raise TagStudioError(f"{folder} is not empty. Name a new folder.")


def _has_files(folder: Path) -> bool:
    return folder.exists() and any(path.suffix != ".part" for path in folder.iterdir())


def _check_files(paths: Sequence[Path], files: Sequence[list[Sentence]], spec: ParserSpec) -> None:
    """A file may be for a parser that shares the encoder, but some must be for this one."""
    suited = [any(set(spec.layers) <= set(one.layers) for one in file) for file in files]
    for path, sentences in zip(paths, files, strict=True):
        if not (any(suited) and any(sentence.layers for sentence in sentences)):
            raise TagStudioError(f"{shown(path)}: there are no {spec.summary} here to learn from.")
