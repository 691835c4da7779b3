"""Verdicts and surveys in words, as fields for JSON, and in GraphViz's language."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tagstudio import dag
from tagstudio.dag.writing import write_fragment
from tagstudio.operations.output import counted
from tagstudio.operations.rule_survey import Case, Survey
from tagstudio.operations.transducing import Verdict, format_number, weight_fields

_Columns = Iterator[tuple[str, ...]]
_Fields = dict[str, object]
_EXAMPLES = 5  # sentences named for one failure


class Form(NamedTuple):
    """One way to report a verdict."""

    lines: Callable[[Verdict], _Columns]
    fields: Callable[[Verdict], _Fields]
    explains: bool = False


def verdict_fields(verdict: Verdict) -> _Fields:
    fields: _Fields = {"status": verdict.status, "cause": verdict.cause or None}
    fields["node"] = verdict.variable
    if found := verdict.diagnosis:
        fields["arrived"] = list(found.arrived.values())
        fields["nearest"] = [
            _rule_fields(near.rule) | {"difference": near.difference} for near in found.nearest
        ]
    return fields


def _brief(verdict: Verdict) -> _Columns:
    if verdict.status != "accepted":
        yield verdict.status, verdict.cause
    elif found := verdict.membership:
        weight, best = format_number(found.weight), format_number(found.best)
        count = format_number(found.derivations)
        yield "accepted", f"weight {weight}", f"best {best}", f"derivations {count}"
    else:
        for output in verdict.outputs:
            yield format_number(output.weight), output.sentence, str(output)


def _in_full(verdict: Verdict) -> _Columns:
    yield from _brief(verdict)
    if found := verdict.diagnosis:
        yield from (("arrived", arrival) for arrival in found.arrivals())
        for near in found.nearest:
            yield "nearest", f"line {near.rule.line}", near.difference, dag.write_rule(near.rule)
    for rank, trace in enumerate(verdict.traces, 1):
        for done, (step, weight) in enumerate(zip(trace.steps, trace.weights(), strict=True), 1):
            where, rule = str(trace.dag.nodes[step.node]), dag.write_rule(step.rule)
            yield (
                f"step {rank}.{done}",
                where,
                f"line {step.rule.line}",
                format_number(weight),
                rule,
            )
        if verdict.outputs:
            yield f"output {rank}", write_fragment(verdict.outputs[rank - 1].fragment)


def _weights(verdict: Verdict) -> _Fields:
    if found := verdict.membership:
        weights = weight_fields("weight", found.weight) | weight_fields("best", found.best)
        return weights | {"derivations": found.derivations}
    known = 0 if verdict.status == "rejected" else None
    return {"weight": known, "best": known, "derivations": known}


def _trees(verdict: Verdict) -> _Fields:
    return {
        "outputs": [
            {"tree": str(output), "text": output.sentence} | weight_fields("weight", output.weight)
            for output in verdict.outputs
        ]
    }


def _derivations(verdict: Verdict) -> _Fields:
    traces = [
        [
            {"node": str(trace.dag.nodes[step.node])}
            | _rule_fields(step.rule)
            | weight_fields("weight", weight)
            for step, weight in zip(trace.steps, trace.weights(), strict=True)
        ]
        for trace in verdict.traces
    ]
    return _weights(verdict) | _trees(verdict) | {"steps": traces}


def _rule_fields(rule: dag.Rule) -> _Fields:
    return {"line": rule.line, "rule": dag.write_rule(rule)}


WEIGHTS, TREES = Form(_brief, _weights), Form(_brief, _trees)
DERIVATIONS = Form(_in_full, _derivations, explains=True)


def draw(dot: dag.Dot, number: int, verdict: Verdict) -> None:
    """Add a graph with its states and output, its trees alone, or the place where it fails."""
    if found := verdict.diagnosis:
        title = f"{number}: rejected {found}"
        dot.add_graph(title, found.trace.dag, found.trace.states(), blamed=found.number)
    for trace in verdict.traces:
        output = trace.output() if verdict.outputs else None
        title = f"{number}: weight {format_number(trace.weight())}"
        dot.add_graph(title, trace.dag, trace.states(), output)
    for each in () if verdict.traces else verdict.outputs:
        dot.add_tree(f"{number}: weight {format_number(each.weight)}", each.fragment)


def survey_lines(found: Survey, top: int) -> Iterator[str]:
    def named(cases: tuple[Case, ...]) -> str:
        numbers = ", ".join(str(case.number) for case in cases[:_EXAMPLES])
        return f"sentence{'s' * (len(cases) > 1)} {numbers}{', …' * (len(cases) > _EXAMPLES)}"

    yield str(found)
    if found.too_large:
        yield f"\nToo large: {named(found.too_large)}"
    lists = {
        "failure": [f"{len(f.cases)}\t{f.cause}\t{named(f.cases)}" for f in found.failures],
        "unused rule": [f"line {rule.line}\t{rule.text}" for rule in found.unused],
    }
    for kind, lines in lists.items():
        if lines:
            yield f"\n{counted(len(lines), kind)}{f', the first {top}' * (len(lines) > top)}:"
            yield from lines[:top]


def survey_fields(found: Survey) -> _Fields:
    return {
        "graphs": found.graphs,
        "accepted": len(found.accepted),
        "rejected": found.rejected,
        "too_large": [case.number for case in found.too_large],
        "coverage": round(found.coverage, 2),
        "failures": [
            {"cause": cause, "sentences": [case.number for case in cases]}
            for cause, cases in found.failures
        ],
        "unused": [{"line": line, "rule": text} for line, text in found.unused],
    }
