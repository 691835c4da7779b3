"""Parsing a sentence for the view, and recording each level's choices."""

from collections import Counter

import numpy as np

from tagstudio.plugin import PinConflict, Request, TagStudioError
from tagstudio_builtins.chunk.decoding import Decoder, Level
from tagstudio_builtins.chunk.lattice import Lattice
from tagstudio_builtins.chunk.levels import chunks_of
from tagstudio_builtins.chunk.parser import ChunkParser
from tagstudio_builtins.chunk.records import Column, Option, Stage, Wishes
from tagstudio_builtins.chunk.tagset import END, Prefix, Tagset
from tagstudio_builtins.chunk.view import ChunkTrace

_LONGEST = 200  # words
_LIKELY, _FORBIDDEN = 6, 3  # tags listed for a word
_UNLABELLED = Tagset([("X",)])


def trace(request: Request) -> ChunkTrace:
    parser, words, syntax = request.parser, request.sentence.words, request.sentence.syntax
    assert isinstance(parser, ChunkParser)
    if len(words) > _LONGEST:
        raise TagStudioError(f"This view shows sentences of up to {_LONGEST} words.")
    wishes, refusal = request.state or Wishes(), ""
    while True:
        try:
            outcome = parser.honouring(words, wishes.pins)
            break
        except PinConflict as conflict:
            newest = max(conflict.pins, key=wishes.pins.index)
            wishes, refusal = Wishes(tuple(p for p in wishes.pins if p != newest)), str(conflict)
    stages: list[Stage] = []
    for level in outcome.levels:
        request.progress(len(stages), len(outcome.levels))
        stages.append(_stage(parser.decoder, level))
    gold = chunks_of(syntax.tree) if syntax and syntax.tree else None
    categories = [label[0] for label in parser.design.labels if len(label) == 1]
    return ChunkTrace(outcome.parse(wishes.pins), stages, wishes, gold, categories, refusal)


def _stage(decoder: Decoder, level: Level) -> Stage:
    lattice, prefixes = level.lattice, decoder.tagset.prefixes
    marginals = lattice.marginals(level.scores, decoder.transitions)
    is_open, links = _open_paths(lattice, level.scores)
    columns = []
    for row, word in enumerate(lattice.words.tolist()):
        shares = np.bincount(prefixes, marginals[row]).tolist()
        is_possible = is_open[row, prefixes] & np.isfinite(level.scores[row])
        wins = Counter(level.winners[row].tolist())
        columns.append(
            Column(
                word,
                _options(decoder, level, row, marginals[row], is_possible),
                [share if one else None for share, one in zip(shares, is_open[row], strict=True)],
                links[row],
                {}
                if decoder.network.design.is_window
                else {winner: count / wins.total() for winner, count in wins.most_common()},
            )
        )
    return Stage(columns, level.chunks)


def _open_paths(
    lattice: Lattice, scores: np.ndarray
) -> tuple[np.ndarray, list[dict[tuple[int, int], bool]]]:
    """Return which prefixes of each row, and which steps between them, lie on a legal path."""
    order = _UNLABELLED.prefixes.argsort()
    between, within = _UNLABELLED.legal[:, order][:, :, order]
    steps = [within if earlier == END else between for earlier in lattice.prefixes[lattice.words]]
    is_open = np.isfinite(scores) @ (lattice.tagset.prefixes[:, None] == np.arange(len(Prefix)))
    is_open[0] &= _UNLABELLED.legal[0, -1, order]
    for row in range(1, len(is_open)):
        is_open[row] &= is_open[row - 1] @ steps[row]
    for row in range(len(is_open) - 1, 0, -1):
        is_open[row - 1] &= steps[row] @ is_open[row]
    pairs = np.argwhere(between).tolist()
    links = [
        {(a, b): bool(step[a, b] and before[a] and after[b]) for a, b in pairs}
        for step, before, after in zip(steps[1:], is_open, is_open[1:], strict=False)
    ]
    return is_open, [{}, *links]


def _options(
    decoder: Decoder, level: Level, row: int, marginals: np.ndarray, is_possible: np.ndarray
) -> list[Option]:
    lattice, tagset, emissions = level.lattice, decoder.tagset, level.emissions[row]
    word, ranked = lattice.words[row], np.lexsort((-emissions, -marginals))
    options = []
    for tag in dict.fromkeys([level.path[row], *ranked[is_possible[ranked]][:_LIKELY]]):
        scores = level.scores.copy()
        scores[row, np.arange(tagset.size) != tag] = -np.inf
        path, total = lattice.best(scores, decoder.transitions)
        if total > -np.inf:
            chunks = level.chunks if tag == level.path[row] else tagset.read(path, lattice.words)
            chunk = next((one for one in chunks if one.start <= word < one.stop), None)
            options.append(
                Option(tagset.name(tag), float(emissions[tag]), float(marginals[tag]), chunk)
            )
    for tag in ranked[~is_possible[ranked]][:_FORBIDDEN]:
        if tagset.continues[tag] and row == 0:
            objection = "nothing has begun"
        elif tagset.leaves_open[tag] and row == len(level.path) - 1:
            objection = "it could not end"
        elif not lattice.allowed[row, tag]:
            objection = "an earlier chunk"
        else:
            objection = "an empty level or a pin" if tag == tagset.outside else "a pin"
        options.append(Option(tagset.name(tag), float(emissions[tag]), 0.0, None, objection))
    return options
