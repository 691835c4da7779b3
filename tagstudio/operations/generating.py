"""Generating English from graphs, with a bundled generator or a learned one."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from safetensors.numpy import load, save

from tagstudio.generation.english.lexicon import Lexicon, Usage
from tagstudio.generation.generator import Generator
from tagstudio.generation.ngrams import LanguageModel, Trigrams
from tagstudio.generation.search import Weights
from tagstudio.neural.models import Model, edition_of, write_json
from tagstudio.operations.transducing import GENERATOR
from tagstudio_resources import FOLDER

EXTRACTED = "extracted.rules"
ACCEPTOR = "acceptor.rules"

_ENGLISH = FOLDER / "english"
_USAGE, _WEIGHTS, _TRIGRAMS = "usage.json", "weights.json", "trigrams.safetensors"


@cache
def general_english() -> tuple[Mapping[str, Any], Trigrams]:
    """The lexicon and the language model that every generator builds on."""
    lexicon = json.loads((_ENGLISH / "lexicon.json").read_bytes())
    return lexicon, Trigrams(load((_ENGLISH / _TRIGRAMS).read_bytes()))


def generator_model(model: str | None = None) -> Model:
    return Model(GENERATOR, model or GENERATOR)


@lru_cache(maxsize=2)
def _load(model: str, edition: int) -> Generator:
    stored, (lexicon, general) = generator_model(model), general_english()
    language = LanguageModel(general, Trigrams(load(stored.read(_TRIGRAMS))))
    usage, weights = Usage(**stored.json(_USAGE)), Weights(**stored.json(_WEIGHTS))
    return Generator(Lexicon(lexicon, usage), language, weights)


def load_generator(model: str | None = None) -> Generator:
    """Load the bundled generator, or one from a folder that `dag learn` wrote."""
    return _load(model or GENERATOR, edition_of(model))


def save_generator(generator: Generator, folder: Path) -> None:
    write_json(folder / _USAGE, asdict(generator.lexicon.usage))
    write_json(folder / _WEIGHTS, asdict(generator.weights))
    (folder / _TRIGRAMS).write_bytes(save(generator.language.own.arrays))


def bleu(outputs: Sequence[str], references: Sequence[str]) -> float:
    """Corpus BLEU, lowercased, with tokens as they stand between spaces."""
    from sacrebleu import BLEU

    scorer = BLEU(lowercase=True, tokenize="none", force=True)
    return float(scorer.corpus_score(outputs, [references]).score)
