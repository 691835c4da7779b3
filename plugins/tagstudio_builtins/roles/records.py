"""How a predicate was labelled, in plain values that can go to another process."""

from typing import NamedTuple

from tagstudio.plugin import Predicate, Roles, Supertag
from tagstudio_builtins.roles.parser import Decision
from tagstudio_builtins.roles.reading import Reading
from tagstudio_builtins.roles.scoring import Scorer
from tagstudio_builtins.roles.spans import marked

NONE = "none"
SLIGHT = 0.005  # a lower probability would be shown as 0%


class Candidate(NamedTuple):
    token: int
    path: str  # from the predicate, in the dependency tree
    supertag: Supertag | None
    role: str  # that it was given
    gold: str
    roles: tuple[tuple[str, float], ...]  # with their probabilities, the likeliest first

    @property
    def chance(self) -> float:
        return dict(self.roles).get(self.role, 0)

    @property
    def rival(self) -> tuple[str, float | str]:
        """The likeliest other role with its percentage, or blanks if none has a chance."""
        others = ((role, 100 * p) for role, p in self.roles if role != self.role and p >= SLIGHT)
        return next(others, ("", ""))


class Record(NamedTuple):
    predicate: Predicate
    senses: list[tuple[str, str, float]]  # with meanings and probabilities, the likeliest first
    candidates: list[Candidate]  # the first is the predicate
    meanings: dict[str, str]  # of the chosen sense's numbered roles
    gold: Predicate | None
    wrong: list[tuple[int, ...]]  # the keys of its bars that the gold roles lack


def record_of(decision: Decision, reading: Reading, scorer: Scorer, gold: Roles | None) -> Record:
    predicate, question, scores = decision
    right = gold.predicate_at(predicate.token) if gold else None
    own, wanted = _labels(predicate), _labels(right) if right else {}
    labels, rolesets = [label or NONE for label in scorer.labels], scorer.rolesets
    candidates = [
        Candidate(
            word.place + 1,
            " ".join(path),
            reading.tagged[word.place].supertag if reading.tagged else None,
            own.get(word.place + 1, NONE),
            wanted.get(word.place + 1, NONE),
            tuple(sorted(zip(labels, row, strict=True), key=lambda pair: -pair[1])),
        )
        for (word, path), row in zip(question.candidates, scores.roles.tolist(), strict=True)
    ]
    chances = zip(question.senses, scores.senses.tolist(), strict=True)
    senses = [(name, rolesets.get(name).meaning, chance) for name, chance in chances]
    roles = rolesets.get(predicate.roleset).roles
    wrong: list[tuple[int, ...]] = [
        (predicate.token, index)
        for index, each in enumerate(predicate.arguments)
        if right and wanted.get(each.head) != each.label
    ]
    if gold and not (right and right.roleset in ("", predicate.roleset)):
        wrong.append((predicate.token,))
    meanings = {f"ARG{number}": meaning for number, (_, meaning) in roles.items()}
    senses.sort(key=lambda sense: -sense[2])
    return Record(predicate, senses, candidates, meanings, right, wrong)


def _labels(predicate: Predicate) -> dict[int | None, str]:
    return {each.head: each.label for each in marked(predicate)}
