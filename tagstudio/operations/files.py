"""Telling projects from plain files, and writing files whole or not at all."""

import errno
import gzip
import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

from tagstudio.addresses import is_address, shown
from tagstudio.model.errors import TagStudioError

PROJECT_SUFFIX = ".tagstudio"
STANDARD_STREAM = Path("-")
_ABANDONED_AFTER = 24 * 3600  # seconds
_NO_ROOM = errno.ENOSPC, errno.EFBIG, errno.EDQUOT
_DESCRIPTOR = re.compile(r"/dev/std(out|err)|/(dev|proc/\w+)/fd/\d+")


def is_project(path: Path) -> bool:
    return path.suffix.lower() == PROJECT_SUFFIX or is_address(path)


def same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def check_writable(path: Path) -> None:
    """Refuse an output that could not be written, or must not be."""
    if _is_stream(path):
        return
    target = path.resolve()
    if is_project(path) or is_project(target):
        raise TagStudioError(f"{shown(path)}: that is a project's name; write to another file.")
    if target.is_dir():
        raise TagStudioError(f"{path}: that is a folder; name a file.")
    if not target.parent.is_dir():
        raise TagStudioError(f"{path}: the folder {path.parent} does not exist.")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise TagStudioError(f"{path}: the file or its folder is read-only.")


def _is_stream(path: Path) -> bool:
    """Pipes and devices must not be replaced, nor the file that a shell has redirected us to."""
    is_special = path.exists() and not (path.is_file() or path.is_dir())
    return is_special or path == STANDARD_STREAM or bool(_DESCRIPTOR.fullmatch(path.as_posix()))


@contextmanager
def writing_to(path: Path) -> Iterator[BinaryIO]:
    """Yield a stream whose content replaces the file only if the block ends well.

    `-` is standard output, and a name ending in `.gz` is compressed.
    """
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.suffix.lower() == ".gz":
        with _replacing(path) as raw, gzip.GzipFile("", "wb", 6, raw, mtime=0) as packed:
            yield cast(BinaryIO, packed)
    else:
        with _replacing(path) as raw:
            yield raw


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    check_writable(path)
    if _is_stream(path):
        with path.open("ab") as stream:
            yield stream
        return
    target = path.resolve()  # write through a link, not over it
    partial = target.with_name(f".tagstudio-{secrets.token_hex(6)}.partial")
    _remove_leftovers(target.parent)
    try:
        with partial.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, partial)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(target)
    except OSError as error:
        if error.filename in (None, str(partial)) and error.errno in _NO_ROOM:
            raise TagStudioError(
                f"{path}: there is no room to write it; nothing was changed."
            ) from None
        raise
    finally:
        partial.unlink(missing_ok=True)


def _remove_leftovers(folder: Path) -> None:
    """A writer that was killed could not remove its own."""
    for partial in folder.glob(".tagstudio-????????????.partial"):
        with suppress(OSError):  # it is somebody else's, or has just gone
            if time.time() - partial.stat().st_mtime > _ABANDONED_AFTER:
                partial.unlink()
