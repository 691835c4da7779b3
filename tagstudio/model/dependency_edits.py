"""Pure edits of CoNLL-U's columns, enhanced arcs, empty nodes and multiword tokens.

Each refuses what Universal Dependencies forbids, and sorts what it wants sorted.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from tagstudio.model.dependencies import (
    BLANK,
    UNSPECIFIED,
    Arc,
    Dependencies,
    Row,
    attach_word,
    checked_relation,
    column_of,
    connected,
    items_of,
    relabel_word,
    with_arcs,
)
from tagstudio.model.errors import EditRefused
from tagstudio.model.renumbering import UNUSED, renumbered

_MAY_HOLD_SPACES = ("FORM", "LEMMA", "MISC")
_FEATURE = re.compile(r"([^=,]+)=([^=,]+(?:,[^=,]+)*)")


def has_cell(row: Row, column: str) -> bool:
    """Whether a row can have a value of its own in a column."""
    if row.is_multiword:
        return column in ("FORM", "FEATS", "MISC")
    return column != "ID" and (row.is_word or column not in ("HEAD", "DEPREL"))


def set_cell(dependencies: Dependencies, id: str, column: str, text: str) -> Dependencies:
    """Change any cell but a word's form, which other layers share."""
    row, text = dependencies.row(id), unicodedata.normalize("NFC", text.strip()) or BLANK
    if not has_cell(row, column) or (row.is_word and column == "FORM"):
        raise EditRefused(f"Row {id} has no {column} to edit.")
    if re.search(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", text):
        raise EditRefused("A cell cannot hold a tab or a line break.")
    if column not in _MAY_HOLD_SPACES and len(text.split()) > 1:
        raise EditRefused(f"{column} cannot hold spaces.")
    match column:
        case "HEAD" if text == BLANK:
            return with_arcs(dependencies, {int(id): (BLANK, BLANK)})
        case "HEAD" if not re.fullmatch(r"[0-9]{1,9}", text):
            raise EditRefused("A head is a word's number, or 0 for the root.")
        case "HEAD":
            return attach_word(dependencies, int(id), int(text))
        case "DEPREL":
            return relabel_word(dependencies, int(id), text)
        case "DEPS":
            return set_enhanced(dependencies, id, replace(row, deps=text).enhanced)
        case "FEATS":
            row = replace(row, feats=_features(row, text))
        case "MISC":
            row = replace(row, misc=text)
            if not row.has_space_after and id not in {each.id for each in dependencies.surface}:
                raise EditRefused("SpaceAfter belongs to tokens of the text, and this is none.")
        case "FORM" | "LEMMA" | "UPOS" | "XPOS":
            row = replace(row, **{column.lower(): text})  # type: ignore[arg-type]
        case _:
            row = replace(row, extra=tuple((dict(row.extra) | {column: text}).items()))
    return dependencies.with_rows([row])


def _features(row: Row, text: str) -> str:
    if row.is_multiword and text not in (BLANK, "Typo=Yes"):
        raise EditRefused("A multiword token's only feature is Typo=Yes. Its words have the rest.")
    values: dict[str, set[str]] = {}
    for item in filter(None, items_of(text)):
        if not (feature := _FEATURE.fullmatch(item)):
            raise EditRefused("Features are written as in Case=Nom|Number=Sing.")
        values.setdefault(feature[1], set()).update(feature[2].split(","))
    features = (f"{name}={','.join(sorted(its, key=str.lower))}" for name, its in values.items())
    return column_of(sorted(features, key=str.lower))


def set_enhanced(dependencies: Dependencies, id: str, arcs: Iterable[Arc]) -> Dependencies:
    """Set a node's enhanced arcs. A sentence's first brings a copy of the basic tree with it."""
    row, arcs = dependencies.row(id), list(arcs)
    heads = {"0", *(each.id for each in dependencies.nodes)} - {id}
    for head, label in arcs:
        if head not in heads or not label:
            raise EditRefused("An enhanced arc is another node's id and a relation, as in 4:nsubj.")
        if (head == "0") != (checked_relation(label).partition(":")[0] == "root"):
            raise EditRefused("The relation root goes with the head 0, and only with that.")
    edited = dependencies.with_rows([row.with_enhanced(arcs)])
    if connected(edited).row(id) == row and set(arcs) != set(row.enhanced):
        raise EditRefused(f"That would cut “{row.form}” off from the enhanced graph.")
    return connected(edited)


def add_enhanced(
    dependencies: Dependencies, id: str, arc: Arc, replaced: Arc | None = None
) -> Dependencies:
    row = dependencies.row(id)
    basic = [] if row.head == BLANK else [(row.head, row.deprel)]
    # An empty node's first arc is only a stand-in.
    arcs = [each for each in row.enhanced if row.is_word or each[1] != UNSPECIFIED]
    return set_enhanced(dependencies, id, [*(a for a in arcs or basic if a != replaced), arc])


def with_basic_copied(dependencies: Dependencies) -> Dependencies:
    """Start an enhanced graph that repeats the basic tree."""
    attached = (row for row in dependencies.words if row.head != BLANK)
    return dependencies.with_rows(row.with_enhanced([(row.head, row.deprel)]) for row in attached)


def without_enhanced(dependencies: Dependencies) -> Dependencies:
    rows = [replace(row, deps=BLANK) for row in dependencies.rows if row.tokens]
    return renumbered(rows, dependencies)


def add_empty_node(dependencies: Dependencies, after: str, form: str) -> Dependencies:
    """Add an empty node after a word or another empty node, on which it depends at first."""
    rows = list(dependencies.rows)
    node = Row(f"{UNUSED}.1", form, deps=f"{after}:{UNSPECIFIED}")
    rows.insert(rows.index(dependencies.row(after)) + 1, node)
    return renumbered(rows, dependencies)


def delete_empty_node(dependencies: Dependencies, id: str) -> Dependencies:
    """Its enhanced dependents go back to their basic heads, if they have no other."""
    return renumbered([row for row in dependencies.rows if row.id != id], dependencies)


def group_words(
    dependencies: Dependencies, first: int, last: int, form: str | None = None
) -> Dependencies:
    """Make a multiword token, which takes in any that it touches."""
    if not 1 <= first < last <= len(dependencies.words):
        raise EditRefused("A multiword token covers at least two words.")
    parts = [
        row for row in dependencies.surface if row.tokens[0] <= last and first <= row.tokens[-1]
    ]
    id = f"{parts[0].tokens[0]}-{parts[-1].tokens[-1]}"
    token = Row(id, form or "".join(row.form for row in parts)).spaced_like(parts[-1])
    rows = [
        row.spaced_like(None) if row in parts else row
        for row in dependencies.rows
        if not (row.is_multiword and row in parts)
    ]
    return renumbered([*rows, token], dependencies)


def dissolve_multiword(dependencies: Dependencies, word: int) -> Dependencies:
    token = dependencies.multiword_over(word)
    if token is None:
        raise EditRefused("This word is not part of a multiword token.")
    last = dependencies.row(str(token.tokens[-1])).spaced_like(token)
    rows = tuple(row for row in dependencies.with_rows([last]).rows if row is not token)
    return replace(dependencies, rows=rows)
