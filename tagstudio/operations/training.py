"""Training a parser on treebanks, and describing the result in its manifest."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from tagstudio.formats import ReadOptions
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.neural.models import CHECKPOINT, write_manifest
from tagstudio.operations.sources import Report, read_sentences, rules_of
from tagstudio.plugin import TrainingJob
from tagstudio.plugin.discovery import find_parser
from tagstudio.tag import HeadRules


@dataclass(frozen=True, slots=True)
class TrainingRequest:
    parser: str
    train: Sequence[Path]
    dev: Path
    folder: Path
    epochs: int
    resume: bool = False
    rules: HeadRules | None = None  # by default, those of the first training source
    licence: str = "not stated"
    credits: Sequence[str] = ()


def train_parser(
    request: TrainingRequest, options: ReadOptions, report: Report, say: Callable[[str], None]
) -> dict[str, float]:
    """Write a model folder, and return its scores on the development sentences."""
    spec, folder = find_parser(request.parser), request.folder
    if spec.train is None:
        raise TagStudioError(f"The {spec.name} parser cannot be trained.")
    if not all(map(find_spec, ("torch", "onnx", "safetensors"))):
        raise TagStudioError(
            'Training needs more packages. In the checkout: pip install ".[train]"'
        )
    _check_folder(folder, request.resume)
    treebanks = [list(read_sentences(path, options, report)) for path in request.train]
    dev = [sentence for sentence in read_sentences(request.dev, options, report) if sentence.words]
    for path, sentences in zip([*request.train, request.dev], [*treebanks, dev], strict=True):
        if not any(s.words and set(spec.layers) <= set(s.layers) for s in sentences):
            raise TagStudioError(f"{path}: there are no {spec.summary} here to learn from.")
    rules = request.rules or rules_of(request.train[0])
    folder.mkdir(parents=True, exist_ok=True)
    spec.train(TrainingJob(treebanks, dev, rules, folder, request.epochs, say))

    description = {
        "licence": request.licence,
        "credits": list(request.credits),
        "train": list(map(_describe, request.train, treebanks)),
        "dev": _describe(request.dev, dev),
        "command": _command(request),
    }
    write_manifest(folder, spec.name, description)
    scores = _score(request, dev, rules)
    write_manifest(folder, spec.name, description | {"scores": scores})
    (folder / CHECKPOINT).unlink(missing_ok=True)
    return scores


def _check_folder(folder: Path, resume: bool) -> None:
    """Hours of training may lie in the folder, so nothing there is overwritten unasked."""
    has_checkpoint = (folder / CHECKPOINT).exists()
    if resume and not has_checkpoint:
        raise TagStudioError(f"{folder} holds no unfinished training to resume.")
    if has_checkpoint and not resume:
        raise TagStudioError(f"{folder} holds unfinished training. Add --resume to go on with it.")
    if (
        not has_checkpoint
        and folder.exists()
        and any(p.suffix != ".part" for p in folder.iterdir())
    ):
        raise TagStudioError(f"{folder} is not empty. Name a new folder.")


def _score(request: TrainingRequest, dev: list[Sentence], rules: HeadRules) -> dict[str, float]:
    from tagstudio.analysis.scores import score
    from tagstudio.operations.parsing import load_parser, parse_sentences

    parser = load_parser(request.parser, str(request.folder.resolve()))
    parsed = (sentence for sentence, _ in parse_sentences(parser, dev))
    scores = score(zip(dev, parsed, strict=True), rules)
    return {name: round(value, 2) for name, value in scores.items()}


def _describe(path: Path, sentences: Sequence[Sentence]) -> dict[str, object]:
    words = sum(len(sentence.words) for sentence in sentences)
    return {"file": _short(path), "sentences": len(sentences), "words": words}


def _command(request: TrainingRequest) -> str:
    train, dev = map(_short, request.train), _short(request.dev)
    options = ["--train", *train, "--dev", dev, "--epochs", str(request.epochs)]
    return shlex.join(["tagstudio", "train", request.parser, *options, "-o", request.folder.name])


def _short(path: Path) -> str:
    """Models get passed on, so their manifests keep only the end of a path."""
    return Path(*path.parts[-2:]).as_posix()
