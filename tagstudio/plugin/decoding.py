"""For plugins that parse: the exact TAG decoder, vocabularies and model files."""

from tagstudio.neural.lexicons import WordLexicon, extended, frequent
from tagstudio.neural.models import MANIFEST, Model, serves, write_json, write_manifest
from tagstudio.neural.running import Encoder, in_batches
from tagstudio.tag.automata import LABELS, Grammar, label_number
from tagstudio.tag.decoder import Choice, Scores, decode
from tagstudio.tag.kernels import kernel

__all__ = [
    "LABELS",
    "MANIFEST",
    "Choice",
    "Encoder",
    "Grammar",
    "Model",
    "Scores",
    "WordLexicon",
    "decode",
    "extended",
    "frequent",
    "in_batches",
    "kernel",
    "label_number",
    "serves",
    "write_json",
    "write_manifest",
]
