"""Merging one passage: how each person cuts it, and their analyses of it.

Every state of an analysis names the revision that wrote it. A state survives unless the other
side has seen that revision and moved on. So the outcome does not depend on the order of merges,
and merging again changes nothing. Where two states of one person's work survive, the newer keeps
their name, and the older becomes the work of "NAME (earlier)", for someone to adjudicate.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from tagstudio.store import cuts
from tagstudio.store.merging.sides import Side
from tagstudio.store.queries import tokenization_for
from tagstudio.store.rows import Row, analysis_key
from tagstudio.store.serial import from_json, to_json
from tagstudio.store.views import HUMAN_KINDS

Reading = dict[str, str | None]  # a tokenisation for each row; None where it is no sentence
_EARLIER = re.compile(r" \(earlier( \d+)?\)$")


@dataclass(frozen=True, slots=True)
class Passage:
    """Some rows that splits and joins have tied together, as one side has them."""

    side: Side
    ids: Sequence[str]
    rows: Mapping[str, Row]  # those of them that it has
    analyses: Sequence[Row]

    def reading(self, name: str) -> Reading:
        return dict.fromkeys(self.ids) | {
            id: tokenization_for(name, row["tokenization_id"], row["kept"])
            for id, row in self.rows.items()
            if not row["removed"]
        }

    @property
    def keepers(self) -> set[str]:
        listed = [row for row in self.rows.values() if not row["removed"]]
        return {name for row in listed for name in from_json(row["kept"] or "{}")}

    @property
    def recuts(self) -> list[tuple[str, str]]:
        return self.side.touches(self.ids, cuts.COLUMNS)

    @property
    def work(self) -> dict[str, Row]:
        """People's analyses, by the revision that wrote each."""
        human = [row for row in self.analyses if row["kind"] in HUMAN_KINDS]
        return {row["revision_id"]: row for row in human if not row["removed"]}


class MergedPassage:
    def __init__(self, ours: Passage, theirs: Passage) -> None:
        # Whoever has no work here reads the cut that was made last.
        self._leader = max(
            ours, theirs, key=lambda each: (sorted(each.recuts)[-1:], bool(each.rows))
        )
        self._readings: dict[str, Reading] = {}
        self.analyses: dict[tuple[str, ...], Row] = {}
        self._merge_loaded([*ours.analyses, *theirs.analyses])
        for _, name, source, row in sorted(
            self._claims(ours, theirs), key=lambda claim: claim[0], reverse=True
        ):
            if row is None:
                self._place_cut(name, source.reading(name))
            else:
                self._place_analysis(row, source.reading(name))
        workers = {row["author"] for each in (ours, theirs) for row in each.work.values()}
        for name in self._leader.keepers - {name for name in workers if _EARLIER.search(name)}:
            self._readings.setdefault(name, self._leader.reading(name))

    def _merge_loaded(self, rows: Sequence[Row]) -> None:
        """Imports and proposals are nobody's work, so the latest is enough."""
        for row in sorted(rows, key=lambda row: row["changed_at"]):
            if row["kind"] not in HUMAN_KINDS:
                self.analyses[analysis_key(row)] = row

    def _claims(
        self, ours: Passage, theirs: Passage
    ) -> Iterator[tuple[str, str, Passage, Row | None]]:
        """Yield what must survive: when it was made, by whom, where, and the analysis if any."""
        for source, other in (ours, theirs), (theirs, ours):
            shared = other.work
            for revision, row in source.work.items():
                is_new = revision not in other.side.known
                if is_new or (revision in shared and source is self._leader):
                    yield revision, row["author"], source, row
            for revision, author in source.recuts:
                yield revision, author, source, None

    def _place_cut(self, author: str, reading: Reading) -> None:
        for name in _names_for(author):
            if self._readings.setdefault(name, reading) == reading:
                return

    def _place_analysis(self, row: Row, reading: Reading) -> None:
        sentence, tokens = row["sentence_id"], row["tokenization_id"]
        is_seen = reading[sentence] == tokens  # else another cut has been settled on
        for name in _names_for(row["author"]):
            if is_seen and self._readings.setdefault(name, reading)[sentence] != tokens:
                continue
            named = row | {"author": name}
            if self.analyses.setdefault(analysis_key(named), named)["value"] == row["value"]:
                return

    def columns(self, id: str) -> Row:
        """Return the columns that say how a row is read."""
        usual, row = self._leader.reading("")[id], self._leader.rows.get(id)
        kept = {name: reading[id] for name, reading in sorted(self._readings.items())}
        is_broken = row and row["problem"] is not None and not row["removed"]
        if not (usual or any(kept.values()) or is_broken):
            return {"removed": True}
        agreed = set(kept.values()) <= {usual}
        return {
            "removed": False,
            "tokenization_id": usual,
            "kept": None if agreed else to_json(kept),
        }

    @property
    def diverged(self) -> set[str]:
        """The sentences where somebody's own work went two ways."""
        rows = self.analyses.values()
        return {row["sentence_id"] for row in rows if _EARLIER.search(row["author"])}


def person(author: str) -> str:
    return _EARLIER.sub("", author)


def _names_for(author: str) -> Iterator[str]:
    yield (name := person(author))
    yield f"{name} (earlier)"
    yield from (f"{name} (earlier {number})" for number in count(2))
