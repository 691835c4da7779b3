"""For plugins that read text files of their own, and cut sentences into tokens."""

from tagstudio.formats import read_text
from tagstudio.formats.tokens import tokenize
from tagstudio.model.errors import FormatError
from tagstudio.model.limits import MAX_TOKENS

__all__ = ["MAX_TOKENS", "FormatError", "read_text", "tokenize"]
