"""The dependency layer: CoNLL-U's rows, with every column kept as it was written."""

from dataclasses import dataclass, replace

from tagstudio.model.errors import EditRefused
from tagstudio.model.syntax import Pin

BLANK = "_"
_UNSPECIFIED = "dep"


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
    pins: tuple[Pin, ...] = ()  # heads and labels that a parser must keep

    @property
    def words(self) -> tuple[Row, ...]:
        return tuple(row for row in self.rows if row.is_word)

    @property
    def heads(self) -> tuple[int | None, ...]:
        """Each word's head: 0 for the root, None where it is not yet annotated."""
        return tuple(None if row.head == BLANK else int(row.head) for row in self.words)


def attach_word(dependencies: Dependencies, word: int, head: int) -> Dependencies:
    """Give a word another head, keeping a tree with one root.

    A new head from below the word rises to take its place, and a new root takes the old one.
    """
    heads = dependencies.heads
    if not (1 <= word <= len(heads) and 0 <= head <= len(heads)) or word == head:
        raise EditRefused(f"Word {word} cannot depend on word {head}.")
    row, ancestors = dependencies.words[word - 1], [head]
    while ancestors[-1] and len(ancestors) <= len(heads):
        ancestors.append(heads[ancestors[-1] - 1] or 0)
    if word in ancestors:
        dependencies = _with_arc(dependencies, head, row.head, row.deprel)
    if head == 0:
        for other in (n for n, its in enumerate(heads, 1) if its == 0 and n != word):
            dependencies = _with_arc(dependencies, other, str(word), _UNSPECIFIED)
        return _with_arc(dependencies, word, "0", "root")
    label = _UNSPECIFIED if row.deprel in ("root", BLANK) else row.deprel
    return _with_arc(dependencies, word, str(head), label)


def relabel_word(dependencies: Dependencies, word: int, label: str) -> Dependencies:
    if len(label.split()) != 1:
        raise EditRefused("A relation is one word, such as nsubj or obl:agent.")
    return _with_arc(dependencies, word, dependencies.words[word - 1].head, label.strip())


def _with_arc(dependencies: Dependencies, word: int, head: str, label: str) -> Dependencies:
    """Change a basic arc, and with it the enhanced arc that only repeated it."""
    row = dependencies.words[word - 1]
    basic, arcs = f"{row.head}:{row.deprel}", []
    for arc in row.deps.split("|"):
        if arc == basic or arc.startswith(basic + ":"):
            arc = f"{head}:{label}" + (arc.removeprefix(basic) if label == row.deprel else "")
        arcs.append(arc)
    deps = "|".join(sorted(set(arcs), key=_by_head))
    edited = replace(row, head=head, deprel=label, deps=deps)
    rows = tuple(edited if other is row else other for other in dependencies.rows)
    return replace(dependencies, rows=rows)


def _by_head(arc: str) -> tuple[list[int], str]:
    head, _, label = arc.partition(":")
    return [int(part) for part in head.split(".") if part.isdecimal()], label
