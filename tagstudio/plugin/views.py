"""A plugin's views. Each makes a trace and draws it; the window steps, zooms and selects."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from tagstudio.model.sentence import Sentence

if TYPE_CHECKING:
    from tagstudio.drawing import Measure, Scene, Target
    from tagstudio.plugin.interface import Parse, Parser
    from tagstudio.tag import HeadRules


@dataclass(frozen=True, slots=True)
class Field:
    """One line of a view's form.

    Its value is a string for "text" and "choice", a tuple of paths for "files", and otherwise a
    path or None. A "new folder" need not exist.
    """

    name: str
    label: str
    kind: Literal["text", "choice", "file", "files", "folder", "new folder"] = "text"
    default: str = ""
    options: tuple[str, ...] = ()
    hint: str = ""


@dataclass(frozen=True, slots=True)
class Request:
    """What a view is asked to trace."""

    sentence: Sentence  # with its imported or corrected analyses as gold, but no proposals
    parser: Parser | None  # loaded, if the view names one
    rules: HeadRules
    progress: Callable[[int, int | None], None]  # it may raise Cancelled
    # The project's imported or corrected syntax for those of the texts that have any.
    corrected: Callable[[Iterable[str]], Mapping[str, Sentence]]
    values: Mapping[str, Any] = field(default_factory=dict)  # by field name
    state: Any = None  # from the action that asked for this trace
    model: str | None = None  # the project's own, or the one named; it may serve any parser
    project: Path | None = None  # the open one, which is a source like any file


@dataclass(frozen=True, slots=True)
class Action:
    """A button that asks for the trace again, with a picklable state such as a set of pins."""

    text: str
    state: Any


class Trace(ABC):
    """A picklable record of how an answer was reached. Only `scene` is required.

    `chosen` is the target last clicked in either scene, or reached with the arrow keys.
    """

    steps: Sequence[str] = ("",)  # a short caption for each
    start: int = 0  # the step to show first
    summary: str = ""  # one line about the whole
    parse: Parse | None = None  # which the user may adopt

    @abstractmethod
    def scene(self, step: int, chosen: Target | None, measure: Measure) -> Scene: ...

    def details(self, step: int, chosen: Target | None, measure: Measure) -> Scene | None:
        """Draw what belongs beside the scene, such as the items of a chosen cell."""
        return None

    def actions(self, step: int, chosen: Target | None) -> Sequence[Action]:
        """List what can be done now. Enter and a double click do the first."""
        return ()

    def table(self) -> Sequence[Sequence[str | int | float]]:
        """Return a heading and rows, for export as CSV."""
        return ()

    def _repr_svg_(self) -> str:
        from tagstudio.drawing import estimate_width, to_svg

        return to_svg(self.scene(self.start, None, estimate_width))


@dataclass(frozen=True, slots=True)
class ViewSpec:
    """With `parser`, it shows that parser at work on a sentence. Otherwise it is an experiment."""

    name: str
    title: str
    summary: str
    trace: Callable[[Request], Trace]  # imports what it needs only when called
    parser: str = ""
    fields: tuple[Field, ...] = ()
    is_quick: bool = False  # an experiment that may run as soon as it is shown
