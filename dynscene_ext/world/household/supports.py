"""Tables, counters, shelves and the arm's pedestal. Their fronts face -x."""

from itertools import pairwise, product

import numpy as np

from dynscene_ext.world.assets import SUPPORT, Asset
from dynscene_ext.world.model import Body, Material, Shape
from dynscene_ext.world.procedural.pieces import Rng, any_color, metal, pick, post, slab, vary, wood

PEDESTAL = "support_pedestal_00"
_X, _Y = 0.5, 0.65
"""Half the depth and width."""
_TOP = 0.035
_CORNERS = tuple(product((-1, 1), repeat=2))
_RISES = (0.85, 0.0, 1.0, 0.3, 0.78, 0.55, 0.92, 0.68, 0.15, 0.6, 0.88)
"""Where each variant lies between the lowest and the highest of its kind."""
_DESKS = (4, 6, 10)
"""The tables with drawers."""
_STONES = ((0.88, 0.87, 0.84), (0.3, 0.3, 0.32), (0.72, 0.68, 0.6), (0.6, 0.62, 0.64))


def _top(height: float, material: Material) -> Shape:
    return slab((-_X, -_Y, height - _TOP), (_X, _Y, height), material)


def _laminate(rng: Rng) -> Material:
    return Material(vary(rng, pick(rng, _STONES), 0.015), 0.4, 0, "fabric", 1.5)


def _table(height: float, variant: int, rng: Rng) -> list[Shape]:
    top, under = _laminate(rng) if variant % 4 == 3 else wood(rng), height - _TOP
    x, y = _X - 0.07, _Y - 0.07
    if variant % 2:
        steel = metal(rng)
        legs = [post(0.045, 0, under, steel, None, (a * x, b * y)) for a, b in _CORNERS]
        return [_top(height, top), *legs]
    shapes = [_top(height, top), slab((-x, -y, under - 0.07), (x, y, under), top)]
    for a, b in _CORNERS:
        low, high = (a * x - 0.03, b * y - 0.03, 0), (a * x + 0.03, b * y + 0.03, under)
        shapes.append(slab(low, high, top, None))
    if variant in _DESKS:
        shapes.append(slab((-x, 0.15, under - 0.36), (x, y - 0.03, under - 0.07), top))
        pull = metal(rng)
        for z in (under - 0.14, under - 0.28):
            shapes.append(slab((-x - 0.015, 0.29, z), (-x, 0.41, z + 0.012), pull, None))
    return shapes


def _counter(height: float, variant: int, rng: Rng) -> list[Shape]:
    top = wood(rng) if variant % 3 == 2 else _laminate(rng)
    doors = wood(rng) if variant % 3 == 1 else Material(any_color(rng, 0.6), 0.5)
    dark, pull = Material((0.16, 0.16, 0.17)), metal(rng)
    x, y, under = _X - 0.04, _Y - 0.02, height - _TOP
    shapes = [
        _top(height, top),
        slab((-x, -y, 0.09), (x, y, under), doors),
        slab((0.05 - x, 0.03 - y, 0), (x - 0.05, y - 0.03, 0.09), dark),
    ]
    edges = np.linspace(-y, y, 3 + variant % 2)
    for side, (left, right) in product((-1, 1), pairwise(edges)):
        for low, high in ((0.1, under - 0.17), (under - 0.16, under - 0.01)):
            face, middle = side * (x + 0.015), (left + right) / 2
            shapes.append(
                slab((side * x, left + 0.006, low), (face, right - 0.006, high), doors, None)
            )
            bar = (face + side * 0.015, middle + 0.07, high - 0.06)
            shapes.append(slab((face, middle - 0.07, high - 0.072), bar, pull, None))
    return shapes


def _shelf(height: float, variant: int, rng: Rng) -> list[Shape]:
    boards = _laminate(rng) if variant % 3 == 2 else wood(rng)
    under = height - _TOP
    shapes = [_top(height, boards), slab((-_X, -_Y, 0), (_X, _Y, under), None)]
    for z in np.linspace(0.04, under, 3 if height < 0.8 else 4)[:-1]:
        shapes.append(
            slab((0.01 - _X, 0.01 - _Y, z), (_X - 0.01, _Y - 0.01, z + 0.025), boards, None)
        )
    if variant % 2:
        steel, x, y = metal(rng), _X - 0.025, _Y - 0.025
        return shapes + [post(0.04, 0, under, steel, None, (a * x, b * y)) for a, b in _CORNERS]
    for y in (-_Y, -0.0125, _Y - 0.025):
        shapes.append(slab((-_X, y, 0), (_X, y + 0.025, under), boards, None))
    return shapes


def _pedestal() -> list[Shape]:
    plate, column = Material((0.2, 0.21, 0.23), 0.5, 0.3), Material((0.62, 0.64, 0.67), 0.4, 0.5)
    return [
        slab((-0.15, -0.15, 0.7 - _TOP), (0.15, 0.15, 0.7), plate),
        slab((-0.1, -0.1, 0.02), (0.1, 0.1, 0.7 - _TOP), column),
        slab((-0.15, -0.15, 0), (0.15, 0.15, 0.02), plate),
    ]


_MAKERS = {
    "table": (_table, (0.45, 0.8), ("table", "tabletop")),
    "counter": (_counter, (0.85, 0.95), ("counter", "kitchen counter", "countertop", "worktop")),
    "shelf": (_shelf, (0.5, 1.0), ("shelf", "shelving unit")),
}
SUPPORTS = tuple(_MAKERS)


def support(name: str, noun: str, variant: int, rng: Rng) -> Asset:
    if name == PEDESTAL:
        body = Body("pedestal", tuple(_pedestal()))
        return Asset(name, SUPPORT, (0.3, 0.3, 0.7), (body,), (), nouns=("pedestal",))
    make, (lowest, highest), nouns = _MAKERS[noun]
    height = round(lowest + _RISES[variant] * (highest - lowest), 3)
    desk = ("desk",) if noun == "table" and variant in _DESKS else ()
    body = Body("support", tuple(make(height, variant, rng)))
    return Asset(name, SUPPORT, (2 * _X, 2 * _Y, height), (body,), (), nouns=(*nouns, *desk))
