"""What a kind is, and the draft that its maker fills with drawn and colliding pieces."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core.records import Floats
from dynscene_ext.world.household import lettering, lofts
from dynscene_ext.world.household.lofts import Rings
from dynscene_ext.world.model import Cavity, Hollow, Material, Mesh
from dynscene_ext.world.procedural.pieces import COLORS

ANY_COLOR = tuple(COLORS)
STEEL = Material((0.74, 0.75, 0.77), 0.3, 0.6)
DARK = Material((0.12, 0.12, 0.13), 0.5)
PAPER = Material((0.96, 0.94, 0.86), 0.8)
GOLD = Material((0.88, 0.68, 0.26), 0.4)
SCARLET = Material((0.82, 0.14, 0.1), 0.4)
LEAF = Material((0.24, 0.48, 0.16), 0.6)
STALK = Material((0.3, 0.2, 0.1), 0.8)
TIMBER = Material((0.82, 0.64, 0.4), 0.6, 0, "wood", 0.3)

_SATIN = Material(roughness=0.4)
_SIZES = (0.5, 0.0, 1.0, 0.28, 0.72, 0.14, 0.86, 0.4, 0.07, 0.6, 0.93)
"""Where each variant lies between the smallest and the largest of its kind."""


@dataclass(frozen=True)
class Paint:
    """Stands for the colour that an object is asked for in, times `shade`."""

    finish: Material = _SATIN
    shade: float = 1.0
    natural: bool = False
    """Takes the hue that fruit of that colour has."""
    blush: Floats = (0.0, 0.0, 0.0)
    """Added to the colour."""


PAINT, SHADED = Paint(), Paint(shade=0.8)


@dataclass(frozen=True, eq=False)
class Collider:
    mesh: Mesh
    density: float
    is_box: bool = False


class Draft:
    """One variant of a kind, in any colour. Densities are kg/m³ of collider, contents included."""

    def __init__(self, kind: str, variant: int) -> None:
        self.variant = variant
        self.rng = np.random.default_rng(zlib.crc32(f"{kind} {variant}".encode()))
        self.drawn: dict[Material | Paint, list[Mesh]] = {}
        self.colliders: list[Collider] = []
        self.hollow: Hollow | None = None
        self.cavity: Cavity | None = None

    def span(self, least: float, most: float) -> float:
        """A length that grows with the variant's size, but not in step with its other lengths."""
        share = _SIZES[self.variant]
        share += share * (1 - share) * self.rng.uniform(-0.8, 0.8)
        return round(least + share * (most - least), 4)

    def draw(self, rings: Rings, material: Material | Paint = PAINT) -> None:
        self.drawn.setdefault(material, []).append(lofts.surface(rings))

    def write(
        self, word: str, reach: float, z: float, half: tuple[float, float], bent: bool = False
    ) -> None:
        self.drawn.setdefault(DARK, []).append(lettering.printed(word, reach, z, half, bent))

    def collide(self, rings: Rings, density: float) -> None:
        self.colliders.append(Collider(lofts.hull(rings), density))

    def collide_around(self, rings: Rings, count: int, density: float) -> None:
        """Copies of one piece, spread evenly about z."""
        piece = lofts.hull(rings)
        for number in range(count):
            vertices = lofts.spun(piece.vertices, 2 * np.pi * number / count)
            self.colliders.append(Collider(Mesh(vertices, piece.faces), density))

    def collide_box(self, center: ArrayLike, size: ArrayLike, density: float) -> None:
        self.colliders.append(Collider(lofts.hull(lofts.box(center, size)), density, True))

    def solid(self, rings: Rings, density: float, material: Material | Paint = PAINT) -> None:
        """A convex piece that is drawn as it collides."""
        self.draw(rings, material)
        self.collide(rings, density)


@dataclass(frozen=True)
class Kind:
    make: Callable[[Draft], None]
    nouns: tuple[str, ...]
    """Every everyday name that is true of it, the most exact first."""
    colors: tuple[str, ...] = ANY_COLOR
    """Empty if no single colour covers it."""
    materials: tuple[str, ...] = ()
    stands: bool = False
    is_hollow: bool = False
    holds_water: bool = False
