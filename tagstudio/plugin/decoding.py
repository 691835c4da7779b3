"""For plugins that parse: the exact TAG decoder, vocabularies and model files."""

from tagstudio.neural.lexicons import WordLexicon, extended, frequent
from tagstudio.neural.models import HEAD_RULES, MANIFEST, Model, serves, write_json, write_manifest
from tagstudio.neural.running import Encoder
from tagstudio.tag.automata import LABELS, Grammar, label_number
from tagstudio.tag.decoder import Choice, Scores, decode
from tagstudio.tag.kernels import kernel

__all__ = [
    "HEAD_RULES",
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
    "kernel",
    "label_number",
    "serves",
    "write_json",
    "write_manifest",
]
