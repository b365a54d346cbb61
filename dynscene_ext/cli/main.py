"""Starts the `dynscene` command, and turns every way in which it can end into an exit status.

It imports little at first, so that Ctrl-C is handled almost from the start.
"""

import _thread
import signal
import sys
import threading
from typing import Any

_INTERRUPTED = 130


def main() -> None:
    """Exit with 0 when done, 1 when short of what was asked, and 2 on bad input."""
    interrupted = threading.Event()

    def interrupt(*_: object) -> None:
        interrupted.set()
        raise KeyboardInterrupt

    try:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, interrupt)
        sys.unraisablehook = _repeat_lost_interrupt
        _run()
    except BaseException:
        # A library that is interrupted while it loads raises an error of its own.
        if interrupted.is_set():
            sys.exit(_INTERRUPTED)
        raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def _run() -> None:
    from dynscene_ext.cli.app import app
    from dynscene_ext.core.damage import watching_for_damage
    from dynscene_ext.core.errors import DynSceneError, InputError, file_error
    from dynscene_ext.core.garbage import collect_rarely

    collect_rarely()
    with watching_for_damage() as damage:
        try:
            app()
        except SystemExit as end:
            sys.exit(end.code or int(bool(damage)))
        except (DynSceneError, OSError) as error:
            if isinstance(error, OSError):
                error = file_error(error, f"Cannot use a file ({error}).")
            print(error, file=sys.stderr)
            sys.exit(2 if isinstance(error, InputError) and not damage else 1)


def _repeat_lost_interrupt(unraisable: Any) -> None:
    """Python prints and forgets a Ctrl-C that arrives in a finalizer or a callback."""
    if issubclass(unraisable.exc_type, KeyboardInterrupt):
        threading.Timer(0.05, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(unraisable)
