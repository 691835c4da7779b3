"""From a training job to a model folder, for parsers that are tasks on a shared encoder."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.neural.corpus import Batcher, Corpus
from tagstudio.neural.distilling import labelled_by, reworded
from tagstudio.neural.encoders import Encoder, new_encoder
from tagstudio.neural.export import export_network, read_encoder, read_weights
from tagstudio.neural.measuring import calibrate
from tagstudio.neural.models import CHECKPOINT, HEAD_RULES, Model, write_json
from tagstudio.neural.network import Network, best_device
from tagstudio.neural.tasks import Task
from tagstudio.neural.training import Course, Schedule, TaskCourse, follow
from tagstudio.neural.tuning import freeze_pieces, loosen, rehearsed
from tagstudio.plugin.jobs import TrainingJob

_FURTHER = 300_000  # words an epoch from each treebank after the first
_REHEARSED = 1.5  # in fine-tuning instead, words from each of these for each of the first's
_FEWEST_STEPS = 60
_FEW, _LARGE = 20_000, 100_000  # words
_REWORDINGS = 3
_TAUGHT = 6  # an epoch has this many words labelled by the teacher for each gold one


class Material(NamedTuple):
    tasks: list[Task[Any]]
    gold: list[Corpus]
    dev: list[Corpus]


def train_tasks(job: TrainingJob, kinds: Sequence[type[Task[Any]]]) -> list[str]:
    """Train the first kind of task, and any other that has data. Return their names.

    A base model keeps the tasks that have no data here.
    """
    sources = [Model(kinds[0].name, name) for name in (job.base, *job.teachers) if name]
    material = prepare(job, kinds, sources)
    torch.manual_seed(job.seed)
    if job.base:
        network = _read_network(sources.pop(0), material, dropout_for(job))
        labelled = {task for corpus in material.gold for task in corpus.targets}
        material.gold[:] = rehearsed(network, material.gold, network.tasks.keys() - labelled)
        loosen(network)
    else:
        encoder = new_encoder(job.encoder, word_counts(material.gold, job.raw), dropout_for(job))
        network = network_of(encoder, material, dropout_for(job))
    taught, texts = [], [Corpus.of(job.raw)] if job.raw else []
    for number, teacher in enumerate(sources):
        job.report(f"{teacher.name} is labelling the text.")
        # Between them, the teachers label about _REWORDINGS rewordings.
        seeds = range(number, max(_REWORDINGS, len(sources)), len(sources))
        taught += teach(_read_network(teacher, material, 0), material.gold, texts, seeds)
    dev = run(job, network, material, taught)
    save(job, network, material.tasks, dev)
    return [task.name for task in material.tasks]


def prepare(
    job: TrainingJob, kinds: Sequence[type[Task[Any]]], sources: Sequence[Model]
) -> Material:
    material = Material([], [], [])
    for kind in kinds[:1] if job.supertags_only else kinds:
        variants = [chain(part, *map(kind.variants, part)) for part in job.treebanks]
        treebanks = [found for part in variants if (found := _read(job, kind, part))]
        dev = _read(job, kind, job.dev)
        is_known = all(kind.name in model.manifest["parsers"] for model in sources)
        if not (treebanks and dev and is_known):
            if kind is kinds[0]:
                raise TagStudioError(f"These files have nothing that {kind.name} can learn from.")
            if job.base and is_known:
                material.tasks.append(kind(sources[0].json(f"{kind.name}.json")))
            continue
        classes, *others = [model.json(f"{kind.name}.json") for model in sources] or [None]
        if any(other != classes for other in others):
            raise TagStudioError("These models were not trained on the same treebanks.")
        if not job.teachers:
            # Corrections that are held out may still bring supertags that their owner needs.
            parts = [*treebanks, dev] if job.base else treebanks
            classes = kind.learn([one for part in parts for _, one in part], classes)
        task = kind(json.loads(json.dumps(classes)))  # as the saved model will have them
        material.tasks.append(task)
        for number, part in enumerate(treebanks):
            material.gold.append(replace(_corpus(job, task, part), convention=number))
        material.dev.append(_corpus(job, task, dev))
        given = set(map(id, chain(*job.treebanks)))  # their variants would swell the count
        count = sum(id(sentence) in given for sentence, _ in chain(*treebanks))
        job.report(f"{kind.name}: {count:,} sentences to learn from.")
    return material


def _read(job: TrainingJob, kind: type[Task[Any]], sentences: Any) -> list[tuple[Sentence, Any]]:
    pairs = ((sentence, kind.read(sentence, job.rules)) for sentence in job.cancellable(sentences))
    return [(sentence, found) for sentence, found in pairs if found]


def _corpus(job: TrainingJob, task: Task[Any], pairs: Sequence[tuple[Sentence, Any]]) -> Corpus:
    labels = [task.targets(analysis) for _, analysis in pairs]
    if job.supertags_only:
        labels = [{name: one[name] for name in ("supertags", "tags")} for one in labels]
    return Corpus.of([sentence.words for sentence, _ in pairs]).labelled(task.name, labels)


def word_counts(gold: Sequence[Corpus], raw: Sequence[Sequence[str]]) -> Counter[str]:
    """A treebank's words count for more than raw text's: they are what the model is for."""
    counts = Counter(chain.from_iterable(raw))
    for corpus in gold:
        seen = np.bincount(corpus.tokens.numpy(), minlength=len(corpus.types)) * (8 if raw else 1)
        counts.update(dict(zip(corpus.types, seen.tolist(), strict=True)))
    return counts


def dropout_for(job: TrainingJob) -> float:
    return 0.07 if job.teachers else 0.25 if job.encoder in (None, "bilstm", "kasai") else 0.15


def network_of(encoder: Encoder, material: Material, dropout: float) -> Network:
    sizes = encoder.width, encoder.sizes.head, min(dropout, 0.15)
    heads = {task.name: task.head(*sizes) for task in material.tasks}
    conventions = 1 + max(corpus.convention for corpus in material.gold)
    return Network(encoder, heads, conventions).to(best_device())


def _read_network(model: Model, material: Material, dropout: float) -> Network:
    network = network_of(read_encoder(model, dropout), material, dropout)
    for name, head in network.tasks.items():
        read_weights(head, model.folder / f"{name}.onnx")
    return network


def teach(
    teacher: Network, gold: Sequence[Corpus], raw: Sequence[Corpus], seeds: Sequence[int]
) -> list[Corpus]:
    """Label the raw text, the treebanks' text for every task, and rewordings of the latter."""
    device = best_device()
    own = [labelled_by(teacher, corpus, device) for corpus in gold]
    others = [*raw, *(reworded(corpus, seed) for corpus in own for seed in seeds)]
    return own + [labelled_by(teacher, corpus, device) for corpus in others]


def run(
    job: TrainingJob, network: Network, material: Material, taught: Sequence[Corpus]
) -> list[Batcher]:
    """Train the network, and return the development data as it reads it."""

    def batchers(corpora: Sequence[Corpus]) -> list[Batcher]:
        return [Batcher(corpus, network.encoder.lexicon, best_device()) for corpus in corpora]

    words = sum(len(corpus.tokens) for corpus in material.gold)
    first = sum(len(corpus.tokens) for corpus in material.gold if not corpus.convention)
    further = _REHEARSED * first if job.base else _FURTHER
    share = min(1, _TAUGHT * words / max(1, sum(len(corpus.tokens) for corpus in taught)))
    gold, dev = batchers(material.gold), batchers(material.dev)
    if too_long := sum(len(one.corpus.lengths) - len(one.usable) for one in gold):
        job.report(f"Sentences too long for this encoder to learn from: {too_long:,}.")
    if not all(len(one.usable) for one in (*gold, *dev)):
        raise TagStudioError("In one of these files, every sentence is too long to learn from.")
    train = [(one, share) for one in batchers(taught)]
    for one in gold:
        train.append(
            (one, min(1, further / len(one.corpus.tokens)) if one.corpus.convention else 1)
        )
    if job.base or (words < _LARGE and not taught):
        freeze_pieces(network)
    schedule = schedule_for(job, network.encoder, first if job.base else words)
    job.report(f"Training on the {best_device().type.upper()}.")
    described = [[task.classes for task in material.tasks], words, schedule.batch]
    described += [Path(name or "").name for name in (job.base, job.encoder)]
    described += [len(taught), job.supertags_only, job.seed]
    _follow(job, TaskCourse(network, train, dev, schedule), schedule, described)
    calibrate(network, dev)
    return dev


def train_course(
    job: TrainingJob, course: Course[Any], epochs: int, batch: int, described: object
) -> None:
    """Train a network that is no task on an encoder. `described` identifies its data, as JSON."""
    schedule = Schedule(job.epochs or epochs, job.minutes, batch, 0, 0, job.seed)
    _follow(job, course, schedule, [described, job.seed])


def _follow(job: TrainingJob, course: Course[Any], schedule: Schedule, described: object) -> None:
    fingerprint = hashlib.sha256(json.dumps(described).encode()).hexdigest()
    follow(course, schedule, job.folder / CHECKPOINT, fingerprint, job.report, job.curve)


def schedule_for(job: TrainingJob, encoder: Encoder, words: int) -> Schedule:
    largest = 1_000 if best_device().type == "cpu" else 8_000 if job.teachers else 3_000
    batch = max(250, min(largest, words // 50))
    epochs = job.epochs or (20 if words > _LARGE else 40)
    if job.base:  # with more passes over a few sentences, it gets worse on others
        batch = min(batch, max(60, words // 8))
        epochs = job.epochs or max(8, _FEWEST_STEPS * batch // words)
    if job.base and encoder.pretrained and not job.teachers and words < _FEW:
        # New classes must be learnt quickly, but at that rate the lower layers would forget.
        return Schedule(epochs, job.minutes, batch, 3e-4, 6e-5, job.seed, class_rate=2e-3)
    if encoder.pretrained and job.teachers:
        rates = 1.5e-3, 5e-4
    elif job.base and not job.teachers:
        rates = 1e-3 if encoder.pretrained else 1.5e-3, 1e-4
    elif encoder.pretrained:
        rates = 1e-3, 8e-5 if encoder.width > 512 else 2e-4
    else:
        rates = 1.5e-3 if encoder.width > 512 else 4e-3, 0
    return Schedule(epochs, job.minutes, batch, *rates, job.seed)


def save(
    job: TrainingJob, network: Network, tasks: Sequence[Task[Any]], dev: Sequence[Batcher]
) -> None:
    export_network(network, dev, job.folder)
    for task in tasks:
        write_json(job.folder / f"{task.name}.json", task.classes)
    (job.folder / HEAD_RULES).write_bytes(job.rules.source.encode())
