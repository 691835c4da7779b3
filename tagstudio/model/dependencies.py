"""The dependency layer: CoNLL-U's rows, with every column kept as it was written."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from tagstudio.model.errors import EditRefused
from tagstudio.model.syntax import Pin

BLANK = "_"
UNSPECIFIED = "dep"
_NO_SPACE = "SpaceAfter=No"
_SPACING = ("SpaceAfter=", "SpacesAfter=")

Arc = tuple[str, str]  # a head's id, and a relation


@dataclass(frozen=True, slots=True)
class Row:
    """A word (`3`), a multiword token (`2-3`) or an empty node (`5.1`)."""

    id: str
    form: str
    lemma: str = BLANK
    upos: str = BLANK
    xpos: str = BLANK
    feats: str = BLANK
    head: str = BLANK
    deprel: str = BLANK
    deps: str = BLANK
    misc: str = BLANK
    extra: tuple[tuple[str, str], ...] = ()  # further columns, as (name, value)

    @property
    def is_word(self) -> bool:
        return self.id.isdigit()

    @property
    def is_multiword(self) -> bool:
        return "-" in self.id

    @property
    def tokens(self) -> range:
        """The words that it stands for. An empty node has none."""
        first, _, last = self.id.partition("-")
        return range(0) if "." in self.id else range(int(first), int(last or first) + 1)

    @property
    def enhanced(self) -> list[Arc]:
        return [arc.partition(":")[::2] for arc in items_of(self.deps)]

    @property
    def has_space_after(self) -> bool:
        return _NO_SPACE not in items_of(self.misc)

    def with_enhanced(self, arcs: Iterable[Arc]) -> Self:
        if (arcs := list(arcs)) == self.enhanced:
            return self
        ordered = sorted(set(arcs), key=lambda arc: (position_of(arc[0]), arc[1]))
        return replace(self, deps=column_of(f"{head}:{label}" for head, label in ordered))

    def with_space_after(self, has_space: bool) -> Self:
        if has_space == self.has_space_after:
            return self
        items = [item for item in items_of(self.misc) if item != _NO_SPACE]
        return self._with_misc(column_of(items if has_space else [*items, _NO_SPACE]))

    def spaced_like(self, other: "Row | None") -> Self:
        """Take over what another row's MISC says about the space after it."""
        misc = _spaced_like(self.misc, other.misc if other else BLANK)
        return self if misc == self.misc else self._with_misc(misc)

    def _with_misc(self, misc: str) -> Self:
        """`replace` takes three times as long, and a parse needs this for every seventh word."""
        tags = self.upos, self.xpos, self.feats
        arcs = self.head, self.deprel, self.deps
        return type(self)(self.id, self.form, self.lemma, *tags, *arcs, misc, self.extra)


@lru_cache(maxsize=1024)
def _spaced_like(misc: str, other: str) -> str:
    own, wanted = (
        [item for item in items_of(column) if item.startswith(_SPACING)] for column in (misc, other)
    )
    rest = [item for item in items_of(misc) if item not in own]
    return misc if own == wanted else column_of(rest + wanted)


@dataclass(frozen=True, slots=True)
class Dependencies:
    rows: tuple[Row, ...]
    pins: tuple[Pin, ...] = ()  # heads and labels that a parser must keep
    is_guess: bool = False  # it began as a parser's proposal, which a repair may rearrange freely

    @property
    def words(self) -> tuple[Row, ...]:
        return tuple([row for row in self.rows if row.id.isdigit()])

    @property
    def nodes(self) -> tuple[Row, ...]:
        """The words and empty nodes."""
        return tuple(row for row in self.rows if not row.is_multiword)

    @property
    def surface(self) -> tuple[Row, ...]:
        """The tokens as the text has them: multiword tokens, and the words outside those."""
        inner = {token for row in self.rows if row.is_multiword for token in row.tokens}
        return tuple(
            row
            for row in self.rows
            if row.is_multiword or (row.is_word and int(row.id) not in inner)
        )

    @property
    def heads(self) -> tuple[int | None, ...]:
        """Each word's head: 0 for the root, None where it is not yet annotated."""
        return tuple(None if row.head == BLANK else int(row.head) for row in self.words)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(row.deprel for row in self.words)

    def row(self, id: str) -> Row:
        for row in self.rows:
            if row.id == id:
                return row
        raise EditRefused(f"This sentence has no row {id}.")

    def multiword_over(self, word: int) -> Row | None:
        return next((row for row in self.rows if row.is_multiword and word in row.tokens), None)

    def with_rows(self, edited: Iterable[Row]) -> Self:
        """Put rows in the place of those with their ids."""
        by_id = {row.id: row for row in edited}
        return replace(self, rows=tuple(by_id.get(row.id, row) for row in self.rows))


def items_of(column: str) -> list[str]:
    return [] if column == BLANK else column.split("|")


def column_of(items: Iterable[str]) -> str:
    return "|".join(items) or BLANK


def position_of(id: str) -> list[int]:
    return [int(part) for part in id.split(".") if part.isdecimal()]


def ancestry(heads: tuple[int | None, ...], word: int | None) -> Iterator[int]:
    """Yield the word, then each head above it."""
    for _ in heads:  # an outside system's output may hold a cycle
        if not word:
            return
        yield word
        word = heads[word - 1]


def attach_word(dependencies: Dependencies, word: int, head: int) -> Dependencies:
    """Give a word another head, keeping a tree with one root.

    A new head from below the word rises to take its place, and a new root takes the old one.
    """
    heads = dependencies.heads
    if not (1 <= word <= len(heads) and 0 <= head <= len(heads)) or word == head:
        raise EditRefused(f"Word {word} cannot depend on word {head}.")
    row, arcs = dependencies.words[word - 1], {}
    if word in ancestry(heads, head):
        arcs[head] = row.head, row.deprel
    if head == 0:
        arcs |= {other: (str(word), UNSPECIFIED) for other, its in enumerate(heads, 1) if its == 0}
        arcs[word] = "0", "root"
    else:
        arcs[word] = (
            str(head),
            UNSPECIFIED if row.deprel == BLANK or row.head == "0" else row.deprel,
        )
    return with_arcs(dependencies, arcs)


def relabel_word(dependencies: Dependencies, word: int, label: str) -> Dependencies:
    row, label = dependencies.row(str(word)), checked_relation(label)
    if label == "root" and row.head != "0":
        return attach_word(dependencies, word, 0)
    if row.deprel == "root" and row.head == "0" and label.partition(":")[0] != "root":
        raise EditRefused(f"“{row.form}” is the root. Give it a head first.")
    return with_arcs(dependencies, {word: (row.head, label)})


def checked_relation(label: str) -> str:
    if len(label.split()) != 1 or "|" in label:
        raise EditRefused("A relation is one word, such as nsubj or obl:agent.")
    return label.strip()


def with_arcs(dependencies: Dependencies, arcs: Mapping[int, Arc]) -> Dependencies:
    """Change words' basic arcs, and with them the enhanced arcs that only repeated those."""
    words, edited = dependencies.words, []
    for word, (head, label) in arcs.items():
        row, enhanced = words[word - 1], []
        for its_head, its_label in row.enhanced:
            if its_head != row.head or not f"{its_label}:".startswith(f"{row.deprel}:"):
                enhanced.append((its_head, its_label))
            elif head != BLANK:  # `obl:in` keeps its subtype while it remains an `obl`
                enhanced.append((head, its_label if label == row.deprel else label))
        edited.append(replace(row.with_enhanced(enhanced), head=head, deprel=label))
    return connected(dependencies.with_rows(edited))


def connected(dependencies: Dependencies) -> Dependencies:
    """If there is an enhanced graph, let it reach every node, by adding basic arcs to it."""
    nodes, heads = dependencies.nodes, dependencies.heads
    if all(row.deps == BLANK for row in nodes):
        return dependencies
    below: dict[str, list[str]] = defaultdict(list)
    for row in nodes:
        for head, _ in row.enhanced:
            below[head].append(row.id)
    reached: set[str] = set()

    def reach(id: str) -> None:
        pending = [id]
        while pending:
            if (id := pending.pop()) not in reached:
                reached.add(id)
                pending += below[id]

    def depth(row: Row) -> int:
        return len(list(ancestry(heads, int(row.id)))) if row.is_word else len(nodes)

    reach("0")
    root, edited = next((row.id for row in nodes if row.head == "0"), BLANK), []
    for row in sorted((row for row in nodes if row.id not in reached), key=depth):
        arc = (row.head, row.deprel) if row.is_word else (root, UNSPECIFIED)
        if row.id not in reached and arc[0] != BLANK:
            edited.append(row.with_enhanced([*row.enhanced, arc]))
            reach(row.id)
    return dependencies.with_rows(edited)
