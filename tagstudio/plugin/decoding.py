"""For plugins that parse: the exact TAG decoder, vocabularies and model files."""

from tagstudio.neural.lexicons import WordLexicon, extended, frequent
from tagstudio.neural.models import MANIFEST, Model, edition_of, serves, write_json, write_manifest
from tagstudio.neural.running import Encoder, in_batches
from tagstudio.tag.automata import LABELS, Grammar, label_number
from tagstudio.tag.decoder import Choice, Scores, check_pins, decode
from tagstudio.tag.frontier import Signature, frontier, signature
from tagstudio.tag.kernels import kernel

__all__ = [
    "LABELS",
    "MANIFEST",
    "Choice",
    "Encoder",
    "Grammar",
    "Model",
    "Scores",
    "Signature",
    "WordLexicon",
    "check_pins",
    "decode",
    "edition_of",
    "extended",
    "frequent",
    "frontier",
    "in_batches",
    "kernel",
    "label_number",
    "serves",
    "signature",
    "write_json",
    "write_manifest",
]
