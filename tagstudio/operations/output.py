"""One output file, record by record, and the account of what went into it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from tagstudio import formats
from tagstudio.formats import Layout, Unwritable, Written
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.sentence import Layer, Sentence
from tagstudio.operations.files import STANDARD_STREAM
from tagstudio.tag import HeadRules

HOME_FORMATS: dict[Layer, str] = {
    "syntax": "penn",
    "dependencies": "conllu",
    "roles": "propbank",
    "graph": "penman",
}
# These formats have no extension of their own, and stay themselves under another's.
_BORROWED_EXTENSIONS = {("conllu", "derivation"), ("conllx", "kasai")}
_NUMBER = "\0"  # stands for a record's number until that is known; no file that we read holds it
_TAIL = 200  # characters of output kept, to see how the last record ended


@dataclass(frozen=True, slots=True)
class Summary:
    """What was written. `problems` are records that could not be read or written."""

    path: Path
    format: str
    sentences: int
    lost: Mapping[str, int]  # what the format cannot hold, and in how many sentences
    problems: tuple[FormatError, ...]
    warnings: tuple[FormatError, ...]
    notes: tuple[str, ...]
    kinds: Mapping[str, int] = field(default_factory=dict)  # of the analyses, in an export
    statuses: Mapping[str, int] = field(default_factory=dict)
    files: Mapping[str, int] = field(default_factory=dict)  # a split's, with their sentences

    def lines(self) -> list[str]:
        """Say what was written, leaving the problems and warnings to the caller."""
        place = "standard output" if self.path == STANDARD_STREAM else self.path
        lines = [
            f"Wrote {counted(count, 'sentence')} to {file} as {self.format}."
            for file, count in (self.files or {str(place): self.sentences}).items()
        ]
        if self.kinds:
            lines.append(f"Analyses: {_listed(self.kinds)}. Status: {_listed(self.statuses)}.")
        if lost := [f"{name} ({counted(n, 'sentence')})" for name, n in self.lost.items()]:
            them = "them" if lost[1:] else "it"
            lines.append(f"Left out, as {self.format} cannot hold {them}: {'; '.join(lost)}.")
        if self.problems:
            lines.append(f"{counted(len(self.problems), 'record')} could not be read or written.")
        return [*lines, *self.notes]


def together(parts: Sequence[Summary], notes: Sequence[str]) -> Summary:
    """Give one account of the files of an export, under some notes on them all."""

    def total(name: str) -> dict[str, int]:
        return dict(sum((Counter(getattr(part, name)) for part in parts), Counter()))

    is_split = len(parts) > 1
    own = (f"{each.path.name}: " * is_split + note for each in parts for note in each.notes)
    return Summary(
        parts[0].path,
        parts[0].format,
        sum(part.sentences for part in parts),
        total("lost"),
        tuple(problem for part in parts for problem in part.problems),
        tuple(warning for part in parts for warning in part.warnings),
        (*notes, *own),
        total("kinds"),
        total("statuses"),
        {str(part.path): part.sentences for part in parts if is_split},
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


def choose_format(
    out: Path, asked: str | None, imported: Collection[str], layers: Collection[Layer]
) -> tuple[str, list[str]]:
    """Return the format to write, given those imported and the layers there are, and why."""
    if asked:
        return asked, []
    named = formats.format_for(out)
    own = next(iter(imported)) if len(set(imported)) == 1 else None
    if own and (named, own) in _BORROWED_EXTENSIONS and "dependencies" not in layers:
        return own, []
    if named == "conllu" and ("roles" in layers or own == "up"):
        why = "The roles follow CoNLL-U's ten columns; --to conllu leaves them out."
        return "up", [why] * (own != "up")
    if named == "conllx" and "roles" in layers and "dependencies" not in layers:
        return "propbank", []
    if named == "conllu" and "syntax" in layers and "dependencies" not in layers:
        return "derivation", ["There are no dependencies, so the CoNLL-U holds TAG derivations."]
    if named:
        return named, []
    if own and (formats.holds(own) & set(layers) or not layers or own == "penman"):
        return own, []
    homes = {HOME_FORMATS[layer] for layer in layers} or {"text"}
    format = homes.pop() if len(homes) == 1 else "jsonl"
    why = f"Chose {format}, which holds these sentences' analyses; --to names another format."
    return format, [why] if layers and imported else []


@dataclass(frozen=True, slots=True)
class Place:
    """Where a record stood in the file that it came from, with the text around it."""

    document: str
    position: int
    before: str
    source: str
    after: str
    layout: Layout


def prepare(
    sentence: Sentence, layout: Layout, source: str | None = None, rules: HeadRules | None = None
) -> Written:
    """Return a record for an `Output`, or raise `Unwritable`. Any process can do this part."""
    try:
        return formats.write_record(sentence, layout, source, rules, _NUMBER)
    except Unwritable:
        if sentence.words or sentence.syntax is None:
            raise
        return Written("")


class Output:
    """Writes records. Those that have a `Place` keep the text that lay between them."""

    def __init__(self, stream: BinaryIO, layout: Layout, rules: HeadRules | None = None) -> None:
        self._stream, self.layout, self._rules = stream, layout, rules
        self._last: tuple[str, int] | None = None  # the document and position just written
        self._tail = ""
        self._at_end = False  # of a document, whose own ending stands
        self.sentences = 0
        self.lost: Counter[str] = Counter()
        self.problems: list[FormatError] = []
        self.warnings: list[FormatError] = []
        self.notes: list[str] = []

    def copy(self, place: Place, last: bool, broken: bool = False) -> None:
        """Write a record as it was read. `last` says that it ends its document."""
        self._put(place.source, place, last)
        self.sentences += not broken

    def write(self, sentence: Sentence, place: Place | None = None, last: bool = False) -> set[str]:
        """Write a sentence and name what was lost, or raise `Unwritable` having written nothing."""
        layout, source = (place.layout, place.source) if place else (self.layout, None)
        return self.add(prepare(sentence, layout, source, self._rules), place, last)

    def add(self, record: Written, place: Place | None = None, last: bool = False) -> set[str]:
        """Write what `prepare` returned, and name what was lost."""
        if not record.text:
            self.lost["a tree without words"] += 1
            return {"syntax"}
        self._put(record.text.replace(_NUMBER, str(self.sentences + 1)), place, last)
        self.sentences += 1
        for name in record.lost:
            self.lost[name] += 1
        return set(record.lost)

    def pass_over(self, place: Place, last: bool) -> None:
        """Leave a place out, as if the records on both sides of it were neighbours."""
        if self._last == (place.document, place.position - 1):
            self._emit(place.after)
            self._last, self._at_end = (place.document, place.position), last

    def keep_place(self) -> None:
        """Mark a failed parse, where the format can, so that later trees still line up."""
        if self.layout.format == "penn":
            self._put("(())", None, last=False)

    def unwritable(self, path: Path | str, line: int, number: int, error: Unwritable) -> None:
        cause = f"sentence {number} was not written as {self.layout.format}: {error}"
        self.problems.append(FormatError(path, line, cause))

    def finish(self, path: Path) -> Summary:
        """End the file. Refuse one without sentences, which must not replace a real one."""
        if not self.sentences:
            reasons = [*map(str, self.problems[:1]), *self.notes]
            raise TagStudioError(" ".join([f"{path}: there is nothing to write.", *reasons]))
        if not self._at_end:
            self._emit(self._gap())
        return Summary(
            path,
            self.layout.format,
            self.sentences,
            dict(self.lost),
            tuple(self.problems),
            tuple(self.warnings),
            tuple(self.notes),
        )

    def _put(self, text: str, place: Place | None, last: bool) -> None:
        bom = b"" if self._tail else formats.bom_bytes(self.layout)
        self._emit(self._lead(place) + text + (place.after if place else ""), bom)
        self._last = (place.document, place.position) if place else None
        self._at_end = bool(place) and last

    def _lead(self, place: Place | None) -> str:
        """Return what goes before a record: what was there, if its neighbour still is."""
        follows = place and self._last == (place.document, place.position - 1)
        if place and (follows or (place.position == 0 and not self._tail)):
            return place.before
        before = place.before if place else ""
        header = formats.header(place.layout if place else self.layout)
        kept = before.removeprefix(header).lstrip("\r\n") if before.strip() else ""
        return (self._gap() if self._tail else header) + kept

    def _gap(self) -> str:
        """Return the line endings that the last record still needs, to part it from the next."""
        running_text = self.layout.format == "text" and not (
            self.layout.lines or self.layout.tokenized
        )
        needed = formats.separator(self.layout).count(self.layout.newline) + running_text
        ending = self._tail[len(self._tail.rstrip()) :]
        present = ending.count("\n") or ending.count("\r")
        return self.layout.newline * max(needed - present, 0)

    def _emit(self, text: str, prefix: bytes = b"") -> None:
        self._stream.write(prefix + formats.encode(text, self.layout))
        self._tail = (self._tail + text[-_TAIL:])[-_TAIL:]
