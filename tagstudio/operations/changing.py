"""Changing every match of a search: a preview first, and then one undo step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, cast

from tagstudio.analysis.search.hits import LAYER_OF, Domain, Part
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.roles import Roles
from tagstudio.model.sentence import Layer, LayerValue, Sentence
from tagstudio.model.supertag import read_supertag, with_marks
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree_edits import check_label
from tagstudio.operations.corpus import ProjectCorpus, use_model
from tagstudio.operations.output import counted
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.operations.results import check_name
from tagstudio.operations.rewriting import Rewrite, rewritten
from tagstudio.operations.searching import Match
from tagstudio.store import Change, Project, SentenceView
from tagstudio.store.statements import batches
from tagstudio.tag import HeadRules, derive, edits


class Proposal(NamedTuple):
    """A change to one node. Its match has only the way that names that node."""

    match: Match
    summary: str
    is_possible: bool = True  # else the summary says why not
    earlier: tuple[Match, ...] = ()  # the changes to its sentence that it was tried after


def check_rewrite(rewrite: Rewrite, domain: Domain, names: Sequence[str]) -> None:
    """Refuse at once what could work on no match."""
    check_name(rewrite.node, names)
    if not rewrite.value.strip():
        raise EditRefused("Say what to change it to.")
    if rewrite.action == "attach":
        check_name(rewrite.value, names)
        if rewrite.value == rewrite.name or "." in rewrite.value + rewrite.node:
            raise EditRefused("Name two nodes: one to move, and its new head.")
    elif rewrite.action == "supertag":
        if _layer(domain) != "syntax":
            raise EditRefused("Supertags can be changed after a search of trees or derivations.")
        read_supertag(with_marks(rewrite.value))
    elif domain == "trees":
        check_label(rewrite.value)


def preview(
    corpus: ProjectCorpus, matches: Iterable[Match], rewrite: Rewrite
) -> Iterator[Proposal]:
    """Try the change on each node that has the name, once, and store nothing."""
    use_model(corpus)
    for view, same in _by_sentence(corpus.project, matches):
        earlier: tuple[Match, ...] = ()
        for match in _by_node(same, rewrite):
            try:
                old = _changed(view, corpus.rules, rewrite, earlier) if earlier else None
                new = _changed(view, corpus.rules, rewrite, [*earlier, match])
                old = old or cast(SentenceView, view).shown[_layer(match.domain)].value
                summary = _summary(old, new, corpus.rules, rewrite, match)
            except TagStudioError as error:
                yield Proposal(match, str(error), False)
            else:
                yield Proposal(match, summary, True, earlier)
                # A move can open or bar the way for the next. Labels leave each other alone.
                earlier += (match,) * (rewrite.action != "relabel")


def _by_node(matches: Sequence[Match], rewrite: Rewrite) -> Iterable[Match]:
    found: dict[object, Match] = {}
    for match in matches:
        for way in (way for way in match.ways if rewrite.name in way):
            names = [rewrite.name, *[rewrite.value] * (rewrite.action == "attach")]
            own = {name: way[name] for name in names if name in way}
            found.setdefault(way[rewrite.name][:2], match._replace(ways=(own,)))
    return found.values()


def outcome(path: Path, rewrite: Rewrite, proposal: Proposal) -> Sentence:
    """Return the sentence as a proposal would leave it."""
    with Project.open(path) as project:
        view, same = next(_by_sentence(project, [*proposal.earlier, proposal.match]))
        value = _changed(view, ProjectCorpus(project).rules, rewrite, same)
    assert view, "a missing sentence is refused"
    return view.sentence.with_layer(_layer(proposal.match.domain), value)


def apply(
    corpus: ProjectCorpus,
    matches: Sequence[Match],
    rewrite: Rewrite,
    progress: Progress = no_progress,
) -> Change:
    """Change the matches of the chosen proposals: all of them, or else none."""
    use_model(corpus)
    changes: list[tuple[SentenceView, Layer, LayerValue]] = []
    total = len({match.number for match in matches})
    for view, same in tracked(_by_sentence(corpus.project, matches), progress, total, every=10):
        try:
            value = _changed(view, corpus.rules, rewrite, same)
        except TagStudioError as error:
            cause = f"Nothing was changed. In sentence {same[0].number:,}: {error}"
            raise EditRefused(cause) from None
        assert view, "a missing sentence is refused"
        changes.append((view, _layer(same[0].domain), value))
    return corpus.project.edit_many(changes, f"{rewrite} in {counted(len(changes), 'sentence')}")


def _layer(domain: Domain) -> Layer:
    return LAYER_OF[domain] or "syntax"


def _by_sentence(
    project: Project, matches: Iterable[Match]
) -> Iterator[tuple[SentenceView | None, list[Match]]]:
    groups = groupby(matches, key=lambda match: match.origin.sentence if match.origin else "")
    for batch in batches((id, list(same)) for id, same in groups):
        views = {view.id: view for view in project.views([id for id, _ in batch])}
        yield from ((views.get(id), same) for id, same in batch)


def _changed(
    view: SentenceView | None, rules: HeadRules, rewrite: Rewrite, matches: Sequence[Match]
) -> LayerValue:
    domain, origin = matches[0].domain, matches[0].origin
    if view is None or origin is None or view.bare.words != matches[0].words:
        raise EditRefused("It has changed since the search. Search again.")
    if _layer(domain) not in view.shown:
        raise EditRefused(f"It has no {_layer(domain)}.")
    if origin.analysis and origin.within(view) != view.shown[_layer(domain)]:
        raise EditRefused("It has changed since the search, or this is not the analysis shown.")
    return rewritten(view, rules, domain, rewrite, [way for each in matches for way in each.ways])


def _summary(
    old: LayerValue, value: LayerValue, rules: HeadRules, rewrite: Rewrite, match: Match
) -> str:
    if _is_same(old, value, rules):
        raise EditRefused("It is so already.")
    way, words = match.ways[0], match.words
    part = way[rewrite.name]
    if rewrite.action == "attach":
        summary = f"{part.value('', words)} → under {way[rewrite.value].value('', words)}"
    else:
        feature = "supertag" if rewrite.action == "supertag" else rewrite.feature
        summary = f"{_before(old, part, feature, words)} → {rewrite.value}"
    if isinstance(old, Syntax) and isinstance(value, Syntax) and _is_repaired(match, rewrite):
        others = len(edits.differing(derive(old, rules), derive(value, rules))) - 1
        summary += f", and {counted(others, 'other word')}" * (others > 0)
    return summary


def _is_repaired(match: Match, rewrite: Rewrite) -> bool:
    return match.domain != "trees" or rewrite.action == "supertag"


def _before(old: LayerValue, part: Part, feature: str, words: Sequence[str]) -> str:
    if isinstance(old, Dependencies) and feature in ("", "label"):
        return old.labels[part.tokens[0] - 1]
    if isinstance(old, Roles) and part.kind == "word":
        feature = "roleset"
    if isinstance(old, Syntax) and part.kind == "word":
        feature = feature or "pos"
    return part.value(feature, words) or (feature == "supertag" and part.value("", words)) or "_"


def _is_same(old: LayerValue, new: LayerValue, rules: HeadRules) -> bool:
    """Pins do not count, since even a change to the same label adds one."""
    if isinstance(old, Syntax) and isinstance(new, Syntax):
        return old.tree == new.tree and not edits.differing(derive(old, rules), derive(new, rules))
    if isinstance(old, Dependencies) and isinstance(new, Dependencies):
        return old.rows == new.rows
    return old == new
