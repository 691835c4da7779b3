"""Word classes from raw text alone: function words, and how much the others behave like verbs.

A function word is frequent, and seldom ends a phrase. Names, numbers and the words at the edges
of phrases are mostly nominal. From that seed, expectation maximisation splits the other words in
two by their endings and neighbours, and we call the smaller class verbs.
"""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tagstudio_builtins.induced.corpus import (
    BOUNDARY,
    Corpus,
    is_punctuation,
    looks_like_name,
    normalised,
)

ROUNDS = 8
VERBS = 0.2  # their share of the content words
_FREQUENT, _COMMON = 25e-4, 3e-4  # shares of all words
_KEPT = 20_000  # the commonest values of each clue


@dataclass(frozen=True, slots=True)
class WordClasses:
    is_mirrored: bool  # function words follow their phrases, so sentences are read backwards
    is_head_first: bool  # in a run of nominal words, as it is read
    # For each function word: how often a verb is the next content word, and the word before.
    function_words: dict[str, Sequence[float]]
    leaning: dict[str, float]  # content words that seldom end a phrase, and how seldom
    odds: list[dict[str, float]]  # for each clue, the log-odds that its values give a verb
    bias: float

    def verb_odds(self, words: Sequence[str]) -> list[float]:
        """Return each word's log-odds of being a verb. Give the words as they are read."""
        padded = [BOUNDARY, *map(normalised, words), BOUNDARY]
        seen = [_as_neighbour(word, self.function_words) for word in padded]
        before = (*words[1:], BOUNDARY) if self.is_mirrored else (BOUNDARY, *words)
        odds = []
        for at, is_name in enumerate(map(looks_like_name, words, before)):
            clues = *_spelling(padded[at + 1]), seen[at], seen[at + 2], str(is_name)
            known = (table.get(clue, 0) for table, clue in zip(self.odds, clues, strict=True))
            odds.append(self.bias + sum(known))
        return odds


def _spelling(word: str) -> tuple[str, ...]:
    return word, *(word[-length:] if len(word) > length + 1 else "" for length in (1, 2, 3))


def _as_neighbour(word: str, function_words: Container[str]) -> str:
    return word if word in function_words or is_punctuation(word) else f"-{_spelling(word)[2]}"


def induce_classes(corpus: Corpus, tick: Callable[[], None] = lambda: None) -> WordClasses:
    """`tick` is called after each of the `ROUNDS`."""
    is_mark = np.array([is_punctuation(word) for word in corpus.words])
    is_number = np.array([word.startswith("0") for word in corpus.words])
    rate = np.where(is_mark | is_number, 0, corpus.counts / (~is_mark[corpus.tokens]).sum())
    rate[corpus.counts < 4] = 0
    at = np.flatnonzero((rate > _FREQUENT)[corpus.tokens])
    opened, closed = (is_mark[corpus.tokens[at + step]].sum() for step in (-1, 1))
    if is_mirrored := bool(opened < 1.5 * closed):
        corpus = replace(corpus, tokens=corpus.tokens[::-1], is_name=corpus.is_name[::-1])
    tokens = corpus.tokens

    at = np.flatnonzero(~is_mark[tokens])
    closes = is_mark[tokens[at + 1]]
    closing = corpus.mean(closes, at, closes.mean(), doubt=3) / closes.mean()
    # Function words are short, so a long word must be the commoner to count as one.
    length = np.array([max(1, len(word) / 4) for word in corpus.words])
    is_function = (rate > _FREQUENT) & (closing < 1.2)
    is_function |= (rate > _COMMON * length**2) & (closing < 0.35)
    function_words = {corpus.words[word]: word for word in np.flatnonzero(is_function)}

    is_content = (~is_mark & ~is_function)[tokens]
    at = np.flatnonzero(is_content)
    is_seed = corpus.is_name[at] | is_number[tokens[at]]
    is_seed |= is_mark[tokens[at + 1]] | (tokens[at - 1] == 0)
    clues, phrases = _clues(corpus, at, function_words), np.cumsum(is_mark[tokens])[at]
    verbs = np.zeros(len(tokens))
    verbs[at], odds, bias = _split(clues, phrases, 1.0 - is_seed, tick)

    at, others = np.flatnonzero(is_function[tokens]), np.flatnonzero(~is_function[tokens])
    selects = corpus.mean(verbs[others[np.searchsorted(others, at)]], at, VERBS, doubt=1)
    follows = corpus.mean(verbs[at - 1], at, VERBS, doubt=1)
    leaning = np.flatnonzero((closing < 0.6) & ~is_function)[:_KEPT]
    return WordClasses(
        is_mirrored,
        is_mirrored or _is_head_first(corpus, is_content, verbs < 0.5),
        {word: (round(selects[n], 2), round(follows[n], 2)) for word, n in function_words.items()},
        {corpus.words[word]: round(closing[word], 2) for word in leaning},
        odds,
        bias,
    )


def _clues(
    corpus: Corpus, at: np.ndarray, function_words: Container[str]
) -> list[tuple[list[str], np.ndarray]]:
    """Return each clue's values, and the number of its value for each of the tokens.

    The clues are a word, its three endings, its two neighbours and its capital.
    """

    def numbered(values: Sequence[str], step: int = 0) -> tuple[list[str], np.ndarray]:
        numbers: dict[str, int] = {}
        by_word = np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int32)
        return list(numbers), by_word[corpus.tokens[at + step]]

    seen = [_as_neighbour(word, function_words) for word in corpus.words]
    return [
        *map(numbered, zip(*map(_spelling, corpus.words), strict=True)),
        numbered(seen, -1),
        numbered(seen, 1),
        (["False", "True"], corpus.is_name[at].astype(np.int32)),
    ]


def _split(
    clues: Sequence[tuple[list[str], np.ndarray]],
    phrases: np.ndarray,
    verbs: np.ndarray,
    tick: Callable[[], None],
) -> tuple[np.ndarray, list[dict[str, float]], float]:
    """Refine the tokens' probabilities of being verbs. Return them, the clues' odds and a bias."""
    if not verbs.any():
        return verbs, [{} for _ in clues], -1.0
    counts = [np.bincount(found) for _, found in clues]
    # The three endings overlap, so each counts for little, unless many words are seen only once.
    ending = 0.25 + 0.6 * (counts[0] == 1).sum() / len(verbs)
    weights = 1, ending, ending, ending, 1, 1, 0.5
    for _ in range(ROUNDS):
        share, odds = verbs.mean().clip(0.01, 0.99), np.zeros(len(verbs))
        totals = [np.bincount(found, verbs) for _, found in clues]
        for (_, found), weight, total, count in zip(clues, weights, totals, counts, strict=True):
            # A token is no evidence for itself.
            odds += weight * _log_odds(total[found] - verbs, count[found] - 1, share)
        # Words compete within their stretch of text, or the split would be one of topics.
        usual = (np.bincount(phrases, odds) + odds.mean()) / (np.bincount(phrases) + 1)
        relative = odds - usual[phrases]
        verbs = (1 + np.tanh(1.5 * (relative - np.quantile(relative, 1 - VERBS)))) / 2
        tick()
    tables = []
    for (values, _), weight, total, count in zip(clues, weights, totals, counts, strict=True):
        table = (weight * _log_odds(total, count, share)).round(2).tolist()
        kept = np.argsort(-count, kind="stable")[:_KEPT]
        tables.append({values[value]: table[value] for value in kept if count[value]})
    return verbs, tables, -round(np.quantile(odds, 1 - VERBS), 2)


def _log_odds(verbs: np.ndarray, count: np.ndarray, share: float) -> np.ndarray:
    return np.log((verbs / share + 2) / ((count - verbs) / (1 - share) + 2))


def _is_head_first(corpus: Corpus, is_content: np.ndarray, is_nominal: np.ndarray) -> bool:
    """Of two nominal words together, the head is the one that more often stands alone."""
    tokens, at = corpus.tokens, np.flatnonzero(is_content)
    if is_content[at + 1].sum() > len(at) / 2:
        return False  # function words are too few to show where phrases end
    alone = corpus.mean(~is_content[at - 1] & ~is_content[at + 1], at, 0, doubt=1e-9)
    fits = is_content & is_nominal & ~corpus.is_name & (corpus.counts[tokens] >= 4)
    at = 1 + np.flatnonzero(~is_content[:-3] & fits[1:-2] & fits[2:-1] & ~is_content[3:])
    return bool(alone[tokens[at]].sum() > 1.1 * alone[tokens[at + 1]].sum())
