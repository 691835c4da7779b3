"""Model folders: ONNX weights, vocabularies, head rules and a manifest. Nothing is pickled."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tagstudio.model.errors import TagStudioError
from tagstudio_resources import FOLDER

FORMAT = 1
MANIFEST = "manifest.json"
WEIGHTS = "weights.onnx"
VOCABULARY = "vocabulary.json"
HEAD_RULES = "head_rules.toml"
CHECKPOINT = "checkpoint.safetensors"
_CONTENTS = (WEIGHTS, VOCABULARY, HEAD_RULES)


def bundled_models(parser: str) -> dict[str, Path]:
    manifests = sorted((FOLDER / "models" / parser).glob(f"*/{MANIFEST}"))
    return {manifest.parent.name: manifest.parent for manifest in manifests}


class Model:
    """A model folder that has been checked against its manifest."""

    def __init__(self, parser: str, name_or_folder: str | Path) -> None:
        bundled = bundled_models(parser)
        self.folder = bundled.get(str(name_or_folder), Path(name_or_folder))
        if not (self.folder / MANIFEST).is_file():
            raise TagStudioError(
                f'There is no model "{name_or_folder}". Give a folder that `tagstudio train` '
                f"finished, or a bundled model of the {parser} parser: {', '.join(bundled)}."
            )
        self.name = self.folder.resolve().name
        self.manifest = self._checked_manifest(parser)

    def _checked_manifest(self, parser: str) -> dict[str, Any]:
        try:
            manifest = json.loads((self.folder / MANIFEST).read_bytes())
            if manifest["format"] > FORMAT:
                raise TagStudioError(f"{self.folder}: this model needs a newer TAG Studio.")
            if manifest["parser"] != parser:
                raise TagStudioError(f"{self.folder}: this is a {manifest['parser']} model.")
            for name in _CONTENTS:
                if manifest["sha256"][name] != _digest(self.folder / name):
                    raise ValueError(f"{name} has changed since training")
        except (KeyError, TypeError):
            raise TagStudioError(f"{self.folder}: this model's manifest is damaged.") from None
        except (OSError, ValueError) as error:
            raise TagStudioError(f"{self.folder}: this model is damaged: {error}.") from None
        return manifest

    def vocabulary(self) -> Any:
        return json.loads((self.folder / VOCABULARY).read_bytes())

    def head_rules(self) -> str:
        return (self.folder / HEAD_RULES).read_text(encoding="utf-8")

    def session(self) -> Any:
        """Return an onnxruntime session. Sentences are too small to gain from more threads."""
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        return onnxruntime.InferenceSession(
            (self.folder / WEIGHTS).read_bytes(), options, providers=["CPUExecutionProvider"]
        )


def write_vocabulary(folder: Path, vocabulary: Any, head_rules: str) -> None:
    text = json.dumps(vocabulary, ensure_ascii=False, separators=(",", ":"))
    (folder / VOCABULARY).write_bytes(text.encode())
    (folder / HEAD_RULES).write_bytes(head_rules.encode())


def write_manifest(folder: Path, parser: str, description: Mapping[str, Any]) -> None:
    """Mark the folder as a finished model."""
    digests = {name: _digest(folder / name) for name in _CONTENTS}
    manifest = {"format": FORMAT, "parser": parser, **description, "sha256": digests}
    text = json.dumps(manifest, indent=2, ensure_ascii=False) + "\n"
    (folder / MANIFEST).write_bytes(text.encode())


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
