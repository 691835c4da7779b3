"""A beam search, step by step, beside the gold path."""

from collections.abc import Sequence

import numpy as np

from tagstudio.plugin import Action, Derivation, Request, TagStudioError, Trace, derive
from tagstudio.plugin.decoding import LABELS
from tagstudio.plugin.drawing import Ink, Measure, Scene, Target, grid_scene, stacked
from tagstudio_builtins.arc_eager.beam import DONE, Search
from tagstudio_builtins.arc_eager.drawing import configuration_scene
from tagstudio_builtins.arc_eager.parser import ArcEagerParser
from tagstudio_builtins.arc_eager.transitions import (
    ACTIONS,
    COUNTS,
    DEPTH,
    FRONT,
    LEFT,
    SHIFT,
    STACK,
    arc,
    initial,
    oracle,
    take,
)
from tagstudio_builtins.supertagging.tagger import Ranking, certain

GOLD = Target("part", "gold")
_SHOWN_ACTIONS = 5


def trace(request: Request) -> Trace:
    parser, words, syntax = request.parser, request.sentence.words, request.sentence.syntax
    assert isinstance(parser, ArcEagerParser)
    gold = derive(syntax, request.rules) if syntax and not syntax.unfinished else None
    if request.values["supertags"] == "predicted":
        ranking = parser.rank(words)
    elif gold:
        ranking = certain(gold.supertags)
    else:
        raise TagStudioError("Gold supertags need an imported or corrected analysis.")
    return BeamTrace(parser, words, ranking, gold, follows_gold=bool(request.state))


class BeamTrace(Trace):
    """It follows the winner or the gold path, unless another hypothesis is chosen."""

    def __init__(
        self,
        parser: ArcEagerParser,
        words: Sequence[str],
        ranking: Ranking,
        gold: Derivation | None,
        follows_gold: bool = False,
    ) -> None:
        self._words, self._tags, self._gold = words, [ranked[0] for ranked in ranking], gold
        self._beam = beam = parser.search(ranking)
        self._winner = beam.lineage()
        self._oracle = (gold and oracle(gold.heads, gold.labels)) or []
        self._forced = parser.search(ranking, self._oracle) if self._oracle else None
        self._gold_places = self._places_of(self._oracle) if self._oracle else []
        choices = parser.mended(ranking, beam)
        self.parse = parser.finish(words, choices)

        self._follows_gold = follows_gold and bool(self._oracle)
        done = self._described(self._oracle if self._follows_gold else beam.path())
        done += ["Finished, while other hypotheses go on"] * (len(beam.scores) - 1 - len(done))
        self.steps = captions = ["Start", *done]
        self.summary = self._fate_of_gold()
        if self.left_at is not None:
            self.start = self.left_at
            captions[self.start] += " · gold drops out"
        pairs = zip(choices or (), beam.winning_arcs(), strict=False)
        if changed := sum(
            (c.head, c.label) != (head, LABELS[label]) for c, (_, head, label) in pairs
        ):
            self.summary += f" The decoder mends {changed} arc{'s' * (changed > 1)}."

    @property
    def left_at(self) -> int | None:
        """The first step whose beam lacks the gold path."""
        return len(self._gold_places) if 0 < len(self._gold_places) < len(self._winner) else None

    def scene(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        search, at, place = self._followed(step, chosen)
        path = search.path(at, place)
        return configuration_scene(self._words, self._tags, path, self._gold, measure)

    def details(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        parts = [self._actions_scene(step, chosen, measure), self._beam_scene(step, measure)]
        return stacked(parts, measure)

    def actions(self, step: int, chosen: Target | None) -> list[Action]:
        other = "the winner" if self._follows_gold else "the gold path"
        return [Action(f"Follow {other}", not self._follows_gold)] if self._oracle else []

    def table(self) -> list[Sequence[str | int | float]]:
        rows: list[Sequence[str | int | float]] = [
            ("Step", "Rank", "Parent", "Action", "Score", "Path")
        ]
        for step, place in np.argwhere(np.isfinite(self._beam.scores))[1:].tolist():
            parent, action = (
                int(of[step, place]) for of in (self._beam.parents, self._beam.actions)
            )
            score = _rounded(self._beam.scores[step, place])
            rows.append(
                (step, place + 1, parent + 1, _name(action), score, self._note(step, place))
            )
        return rows

    def _places_of(self, actions: Sequence[int]) -> list[int]:
        """Return a path's place in each beam, for as long as it has one."""
        beam, places = self._beam, [0]
        for step in range(1, len(beam.scores)):
            action = actions[step - 1] if step <= len(actions) else DONE
            is_next = (beam.parents[step] == places[-1]) & (beam.actions[step] == action)
            if not len(found := np.flatnonzero(is_next & np.isfinite(beam.scores[step]))):
                break
            places.append(int(found[0]))
        return places

    def _fate_of_gold(self) -> str:
        if not self._gold:
            return "With an imported or corrected analysis, this also shows the gold path."
        if not self._forced:
            return "No actions build the gold derivation: its arcs cross, or it has several roots."
        if (step := self.left_at) is not None:
            taken = [*self._described(self._oracle), "it had finished"][
                min(step - 1, len(self._oracle))
            ]
            return f"The gold path left the beam at step {step + 1}, with {taken}."
        if rank := self._gold_places[-1]:
            return f"The gold path stayed in the beam, and finished in place {rank + 1}."
        return "The gold path won."

    def _described(self, actions: Sequence[int]) -> list[str]:
        state, captions = initial(len(self._words)), []
        quoted = ["the root", *(f"“{word}”" for word in self._words)]
        for action in actions:
            if action >= LEFT:
                dependent, head, _ = arc(state, action)
                captions.append(f"{ACTIONS[action]} {quoted[dependent]} under {quoted[head]}")
            else:
                top, front = state[STACK, state[COUNTS, DEPTH]], state[COUNTS, FRONT]
                captions.append(f"{ACTIONS[action]} {quoted[front if action == SHIFT else top]}")
            take(state, action)
        return captions

    def _followed(self, step: int, chosen: Target | None) -> tuple[Search, int, int]:
        """Return the search, step and place of the hypothesis to draw."""
        if chosen and chosen.kind == "part" and isinstance(chosen.key, tuple):
            return self._beam, chosen.key[0], chosen.key[1]
        if self._forced and (chosen == GOLD or self._follows_gold):
            return self._forced, min(step, len(self._oracle)), 0
        return self._beam, step, self._winner[step]

    def _is_gold(self, step: int, place: int) -> bool:
        return self._gold_places[step : step + 1] == [place]

    def _note(self, step: int, place: int) -> str:
        holds = {"winner": self._winner[step] == place, "gold": self._is_gold(step, place)}
        return ", ".join(name for name in holds if holds[name])

    def _actions_scene(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        search, at, place = self._followed(step, chosen)
        options, notes = search.options[at, place], dict[int, list[str]]()
        if search is self._beam and place == self._winner[at] and at + 1 < len(self._winner):
            notes[int(search.actions[at + 1, self._winner[at + 1]])] = ["winner"]
        if (search is self._forced or self._is_gold(step, place)) and at < len(self._oracle):
            notes.setdefault(self._oracle[at], []).append("gold")
        legal = [int(action) for action in np.argsort(-options) if np.isfinite(options[action])]
        shown = [a for rank, a in enumerate(legal) if rank < _SHOWN_ACTIONS or a in notes]
        rows: list[Sequence[str | float]] = [("Action", "Log-probability", "")]
        rows += [(ACTIONS[a], _rounded(options[a]), ", ".join(notes.get(a, ()))) for a in shown]
        whose = "the gold path" if search is self._forced else f"hypothesis {place + 1}"
        title = f"Next actions of {whose}" if shown else f"{whose.capitalize()} has finished"
        inks = {row: Ink.CHANGED for row, a in enumerate(shown) if "gold" in notes.get(a, ())}
        return grid_scene(rows, measure, title, bars=np.exp(options[shown]).tolist(), inks=inks)

    def _beam_scene(self, step: int, measure: Measure) -> Scene:
        beam, at = self._beam, min(step, len(self._oracle))
        step = min(step, len(self._winner) - 1)  # the gold path may go on for longer
        rows: list[Sequence[str | float]] = [("", "Last action", "Score", "")]
        targets, inks = [], {}
        for place in np.flatnonzero(np.isfinite(beam.scores[step])).tolist():
            last = _name(beam.actions[step, place]) if step else ""
            rows.append(
                (place + 1, last, _rounded(beam.scores[step, place]), self._note(step, place))
            )
            targets.append(GOLD if self._is_gold(step, place) else Target("part", (step, place)))
            inks[place] = Ink.CHANGED if self._is_gold(step, place) else Ink.TEXT
        if self._forced and step >= len(self._gold_places):
            last = _name(self._oracle[at - 1] if at >= step else DONE)
            inks[len(targets)] = Ink.PROBLEM
            rows.append(("✕", last, float(self._forced.scores[at, 0]), "gold, out of the beam"))
            targets.append(GOLD)
        return grid_scene(rows, measure, "Beam", inks=inks, targets=targets)


def _rounded(score: float) -> float:
    return round(float(score), 2) or 0.0  # without the sign of -0.0


def _name(action: int) -> str:
    return "finished" if action == DONE else ACTIONS[action]
