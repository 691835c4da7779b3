"""Edits that wait for a lost connection are kept on this computer too, so they outlast a crash."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from tagstudio.addresses import fingerprint
from tagstudio.formats.values import decode_layer, encode_layer
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.graph import Graph
from tagstudio.model.roles import Roles
from tagstudio.model.sentence import Layer, Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.operations.files import writing_to
from tagstudio.operations.home import home_folder
from tagstudio.store import Letter, Project, SentenceView

_LAYERS: dict[type, Layer] = {
    Syntax: "syntax",
    Dependencies: "dependencies",
    Roles: "roles",
    Graph: "graph",
}


def save_unsent(project: Project) -> None:
    lines = []
    for letter in project.outbox.waiting:
        try:
            fields = letter.method, letter.arguments, letter.options, letter.receipt
            lines.append(json.dumps(fields, default=_encode))
        except TypeError:  # such as renaming a document, which holds no typed work
            continue
    if lines:
        with writing_to(_file(project)) as stream:
            stream.write("\n".join(lines).encode())
    else:
        _file(project).unlink(missing_ok=True)


def load_unsent(project: Project) -> list[Letter]:
    if not _file(project).exists():
        return []
    lines = _file(project).read_text().splitlines()
    found = [json.loads(line, object_hook=lambda each: _decode(project, each)) for line in lines]
    return [Letter(method, tuple(arguments), *rest) for method, arguments, *rest in found]


def _file(project: Project) -> Path:
    return home_folder() / f"unsent-{fingerprint(project.path, project.annotator)}.jsonl"


def _state(view: SentenceView) -> list[object]:
    return [view.version, *(f"{each.id} {each.version}" for each in view.shown.values())]


def _encode(value: Any) -> object:
    if isinstance(value, SentenceView):
        return {"$view": value.id, "state": _state(value)}
    if isinstance(value, Sentence):
        return {"$words": value.words, "heading": (value.text, value.id, value.comments)} | {
            "layers": value.layers
        }
    if layer := _LAYERS.get(type(value)):
        return {"$layer": layer, "value": encode_layer(layer, value)}
    return list(value)  # or a TypeError


def _decode(project: Project, fields: dict[str, Any]) -> object:
    if "$view" in fields:
        view = next(project.views([fields["$view"]]), None) or project.view(1)
        is_same = (view.id, _state(view)) == (fields["$view"], fields["state"])
        return view if is_same else replace(view, version=-1)  # which the store refuses as stale
    if "$words" in fields:
        text, id, comments = fields["heading"]
        return Sentence(tuple(fields["$words"]), text, id, tuple(comments), **fields["layers"])
    return decode_layer(fields["$layer"], fields["value"]) if "$layer" in fields else fields
