"""`tagstudio train arc-eager`."""

from collections.abc import Sequence

import numpy as np
import torch

from tagstudio.plugin import Derivation, TagStudioError, TrainingJob
from tagstudio.plugin.decoding import write_json
from tagstudio.plugin.training import train_course
from tagstudio_builtins.arc_eager import NAME
from tagstudio_builtins.arc_eager.course import Example, Transitions
from tagstudio_builtins.arc_eager.parser import SUPERTAGS, WEIGHTS
from tagstudio_builtins.arc_eager.table import Table
from tagstudio_builtins.arc_eager.transitions import observations, oracle
from tagstudio_builtins.supertagging.tagger import Supertagger, certain, record_tagger
from tagstudio_builtins.supertagging.treebanks import common_supertags, derivations

_EPOCHS = 20
_FAMILIAR = 0.7  # the share of the treebank's supertags that a suitable tagger knows


def train(job: TrainingJob) -> None:
    if job.base or job.encoder or job.raw:
        raise TagStudioError(f"{NAME} learns from treebanks alone, with no encoder or base model.")
    name = record_tagger(job)
    tagger = Supertagger(name)
    learnt, dev = derivations(job, NAME)
    supertags = [supertag for derivation in learnt for supertag in derivation.supertags]
    known = set(tagger.supertags)
    if sum(supertag in known for supertag in supertags) < _FAMILIAR * len(supertags):
        job.report(
            f"The supertagger of {name} lacks many of this treebank's supertags, so parses will be "
            "poor. Train joint on it first, and name that model with --teacher."
        )
    table = Table(common_supertags(learnt))
    job.report(f"{name} is supertagging {len(learnt):,} sentences.")
    examples = [_examples(job, part, table, tagger) for part in (learnt, dev)]
    torch.manual_seed(job.seed)
    batch = max(100, min(1_000, len(supertags) // 50))  # a small treebank needs enough steps
    course = Transitions(len(table), examples[0], examples[1], batch)
    train_course(job, course, _EPOCHS, batch, [table.supertags, len(supertags), name])
    course.network.export(job.folder / WEIGHTS)
    write_json(job.folder / SUPERTAGS, table.supertags)


def _examples(
    job: TrainingJob, gold: Sequence[Derivation], table: Table, tagger: Supertagger
) -> list[Example]:
    examples = []
    rankings = job.cancellable(tagger.rank_many(one.words for one in gold))
    for derivation, ranking in zip(gold, rankings, strict=True):
        if actions := oracle(derivation.heads, derivation.labels):
            rows, _ = table.look_up(certain(derivation.supertags))
            seen = observations(len(ranking), np.array(actions))
            examples.append(Example(rows[:, :1], *table.look_up(ranking), seen))
    if not examples:
        raise TagStudioError(f"{NAME} cannot learn from derivations whose arcs all cross.")
    return examples
