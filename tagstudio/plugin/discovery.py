"""Finding installed plugins."""

import logging
from functools import cache
from importlib.metadata import entry_points

from tagstudio.model.errors import TagStudioError
from tagstudio.plugin.interface import CommandSpec, ParserSpec, Plugin
from tagstudio.plugin.views import ViewSpec

DEFAULT_PARSER = "joint"


@cache
def plugins() -> list[Plugin]:
    """Return every installed plugin. A broken one is reported and skipped."""
    found = []
    for entry_point in entry_points(group="tagstudio.plugins"):
        try:
            plugin = entry_point.load()
            if not isinstance(plugin, Plugin):
                raise TypeError(f"{entry_point.value} is not a tagstudio.plugin.Plugin")
        except Exception as error:  # anything can go wrong in somebody else's package
            logging.getLogger("tagstudio").warning(
                'The plugin "%s" was skipped: %s', entry_point.name, error
            )
        else:
            found.append(plugin)
    return found


def parsers() -> dict[str, ParserSpec]:
    return {spec.name: spec for plugin in plugins() for spec in plugin.parsers}


def commands() -> dict[str, CommandSpec]:
    return {spec.name: spec for plugin in plugins() for spec in plugin.commands}


def views() -> dict[str, ViewSpec]:
    return {spec.name: spec for plugin in plugins() for spec in plugin.views}


def find_parser(name: str) -> ParserSpec:
    if name not in parsers():
        raise TagStudioError(f'There is no parser "{name}". Installed: {", ".join(parsers())}.')
    return parsers()[name]


def find_view(name: str) -> ViewSpec:
    if name not in views():
        raise TagStudioError(f'There is no view "{name}". Installed: {", ".join(views())}.')
    return views()[name]
