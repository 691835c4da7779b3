"""For plugins that repair: what pins ask of the decoder, and what it can tell besides its best."""

from tagstudio.tag.arranging import arrange, label_brackets
from tagstudio.tag.demands import Demands
from tagstudio.tag.explaining import explain
from tagstudio.tag.items import COMPLETE, ChartItems
from tagstudio.tag.memory import Memory
from tagstudio.tag.pins import brackets_of, following, honoured_part, matches, with_pin
from tagstudio.tag.weighing import Distribution
from tagstudio.tag.wording import describe_pin, listed

__all__ = [
    "COMPLETE",
    "ChartItems",
    "Demands",
    "Distribution",
    "Memory",
    "arrange",
    "brackets_of",
    "describe_pin",
    "explain",
    "following",
    "honoured_part",
    "label_brackets",
    "listed",
    "matches",
    "with_pin",
]
