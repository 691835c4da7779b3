"""Scores of a system's analyses against gold ones, as percentages."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from operator import and_

from tagstudio.analysis import role_scores
from tagstudio.model.dependencies import BLANK, Dependencies
from tagstudio.model.derivation import Derivation
from tagstudio.model.graph import Graph
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import WRAPPERS, Tree, split_label
from tagstudio.tag import HeadRules, derive

# The tags that evalb's COLLINS.prm deletes, and the one that MASC gives both quotes.
PUNCTUATION = frozenset({",", ":", ".", "``", "''", '"'})
_SAME_CATEGORY = {"PRT": "ADVP"}

Bracket = tuple[str, int, int]  # a category, and the scored words before its start and its end
_Functions = dict[Bracket, list[Sequence[str]]]  # the function tags of each copy of a bracket


@dataclass(slots=True)
class _Tally:
    """Counts for one kind of analysis. It is reported only if the system ever gave one."""

    answered: bool = False
    has_functions: bool = False  # some treebanks have no function tags to get right
    right: Counter[str] = field(default_factory=Counter)
    total: Counter[str] = field(default_factory=Counter)

    def add(self, measure: str, right: int, total: int = 1) -> None:
        self.right[measure] += right
        self.total[measure] += total

    def percentages(self) -> dict[str, float]:
        measures = self.total.items() if self.answered else ()
        return {
            name: 100 * self.right[name] / total
            for name, total in measures
            if total and (self.has_functions or name != "function_f1")
        }


def score(
    pairs: Iterable[tuple[Sentence, Sentence | None]], rules: HeadRules | None = None
) -> dict[str, float]:
    """Return the scores that apply to pairs of a gold sentence and a system's.

    Each pair has the same words. Whatever the system failed to analyse counts as wrong.
    """
    trees, derivations, arcs, tags, roles, graphs = tallies = [_Tally() for _ in range(6)]
    has_spans = True
    for gold, system in pairs:
        if gold.syntax and gold.words:
            syntax = system.syntax if system else None
            _score_trees(trees, gold.syntax, syntax)
            guess = derive(syntax, rules) if syntax else None
            _score_derivations(derivations, derive(gold.syntax, rules), guess)
        if gold.dependencies:
            dependencies = system.dependencies if system else None
            _score_dependencies(arcs, tags, gold.dependencies, dependencies)
        if gold.roles:
            roles.answered |= bool(system and system.roles)
            sides = role_scores.headed(gold, system)
            has_spans &= all(map(role_scores.has_spans, sides))
            for counts in role_scores.counts(*sides):
                roles.add(*counts)
        if gold.graph:
            _score_graphs(graphs, gold.graph, system.graph if system else None)
    if not has_spans:
        del roles.total["role_span_f1"]
    return {name: value for tally in tallies for name, value in tally.percentages().items()}


def _score_graphs(tally: _Tally, gold: Graph, system: Graph | None) -> None:
    from tagstudio.analysis.smatch import count_triples  # scoring trees need not load numba

    matched, expected, found = count_triples(gold, system)
    tally.answered |= system is not None
    tally.add("smatch_precision", matched, found)
    tally.add("smatch_recall", matched, expected)
    tally.add("smatch", 2 * matched, expected + found)


def _score_trees(tally: _Tally, gold: Syntax, system: Syntax | None) -> None:
    if gold.tree is None:
        return
    # Judging by the gold tags keeps both trees over the same words.
    scored = [leaf.label not in PUNCTUATION for leaf in gold.tree.tokens()]
    tree = system.tree if system else None
    wanted, given = _functions(gold.tree, scored), _functions(tree, scored) if tree else {}
    expected, found = _counted(wanted), _counted(given)
    matched = (expected & found).total()
    tally.answered |= tree is not None
    tally.add("precision", matched, found.total())
    tally.add("recall", matched, expected.total())
    tally.add("f1", 2 * matched, found.total() + expected.total())
    spans = (Counter(each[1:] for each in side.elements()) for side in (expected, found))
    tally.add("unlabelled_f1", 2 * and_(*spans).total(), found.total() + expected.total())
    tally.add("exact", tree is not None and found == expected)
    # Function tags are scored on the brackets that are right (Blaheta and Charniak 2000).
    tally.has_functions |= any(map(any, wanted.values()))
    for bracket in wanted.keys() & given.keys():
        if any(wanted[bracket]) or any(given[bracket]):
            gold_tags, tags = (Counter(chain(*side[bracket])) for side in (wanted, given))
            tally.add("function_f1", 2 * (gold_tags & tags).total(), (gold_tags + tags).total())


def brackets(tree: Tree, scored: Sequence[bool]) -> Counter[Bracket]:
    """Return the labelled brackets that hold any scored word, leaving out the wrapper."""
    return _counted(_functions(tree, scored))


def _counted(functions: _Functions) -> Counter[Bracket]:
    return Counter({bracket: len(copies) for bracket, copies in functions.items()})


def _functions(tree: Tree, scored: Sequence[bool]) -> _Functions:
    found: _Functions = defaultdict(list)
    counts = iter(scored)

    def visit(node: Tree, start: int) -> int:
        if node.is_aside or node.is_empty_element:
            return start
        if node.word is not None:
            return start + next(counts)
        end = start
        for child in node.children:
            end = visit(child, end)
        if end > start and node.label not in WRAPPERS:
            label = split_label(node.label)
            category = _SAME_CATEGORY.get(label.category, label.category)
            found[category, start, end].append(label.functions)
        return end

    visit(tree, 0)
    return found


def _score_derivations(tally: _Tally, gold: Derivation, system: Derivation | None) -> None:
    tally.answered |= system is not None
    for token, entry in enumerate(gold.entries, 1):
        guess = system.entry(token) if system else None
        tally.add("supertag", guess is not None and guess.supertag == entry.supertag)
        if entry.pos not in PUNCTUATION:
            link = guess.attachment if guess else None
            attached = link is not None and link.head == entry.attachment.head
            tally.add("uas", attached)
            tally.add("las", attached and link is not None and link.label == entry.attachment.label)


def _score_dependencies(
    arcs: _Tally, tags: _Tally, gold: Dependencies, system: Dependencies | None
) -> None:
    """As in the CoNLL 2018 shared task, punctuation counts and relations' subtypes do not."""
    guesses = system.words if system else [None] * len(gold.words)
    for row, guess in zip(gold.words, guesses, strict=True):
        if row.head != BLANK:
            head, relation = (guess.head, guess.deprel) if guess else (BLANK, BLANK)
            arcs.answered |= head != BLANK
            arcs.add("uas", head == row.head)
            arcs.add("las", head == row.head and relation.split(":")[0] == row.deprel.split(":")[0])
        if row.upos != BLANK:
            upos = guess.upos if guess else BLANK
            tags.answered |= upos != BLANK
            tags.add("upos", upos == row.upos)
        if row.lemma != BLANK:
            tags.add("lemma", guess is not None and guess.lemma == row.lemma)
