"""Tree-Adjoining Grammar: from trees to derivations and back.

The decoder is in `tagstudio.tag.decoder`, apart from these because it loads numba.
"""

from tagstudio.tag.extraction import derive, extract
from tagstudio.tag.placement import Placement, place, placements
from tagstudio.tag.replay import replay
from tagstudio.tag.rules import HeadRules, default_rules

__all__ = [
    "HeadRules",
    "Placement",
    "default_rules",
    "derive",
    "extract",
    "place",
    "placements",
    "replay",
]
