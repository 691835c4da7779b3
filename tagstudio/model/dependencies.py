"""The dependency layer: CoNLL-U's rows, with every column kept as it was written."""

from dataclasses import dataclass

BLANK = "_"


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


@dataclass(frozen=True, slots=True)
class Dependencies:
    rows: tuple[Row, ...]

    @property
    def words(self) -> tuple[Row, ...]:
        return tuple(row for row in self.rows if row.is_word)

    @property
    def heads(self) -> tuple[int | None, ...]:
        """Each word's head: 0 for the root, None where it is not yet annotated."""
        return tuple(None if row.head == BLANK else int(row.head) for row in self.words)
