"""What the window asks of the dependency parser. All of it runs in a worker's process."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, cast

from tagstudio.model.dependencies import BLANK, Dependencies, with_arcs
from tagstudio.model.sentence import Sentence
from tagstudio.model.tree import Tree
from tagstudio.operations.parsing import Parsed, choose_model, default_parser, parse_project, spaced
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.store import DocumentInfo, Project

if TYPE_CHECKING:
    from tagstudio.plugin.dependencies import DependencyParser

PARSER = "dependencies"
RANKED = 9  # one for each digit key
Ranking = list[list[tuple[int, str, float]]]  # each word's heads, with relation and probability
_RECONSIDERED = 8  # the latest pins; each costs a ranking
_TOGETHER = 50  # sentences


def _parser() -> DependencyParser:
    return cast("DependencyParser", default_parser(PARSER))


def rank_heads(dependencies: Dependencies) -> Ranking:
    """Rank each word's heads given the other words' pins, so that a pinned word has a choice."""
    words, pins = [row.form for row in dependencies.words], dependencies.pins
    ranking = _parser().rank_heads(words, pins, RANKED)
    for pin in pins[-_RECONSIDERED:]:
        others = [other for other in pins if other is not pin]
        ranking[pin.token - 1] = _parser().rank_heads(words, others, RANKED)[pin.token - 1]
    return ranking


def repair(
    old: Dependencies, tree: Tree | None = None, is_tree_checked: bool = False
) -> Dependencies:
    """Honour the pins. Work that is no mere guess changes least, and keeps its relations.

    A guess keeps within the tree's brackets. If a person has checked those, it changes least too,
    since a pin that crosses one bracket would otherwise free it from them all.
    """
    if old.is_guess and tree and not is_tree_checked:
        found = _parser().parse_within([row.form for row in old.words], tree, old.pins)
    else:
        found = _parser().repair_dependencies(old, minimal=is_tree_checked or not old.is_guess)
    # The parser relabels a word that it moves. A person's relation stays, unless it cannot hold.
    labelled = {pin.token for pin in old.pins if pin.label}
    arcs = {}
    for word, (was, now) in enumerate(zip(old.words, found.words, strict=True), 1):
        is_open = (
            old.is_guess or word in labelled or was.deprel == BLANK or "0" in (was.head, now.head)
        )
        if (arc := (now.head, now.deprel if is_open else was.deprel)) != (was.head, was.deprel):
            arcs[word] = arc
    return with_arcs(old, arcs)


def proposal(sentence: Sentence) -> tuple[str, Dependencies]:
    """Return the model's name and its dependencies, which keep within any tree's brackets."""
    parser = _parser()
    if sentence.syntax and sentence.syntax.tree:
        found = parser.parse_within(sentence.words, sentence.syntax.tree)
    else:
        found = cast(Dependencies, parser.parse(sentence.words).layers["dependencies"])
    return parser.model, spaced(sentence, found)


def parse_documents(
    path: Path, documents: Sequence[DocumentInfo], progress: Progress = no_progress
) -> Parsed:
    """Propose trees and dependencies where these are missing."""
    tally = Parsed()
    with Project.open(path) as project:
        choose_model(project.setting("model"))
        treeless, arcless = (
            project.lacking(layer, documents) for layer in ("syntax", "dependencies")
        )
        ids = list(dict.fromkeys(treeless + arcless))
        waiting, needs_tree, needs_arcs = tracked(ids, progress, len(ids)), {*treeless}, {*arcless}
        while batch := list(islice(waiting, _TOGETHER)):
            if wanted := [id for id in batch if id in needs_tree]:
                tally.warnings += parse_project(path, wanted).warnings
            views = list(project.views([id for id in batch if id in needs_arcs]))
            views = [view for view in views if not view.sentence.dependencies]  # some give both
            if found := [(view, *proposal(view.sentence)) for view in views if view.bare.words]:
                project.propose(found[0][1], ((view, "dependencies", v) for view, _, v in found))
            tally.sentences += len(batch)
    return tally
