"""The imported grammars that a project keeps, each as one JSON text."""

import json
from itertools import count
from pathlib import Path
from typing import Any

from tagstudio.addresses import shown
from tagstudio.model.catalogue import Catalogue, NamedTree, SourceNode
from tagstudio.model.errors import TagStudioError
from tagstudio.model.supertag import NodeKind, Supertag
from tagstudio.store import Project

KEPT = "imported grammar"  # the kind of resource


def keep(path: Path, name: str, catalogue: Catalogue) -> str:
    """Store a grammar under this name, or one like it if another has that, and return the name."""
    text = json.dumps({"trees": catalogue.trees, "lexicon": catalogue.lexicon}, ensure_ascii=False)
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    with Project.open(path, create=True) as project:
        free = next(each for each in names if project.resource(KEPT, each) in (None, text))
        project.save_resource(KEPT, free, text)
    return free


def kept(path: Path, name: str) -> Catalogue:
    with Project.open(path) as project:
        text, names = project.resource(KEPT, name), project.resource_names(KEPT)
    if text is None:
        known = ", ".join(names) or "none"
        raise TagStudioError(f'{shown(path)}: there is no grammar "{name}". It has {known}.')
    stored = json.loads(text)
    return Catalogue(tuple(_tree(*fields) for fields in stored["trees"]), stored["lexicon"])


def _tree(name: str, supertag: str | None, frequency: int, source: Any, *rest: Any) -> NamedTree:
    its = Supertag(supertag) if supertag else None
    tree = NamedTree(name, its, frequency, source and _node(*source), *rest)
    return tree._replace(examples=tuple(tree.examples))


def _node(label: str, kind: str, subscript: str, constraint: str, children: Any) -> SourceNode:
    below = tuple(_node(*child) for child in children)
    return SourceNode(label, NodeKind(kind), subscript, constraint, below)
