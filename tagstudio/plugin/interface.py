"""What a plugin declares, and what its parsers must do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Layer, LayerValue, Sentence
from tagstudio.model.supertag import Supertag
from tagstudio.model.syntax import Pin, Syntax
from tagstudio.tag import HeadRules


@dataclass(frozen=True, slots=True)
class Parse:
    """A complete analysis of one sentence. `fallback` says why it is only a stand-in."""

    layers: dict[Layer, LayerValue]
    fallback: str | None = None


class Parser(ABC):
    """A parser with its model loaded. Only `parse_many` is required."""

    model: str  # the name that its proposals are stored under

    @abstractmethod
    def parse_many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
        """Yield one parse for each list of words, in order."""

    def parse(self, words: Sequence[str], pins: Sequence[Pin] = ()) -> Parse:
        """Return the best parse that honours the pins, or raise PinConflict."""
        if pins:
            raise TagStudioError("This parser takes no pins.")
        return next(self.parse_many([words]))

    def rank_supertags(
        self, words: Sequence[str], count: int
    ) -> list[list[tuple[Supertag, float]]]:
        """Return each word's likeliest supertags with their probabilities."""
        return [[] for _ in words]

    def repair(self, syntax: Syntax, corrected: Collection[int] = ()) -> Syntax:
        """Return a valid analysis that honours the pins, or raise PinConflict.

        It differs from the baseline in as few words as it can; without one, it is the best parse.
        Tags, brackets and traces stay, except on words that change or were just `corrected`.
        """
        raise TagStudioError("This parser does not repair analyses.")


@dataclass(frozen=True, slots=True)
class TrainingJob:
    """Train into `folder`, going on from a checkpoint there if there is one."""

    treebanks: Sequence[Sequence[Sentence]]  # the model follows the first one's conventions
    dev: Sequence[Sentence]
    rules: HeadRules
    folder: Path
    epochs: int
    report: Callable[[str], None]


@dataclass(frozen=True, slots=True)
class ParserSpec:
    """A parser's description. Its functions import what they need only when called."""

    name: str
    summary: str
    layers: tuple[Layer, ...]
    load: Callable[[str | None], Parser]  # from a model's name or folder; None for the default
    default_model: str = ""  # what `Parser.model` is after `load(None)`
    pins: tuple[str, ...] = ()  # the fields of Pin that it honours
    train: Callable[[TrainingJob], None] | None = None


@dataclass(frozen=True, slots=True)
class Plugin:
    """What a `tagstudio.plugins` entry point names."""

    parsers: tuple[ParserSpec, ...] = ()
