"""The role labeller's view: the predicates that it found, and then a step for each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import shorten
from typing import cast

from tagstudio.plugin import Action, Parse, Predicate, Request, Roles, Trace
from tagstudio.plugin.drawing import Ink, Measure, Scene, Target, grid_scene, roles_scene, stacked
from tagstudio.plugin.roles import with_heads
from tagstudio_builtins.roles import GIVEN
from tagstudio_builtins.roles.drawing import bars_scene, supertags_scene
from tagstudio_builtins.roles.parser import RoleLabeller
from tagstudio_builtins.roles.records import NONE, SLIGHT, Candidate, Record, record_of

Cells = tuple[str | int | float, ...]
_SENSES, _ROLES = 6, 4  # how many are listed
_WORTH_LISTING = 0.02  # the chance of a word that is no predicate
_MEANING = 34  # letters


def trace(request: Request) -> Trace:
    """The state is the predicates to label, of which those with a roleset are pinned to it."""
    parser, sentence = cast(RoleLabeller, request.parser), request.sentence
    gold = sentence.roles and with_heads(sentence.roles, sentence)
    given = request.state
    if given is None and gold and request.values["predicates"] == GIVEN:
        given = [Predicate(each.token, span=each.span) for each in gold.predicates]
    reading = parser.scorer.reader.read(sentence.words)
    decisions, chances = parser.decide(reading, given)
    records = [record_of(each, reading, parser.scorer, gold) for each in decisions]
    given = [Predicate(each.predicate.token) for each in decisions] if given is None else given
    return RoleTrace(sentence.words, records, given, chances.tolist(), gold)


class RoleTrace(Trace):
    """A sense's target has its roleset as the key."""

    def __init__(
        self,
        words: Sequence[str],
        records: Sequence[Record],
        given: Sequence[Predicate],
        chances: Sequence[float],
        gold: Roles | None,
    ) -> None:
        self.records, self.chances, self._given, self._gold = records, chances, given, gold
        self._roles = Roles(tuple(words), tuple(record.predicate for record in records))
        self.parse, predicates = Parse({"roles": self._roles}), self._roles.predicates
        self.start = next((step for step, each in enumerate(predicates, 1) if each.arguments), 0)
        self.steps = ["Predicates", *(f"{self._word(p.token)}: {p.roleset}" for p in predicates)]
        self._wrong = {key for record in records for key in record.wrong}
        facts = [f"Predicates: {len(records)}"]
        facts.append(f"arguments: {sum(len(each.arguments) for each in predicates)}")
        facts += [f"unlike the gold roles (!): {len(self._wrong)}"] * (gold is not None)
        self.summary = " · ".join(facts)

    def scene(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        if not step:
            return roles_scene(self._roles, measure, faulty=self._wrong)
        words, record = self._roles.words, self.records[step - 1]
        parts = [("", bars_scene(words, record, measure))]
        if record.candidates[0].supertag:
            trees = supertags_scene(words, record, _chosen(record, chosen), measure)
            parts.append(("Supertags read", trees))
        return stacked(parts, measure)

    def details(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        if not step:
            return self._predicates(measure)
        tables = self._tables(self.records[step - 1], chosen, measure)
        return stacked(tables, measure)

    def _predicates(self, measure: Measure) -> Scene:
        rows: list[Cells] = []
        tokens, gold = [], self._gold
        for token, chance in enumerate(self.chances, 1):
            own, right = self._roles.predicate_at(token), gold and gold.predicate_at(token)
            if own or right or chance >= _WORTH_LISTING:
                senses = (
                    each.roleset if each else NONE for each in (own, right)[: 2 if gold else 1]
                )
                rows.append((self._word(token), *senses, 100 * chance))
                tokens.append(token)
        return grid_scene(
            [("Word", "Sense", *["Gold"] * bool(gold), "%"), *rows],
            measure,
            "Chance of being a predicate",
            decimals=0,
            bars=[self.chances[token - 1] for token in tokens],
            targets=list(map(Target.of_token, tokens)),
        )

    def _tables(self, record: Record, chosen: Target | None, measure: Measure) -> Iterator[Scene]:
        senses, is_pinned = record.senses[:_SENSES], bool(self._given_for(record).roleset)
        rows = [(name, _short(meaning), 100 * chance) for name, meaning, chance in senses]
        title = "Sense, pinned" if is_pinned else "Senses"
        yield grid_scene(
            [("Roleset", "Meaning", "%"), *rows],
            measure,
            f"{title} (gold: {record.gold.roleset or NONE})" if record.gold else title,
            decimals=0,
            bars=[chance for *_, chance in senses],
            targets=[Target("part", name) for name, *_ in senses],
        )
        listed = sorted(record.candidates[1:])
        with_gold = 1 if record.gold else 0
        scored: list[Cells] = [
            (self._word(c.token), c.role, *[c.gold] * with_gold, 100 * c.chance, *c.rival)
            for c in listed
        ]
        wrong = (n for n, each in enumerate(listed) if with_gold and each.gold != each.role)
        yield grid_scene(
            [("Head", "Role", *["Gold"] * with_gold, "%", "Next", "%"), *scored],
            measure,
            "Candidate arguments",
            decimals=0,
            inks={n: Ink.MUTED for n, each in enumerate(listed) if each.role == NONE}
            | dict.fromkeys(wrong, Ink.PROBLEM),
            targets=[Target.of_token(each.token) for each in listed],
        )
        if (each := _chosen(record, chosen)) and each.path:
            roles = [pair for pair in each.roles[:_ROLES] if pair[1] >= SLIGHT]
            rows = [(role, _short(record.meanings.get(role, "")), 100 * p) for role, p in roles]
            title = f"“{self._word(each.token)}”, by {each.path}"
            bars = [chance for _, chance in roles]
            yield grid_scene(
                [("Role", "Meaning", "%"), *rows], measure, title, decimals=0, bars=bars
            )

    def actions(self, step: int, chosen: Target | None) -> list[Action]:
        actions = []
        if chosen and (token := chosen.token):
            word, others = self._word(token), [p for p in self._given if p.token != token]
            if self._roles.predicate_at(token):
                actions.append(Action(f"Drop the predicate “{word}”", others))
            else:
                actions.append(Action(f"Make “{word}” a predicate", self._with(Predicate(token))))
        if step:
            own = self._given_for(self.records[step - 1])
            if own.roleset:
                actions.append(Action("Release the sense", self._with(replace(own, roleset=""))))
            elif chosen and isinstance(name := chosen.key, str):
                actions.append(Action(f"Pin {name}", self._with(replace(own, roleset=name))))
        return actions

    def table(self) -> list[Cells]:
        heading = "predicate roleset token word path supertag role probability gold"
        rows: list[Cells] = [tuple(heading.split())]
        for record in self.records:
            predicate = record.predicate.token, record.predicate.roleset
            for each in sorted(record.candidates[1:]):
                read = each.token, self._word(each.token), each.path, each.supertag or ""
                scored = each.role, round(each.chance, 4), each.gold if record.gold else ""
                rows.append((*predicate, *read, *scored))
        return rows

    def _given_for(self, record: Record) -> Predicate:
        return next(each for each in self._given if each.token == record.predicate.token)

    def _with(self, predicate: Predicate) -> tuple[Predicate, ...]:
        return self._roles.with_predicates([*self._given, predicate]).predicates

    def _word(self, token: int) -> str:
        return self._roles.words[token - 1]


def _chosen(record: Record, chosen: Target | None) -> Candidate | None:
    """Return the candidate whose word or bar is chosen."""
    token = chosen and chosen.token
    if chosen and isinstance(chosen.key, tuple) and len(chosen.key) == 2:
        token = record.predicate.arguments[chosen.key[1]].head
    return next((each for each in record.candidates if each.token == token), None)


def _short(meaning: str) -> str:
    return shorten(meaning, _MEANING, placeholder="…")
