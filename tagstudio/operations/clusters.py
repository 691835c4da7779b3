"""Workers of a Dask cluster. Its scheduler gives a dead worker's tasks to the others."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from typing import Any

from tagstudio.model.errors import TagStudioError
from tagstudio.operations.spreading import Result, Workers

_PATIENCE = 10  # seconds for the scheduler to answer
_FIRST_WORKER = 60  # seconds
_turn = threading.Lock()


class Cluster(Workers):
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise TagStudioError(
                '--scheduler needs Dask. In the checkout: pip install ".[dask]"'
            ) from None
        self._address = address
        try:
            self._client = Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError):
            raise TagStudioError(
                f"{address}: no Dask scheduler answers there. "
                "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
            ) from None

    def count(self) -> int:
        with self._explained():
            return len(self._client.nthreads()) or 1

    def prepare(self, task: Callable[[], Result]) -> Result:
        with self._explained():
            try:
                self._client.wait_for_workers(1, timeout=_FIRST_WORKER)
            except TimeoutError:
                raise TagStudioError(f"{self._address}: this cluster has no workers.") from None
            waits = [
                self.submit(task, workers=[worker], allow_other_workers=True)
                for worker in self._client.nthreads() or [None]
            ]
        return [wait() for wait in waits].pop()

    def submit(self, task: Callable[[], Result], **where: Any) -> Callable[[], Result]:
        with self._explained():
            future = self._client.submit(partial(_in_turn, task), pure=False, **where)
        return self._explained()(future.result)

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        try:
            yield
        except KilledWorker:
            raise TagStudioError(f"{self._address}: the workers keep dying on one task.") from None
        except ImportError as error:
            cause = f"the whole cluster needs this TAG Studio and its plugins ({error})."
            raise TagStudioError(f"{self._address}: {cause}") from None
        except (CancelledError, ClosedClientError, OSError) as error:
            raise TagStudioError(f"{self._address}: the cluster failed: {error}") from None


def _in_turn(task: Callable[[], Result]) -> Result:
    """A worker may have several threads, but they would share one parser."""
    with _turn:
        return task()
