"""The public plugin interface.

This module is quick to import. `tagstudio.plugin.decoding` adds the decoder and model files,
and `tagstudio.plugin.training` the encoders and the trainer, which need the `train` extra.
"""

from tagstudio.model.derivation import Attachment, Derivation, Entry, Mark
from tagstudio.model.errors import InvalidDerivation, TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.model.supertag import Address, NodeKind, Supertag, read_supertag
from tagstudio.model.syntax import Pin, PinConflict, Syntax
from tagstudio.model.tree import Tree, escape, split_label
from tagstudio.plugin.interface import Parse, Parser, ParserSpec, Plugin, TrainingJob
from tagstudio.tag import HeadRules, Placement, derive, extract, place, placements, replay
from tagstudio.tag.coindexing import coindex
from tagstudio.tag.edits import link, retag

__all__ = [
    "Address",
    "Attachment",
    "Derivation",
    "Entry",
    "HeadRules",
    "InvalidDerivation",
    "Mark",
    "NodeKind",
    "Parse",
    "Parser",
    "ParserSpec",
    "Pin",
    "PinConflict",
    "Placement",
    "Plugin",
    "Sentence",
    "Supertag",
    "Syntax",
    "TagStudioError",
    "TrainingJob",
    "Tree",
    "coindex",
    "derive",
    "escape",
    "extract",
    "link",
    "place",
    "placements",
    "read_supertag",
    "replay",
    "retag",
    "split_label",
]
