"""Dependencies, and derivations over their supertags, for the `tikz-dependency` package."""

from collections.abc import Sequence
from typing import NamedTuple

from tagstudio.drawing.dependencies import multiwords_of
from tagstudio.drawing.latex.forests import EDGE_STYLES, supertag_brackets
from tagstudio.drawing.latex.source import Latex, escape
from tagstudio.drawing.styles import Font
from tagstudio.drawing.text import estimate_width, runs_right_to_left
from tagstudio.model.dependencies import BLANK, Dependencies
from tagstudio.model.derivation import Derivation
from tagstudio.model.tree import unescape

_LEVEL = 13  # points from one arc to the next above it
_LABEL_MARGINS = 24  # points of an arc that its label cannot use
_WORD, _LABEL = Font(8), Font(7)  # in points; the estimate suits wider faces than Latin Modern
_SUPERTAG = (
    r"\providecommand{\supertag}[1]{\Forest{for tree={parent anchor=south, child anchor=north,"
    "\n    "
    r"font=\footnotesize, inner sep=1pt, l=0, l sep=2ex, s sep=1ex}, baseline #1}}%"
)


class _Edge(NamedTuple):
    head: int | None  # a column, from 0
    dependent: int
    label: str
    style: str = ""


def dependency_arcs(dependencies: Dependencies) -> Latex:
    """Enhanced arcs that differ from the basic tree go below, and a box is a multiword token."""
    rows = dependencies.nodes
    columns = {row.id: column for column, row in enumerate(rows)}
    heads: dict[str, int | None] = {"0": None, **columns}
    basic = [_Edge(heads[r.head], n, r.deprel) for n, r in enumerate(rows) if r.head in heads]
    enhanced = [
        _Edge(heads[head], column, label, "dashed")
        for column, row in enumerate(rows)
        for head, label in row.enhanced
        if head in heads and (head, label) != (row.head, row.deprel)
    ]
    line = _Line([row.form for row in rows], [*basic, *enhanced])
    words = [escape(r.form) if r.is_word else rf"\textit{{{escape(r.form)}}}" for r in rows]
    tags = ["" if row.upos == BLANK else row.upos for row in rows]
    groups = [
        rf"\wordgroup[gray]{{1}}{{{line.place(covered[0])}}}{{{line.place(covered[-1])}}}"
        rf"{{token{token.id}}} % {escape(token.form)}"
        for token, covered in multiwords_of(dependencies, columns)
    ]
    text = line.deptext(words, _small(tags))
    return _dependency([*text, *groups, *line.edges(basic), *line.edges(enhanced, below=True)])


def supertag_arcs(derivation: Derivation) -> Latex:
    entries, words = derivation.entries, derivation.words
    edges = [
        _Edge(link.head - 1 if link.head else None, n, link.label, EDGE_STYLES[link.operation])
        for n, link in enumerate(entry.attachment for entry in entries)
    ]
    line = _Line(words, edges)
    tags = _small([unescape(entry.pos) for entry in entries])
    trees = [rf"\supertag{{{supertag_brackets(entry.supertag)}}}" for entry in entries]
    text = line.deptext(list(map(escape, words)), tags, trees)
    packages, body = _dependency([*text, *line.edges(edges)])
    return Latex(("forest", *packages), f"{_SUPERTAG}\n{body}")


def _small(tags: Sequence[str]) -> list[str]:
    return [tag and rf"\scriptsize {escape(tag)}" for tag in tags]


def _dependency(lines: Sequence[str]) -> Latex:
    body = "\n  ".join([r"\begin{dependency}", *lines]) + "\n\\end{dependency}"
    return Latex(("tikz-dependency",), body)


class _Line:
    """The columns of a sentence, spaced so that each label fits on its arc."""

    def __init__(self, words: Sequence[str], edges: Sequence[_Edge]) -> None:
        self._count, self._is_turned = len(words), runs_right_to_left(words)
        widths = [estimate_width(word, _WORD) + 4 for word in words]
        self._gaps = [0.0] * len(words)  # after each column
        for left, right, edge in _spans(edges):
            room = sum(widths[left : right + 1]) - (widths[left] + widths[right]) / 2
            needed = estimate_width(edge.label, _LABEL) + _LABEL_MARGINS
            lack = max(0, needed - room - sum(self._gaps[left:right]))
            for column in range(left, right):
                self._gaps[column] += lack / (right - left)

    def place(self, column: int) -> int:
        return self._count - column if self._is_turned else column + 1

    def deptext(self, *rows: Sequence[str]) -> list[str]:
        step = -1 if self._is_turned else 1
        gaps = [f"[{gap:.0f}pt]" if gap >= 1 else "" for gap in self._gaps[:-1][::step]]
        options = "column sep=3pt" + ", row 3/.style={nodes={text depth=}}" * (len(rows) > 2)
        lines = []
        for number, row in enumerate(
            row for row in rows if any(row) or len(rows) != 2 or row is rows[0]
        ):
            # In a deptext, the usual command for an ampersand parts the columns.
            cells = [cell.replace(r"\&", r"\symbol{38}") for cell in row[::step]]
            ends = [rf"\&{'' if number else gap}" for gap in gaps] + [r"\\[1ex]"]
            cells = [f"{cell} {end}" for cell, end in zip(cells, ends, strict=True)]
            lines += cells if number == 2 else [" ".join(cells)]
        return [rf"\begin{{deptext}}[{options}]", *(f"  {x}" for x in lines), r"\end{deptext}"]

    def edges(self, edges: Sequence[_Edge], below: bool = False) -> list[str]:
        """Stack the arcs as low as they can go, since the package's grow with their length."""
        levels, lines, side = [0] * self._count, {}, "edge below, " * below
        for left, right, edge in _spans(edges):
            level = max(levels[left:right]) + 1
            levels[left:right] = [level] * (right - left)
            head = self.place(left + right - edge.dependent)
            height = f"{side}edge height={level * _LEVEL}pt"
            lines[edge] = self._command("depedge", edge, height, head)
        top = (max(levels) + 2) * _LEVEL
        for edge in edges:
            if edge not in lines:  # a root, or a word that heads itself
                stub = edge if edge.head is None else edge._replace(label=f"{edge.label} ↺")
                # Below the words, a root ignores its height and is four units long.
                height = f"edge unit distance={top / 4}pt" if below else f"edge height={top}pt"
                lines[edge] = self._command("deproot", stub, side + height)
        return [lines[edge] for edge in edges]

    def _command(self, name: str, edge: _Edge, height: str, *head: int) -> str:
        options = [height, f"edge style={{{edge.style}}}"] if edge.style else [height]
        arguments = *head, self.place(edge.dependent), escape(edge.label)
        return rf"\{name}[{', '.join(options)}]" + "".join(f"{{{each}}}" for each in arguments)


def _spans(edges: Sequence[_Edge]) -> list[tuple[int, int, _Edge]]:
    """List the edges between two columns, with the left and the right one, shortest first."""
    spans = [
        (min(edge.head, edge.dependent), max(edge.head, edge.dependent), edge)
        for edge in edges
        if edge.head is not None and edge.head != edge.dependent
    ]
    return sorted(spans, key=lambda span: span[1] - span[0])
