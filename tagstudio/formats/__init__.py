"""Reading and writing files: one module for each format, behind one interface."""

from tagstudio.formats.encodings import bom_bytes, encode, read_text
from tagstudio.formats.identify import format_for
from tagstudio.formats.reading import Piece, read_document, read_record, stream_document
from tagstudio.formats.records import (
    Document,
    EncodingError,
    FailedParse,
    Layout,
    ReadOptions,
    Record,
    Unwritable,
    Written,
)
from tagstudio.formats.registry import FORMATS, default_layout, extras, header, holds, separator
from tagstudio.formats.writing import write_record

__all__ = [
    "FORMATS",
    "Document",
    "EncodingError",
    "FailedParse",
    "Layout",
    "Piece",
    "ReadOptions",
    "Record",
    "Unwritable",
    "Written",
    "bom_bytes",
    "default_layout",
    "encode",
    "extras",
    "format_for",
    "header",
    "holds",
    "read_document",
    "read_record",
    "read_text",
    "separator",
    "stream_document",
    "write_record",
]
