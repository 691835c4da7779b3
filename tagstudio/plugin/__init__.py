"""The public plugin interface.

This module is quick to import. `tagstudio.plugin.decoding` adds the decoder and model files,
and `tagstudio.plugin.training` the encoders and the trainer, which need the `train` extra.
"""

from tagstudio.model.dependencies import Dependencies, Row, attach_word, relabel_word
from tagstudio.model.derivation import Attachment, Derivation, Entry, Mark
from tagstudio.model.errors import InvalidDerivation, TagStudioError
from tagstudio.model.roles import Argument, Predicate, Roles
from tagstudio.model.sentence import Sentence
from tagstudio.model.supertag import Address, NodeKind, Supertag, read_supertag
from tagstudio.model.syntax import AnyPin, Bracket, Pin, PinConflict, Syntax
from tagstudio.model.tree import WRAPPERS, Tree, escape, split_label, unescape
from tagstudio.plugin.interface import CommandSpec, Deferred, Parse, Parser, ParserSpec, Plugin
from tagstudio.plugin.jobs import TrainingJob
from tagstudio.plugin.views import Action, Field, Request, Trace, ViewSpec
from tagstudio.tag import HeadRules, Placement, derive, extract, place, placements, replay
from tagstudio.tag.coindexing import coindex
from tagstudio.tag.edits import link, retag
from tagstudio.tag.odds import Explanation, Odds, ScoreSheet
from tagstudio.tag.pins import conflict_among
from tagstudio.tag.properties import properties

__all__ = [
    "WRAPPERS",
    "Action",
    "Address",
    "AnyPin",
    "Argument",
    "Attachment",
    "Bracket",
    "CommandSpec",
    "Deferred",
    "Dependencies",
    "Derivation",
    "Entry",
    "Explanation",
    "Field",
    "HeadRules",
    "InvalidDerivation",
    "Mark",
    "NodeKind",
    "Odds",
    "Parse",
    "Parser",
    "ParserSpec",
    "Pin",
    "PinConflict",
    "Placement",
    "Plugin",
    "Predicate",
    "Request",
    "Roles",
    "Row",
    "ScoreSheet",
    "Sentence",
    "Supertag",
    "Syntax",
    "TagStudioError",
    "Trace",
    "TrainingJob",
    "Tree",
    "ViewSpec",
    "attach_word",
    "coindex",
    "conflict_among",
    "derive",
    "escape",
    "extract",
    "link",
    "place",
    "placements",
    "properties",
    "read_supertag",
    "relabel_word",
    "replay",
    "retag",
    "split_label",
    "unescape",
]
