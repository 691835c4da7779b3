"""What a training run was asked to do and how far it has come, kept in the model's folder."""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from tagstudio.formats import ReadOptions
from tagstudio.model.errors import TagStudioError
from tagstudio.neural.models import CHECKPOINT
from tagstudio.operations.files import writing_to
from tagstudio.tag import HeadRules

Point = tuple[float, dict[str, float]]  # the share of the training that is done, and figures
UNSTATED = "not stated"


@dataclass(frozen=True, slots=True)
class TrainingRequest:
    parser: str
    train: Sequence[Path]
    dev: Sequence[Path]  # with none, part of the first treebank is held out
    folder: Path
    epochs: int | None = None
    minutes: float | None = None
    encoder: str | None = None
    base: str | None = None
    teachers: Sequence[str] = ()
    raw: Sequence[Path] = ()
    supertags_only: bool = False
    supertags: bool = True
    seed: int = 0
    resume: bool = False
    rules: HeadRules | None = None  # by default, those of the first training source
    licence: str = UNSTATED
    credits: Sequence[str] = ()
    options: ReadOptions = field(default_factory=ReadOptions)
    imported: bool = True  # whether a project gives its imported analyses, besides accepted ones
    rival: str | None = None  # when learning from corrections, the model that it is to replace
    variants: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Journal:
    lines: Sequence[str] = ()
    curve: Sequence[Point] = ()


class Run:
    """A folder in which training has begun. Its own files go when the model is finished."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.notes = folder, folder / "unfinished"

    @property
    def is_unfinished(self) -> bool:
        return self.notes.is_dir() or (self.folder / CHECKPOINT).exists()

    def request(self) -> TrainingRequest:
        """Return the request that goes on with this run."""
        try:
            saved = json.loads((self.notes / "request.json").read_bytes())
            grammar = saved["options"].pop("grammar")
            return TrainingRequest(
                **saved
                | {name: list(map(Path, saved[name])) for name in ("train", "dev", "raw")}
                | {"options": ReadOptions(**saved["options"], grammar=grammar and Path(grammar))}
                | {"rules": saved["rules"] and HeadRules(saved["rules"])}
                | {"folder": self.folder, "resume": True}
            )
        except (FileNotFoundError, NotADirectoryError):
            raise TagStudioError(f"{self.folder} holds no unfinished training to resume.") from None
        except (AttributeError, KeyError, TypeError, ValueError):
            raise TagStudioError(f"{self.folder}: the record of this run is damaged.") from None

    @contextmanager
    def begun(self, request: TrainingRequest) -> Iterator[None]:
        """Hold the folder. A new run that stops before its first checkpoint leaves nothing."""
        is_new, was_there = not self.is_unfinished, self.folder.exists()
        self.notes.mkdir(parents=True, exist_ok=True)
        lock = self._lock()
        try:
            with lock:
                if is_new:
                    with writing_to(self.notes / "request.json") as stream:
                        stream.write(json.dumps(_as_json(request), default=_whole_path).encode())
                yield
        except BaseException:
            if is_new and not (self.folder / CHECKPOINT).exists():
                shutil.rmtree(self.notes)
                if not (was_there or any(self.folder.iterdir())):
                    self.folder.rmdir()
            raise
        shutil.rmtree(self.notes)
        (self.folder / CHECKPOINT).unlink(missing_ok=True)

    @property
    def is_idle(self) -> bool:
        with suppress(TagStudioError), self._lock() if self.notes.is_dir() else nullcontext():
            return True
        return False

    def _lock(self) -> AbstractContextManager[object]:
        from filelock import FileLock, Timeout

        try:
            return FileLock(self.notes / "lock").acquire(timeout=0)
        except Timeout:
            raise TagStudioError(f"{self.folder} is being trained just now.") from None

    def note(self, entry: str | tuple[float, Mapping[str, float]]) -> None:
        with (self.notes / "journal.jsonl").open("ab") as stream:
            stream.write(f"\n{json.dumps(entry)}".encode())

    def journal(self) -> Journal:
        lines: list[str] = []
        curve: list[Point] = []
        with suppress(FileNotFoundError):
            for line in (self.notes / "journal.jsonl").read_bytes().splitlines():
                with suppress(TypeError, ValueError):  # a kill can cut a line short
                    if isinstance(entry := json.loads(line), str):
                        lines.append(entry)
                        continue
                    done, figures = float(entry[0]), dict(entry[1])
                    while curve and curve[-1][0] > done:  # work that a kill lost is done again
                        curve.pop()
                    curve.append((done, figures))
        return Journal(lines, curve)


def _as_json(request: TrainingRequest) -> dict[str, Any]:
    """Name folders in full, since the run may be resumed from elsewhere."""

    def whole(model: str | None) -> str | None:
        return _whole_path(Path(model)) if model and Path(model).is_dir() else model

    return asdict(request) | {
        "rules": request.rules and request.rules.source,
        "encoder": whole(request.encoder),
        "base": whole(request.base),
        "teachers": list(map(whole, request.teachers)),
    }


def _whole_path(path: Path) -> str:
    return str(path.resolve()) if path.exists() else str(path)
