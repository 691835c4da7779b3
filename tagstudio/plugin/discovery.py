"""Finding installed plugins."""

import logging
from functools import cache
from importlib.metadata import entry_points

from tagstudio.model.errors import TagStudioError
from tagstudio.plugin.interface import ParserSpec, Plugin

DEFAULT_PARSER = "joint"


@cache
def parsers() -> dict[str, ParserSpec]:
    """Return every installed parser by name. A broken plugin is reported and skipped."""
    found: dict[str, ParserSpec] = {}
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
            found |= {spec.name: spec for spec in plugin.parsers}
    return found


def find_parser(name: str) -> ParserSpec:
    if name not in parsers():
        raise TagStudioError(f'There is no parser "{name}". Installed: {", ".join(parsers())}.')
    return parsers()[name]
