"""Files to text, and text back to the same bytes."""

import codecs
import gzip
import sys
import zlib
from pathlib import Path

import webencodings

from tagstudio.formats.records import EncodingError, Layout, Unwritable
from tagstudio.model.errors import FormatError

_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_GZIP = b"\x1f\x8b"
_NOT_TEXT = "this is not a text file (if it is UTF-16, choose that encoding)."


def read_text(path: Path | str, encoding: str | None = None) -> tuple[str, str, bool]:
    """Return a file's text, its encoding, and whether it has a byte order mark."""
    data = _read_bytes(path)
    bom = data.startswith(_BOMS)
    try:
        text, used = webencodings.decode(data, _lookup(encoding or "utf-8", path), errors="strict")
    except UnicodeDecodeError as error:
        if b"\0" in data and not error.encoding.startswith("utf-16"):
            raise FormatError(path, 0, _NOT_TEXT) from None
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        name = encoding if encoding and not bom else error.encoding.upper()
        raise EncodingError(
            path,
            line,
            f"the text is not {name} (byte 0x{error.object[error.start]:02X}); "
            "choose its encoding, such as --encoding cp1252.",
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FormatError(path, line, f"there is a NUL character, so {_NOT_TEXT}")
    return text, used.name, bom


def encode(text: str, layout: Layout) -> bytes:
    """Return text in the layout's encoding, without a byte order mark."""
    try:
        return bytes(webencodings.encode(text, layout.encoding))
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise Unwritable(f"{layout.encoding} has no character {character!r}.") from None


def bom_bytes(layout: Layout) -> bytes:
    return encode("\ufeff", layout) if layout.bom else b""


def _read_bytes(path: Path | str) -> bytes:
    data = sys.stdin.buffer.read() if str(path) == "-" else Path(path).read_bytes()
    try:
        return gzip.decompress(data) if data.startswith(_GZIP) else data
    except (OSError, EOFError, zlib.error):
        raise FormatError(path, 0, "the gzip file is damaged or cut short.") from None


def _lookup(label: str, path: Path | str) -> webencodings.Encoding:
    """Find an encoding by its name on the web or, like `latin-1`, in Python."""
    try:
        found = webencodings.lookup(label) or webencodings.lookup(
            codecs.lookup(label).name.removesuffix("-sig").replace("-16-", "-16")
        )
    except (LookupError, ValueError):
        found = None
    if found is None or found.name == "replacement":
        examples = "utf-8, utf-16, cp1252, iso-8859-2, macintosh, shift_jis or gbk"
        raise EncodingError(path, 0, f'"{label}" is not a known encoding; try {examples}.')
    return found
