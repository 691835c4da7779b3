"""What a plugin is given to train on."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from tagstudio.model.sentence import Sentence
from tagstudio.tag import HeadRules

Item = TypeVar("Item")
# Takes the share of the training that is done, and any new figures. It may raise Cancelled.
Curve = Callable[[float, Mapping[str, float]], None]


def no_curve(done: float, figures: Mapping[str, float]) -> None:
    pass


@dataclass(frozen=True, slots=True)
class TrainingJob:
    """Train into `folder`, going on from a checkpoint there if there is one."""

    treebanks: Sequence[Sequence[Sentence]]  # the model follows the first one's conventions
    dev: Sequence[Sentence]
    rules: HeadRules
    folder: Path
    epochs: int | None  # None leaves it to the parser
    report: Callable[[str], None]
    base: str | None = None  # a model to start from
    encoder: str | None = None
    teachers: Sequence[str] = ()  # models whose labels to learn, besides the treebanks'
    raw: Sequence[Sequence[str]] = ()  # sentences for the teachers to label
    minutes: float | None = None  # the longest that the epochs may take
    supertags_only: bool = False
    supertags: bool = True  # whether a role labeller reads them
    seed: int = 0
    curve: Curve = no_curve
    variants: Sequence[str] = ()  # among those of the parser's `ParserSpec`

    def cancellable(self, items: Iterable[Item]) -> Iterator[Item]:
        """Yield the items, with a chance to cancel before each."""
        for item in items:
            self.curve(0, {})
            yield item
