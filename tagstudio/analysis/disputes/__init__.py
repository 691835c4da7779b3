"""Where two analyses of a sentence differ, and the analysis that takes some of each."""

from tagstudio.analysis.disputes.dispute import LEFT, RIGHT, Difference, Dispute, agree, changes
from tagstudio.analysis.disputes.parts import Place

__all__ = ["LEFT", "RIGHT", "Difference", "Dispute", "Place", "agree", "changes"]
