"""Each annotator's progress and speed, from the times of their edits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import groupby
from typing import NamedTuple

BREAK = timedelta(minutes=5)  # a longer pause between two edits is not work
_HOURLY = timedelta(days=2)  # a project younger than this is plotted by the hour
_LEAST_TIMED = 30  # seconds; less work than this says nothing about speed


class Edit(NamedTuple):
    """One sentence's part in something that a person did."""

    author: str
    when: datetime
    operation: str
    sentence: str
    layer: str
    status: str | None  # None if the analysis was taken back
    words: int


@dataclass(slots=True)
class Stint:
    """Work done in some period. Changes to many sentences at once are not timed."""

    sentences: int = 0  # accepted, less those reopened
    words: int = 0
    seconds: float = 0
    timed_words: int = 0  # without those of a sentence accepted straight after a break

    @property
    def speed(self) -> float | None:
        """Accepted words an hour."""
        is_known = self.seconds >= _LEAST_TIMED
        return max(0, self.timed_words) * 3600 / self.seconds if is_known else None


@dataclass(slots=True)
class Pace:
    name: str
    is_blind: bool = False
    assigned: Counter[str] = field(default_factory=Counter)  # by status
    begun: int = 0  # sentences with work that is not accepted, assigned or not
    periods: dict[datetime, Stint] = field(default_factory=dict)  # by local day or hour
    total: Stint = field(default_factory=Stint)

    @property
    def hours_left(self) -> float | None:
        """Estimate the rest of the assignment from the sentences done so far."""
        if not (self.assigned and self.total.speed):
            return None
        remaining = self.assigned.total() - self.assigned["accepted"]
        return remaining * self.total.words / self.total.sentences / self.total.speed


def is_hourly(edits: Sequence[Edit]) -> bool:
    return bool(edits) and edits[-1].when - edits[0].when < _HOURLY


def pace_of(name: str, edits: Iterable[Edit], hourly: bool) -> Pace:
    """Follow one person's edits, oldest first. A sentence is done when all their layers are."""
    pace, before = Pace(name), None
    statuses: dict[str, dict[str, str | None]] = {}
    # The words, and timed words, that each accepted sentence was credited with.
    done: dict[str, tuple[int, int]] = {}
    for _, group in groupby(edits, key=lambda edit: edit.operation):
        changes = list(group)
        when = changes[0].when.astimezone()
        start = when.replace(
            hour=when.hour * hourly, minute=0, second=0, microsecond=0, tzinfo=None
        )
        stints = pace.total, pace.periods.setdefault(start, Stint())
        pause, before = when - before if before else BREAK, when
        is_timed = pause < BREAK and len({edit.sentence for edit in changes}) == 1
        for stint in stints if is_timed else ():
            stint.seconds += pause.total_seconds()
        for edit in changes:
            layers = statuses.setdefault(edit.sentence, {})
            layers[edit.layer] = edit.status
            is_done = set(layers.values()) - {None} == {"accepted"}
            if is_done != (edit.sentence in done):
                words, timed = done.pop(edit.sentence, (edit.words, edit.words * is_timed))
                if is_done:
                    done[edit.sentence] = words, timed
                sign = 1 if is_done else -1
                for stint in stints:
                    stint.sentences += sign
                    stint.words += sign * words
                    stint.timed_words += sign * timed
    pace.begun = sum(any(layers.values()) for layers in statuses.values()) - len(done)
    return pace


@dataclass(frozen=True, slots=True)
class Dashboard:
    paces: Sequence[Pace]
    hourly: bool

    def records(self) -> list[tuple[str | int | float, ...]]:
        """Return a heading, then each annotator's totals."""
        heading = ("Annotator", "Assigned", "To do", "Accepted", "In progress", "Words")
        records: list[tuple[str | int | float, ...]] = [
            (*heading, "Hours", "Words an hour", "Hours left", "Blind")
        ]
        for pace in self.paces:
            given, total = pace.assigned, pace.total
            counts = given.total(), given.total() - given["accepted"], total.sentences, pace.begun
            times = (
                round(total.seconds / 3600, 2),
                _rounded(total.speed),
                _rounded(pace.hours_left, 1),
            )
            records.append(
                (pace.name, *counts, total.words, *times, "yes" if pace.is_blind else "no")
            )
        return records

    def sheet(self) -> list[tuple[str | int | float, ...]]:
        """Return the totals, each followed by what the annotator did in each day or hour."""
        (who, *heading), *totals = self.records()
        rows, form = [(who, "Period", *heading)], "%Y-%m-%d %H:%M" if self.hourly else "%Y-%m-%d"
        for pace, (_, *cells) in zip(self.paces, totals, strict=True):
            rows.append((pace.name, "all", *cells))
            for start, stint in pace.periods.items():
                done = "", "", stint.sentences, "", stint.words
                times = round(stint.seconds / 3600, 2), _rounded(stint.speed), "", ""
                rows.append((pace.name, start.strftime(form), *done, *times))
        return rows


def _rounded(number: float | None, digits: int | None = None) -> str | float:
    return "" if number is None else round(number, digits)
