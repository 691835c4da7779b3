"""Our variant's graph: each word gets a role from its induced class, and each role its preferences.

As in Universal Dependencies, only content words are heads. The weights are the same for every
language and corpus.
"""

from collections.abc import Sequence

import numpy as np

from tagstudio_builtins.induced.classes import VERBS, WordClasses
from tagstudio_builtins.induced.corpus import is_punctuation, normalised

ROLES = ("punctuation", "function", "modifier", "nominal", "predicate")
PUNCTUATION, FUNCTION, MODIFIER, NOMINAL, PREDICATE = range(len(ROLES))
NO_HEAD = -30.0  # for an arc from a word that should head nothing
_NEUTRAL = (VERBS, VERBS)


def preferred_arcs(words: Sequence[str], classes: WordClasses) -> tuple[np.ndarray, list[str]]:
    """Return the weights, as (dependent, head) with the root first, and each word's role."""
    way = -1 if classes.is_mirrored else 1
    keys = [normalised(word) for word in words[::way]]
    roles, openers = _roles(keys, classes.verb_odds(words[::way]), classes)
    weights = _weights(keys, np.array(roles), openers, classes)[::way]
    return np.c_[weights[:, 0], weights[:, 1:][:, ::way]], [ROLES[role] for role in roles[::way]]


def _roles(
    words: Sequence[str], odds: Sequence[float], classes: WordClasses
) -> tuple[list[int], list[str]]:
    """Return each word's role, and the function word that opens its phrase, if any does."""
    function_words = classes.function_words
    kinds = [PUNCTUATION if is_punctuation(word) else NOMINAL for word in words] + [PUNCTUATION] * 2
    for at, word in enumerate(words):
        if word in function_words:
            kinds[at] = FUNCTION if kinds[at + 1] != PUNCTUATION else NOMINAL
        elif kinds[at] == NOMINAL and odds[at] > -0.5:
            kinds[at] = PREDICATE

    roles = kinds[: len(words)]
    for at, word in enumerate(words[:-1]):
        other = at + 1 + (words[at + 1] == "-")
        if min(kinds[at], kinds[other]) < NOMINAL or words[other] in function_words:
            continue
        is_one_phrase = other > at + 1 or kinds[at] == kinds[other] == NOMINAL
        leans = word in classes.leaning and (kinds[other] == PREDICATE or odds[at] < 3)
        if is_one_phrase and classes.is_head_first:
            roles[other] = MODIFIER
        elif is_one_phrase or (kinds[at] == PREDICATE and leans and not classes.is_head_first):
            roles[at] = MODIFIER

    openers, opening = [""] * len(words), list[str]()
    for at, word in enumerate(words):
        if roles[at] == FUNCTION:
            opening.append(word)
        elif roles[at] >= NOMINAL and opening:
            # After a word that mostly selects verbs, such as a copula, a nominal is the predicate.
            if max(function_words[each][0] for each in opening) > 0.5:
                roles[at] = PREDICATE
            openers[at], opening = opening[0], []
    return roles, openers


def _weights(
    words: Sequence[str], roles: np.ndarray, openers: Sequence[str], classes: WordClasses
) -> np.ndarray:
    """A column holds something of the dependents, and a row something of the heads."""
    places = np.arange(len(words))
    distance, is_ahead = abs(places - places[:, None]), places > places[:, None]

    def between(counted: np.ndarray) -> np.ndarray:
        upto = counted.cumsum()
        ahead = np.maximum(0, upto - counted - upto[:, None])
        return ahead + ahead.T

    is_head, is_predicate = roles >= NOMINAL, roles == PREDICATE
    is_hyphen, is_opened = np.array([w == "-" for w in words]), np.array(list(map(bool, openers)))
    phrases, marks = between(is_head), between((roles == PUNCTUATION) & ~is_hyphen)
    selects = np.array([classes.function_words.get(word, _NEUTRAL)[0] for word in words])
    follows = np.array([classes.function_words.get(word, _NEUTRAL)[1] for word in openers])
    order = is_head.cumsum()

    # Punctuation goes with what it introduces, and at the end with the top of the sentence.
    punctuation = np.where(is_hyphen[:, None], 3 * (is_ahead - phrases), 2 * is_ahead - phrases)
    is_last = (order == order[-1])[:, None]
    punctuation = np.where(is_last, distance / 100, punctuation) + is_predicate * (1 + is_last) / 2
    # A function word goes with the next head, or if it selects verbs, perhaps with the next verb.
    function = 6 * is_ahead - 4 * phrases + 2 * is_predicate * (selects[:, None] - 0.3)
    modifier = 6 * (is_ahead != classes.is_head_first) - 4 * phrases
    # A nominal takes a near predicate, or the nominal before if its opener mostly follows those.
    to_predicate = np.where(is_ahead, 1 - 2 * is_opened, 1 + 4 * (follows[:, None] - VERBS))
    nominal = np.where(is_predicate, to_predicate, -3 * is_ahead)
    nominal = nominal - 2 * (np.log1p(phrases) + marks + between(is_predicate))
    predicate = 2 * is_predicate - 3 * is_ahead - np.log1p(phrases)

    arcs = np.choose(roles[:, None], (punctuation, function, modifier, nominal, predicate))
    arcs = np.where(is_head, arcs - distance / 1000, NO_HEAD - distance)
    return np.c_[np.where(is_head, 4 * is_predicate - 0.3 * order, NO_HEAD), arcs]
