"""The Entailment page: a step for each pair."""

from collections.abc import Sequence

from tagstudio.plugin import Request, TagStudioError, Trace
from tagstudio.plugin.drawing import Measure, Scene, Target
from tagstudio_builtins.entailment import ARC_CHOICES
from tagstudio_builtins.entailment.drawing import pair_scene, problem_scene, reasons_scene
from tagstudio_builtins.entailment.judging import Judge, joint_parser
from tagstudio_builtins.entailment.pairs import (
    EXAMPLE,
    Pair,
    describe,
    judge_all,
    read_pairs,
    score,
    texts_of,
)
from tagstudio_builtins.entailment.verdicts import Verdict

_MOST_PAIRS = 5000  # the window keeps every derivation


class Judged(Trace):
    def __init__(
        self, judged: Sequence[tuple[Pair, Verdict | str]], all_arcs: bool = False
    ) -> None:
        self.judged, self._all_arcs = judged, all_arcs
        self.steps = [_caption(pair, verdict) for pair, verdict in judged]
        answers = [(pair.gold, _answer(verdict) == "YES") for pair, verdict in judged]
        if len(judged) > 1:
            unread = sum(isinstance(verdict, str) for _, verdict in judged)
            self.summary = f"{sum(given for _, given in answers):,} YES of {len(judged):,}. "
            self.summary += f"{unread:,} unreadable. " * bool(unread)
            self.summary += describe(scores) if (scores := score(answers)) else ""

    def scene(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        pair, verdict = self.judged[step]
        if isinstance(verdict, str):
            return problem_scene(f"Line {pair.line}: {verdict}", pair.premise, measure)
        return pair_scene(verdict, chosen, self._all_arcs, measure)

    def details(self, step: int, chosen: Target | None, measure: Measure) -> Scene | None:
        pair, verdict = self.judged[step]
        return None if isinstance(verdict, str) else reasons_scene(pair, verdict, chosen, measure)

    def table(self) -> list[tuple[str, ...]]:
        rows: list[tuple[str, ...]] = [("premise", "hypothesis", "gold", "answer", "why")]
        for pair, verdict in self.judged:
            why = verdict if isinstance(verdict, str) else " ".join(verdict.reasons)
            rows.append((pair.premise, pair.hypothesis or "", pair.answer, _answer(verdict), why))
        return rows


def trace(request: Request) -> Judged:
    """Judge the typed pair and then the file's, or with neither, the example's."""
    premise, hypothesis, file = map(request.values.get, ("premise", "hypothesis", "pairs"))
    if bool(premise) != bool(hypothesis):
        raise TagStudioError(
            f"Type a {'hypothesis' if premise else 'premise'} too, and press Enter."
        )
    pairs = [Pair(premise, hypothesis)] if premise else []
    if file or not pairs:
        pairs += read_pairs(file or EXAMPLE)
    if len(pairs) > _MOST_PAIRS:
        raise TagStudioError(
            f"For more than {_MOST_PAIRS:,} pairs, use the command tagstudio entail."
        )
    judge = Judge(joint_parser(request.model), request.corrected(texts_of(pairs)))
    judged = list(judge_all(judge, pairs, request.progress))
    if premise and isinstance(problem := judged[0][1], str):
        raise TagStudioError(problem)
    made = Judged(judged, request.values["arcs"] == ARC_CHOICES[1])
    made.summary = f"Example: {made.summary}" if not (file or premise) else made.summary
    return made


def _answer(verdict: Verdict | str) -> str:
    return "" if isinstance(verdict, str) else str(verdict)


def _caption(pair: Pair, verdict: Verdict | str) -> str:
    if isinstance(verdict, str):
        return f"⚠ Line {pair.line}: {verdict}"
    mark = "" if pair.gold is None else "✓ " if pair.gold == verdict.entailed else "✗ "
    return f"{mark}{verdict}   {pair.hypothesis}   ⇐   {pair.premise}"
