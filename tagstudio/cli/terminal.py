"""Keeping a file's control characters from acting on the terminal that shows them."""

import io
import re
import sys
from collections.abc import Callable
from typing import Any, BinaryIO

_CONTROL = re.compile(rb"[\0-\x08\x0b\x0c\x0e-\x1f\x7f]|\r(?!\r?\n)|\xc2[\x80-\x9f]")
before_results: list[Callable[[], None]] = []  # each stops a progress bar, which would garble them


def inert(utf8: bytes) -> bytes:
    """Show control characters as signs, such as ␛. Tabs and line ends stay."""
    return _CONTROL.sub(lambda found: _sign(found[0][-1]).encode(), utf8)


def _sign(code: int) -> str:
    return chr(0x2400 + code) if code < 0x20 else "\ufffd"


class _Screen(io.BufferedIOBase):
    def __init__(self, terminal: BinaryIO) -> None:
        self._terminal = terminal

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        while before_results:
            before_results.pop()()
        self._terminal.write(inert(bytes(data)))
        self._terminal.flush()
        return len(data)


def prepare_output() -> None:
    """Results are in UTF-8, since on Windows a pipe would not take ∅ or ◇. Pipes get them whole."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        if sys.stdout.isatty():
            sys.stdout = io.TextIOWrapper(_Screen(sys.stdout.buffer), line_buffering=True)
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
