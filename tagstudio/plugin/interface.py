"""What a plugin declares, and what its parsers must do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Layer, LayerValue
from tagstudio.model.supertag import Supertag
from tagstudio.model.syntax import AnyPin, Bracket, Pin, Syntax
from tagstudio.plugin.jobs import TrainingJob
from tagstudio.plugin.views import ViewSpec
from tagstudio.tag.odds import Explanation, Odds, ScoreSheet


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

    def parse(self, words: Sequence[str], pins: Sequence[AnyPin] = ()) -> Parse:
        """Return the best parse that honours the pins, or raise PinConflict."""
        if pins:
            raise TagStudioError("This parser takes no pins.")
        return next(self.parse_many([words]))

    def repair(self, syntax: Syntax, corrected: Collection[int] = ()) -> Syntax:
        """Return a valid analysis that honours the pins, or raise PinConflict.

        It differs from the baseline in as few words as it can; without one, it is the best parse.
        Tags, brackets and traces stay, except on words that change or were just `corrected`.
        """
        raise TagStudioError("This parser does not repair analyses.")

    def best_parses(self, syntax: Syntax, count: int) -> list[tuple[Syntax, float]]:
        """Return the likeliest analyses that honour this one's pins, with their probabilities."""
        raise TagStudioError("This parser gives only its best parse.")

    def weigh(self, syntax: Syntax) -> Odds:
        """Rank each word's supertags and heads, given the analysis's pins."""
        raise TagStudioError("This parser gives no probabilities.")

    def weigh_brackets(self, syntax: Syntax) -> list[tuple[Bracket, float]]:
        """Rank the tree's brackets and their rivals, given the analysis's pins."""
        raise TagStudioError("This parser gives no probabilities.")

    def score_sheet(self, words: Sequence[str]) -> ScoreSheet:
        raise TagStudioError("This parser gives no scores.")

    def explain(self, syntax: Syntax, wish: Sequence[Pin]) -> Explanation:
        """Say why the best parse under the analysis's pins does not grant the wish."""
        raise TagStudioError("This parser cannot explain its choices.")

    def known_supertags(self) -> list[Supertag]:
        """Return the model's supertags, commonest first, and then those that it has learnt."""
        return []

    def supertag_vectors(self) -> tuple[list[Supertag], Any]:
        """Return the supertags, commonest first, and an array with the vector learnt for each."""
        raise TagStudioError("This model has learnt no supertag embeddings.")

    def learn(self, accepted: Iterable[Derivation], afresh: bool = False) -> None:  # noqa: B027
        """Let later repairs and probabilities favour what these derivations did, if it can."""


@dataclass(frozen=True, slots=True)
class Deferred:
    """Stands for the function or class `module:name`, which is imported when it is needed."""

    name: str

    def load(self) -> Any:
        return resolve_name(self.name)

    def __call__(self, *arguments: Any) -> Any:
        return self.load()(*arguments)


@dataclass(frozen=True, slots=True)
class ParserSpec:
    """A parser's description. Its functions import what they need only when called."""

    name: str
    summary: str
    layers: tuple[Layer, ...]
    load: Callable[[str | None], Parser]  # from a model's name or folder; None for the default
    default_model: str = ""  # what `Parser.model` is after `load(None)`
    pins: tuple[str, ...] = ()  # the fields of Pin that it honours
    # It may return the names of all the parsers that its model serves.
    train: Callable[[TrainingJob], Sequence[str] | None] | None = None
    variants: tuple[tuple[str, str], ...] = ()  # switches of its training, each with a caption


@dataclass(frozen=True, slots=True)
class CommandSpec:
    """`tagstudio NAME`. `load` imports a function whose parameters are annotated for Typer."""

    name: str
    summary: str
    load: Callable[[], Callable[..., None]]


@dataclass(frozen=True, slots=True)
class Plugin:
    """What a `tagstudio.plugins` entry point names."""

    parsers: tuple[ParserSpec, ...] = ()
    commands: tuple[CommandSpec, ...] = ()
    views: tuple[ViewSpec, ...] = ()
