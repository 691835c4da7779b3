"""For plugins that evaluate: the scores that `tagstudio evaluate` prints."""

from tagstudio.analysis.scores import score

__all__ = ["score"]
