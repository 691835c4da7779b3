"""How large a model's spaces are."""

from typing import NamedTuple


class Settings(NamedTuple):
    dimensions: int = 100
    vocabulary: int = 20_000  # the most unigrams
    min_count: int = 2  # of a unigram or bigram


USUAL = Settings()
