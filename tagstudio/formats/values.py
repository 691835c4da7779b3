"""Layers as JSON values, without loss. Projects and `jsonl` files both keep this form.

A tree is a list: `["NP", ["DT", "the"], ["NN", "tide"]]`. Every other value is an object
with the fields of its class, leaving out those that have their default.
"""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from tagstudio.model.dependencies import Dependencies
from tagstudio.model.errors import TagStudioError
from tagstudio.model.graph import Graph
from tagstudio.model.limits import MAX_DEPTH
from tagstudio.model.roles import Roles
from tagstudio.model.sentence import Layer, LayerValue
from tagstudio.model.supertag import Supertag
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree

_CLASSES: dict[Layer, type] = {
    "syntax": Syntax,
    "dependencies": Dependencies,
    "roles": Roles,
    "graph": Graph,
}
_JSON_NAMES = {str: "a string", int: "an integer", bool: "true or false", list: "a list"}


class MalformedValue(TagStudioError):
    """JSON that does not have the shape of the value it should hold."""


def encode_layer(layer: Layer, value: LayerValue) -> Any:
    assert isinstance(value, _CLASSES[layer]), f"{type(value).__name__} is no {layer} layer"
    return encode_value(value)


def decode_layer(layer: Layer, data: Any) -> LayerValue:
    value: LayerValue = decode_value(_CLASSES[layer], data)
    return value


def encode_value(value: Any) -> Any:
    """Return any of the model's values as JSON."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, tuple):
        return [encode_value(item) for item in value]
    if isinstance(value, Tree):
        return _encode_tree(value)
    kind: Any = type(value)
    return {
        name: item if type(item) is str else encode_value(item)
        for name, default in _defaults(kind)
        if (item := getattr(value, name)) != default
    }


def decode_value(kind: Any, data: Any) -> Any:
    """Return the value of a class that JSON holds, checking the type of every part."""
    return _decoder(kind)(data)


@cache
def _defaults(kind: Any) -> list[tuple[str, object]]:
    return [(field.name, field.default) for field in fields(kind)]


def _encode_tree(tree: Tree) -> list[Any]:
    if tree.word is not None:
        return [tree.label, tree.word]
    return [tree.label, *map(_encode_tree, tree.children)]


def _decode_tree(data: Any, depth: int = 1) -> Tree:
    if type(data) is not list or not data or type(data[0]) is not str:
        raise MalformedValue("a tree must be a list that starts with its label")
    if depth > MAX_DEPTH:
        raise MalformedValue(f"the tree is nested more than {MAX_DEPTH} deep")
    if len(data) == 2 and type(data[1]) is str:
        return Tree(data[0], (), data[1])
    return Tree(data[0], tuple([_decode_tree(child, depth + 1) for child in data[1:]]))


def _expect(kind: type, data: Any) -> Any:
    if not isinstance(data, kind) or (kind is int and isinstance(data, bool)):
        raise MalformedValue(f"expected {_JSON_NAMES.get(kind, 'an object')}")
    return data


@cache
def _decoder(kind: Any) -> Callable[[Any], Any]:
    if kind is Tree:
        return _decode_tree
    if kind is Supertag:
        return lambda data: Supertag(_expect(str, data))
    if is_dataclass(kind):
        return _object_decoder(kind)
    if get_origin(kind) is UnionType:
        (present,) = (_decoder(option) for option in get_args(kind) if option is not NoneType)
        return lambda data: None if data is None else present(data)
    if get_origin(kind) is tuple:
        return _tuple_decoder(get_args(kind))
    return lambda data: _expect(kind, data)


def _tuple_decoder(kinds: tuple[Any, ...]) -> Callable[[Any], Any]:
    if kinds[-1] is Ellipsis:
        item = _decoder(kinds[0])
        return lambda data: tuple(map(item, _expect(list, data)))

    def decode(data: Any) -> Any:
        if len(_expect(list, data)) != len(kinds):
            raise MalformedValue(f"expected a list of {len(kinds)}")
        return tuple(map(decode_value, kinds, data))

    return decode


def _object_decoder(kind: Any) -> Callable[[Any], Any]:
    decoders = {name: _decoder(hint) for name, hint in get_type_hints(kind).items()}
    required = {name for name, default in _defaults(kind) if default is MISSING}

    def decode(data: Any) -> Any:
        if missing := required - _expect(dict, data).keys():
            raise MalformedValue(f'"{min(missing)}" is missing')
        values = {}
        for name, item in data.items():
            if name not in decoders:
                raise MalformedValue(f'"{name[:40]}" is not a known key')
            try:
                values[name] = decoders[name](item)
            except MalformedValue as error:
                raise MalformedValue(f"{name}: {error}") from None
        return kind(**values)

    return decode
