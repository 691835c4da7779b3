"""For plugins that read files of their own, cut sentences into tokens, or score analyses."""

from tagstudio.analysis.scores import score
from tagstudio.formats import read_text
from tagstudio.formats.tokens import tokenize
from tagstudio.model.errors import FormatError
from tagstudio.model.limits import MAX_TOKENS

__all__ = ["MAX_TOKENS", "FormatError", "read_text", "score", "tokenize"]
