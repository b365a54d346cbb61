"""Starts the `dynscene` command, and turns every way in which it can end into an exit status.

It imports little at first, so that Ctrl-C is handled almost from the start.
"""

import signal
import sys

from dynscene_ext.cli.interrupts import CtrlC

_INTERRUPTED = 130


def main() -> None:
    """Exit with 0 when done, 1 when short of what was asked, and 2 on bad input."""
    ctrl_c = CtrlC()
    try:
        _run()
    except BaseException:
        if ctrl_c.presses:  # a library may have turned it into an error of its own
            sys.exit(_INTERRUPTED)
        raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def _run() -> None:
    from dynscene_ext.cli.app import app
    from dynscene_ext.core.damage import watching_for_damage
    from dynscene_ext.core.errors import DynSceneError, InputError, file_error
    from dynscene_ext.runtime.garbage import collect_rarely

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
