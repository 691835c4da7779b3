"""What a system got wrong in one sentence: how much, of what types, and what for what."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tagstudio.analysis.scores import PUNCTUATION, brackets
from tagstudio.model.dependencies import BLANK, Dependencies
from tagstudio.model.derivation import Derivation
from tagstudio.model.sentence import LayerValue
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import WRAPPERS, Tree, split_label
from tagstudio.tag import HeadRules, derive

TYPES = "Error types"
NOTHING = "∅"  # stands for a bracket or a function tag that one side lacks

# A word with the wrong head, by its gold phrase's category or by its gold relation.
_ATTACHMENTS = {
    "PP attachment": "PP WHPP obl nmod",
    "Clause attachment": "S SBAR SBARQ SQ SINV VP RRC advcl acl ccomp xcomp csubj parataxis",
    "NP attachment": "NP WHNP nsubj obj iobj appos",
    "Modifier attachment": "ADVP ADJP Ad A advmod amod",
    "Noun phrase structure": "N D NML QP CD POS compound flat det nummod",
    "Coordination": "CC CONJP conj cc",
    "Punctuation attachment": "punct",
}
_ATTACHMENT_OF = {name: kind for kind, names in _ATTACHMENTS.items() for name in names.split()}


class Mistake(NamedTuple):
    """An entry in a table: an error type, or a gold label with the system's."""

    table: str
    gold: str
    system: str = ""


class Diagnosis(NamedTuple):
    """Counts of brackets or of labelled arcs, as `tagstudio evaluate` takes them."""

    right: int
    expected: int
    found: int
    errors: int
    mistakes: tuple[Mistake, ...]


def diagnose(gold: LayerValue, system: LayerValue | None, rules: HeadRules) -> Diagnosis:
    """Compare two analyses of the same words. None is a failed parse."""
    if isinstance(gold, Dependencies):
        return _of_dependencies(gold, system if isinstance(system, Dependencies) else None)
    assert isinstance(gold, Syntax), "graphs are compared by Smatch"
    return _of_syntax(gold, system if isinstance(system, Syntax) else None, rules)


def _of_syntax(gold: Syntax, system: Syntax | None, rules: HeadRules) -> Diagnosis:
    tree, other = gold.tree, system.tree if system else None
    scored = [leaf.label not in PUNCTUATION for leaf in tree.tokens()] if tree else []
    expected = brackets(tree, scored) if tree else Counter()
    found = brackets(other, scored) if tree and other else Counter()
    mistakes = [] if other or (system and not tree) else [Mistake(TYPES, "No analysis")]
    if tree and other and tree != other:
        mistakes += _of_brackets(expected - found, found - expected, expected)
        mistakes += _of_labels(tree, other)
    if system and (tree != other or gold.derivation != system.derivation):
        mistakes += _of_derivations(derive(gold, rules), derive(system, rules))
    right, totals = (expected & found).total(), (expected.total(), found.total())
    return Diagnosis(right, *totals, sum(totals) - 2 * right, tuple(mistakes))


_Brackets = Counter[tuple[str, int, int]]


def _of_brackets(missing: _Brackets, extra: _Brackets, expected: _Brackets) -> Iterator[Mistake]:
    unmatched = defaultdict(list)
    for category, start, end in missing.elements():
        unmatched[start, end].append(category)
    for category, start, end in extra.elements():
        if unmatched[start, end]:
            yield Mistake(TYPES, "Wrong phrase label")
            yield Mistake("Phrase labels", unmatched[start, end].pop(), category)
        else:
            crosses = any(a < start < b < end or start < a < end < b for _, a, b in expected)
            yield Mistake(TYPES, "Crossing bracket" if crosses else "Extra bracket")
            yield Mistake("Phrase labels", NOTHING, category)
    for categories in unmatched.values():
        for category in categories:
            yield Mistake(TYPES, "Missing bracket")
            yield Mistake("Phrase labels", category, NOTHING)


def _of_labels(gold: Tree, system: Tree) -> Iterator[Mistake]:
    for leaf, guess in zip(gold.tokens(), system.tokens(), strict=True):
        if leaf.label != guess.label:
            yield Mistake(TYPES, "Part of speech")
            yield Mistake("Parts of speech", leaf.label, guess.label)
    (expected, gaps), (found, guessed_gaps) = _decorations(gold), _decorations(system)
    for phrase, functions in expected.items():
        if found.get(phrase, functions) != functions:
            yield Mistake(TYPES, "Function tag")
            yield Mistake("Function tags", functions, found[phrase])
    for _ in range(max((gaps - guessed_gaps).total(), (guessed_gaps - gaps).total())):
        yield Mistake(TYPES, "Empty element")


def _decorations(tree: Tree) -> tuple[dict[tuple[str, int, int], str], Counter[tuple[str, int]]]:
    """Return each phrase's function tags, and each empty element with the word after it."""
    functions: dict[tuple[str, int, int], str] = {}
    empties: Counter[tuple[str, int]] = Counter()

    def visit(node: Tree, start: int) -> int:
        if node.is_aside:
            return start
        if node.is_empty_element:
            empties[(node.word or "").partition("-")[0], start] += 1
            return start
        end = start + (node.word is not None)
        for child in node.children:
            end = visit(child, end)
        if node.children and end > start and node.label not in WRAPPERS:
            label = split_label(node.label)
            functions[label.category, start, end] = "-".join(label.functions) or NOTHING
        return end

    visit(tree, 1)
    return functions, empties


def _of_derivations(gold: Derivation, system: Derivation) -> Iterator[Mistake]:
    for entry, guess in zip(gold.entries, system.entries, strict=True):
        link, guessed = entry.attachment, guess.attachment
        if entry.supertag != guess.supertag:
            yield Mistake("Supertags", str(entry.supertag), str(guess.supertag))
        if entry.pos in PUNCTUATION:
            continue
        if link.head != guessed.head:
            category = entry.supertag.nodes[entry.supertag.top].category
            yield _misattached(category, link.head == 0)
        elif link.label != guessed.label:
            yield Mistake(TYPES, "Argument or modifier role")
            yield Mistake("Derivation labels", link.label, guessed.label)


def _of_dependencies(gold: Dependencies, system: Dependencies | None) -> Diagnosis:
    total = sum(row.head != BLANK for row in gold.words)
    if system is None:
        return Diagnosis(0, total, total, total, (Mistake(TYPES, "No analysis"),))
    right, mistakes = 0, list[Mistake]()
    for row, guess in zip(gold.words, system.words, strict=True):
        if BLANK != row.upos != guess.upos:
            mistakes += Mistake(TYPES, "Part of speech"), Mistake("UPOS", row.upos, guess.upos)
        if row.head == BLANK:
            continue
        relation, guessed = row.deprel.partition(":")[0], guess.deprel.partition(":")[0]
        right += (row.head, relation) == (guess.head, guessed)
        if relation != guessed:
            mistakes.append(Mistake("Relations", relation, guessed))
        if row.head != guess.head:
            mistakes.append(_misattached(relation, row.head == "0"))
        elif relation != guessed:
            mistakes.append(Mistake(TYPES, "Wrong relation"))
    return Diagnosis(right, total, total, total - right, tuple(mistakes))


def _misattached(name: str, is_root: bool) -> Mistake:
    return Mistake(TYPES, "Wrong root" if is_root else _ATTACHMENT_OF.get(name, "Other attachment"))
