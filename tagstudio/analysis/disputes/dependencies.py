"""Dependencies in parts: each word's arc, each of its other columns, and the rows between words."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product

from tagstudio.analysis.disputes.parts import Key, Part, Parts
from tagstudio.model.dependencies import BLANK, Dependencies, Row, ancestry, connected, position_of

_COLUMNS = {
    "lemma": "Lemma",
    "upos": "UPOS",
    "xpos": "XPOS",
    "feats": "Features",
    "deps": "Enhanced arcs",
    "misc": "MISC",
    "extra": "Further columns",
}


class Arcs:
    def __init__(self, roots: int) -> None:
        self._roots = roots  # the most that a sentence may have

    def split(self, dependencies: Dependencies) -> Parts:
        parts = Parts()
        forms = {"0": "ROOT"} | {row.id: row.form for row in dependencies.rows}
        for row in dependencies.rows:
            word = _place(row)[0]
            if not row.is_word:
                topic = "Multiword token" if row.is_multiword else "Empty node"
                parts["row", row.id] = Part(row, topic, f"{row.id} {row.form}", word, (), row)
                continue
            text = f"{row.deprel}({forms.get(row.head, BLANK)}, {row.form})"
            parts["arc", word] = Part(
                (row.head, row.deprel), f"Arc to “{row.form}”", text, word, (("arc", word),), row
            )
            for column, name in _COLUMNS.items():
                cell, topic = getattr(row, column), f"{name} of “{row.form}”"
                parts[column, word] = Part(
                    cell, topic, str(cell), word, (("word", word),), is_minor=column == "deps"
                )
        return parts

    def ties(self, keys: Collection[Key], left: Parts, right: Parts) -> Iterator[list[Key]]:
        ours, theirs = _heads(left), _heads(right)
        moved = {word for word, head in enumerate(ours, 1) if head != theirs[word - 1]}
        unused = [
            column
            for column, side in product(_COLUMNS, (left, right))
            if all(part.value == BLANK for key, part in side.items() if key[0] == column)
        ]
        for column in unused:  # one annotator has left the whole column alone
            yield [key for key in keys if key[0] == column]
        for word in (key[1] for key in keys if key[0] == "arc"):
            if "deps" not in unused:
                yield [("arc", word), ("deps", word)]
            for own, other in ((ours, theirs), (theirs, ours)):
                above = list(ancestry(own, other[word - 1]))
                if word in above:  # alone, the other head would close a cycle
                    cycle = moved.intersection(above[: above.index(word) + 1])
                    yield [("arc", each) for each in cycle]
        for key in (key for key in keys if key[0] == "row"):
            yield [
                key,
                *(
                    ("deps", word)
                    for side in (left, right)
                    for word, row in enumerate(_rows(side), 1)
                    if key[1] in dict(row.enhanced)
                ),
            ]

    def join(self, parts: Parts) -> Dependencies | None:
        rows = [
            replace(row, **{column: parts[column, word].value for column in _COLUMNS})  # type: ignore[arg-type]
            for word, row in enumerate(_rows(parts), 1)
        ]
        rows += [part.written for key, part in parts.items() if key[0] == "row"]
        joined = Dependencies(tuple(sorted(rows, key=_place)))
        heads, ids = joined.heads, {"0", *(row.id for row in joined.nodes)}
        inner = [word for row in rows if row.is_multiword for word in row.tokens]
        if (
            heads.count(0) > self._roots
            or len(inner) > len(set(inner))
            or any(word in ancestry(heads, head) for word, head in enumerate(heads, 1))
            or any(head not in ids for row in rows for head, _ in row.enhanced)
        ):
            return None
        return connected(joined)


def _rows(parts: Parts) -> list[Row]:
    return [parts[key].written for key in sorted(key for key in parts if key[0] == "arc")]


def _heads(parts: Parts) -> tuple[int | None, ...]:
    return tuple(None if row.head == BLANK else int(row.head) for row in _rows(parts))


def _place(row: Row) -> list[int]:
    """A multiword token stands before its first word, and an empty node after the word it names."""
    return [row.tokens[0], -1] if row.is_multiword else [*position_of(row.id), 0]
