"""The errors that users see. A rejected attempt is a verdict, never one of these."""

import errno
from pathlib import Path

_BAD_PATH = {
    *(errno.ENAMETOOLONG, errno.EINVAL, errno.ELOOP, errno.ENOENT),
    *(errno.ENOTDIR, errno.EISDIR, errno.EEXIST),
    *(errno.EACCES, errno.EPERM, errno.EROFS),
}


class DynSceneError(Exception):
    """Something that stops a command. The message names the cause and the remedy."""


class InputError(DynSceneError):
    """An instruction, setting or file that cannot be used. Nothing was written."""


class DamagedFile(InputError):
    """A recording or an asset that a run needs is missing, or cannot be read."""

    @classmethod
    def at(cls, path: Path, cause: object) -> "DamagedFile":
        remedy = "" if not path.exists() else "delete it and "
        return cls(
            f"{path} is missing or damaged ({getattr(cause, 'strerror', None) or cause}); "
            f"to remake it, {remedy}repeat the command that made it."
        )


def file_error(error: OSError, message: str) -> DynSceneError:
    """A path that cannot be used is bad input; a full or failing disk is not."""
    return (InputError if error.errno in _BAD_PATH else DynSceneError)(message)


def check_seed(seed: int) -> None:
    if not 0 <= seed < 2**63:
        raise InputError(f"The seed must be from 0 to 2**63 - 1, not {seed}.")
