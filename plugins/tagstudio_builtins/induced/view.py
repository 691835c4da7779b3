"""How the induced parser reached a tree: the graph, the substitutes and the contractions."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from tagstudio.plugin import Request, Syntax, Trace, Tree
from tagstudio.plugin.dependencies import Contraction, contractions
from tagstudio.plugin.drawing import (
    BOLD,
    DASHED,
    Arc,
    Ink,
    Measure,
    Scene,
    Target,
    grid_scene,
    notes_scene,
    stacked,
    tree_scene,
)
from tagstudio_builtins.induced.experiment import arcs_right, gold_of
from tagstudio_builtins.induced.graphs import ROOT, arc_of, matrix_scene, sentence_scene, tree_arcs
from tagstudio_builtins.induced.parser import InducedParser, as_parse
from tagstudio_builtins.induced.preferences import NO_HEAD
from tagstudio_builtins.induced.search import best_heads, untied
from tagstudio_builtins.induced.variants import CONTEXTS, OURS, VARIANTS

_ROWS, _HEADS = 16, 8  # in a table of pairs, and in one of heads
_MOST_PAIRS = 5000  # in the CSV: every pair of a hundred words
_FIRST_CYCLE = 2  # the step that contracts it
_Row = Sequence[str | int | float]


class SearchTrace(Trace):
    def __init__(self, request: Request) -> None:
        parser, self._words = cast(InducedParser, request.parser), request.sentence.words
        variant, words = VARIANTS[request.values["variant"]], self._words
        if variant == OURS:
            variant = parser.variant  # which the model's name may give
        self._is_ours, self._context = variant == OURS, variant.context or CONTEXTS[0]
        self._weights, self._roles = parser.graph(words, variant)
        self._heads = best_heads(self._weights, variant.is_projective)
        self._greedy, self._cycles = contractions(untied(self._weights))
        self.parse = as_parse(words, self._heads)
        self._tree = cast(Tree, cast(Syntax, self.parse.layers["syntax"]).tree)

        space = parser.spaces[self._context]
        self._pairs = space.pairs(words)
        seen = np.argwhere(self._pairs.substitutes)
        self._seen = seen[np.argsort(seen[:, 1] - seen[:, 0], kind="stable")]
        self._substitutes = {n: space.words[n] for n in np.unique(self._pairs.substitutes).tolist()}
        self._neighbours = {word: space.neighbours(word) for word in set(words)}
        self.steps = [
            "The weighted graph",
            "Each word takes its best arc",
            *(f"Contract the cycle {self._named(cycle.words)}" for cycle in self._cycles),
            "Expand the cycles: the best tree" if self._cycles else "No cycle: the best tree",
            *["The best tree whose arcs do not cross (Eisner)"] * variant.is_projective,
            "Bracket each head with its descendants",
        ]
        total = self._weights[np.arange(len(words)), self._heads].sum()
        name = "Ours, from induced word classes" if self._is_ours else f"Olney's, {variant.name}"
        self.summary = f"{name}: the tree weighs {total:.2f}."
        if gold := gold_of(request.sentence, request.rules, keeps_punctuation=True):
            self.summary += (
                f" {arcs_right(gold.heads, self._heads)[0]} of {len(words)} heads are right."
            )

    def scene(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        if step == len(self.steps) - 1:
            return tree_scene(self._tree, measure)
        focus = _taken(cycle)[1] if (cycle := self._cycle(step)) else 1
        arcs = sentence_scene(self._words, self._roles, self._arcs(step), measure, focus=focus)
        if step:
            return arcs
        weights = np.where(np.isfinite(untied(self._weights)), self._weights, NO_HEAD)
        if self._is_ours:
            shades = np.exp((weights - weights.max(1, keepdims=True)) / 2) * (weights > NO_HEAD)
        else:
            shades = weights.clip(0)
        matrix = matrix_scene(self._words, self._weights, shades, self._heads, measure)
        caption = "Heads down, dependents across; the tree is outlined"
        return stacked([arcs, (caption, matrix)], measure)

    def details(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        if chosen and len(chosen.tokens) == 1:
            return self._about(chosen.tokens[0], measure)
        if cycle := self._cycle(step):
            return self._entering(cycle, measure)
        rows = self.table()
        title = f"Substitutes in the {self._context} space"
        title += f" (first {_ROWS} of {len(self._seen):,})" * (len(self._seen) > _ROWS)
        notes = [
            "The cosines are of the substitute with the pair and with each of its words. "
            "A pair that the model has not seen has none.",
            "Choose a word for its heads and nearest neighbours.",
            *["Ours weighs arcs by the words' roles, not by these."] * self._is_ours,
        ]
        parts = grid_scene(rows[: _ROWS + 1], measure, title), notes_scene(notes, measure)
        return stacked(parts, measure)

    def table(self) -> list[_Row]:
        """List the pairs that have a substitute, the nearest together first."""
        found = self._seen[:_MOST_PAIRS].tolist()
        return [("pair", "substitute", "cos pair", "cos 1st", "cos 2nd"), *map(self._pair, found)]

    def _pair(self, places: Sequence[int]) -> _Row:
        substitute, *cosines = (part[tuple(places)].item() for part in self._pairs)
        gap = " " if places[1] - places[0] == 1 else " … "
        return gap.join(self._words[at] for at in places), self._substitutes[substitute], *cosines

    def _cycle(self, step: int) -> Contraction | None:
        is_one = 0 <= step - _FIRST_CYCLE < len(self._cycles)
        return self._cycles[step - _FIRST_CYCLE] if is_one else None

    def _arcs(self, step: int) -> list[Arc]:
        stages = [self._greedy, *(cycle.heads for cycle in self._cycles)]
        if step == 0 or step > _FIRST_CYCLE + len(self._cycles):
            return tree_arcs(self._heads, self._weights)
        heads = stages[min(step - 1, len(self._cycles))]
        arcs = tree_arcs(heads, self._weights)
        if cycle := self._cycle(step):
            for head, word in cycle.arcs:
                arc = arc_of(head, word, self._weights)
                arc = arc._replace(ink=Ink.PROBLEM, label_ink=Ink.PROBLEM)
                if heads[word - 1] == head:
                    arcs[word - 1] = arc
                else:
                    arcs.append(arc._replace(stroke=DASHED))
            _, word = _taken(cycle)
            ink = Ink.CHANGED
            arcs[word - 1] = arcs[word - 1]._replace(ink=ink, label_ink=ink, stroke=BOLD)
        return arcs

    def _entering(self, cycle: Contraction, measure: Measure) -> Scene:
        taken = _taken(cycle)
        ranked = sorted(cycle.entering, key=lambda arc: (arc != taken, -cycle.entering[arc]))
        rows: list[_Row] = [("head", "enters at", "weight", "with the cycle")]
        rows += (
            (self._name(head), self._name(word), self._weights[word - 1, head], cycle.entering[arc])
            for arc in ranked[:_HEADS]
            for head, word in [arc]
        )
        notes = [
            "An arc in scores its weight and the cycle's (red),",
            "less that of the arc which it replaces (dashed).",
        ]
        if ranked[1:] and cycle.entering[ranked[1]] > cycle.entering[taken] and not ranked[1][0]:
            notes.append("ROOT waits for the last cycle, so that one word takes it.")
        table = grid_scene(rows, measure, "Arcs into the cycle", decimals=3, inks={0: Ink.CHANGED})
        return stacked([table, notes_scene(notes, measure)], measure)

    def _about(self, token: int, measure: Measure) -> Scene:
        word, weights = self._words[token - 1], self._weights[token - 1]
        ranked = [head for head in np.argsort(-weights, kind="stable").tolist() if head != token]
        own = self._heads[token - 1]
        rows: list[_Row] = [("head", "weight", "substitute", "cos head", "cos word")]
        for head in (shown := list(dict.fromkeys([*ranked[:_HEADS], own]))):
            _, substitute, _, *cosines = self._pair(sorted((head - 1, token - 1)))
            cells = cosines[:: 1 if head < token else -1]
            about = (substitute, *cells) if head and substitute else ("unseen" * bool(head), "", "")
            rows.append((self._name(head), weights[head], *about))
        heads = grid_scene(
            rows, measure, f"Heads for “{word}”", inks={shown.index(own): Ink.CHANGED}
        )
        near = self._neighbours[word]
        title = f"Nearest in the {self._context} space"
        rows = [("word", "cosine"), *near] if near else [(f"It knows nothing of “{word}”.",)]
        neighbours = grid_scene(rows, measure, title, bars=[cosine for _, cosine in near])
        return stacked([heads, neighbours], measure)

    def _name(self, token: int) -> str:
        return f"{token} {self._words[token - 1]}" if token else ROOT

    def _named(self, tokens: Sequence[int]) -> str:
        names = [self._words[token - 1] for token in tokens[:8]] + ["…"] * (len(tokens) > 8)
        return f"{{{' · '.join(names)}}}"


def _taken(cycle: Contraction) -> tuple[int, int]:
    return next((head, word) for head, word in cycle.entering if cycle.heads[word - 1] == head)
