"""Each word's likeliest supertags, from a treebank or from a joint model's supertagger."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from tagstudio.plugin import Supertag, TagStudioError, TrainingJob
from tagstudio.plugin.decoding import Model, write_json
from tagstudio_builtins.joint.classes import Outputs
from tagstudio_builtins.joint.scoring import Scorer

# For each word, supertags with their log-probabilities, the likeliest first.
Ranking = Sequence[Sequence[tuple[Supertag, float]]]
KEPT = 20  # with so many, next to every sentence has a derivation
TAGGER_FILE = "tagger.json"
_BUNDLED = "accurate"


def certain(supertags: Iterable[str]) -> Ranking:
    """Rank one supertag a word, such as a treebank's."""
    return [[(Supertag(supertag), 0.0)] for supertag in supertags]


def likeliest(scores: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the columns of each row's best scores, and those scores, the best first."""
    count = min(count, scores.shape[1])
    columns = np.argpartition(scores, -count, axis=1)[:, -count:]
    columns = np.take_along_axis(columns, (-np.take_along_axis(scores, columns, 1)).argsort(1), 1)
    return columns, np.take_along_axis(scores, columns, 1)


def ranked(supertags: Sequence[Supertag], scores: np.ndarray) -> Ranking:
    """Rank the best of (word, supertag) log-probabilities."""
    columns, best = likeliest(scores, KEPT)
    return [
        [(supertags[column], score) for column, score in zip(*row, strict=True)]
        for row in zip(columns.tolist(), best.tolist(), strict=True)
    ]


class Supertagger(Scorer):
    """A joint model, of which only the scores for supertags go to the parser."""

    def __init__(self, model: str) -> None:
        super().__init__(model)
        self.supertags = [Supertag(supertag) for supertag in self.classes.supertags]

    def ranking(self, outputs: Outputs[np.ndarray]) -> Ranking:
        return ranked(self.supertags, outputs.supertags)

    def rank_many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Ranking]:
        return self.map(lambda _, outputs: self.ranking(outputs), sentences)


def record_tagger(job: TrainingJob) -> str:
    """Note in a model's folder which supertagger it parses with: the job's teacher, if any."""
    if len(job.teachers) > 1:
        raise TagStudioError("Name one --teacher: the joint model that will supply the supertags.")
    name = job.teachers[0] if job.teachers else _BUNDLED
    folder = Model("joint", name).folder
    name = str(folder.resolve()) if folder == Path(name) else name
    write_json(job.folder / TAGGER_FILE, name)
    return name
