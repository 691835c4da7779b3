"""Which format a file is in: by its extension, else by how its text begins."""

import re
from dataclasses import replace
from pathlib import Path

from tagstudio.formats import propbank, up
from tagstudio.formats.columns import DECLARATION, split
from tagstudio.formats.conllu import CONLLX
from tagstudio.formats.derivation import is_derivation
from tagstudio.formats.kasai import PARSER_OUTPUT
from tagstudio.formats.penn import BETWEEN
from tagstudio.formats.records import Layout
from tagstudio.formats.umr import GRAPH_BLOCK
from tagstudio.model.errors import FormatError

_EXTENSIONS = {
    **dict.fromkeys((".mrg", ".ptb", ".tree", ".psd"), "penn"),
    **dict.fromkeys((".conllu", ".conllup", ".cupt"), "conllu"),
    **dict.fromkeys((".conll", ".conllx"), "conllx"),
    **dict.fromkeys((".amr", ".penman"), "penman"),
    ".umr": "umr",
    ".jsonl": "jsonl",
}
_SAMPLE = 100_000
_GRAPH = re.compile(r"\(\s*[^\s()/]+\s*/\s*[^\s()/]+\s*(?::\S|\)$|$)")
_AMR_COMMENT = re.compile(r"^#\s*::(?:id|snt|tok)\s", re.MULTILINE)
_TREE = re.compile(r"^\s?\([^()]{0,80}\([^()]{0,80}(?:\([^()]{0,80}){0,150}\)\s*[()]", re.MULTILINE)
_PROSE = re.compile(r"\)\s*[^\s()]|\([^\s()]+(?: [^\s()]+){2}")
_TABLE_LINE = re.compile(r"\d+(?:[-.]\d+)?(?:(?:\t[^\t]*){7}|(?=.* _ ) +(?:\S+ +){7})")
_ROLESET = re.compile(r"\S*[^\d\s.]\S*\.(?:\d+|[A-Z]{2})")
_SUPERTAG = re.compile(r"t\d+|tCO|.*◇.*")


def format_for(path: Path | str) -> str | None:
    """Return the format that an extension stands for, looking through `.gz`."""
    suffix = Path(str(path).lower().removesuffix(".gz")).suffix
    return "propbank" if suffix.endswith(("_conll", "_skel")) else _EXTENSIONS.get(suffix)


def format_of(text: str) -> str:
    """Tell a format by what most of the first lines look like."""
    sample = text[:_SAMPLE]
    if DECLARATION.match(sample):
        return "conllu"
    if re.match(r'\s*\{\s*"\w+"\s*:', sample):
        return "jsonl"
    if GRAPH_BLOCK.search(sample.replace("\r", "")):
        return "umr"
    preamble = BETWEEN.match(text)
    body = text[preamble.end() :][:_SAMPLE] if preamble else sample
    lines = [line.strip()[:2_000] for line in body.split("\n")]
    lines = [line for line in lines if line and line[0] != "#"][:200]

    def most(votes: list[object]) -> bool:
        return bool(lines) and 2 * sum(map(bool, votes)) >= len(lines)

    if most([propbank.ROW.match(line) for line in lines]):
        return "propbank"
    if most([_TABLE_LINE.match(line) for line in lines]):
        return "conllu"
    if _AMR_COMMENT.search(sample):
        return "penman"
    if any(map(_GRAPH.match, lines)) and most([line[0] in "(:)" for line in lines]):
        return "penman"
    if _TREE.search(body) and most([line[0] in "()" and not _PROSE.search(line) for line in lines]):
        return "penn"
    return "text"


def refined(layout: Layout, text: str, path: Path | str, named: bool) -> Layout:
    """Find a table's columns and, unless the user named it, which kind of table it is."""
    if layout.format not in ("conllu", "conllx", "kasai", "up"):
        return layout
    sample = text[:_SAMPLE]
    if declaration := DECLARATION.match(sample):
        names = declaration[1].split()
        if "FORM" not in names or len(set(names)) < len(names):
            raise FormatError(path, 1, "global.columns must name FORM, and no column twice.")
        own = "up" if up.ROLESET in names else "conllu"
        return replace(layout, format=layout.format if named else own, columns=" ".join(names))
    if not named and layout.format == "conllx" and format_of(text) == "propbank":
        return replace(layout, format="propbank")
    if (layout.format == "up" or not named) and (columns := _of_propositions(sample)) is not None:
        return replace(layout, format="up", columns=columns)
    rows = [line.rstrip().split("\t") for line in sample.split("\n")[:200] if line[:1].isdigit()]

    def supertags_in(column: int) -> bool:
        found = sum(len(row) > column and bool(_SUPERTAG.fullmatch(row[column])) for row in rows)
        return 2 * found > len(rows)

    if layout.format == "kasai" or (not named and supertags_in(10)):
        tenth = bool(rows) and all(len(row) <= 10 for row in rows) and supertags_in(3)
        return replace(layout, format="kasai", columns=" ".join(PARSER_OUTPUT) if tenth else "")
    if not named and supertags_in(3):
        return replace(layout, format="kasai", columns=" ".join(PARSER_OUTPUT))
    if not named and _all_derivations(text, layout):
        return replace(layout, format="derivation")
    if layout.format == "conllx":
        if not named and any(not row[0].isdigit() or "=" in "".join(row[9:10]) for row in rows):
            return replace(layout, format="conllu")
        if rows and all(len(row) == 8 for row in rows[:-1] or rows):
            return replace(layout, columns=" ".join(CONLLX[:8]))
    return layout


def _of_propositions(sample: str) -> str | None:
    """Return the columns of a table of Universal Propositions, or None for any other table."""
    lines = (line.rstrip("\r") for line in sample.split("\n")[:-1] or [sample])
    rows = [line.split("\t") for line in lines if line[:1].isdigit() and line.count("\t") > 9]
    if any(row[8] == "Y" and _ROLESET.fullmatch(row[9]) for row in rows):
        return " ".join(up.FLAGGED)
    has_senses = any(len(row) > 11 and _ROLESET.fullmatch(row[10]) for row in rows)
    is_empty = all(row[10:] in (["_", ""], ["", ""]) for row in rows)
    return "" if has_senses or (rows and is_empty) else None


def _all_derivations(text: str, layout: Layout) -> bool:
    """A file that also has sentences with dependencies stays CoNLL-U, which can hold either."""
    blocks = (text[start:end] for start, end in split(text, layout))
    return is_derivation(text) and all(map(is_derivation, blocks))
