"""A Dask cluster, as an executor."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from dynscene_ext.core.errors import DynSceneError, InputError

_LOG = logging.getLogger(__name__)


@contextmanager
def dask_cluster(address: str) -> Iterator[tuple[Executor, Callable[[], int]]]:
    """The executor, and what counts its workers, since they may join and leave at any time."""
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
        from distributed.comm import CommClosedError
    except ImportError as error:
        raise InputError("A scheduler needs Dask: pip install 'dynscene[cluster]'.") from error
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address!r} ({error}).") from error
    lost = f"Lost the scheduler at {address}."
    resume = "What was finished is kept; run the command again to resume."

    def workers() -> int:
        try:
            return len(client.nthreads())
        # Dask clears a client's `scheduler` while it tries to connect again.
        except (OSError, AttributeError) as error:
            raise DynSceneError(f"{lost} {resume}") from error

    with client:
        if not workers():
            _LOG.warning("Waiting for a worker to join %s.", address)
        try:
            yield client.get_executor(pure=False), workers
        except KilledWorker as error:
            raise DynSceneError(f"Workers kept dying on the same attempts. {resume}") from error
        except (CancelledError, ClosedClientError, CommClosedError) as error:
            raise DynSceneError(f"{lost} {resume}") from error
