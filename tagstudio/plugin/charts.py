"""For plugins that look inside the decoder: what a supertag can take, and the chart's items."""

from tagstudio.tag.decoder import check_pins
from tagstudio.tag.frontier import Signature, frontier, signature
from tagstudio.tag.items import COMPLETE, ChartItems
from tagstudio.tag.pins import with_pin

__all__ = ["COMPLETE", "ChartItems", "Signature", "check_pins", "frontier", "signature", "with_pin"]
