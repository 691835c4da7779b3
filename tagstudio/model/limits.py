"""The largest inputs we accept. Anything past these is refused quickly."""

MAX_TOKENS = 1_000
MAX_GRAPH_NODES = 2_000
MAX_GRAPH_EDGES = 10_000
MAX_DEPTH = 150  # pickling and dataclass equality overflow the stack near 250
MAX_RECORD_BYTES = 1_000_000
