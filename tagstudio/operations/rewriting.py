"""One change, made at every place of a sentence where a pattern matched."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, cast

from tagstudio.amr import edits as graph_edits
from tagstudio.analysis.search.hits import Binding, Domain, Part
from tagstudio.formats.values import encode_layer
from tagstudio.model import role_edits, tree_edits
from tagstudio.model.dependencies import Dependencies, column_of, items_of
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Graph
from tagstudio.model.roles import Roles
from tagstudio.model.sentence import LayerValue
from tagstudio.model.supertag import Address, with_marks
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree, split_label
from tagstudio.operations import correcting, dependencies, tree_editing
from tagstudio.store import SentenceView
from tagstudio.tag import HeadRules, derive

Action = Literal["relabel", "attach", "supertag"]
_COLUMNS = {"": "DEPREL", "label": "DEPREL", "upos": "UPOS", "xpos": "XPOS", "lemma": "LEMMA"}
_NAMED_BY_ADDRESS = ("phrase", "tag", "leaf")


@dataclass(frozen=True, slots=True)
class Rewrite:
    """Give a node another label, head or supertag. `node` is its name, or `name.feature`."""

    action: Action
    node: str
    value: str  # for `attach`, the new head's name

    @property
    def name(self) -> str:
        return self.node.partition(".")[0]

    @property
    def feature(self) -> str:
        return self.node.partition(".")[2]

    def __str__(self) -> str:
        wording = {"relabel": "Relabel {} as {}", "attach": "Attach {} to {}"}
        return wording.get(self.action, "Give {} the supertag {}").format(self.node, self.value)


def rewritten(
    view: SentenceView, rules: HeadRules, domain: Domain, rewrite: Rewrite, ways: Sequence[Binding]
) -> LayerValue:
    """Return the sentence's layer with the change made in each of these ways."""
    pairs = [(way[rewrite.name], way.get(rewrite.value)) for way in ways]
    if rewrite.action == "attach" and any(head is None for _, head in pairs):
        raise EditRefused(f"This match has no {rewrite.value}.")
    if domain == "dependencies":
        edited = dependencies.editable(view)
        for part, head in pairs:
            edited = _dependencies(edited, rewrite, part, head)
        return edited
    if domain == "roles":
        return _roles(cast(Roles, view.sentence.roles), rewrite, [part for part, _ in pairs])
    if domain == "graphs":
        return _graph(cast(Graph, view.sentence.graph), rewrite, pairs)
    if domain == "trees" and rewrite.action != "supertag":
        tree = _tree(cast(Tree, cast(Syntax, view.sentence.syntax).tree), rewrite, pairs)
        return tree_editing.edit_tree(view, rules, tree, "").stored
    for part, head in pairs:
        view = _showing(view, _derivation(view, rules, rewrite, part, head))
    return cast(Syntax, view.sentence.syntax)


def _roles(roles: Roles, rewrite: Rewrite, parts: Sequence[Part]) -> Roles:
    if rewrite.action != "relabel":
        raise EditRefused("Roles and senses can be relabelled here, and moved in Annotate.")
    edited = roles
    for part in parts:
        key = part.key if isinstance(part.key, tuple) else (int(part.key),)
        if (predicate := roles.predicate_at(key[0])) is None:
            raise EditRefused("That word is no predicate, so it has no sense to change.")
        old = predicate.arguments[key[1]] if len(key) > 1 else None
        edited = role_edits.relabelled(edited, key[0], old, rewrite.value)
    return edited


def _token(part: Part | None) -> int:
    if part is None or part.kind not in ("word", "arc"):
        raise EditRefused("Empty nodes and enhanced arcs are changed one by one, in Annotate.")
    return cast(int, part.key)


def _dependent(part: Part) -> int:
    if token := _token(part):
        return token
    raise EditRefused("This is node 0, from which the root hangs. It is no word.")


def _dependencies(
    old: Dependencies, rewrite: Rewrite, part: Part, head: Part | None
) -> Dependencies:
    word, feature = _dependent(part), rewrite.feature
    if rewrite.action == "attach":
        return dependencies.choose_arc(old, word, _token(head)).edited
    if feature in _COLUMNS:
        return dependencies.set_cell(old, str(word), _COLUMNS[feature], rewrite.value).edited
    if not feature[0].isupper():
        raise EditRefused(f"Change {', '.join([*_COLUMNS][1:])} or a feature such as Number.")
    name = feature.replace("__", "[") + "]" * ("__" in feature)
    row = old.row(str(word))
    column = "MISC" if any(i.startswith(f"{name}=") for i in items_of(row.misc)) else "FEATS"
    items = [i for i in items_of(getattr(row, column.lower())) if not i.startswith(f"{name}=")]
    items += [f"{name}={rewrite.value}"] * (rewrite.value != "_")
    return dependencies.set_cell(old, str(word), column, column_of(items)).edited


def _graph(graph: Graph, rewrite: Rewrite, pairs: Sequence[tuple[Part, Part | None]]) -> Graph:
    edges, value = graph.edges, rewrite.value
    for part, head in pairs:
        if rewrite.feature not in ("", next(iter(part.features))):
            raise EditRefused("In a graph, a concept, a role or a value can be relabelled.")
        if head and rewrite.action == "attach" and head.kind != "variable":
            raise EditRefused("Only a node with a concept can be a head.")
        if isinstance(variable := part.key, str):
            if head and rewrite.action == "attach":
                graph = graph_edits.move_node(graph, variable, str(head.key))
            else:
                graph = graph_edits.set_concept(graph, variable, value)
            continue
        edge = edges[cast(int, part.key)]  # earlier edits may have moved it
        now = [(each.source, each.role, each.target) for each in graph.edges]
        if (edge.source, edge.role, edge.target) not in now:
            raise EditRefused("Another change in this sentence has altered that edge.")
        index = now.index((edge.source, edge.role, edge.target))
        if head and rewrite.action == "attach":
            graph = graph_edits.move_edge(graph, index, str(head.key))
        elif "value" in part.features:
            is_string = edge.target.startswith('"') and not value.startswith('"')
            graph = graph_edits.set_target(graph, index, f'"{value}"' if is_string else value)
        else:
            graph = graph_edits.set_role(graph, index, ":" + value.removeprefix(":"))
    return graph


class _Label(str):
    """A label that remembers where its node first stood, as moves shift addresses about."""

    address: Address


def _mapped(tree: Tree, label: Callable[[str, Address], str], address: Address = ()) -> Tree:
    children = (_mapped(child, label, (*address, n)) for n, child in enumerate(tree.children, 1))
    return Tree(label(tree.label, address), tuple(children), tree.word)


def _remembering(label: str, address: Address) -> str:
    marked = _Label(label)
    marked.address = address
    return marked


def _tree(tree: Tree, rewrite: Rewrite, pairs: Sequence[tuple[Part, Part | None]]) -> Tree:
    if rewrite.action == "relabel":
        for part, _ in pairs:
            address = cast(Address, part.key)
            text = _new_label(tree.at(address), part, rewrite)
            tree = tree_edits.relabel(tree, address, text).tree
        return tree
    tree = _mapped(tree, _remembering)
    for part, head in pairs:
        now = {cast(_Label, node.label).address: address for address, node in tree.walk()}
        node, parent = (now.get(cast(Address, each.key)) for each in (part, cast(Part, head)))
        if node is None or parent is None:
            raise EditRefused("Another change in this sentence has removed that phrase.")
        tree = tree_edits.move(tree, tree_edits.Stretch(node, node), parent).tree
    return _mapped(tree, lambda label, _: str(label))


def _new_label(node: Tree, part: Part, rewrite: Rewrite) -> str:
    """Indices stay, unless the new label has its own."""
    if (part.kind == "leaf") != node.is_empty_element:
        raise EditRefused("Name a phrase, a word's tag or an empty element's text, such as *T*.")
    text = node.word or "" if node.is_empty_element else node.label
    old, value = split_label(text), rewrite.value
    if rewrite.feature == "category":
        return value + text.removeprefix(old.category)
    if rewrite.feature == "functions":
        return old.category + f"-{value.removeprefix('-')}" * (value != "_") + old.indices
    if rewrite.feature not in ("", "label"):
        raise EditRefused("In a tree, a label, a category or functions can be changed.")
    return value + ("" if split_label(value).indices else old.indices)


def _derivation(
    view: SentenceView, rules: HeadRules, rewrite: Rewrite, part: Part, head: Part | None
) -> Syntax:
    if part.kind in (*_NAMED_BY_ADDRESS, "words"):
        heads = derive(cast(Syntax, view.sentence.syntax), rules).heads
        token = next((t for t in part.tokens if heads[t - 1] not in part.tokens), 0)
        if not token:
            raise EditRefused("This node has no word.")
    else:
        token = _dependent(part)
    if rewrite.action == "attach":
        correction = correcting.choose_head(view, token, _token(head), rules)
    elif rewrite.action == "supertag" or rewrite.feature == "supertag":
        correction = correcting.choose_supertag(view, token, with_marks(rewrite.value), rules)
    elif rewrite.feature in ("", "pos", "xpos") and part.kind != "arc":
        tree_edits.check_label(rewrite.value)
        correction = correcting.choose_tag(view, token, rewrite.value, rules)
    else:
        raise EditRefused(
            "An arc's label follows from the supertags. Change a word's pos or supertag."
        )
    stored = correction.stored
    return correcting.repair(correction)[0] if stored.unfinished else stored


def _showing(view: SentenceView, syntax: Syntax) -> SentenceView:
    """Return the view as it would be with this syntax stored."""
    encoded = json.dumps(encode_layer("syntax", syntax))
    analysis = replace(view.shown["syntax"], encoded=encoded)
    return replace(view, shown=view.shown | {"syntax": analysis})
