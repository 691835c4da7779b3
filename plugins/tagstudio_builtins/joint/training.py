"""Training the joint parser on treebanks."""

import hashlib
import json
from collections.abc import Sequence

import numpy as np
import torch

from tagstudio.plugin import (
    Derivation,
    Sentence,
    TagStudioError,
    TrainingJob,
    derive,
    placements,
)
from tagstudio.plugin.decoding import label_number
from tagstudio.plugin.training import IGNORED, Example, export_network, fit, write_vocabulary
from tagstudio_builtins.joint.classes import Classes, Outputs
from tagstudio_builtins.joint.marks import functions_of, interior_of, name_interior
from tagstudio_builtins.joint.network import JointNetwork


def train(job: TrainingJob) -> None:
    treebanks = [_derivations(job, sentences) for sentences in job.treebanks]
    dev = _derivations(job, job.dev)
    if not all(treebanks) or not dev:
        raise TagStudioError("The joint parser learns from trees, and one of these files has none.")
    classes = Classes.learn([derivation for treebank in treebanks for derivation in treebank])
    numbering = _Numbering(classes)
    examples = [
        numbering.example(derivation, number)
        for number, treebank in enumerate(treebanks)
        for derivation in treebank
    ]
    job.report(f"Training on {len(examples):,} trees, with {len(classes.supertags):,} supertags.")
    vocabulary = classes.to_json()
    torch.manual_seed(0)
    network = JointNetwork(classes, len(treebanks))
    fit(
        network,
        examples,
        [numbering.example(derivation, 0) for derivation in dev],
        job.folder,
        epochs=job.epochs,
        fingerprint=hashlib.sha256(json.dumps([vocabulary, len(treebanks)]).encode()).hexdigest(),
        report=job.report,
    )
    features = torch.from_numpy(classes.lexicon.encode(["Any", "words", "do"]))
    inputs = {"features": features[None], "treebank": torch.tensor([0])}
    export_network(network, inputs, Outputs._fields, job.folder)
    write_vocabulary(job.folder, vocabulary, job.rules.source)


def _derivations(job: TrainingJob, sentences: Sequence[Sentence]) -> list[Derivation]:
    derivations = (
        derive(sentence.syntax, job.rules)
        for sentence in sentences
        if sentence.words and sentence.syntax and not sentence.syntax.unfinished
    )
    # Several roots under the outer bracket are a slip that the parser should not learn.
    return [d for d in derivations if all(tag.root.category != "TOP" for tag in d.supertags)]


class _Numbering:
    def __init__(self, classes: Classes) -> None:
        self.lexicon = classes.lexicon
        self.numbers = {
            name: {value: number for number, value in enumerate(getattr(classes, name))}
            for name in ("supertags", "tags", "functions", "interiors", "placements")
        }

    def example(self, derivation: Derivation, treebank: int) -> Example:
        entries, wishes = derivation.entries, placements(derivation)
        values: dict[str, Sequence[object]] = {
            "supertags": derivation.supertags,
            "tags": [entry.pos for entry in entries],
            "functions": [functions_of(entry) for entry in entries],
            "interiors": [name_interior(interior_of(entry)) for entry in entries],
            "placements": [wishes.get(token) for token in range(1, len(entries) + 1)],
        }
        targets = {
            name: [self.numbers[name].get(value, IGNORED) for value in column]
            for name, column in values.items()
        }
        targets["heads"] = list(derivation.heads)
        targets["labels"] = [label_number(label) for label in derivation.labels]
        targets["treebank"] = [treebank]
        example = {name: np.array(column, np.int64) for name, column in targets.items()}
        return example | {"features": self.lexicon.encode(derivation.words)}
