"""Worker processes that never outlive their parent, and whose death or freezing never hangs it."""

import logging
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any

from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.runtime.garbage import collect_rarely

_PACKAGE_LOG = logging.getLogger("dynscene_ext")
_BEAT_SECONDS = 1.0
_MISSED_BEATS = 60
"""A worker that misses this many in a row is frozen. No call that we make holds the GIL so long."""


@contextmanager
def process_pool(workers: int) -> Iterator[Executor | None]:
    """None for a single worker: the caller then does the work itself.

    Leaving the block abandons any work whose result was not waited for.
    """
    if workers <= 1:
        yield None
        return
    pool = _Pool(workers)
    try:
        for _ in range(workers):
            pool.start_worker()
        yield pool
    finally:
        pool.stop()


def usable_cores() -> int:
    """A batch system or `taskset` may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def show_progress(level: int = logging.INFO) -> None:
    """Send the package's log to standard error."""
    _PACKAGE_LOG.setLevel(level)
    _PACKAGE_LOG.handlers = [logging.StreamHandler()]


class _Pool(Executor):
    """Each worker has a pipe of its own, which its death closes.

    Those of `ProcessPoolExecutor` share one, and it waits for ever on a result that is cut off.
    So does loky, and neither it nor Pebble notices a worker that was stopped.
    """

    def __init__(self, workers: int) -> None:
        self._callers = ThreadPoolExecutor(workers)
        self._processes: list[BaseProcess] = []
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._frozen: set[Connection] = set()

    def start_worker(self) -> None:
        context = multiprocessing.get_context("spawn")
        (near, far), (heard, beats) = context.Pipe(), context.Pipe(duplex=False)
        arguments = far, beats, _BEAT_SECONDS, _PACKAGE_LOG.getEffectiveLevel()
        with far, beats, _holding_back_ctrl_c():
            process = context.Process(target=_serve, args=arguments)
            try:
                process.start()
            except BrokenPipeError as cause:
                raise _lost(is_frozen=False) from cause
            self._idle.put(near)
            self._processes.append(process)
        threading.Thread(target=self._watch, args=(process, near, heard), daemon=True).start()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._callers.submit(self._call, partial(fn, *args, **kwargs))

    def map(
        self, fn: Callable[..., Any], *iterables: Iterable[Any], chunksize: int = 1, **options: Any
    ) -> Iterator[Any]:
        calls = zip(*iterables, strict=False)
        chunks = iter(lambda: list(islice(calls, chunksize)), [])
        return chain.from_iterable(super().map(partial(_each, fn), chunks, **options))

    def stop(self) -> None:
        for process in self._processes:
            process.kill()
        self._callers.shutdown(cancel_futures=True)
        for process in self._processes:
            process.join()
            self._idle.get().close()

    def _watch(self, process: BaseProcess, pipe: Connection, beats: Connection) -> None:
        """Kill a worker that has gone silent.

        Waits are counted, not time, so that a pause of the whole job (Ctrl-Z) harms nothing.
        """
        with beats, suppress(EOFError, OSError):
            while any(beats.poll(_BEAT_SECONDS) for _ in range(_MISSED_BEATS)):
                beats.recv_bytes()
            self._frozen.add(pipe)
            process.kill()

    def _call(self, job: Callable[[], Any]) -> Any:
        pipe = self._idle.get()
        try:
            pipe.send(job)
            result, error = pipe.recv()
        except (EOFError, OSError) as cause:
            raise _lost(pipe in self._frozen) from cause
        finally:
            self._idle.put(pipe)
        if error:
            raise error
        return result


def _lost(is_frozen: bool) -> DynSceneError:
    fate = "was stopped or froze" if is_frozen else "died, perhaps for lack of memory"
    return DynSceneError(
        f"A worker process {fate}. What was finished is kept; run the command again to resume."
    )


def _each(fn: Callable[..., Any], calls: list[tuple[Any, ...]]) -> list[Any]:
    return [fn(*arguments) for arguments in calls]


@contextmanager
def _holding_back_ctrl_c() -> Iterator[None]:
    """A new process inherits this, and so gets no Ctrl-C while Python starts. POSIX only."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, beats: Connection, beat_seconds: float, log_level: int) -> None:
    """Leave Ctrl-C to the parent, and exit as soon as it dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    show_progress(log_level)
    collect_rarely()
    threading.Thread(target=_beat, args=(beats, beat_seconds), daemon=True).start()
    with suppress(ConnectionError):
        while True:
            try:
                pipe.send((pipe.recv()(), None))
            except Exception as error:
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                pipe.send((None, error))


def _beat(beats: Connection, seconds: float) -> None:
    parent = multiprocessing.parent_process()
    assert parent
    with suppress(OSError):
        while parent.is_alive():
            beats.send_bytes(b".")
            parent.join(seconds)
    os._exit(1)
