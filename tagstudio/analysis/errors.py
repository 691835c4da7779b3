"""A system's errors over a corpus, as tables whose rows know their sentences."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tagstudio.analysis.mistakes import TYPES, Diagnosis, Mistake
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Layer

WORST, LENGTHS = "Worst sentences", "Error by length"
TAG_TABLES = ("Supertags", "Derivation labels")
_BAND, _LONGEST_BAND = 10, 50  # words
_CONFUSIONS = (
    "Phrase labels",
    "Function tags",
    "Parts of speech",
    *TAG_TABLES,
    "Relations",
    "UPOS",
    "Roles",
    "Senses",
)


class Compared(NamedTuple):
    number: int
    text: str
    length: int
    diagnosis: Diagnosis


class Row(NamedTuple):
    cells: tuple[str | int | float, ...]
    sentences: Sequence[int] = ()  # places in the table of worst sentences


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    kind: Literal["worst", "types", "lengths", "confusions"]
    columns: tuple[str, ...]
    rows: Sequence[Row]

    def records(self) -> list[tuple[str | int | float, ...]]:
        """Return the heading, then each row."""
        return [self.columns, *(row.cells for row in self.rows)]


@dataclass(frozen=True, slots=True)
class ErrorReport:
    measure: str  # "F1" of brackets, "LAS" or "Role F1"
    score: float  # percentages, over all sentences
    exact: float
    tables: dict[str, Table]  # by title

    @property
    def sentences(self) -> Sequence[Row]:
        return self.tables[WORST].rows

    @property
    def summary(self) -> str:
        count = f"{len(self.sentences):,} sentence" + "s" * (len(self.sentences) != 1)
        return f"{self.measure} {self.score:.2f} · {self.exact:.1f}% exact · {count}"

    def table(self, word: str) -> Table:
        """Return the first table with a word in its title."""
        for title, table in self.tables.items():
            if word.casefold() in title.casefold():
                return table
        raise TagStudioError(f'No table is called "{word}". There are: {", ".join(self.tables)}.')

    def numbers(self, row: Row) -> list[int]:
        """Return the numbers of a row's sentences."""
        return [int(self.sentences[place].cells[0]) for place in row.sentences]


def error_report(compared: Iterable[Compared], layer: Layer) -> ErrorReport:
    """Tabulate the diagnoses. The worst sentence has the most wrong brackets or arcs."""
    measure = {"dependencies": "LAS", "roles": "Role F1"}.get(layer, "F1")
    ranked = sorted(compared, key=lambda c: (-c.diagnosis.errors, -len(c.diagnosis.mistakes)))
    rows = [
        Row((each.number, each.diagnosis.errors, _score([each]), each.length, each.text))
        for each in ranked
    ]
    worst = Table(WORST, "worst", ("Sentence", "Errors", measure, "Words", "Text"), rows)
    types, *confusions = _tabulate(ranked)
    tables = (worst, types, _by_length(ranked, measure), *confusions)
    return ErrorReport(measure, _score(ranked), _exact(ranked), {t.title: t for t in tables})


def _tabulate(ranked: Sequence[Compared]) -> list[Table]:
    """List each mistake's sentences by how often a word has it, so the clearest come first."""
    counts: Counter[Mistake] = Counter()
    places: dict[Mistake, list[tuple[float, int]]] = defaultdict(list)
    for place, each in enumerate(ranked):
        for mistake, count in Counter(each.diagnosis.mistakes).items():
            counts[mistake] += count
            places[mistake].append((-count / max(each.length, _BAND), place))
    rows: dict[str, list[Row]] = defaultdict(list)
    for mistake in sorted(counts, key=lambda mistake: (-counts[mistake], mistake)):
        names = mistake[1:2] if mistake.table == TYPES else mistake[1:]
        cells = (*names, counts[mistake], len(places[mistake]))
        rows[mistake.table].append(
            Row(cells, array("i", (place for _, place in sorted(places[mistake]))))
        )
    columns = ("Gold", "System", "Count", "Sentences")
    return [
        Table(TYPES, "types", ("Type", "Count", "Sentences"), rows[TYPES]),
        *(Table(title, "confusions", columns, rows[title]) for title in _CONFUSIONS if rows[title]),
    ]


def _by_length(ranked: Sequence[Compared], measure: str) -> Table:
    bands: dict[int, array[int]] = defaultdict(lambda: array("i"))
    for place, each in enumerate(ranked):
        bands[min(_LONGEST_BAND, (each.length - 1) // _BAND * _BAND)].append(place)
    rows = []
    for start, places in sorted(bands.items()):
        name = f"over {start}" if start == _LONGEST_BAND else f"{start + 1}–{start + _BAND}"
        members = [ranked[place] for place in places]
        score = _score(members)
        cells = name, round(100 - score, 2), score, _exact(members), len(members)
        rows.append(Row(cells, places))
    return Table(LENGTHS, "lengths", ("Words", "Error", measure, "Exact", "Sentences"), rows)


def _score(members: Sequence[Compared]) -> float:
    total = sum(each.diagnosis.expected + each.diagnosis.found for each in members)
    return round(200 * sum(each.diagnosis.right for each in members) / total, 2) if total else 100.0


def _exact(members: Sequence[Compared]) -> float:
    return round(100 * sum(not each.diagnosis.errors for each in members) / max(1, len(members)), 2)
