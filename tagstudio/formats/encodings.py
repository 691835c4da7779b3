"""Files to text, and text back to the same bytes."""

import codecs
import gzip
import io
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

import webencodings

from tagstudio.formats.records import EncodingError, Layout, Unwritable
from tagstudio.model.errors import FormatError

_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_GZIP = b"\x1f\x8b"
_NOT_TEXT = "this is not a text file (if it is UTF-16, choose that encoding)."
_BLOCK = 1 << 21  # bytes
_MOST_UNPACKED, _ALWAYS_UNPACKED = 200, 1 << 25  # times the packed size, and bytes; corpora give 10


class Block(NamedTuple):
    text: str
    encoding: str
    bom: bool


def read_text(path: Path | str, encoding: str | None = None) -> str:
    """Return a file's text, in which every line ends in `\\n`."""
    return read_whole(path, encoding).text.replace("\r\n", "\n").replace("\r", "\n")


def read_whole(path: Path | str, encoding: str | None = None) -> Block:
    blocks = list(read_blocks(path, encoding))
    return Block("".join(block.text for block in blocks), blocks[-1].encoding, blocks[0].bom)


def read_blocks(path: Path | str, encoding: str | None = None) -> Iterator[Block]:
    """Yield a file's text in at least one block."""
    decoder = webencodings.IncrementalDecoder(_lookup(encoding or "utf-8", path), errors="strict")
    line, bom = 1, False
    for number, data in enumerate(_read_bytes(path)):
        bom |= number == 0 and data.startswith(_BOMS)
        try:
            text = decoder.decode(data, final=len(data) < _BLOCK)
        except UnicodeDecodeError as error:
            if b"\0" in data and not error.encoding.startswith("utf-16"):
                raise FormatError(path, 0, _NOT_TEXT) from None
            name = encoding if encoding and not bom else error.encoding.upper()
            raise EncodingError(
                path,
                line + error.object[: error.start].decode(error.encoding, "replace").count("\n"),
                f"the text is not {name} (byte 0x{error.object[error.start]:02X}); "
                "choose its encoding, such as --encoding cp1252.",
            ) from None
        if "\0" in text:
            line += text.count("\n", 0, text.index("\0"))
            raise FormatError(path, line, f"there is a NUL character, so {_NOT_TEXT}")
        line += text.count("\n")
        yield Block(text, decoder.encoding.name, bom)


def encode(text: str, layout: Layout) -> bytes:
    """Return text in the layout's encoding, without a byte order mark."""
    try:
        return bytes(webencodings.encode(text, layout.encoding))
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise Unwritable(f"{layout.encoding} has no character {character!r}.") from None


def bom_bytes(layout: Layout) -> bytes:
    return encode("\ufeff", layout) if layout.bom else b""


def _read_bytes(path: Path | str) -> Iterator[bytes]:
    """Yield whole blocks, and then one that is shorter, even if it is empty."""
    with nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb") as file:
        data = file.read(_BLOCK)
        read: Callable[[], bytes] = partial(file.read, _BLOCK)
        if data.startswith(_GZIP):
            packed = io.BytesIO(data + file.read())  # a pipe cannot go back to its start
            read = partial(_unpack, gzip.GzipFile(fileobj=packed), packed, path)
            data = read()
        while len(data) == _BLOCK:
            yield data
            data = read()
        yield data


def _unpack(file: gzip.GzipFile, packed: io.BytesIO, path: Path | str) -> bytes:
    if file.tell() > max(_ALWAYS_UNPACKED, _MOST_UNPACKED * packed.tell()):
        cause = f"this unpacks to over {_MOST_UNPACKED} times its size. If it is sound, gunzip it."
        raise FormatError(path, 0, cause)
    try:
        return file.read(_BLOCK)
    except (gzip.BadGzipFile, EOFError, zlib.error):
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
