import os
from contextlib import closing
from functools import partial
from itertools import count, islice

import pytest

from tagstudio.model.errors import TagStudioError
from tagstudio.operations.processes import Processes


def test_an_endless_stream_comes_back_in_order_and_is_not_read_far_ahead():
    numbers = count()
    with closing(Processes(2)) as crew:
        results = list(islice(crew.map(iter, numbers, lambda _: 1), 30_000))
    assert results == list(range(30_000))
    assert next(numbers) < 50_000


def test_a_task_that_kills_every_worker_is_given_up():
    with closing(Processes(2)) as crew, pytest.raises(TagStudioError, match="keep dying"):
        crew.submit(partial(os._exit, 1))()
