"""Finding predicates, choosing their senses and labelling their arguments."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tagstudio.plugin import Argument, Parse, Predicate, Roles
from tagstudio.plugin.decoding import Model
from tagstudio.plugin.roles import PARTICLE, RoleParser
from tagstudio_builtins.roles import BUNDLED
from tagstudio_builtins.roles.inputs import Question, question
from tagstudio_builtins.roles.reading import Reading
from tagstudio_builtins.roles.scoring import Scorer, Scores
from tagstudio_builtins.roles.spans import best_spans, edges, extents

_LIKELY = 0.4  # the threshold that gives the best F1 is about half that F1
_NUMBERED = re.compile(r"ARG\d")
_TOGETHER = 40  # predicates; the scores of edges grow with their number times the words'


class Decision(NamedTuple):
    """A finished predicate, and what it was chosen from."""

    predicate: Predicate
    question: Question
    scores: Scores


class RoleLabeller(RoleParser):
    def __init__(self, model: str | None) -> None:
        files = Model("roles", model or BUNDLED)
        self.model, self.scorer = f"roles/{files.name}", Scorer(files)

    def parse_many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
        return (Parse({"roles": self._roles(words, None)}) for words in sentences)

    def label_many(
        self, sentences: Iterable[tuple[Sequence[str], Sequence[Predicate]]]
    ) -> Iterator[Roles]:
        return (self._roles(words, predicates) for words, predicates in sentences)

    def _roles(self, words: Sequence[str], given: Sequence[Predicate] | None) -> Roles:
        roles = Roles(tuple(words)).with_predicates(given or ())
        if not (words if given is None else given):
            return roles
        decisions, _ = self.decide(self.scorer.reader.read(words), given and roles.predicates)
        return roles.with_predicates(decision.predicate for decision in decisions)

    def decide(
        self, reading: Reading, given: Sequence[Predicate] | None = None
    ) -> tuple[list[Decision], np.ndarray]:
        """Label the given predicates, or those found. Also return each word's chance to be one."""
        vectors, chances = self.scorer.words(reading)
        if given is None:
            given = [Predicate(place + 1) for place in np.flatnonzero(chances > 0.5).tolist()]
        decisions: list[Decision] = []
        for start in range(0, len(given), _TOGETHER):
            decisions += self._decide(reading, vectors, given[start : start + _TOGETHER])
        return decisions, chances

    def _decide(
        self, reading: Reading, vectors: np.ndarray, given: Sequence[Predicate]
    ) -> Iterator[Decision]:
        scorer, subtrees = self.scorer, extents(reading.words)
        questions = [question(reading, scorer.rolesets, p.token, p.roleset) for p in given]
        answers = scorer.answers(reading, vectors, questions)
        headed = list(map(self._headed, given, questions, answers))
        arguments, kinds = [], []
        for predicate, (near, _), scores in zip(headed, questions, answers, strict=True):
            places, (first, last) = [word.place for word, _ in near], predicate.extent
            for head in _heads(predicate):
                arguments.append(scores.vectors[places.index(head)])
                nearest = first if head < first else last
                kinds.append(edges(reading.words[head], nearest - 1, subtrees))
        scored = scorer.edges(vectors, arguments, kinds) if kinds else np.empty((0, 2, 1))
        for predicate, asked, scores in zip(headed, questions, answers, strict=True):
            own, scored = np.split(scored, [len(predicate.arguments)])
            spans = zip(predicate.arguments, best_spans(_heads(predicate), own), strict=True)
            spanned = (replace(each, span=(first + 1, last + 1)) for each, (first, last) in spans)
            yield Decision(predicate.with_arguments(spanned), asked, scores)

    def _headed(self, given: Predicate, asked: Question, scores: Scores) -> Predicate:
        """Choose the sense and the arguments' heads. A particle beside the verb joins it."""
        tokens = [word.place + 1 for word, _ in asked.candidates]
        labels = best_labels(scores.roles, self.scorer.labels)
        by_token = {tokens[candidate]: label for candidate, label in labels.items()}
        first, last = given.extent
        while by_token.get(last + 1) == PARTICLE and not given.span:
            last += 1
        roleset = list(asked.senses)[scores.senses.argmax()]
        outside = (Argument(label, at) for at, label in by_token.items() if not first <= at <= last)
        span = (first, last) if first < last else None
        lemma = self.scorer.rolesets.get(roleset).file
        return Predicate(given.token, roleset, (), span, lemma).with_arguments(outside)


def _heads(predicate: Predicate) -> list[int]:
    return [argument.extent[0] - 1 for argument in predicate.arguments]


def best_labels(probabilities: np.ndarray, labels: Sequence[str]) -> dict[int, str]:
    """Give out the likely roles, surest first: one a candidate, and each numbered one once."""
    rows, columns = np.nonzero(probabilities[:, 1:] >= _LIKELY)
    chosen: dict[int, str] = {}
    for at in np.argsort(-probabilities[rows, columns + 1]):
        label = labels[columns[at] + 1]
        if not (_NUMBERED.fullmatch(label) and label in chosen.values()):
            chosen.setdefault(int(rows[at]), label)
    return chosen
