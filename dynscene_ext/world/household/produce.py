"""Fruit, vegetables and other rounded things, each with a facet to rest on."""

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core.poses import Array
from dynscene_ext.world.household import lofts
from dynscene_ext.world.household.draft import LEAF, PAINT, PAPER, STALK, Draft, Kind, Paint
from dynscene_ext.world.model import Material

_SKIN = Paint(Material(roughness=0.35), natural=True)
_PEEL = Paint(Material(roughness=0.6, pattern="fabric", period=0.25), 1.08, natural=True)
_COARSE = np.radians([18, 48, 77, 103, 132, 162])
"""A collider's rings, from the lower pole. Its middle band is straight, for fingers to hold."""
_FINE = np.radians(np.linspace(6, 174, 13))


def _oval(angles: Array, radius: float, half: float, taper: float, square: float) -> Array:
    """(radius, height above the middle). It is wider at the top by `taper`."""
    z = -np.cos(angles)
    return np.column_stack([radius * np.sin(angles) ** square * (1 + taper * z), half * z])


def _globe(
    draft: Draft,
    radius: float,
    half: float,
    density: float,
    paint: Paint = _SKIN,
    taper: float = 0.0,
    square: float = 1.0,
    dimple: float = 0.0,
    lobes: tuple[int, float] = (0, 0.0),
) -> float:
    """A body about the origin, with an upright axis. Returns the height of its top's middle."""
    draft.collide(lofts.turned(_oval(_COARSE, radius, half, taper, square), 10), density)
    profile = _oval(_FINE, radius, half, taper, square)
    profile[-1] = 0.06 * radius, profile[-1, 1] - dimple
    rings = lofts.turned(profile)
    count, depth = lobes
    rings[..., :2] *= 1 + depth * np.cos(count * np.angle(lofts.polygon(24)))[:, None]
    draft.draw(rings, paint)
    return float(profile[-1, 1])


def _lying(profile: ArrayLike, sides: int, flatten: float = 1.0) -> Array:
    radius, x = np.asarray(profile).T
    return lofts.rod(np.column_stack([x, radius, radius * flatten, 0 * x]), sides)


def _spindle(
    draft: Draft,
    radius: float,
    half: float,
    density: float,
    paint: Paint = _SKIN,
    square: float = 1.0,
    flatten: float = 1.0,
) -> None:
    """A body about the origin that lies along x."""
    draft.collide(_lying(_oval(_COARSE, radius, half, 0, square), 10, flatten), density)
    draft.draw(_lying(_oval(_FINE, radius, half, 0, square), 16, flatten), paint)


def _stem(draft: Draft, z: float, length: float, thick: float, material: Material) -> None:
    path = [(0, 0, z - 0.002), (0.001, 0, z + length / 2), (0.003, 0, z + length)]
    draft.draw(lofts.tube(path, thick, (0, 1, 0), 6), material)


def _calyx(draft: Draft, z: float, reach: float, droop: float) -> None:
    leaf = [(0, 0.002, 0.0008, z + 0.001), (reach / 2, reach / 6, 0.0008, z + 0.001)]
    rings = lofts.rod([*leaf, (reach, 0.0003, 0.0003, z - droop)], 4)
    for number in range(5):
        draft.draw(lofts.spun(rings, 0.4 * np.pi * number), LEAF)


def apple(draft: Draft) -> None:
    radius = draft.span(0.028, 0.042)
    top = _globe(draft, radius, 0.92 * radius, 800, taper=0.1, square=0.8, dimple=0.006)
    _stem(draft, top, 0.012, 0.0012, STALK)
    leaf = [(0, 0.0005, 0.0004, top + 0.005), (0.01, 0.005, 0.0004, top + 0.0075)]
    leaf.append((0.02, 0.0005, 0.0004, top + 0.005))
    draft.draw(lofts.spun(lofts.rod(leaf, 4), 2), LEAF)


def orange(draft: Draft) -> None:
    radius = draft.span(0.028, 0.042)
    _calyx(draft, _globe(draft, radius, 0.95 * radius, 900, _PEEL), 0.004, 0)


def peach(draft: Draft) -> None:
    radius = draft.span(0.027, 0.038)
    fuzz = Paint(Material(roughness=0.9), natural=True, blush=(0.02, 0.06, 0.2))
    top = _globe(draft, radius, 0.95 * radius, 950, fuzz, dimple=0.004, lobes=(2, 0.03))
    _stem(draft, top, 0.004, 0.0015, STALK)
    crease = _oval(_FINE[2:-1], 0.97 * radius, 0.945 * radius, 0, 1)
    path = np.column_stack([0 * crease[:, 0], crease])
    for side in (1, -1):
        draft.draw(lofts.tube(path * (1, side, 1), 0.0008, (1, 0, 0), 4), Material((0.8, 0.3, 0.2)))


def plum(draft: Draft) -> None:
    radius = draft.span(0.017, 0.027)
    top = _globe(draft, radius, 1.05 * radius, 1000, dimple=0.002, lobes=(2, 0.03))
    _stem(draft, top, 0.006, 0.0008, STALK)


def tomato(draft: Draft) -> None:
    radius = draft.span(0.016, 0.04)
    top = _globe(draft, radius, 0.8 * radius, 980, square=0.9, dimple=0.001, lobes=(6, 0.015))
    _calyx(draft, top + 0.001, 0.55 * radius, 0.07 * radius)
    _stem(draft, top, 0.005, 0.0016, LEAF)


def bell_pepper(draft: Draft) -> None:
    radius, half = draft.span(0.029, 0.04), draft.span(0.034, 0.047)
    top = _globe(draft, radius, half, 480, taper=0.14, square=0.42, dimple=0.007, lobes=(4, 0.06))
    _stem(draft, top, 0.016, 0.004, Material((0.16, 0.34, 0.12)))


def pear(draft: Draft) -> None:
    radius, height = draft.span(0.026, 0.036), draft.span(0.078, 0.11)
    belly = [(0.35, 0), (0.8, 0.1), (1, 0.27), (0.98, 0.4), (0.8, 0.55)]
    neck = [(0.8, 0.55), (0.56, 0.7), (0.43, 0.87), (0.32, 0.96), (0.12, 1)]
    belly_at, neck_at = np.multiply([belly, neck], (radius, height))
    draft.draw(lofts.turned([*belly_at, *neck_at[1:]], 20), _SKIN)
    draft.collide(lofts.turned(belly_at * (0.98, 1), 12), 950)
    draft.collide(lofts.turned(neck_at[:2], 12), 950)
    draft.collide(lofts.turned(neck_at[1:], 12), 950)
    _stem(draft, height, 0.01, 0.0012, STALK)


def _citrus(draft: Draft, radius: float, half: float, tip: float) -> None:
    _spindle(draft, radius, half, 950, _PEEL, square=1.1)
    for side in (1, -1):
        nub = np.array([(0.45 * radius, 0.86 * half), (0.2 * radius, half), (0.0025, half + tip)])
        draft.draw(_lying(nub * (1, side), 8), _PEEL)


def lemon(draft: Draft) -> None:
    _citrus(draft, draft.span(0.023, 0.032), draft.span(0.031, 0.043), 0.0035)


def lime(draft: Draft) -> None:
    _citrus(draft, draft.span(0.018, 0.026), draft.span(0.022, 0.031), 0.001)


def potato(draft: Draft) -> None:
    radius, half = draft.span(0.019, 0.034), draft.span(0.028, 0.055)
    _spindle(draft, radius, half, 1080, _PEEL, square=0.75, flatten=0.82)
    for along, around in draft.rng.uniform((0.7, -1.5), (2.4, 1.5), (7, 2)):
        ((out, x),) = _oval(np.array([along]), radius, half, 0, 0.75)
        eye = (x, out * np.sin(around), 0.82 * out * np.cos(around))
        draft.draw(lofts.box(eye, (0.003, 0.002, 0.0016)), STALK)


def cucumber(draft: Draft) -> None:
    radius, half = draft.span(0.014, 0.023), draft.span(0.06, 0.11)
    end = np.array([(1, 2.0), (0.8, 0.6), (0.3, 0)]) * (radius, -radius) + (0, half)
    profile = [*end[::-1] * (1, -1), *end]
    draft.collide(_lying(profile, 10), 960)
    draft.draw(_lying(profile, 16), Paint(Material(roughness=0.35), 0.68, natural=True))
    for angle in np.linspace(-2, 2, 7):
        y, z = radius * np.sin(angle), radius * np.cos(angle)
        draft.draw(lofts.box((0, y, z), (2 * half - 4 * radius, 0.0012, 0.0012)), _SKIN)
    draft.draw(_lying([(0.003, half), (0.0025, half + 0.002)], 6), STALK)


def carrot(draft: Draft) -> None:
    radius, length = draft.span(0.012, 0.019), draft.span(0.11, 0.18)
    shape = [(0, 0.55, 1), (0.05, 1, 1), (0.55, 0.75, 0.75), (0.94, 0.36, 0.36), (1, 0.12, 0.3)]
    stations = np.array([(x * length, r * radius, r * radius, z * radius) for x, r, z in shape])
    draft.draw(lofts.rod(stations, 16), _PEEL)
    draft.collide(lofts.rod(stations, 10), 1030)
    for y in (-0.005, 0, 0.005):
        path = [(0.002, y / 2, radius), (-0.022, y * 1.5, radius)]
        draft.draw(lofts.tube(path, 0.0025, (0, 0, 1), 6), LEAF)
    tops = [(-0.022, 0.009, 0.0025, radius), (0, 0.005, 0.0025, radius)]
    draft.collide(lofts.rod(tops, 4), 500)


def banana(draft: Draft) -> None:
    radius, length = draft.span(0.014, 0.019), draft.span(0.14, 0.21)
    bend = draft.rng.uniform(1.15, 1.45)
    along = np.array([-0.5, -0.46, -0.37, -0.25, -0.12, 0, 0.12, 0.25, 0.35, 0.42, 0.5])
    radii = radius * np.array([0.22, 0.48, 0.82, 1, 1, 1, 1, 1, 0.74, 0.33, 0.27])
    arc = length / bend * np.exp(1j * bend * along)
    path = np.column_stack([arc.imag, arc.real, 0 * along])
    rings = lofts.tube(path, radii, (0, 0, 1), 6)
    draft.draw(rings, _SKIN)
    for end, beside in ((0, 1), (-1, -2)):
        step = (path[end] - path[beside]) / np.linalg.norm(path[end] - path[beside])
        tip = [path[end] - 0.003 * step, path[end] + 0.001 * step]
        draft.draw(lofts.tube(tip, radii[end] * 1.25, (0, 0, 1), 6), STALK)
    for piece in ([0, 3], [3, 5], [5, 7], [7, 10]):
        ends = rings[piece]
        if piece[0] == 0:  # a straight taper would cut off the shoulder
            ends[0] = path[0] + 2 * (ends[0] - path[0])
        draft.collide(ends, 950)


def egg(draft: Draft) -> None:
    shell = Paint(Material(roughness=0.6), natural=True, blush=(0.05, 0.04, 0.03))
    radius = draft.span(0.018, 0.024)
    _spindle(draft, radius, 1.32 * radius, 1050, shell)


def ball(draft: Draft) -> None:
    radius = draft.span(0.017, 0.037)
    _globe(draft, radius, radius, 400, PAINT)
    angles = np.linspace(0, 2 * np.pi, 33)
    for side in (1, -1):
        circle = 0.84 * np.exp(1j * angles)
        path = radius * np.column_stack([circle.real, 0 * angles + 0.53 * side, circle.imag])
        draft.draw(lofts.tube(path, 0.035 * radius, (0, 1, 0), 4), PAPER)


KINDS = {
    "banana": Kind(banana, ("banana", "fruit"), ("yellow",)),
    "apple": Kind(apple, ("apple", "fruit"), ("red", "green", "yellow")),
    "orange": Kind(orange, ("orange", "fruit"), ("orange",)),
    "lemon": Kind(lemon, ("lemon", "fruit"), ("yellow",)),
    "lime": Kind(lime, ("lime", "fruit"), ("green",)),
    "pear": Kind(pear, ("pear", "fruit"), ("green", "yellow")),
    "peach": Kind(peach, ("peach", "fruit"), ("orange",)),
    "plum": Kind(plum, ("plum", "fruit"), ("purple",)),
    "tomato": Kind(tomato, ("tomato", "vegetable"), ("red",)),
    "bell_pepper": Kind(
        bell_pepper, ("bell pepper", "pepper", "vegetable"), ("red", "green", "yellow")
    ),
    "carrot": Kind(carrot, ("carrot", "vegetable"), ("orange",)),
    "cucumber": Kind(cucumber, ("cucumber", "vegetable"), ("green",)),
    "potato": Kind(potato, ("potato", "vegetable"), ("brown",)),
    "egg": Kind(egg, ("egg",), ("white", "brown")),
    "ball": Kind(ball, ("ball",)),
}
