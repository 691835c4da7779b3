"""Running the checks over a file or a project, and ranking what they find."""

from __future__ import annotations

import json
import re
import sys
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tagstudio.amr.checks import WITHOUT_FRAMES, problems_of
from tagstudio.analysis.checks import disputes, syntax, universal
from tagstudio.analysis.checks.findings import CERTAIN, CHECKS, Finding
from tagstudio.analysis.checks.roles import broken_roles
from tagstudio.analysis.checks.variation import Variation
from tagstudio.analysis.search.hits import LAYER_OF, WHOLE, Part
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.errors import TagStudioError
from tagstudio.model.graph import Graph, aligned_tokens
from tagstudio.model.roles import Roles
from tagstudio.model.sentence import Layer, LayerValue, Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.operations.corpus import Corpus, Entry, Origin, use_model
from tagstudio.operations.frames import frames_for, role_frames
from tagstudio.operations.searching import Match
from tagstudio.operations.tables import write_csv
from tagstudio.tag import derive

if TYPE_CHECKING:
    from tagstudio.store import Project

_DISMISSED = "dismissed suspects"  # the kind of resource; there is one for each sentence
_Place = tuple[int, Layer | None]


class Suspect(NamedTuple):
    """One place, with the checks that doubt it, the weightiest first."""

    match: Match
    score: float  # `CERTAIN` for a broken rule
    checks: tuple[str, ...]
    messages: tuple[str, ...]
    line: int = 0  # in a file

    @property
    def message(self) -> str:
        return " ".join(self.messages)


class Checker:
    def __init__(
        self, corpus: Corpus, checks: Collection[str] = CHECKS, model: str | None = None
    ) -> None:
        if unknown := set(checks) - set(CHECKS):
            raise TagStudioError(f'There is no check "{min(unknown)}": use {", ".join(CHECKS)}.')
        self._corpus, self._checks, self._variation = corpus, checks, Variation()
        if "parser" in checks:
            use_model(corpus, model)
        self._frames = frames_for(corpus.project)
        self._entries: dict[_Place, Entry] = {}
        self._findings: dict[_Place, list[Finding]] = defaultdict(list)
        self.notes: set[str] = set()  # on what could not be checked

    def steps(self) -> Iterator[int]:
        """Check each sentence, and yield its number."""
        for layer, entry in self._corpus.analyses():
            entry = entry._replace(words=tuple(map(sys.intern, entry.words)))  # all are kept
            value, place = entry.value(layer), (entry.number, layer)
            assert entry.sentence, "analyses come with their sentence"
            self._entries[place] = entry._replace(sentence=None, analysis=None)
            found = list(self._against_rules(entry.sentence, value))
            analysis = entry.analysis
            is_guess = analysis and analysis.kind == "proposed"
            if "variation" in self._checks and entry.words and not is_guess:
                self._note_usage(entry, value)
            is_open = is_guess or (analysis and analysis.status in ("in progress", "flagged"))
            if "parser" in self._checks and entry.words and not is_open:
                found += self._against_parser(value)
            if found:
                self._findings[place] += found
            yield entry.number

    def suspects(self) -> list[Suspect]:
        """Rank what has been found so far, leaving out what was dismissed."""
        findings = defaultdict(list, {place: [*its] for place, its in self._findings.items()})
        for number, finding in self._variation.findings():
            findings[number, LAYER_OF[finding.domain]].append(finding)
        dismissed = _dismissed(self._corpus.project) if self._corpus.project else {}
        suspects: list[Suspect] = []
        for place, its in findings.items():
            entry = self._entries[place]
            gone = dismissed.get(entry.origin.sentence, ()) if entry.origin else ()
            suspects += _merged(entry, [each for each in its if _gist(each.message) not in gone])
        return sorted(suspects, key=lambda each: (-each.score, each.match.number, each.messages))

    def _against_rules(self, sentence: Sentence, value: LayerValue) -> Iterator[Finding]:
        if isinstance(value, Syntax):
            if "derivations" in self._checks:
                yield from syntax.invalid_derivation(value)
            if "traces" in self._checks and value.tree:
                yield from syntax.dangling_traces(value.tree)
        elif isinstance(value, Dependencies):
            if "ud" in self._checks:
                yield from universal.broken_rules(sentence, value)
        elif isinstance(value, Roles):
            if "roles" in self._checks:
                yield from broken_roles(value, self._frames or role_frames())
        elif "amr" in self._checks:
            self.notes |= set() if self._frames else {WITHOUT_FRAMES}
            yield from self._against_amr(value)

    def _against_amr(self, graph: Graph) -> Iterator[Finding]:
        alignments = {each.variable: each.alignment for each in graph.instances}
        for problem in problems_of(graph, self._frames):
            tokens = aligned_tokens(alignments[problem.variable])
            part = Part("variable" if problem.edge is None else "edge", problem.part, tokens, {})
            yield Finding("amr", CERTAIN, problem.message, "graphs", part)

    def _note_usage(self, entry: Entry, value: LayerValue) -> None:
        if isinstance(value, Dependencies):
            self._variation.add_dependencies(entry.number, value)
        elif isinstance(value, Graph):
            self._variation.add_graph(entry.number, value, entry.words)
        elif isinstance(value, Syntax) and value.tree and not value.unfinished:
            self._variation.add_tree(entry.number, value.tree, entry.words)

    def _against_parser(self, value: LayerValue) -> Iterator[Finding]:
        from tagstudio.operations import dependency_parsing, suggesting

        if isinstance(value, Syntax) and not value.unfinished:
            derivation = derive(value, self._corpus.rules)
            sheet = suggesting.score_sheet(derivation.words)
            if any(syntax.invalid_derivation(value)):  # then its modifiers have no places
                sheet = replace(sheet, level_scores=None)
            yield from disputes.disputed_syntax(derivation, sheet)
        elif isinstance(value, Dependencies):
            ranking = dependency_parsing.rank_heads(replace(value, pins=()))
            yield from disputes.disputed_dependencies(value, ranking)


def find_suspects(
    corpus: Corpus, checks: Collection[str] = CHECKS, model: str | None = None
) -> list[Suspect]:
    checker = Checker(corpus, checks, model)
    deque(checker.steps(), 0)
    return checker.suspects()


def _merged(entry: Entry, findings: Iterable[Finding]) -> Iterator[Suspect]:
    """One mistake often shows in several ways, so doubts about the same words are one suspect."""
    groups: list[list[Finding]] = []
    doubts: list[list[Finding]] = []  # a broken rule stands alone
    for finding in sorted(findings, key=lambda each: -each.weight):
        if group := next((each for each in doubts if _is_akin(each[0], finding)), None):
            group.append(finding)
        else:
            groups.append([finding])
            doubts += groups[-1:] if finding.weight < CERTAIN else []
    for group in groups:
        first = group[0]
        ways = tuple({WHOLE: each.part} for each in group)
        match = Match(entry.number, entry.words, ways, first.domain, entry.origin)
        checks = tuple(dict.fromkeys(each.check for each in group))
        score = first.weight + len(checks) - 1  # the parser's own doubts echo each other
        yield Suspect(match, score, checks, tuple(each.message for each in group), entry.line)


def _is_akin(one: Finding, other: Finding) -> bool:
    ours, theirs = set(one.part.tokens), set(other.part.tokens)
    return bool(ours & {*theirs, *other.related} or theirs.intersection(one.related))


def _gist(message: str) -> str:
    """What a message says of its own sentence. The rest changes with the model and the corpus."""
    return re.split(r" here, but |; the parser | in sentence ", message)[0]


def _dismissed(project: Project) -> dict[str, list[str]]:
    names = project.resource_names(_DISMISSED)
    return {name: json.loads(project.resource(_DISMISSED, name) or "[]") for name in names}


def dismiss(project: Project, suspect: Suspect, is_dismissed: bool = True) -> None:
    """Record that a suspect is right as it stands, or take that back."""
    id = (suspect.match.origin or Origin("")).sentence
    old, gists = json.loads(project.resource(_DISMISSED, id) or "[]"), map(_gist, suspect.messages)
    new = {*old, *gists} if is_dismissed else set(old).difference(gists)
    project.save_resource(_DISMISSED, id, json.dumps(sorted(new)))


def forget_dismissals(project: Project) -> None:
    project.save_resources(_DISMISSED, dict.fromkeys(project.resource_names(_DISMISSED), "[]"))


def write_suspects(out: Path, suspects: Iterable[Suspect]) -> None:
    rows = (
        (s.match.number, round(s.score, 1), " ".join(s.checks), s.message, s.match.marked())
        for s in suspects
    )
    write_csv(out, [("sentence", "score", "checks", "message", "text"), *rows])
