"""Adjudicating one layer of a sentence. Until it is accepted, the result is kept as a draft."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from tagstudio.amr import edits as graph_edits
from tagstudio.analysis.disputes import Dispute, Place
from tagstudio.formats.values import decode_layer, encode_layer
from tagstudio.model import role_edits, tree_edits
from tagstudio.model.dependencies import Dependencies, relabel_word
from tagstudio.model.dependency_edits import set_cell
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Graph
from tagstudio.model.roles import Roles
from tagstudio.model.sentence import LAYERS, Layer, LayerValue
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree
from tagstudio.operations.annotators import ADJUDICATED, by_name, differ
from tagstudio.store import Analysis, Change, Project, SentenceView
from tagstudio.tag import HeadRules, derive, extract
from tagstudio.tag.rederiving import rederive


@dataclass(frozen=True, slots=True)
class Case:
    """Two authors' analyses of one layer of a sentence, and its adjudication so far."""

    view: SentenceView
    layer: Layer
    names: tuple[str, str]

    @property
    def analyses(self) -> dict[str, Analysis]:
        return by_name(self.view.analyses, self.layer)

    @property
    def stored(self) -> Analysis | None:
        return self.analyses.get(ADJUDICATED)

    @property
    def authors(self) -> list[str]:
        return [name for name in self.analyses if name != ADJUDICATED]

    def fingerprint(self, *names: str) -> str:
        held = [self.analyses[name].encoded for name in names if name in self.analyses]
        return sha256(json.dumps([self.view.bare.words, held]).encode()).hexdigest()


def contested(view: SentenceView) -> list[Layer]:
    """List the layers that two or more authors have analysed."""
    layers = LAYERS if view.bare.words else ("graph",)
    return [each for each in layers if len(by_name(view.analyses, each).keys() - {ADJUDICATED}) > 1]


def case_of(
    view: SentenceView,
    rules: HeadRules,
    layers: Sequence[Layer | None] = (),
    names: Sequence[str] = (),
) -> Case | None:
    """Choose what to adjudicate: the layer and the authors asked for, or else two who differ."""
    offered = contested(view)
    layer = next((each for each in (*layers, *offered) if each in offered), None)
    if layer is None:
        return None
    named = {n: a for n, a in by_name(view.analyses, layer).items() if n != ADJUDICATED}
    if len(set(names)) == 2 and named.keys() >= set(names):
        return Case(view, layer, (names[0], names[1]))
    first, *others = [n for n, a in named.items() if a.is_human] or named
    others = others or [name for name in named if name != first]

    def is_like(name: str) -> bool:
        if layer == "graph":  # Smatch is too slow to load here
            return named[name].encoded == named[first].encoded
        return not differ([named[first], named[name]], rules)

    return Case(view, layer, (first, min(others, key=is_like)))


def state_of(case: Case, dispute: Dispute) -> str:
    """Say how far the adjudication has come, and who else should be heard."""
    total, stored = len(dispute.differences), case.stored
    state = f"{total - len(dispute.undecided)} of {total} decided" if total else "they agree"
    if stored and stored.status == "accepted":
        state = f"adjudicated by {stored.author}; Enter stores any change"
    others = [n for n, a in case.analyses.items() if a.kind == "annotated" and n not in case.names]
    return f"Result: {state}" + f"  ·  N compares with {', '.join(others)}" * bool(others)


def open_case(case: Case, rules: HeadRules, draft: str | None = None) -> Dispute:
    """Set out the differences, going on from a draft, or else from what was adjudicated."""
    left, right = (case.analyses[name].value for name in case.names)
    kept = json.loads(draft) if draft else {}
    decided = set(kept["decided"] if kept.get("sides") == case.fingerprint(*case.names) else ())
    if kept.get("basis") == case.fingerprint(ADJUDICATED):
        dispute = Dispute.between(left, right, rules, decode_layer(case.layer, kept["result"]))
    else:
        dispute = Dispute.between(left, right, rules, case.stored.value if case.stored else None)
        is_settled = case.stored and case.stored.status == "accepted"
        decided.update(range(len(dispute.differences)) if is_settled else dispute.decided)
    return replace(dispute, decided=frozenset(decided))


def draft_of(project: Project, case: Case) -> str | None:
    return project.setting(_key(project, case))


def keep_draft(project: Project, case: Case, dispute: Dispute | None) -> None:
    """Keep the choices so far where neither export nor other people see them. None drops them."""
    draft = dispute and {
        "basis": case.fingerprint(ADJUDICATED),
        "sides": case.fingerprint(*case.names),
        "result": encode_layer(case.layer, dispute.result),
        "decided": sorted(dispute.decided),
    }
    project.set_setting(_key(project, case), draft and json.dumps(draft))


def accept(project: Project, case: Case, dispute: Dispute) -> Change:
    """Store the result as the adjudicated analysis, in one undo step."""
    change = project.adjudicate(case.view, case.layer, dispute.settled(), _description(case))
    keep_draft(project, case, None)
    return change


def hand_over(project: Project, case: Case, dispute: Dispute) -> Change | None:
    """Store the result as an adjudication in progress, for the Annotate workspace to edit."""
    if case.stored and case.stored.value == dispute.result:
        return None
    return project.adjudicate(
        case.view, case.layer, dispute.result, _description(case), "in progress"
    )


def label_at(value: LayerValue, place: Place) -> str:
    """Return the label, tag, relation, concept or role at a place in a drawing."""
    match value, place:
        case Syntax(tree=Tree() as tree), _:
            return tree.at(_address(tree, place)).label
        case Dependencies(), (kind, int(word)):
            row = value.words[word - 1]
            return row.deprel if kind == "arc" else row.upos
        case Roles(), ("part", (int(token), *indices)) if predicate := value.predicate_at(token):
            return predicate.arguments[indices[0]].label if indices else value.sense(predicate)
        case Graph(), ("edge", int(index)):
            return value.edges[index].role
        case Graph(), (_, str(variable)):
            return value.concepts[variable]
    raise EditRefused("There is no label here to change. Press E to edit the result freely.")


def relabelled(value: LayerValue, place: Place, text: str, rules: HeadRules) -> LayerValue:
    match value, place:
        case Syntax(tree=Tree() as tree), _:
            edited = tree_edits.relabel(tree, _address(tree, place), text).tree
            old = extract(tree, rules) if value.unfinished else derive(value, rules)
            return Syntax(edited, rederive(old, edited, rules))
        case Dependencies(), ("arc", int(word)):
            return relabel_word(value, word, text)
        case Dependencies(), (_, word):
            return set_cell(value, str(word), "UPOS", text)
        case Roles(), (_, (int(token), *indices)) if predicate := value.predicate_at(token):
            argument = predicate.arguments[indices[0]] if indices else None
            return role_edits.relabelled(value, token, argument, text)
        case Graph(), ("edge", int(index)):
            return graph_edits.set_role(value, index, text)
    assert isinstance(value, Graph), "`label_at` has found a label here"
    return graph_edits.set_concept(value, str(place[1]), text)


def _address(tree: Tree, place: Place) -> tuple[int, ...]:
    if isinstance(place[1], tuple):
        return place[1]
    leaves = [at for at, span in tree.spans().items() if span and not tree.at(at).children]
    return leaves[int(place[1]) - 1]


def _description(case: Case) -> str:
    return f"Adjudicate the {case.layer} of {' and '.join(case.names)}"


def _key(project: Project, case: Case) -> str:
    return f"{project.draft_prefix('adjudication')}{case.view.id}/{case.layer}"
