"""The frozen values that a project hands out."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Literal

from tagstudio.formats import Layout
from tagstudio.formats.values import decode_layer
from tagstudio.model.errors import FormatError
from tagstudio.model.sentence import LAYERS, Layer, LayerValue, Sentence
from tagstudio.store.serial import from_json

Kind = Literal["imported", "proposed", "annotated", "adjudicated"]
Status = Literal["new", "in progress", "accepted", "flagged"]
Mark = tuple[int, int]  # the last operation and revision
Action = Literal["edit", "undo", "redo", "load"]
KINDS: tuple[Kind, ...] = ("proposed", "imported", "annotated", "adjudicated")  # weakest first
STATUSES: tuple[Status, ...] = ("new", "accepted", "in progress", "flagged")  # least urgent first
HUMAN_KINDS: tuple[Kind, ...] = ("annotated", "adjudicated")
OWN_RECORD = ""  # the author of the analyses that a sentence's own record holds
DELETED = "null"  # the encoded value with which an annotator takes a layer away


@dataclass(frozen=True, slots=True)
class DocumentInfo:
    id: str
    name: str
    origin: str | None  # the imported file's name; None for typed sentences
    layout: Layout
    first: int  # its first sentence's number in the project
    size: int  # its records, readable or not
    broken: int


@dataclass(frozen=True)
class Analysis:
    """One author's value for one layer, which is decoded when first asked for."""

    id: str
    layer: Layer
    kind: Kind
    author: str
    status: Status
    version: int
    changed_at: float
    encoded: str = field(repr=False)

    @cached_property
    def value(self) -> LayerValue:
        return decode_layer(self.layer, from_json(self.encoded))

    @property
    def is_human(self) -> bool:
        return self.kind in HUMAN_KINDS

    @property
    def is_original(self) -> bool:
        return self.kind == "imported" and self.author == OWN_RECORD


@dataclass(frozen=True)
class SentenceView:
    """A sentence as it stood when it was read. Edits name the view that they are based on."""

    id: str
    number: int  # in the project, from 1
    version: int
    document: DocumentInfo = field(compare=False)
    position: int  # in its document, from 0
    tokenization: str | None
    bare: Sentence  # without its layers; without words too, if the record cannot be read
    offsets: tuple[tuple[int, int], ...]  # of each word in `str(bare)`
    shown: dict[Layer, Analysis]
    analyses: tuple[Analysis, ...]  # everybody's
    deletions: tuple[Analysis, ...]  # which have no value, and hide older analyses
    problem: FormatError | None = field(compare=False)
    line: int
    before: str
    source: str | None  # the record's text; None for a typed sentence
    after: str
    is_recut: bool = False  # someone has edited its tokens or text, so its source is out of date
    dissenters: tuple[str, ...] = ()  # everybody involved, if annotators cut it differently

    @property
    def is_absent(self) -> bool:
        """Whether it is a sentence only for other annotators, who cut the text differently."""
        return self.tokenization is None and self.problem is None

    @cached_property
    def sentence(self) -> Sentence:
        """The sentence with the analysis shown for each layer."""
        return with_analyses(self.bare, self.shown.values())

    @property
    def flagged_blanks(self) -> set[Layer]:
        """The layers that were flagged while they had no analysis, and are still not done."""
        done = {layer for layer, each in self.shown.items() if each.is_human}
        return {each.layer for each in self.deletions if each.status == "flagged"} - done

    @property
    def status(self) -> Status:
        """That of the layer which most needs attention."""
        if self.deletions and self.flagged_blanks:
            return "flagged"
        statuses: list[Status] = ["new", *(each.status for each in self.shown.values())]
        return max(statuses, key=STATUSES.index)


@dataclass(frozen=True, slots=True)
class SentenceRow:
    """A line of the sentence list."""

    id: str
    number: int
    text: str
    status: Status
    layers: tuple[Layer, ...]
    broken: bool
    absent: bool
    comment: str | None  # the latest


@dataclass(frozen=True, slots=True)
class Change:
    """What an operation did, and the sentence to show, if it has one that is still there."""

    description: str
    view: SentenceView | None
    structural: bool = False  # the documents or the list of sentences changed
    layers: frozenset[Layer] = frozenset()  # those that undo or redo changed


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    id: str
    when: datetime
    author: str
    action: Action
    description: str


@dataclass(frozen=True, slots=True)
class News:
    """What others have done to the project since a point in its history."""

    mark: Mark
    entries: tuple[HistoryEntry, ...] = ()
    sentence_ids: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Cut:
    """One way to cut a passage into sentences and tokens, and who reads it so."""

    annotators: tuple[str, ...]
    views: tuple[SentenceView, ...]  # none, if they have deleted the passage


@dataclass(frozen=True, slots=True)
class Version:
    """An analysis as it stood after one entry in history."""

    analysis: Analysis
    bare: Sentence  # the tokens that it was made for
    action: Action
    description: str

    @property
    def when(self) -> datetime:
        return moment(self.analysis.changed_at)

    @property
    def is_deletion(self) -> bool:
        return self.analysis.encoded == DELETED

    @property
    def sentence(self) -> Sentence:
        return with_analyses(self.bare, [] if self.is_deletion else [self.analysis])


@dataclass(frozen=True, slots=True)
class Activity:
    """A person's change to one analysis. One operation may make many."""

    operation: str
    author: str
    when: datetime
    action: Action
    sentence_id: str
    layer: Layer
    status: Status | None  # afterwards; None if the analysis was taken back
    words: int


@dataclass(frozen=True, slots=True)
class Assignment:
    sentence_id: str
    number: int
    annotator: str
    status: Status  # new, in progress, or accepted once all their analyses of it are


@dataclass(frozen=True, slots=True)
class Comment:
    id: str
    layer: Layer | None  # None if it is on the sentence itself
    author: str
    when: datetime
    text: str


@dataclass(frozen=True, slots=True)
class Contribution:
    """How many analyses of one layer and kind an author has."""

    author: str
    kind: Kind
    layer: Layer
    count: int


@dataclass(frozen=True, slots=True)
class Found:
    """An analysis, with as little of its sentence as is needed to use it."""

    sentence_id: str
    number: int
    words: tuple[str, ...]
    analysis: Analysis

    @property
    def sentence(self) -> Sentence:
        return with_analyses(Sentence(self.words), [self.analysis])


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def choose(analyses: Iterable[Analysis], annotator: str) -> dict[Layer, Analysis]:
    """Pick each layer's adjudicated analysis, else annotated, imported, or newest proposal.

    Within a kind, the annotator's own comes first, and a record's own before attached ones.
    A deletion hides everything but what has been imported or proposed since.
    """

    def rank(analysis: Analysis) -> tuple[int, bool, float]:
        preferred = annotator if analysis.is_human else OWN_RECORD
        return KINDS.index(analysis.kind), analysis.author == preferred, analysis.changed_at

    ranked = sorted(analyses, key=rank)
    best = {analysis.layer: analysis for analysis in ranked}
    for deletion in [each for each in best.values() if each.encoded == DELETED]:
        del best[deletion.layer]
        later = [each for each in ranked if each.changed_at > deletion.changed_at]
        best |= {
            each.layer: each for each in later if each.layer == deletion.layer and not each.is_human
        }
    return {layer: best[layer] for layer in LAYERS if layer in best}


def with_analyses(sentence: Sentence, analyses: Iterable[Analysis]) -> Sentence:
    return replace(sentence, **{each.layer: each.value for each in analyses})  # type: ignore[arg-type]
