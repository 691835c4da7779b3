"""A task: what one parser learns from a treebank, on a shared encoder."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from tagstudio.model.sentence import Sentence
from tagstudio.neural.corpus import UNLABELLED
from tagstudio.neural.network import Head
from tagstudio.tag import HeadRules

Analysis = TypeVar("Analysis")


class Task(ABC, Generic[Analysis]):
    """An instance knows its classes, given as JSON."""

    name: ClassVar[str]  # the parser's

    def __init__(self, classes: Any) -> None:
        self.classes = classes

    @staticmethod
    @abstractmethod
    def read(sentence: Sentence, rules: HeadRules) -> Analysis | None:
        """Return the sentence's analysis, if it has a complete one of this kind."""

    @staticmethod
    def variants(sentence: Sentence) -> Iterable[Sentence]:
        """Yield the same analysis of other ways to tokenise the sentence."""
        return ()

    @staticmethod
    @abstractmethod
    def learn(analyses: Sequence[Analysis], base: Any = None) -> Any:
        """Return the classes. Those of a base model keep their numbers."""

    @abstractmethod
    def targets(self, analysis: Analysis) -> Mapping[str, Sequence[int]]:
        """Return each word's gold class for each output."""

    @abstractmethod
    def head(self, width: int, size: int, dropout: float) -> Head: ...


class Numbering:
    """Gives the numbers of classes, and UNLABELLED for one that the network lacks."""

    def __init__(self, classes: Iterable[Any]) -> None:
        self._numbers = {value: number for number, value in enumerate(classes)}

    def __call__(self, values: Iterable[Any]) -> list[int]:
        return [self._numbers.get(value, UNLABELLED) for value in values]
