"""Replacing a project's proposals with those of its present model."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, cast

from tagstudio.model.dependencies import Dependencies
from tagstudio.model.sentence import Layer, LayerValue, Sentence
from tagstudio.model.syntax import Pin, PinConflict
from tagstudio.model.tree import Tree
from tagstudio.operations.dependency_parsing import PARSER
from tagstudio.operations.parsing import choose_model, default_parser, spaced, with_parse
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.plugin.discovery import DEFAULT_PARSER
from tagstudio.store import Project, SentenceView

if TYPE_CHECKING:
    from tagstudio.plugin.dependencies import DependencyParser  # it loads numba

_PARSERS: dict[Layer, str] = {"syntax": DEFAULT_PARSER, "dependencies": PARSER}
_TOGETHER = 50  # sentences in a transaction: short, since the window may be editing


def refresh_proposals(path: Path, progress: Progress = no_progress) -> int:
    """Parse again wherever the parser's guess is shown or being corrected. Return how often.

    Only proposals are written. One for a sentence in progress honours that sentence's pins.
    """
    refreshed = set()
    with Project.open(path) as project:
        choose_model(project.setting("model"))
        views = tracked(project.views(), progress, project.count(), every=10)
        if project.blind_annotators():  # everybody sees proposals, so these must not show pins
            views = (view for view in views if not any(a.is_human for a in view.analyses))
        while batch := list(islice(views, _TOGETHER)):
            found = [(view, *proposal) for view in batch for proposal in _proposals(view)]
            for layer, name in _PARSERS.items():
                if proposals := [proposal for proposal in found if proposal[1] == layer]:
                    project.propose(default_parser(name).model, proposals)
            refreshed |= {view.id for view, _, _ in found}
    return len(refreshed)


def _is_open(view: SentenceView, layer: Layer) -> bool:
    """Imported and accepted analyses need no proposal, and one would hide an outside system's."""
    shown = view.shown.get(layer)
    if shown is None or not view.bare.words or shown.status == "accepted":
        return False
    if shown.kind == "annotated":
        return any(each.layer == layer and each.kind == "proposed" for each in view.analyses)
    return shown.kind == "proposed" and shown.author.startswith(f"{_PARSERS[layer]}/")


def _proposals(view: SentenceView) -> Iterator[tuple[Layer, LayerValue]]:
    sentence = view.sentence
    tree = sentence.syntax.tree if sentence.syntax else None
    if sentence.syntax and _is_open(view, "syntax"):
        with suppress(PinConflict):  # the annotator is told of it, and the last proposal stays
            parse = default_parser().parse(sentence.words, sentence.syntax.all_pins)
            if (syntax := with_parse(sentence, parse).syntax) and not parse.fallback:
                tree = tree if view.shown["syntax"].is_human else syntax.tree
                yield "syntax", syntax
    if sentence.dependencies and _is_open(view, "dependencies"):
        with suppress(PinConflict):
            yield "dependencies", _dependencies(sentence, tree, sentence.dependencies.pins)


def _dependencies(sentence: Sentence, tree: Tree | None, pins: Sequence[Pin]) -> Dependencies:
    parser = cast("DependencyParser", default_parser(PARSER))
    if tree:
        return spaced(sentence, parser.parse_within(sentence.words, tree, pins))
    found = parser.parse(sentence.words, pins).layers["dependencies"]
    return spaced(sentence, cast(Dependencies, found))
