"""Model folders: weights, vocabularies and a manifest. Nothing is pickled."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tagstudio.model.errors import TagStudioError
from tagstudio_resources import FOLDER

FORMAT = 1
MANIFEST = "manifest.json"
ENCODER = "encoder"
HEAD_RULES = "head_rules.toml"
CHECKPOINT = "checkpoint.safetensors"


def bundled_models(parser: str | None = None) -> dict[str, Path]:
    folders = sorted(manifest.parent for manifest in (FOLDER / "models").glob(f"*/{MANIFEST}"))
    return {at.name: at for at in folders if not parser or parser in read_manifest(at)["parsers"]}


def read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise TagStudioError(f"{folder}: this model needs a newer TAG Studio.")
        if not (isinstance(manifest["parsers"], list) and isinstance(manifest["sha256"], dict)):
            raise TypeError
    except (KeyError, TypeError, ValueError, RecursionError):
        raise TagStudioError(f"{folder}: this model's manifest is damaged.") from None
    return manifest


def serves(name_or_folder: str, parser: str) -> bool:
    """Whether to try a model for a parser. A missing one is tried, so that its absence is said."""
    folder = bundled_models().get(name_or_folder, Path(name_or_folder))
    return not (folder / MANIFEST).is_file() or parser in read_manifest(folder)["parsers"]


def edition_of(name_or_folder: str | None) -> int:
    """Return what changes when a folder gets a new model, for those who keep one loaded."""
    try:
        return Path(name_or_folder, MANIFEST).stat().st_mtime_ns if name_or_folder else 0
    except OSError:
        return 0


class Model:
    """A model folder that has been checked against its manifest."""

    def __init__(self, parser: str, name_or_folder: str | Path) -> None:
        self.folder = bundled_models().get(str(name_or_folder), Path(name_or_folder))
        if not (self.folder / MANIFEST).is_file():
            raise TagStudioError(
                f'There is no model "{name_or_folder}". Give a folder that training finished, '
                f"or a bundled {parser} model: {', '.join(bundled_models(parser))}."
            )
        self.name = self.folder.resolve().name
        self.manifest = read_manifest(self.folder)
        if parser not in self.manifest["parsers"]:
            serves = " and ".join(map(str, self.manifest["parsers"]))
            raise TagStudioError(f"{name_or_folder}: this is a model for {serves}, not {parser}.")
        present = _digests(self.folder, list(self.manifest["sha256"]))
        for name, digest in self.manifest["sha256"].items():
            if present.get(name) != digest:
                fault = "has changed since training" if name in present else "is missing"
                raise TagStudioError(f"{self.folder}: this model is damaged: {name} {fault}.")

    def read(self, name: str) -> bytes:
        if name not in self.manifest["sha256"]:
            raise TagStudioError(f"{self.folder}: this model is damaged: it lists no {name}.")
        return (self.folder / name).read_bytes()

    def json(self, name: str) -> Any:
        return json.loads(self.read(name))

    def head_rules(self) -> str:
        return self.read(HEAD_RULES).decode()

    def session(self, name: str) -> Any:
        """Return an onnxruntime session. Sentences are too small to gain from more threads."""
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        options.enable_mem_pattern = False  # it would keep a plan for every sentence length
        return onnxruntime.InferenceSession(
            self.read(f"{name}.onnx"), options, providers=["CPUExecutionProvider"]
        )


def write_json(path: Path, data: Any) -> None:
    path.write_bytes(json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode())


def write_manifest(folder: Path, parsers: Sequence[str], description: Mapping[str, Any]) -> None:
    """Mark the folder as a finished model."""
    names = {path.name for path in folder.iterdir() if path.suffix != ".part"}
    digests = _digests(folder, sorted(names - {MANIFEST, CHECKPOINT}))
    manifest = {"format": FORMAT, "parsers": list(parsers), **description, "sha256": digests}
    text = json.dumps(manifest, indent=2, ensure_ascii=False) + "\n"
    (folder / MANIFEST).write_bytes(text.encode())


def _digests(folder: Path, names: Sequence[str]) -> dict[str, str]:
    there = {path.name for path in folder.iterdir() if path.is_file()}
    return {n: hashlib.sha256((folder / n).read_bytes()).hexdigest() for n in names if n in there}
