"""The process behind the panel: `python -m dynscene_ext.worker`.

It reads one JSON request per line, `{"id": N, "op": NAME, ...arguments}`, and serves them in order
until its input ends. Each is answered by lines of `{"id", "event", ...}`, the last of which has
the event "done" (with a "result"), "error" (with a "message") or "cancelled".

Two kinds of line do not wait their turn: `{"id": N, "op": "cancel"}` ends request N at its next
event, and `{"id": N, "op": "answer", ...}` answers an event that asked for something.
"""

import json
import os
import sys
import traceback
from importlib import import_module
from queue import SimpleQueue
from threading import Thread
from typing import Any, TextIO

from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.runtime.garbage import collect_rarely

Message = dict[str, Any]


class _Cancelled(BaseException):
    """Like Ctrl-C, it passes every handler of errors on its way out."""


class _Job:
    """One request. Operations know it as a `worker.jobs.Caller`."""

    def __init__(self, request: Message, replies: TextIO) -> None:
        self.id, self._op = request.pop("id"), request.pop("op")
        self._arguments, self._replies = request, replies
        self._answers: SimpleQueue[Message] = SimpleQueue()
        self._cancelled = False

    def run(self) -> None:
        try:
            self._check()
            operation = import_module("dynscene_ext.worker.jobs").OPERATIONS[self._op]
            self._reply("done", result=operation(self, **self._arguments))
        except _Cancelled:
            self._reply("cancelled")
        except DynSceneError as error:
            self._reply("error", message=str(error))
        except OSError as error:
            self._reply("error", message=f"Cannot use a file ({error}).")
        except ImportError as error:
            remedy = "Run `python install.py` in DynScene's folder"
            self._reply("error", message=f"The environment is incomplete ({error}). {remedy}.")
        except Exception as error:  # a fault of ours: report it and keep the loaded models
            traceback.print_exc()
            self._reply("error", message=f"DynScene failed unexpectedly: {error!r}")

    def tell(self, event: str, **fields: Any) -> None:
        self._reply(event, **fields)
        self._check()

    def ask(self, event: str, **fields: Any) -> Message:
        self.tell(event, **fields)
        answer = self._answers.get()
        if answer["op"] != "answer":
            raise _Cancelled
        return answer

    def interrupt(self, message: Message) -> None:
        """Called from the thread that reads the input."""
        self._cancelled |= message["op"] == "cancel"
        self._answers.put(message)

    def _check(self) -> None:
        if self._cancelled:
            raise _Cancelled

    def _reply(self, event: str, **fields: Any) -> None:
        print(json.dumps({"id": self.id, "event": event} | fields), file=self._replies, flush=True)


def _claim_streams() -> tuple[TextIO, TextIO]:
    """Keep input and output for the protocol. Whatever any code prints goes to standard error.

    On Windows, a thread that waits on the standard input would also block the loading of libraries.
    """
    requests = os.fdopen(os.dup(sys.stdin.fileno()))
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return requests, replies


def main() -> None:
    collect_rarely()
    requests, replies = _claim_streams()
    waiting: SimpleQueue[_Job | None] = SimpleQueue()
    unfinished: dict[int, _Job] = {}

    def read() -> None:
        try:
            for message in map(json.loads, requests):
                if message["op"] not in ("cancel", "answer"):
                    new = _Job(message, replies)
                    unfinished[new.id] = new
                    waiting.put(new)
                elif job := unfinished.get(message["id"]):
                    job.interrupt(message)
        finally:
            for job in list(unfinished.values()):
                job.interrupt({"op": "end"})  # no answer can come any more
            waiting.put(None)

    Thread(target=read, daemon=True).start()
    for job in iter(waiting.get, None):
        job.run()
        del unfinished[job.id]


if __name__ == "__main__":
    main()
