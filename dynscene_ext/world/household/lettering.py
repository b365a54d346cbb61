"""Capital letters of straight strokes, for the words on packs."""

from functools import cache
from itertools import pairwise

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.world.model import Mesh

# Each word is a line through the points of a grid that is numbered like a telephone's keys.
_STROKES = {
    "A": "7139 46",
    "B": "5217964",
    "C": "3179",
    "E": "3179 45",
    "G": "317965",
    "I": "13 28 79",
    "J": "3974",
    "K": "17 349",
    "L": "179",
    "M": "71539",
    "O": "13971",
    "P": "71364",
    "R": "713649",
    "S": "314697",
    "T": "13 28",
    "U": "1793",
}
_PEN, _PITCH = 0.26, 3.3


def printed(word: str, reach: float, z: float, half: tuple[float, float], bent: bool) -> Mesh:
    """On the planes x = ±`reach`, or `bent` round a cylinder of that radius."""
    flat = _quads(word).ravel()
    along, up = flat.real * half[0], z + flat.imag * half[1]
    around = reach * np.exp(1j * along / reach) if bent else reach + 1j * along
    front = np.column_stack([around.real, around.imag, up])
    vertices = np.vstack([front, front * (-1, -1, 1)])
    corners = np.arange(len(vertices), dtype=np.int32).reshape(-1, 4)
    return Mesh(vertices, corners[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3))


@cache
def _quads(word: str) -> Array:
    """Each stroke's corners as x + iy, counter-clockwise, with the word from -1 to 1 both ways."""
    ends = np.array(
        [
            [_PITCH * place + (int(key) - 1) % 3 - 1j * ((int(key) - 1) // 3 - 1) for key in keys]
            for place, letter in enumerate(word)
            for line in _STROKES[letter].split()
            for keys in pairwise(line)
        ]
    )
    heading = np.diff(ends) / np.abs(np.diff(ends))
    quads = ends[:, (0, 1, 1, 0)] + _PEN * heading * np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
    middle = (_PITCH * (len(word) - 1) + 2) / 2
    return (quads.real - middle) / (middle + _PEN) + 1j * quads.imag / (1 + _PEN)
