"""From files of raw text to a model folder."""

import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save

from tagstudio.console import short_name
from tagstudio.plugin import Sentence, TagStudioError
from tagstudio.plugin.decoding import MANIFEST, write_json, write_manifest
from tagstudio_builtins.induced.classes import ROUNDS, induce_classes
from tagstudio_builtins.induced.corpus import Corpus, is_punctuation
from tagstudio_builtins.induced.decomposition import induce_space
from tagstudio_builtins.induced.parser import CLASSES, SPACES, WORDS
from tagstudio_builtins.induced.settings import USUAL, Settings
from tagstudio_builtins.induced.variants import CONTEXTS

_LITTLE = 10_000  # words
_READ, _CLASSED = 20, 30  # the percentages at which those stages end


@dataclass(frozen=True, slots=True)
class Induction:
    raw: Sequence[Path]
    folder: Path
    settings: Settings = USUAL
    licence: str = "not stated"
    credits: Sequence[str] = ()

    def run(
        self,
        read: Callable[[Path], Iterable[Sentence]],
        report: Callable[[str], None],
        progress: Callable[[int, int | None], None],
    ) -> dict[str, Any]:
        """Write the model, and return what it was made of. Until the end, nothing is written."""
        self._check_folder()
        sources: list[dict[str, Any]] = []
        corpus = Corpus.of(self._sentences(read, sources, report, progress))
        made = {name: sum(each[name] for each in sources) for name in ("sentences", "words")}
        if all(map(is_punctuation, corpus.words)):
            raise TagStudioError("There are no words to induce a parser from.")
        self.folder.mkdir(parents=True, exist_ok=True)
        if made["words"] < _LITTLE:
            report(f"Expect poor parses from fewer than {_LITTLE:,} words.")

        report("Finding the word classes.")
        rounds = count(1)
        classes = induce_classes(
            corpus, lambda: progress(_READ + (_CLASSED - _READ) * next(rounds) // ROUNDS, 100)
        )
        arrays, done = dict[str, np.ndarray](), _CLASSED

        def advance(share: float) -> None:
            progress(done + int(share * (100 - _CLASSED) / len(CONTEXTS)), 100)

        for context in CONTEXTS:
            report(f"Making the {context} space.")
            space = induce_space(corpus, context, self.settings, advance)
            arrays |= space.arrays(context)
            done += (100 - _CLASSED) // len(CONTEXTS)

        write_json(self.folder / CLASSES, asdict(classes))
        write_json(self.folder / WORDS, space.words)
        (self.folder / SPACES).write_bytes(save(arrays))
        origin = {"licence": self.licence, "credits": list(self.credits), "train": sources}
        write_manifest(self.folder, ["induced"], origin | {"command": self._command()})
        return made | {"unigrams": len(space.words) - 1, "bigrams": len(space.bigrams)}

    def _check_folder(self) -> None:
        """An earlier induced model may be replaced, even a half-written one. Nothing else may."""
        if self.folder.is_dir():
            names = {path.name for path in self.folder.iterdir() if not path.name.startswith(".")}
            if names and not {CLASSES} <= names <= {CLASSES, WORDS, SPACES, MANIFEST}:
                raise TagStudioError(f"{self.folder}: this holds other files. Give a new folder.")
        elif self.folder.exists():
            raise TagStudioError(f"{self.folder}: this is a file. Give a new folder.")

    def _sentences(
        self,
        read: Callable[[Path], Iterable[Sentence]],
        sources: list[dict[str, Any]],
        report: Callable[[str], None],
        progress: Callable[[int, int | None], None],
    ) -> Iterator[Sequence[str]]:
        """Yield every file's words, and describe each file in `sources`."""
        for path in self.raw:
            sentences = words = 0
            for sentence in read(path):
                if sentences % 1000 == 0:
                    progress(_READ * len(sources) // len(self.raw), 100)
                sentences, words = sentences + bool(sentence.words), words + len(sentence.words)
                yield sentence.words
            sources.append({"file": short_name(path), "sentences": sentences, "words": words})
            report(f"Read {short_name(path)}: {sentences:,} sentences, {words:,} tokens.")

    def _command(self) -> str:
        words = ["tagstudio", "induce", *map(short_name, self.raw)]
        for name, value, usual in zip(Settings._fields, self.settings, USUAL, strict=True):
            words += [f"--{name.replace('_', '-')}", str(value)] * (value != usual)
        return shlex.join([*words, "-o", self.folder.name])
