"""TAG Studio: a workbench for correcting syntax and meaning annotation.

These names are imported when first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "api": (
        *("Bracket", "FormatError", "Pin", "PinConflict", "TagStudioError"),
        *("generate", "load_parser", "paraphrase", "read"),
    ),
    "review": ("change", "check", "search"),
    "grammars": ("load_embeddings", "load_grammar"),
    "teaching": ("OwnGrammar",),
    "debugging": ("contrast", "trace"),
}
__all__ = sorted(name for names in _HOMES.values() for name in names)


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"tagstudio.{home}"), name)
    raise AttributeError(f"module 'tagstudio' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
