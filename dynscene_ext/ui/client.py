"""Starts a worker (`worker/__main__.py`) in the project's own environment and talks to it.

Nothing here waits for the worker: the panel asks again on its next frame.
"""

import json
import subprocess
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any

from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.core.paths import ROOT, WORKER_PYTHON, worker_variables

Message = dict[str, Any]

_LAST_EVENTS = ("done", "error", "cancelled")


class Cancelled(Exception):
    """The user stopped a job."""


class Request:
    def __init__(self, number: int, outbox: SimpleQueue[Message | None]) -> None:
        self.messages: deque[Message] = deque()
        self.result: Any = None
        self._number, self._outbox = number, outbox

    def __iter__(self) -> Iterator[Message | None]:
        """Each event, or None while there is none yet. It ends with `result` set, or raises."""
        while True:
            message = self.messages.popleft() if self.messages else None
            match message:
                case {"event": "done", "result": result}:
                    self.result = result
                    return
                case {"event": "error", "message": text}:
                    raise DynSceneError(text)
                case {"event": "cancelled"}:
                    raise Cancelled
            yield message

    def done(self) -> bool:
        """For a request without events. Once true or raised, it must not be asked again."""
        return all(False for _ in self)

    def post(self, op: str, **fields: Any) -> None:
        self._outbox.put({"id": self._number, "op": op} | fields)


class Client:
    """One worker, which serves requests in order. One that has died is replaced on `send`."""

    def __init__(self, python: Path = WORKER_PYTHON) -> None:
        self._python, self._numbers = python, count()
        self._worker: _Worker | None = None

    @property
    def pid(self) -> int | None:
        return self._worker.process.pid if self._worker else None

    def send(self, op: str, **arguments: Any) -> Request:
        number = next(self._numbers)
        while not (request := self._worker and self._worker.open(number)):
            self.close()
            try:
                self._worker = _Worker(self._python)
            except OSError as error:
                raise DynSceneError(
                    f"DynScene's environment is not set up ({error.strerror}). "
                    f"Run `python install.py` in {ROOT}, then try again."
                ) from error
        request.post(op, **arguments)
        return request

    def close(self) -> None:
        """Killing loses no finished episode, since a run folder is written atomically."""
        if self._worker:
            self._worker.process.kill()
            self._worker.process.wait()
            self._worker = None


class Latest:
    """Requests of which only the newest matters: one is under way, and at most one waits."""

    def __init__(self, client: Client, op: str) -> None:
        self._client, self._op = client, op
        self._request: Request | None = None
        self._waiting: tuple[Any, Message] | None = None
        self._subject: Any = None

    @property
    def busy(self) -> bool:
        return bool(self._request or self._waiting)

    def ask(self, subject: Any, **arguments: Any) -> None:
        self._waiting = subject, arguments

    def forget(self) -> None:
        self._request = self._waiting = None

    def poll(self) -> tuple[Any, Any] | None:
        """The subject and result of the newest request, once. Its error is raised instead."""
        if request := self._request:
            self._request = None
            with suppress(*([DynSceneError] if self._waiting else [])):
                if not request.done():
                    self._request = request
                    return None
                if not self._waiting:
                    return self._subject, request.result
        if self._waiting:
            (self._subject, arguments), self._waiting = self._waiting, None
            self._request = self._client.send(self._op, **arguments)
        return None


class _Worker:
    """One process, and a thread for each of its streams so that none blocks the window."""

    def __init__(self, python: Path) -> None:
        self.process = subprocess.Popen(
            [python, "-m", "dynscene_ext.worker"],
            cwd=ROOT,
            env=worker_variables(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        )
        self._outbox: SimpleQueue[Message | None] = SimpleQueue()
        self._unfinished: dict[int, Request] = {}
        self._ending, self._ended, self._last_words = Lock(), False, ""
        self._logger = Thread(target=self._log, daemon=True)
        self._logger.start()
        self._reader = Thread(target=self._read, daemon=True)
        Thread(target=self._write, daemon=True).start()

    def open(self, number: int) -> Request | None:
        """None if the process has ended. The first request always gets to hear how it did."""
        with self._ending:
            if self._ended:
                return None
            request = self._unfinished[number] = Request(number, self._outbox)
        if self._reader.ident is None:
            self._reader.start()
        return request

    def _write(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as stream:  # `_read` reports a death
            for message in iter(self._outbox.get, None):
                print(json.dumps(message), file=stream, flush=True)

    def _log(self) -> None:
        assert self.process.stderr
        with self.process.stderr as stream:
            for line in stream:
                self._last_words = line.strip() or self._last_words
                print(f"[dynscene] {line}", end="")

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as stream:
            for line in stream:
                # A line cut off by a kill, or printed while Python started, is no message.
                with suppress(ValueError, KeyError, TypeError):
                    message = json.loads(line)
                    self._unfinished[message["id"]].messages.append(message)
                    if message["event"] in _LAST_EVENTS:
                        del self._unfinished[message["id"]]
        self._outbox.put(None)
        status = self.process.wait()
        self._logger.join()
        # A signal leaves no last words; the line would be some earlier notice.
        cause = f"signal {-status}" if status < 0 else self._last_words or f"status {status}"
        text = f"The worker stopped ({cause}). Finished episodes are kept; try again."
        with self._ending:
            self._ended = True
        for request in self._unfinished.values():
            request.messages.append({"event": "error", "message": text})
