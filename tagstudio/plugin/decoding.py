"""For plugins that parse: the exact TAG decoder, vocabularies and model files."""

from tagstudio.neural.models import Model
from tagstudio.neural.vocabulary import Lexicon, frequent
from tagstudio.tag.automata import LABELS, Grammar, label_number
from tagstudio.tag.decoder import Choice, Scores, decode

__all__ = [
    "LABELS",
    "Choice",
    "Grammar",
    "Lexicon",
    "Model",
    "Scores",
    "decode",
    "frequent",
    "label_number",
]
