"""TAG Studio: a workbench for correcting syntax and meaning annotation.

These names are imported when first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import Any

__all__ = [
    "Bracket",
    "FormatError",
    "Pin",
    "PinConflict",
    "TagStudioError",
    "change",
    "check",
    "generate",
    "load_parser",
    "paraphrase",
    "read",
    "search",
]
_REVIEW = ("change", "check", "search")


def __getattr__(name: str) -> Any:
    if name in __all__:
        return getattr(import_module(f"tagstudio.{'review' if name in _REVIEW else 'api'}"), name)
    raise AttributeError(f"module 'tagstudio' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
