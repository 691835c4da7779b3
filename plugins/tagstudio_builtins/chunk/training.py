"""`tagstudio train chunk`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import torch
from safetensors.torch import save
from torch import Tensor

from tagstudio.plugin import Sentence, TagStudioError, TrainingJob, Tree
from tagstudio.plugin.decoding import (
    Model,
    WordLexicon,
    frequent,
    write_json,
)
from tagstudio.plugin.training import read_encoder, rounded, train_course
from tagstudio_builtins.chunk.course import Chunking, examples_of
from tagstudio_builtins.chunk.design import DESIGN, WEIGHTS, Design
from tagstudio_builtins.chunk.learning import first_weights
from tagstudio_builtins.chunk.levels import Chunk, chunks_of, common_labels
from tagstudio_builtins.chunk.network import SCALE, read_weights

Trees = list[tuple[Tree, list[Chunk]]]
_LENDER = "fast"  # the bundled model whose word vectors an English treebank gets
_ENGLISH = 0.8  # the share of a treebank's words that it must know
_LARGE = 100_000  # words
_MOST_LABELS = 120  # the transitions grow with the square


def train(job: TrainingJob) -> None:
    if job.encoder or job.teachers:
        raise TagStudioError("The chunk parser takes no encoder or teacher.")
    if job.base and job.variants:
        raise TagStudioError("--from-model keeps that model's network: leave out --variant.")
    trees, held_out = _trees(job, chain(*job.treebanks)), _trees(job, job.dev)
    if not (trees and held_out):
        raise TagStudioError("These files have no trees that chunk can learn from.")
    counts = Counter(word for tree, _ in trees for word in tree.words)
    torch.manual_seed(job.seed)
    design, weights = _continued(job, job.base, trees) if job.base else _begun(job, trees, counts)
    examples, dev = examples_of(design, trees), examples_of(design, held_out)
    if not (examples and dev):
        raise TagStudioError("These trees have no phrase labels in common with the model's.")
    job.report(f"chunk: {len(examples):,} sentences, with {design.tagset.size} chunk tags.")
    words = counts.total()
    batch = max(100, min(700, words // 100))
    course = Chunking(design, weights, examples, dev, batch)
    train_course(job, course, 12 if words > _LARGE else 20, batch, [design.to_json(), words])
    (job.folder / WEIGHTS).write_bytes(save(_shrunk(course.weights)))
    write_json(job.folder / DESIGN, design.to_json())


def _trees(job: TrainingJob, sentences: Iterable[Sentence]) -> Trees:
    trees = []
    for sentence in job.cancellable(sentences):
        syntax = sentence.syntax
        if sentence.words and syntax and syntax.tree and not syntax.unfinished:
            trees.append((syntax.tree, chunks_of(syntax.tree)))
    return trees


def _begun(
    job: TrainingJob, trees: Trees, counts: Counter[str]
) -> tuple[Design, dict[str, Tensor]]:
    lender = None if "own-vectors" in job.variants else _lender(counts)
    if lender:
        job.report(f"The word vectors are those of the model {_LENDER}, which is CC BY-SA 4.0.")
    is_large = counts.total() > _LARGE  # there, what is very rare is mostly error
    chunks = (chunk for _, chunks in trees for chunk in chunks)
    parts = (leaf.label for tree, _ in trees for leaf in tree.tokens())
    design = Design(
        lender[0] if lender else WordLexicon.learn(counts),
        frequent(parts, 10 if is_large else 1),
        common_labels(chunks, *((30, 10) if is_large else (3, 1)))[:_MOST_LABELS],
        frequent(chunks[-1].label for _, chunks in trees)[0],
        vectors=_LENDER if lender else None,
        is_window="window" in job.variants,
        has_transitions="no-transitions" not in job.variants,
        has_history="no-history" not in job.variants,
    )
    return design, first_weights(design) | (lender[1] if lender else {})


def _lender(counts: Counter[str]) -> tuple[WordLexicon, dict[str, Tensor]] | None:
    """Return the bundled encoder's lexicon and its two tables, if it knows these words."""
    encoder = read_encoder(Model("joint", _LENDER), 0)
    lexicon, weights = encoder.lexicon, encoder.state_dict()
    assert isinstance(lexicon, WordLexicon)
    known, words = set(lexicon.words), Counter({w: n for w, n in counts.items() if w.isalpha()})
    if sum(n for word, n in words.items() if word.lower() in known) <= _ENGLISH * words.total():
        return None
    tables = {"words": weights["words.table.weight"], "spellings": weights["spellings.weight"] / 2}
    return lexicon, {name: table * 0.7 / tables["words"].std() for name, table in tables.items()}


def _continued(job: TrainingJob, base: str, trees: Trees) -> tuple[Design, dict[str, Tensor]]:
    model = Model("chunk", base)
    design = Design.from_json(model.json(DESIGN))
    seen: Sequence[str] = frequent(chunk.label[0] for _, chunks in trees for chunk in chunks)
    if unknown := [category for category in seen if (category,) not in design.labels]:
        job.report(f"{model.name} keeps its labels, so it will not learn {', '.join(unknown[:8])}.")
    return design, {name: torch.from_numpy(weight) for name, weight in read_weights(model).items()}


def _shrunk(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Keep the two large tables in 8 bits, and the rest in 16."""
    small = {name: weight.detach().half() for name, weight in weights.items()}
    for name in ("words", "spellings"):
        small[name], scale = rounded(weights[name], 127)
        small[name + SCALE] = scale[:, None]
    return small
