"""TAG derivations as valid CoNLL-U, with all that replay needs to restore the same tree.

1  Owls  _  NOUN  NNS  _  2  dep:subj  _  Supertag=NP(N◇)|Address=1|Marks=ε:0:NP-SBJ
2  hunt  _  VERB  VBP  _  0  root      _  Supertag=S(NP0↓ VP(V◇))
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from urllib.parse import quote, unquote

from tagstudio import tag
from tagstudio.formats.columns import STANDARD, Table, bare_rows, format_table, read_table
from tagstudio.formats.comments import CONLLU, conllu_comments
from tagstudio.formats.penn import parse_tree
from tagstudio.formats.records import Layout, Passage, Unwritable, Written, quoted
from tagstudio.model.dependencies import BLANK, Row
from tagstudio.model.derivation import (
    ADJOIN,
    COANCHOR,
    ROOT,
    UNNUMBERED,
    Aside,
    Attachment,
    Derivation,
    Entry,
    Mark,
)
from tagstudio.model.errors import FormatError, InvalidDerivation, TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.model.supertag import Address, format_address, read_supertag
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import escape

# Universal Dependencies allows only its own relations, with subtypes in lower-case letters.
_RELATIONS = {
    ROOT: "root",
    ADJOIN: "dep:adj",
    COANCHOR: "dep:co",
    UNNUMBERED: "dep:sub",
    "0": "dep:subj",
    "1": "dep:obj",
    "2": "dep:iobj",
}
_LABELS = {relation: label for label, relation in _RELATIONS.items()}
_UNIVERSAL = {
    penn: universal
    for universal, tags in {
        "ADJ": "JJ JJR JJS AFX",
        "ADP": "IN RP",
        "ADV": "RB RBR RBS WRB",
        "AUX": "MD",
        "CCONJ": "CC",
        "DET": "DT PDT WDT",
        "INTJ": "UH",
        "NOUN": "NN NNS",
        "NUM": "CD",
        "PART": "POS TO",
        "PRON": "PRP PRP$ WP WP$ EX",
        "PROPN": "NNP NNPS",
        "PUNCT": ". , : `` '' \" -LRB- -RRB- HYPH NFP",
        "SYM": "SYM $ #",
        "VERB": "VB VBD VBG VBN VBP VBZ",
    }.items()
    for penn in tags.split()
}
_KEYS = ("Supertag", "Address", "Level", "Gap", "Marks", "Label", "Spelling", "Tag")
_SIGN = re.compile(r"\t(?:[^\t\n]*\|)?Supertag=[^\t\n|]*◇|^# tag_wrapper =", re.MULTILINE)
_OWN_COMMENT = re.compile(r"# tag_(wrapper|aside) =\s*(.*)")
_NO_WRAPPER = "(none)"
_UNLABELLED = "()"


def is_derivation(text: str) -> bool:
    """Whether CoNLL-U text carries our annotation, not just some other tool's supertags."""
    return "Supertag=" in text and bool(_SIGN.search(text))


def read(passage: Passage, layout: Layout) -> Sentence:
    table = read_table(passage, STANDARD, cycles=True)
    entries = read_entries(table, _entry, passage)
    derivation = _with_comments(Derivation(entries), table.comments, passage)
    return Sentence(
        tuple(map(_word, table.words, derivation.words)),
        CONLLU.value(table.comments, "text"),
        CONLLU.value(table.comments, "sent_id"),
        tuple(line for line in table.comments if not _OWN_COMMENT.match(line)),
        replayed(derivation, passage, table.lines),
    )


def read_entries(
    table: Table, entry: Callable[[Row], Entry], passage: Passage
) -> tuple[Entry, ...]:
    """Turn each word into an entry, locating any fault at its line."""
    entries = []
    for row, line in zip(table.words, table.lines, strict=True):
        try:
            entries.append(entry(row))
        except TagStudioError as error:
            raise passage.error(str(error), line) from None
        except ValueError:
            raise passage.error("cannot read this word's head, address or marks.", line) from None
    return tuple(entries)


def replayed(derivation: Derivation, passage: Passage, lines: Sequence[int]) -> Syntax:
    """Return a derivation with its tree or, if it has none, as it is and unfinished."""
    if grammar := passage.grammar:
        entries = (
            replace(e, supertag=grammar.get(e.supertag, e.supertag)) for e in derivation.entries
        )
        derivation = replace(derivation, entries=tuple(entries))
    for supertag, line in zip(derivation.supertags, lines, strict=True):
        if supertag.kind == "name":
            if grammar:
                passage.warn(f"the grammar has no supertag {quoted(supertag)}.", line)
            return Syntax(None, derivation, unfinished=True)
    try:
        placed = _placed(derivation)
        return Syntax(tag.replay(placed), placed)
    except InvalidDerivation as error:
        line = lines[max(error.token - 1, 0)]
        passage.warn(f"the derivation is kept as unfinished: {error}", line)
        return Syntax(None, derivation, unfinished=True)


def _word(row: Row, spelled: str) -> str:
    """Restore the space that FORM cannot have at its edges."""
    return spelled if (spelled.strip() or BLANK) == row.form else row.form


def _placed(derivation: Derivation) -> Derivation:
    """Supply missing addresses, but correct nothing: an outside system is scored as it is."""
    links = (entry.attachment for entry in derivation.entries)
    if all(link.address is not None or not link.head for link in links):
        return derivation
    placed = tag.place(derivation)
    for token, (given, fitting) in enumerate(zip(derivation.labels, placed.labels, strict=True), 1):
        if given != fitting:
            word = quoted(derivation.words[token - 1])
            raise InvalidDerivation(token, f"{word} has the label {given}, not {fitting}.")
    return placed


def _entry(row: Row) -> Entry:
    misc = dict(item.partition("=")[::2] for item in row.misc.split("|"))
    if "Supertag" not in misc:
        raise TagStudioError(f"the word {quoted(row.form)} has no Supertag in its MISC column.")
    attachment = Attachment(
        int(row.head),
        unquote(misc["Label"]) if "Label" in misc else _LABELS.get(row.deprel, row.deprel),
        _address(misc["Address"]) if "Address" in misc else None,
        _count(misc.get("Level", "0")),
        _count(misc.get("Gap", "0")),
    )
    return Entry(
        unquote(misc["Spelling"]) if "Spelling" in misc else escape(row.form),
        unquote(misc["Tag"]) if "Tag" in misc else row.xpos,
        read_supertag(unquote(misc["Supertag"])),
        attachment,
        tuple(map(_mark, misc["Marks"].split(","))) if "Marks" in misc else (),
    )


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 4:
        raise ValueError(text)
    return int(text)


def _address(text: str) -> Address:
    return () if text == "ε" else tuple(map(_count, text.split(".")))


def _mark(text: str) -> Mark:
    address, copy, label, *word = map(unquote, text.split(":", 3))
    return Mark(_address(address), _count(copy), label, *word)


def _with_comments(derivation: Derivation, comments: Sequence[str], passage: Passage) -> Derivation:
    wrapper: str | None = ""
    asides = []
    for key, value in (own.groups() for own in map(_OWN_COMMENT.match, comments) if own):
        if key == "wrapper":
            wrapper = {_NO_WRAPPER: None, _UNLABELLED: ""}.get(value, value)
            continue
        try:
            after, depth, turn, tree = value.split(" ", 3)
            asides.append(Aside(parse_tree(tree), _count(after), int(depth), _count(turn)))
        except (ValueError, FormatError):
            raise passage.error(f"cannot read the aside {quoted(value)}.") from None
    return replace(derivation, wrapper=wrapper, asides=tuple(asides))


def writable(sentence: Sentence, rules: tag.HeadRules | None) -> Derivation:
    """Return the last valid derivation or, if there never was one, the unfinished one."""
    syntax = sentence.syntax
    if not sentence.words:
        raise Unwritable("it has no words.")
    if syntax is None or not (syntax.tree or syntax.derivation):
        raise Unwritable("it has no derivation.")
    derivation = tag.derive(
        Syntax(syntax.tree) if syntax.unfinished and syntax.tree else syntax, rules
    )
    if len(derivation.entries) != len(sentence.words):
        raise Unwritable("its derivation has other words.")
    return derivation


def unfinished_changes(sentence: Sentence) -> tuple[str, ...]:
    syntax = sentence.syntax
    return ("unfinished changes",) if syntax and syntax.unfinished and syntax.tree else ()


def source_rows(sentence: Sentence, source: str, names: Sequence[str]) -> Sequence[Row]:
    """Return the rows to write an analysis over: the source's, if they have the same words."""
    try:
        table = read_table(Passage(source), names, cycles=True)
    except FormatError:
        return bare_rows(sentence)
    same = tuple(row.form for row in table.words) == sentence.words
    return table.rows if same else bare_rows(sentence)


def arc_rows(sentence: Sentence, derivation: Derivation) -> tuple[Row, ...]:
    """Return a derivation's tags and arcs alone."""
    return tuple(
        Row(str(token), word, BLANK, entry.pos, entry.pos, BLANK, str(head), label)
        for token, (word, entry, head, label) in enumerate(
            zip(
                sentence.words, derivation.entries, derivation.heads, derivation.labels, strict=True
            ),
            1,
        )
    )


def write(sentence: Sentence, layout: Layout, source: str, rules: tag.HeadRules | None) -> Written:
    derivation = writable(sentence, rules)
    rows = [
        _row(row, derivation.entry(int(row.id))) if row.is_word else row
        for row in source_rows(sentence, source, STANDARD)
    ]
    comments = conllu_comments(sentence, fresh=not source)
    # Where supertags are bare names, this comment is what shows the format.
    if derivation.wrapper != "" or not any("◇" in name for name in derivation.supertags):
        wrapper = _NO_WRAPPER if derivation.wrapper is None else derivation.wrapper or _UNLABELLED
        comments.append(f"# tag_wrapper = {wrapper}")
    comments += [f"# tag_aside = {a.after} {a.depth} {a.turn} {a.tree}" for a in derivation.asides]
    return Written(format_table(comments, rows, STANDARD), unfinished_changes(sentence))


def _row(row: Row, entry: Entry) -> Row:
    row = replace(row, form=row.form.strip() or BLANK)  # CRAFT has words that end in a hair space
    link = entry.attachment
    plain_tag = entry.pos.split() == [entry.pos]
    items = {
        "Supertag": _protect(entry.supertag),
        "Address": None if link.address is None else format_address(link.address),
        "Level": link.level or None,
        "Gap": link.gap or None,
        "Marks": ",".join(map(_format_mark, entry.marks)) or None,
        "Label": None if link.label in _RELATIONS else _protect(link.label),
        "Spelling": None if entry.word == escape(row.form) else _protect(entry.word),
        "Tag": None if plain_tag else _protect(entry.pos),
    }
    misc = [item for item in row.misc.split("|") if item.split("=")[0] not in (BLANK, *_KEYS)]
    misc += [f"{key}={value}" for key, value in items.items() if value is not None]
    retagged = row.upos == BLANK or row.xpos != entry.pos
    return replace(
        row,
        upos=_UNIVERSAL.get(entry.pos, "X") if retagged else row.upos,
        xpos=entry.pos if plain_tag else BLANK,
        head=str(link.head),
        deprel=_RELATIONS.get(link.label, "dep"),
        misc="|".join(misc),
    )


def _format_mark(mark: Mark) -> str:
    texts = [mark.label] if mark.word is None else [mark.label, mark.word]
    protected = (_protect(text, ",:") for text in texts)
    return ":".join([format_address(mark.address), str(mark.copy), *protected])


def _protect(text: str, more: str = "") -> str:
    """Percent-encode the characters that would end a value in MISC."""
    return re.sub(rf"[%|={more}]|[^\S ]| $", lambda match: quote(match[0]), text)
