"""`tagstudio train roles`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
import torch

from tagstudio.plugin import Sentence, TagStudioError, TrainingJob
from tagstudio.plugin.decoding import Model, extended, write_json
from tagstudio.plugin.roles import is_masked, with_heads, with_spans
from tagstudio.plugin.training import read_weights, train_course
from tagstudio_builtins.roles import BUNDLED, rolesets, scoring
from tagstudio_builtins.roles.course import RATE, Network, RoleCourse
from tagstudio_builtins.roles.inputs import Inputs
from tagstudio_builtins.roles.lessons import (
    Example,
    learn_features,
    learn_labels,
    learn_rolesets,
    lesson_of,
)
from tagstudio_builtins.roles.reading import Reader
from tagstudio_builtins.supertagging.tagger import TAGGER_FILE, record_tagger

_EPOCHS = 10
_TUNING_EPOCHS, _TUNING_RATE = 6, 3e-4
_BATCH = 600  # words
_FEWEST_STEPS = 100


def train(job: TrainingJob) -> None:
    """A new model has the bundled one's rolesets, and nothing else of it."""
    if job.encoder or (job.base and (job.teachers or not job.supertags)):
        raise TagStudioError(
            "The roles parser reads the encoder of a joint model, which --teacher may name. "
            "With --from-model, it keeps that model's encoder and features."
        )
    source = Model("roles", job.base or BUNDLED)
    base = source.json(scoring.FILE) if job.base else {"labels": [], "features": {}}
    supertags = base.get("supertags", job.supertags)
    tagger = record_tagger(replace(job, teachers=[source.json(TAGGER_FILE)]) if job.base else job)
    reader = Reader(tagger, supertags)
    job.report("Parsing the sentences.")
    gold = list(_examples(job, reader, chain(*job.treebanks)))
    dev = list(_examples(job, reader, job.dev))
    if not any(each.arguments for _, roles in gold for each in roles.predicates):
        raise TagStudioError("These files have no arguments that roles can learn from.")
    job.report(
        f"roles: {sum(len(roles.predicates) for _, roles in gold):,} predicates to learn from."
    )

    known = learn_rolesets(gold, rolesets.Rolesets(source.json(rolesets.FILE)))
    labels = extended(base["labels"], learn_labels(gold))
    features = {
        part: extended(base["features"].get(part, ()), names)
        for part, names in learn_features(gold, known).items()
    }
    inputs = Inputs(features, known)
    lessons, held = ([lesson_of(*one, inputs, labels) for one in part] for part in (gold, dev))
    torch.manual_seed(job.seed)
    network = Network(lessons[0].states.shape[1], features, len(labels))
    for name, part in network.named_children() if job.base else ():
        read_weights(part, source.folder / f"{name}.onnx")

    described = {"encoder": reader.digest, "supertags": supertags, "labels": labels}
    described["features"] = features
    epochs, rate = (_TUNING_EPOCHS, _TUNING_RATE) if job.base else (_EPOCHS, RATE)
    words = sum(len(lesson.states) for lesson in lessons)
    batch = min(_BATCH, max(50, words // 30))
    epochs = max(epochs, _FEWEST_STEPS * min(batch, words) // words)
    course = RoleCourse(network, lessons, held, batch, rate)
    train_course(job, course, epochs, batch, [described, len(lessons)])
    network.export(next(lesson for lesson in lessons if lesson.asked), job.folder)
    write_json(job.folder / scoring.FILE, described)
    write_json(job.folder / rolesets.FILE, known.by_name)


def _examples(job: TrainingJob, reader: Reader, sentences: Iterable[Sentence]) -> Iterator[Example]:
    """Heads or spans that a corpus lacks come from its syntax, or else from our parse."""
    for sentence in job.cancellable(sentences):
        if (roles := sentence.roles) is None:
            continue
        if is_masked(sentence):
            raise TagStudioError(
                "The words of this corpus are masked. Fill them in first, with "
                "tagstudio convert FILE --words TEXT.conllu -o FILLED.jsonl."
            )
        reading = reader.read(sentence.words)
        if not (sentence.syntax or sentence.dependencies):
            sentence = replace(sentence, dependencies=reading.dependencies)
        roles = with_spans(with_heads(roles, sentence), sentence)
        yield reading._replace(states=reading.states.astype(np.float16)), roles
