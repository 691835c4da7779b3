"""Annotated sentences as the network's inputs and the answers that it should give."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tagstudio.plugin import Roles
from tagstudio.plugin.decoding import frequent
from tagstudio_builtins.roles.features import alias_of, senses_of, word_features
from tagstudio_builtins.roles.inputs import Asked, Inputs, Question, named, question
from tagstudio_builtins.roles.reading import Reading
from tagstudio_builtins.roles.rolesets import Rolesets
from tagstudio_builtins.roles.spans import edges, extents, marked

Example = tuple[Reading, Roles]
UNKNOWN = -100  # the answer that torch's losses pass over
_OFTEN = {"words": 2, "pairs": 6, "senses": 1}


class Answers(NamedTuple):
    roles: np.ndarray  # (candidate,): 0 for none
    rolesets: np.ndarray  # (predicate,)
    arguments: np.ndarray  # (argument,): which candidate each argument with a span is
    spans: np.ndarray  # (argument, 2)
    kinds: np.ndarray  # (argument, word, 2, 2)


class Lesson(NamedTuple):
    states: np.ndarray
    features: np.ndarray
    is_predicate: np.ndarray
    asked: tuple[Asked, Answers] | None  # None without predicates


def learn_rolesets(examples: Sequence[Example], known: Rolesets) -> Rolesets:
    uses = ((r.words[p.token - 1], p.roleset) for r, roles in examples for p in roles.predicates)
    return known.with_aliases(
        (name, alias_of(word)) for word, name in uses if name and name not in senses_of(word, known)
    )


def learn_labels(examples: Sequence[Example]) -> list[str]:
    predicates = (predicate for _, roles in examples for predicate in roles.predicates)
    return ["", *frequent(each.label for p in predicates for each in marked(p))]


def learn_features(examples: Sequence[Example], rolesets: Rolesets) -> dict[str, list[str]]:
    counts = {part: Counter[str]() for part in _OFTEN}
    for reading, roles in examples:
        questions = [question(reading, rolesets, each.token) for each in roles.predicates]
        rows = named(reading, rolesets, questions) | {"words": word_features(reading, rolesets)}
        for part, counted in counts.items():
            counted.update(name for row in rows[part] for name in row)
    return {
        part: [name for name, count in counted.items() if count >= _OFTEN[part]]
        for part, counted in counts.items()
    }


def lesson_of(reading: Reading, roles: Roles, inputs: Inputs, labels: Sequence[str]) -> Lesson:
    is_predicate = np.zeros(len(reading.words), np.float32)
    is_predicate[[each.token - 1 for each in roles.predicates]] = 1
    asked = None
    if questions := [question(reading, inputs.rolesets, each.token) for each in roles.predicates]:
        asked = inputs.asked(reading, questions), _answers(reading, roles, questions, labels)
    return Lesson(reading.states, inputs.words(reading), is_predicate, asked)


def _answers(
    reading: Reading, gold: Roles, questions: Sequence[Question], labels: Sequence[str]
) -> Answers:
    roles: list[int] = []
    rolesets, arguments, spans, kinds, subtrees = [], [], [], [], extents(reading.words)
    for predicate, (near, senses) in zip(gold.predicates, questions, strict=True):
        name, by_head = predicate.roleset, {each.head: each for each in marked(predicate)}
        rolesets.append(list(senses).index(name) if name in senses else UNKNOWN)
        for word, path in near:
            argument = by_head.get(word.place + 1) if path else None
            if argument and argument.span:
                described = edges(word, predicate.token - 1, subtrees)
                span = [token - 1 for token in argument.span]
                if described[span, [0, 1], 0].all():
                    arguments.append(len(roles))
                    spans.append(span)
                    kinds.append(described)
            label = argument.label if argument else ""
            roles.append(labels.index(label) if label in labels else UNKNOWN)
    return Answers(
        np.array(roles),
        np.array(rolesets),
        np.array(arguments, np.int64),
        np.array(spans, np.int64).reshape(-1, 2),
        np.array(kinds, np.int8).reshape(-1, len(reading.words), 2, 2),
    )


def joined(lessons: Sequence[Lesson]) -> Lesson:
    """Make one lesson of several, as if their words were one sentence."""
    states, features, is_predicate = (np.concatenate([one[n] for one in lessons]) for n in range(3))
    questions, answers, word, candidate = [], [], 0, 0
    for lesson in lessons:
        if lesson.asked:
            asked, own = lesson.asked
            kinds = np.zeros((len(own.kinds), len(states), 2, 2), np.int8)
            kinds[:, word : word + len(lesson.states)] = own.kinds
            questions.append(asked._replace(places=asked.places + word))
            answers.append((*own[:2], own.arguments + candidate, own.spans + word, kinds))
            candidate += len(asked.places)
        word += len(lesson.states)
    if not questions:
        return Lesson(states, features, is_predicate, None)
    asked = Asked._make(map(np.concatenate, zip(*questions, strict=True)))
    own = Answers._make(map(np.concatenate, zip(*answers, strict=True)))
    return Lesson(states, features, is_predicate, (asked, own))
