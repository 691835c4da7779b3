"""Between a search's nodes and the things that can be selected in a drawing."""

from collections.abc import Collection
from typing import cast

from tagstudio.analysis.search import building, hosts
from tagstudio.analysis.search.hits import Domain, Part
from tagstudio.drawing import Target
from tagstudio.formats.values import encode_layer
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Graph
from tagstudio.model.roles import Roles
from tagstudio.model.sentence import Sentence
from tagstudio.model.supertag import Address
from tagstudio.model.tree import Tree
from tagstudio.operations.rendering import View, views_of
from tagstudio.tag import HeadRules, derive

_VIEWS: dict[Domain, View] = {
    "trees": View.TREE,
    "dependencies": View.DEPENDENCIES,
    "graphs": View.GRAPH,
    "derivations": View.SUPERTAGS,
    "roles": View.ROLES,
}


def view_for(domain: Domain | None, sentence: Sentence) -> View | None:
    """Return the domain's view, or else the first that the sentence has."""
    views = views_of(sentence)
    wanted = (_VIEWS.get(domain) if domain else None, *_VIEWS.values())
    return next((view for view in wanted if view in views), None)


def target_of(part: Part) -> Target | None:
    kind, key, tokens, _ = part
    if kind == "word" or (kind in ("tag", "leaf") and tokens):
        return Target.of_token(tokens[0]) if tokens else None
    if kind in ("phrase", "tag", "leaf"):
        return Target("node", key, tokens)
    if kind == "row" and " " in str(key):
        return Target("enhanced", key, tokens)
    if kind == "words" and len(tokens) == 1:
        return Target.of_token(tokens[0])
    if kind == "role":
        return Target("part", key, tokens)
    return Target(kind, key, tokens)


def pattern_for(
    sentence: Sentence, rules: HeadRules, view: View, picked: Collection[Target]
) -> tuple[str, Domain]:
    """Write the pattern that describes what is selected in a view."""
    value, domain = sentence.layers.get(view.layer), _domain_of(view)
    tree = sentence.syntax and sentence.syntax.tree
    if domain == "trees" and tree and (addresses := _addresses(tree, picked)):
        return building.tree_pattern(tree, addresses), domain
    if isinstance(value, Dependencies):
        host = hosts.of_dependencies(encode_layer("dependencies", value)["rows"], False)
    elif isinstance(value, Roles):
        host = hosts.of_roles(value)
    elif isinstance(value, Graph):
        host = hosts.of_graph(value)
    else:
        is_derived = value and sentence.words and domain == "derivations"
        host = (
            hosts.of_derivation(derive(value, rules))
            if value and is_derived
            else hosts.Host([], [])
        )
    keys = {("role", each.key) if each.kind == "part" else each[:2] for each in picked}
    tokens = {
        t for each in picked if each.kind in ("word", "words", "supertag") for t in each.tokens
    }
    tokens |= {
        each.tokens[0] for each in picked if each.kind == "part" and each.key == (each.tokens[0],)
    }
    nodes = {
        index
        for index, part in enumerate(host.nodes)
        if part[:2] in keys or tokens.intersection(part.tokens)
    }
    nodes.update(end for link in host.links if link.part[:2] in keys for end in link[:2])
    if not nodes:
        raise EditRefused("Select the nodes first: click each of them in the drawing.")
    return building.grew_pattern(host, nodes), domain


def _domain_of(view: View) -> Domain:
    return next((domain for domain, its in _VIEWS.items() if its is view), "derivations")


def _addresses(tree: Tree, picked: Collection[Target]) -> set[Address]:
    tags = {span[0]: at for at, span in tree.spans().items() if span and not tree.at(at).children}
    found = {cast(Address, target.key) for target in picked if target.kind == "node"}
    return found | {tags[t] for target in picked if target.kind != "node" for t in target.tokens}
