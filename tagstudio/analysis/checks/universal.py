"""Universal Dependencies' rules for every language: the format, the tree and its relations."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from tagstudio.analysis.checks.findings import CERTAIN, Finding, word
from tagstudio.analysis.search.hits import Part
from tagstudio.model.dependencies import BLANK, Dependencies, Row, ancestry, connected, items_of
from tagstudio.model.sentence import Sentence
from tagstudio.model.tagsets import UD_RELATIONS, UD_TAGS

Faults = Iterator[tuple[Row, str]]
_TAGS, _RELATIONS = set(UD_TAGS.split()), set(UD_RELATIONS.split())
_VALUE = r"[A-Z0-9][A-Za-z0-9]*"
_FEATURE = re.compile(rf"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?={_VALUE}(,{_VALUE})*")
_RIGHTWARDS = ("conj", "fixed", "flat", "goeswith", "appos")
_TAGGED = {
    "det": "DET PRON",
    "nummod": "NUM NOUN SYM",
    "advmod": "ADV ADJ CCONJ DET PART SYM",
    "expl": "PRON DET PART",
    "aux": "AUX",
    "cop": "AUX PRON DET SYM",
    "punct": "PUNCT",
}
_NEVER_TAGGED = {
    "case": "PROPN ADJ PRON DET NUM AUX",
    "mark": "NOUN PROPN ADJ PRON DET NUM AUX INTJ",
    "cc": "NOUN PROPN ADJ PRON DET NUM VERB AUX INTJ",
}
_FUNCTIONAL = "goeswith fixed reparandum conj cc punct"
_MAY_GOVERN = {
    "case": f"{_FUNCTIONAL} advmod obl",
    "mark": f"{_FUNCTIONAL} advmod obl",
    "aux": _FUNCTIONAL,
    "cop": _FUNCTIONAL,
    "cc": "goeswith fixed reparandum conj punct",
    "fixed": "goeswith reparandum conj punct",
    "goeswith": "",
    "punct": "punct",
}


def broken_rules(sentence: Sentence, dependencies: Dependencies) -> Iterator[Finding]:
    """A sentence in another scheme, where most relations are not UD's, need only be a tree."""
    words = dependencies.words
    faults = list(_tree(dependencies))
    if 2 * sum(_basic(row) in _RELATIONS for row in words) > len(words):
        is_tree = not faults
        faults += [
            *_columns(dependencies),
            *_enhanced(dependencies),
            *_text(sentence, dependencies),
        ]
        faults += [*_relations(words), *_punctuation(dependencies)] if is_tree else []
    for row, fault in faults:
        part = word(int(row.id)) if row.is_word else Part("row", row.id, row.tokens, {})
        yield Finding("ud", CERTAIN, f"“{row.form}” {fault}.", "dependencies", part)


def _basic(row: Row) -> str:
    return row.deprel.partition(":")[0]


def _tree(dependencies: Dependencies) -> Faults:
    words, heads = dependencies.words, dependencies.heads
    if unattached := [row for row in words if row.head == BLANK]:
        more = f", nor have {len(unattached) - 1} more words" * (len(unattached) > 1)
        yield unattached[0], f"has no head{more}"
    for row in [row for row in words if row.head == "0"][1:]:
        yield row, "is a second root"
    for token, row in enumerate(words, 1):
        above = list(ancestry(heads, heads[token - 1]))
        if token in above and token == min(above):
            yield row, "lies on a cycle of heads"


def _columns(dependencies: Dependencies) -> Faults:
    for row in dependencies.rows:
        features = items_of(row.feats)
        if odd := next((each for each in features if not _FEATURE.fullmatch(each)), None):
            yield row, f"has the malformed feature {odd}"
        elif features != sorted(features, key=str.lower):
            yield row, "has features out of alphabetical order"
        elif len({each.partition("=")[0] for each in features}) < len(features):
            yield row, "has a feature twice"
        if row.is_multiword:
            if {row.lemma, row.upos, row.xpos, row.head, row.deprel, row.deps} != {BLANK}:
                yield row, "is a multiword token, but has annotation of its own"
        elif row.upos not in _TAGS and (row.is_word or row.upos != BLANK):
            yield row, f"has the UPOS {row.upos}, which is none of UD's"
        if row.is_word and row.head != BLANK:
            if _basic(row) not in _RELATIONS or not re.fullmatch("[a-z]+(:[a-z]+)?", row.deprel):
                yield row, f"has the relation {row.deprel}, which is none of UD's"
            elif (row.head == "0") != (_basic(row) == "root"):
                yield row, f"has head {row.head} and is a {row.deprel}, but 0 and root go together"


def _enhanced(dependencies: Dependencies) -> Faults:
    ids = {"0", *(row.id for row in dependencies.nodes)}
    for row, mended in zip(dependencies.nodes, connected(dependencies).nodes, strict=True):
        if any(head not in ids or head == row.id for head, _ in row.enhanced):
            yield row, "has an enhanced head that is no other node"
        elif row != mended:
            yield row, "is cut off from the enhanced graph"


def _text(sentence: Sentence, dependencies: Dependencies) -> Faults:
    rest = sentence.text
    for row in dependencies.surface if rest else ():
        assert rest is not None
        if not rest.startswith(row.form):
            yield row, "is not what the sentence's text has here"
            return
        rest = rest.removeprefix(row.form)
        if rest and rest[0].isspace() != row.has_space_after:
            yield row, "has a SpaceAfter that the text contradicts"
        rest = rest.lstrip()
    if rest and dependencies.rows:
        yield dependencies.surface[-1], "is the last token, but the text goes on"


def _relations(words: tuple[Row, ...]) -> Faults:
    below: dict[str, list[Row]] = defaultdict(list)
    for row in words:
        below[row.head].append(row)
    for row in words:
        relation, children = _basic(row), below[row.id]
        if relation in _RIGHTWARDS and int(row.head) > int(row.id):
            yield row, f"is a {relation}, so it must follow its head"
        outward = (each[7:] for each in items_of(row.feats) if each.startswith("ExtPos="))
        tag = next(outward, row.upos)
        is_whole = not any(_basic(child) in ("fixed", "goeswith") for child in children)
        if (is_whole and tag in _TAGS) and (
            tag not in _TAGGED.get(relation, tag).split()
            or tag in _NEVER_TAGGED.get(relation, "").split()
            or (tag == "PUNCT" and relation not in ("punct", "root"))
        ):
            yield row, f"is a {tag}, which cannot be {relation}"
        for child in children if relation in _MAY_GOVERN else ():
            is_negation = _basic(child) == "advmod" and "Polarity=Neg" in child.feats
            if _basic(child) not in _MAY_GOVERN[relation].split() and not is_negation:
                yield child, f"cannot be {child.deprel} of “{row.form}”, which is {relation}"
        subjects = [c for c in children if "subj" in _basic(c) and ":outer" not in c.deprel]
        for extra in subjects[1:] + [child for child in children if _basic(child) == "obj"][1:]:
            yield extra, f"is a second {_basic(extra)} of “{row.form}”"
        pieces = [row, *(child for child in children if _basic(child) == "goeswith")]
        for one, other in pairwise(pieces):
            if int(other.id) > int(one.id) + 1:
                yield other, "is a goeswith, but not next to the rest of its word"


def _punctuation(dependencies: Dependencies) -> Faults:
    heads = dependencies.heads
    for token, (row, head) in enumerate(zip(dependencies.words, heads, strict=True), 1):
        if not head or _basic(row) != "punct":
            continue
        between = range(min(token, head) + 1, max(token, head))
        if any(head not in ancestry(heads, each) for each in between):
            yield row, "is punctuation, but its arc crosses another"
