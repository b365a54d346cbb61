"""Ctrl-C, also at the moments at which Python or a library would mishandle it."""

import _thread
import signal
import sys
import threading
from types import FrameType
from typing import Any

_RETRY_SECONDS = 0.02


class CtrlC:
    """Waits for an import to end, since torch aborts if it is interrupted while it loads.

    A second press does not wait.
    """

    def __init__(self) -> None:
        self.presses = 0
        self._is_retry = False
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._on_signal)
        sys.unraisablehook = self._on_unraisable

    def _on_signal(self, _: int, frame: FrameType | None) -> None:
        self.presses += not self._is_retry
        self._is_retry = False
        while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
            frame = frame.f_back
        if not frame or self.presses > 1:
            raise KeyboardInterrupt
        threading.Timer(_RETRY_SECONDS, self._retry).start()

    def _on_unraisable(self, unraisable: Any) -> None:
        """Python prints and forgets what is raised in a finalizer or a callback."""
        if issubclass(unraisable.exc_type, KeyboardInterrupt):
            threading.Timer(_RETRY_SECONDS, self._retry).start()
        else:
            sys.__unraisablehook__(unraisable)

    def _retry(self) -> None:
        self._is_retry = True
        _thread.interrupt_main()
