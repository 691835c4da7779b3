"""Learning from graphs: align them, turn them into lessons, and train the four networks."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from tagstudio.plugin.graphs import Aligner, Graph
from tagstudio_builtins.amr.drafting import Drafting
from tagstudio_builtins.amr.knowledge import Knowledge
from tagstudio_builtins.amr.linking import plain_role
from tagstudio_builtins.amr.memory import facts_of, keys_of
from tagstudio_builtins.amr.network import Lesson, Rows, Trainer
from tagstudio_builtins.amr.reading import Reading
from tagstudio_builtins.amr.rules import apply_rules
from tagstudio_builtins.amr.senses import Senses
from tagstudio_builtins.amr.sketch import CONSTANT, NAMED, NOTHING, Numbers, Sketch, sketch_of

_BATCH = 8
_MOST_ROLES = 150

Facts = list[tuple[str, str]]


def aligned(
    aligner: Aligner, reading: Reading, graph: Graph, senses: Senses
) -> tuple[Graph, Sketch]:
    """Align a graph to a reading's words, with the rules' sketch as a hint. Return both."""
    ruled = apply_rules(reading.words, senses, {})
    hints = [
        (n.label.removeprefix(CONSTANT), n.place + 1)
        for n in ruled.nodes
        if not n.label.endswith(NAMED)
    ]
    return aligner.align(reading.forms, reading.to_words(graph), hints), ruled


def gold_sketch(
    aligner: Aligner, reading: Reading, graph: Graph, senses: Senses
) -> tuple[Sketch, Numbers]:
    graph, ruled = aligned(aligner, reading, graph, senses)
    sketch, numbers = sketch_of(graph, reading.forms, ruled.main_labels())
    sketch, new = sketch.in_word_order()
    return sketch, {name: new[old] for name, old in numbers.items()}


def teach(
    base: Knowledge,
    examples: Sequence[tuple[Reading, Graph]],
    epochs: int,
    after_epoch: Callable[[int, float], bool] = lambda epoch, loss: True,
    unannotated: Sequence[Reading] = (),
    seed: int = 0,
) -> Knowledge:
    """Return a copy of `base` that has learnt the examples. `after_epoch` says whether to go on.

    On `unannotated` sentences it learns to follow the rules, which is then what it does wherever
    the examples are silent.
    """
    aligner = Aligner((reading.forms, reading.to_words(graph)) for reading, graph in examples)
    sketches = [gold_sketch(aligner, *example, base.senses)[0] for example in examples]
    roles = Counter(plain_role(link.role) for sketch in sketches for link in sketch.links)
    new = [role for role, _ in roles.most_common() if role not in base.roles]
    knowledge = base.extended(new[: _MOST_ROLES - len(base.roles)])

    facts = [
        (list(facts_of(r.words, sketch)), _corrections(base, r, sketch) if base.networks else [])
        for (r, _), sketch in zip(examples, sketches, strict=True)
    ]
    for own in facts:
        _note(knowledge, *own, 1)
    lessons = []
    for (reading, _), sketch, own in zip(examples, sketches, facts, strict=True):
        # A sentence must not find its answers in the memory, or it would be trusted blindly.
        _note(knowledge, *own, -1)
        lessons.append(_lessons(Drafting(reading.words, knowledge), sketch))
        _note(knowledge, *own, 1)
    for reading in unannotated:
        drafting = Drafting(reading.words, knowledge)
        if drafting.labelling.ruled.nodes:
            lessons.append(_lessons(drafting, drafting.labelling.ruled.in_word_order()[0]))

    chance = np.random.default_rng(seed)
    trainers = {name: Trainer(network, chance) for name, network in knowledge.networks.items()}
    for epoch in range(epochs):
        order, loss = chance.permutation(len(lessons)), 0.0
        for start in range(0, len(order), _BATCH):
            pace = 1 - (epoch + start / len(order)) / epochs
            for name, trainer in trainers.items():
                loss += trainer.step(
                    [lessons[n][name] for n in order[start : start + _BATCH]], pace
                )
        if not after_epoch(epoch + 1, loss / len(lessons)):
            break
    return knowledge


def _corrections(base: Knowledge, reading: Reading, gold: Sketch) -> Facts:
    """Give each word's lemma the label that `base` missed there, or else NOTHING.

    Counting what it gets right would push that label into contexts where it knows better. A word
    without a node proves little: it may be a second mention, or misaligned.
    """
    words, labels, facts = reading.words, gold.main_labels(), []
    for word, ranked in zip(words, Drafting(words, base).labels, strict=True):
        label = labels.get(word.place, NOTHING)
        facts.append((keys_of(words, word)[1], NOTHING if label == ranked[0][0] else label))
    return facts


def _note(knowledge: Knowledge, facts: Facts, corrections: Facts, times: int) -> None:
    knowledge.memory.note(facts, times)
    if knowledge.recent:
        knowledge.recent.note(corrections, times)


def _lessons(drafting: Drafting, gold: Sketch) -> dict[str, Lesson]:
    labels = gold.main_labels()
    ruled = drafting.ruled(labels)
    keys, further = drafting.labelling.further_rows(labels, ruled)
    present = {node.key for node in gold.nodes}

    linking, roles = drafting.linking(gold.nodes, ruled), drafting.knowledge.roles
    pairs = linking.pairs()
    row_of = {
        end: 2 * n + back for n, p in enumerate(pairs) for back, end in enumerate((p, p[::-1]))
    }
    right = set()
    for source, role, target, _ in gold.links:
        if (row := row_of.get((source, target))) is not None:
            if (role := plain_role(role)) in roles:
                right.add((row, roles.index(role)))
            if (proposed := linking.proposed.get((source, target))) and proposed.role == role:
                right.add((row, 0))
    return {
        "main": _main_lesson(drafting, labels),
        "further": _lesson(further, [(row, 0) for row, key in enumerate(keys) if key in present]),
        "role": _lesson(linking.role_rows(pairs), sorted(right)),
        "top": _lesson(linking.top_rows(gold.links), [(gold.top, 0)]),
    }


def _main_lesson(drafting: Drafting, labels: dict[int, str]) -> Lesson:
    """Words whose label is not among their candidates teach nothing, and are left out."""
    candidates, rows = drafting.labelling.main_rows()
    wanted = [labels.get(place, NOTHING) for place in range(len(candidates))]
    fair = np.array([label in own for label, own in zip(wanted, candidates, strict=True)])
    kept = np.repeat(fair, rows.sizes)
    is_right = np.array(
        [x == label for label, own in zip(wanted, candidates, strict=True) for x in own]
    )
    rows = Rows(rows.features[kept], rows.prior[kept], rows.sizes[fair])
    return _lesson(rows, [(row, 0) for row in np.flatnonzero(is_right[kept]).tolist()])


def _lesson(rows: Rows, right: Sequence[tuple[int, int]]) -> Lesson:
    return Lesson(rows, np.array(right, np.int64).reshape(-1, 2))
