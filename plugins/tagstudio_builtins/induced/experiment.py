"""Olney's experiment: every variant against three baselines, on a treebank's short sentences."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import bdtr

from tagstudio.plugin import HeadRules, Sentence, TagStudioError, derive
from tagstudio_builtins.induced.parser import InducedParser
from tagstudio_builtins.induced.search import best_heads
from tagstudio_builtins.induced.variants import CONTEXTS, VARIANTS

BASELINES = {
    "random": "any tree, all being equally likely",
    "left": "each word's head is the next word",
    "right": "each word's head is the previous word",
}
MEASURES = ("directed", "undirected")
_PUNCTUATION = frozenset({",", ":", ".", "``", "''", '"', "-LRB-", "-RRB-", "HYPH", "NFP", "PUNCT"})


class Gold(NamedTuple):
    words: list[str]
    heads: list[int]


class SignTest(NamedTuple):
    """The sentences on which a system has more arcs right than a baseline, and fewer."""

    wins: int
    losses: int
    p: float  # two-sided


class Result(NamedTuple):
    system: str
    accuracy: dict[str, float]  # by measure, in percent
    tests: dict[str, dict[str, SignTest]]  # by measure, then by baseline


class Outcome(NamedTuple):
    treebank: str
    sentences: int
    words: int
    unseen: float  # the percentage of the pairs of words that are no bigram of the spaces
    results: list[Result]


def gold_of(sentence: Sentence, rules: HeadRules | None, keeps_punctuation: bool) -> Gold | None:
    """Take a sentence's dependencies, or else its TAG derivation's. None if it has neither."""
    if sentence.dependencies and None not in sentence.dependencies.heads:
        found, tags = sentence.dependencies.heads, [row.upos for row in sentence.dependencies.words]
    elif sentence.words and sentence.syntax and sentence.syntax.tree:
        found = derive(sentence.syntax, rules).heads
        tags = [leaf.label for leaf in sentence.syntax.tree.tokens()]
    else:
        return None
    heads = {token: head or 0 for token, head in enumerate(found, 1)}
    kept = [n for n, tag in enumerate(tags, 1) if keeps_punctuation or tag not in _PUNCTUATION]
    places = {token: place for place, token in enumerate([0, *kept])}

    def above(token: int) -> int:
        for _ in heads:  # bounded, since an unfinished analysis may hold a cycle
            if (token := heads.get(token, 0)) in places:
                break
        return places.get(token, 0)

    return Gold([sentence.words[token - 1] for token in kept], list(map(above, kept)))


def short_sentences(
    sentences: Iterable[Sentence],
    most: int | None,
    keeps_punctuation: bool = False,
    rules: HeadRules | None = None,
) -> list[Gold]:
    golds = filter(None, (gold_of(each, rules, keeps_punctuation) for each in sentences))
    return [gold for gold in golds if 0 < len(gold.words) <= (most or len(gold.words))]


def random_heads(count: int, chance: random.Random) -> list[int]:
    """A random walk's first steps into each word make a uniform tree (Aldous, Broder)."""
    heads, word = dict[int, int](), 0
    while len(heads) < count:
        head, word = word, chance.randint(1, count)
        heads.setdefault(word, head)
    return [heads[word] for word in range(1, count + 1)]


def arcs_right(gold: Sequence[int], heads: Sequence[int]) -> tuple[int, int]:
    """Count the gold arcs that were found, and those found in either direction."""
    arcs = list(enumerate(gold, 1))
    directed = sum(heads[word - 1] == head for word, head in arcs)
    return directed, directed + sum(head > 0 and heads[head - 1] == word for word, head in arcs)


def sign_test(own: np.ndarray, other: np.ndarray) -> SignTest:
    wins, losses = int((own > other).sum()), int((own < other).sum())
    return SignTest(wins, losses, min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5))))


def run(
    parser: InducedParser,
    treebank: str,
    golds: Sequence[Gold],
    progress: Callable[[int, int | None], None],
) -> Outcome:
    if not golds:
        raise TagStudioError(f"{treebank}: no sentence is short enough and has a gold analysis.")
    chance, scored, seen, pairs = random.Random(0), [], 0, 0
    for done, (words, gold) in enumerate(golds):
        progress(done, len(golds))
        count = len(words)
        trees = [best_heads(parser.graph(words, v)[0], v.is_projective) for v in VARIANTS.values()]
        trees += random_heads(count, chance), [*range(2, count + 1), 0], [*range(count)]
        scored.append([arcs_right(gold, heads) for heads in trees])
        seen += int(np.count_nonzero(parser.spaces[CONTEXTS[0]].pairs(words).substitutes))
        pairs += count * (count - 1) // 2
    # By system: (measure, sentence).
    right = dict(zip([*VARIANTS, *BASELINES], np.array(scored).transpose(1, 2, 0), strict=True))
    total = sum(len(gold.words) for gold in golds)
    results = [
        Result(
            system,
            {measure: 100 * int(own[at].sum()) / total for at, measure in enumerate(MEASURES)},
            {
                measure: {b: sign_test(own[at], right[b][at]) for b in BASELINES if b != system}
                for at, measure in enumerate(MEASURES)
            },
        )
        for system, own in right.items()
    ]
    return Outcome(treebank, len(golds), total, 100 * (pairs - seen) / max(1, pairs), results)
