"""Finding which sentences of two sources are the same: by id, else by order and words.

In either list, None holds the place of a sentence that could not be read or parsed.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from tagstudio.analysis.masks import is_masked
from tagstudio.formats.graphs import is_aligned
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.model.tree import escape, unescape

Sentences = Sequence[Sentence | None]
_QUOTES = dict.fromkeys(("``", "''", "“", "”"), '"') | dict.fromkeys("`‘’", "'")


class Mismatch(TagStudioError):
    """The first place where two sources disagree. An index is None if that side has nothing."""

    def __init__(self, gold: int | None, system: int | None, cause: str) -> None:
        super().__init__(gold, system, cause)
        self.gold, self.system, self.cause = gold, system, cause

    def __str__(self) -> str:
        return self.cause


def pair(gold: Sentences, system: Sentences, partial: bool = False) -> list[tuple[int, int | None]]:
    """Return the index of each gold sentence with that of its partner, or None for a failure.

    Wordless trees and unreadable gold records are passed over. With `partial`, a system that
    has ids may cover only some sentences. Raise Mismatch rather than pair different sentences.
    """
    gold_ids, system_ids = _ids(gold), _ids(system)
    if gold_ids.keys().isdisjoint(system_ids):
        return _by_order(gold, system)
    try:
        return _by_id(gold, system, gold_ids, system_ids, partial)
    except Mismatch as mismatch:
        # Tools number sentences afresh, so ids may overlap by chance.
        try:
            return _by_order(gold, system)
        except Mismatch:
            raise mismatch from None


def _is_wordless(sentence: Sentence | None) -> bool:
    return sentence is not None and not sentence.words and sentence.graph is None


def _ids(sentences: Sentences) -> dict[str, int]:
    """Return each sentence's index by its id, if all have ids of their own."""
    found: dict[str, int] = {}
    for index, sentence in enumerate(sentences):
        if sentence and not _is_wordless(sentence):
            if not sentence.id or sentence.id in found:
                return {}
            found[sentence.id] = index
    return found


def _by_id(
    gold: Sentences,
    system: Sentences,
    gold_ids: dict[str, int],
    system_ids: dict[str, int],
    partial: bool,
) -> list[tuple[int, int | None]]:
    # Each unreadable record may account for one missing id.
    unread = gold.count(None)
    for name, theirs in system_ids.items():
        if name in gold_ids:
            _check(gold, system, gold_ids[name], theirs)
        elif (unread := unread - 1) < 0:
            cause = f'sentence {theirs + 1} has the id "{name}", which the other source lacks.'
            raise Mismatch(None, theirs, cause)
    missing = [name for name in gold_ids if name not in system_ids]
    if not partial and len(missing) > system.count(None):
        ours = gold_ids[missing[0]]
        cause = f'sentence {ours + 1} has the id "{missing[0]}", which the other source lacks.'
        raise Mismatch(ours, None, cause)
    return [
        (ours, system_ids.get(name))
        for name, ours in gold_ids.items()
        if name in system_ids or not partial
    ]


def _by_order(gold: Sentences, system: Sentences) -> list[tuple[int, int | None]]:
    golds, systems = _places(gold, system), _places(system, gold)
    pairs: list[tuple[int, int | None]] = []
    for ours, theirs in zip_longest(golds, systems):
        if ours is None or theirs is None:
            number = (theirs if ours is None else ours) + 1
            counts = f"{len(golds):,} and {len(systems):,} sentences"
            cause = f"sentence {number} has no partner: the sources have {counts}."
            raise Mismatch(ours, theirs, cause)
        _check(gold, system, ours, theirs)
        if gold[ours]:
            pairs.append((ours, theirs if system[theirs] else None))
    return pairs


def _places(own: Sentences, other: Sentences) -> list[int]:
    """Return the indices that need a partner. A parser may give `(())` for a wordless tree."""
    parallel = len(own) == len(other)
    return [
        index
        for index, sentence in enumerate(own)
        if not _is_wordless(sentence)
        and not (sentence is None and parallel and _is_wordless(other[index]))
    ]


def _check(gold: Sentences, system: Sentences, ours: int, theirs: int) -> None:
    first, second = gold[ours], system[theirs]
    if first and second and (found := difference(first, second)):
        cause = f"sentence {theirs + 1} does not match sentence {ours + 1} of the other source"
        raise Mismatch(ours, theirs, f"{cause}: {found}.")


def difference(gold: Sentence, system: Sentence) -> str | None:
    """Say where two sentences' words first differ, apart from Penn's spelling of them."""
    if gold.words == system.words:
        return None
    if is_masked(gold) or is_masked(system):  # only its length is known
        gold = replace(gold, words=(system.words + gold.words)[: len(gold.words)])
    ours, theirs = list(map(_plain, gold.words)), list(map(_plain, system.words))
    # An unaligned graph belongs to its text, however that is cut into tokens.
    loose = _is_loose_graph(gold) or _is_loose_graph(system)
    if loose and (not ours or not theirs or "".join(ours) == "".join(theirs)):
        return None
    for token, (expected, found) in enumerate(zip(ours, theirs, strict=False)):
        if expected != found:
            return f'word {token + 1} is "{system.words[token]}", not "{gold.words[token]}"'
    return None if len(ours) == len(theirs) else f"it has {len(theirs)} words, not {len(ours)}"


def _plain(word: str) -> str:
    return _QUOTES.get(word) or escape(unescape(word)).replace("\xa0", "_")


def _is_loose_graph(sentence: Sentence) -> bool:
    graph = sentence.graph
    return graph is not None and len(sentence.layers) == 1 and not is_aligned(graph)
