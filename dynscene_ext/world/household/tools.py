"""Tools and cutlery, which lie along x."""

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.world.household import lofts
from dynscene_ext.world.household.draft import (
    DARK,
    PAINT,
    PAPER,
    SCARLET,
    SHADED,
    STEEL,
    TIMBER,
    Draft,
    Kind,
    Paint,
)
from dynscene_ext.world.model import Material

_IRON = 7000
_CUTLERY = 5000
"""Less than steel, since cutlery collides thicker than it is made."""
_FORGED = Material((0.5, 0.52, 0.56), 0.35, 0.6)


def _shaft(profile: ArrayLike, z: float, sides: int = 12) -> lofts.Rings:
    """(x, radius) points turned about a level axis at height `z`."""
    return lofts.rod([(x, radius, radius, z) for x, radius in np.asarray(profile)], sides)


def _flat(outline: ArrayLike, thick: float) -> lofts.Rings:
    return lofts.layers(outline, (0, thick))


def hammer(draft: Draft) -> None:
    length, half = draft.span(0.2, 0.32), draft.span(0.01, 0.014)
    grip = [(0, half, 0.8 * half, half), (0.01, 1.25 * half, half, half)]
    draft.solid(lofts.rod([*grip, (length, 0.8 * half, 0.7 * half, half)]), 700, TIMBER)
    cheek = [(-1.3 * half, half, half, half), (1.6 * half, half, half, half)]
    peen = lofts.rod([(-4.6 * half, 0.0015, 0.9 * half, half), *cheek], 4)
    peen[0, :, 1] += half
    face = _shaft([(1.6 * half, 0.8 * half), (3.2 * half, half), (3.8 * half, half)], half)
    for rings in (peen[:2], peen[1:], face):
        draft.solid(lofts.spun(rings, np.pi / 2) + np.array([length + half, 0, 0]), _IRON, _FORGED)


def screwdriver(draft: Draft) -> None:
    grip, radius = draft.span(0.075, 0.115), draft.span(0.01, 0.016)
    end = grip + draft.span(0.06, 0.11)
    handle = [(0, 0.6 * radius), (0.007, radius), (0.85 * grip, radius), (grip, 0.55 * radius)]
    draft.solid(_shaft(handle, radius, 8), 1400)
    for angle in np.pi * np.arange(-1, 2) / 2:
        center = (0.42 * grip, radius * np.sin(angle), radius * (1 + np.cos(angle)))
        draft.draw(lofts.box(center, (0.5 * grip, 0.0018, 0.0018)), DARK)
    thick = 0.19 * radius
    blade = [(grip, thick, thick, radius), (end - 0.014, thick, thick, radius)]
    tip = [(end - 0.009, 1.5 * thick, 0.5 * thick, radius), (end, thick, 0.0004, radius)]
    draft.draw(lofts.rod([*blade, *tip], 8), STEEL)
    draft.collide_box(((grip + end) / 2, 0, radius), (end - grip, 2 * thick, 2 * thick), 5000)


def wrench(draft: Draft) -> None:
    """Open at both ends."""
    length, radius, thick = draft.span(0.11, 0.2), draft.span(0.012, 0.02), draft.span(0.006, 0.009)
    center, size = (0, 0, thick / 2), (length - radius, 0.85 * radius, thick)
    draft.collide_box(center, size, _CUTLERY)
    draft.draw(lofts.box(center, size), STEEL)
    draft.draw(lofts.box((0, 0, thick), (0.5 * length, 0.35 * radius, 0.0004)), _FORGED)
    jaw = np.array([-0.9, -0.15, 1.15 + 0.42j, 1.15 + 0.6j, 0.4 + 1j, -0.45 + 0.85j])
    prong = np.array([-0.1 + 0.42j, *jaw[2:]])
    throat = np.array([-0.9 + 0.3j, -0.9 - 0.3j, -0.45 - 0.85j, -0.1 - 0.42j, -0.1 + 0.42j, jaw[5]])
    for side, scale in ((1, radius), (-1, 0.85 * radius)):
        for outline in (throat, prong, prong.conj()):
            placed = side * (length / 2 + scale * outline * np.exp(0.25j))
            draft.solid(_flat(placed, thick), _CUTLERY, STEEL)


def marker(draft: Draft) -> None:
    length, radius = draft.span(0.105, 0.145), draft.span(0.006, 0.0105)
    barrel, cap = radius - 0.0008, 0.68 * length
    draft.collide(_shaft([(0, radius), (length, radius)], radius, 8), 560)
    draft.draw(_shaft([(0, 0.8 * barrel), (0.004, barrel), (cap, barrel)], radius))
    draft.draw(
        _shaft([(0.3 * length, barrel + 0.0002), (0.48 * length, barrel + 0.0002)], radius), PAPER
    )
    draft.draw(_shaft([(cap, radius), (length - 0.003, radius), (length, barrel)], radius), SHADED)
    draft.draw(lofts.box((0.82 * length, 0, 2 * radius), (0.26 * length, 0.003, 0.003)), DARK)


def _handle(draft: Draft, length: float, wide: float) -> tuple[float, ...]:
    """Cutlery's handle, from the table up to an arched neck at x = 0, which it returns."""
    neck = (0.0, 0.0028, 0.0015, 0.011)
    heel = [(-length, 0.5 * wide, 0.0015, 0.0015), (0.008 - length, wide, 0.0015, 0.0015)]
    draft.draw(lofts.rod([*heel, neck], 8), STEEL)
    draft.collide(lofts.rod([heel[1], neck], 4), _CUTLERY)
    draft.collide(lofts.rod(heel, 4), _CUTLERY)
    return neck


def spoon(draft: Draft) -> None:
    long, wide = draft.span(0.04, 0.062), draft.span(0.013, 0.021)
    neck = _handle(draft, draft.span(0.08, 0.125), 0.45 * wide)
    draft.solid(lofts.rod([neck, (0.018, 0.003, 0.0015, 0.004)], 4), _CUTLERY, STEEL)
    ring = lofts.polygon(16)
    oval = long / 2 * ring.real + 1j * wide * ring.imag
    scales, heights = np.array([(0.4, 0.8, 1, 0.92, 0.6), (0, 0.002, 0.005, 0.005, 0.003)])
    scoop = lofts.layers(scales[:, None] * oval + 0.014 + long / 2, heights)
    draft.draw(scoop, STEEL)
    draft.collide(scoop[:3], 2200)


def fork(draft: Draft) -> None:
    long, wide = draft.span(0.03, 0.045), draft.span(0.009, 0.013)
    neck = _handle(draft, draft.span(0.085, 0.125), 0.65 * wide)
    palm = [(0.02, wide, 0.0015, 0.0015), (0.032, wide, 0.0015, 0.0015)]
    draft.solid(lofts.rod([neck, palm[0]], 4), _CUTLERY, STEEL)
    draft.solid(lofts.rod(palm, 4), _CUTLERY, STEEL)
    draft.collide(lofts.rod([palm[1], (0.032 + long, 0.9 * wide, 0.001, 0.007)], 4), 2500)
    tine = lofts.rod(
        [(0.032, 0.16 * wide, 0.0015, 0.0015), (0.032 + long, 0.0006, 0.0006, 0.007)], 4
    )
    for y in np.linspace(-0.84, 0.84, 4) * wide:
        draft.draw(tine + np.array([0, y, 0]), STEEL)


def knife(draft: Draft) -> None:
    grip, long, half = draft.span(0.085, 0.12), draft.span(0.075, 0.13), draft.span(0.006, 0.009)
    handle = [(-grip, half, 0.7 * half, half), (0.008 - grip, 1.5 * half, half, half)]
    draft.solid(lofts.rod([*handle, (0, 1.3 * half, half, half)], 8), 1300, DARK)
    for share in (0.2, 0.5, 0.8):
        rivet = lofts.turned([(0.002, half), (0.002, 2 * half + 0.0002)], 8)
        draft.draw(rivet - np.array([share * grip, 0, 0]), STEEL)
    along, across = np.array([(0, 0, 0.55, 0.82, 1, 0.7), (1.2, -2.4, -2.1, -1.1, 0.7, 1.2)])
    blade = lofts.layers(along * long + 1j * across * half, (half - 0.001, half + 0.001))
    draft.solid(blade, 4000, STEEL)


def spatula(draft: Draft) -> None:
    grip, long, wide = draft.span(0.15, 0.21), draft.span(0.07, 0.1), draft.span(0.028, 0.042)
    outline = np.array([0.012j, 0.015 + 0.8j * wide, long + 1j * wide])
    draft.solid(_flat([*outline.conj(), *outline[::-1]], 0.004), 1100)
    for y in (-0.45, 0, 0.45):
        draft.draw(lofts.box((0.58 * long, y * wide, 0.004), (0.55 * long, 0.004, 0.0004)), DARK)
    half = draft.span(0.006, 0.0085)
    draft.solid(lofts.rod([(-grip, 0.012, half, half), (0, 0.007, 0.003, 0.003)], 8), 1000)


def rolling_pin(draft: Draft) -> None:
    half, radius = draft.span(0.07, 0.115), draft.span(0.018, 0.029)
    barrel = [(-half, radius), (half, radius)]
    draft.draw(_shaft(barrel, radius, 24), TIMBER)
    draft.collide(_shaft(barrel, radius, 16), 680)
    grip = np.array(
        [(half, 0.3 * radius), (1.45 * half, 0.46 * radius), (1.6 * half, 0.3 * radius)]
    )
    for side in (-1, 1):
        draft.solid(_shaft(grip * (side, 1), radius, 8), 680, TIMBER)


def flashlight(draft: Draft) -> None:
    length, radius = draft.span(0.1, 0.17), draft.span(0.012, 0.018)
    lens, neck = 1.45 * radius, 0.72 * length
    # It rests on its tail and its head, so its axis rises.
    body = lofts.rod([(0, radius, radius, radius), (neck, radius, radius, lens)])
    head = _shaft([(neck, radius), (0.86 * length, lens), (length, lens)], lens)
    for rings in (body, head):
        draft.solid(rings, 1500, Paint(Material(roughness=0.3, metallic=0.3)))
    draft.draw(_shaft([(length - 0.006, lens + 0.0004), (length, lens + 0.0004)], lens), DARK)
    draft.draw(_shaft([(length, 0.85 * lens), (length + 0.0004, 0.85 * lens)], lens), PAPER)
    draft.draw(lofts.box((0.8 * neck, 0, radius + 0.94 * lens), (0.014, 0.007, 0.003)), DARK)


def remote(draft: Draft) -> None:
    length, width, thick = draft.span(0.13, 0.2), draft.span(0.035, 0.05), draft.span(0.014, 0.022)
    draft.collide_box((0, 0, thick / 2), (length, width, thick), 620)
    draft.draw(lofts.box((0, 0, thick / 2), (length, width, thick), 0.005), PAINT)
    key = Material((0.36, 0.37, 0.4), 0.7)
    for x in np.linspace(-0.38, -0.02, 4) * length:
        for y in (-0.27 * width, 0, 0.27 * width):
            draft.draw(lofts.box((x, y, thick), (0.05 * length, 0.17 * width, 0.002)), key)
    for x, y, radius, material in ((0.19, 0, 0.3, key), (0.4, 0.24, 0.1, SCARLET)):
        button = lofts.turned([(radius * width, thick), (radius * width, thick + 0.001)], 12)
        draft.draw(button + np.array([x * length, y * width, 0]), material)


_METAL = ("metal",)
KINDS = {
    "hammer": Kind(hammer, ("hammer", "tool"), ()),
    "screwdriver": Kind(screwdriver, ("screwdriver", "tool")),
    "wrench": Kind(wrench, ("wrench", "spanner", "tool"), (), _METAL),
    "marker": Kind(marker, ("marker", "marker pen", "pen")),
    "spoon": Kind(spoon, ("spoon", "utensil"), (), _METAL),
    "fork": Kind(fork, ("fork", "utensil"), (), _METAL),
    "knife": Kind(knife, ("knife", "kitchen knife", "utensil"), ()),
    "spatula": Kind(spatula, ("spatula", "utensil"), materials=("plastic",)),
    "rolling_pin": Kind(rolling_pin, ("rolling pin", "utensil"), (), ("wooden",)),
    "flashlight": Kind(flashlight, ("flashlight", "torch")),
    "remote": Kind(remote, ("remote control", "remote", "tv remote"), ("black", "white", "grey")),
}
