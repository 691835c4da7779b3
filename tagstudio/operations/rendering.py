"""Drawing one view of a sentence, for the window and the command line alike."""

from enum import StrEnum, auto
from pathlib import Path
from typing import cast

from tagstudio import drawing
from tagstudio.addresses import shown
from tagstudio.amr.differences import overlay
from tagstudio.drawing import GraphNotes, Measure, Notes, Scene, estimate_width
from tagstudio.formats import ReadOptions
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.graph import Graph
from tagstudio.model.roles import Roles
from tagstudio.model.sentence import Layer, Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree
from tagstudio.operations.files import is_project
from tagstudio.operations.sources import read_sentences
from tagstudio.tag import HeadRules, derive


class View(StrEnum):
    SUPERTAGS = auto()
    DERIVATION = auto()
    TREE = auto()
    DEPENDENCIES = auto()
    ROLES = auto()
    GRAPH = auto()
    FEATURES = auto()

    @classmethod
    def of(cls, layer: Layer) -> "View":
        """Return the view that a layer is edited in."""
        return cls.TREE if layer == "syntax" else cls(layer)

    @property
    def layer(self) -> Layer:
        if self in (View.DEPENDENCIES, View.ROLES):
            return cast(Layer, self.value)
        return "graph" if self in (View.GRAPH, View.FEATURES) else "syntax"


class NothingToDraw(TagStudioError):
    """The sentence lacks what a view shows."""


def views_of(sentence: Sentence) -> list[View]:
    """List the views that a sentence can be drawn in, the most telling first."""
    return [view for view in View if _lack(sentence, view) is None]


def scene_for(
    sentence: Sentence,
    view: View | str | None = None,
    measure: Measure = estimate_width,
    rules: HeadRules | None = None,
    notes: Notes | None = None,
) -> Scene:
    """Draw a view, by default the first that the sentence has. `notes` mark its supertags."""
    if view is None:
        view = next(iter(views_of(sentence)), View.SUPERTAGS)
    view = View(view)
    if lack := _lack(sentence, view):
        raise NothingToDraw(lack)
    match view, sentence.layers[view.layer]:
        case View.SUPERTAGS, Syntax() as syntax:
            return drawing.supertags_scene(derive(syntax, rules), measure, notes)
        case View.DERIVATION, Syntax() as syntax:
            return drawing.derivation_scene(derive(syntax, rules), measure)
        case _, Syntax(tree=Tree() as tree):
            return drawing.tree_scene(tree, measure)
        case _, Dependencies() as dependencies:
            return drawing.dependencies_scene(dependencies, measure)
        case _, Roles() as roles:
            return drawing.roles_scene(roles, measure)
        case View.FEATURES, Graph() as graph:
            return drawing.features_scene(graph, measure)
        case _, Graph() as graph:
            return drawing.graph_scene(graph, measure)
    raise AssertionError("a view that lacks nothing can be drawn")


def pair_nodes(first: Graph, second: Graph) -> tuple[dict[str, str], float]:
    """Return Smatch's mapping from the first graph's variables to the second's, and its score."""
    from tagstudio.analysis.smatch import match_graphs  # numba is slow to load

    match = match_graphs(first, second)
    return match.mapping, match.f1


def overlay_scene(
    first: Graph, second: Graph, view: View | str | None = None, measure: Measure = estimate_width
) -> Scene:
    """Draw two graphs as one, marking what the second removes, adds and changes."""
    graph, marks = overlay(first, second, pair_nodes(first, second)[0])
    draw = drawing.features_scene if view == View.FEATURES else drawing.graph_scene
    return draw(graph, measure, GraphNotes(marks=marks))


def sentence_at(source: Path, number: int, options: ReadOptions | None = None) -> Sentence:
    """Return a sentence by its number in the window, where an unreadable record has one too."""
    if is_project(source):
        from tagstudio.store import Project  # drawing a file should not load SQLAlchemy

        with Project.open(source) as project:
            if number > project.count():
                raise _beyond(source, number, project.count())
            view = project.view(number)
        if view.problem:
            raise view.problem
        return view.sentence
    count = 0

    def pass_over(problem: FormatError) -> None:
        nonlocal count
        count += 1
        if count == number:
            raise problem

    for sentence in read_sentences(source, options, pass_over):
        count += 1
        if count == number:
            return sentence
    raise _beyond(source, number, count)


def _beyond(source: Path, number: int, count: int) -> NothingToDraw:
    return NothingToDraw(f"{shown(source)}: there is no sentence {number:,}; it holds {count:,}.")


def _lack(sentence: Sentence, view: View) -> str | None:
    """Say why a view cannot be drawn, if it cannot."""
    if view.layer not in sentence.layers:
        advice = " Parse it first." if view.layer == "syntax" else ""
        return f"This sentence has no {view.layer}.{advice}"
    syntax = sentence.syntax
    if syntax is None or view.layer != "syntax":
        return None
    if view is View.TREE:
        return None if syntax.tree else "These supertags do not combine into a tree."
    if syntax.derivation or (syntax.tree and syntax.tree.tokens()):
        return None
    return "This tree has no words, so it has no derivation."
