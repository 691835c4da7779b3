"""Keeping Python's garbage collector out of work that makes many objects but few cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_UNCOLLECTED = 1_000_000  # objects: more than a parser holds while it reads ahead


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Collecting as usual takes a fifth of the time of loading a parser, or of running it."""
    usual = gc.get_threshold()
    gc.set_threshold(_UNCOLLECTED, *usual[1:])
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # This makes the new objects old, which spares them two searches on their way there.
            gc.freeze()
            gc.unfreeze()
        gc.set_threshold(*usual)
