"""Reads the pickles in an ARNOLD `.npz` without calling anything that they name.

Each allowed name stands for inert code of this module. Even numpy's own classes would be unsafe:
they build an array of objects from raw bytes, which are then taken for pointers.
"""

import pickle
import re
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array

MAX_BYTES = 256 * 2**20
"""For each member, unpacked. An episode with its images takes about 4 MB."""


class _Dtype:
    def __init__(self, code: str, *_: object) -> None:
        self.code = code

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.code = state[1] + self.code

    def decode(self, data: bytes) -> Array:
        if not re.fullmatch(r"[<>|=][biufSU]\d{1,6}", self.code):
            raise ValueError(f"an array has the type {self.code!r:.20}")
        return np.frombuffer(data, self.code)


class _Array:
    """Decoded only when asked for, so images cost nothing."""

    def __init__(self, *_: object) -> None:
        pass

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        _, self.shape, self.dtype, self.is_fortran, self.data = state

    def flat(self) -> list[Any]:
        return self.data if isinstance(self.data, list) else self.dtype.decode(self.data).tolist()


def _scalar(dtype: _Dtype, data: bytes) -> Any:
    return dtype.decode(data).item() if data else ""


def _vector(*values: float) -> tuple[float, ...]:
    return values


def _same(value: object) -> object:
    return value


_ALLOWED: dict[str, Any] = {
    "numpy.ndarray": _Array,
    "numpy.dtype": _Dtype,
    **{f"numpy.{core}.multiarray._reconstruct": _Array for core in ("core", "_core")},
    **{f"numpy.{core}.multiarray.scalar": _scalar for core in ("core", "_core")},
    **{f"pxr.Gf.Vec{size}{precision}": _vector for size in "234" for precision in "fd"},
    **{f"builtins.{name}": _same for name in ("bool", "int", "float", "str")},  # as we export
}


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (named := f"{module}.{name}") not in _ALLOWED:
            raise InputError(f"it names {named!r:.80}, which no ARNOLD episode needs")
        # A new function each time, so that nothing that a file sets on it outlives the file.
        return lambda *arguments: _ALLOWED[named](*arguments)


def load(path: Path) -> tuple[list[Any], Any]:
    """The frames and the `info`. Read arrays in them with `numbers`."""
    try:
        with zipfile.ZipFile(path) as archive:
            frames, (info,) = (_member(archive, name) for name in ("gt.npy", "info.npy"))
    except InputError:
        raise
    except zipfile.BadZipFile as error:
        raise InputError(f"it is truncated, corrupt or not a zip ({error})") from error
    except Exception as error:  # a broken pickle can raise any kind
        raise InputError(f"it cannot be read as an episode ({error!r:.200})") from error
    return frames, info


def _member(archive: zipfile.ZipFile, name: str) -> list[Any]:
    if archive.getinfo(name).file_size > MAX_BYTES:
        raise InputError(f"its {name} is over {MAX_BYTES >> 20} MB")
    with archive.open(name) as member:
        np.lib.format.read_magic(member)
        np.lib.format.read_array_header_1_0(member)
        array = _Unpickler(member).load()
        member.read()  # the checksum is only compared at the end
    return array.flat()


def pixels(value: _Array) -> Array:
    """A loaded array of plain numbers, in its shape."""
    return value.dtype.decode(value.data).reshape(
        value.shape, order="F" if value.is_fortran else "C"
    )


def numbers(value: Any, count: int, what: str) -> Array:
    """`count` finite numbers from a loaded array, a list or a tuple."""
    items = value.flat() if isinstance(value, _Array) else value
    if not (
        isinstance(items, list | tuple)
        and len(items) == count
        and all(isinstance(item, int | float) and abs(item) < 1e9 for item in items)
    ):
        raise InputError(f"{what} is not {count} finite number{'s' * (count > 1)}")
    return np.array(items, float)
