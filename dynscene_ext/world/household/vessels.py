"""Open vessels, which collide as a floor and walls so that things can be put into them."""

import numpy as np

from dynscene_ext.world.household import lofts
from dynscene_ext.world.household.draft import DARK, PAINT, PAPER, SHADED, STEEL, Draft, Kind, Paint
from dynscene_ext.world.model import Cavity, Hollow, Material

_WALLS = 12
_FLOOR = 0.006
_CLEAR = 0.0015
"""Walls end this far above the table, so that the floor alone makes contacts with it."""
_CHINA = 2100
_GLAZE = Paint(Material(roughness=0.2))
_ENAMEL = Paint(Material(roughness=0.3, metallic=0.2))
_WICKER = Material(roughness=0.9, pattern="stripes", period=0.1)


def _round(
    draft: Draft,
    foot: float,
    radius: float,
    height: float,
    density: float,
    paint: Paint = _GLAZE,
    wall: float = 0.0045,
    belly: float = 0.0,
) -> Cavity:
    """Outer radii at the floor and the rim. The drawn wall bows by `belly` about a straight one."""
    slope = np.array([radius - foot, height - _FLOOR])
    out = np.array([slope[1], -slope[0]]) / np.hypot(*slope)
    rim = np.array([radius - wall * out[0], height])
    base = np.array([foot - wall * out[0], _FLOOR])
    heel = base + wall * out
    heel[1] = max(heel[1], _CLEAR)

    along = np.linspace(0, 1, 7 if belly else 2)[:, None]
    inside = base + along * (rim - base) + belly * (4 * along * (1 - along) - 0.5) * out
    outside = inside + wall * out
    outside[0, 1] = max(outside[0, 1], _CLEAR)
    lip = inside[-1] + wall * out / 2 + 0.001 * slope / np.hypot(*slope)
    sole = (outside[0, 0] - 0.001, 0)
    draft.draw(lofts.turned([sole, *outside, lip, *inside[::-1]]), paint)

    # A wall's middle is as far inside the drawn circle as its ends are outside it.
    half = np.pi / _WALLS
    fit = (2 / (1 + np.cos(half)), 1)
    piece = lofts.sector(np.array([base, heel, rim + wall * out, rim]) * fit, (-half, half))
    draft.collide_around(piece, _WALLS, density)
    reach = fit[0] * np.cos(half)
    floor = [((heel[0] - 0.001) * reach, 0), (base[0] * reach, _FLOOR)]
    draft.collide(lofts.turned(floor, _WALLS), density)
    draft.hollow = _hollow(height, lofts.polygon(_WALLS) * rim[0] * reach)
    return Cavity(_FLOOR, height, round(float(base[0]), 5), round(float(rim[0]), 5))


def _hollow(rim: float, outline: np.ndarray) -> Hollow:
    corners = tuple((float(point.real), float(point.imag)) for point in outline.round(5))
    return Hollow(_FLOOR, rim, corners)


def _square(
    draft: Draft, depth: float, width: float, height: float, density: float, paint: Paint = PAINT
) -> None:
    wall = 0.005
    outer = lofts.rectangle(depth, width, 0.005)
    inner = lofts.rectangle(depth - 2 * wall, width - 2 * wall, 0.001)
    draft.draw(lofts.layers([outer, outer, inner, inner], (0, height, height, _FLOOR)), paint)
    draft.collide_box((0, 0, _FLOOR / 2), (depth, width, _FLOOR), density)
    z, tall = (height + _FLOOR) / 2, height - _FLOOR
    for side in (-0.5, 0.5):
        draft.collide_box((side * (depth - wall), 0, z), (wall, width, tall), density)
        draft.collide_box((0, side * (width - wall), z), (depth - 2 * wall, wall, tall), density)
    draft.hollow = _hollow(height, lofts.rectangle(depth - 2 * wall, width - 2 * wall))


def _hoop(draft: Draft, radius: float, low: float, high: float, material: Material | Paint) -> None:
    """A band, drawn just proud of a straight wall."""
    inner, outer = radius - 0.001, 1.009 * radius + 0.0005
    section = [(inner, low), (outer, low), (outer, high), (inner, high)]
    draft.draw(lofts.sector(section, np.pi * (np.arange(25) + 0.5) / 12), material)


def _belt(
    draft: Draft, depth: float, width: float, low: float, high: float, material: Material | Paint
) -> None:
    """A `_hoop` for square walls."""
    outer = lofts.rectangle(depth + 0.002, width + 0.002)
    inner = lofts.rectangle(depth - 0.0115, width - 0.0115)
    sections = lofts.layers([inner, outer, outer, inner], (low, low, high, high)).swapaxes(0, 1)
    draft.draw(sections[[0, 1, 2, 3, 0]], material)


def bowl(draft: Draft) -> None:
    radius, height = draft.span(0.05, 0.14), draft.span(0.042, 0.095)
    foot = radius * draft.rng.uniform(0.52, 0.64)
    draft.cavity = _round(draft, foot, radius, height, 1900, wall=0.005, belly=0.004)


def plate(draft: Draft) -> None:
    radius = draft.span(0.075, 0.135)
    foot = radius * draft.rng.uniform(0.64, 0.74)
    _round(draft, foot, radius, draft.span(0.016, 0.026), _CHINA)
    ring = [(foot - 0.01, _FLOOR + 0.0003), (foot - 0.007, _FLOOR + 0.0003), (foot - 0.007, 0.004)]
    draft.draw(lofts.sector(ring, np.linspace(0, 2 * np.pi, 25)), SHADED)


def mug(draft: Draft) -> None:
    radius, height = draft.span(0.04, 0.0475), draft.span(0.08, 0.115)
    draft.cavity = _round(draft, radius, radius, height, _CHINA)
    reach, thick = draft.span(0.024, 0.033), 0.005
    angles = np.linspace(-np.pi / 2, np.pi / 2, 13)
    x = radius - 0.002 + reach * np.cos(angles).clip(0) ** 0.7
    path = np.column_stack([x, 0 * x, height * (0.52 + 0.3 * np.sin(angles))])
    handle = lofts.tube(path, thick, (0, 1, 0))
    draft.draw(handle, _GLAZE)
    knots = lofts.tube(path[[0, 2, 4, 8, 10, 12]] + (0.0008, 0, 0), thick, (0, 1, 0), 6)
    for first in range(len(knots) - 1):
        draft.collide(knots[first : first + 2], _CHINA)
    if draft.variant % 2:
        _hoop(draft, radius, height - 0.014, height - 0.009, PAPER)


def cup(draft: Draft) -> None:
    radius, height = draft.span(0.027, 0.045), draft.span(0.06, 0.125)
    foot = radius * draft.rng.uniform(0.7, 0.82)
    draft.cavity = _round(draft, foot, radius, height, 800, wall=0.0042)
    _hoop(draft, radius, height - 0.004, height - 0.001, SHADED)


def pot(draft: Draft) -> None:
    radius, height = draft.span(0.075, 0.115), draft.span(0.075, 0.13)
    draft.cavity = _round(draft, radius, radius, height, 1700, _ENAMEL)
    _hoop(draft, radius, height - 0.004, height, STEEL)
    z = height - 0.018
    path = [(radius - 0.007, -0.032, z), (radius + 0.024, -0.026, z)]
    path += [(x, -y, z) for x, y, z in path[::-1]]
    handle = lofts.tube(path, 0.0045, (0, 0, 1), 6)
    handle[[0, -1], :, 0] = radius * np.cos(0.032 / radius) - 0.001
    for rings in (handle, lofts.spun(handle, np.pi)):
        draft.draw(rings, DARK)
    for first in range(3):
        draft.collide_around(handle[first : first + 2], 2, 1200)


def pan(draft: Draft) -> None:
    radius, height = draft.span(0.08, 0.13), draft.span(0.034, 0.05)
    _round(draft, 0.8 * radius, radius, height, 2000, _ENAMEL, belly=0.003)
    end, z = radius + draft.span(0.12, 0.18), height - 0.008
    neck = (radius + 0.03, 0.009, 0.006, z + 0.006)
    draft.solid(lofts.rod([(radius - 0.005, 0.011, 0.004, z), neck], 8), 2000, STEEL)
    draft.solid(lofts.rod([neck, (end, 0.014, 0.008, z + 0.026)], 8), 1100, DARK)


def tray(draft: Draft) -> None:
    depth, width, height = draft.span(0.16, 0.28), draft.span(0.24, 0.38), draft.span(0.02, 0.035)
    _square(draft, depth, width, height, 650)
    _belt(draft, depth, width, height - 0.004, height + 0.0003, SHADED)
    draft.draw(lofts.box((0, 0, _FLOOR), (depth - 0.04, width - 0.04, 0.0006), 0.015), SHADED)


def basket(draft: Draft) -> None:
    depth, width, height = draft.span(0.14, 0.22), draft.span(0.18, 0.3), draft.span(0.07, 0.13)
    _square(draft, depth, width, height, 380, Paint(_WICKER, 0.85))
    weave = Paint(_WICKER, 1.1)
    for low in np.linspace(0.004, height - 0.009, 5):
        _belt(draft, depth, width, low, low + 0.0095, weave)
    for share in np.linspace(-0.42, 0.42, 6):
        for side in (-0.5, 0.5):
            x, y, z = side * (depth - 0.005), side * (width - 0.005), height / 2
            draft.draw(lofts.box((x, share * width, z), (0.008, 0.007, height - 0.002)), SHADED)
            draft.draw(lofts.box((share * depth, y, z), (0.007, 0.008, height - 0.002)), SHADED)


def storage_bin(draft: Draft) -> None:
    depth, width, height = draft.span(0.11, 0.2), draft.span(0.15, 0.28), draft.span(0.06, 0.12)
    _square(draft, depth, width, height, 420)
    _belt(draft, depth, width, height - 0.012, height + 0.0003, SHADED)
    for side in (-0.5, 0.5):
        draft.draw(lofts.box((side * depth, 0, 0.45 * height), (0.001, 0.05, 0.022)), PAPER)
        draft.draw(lofts.box((0, side * width, height - 0.022), (0.05, 0.001, 0.012)), DARK)


KINDS = {
    "bowl": Kind(bowl, ("bowl",), stands=True, is_hollow=True, holds_water=True),
    "plate": Kind(plate, ("plate", "dish"), stands=True, is_hollow=True),
    "mug": Kind(
        mug,
        ("mug", "coffee mug", "coffee cup", "cup"),
        stands=True,
        is_hollow=True,
        holds_water=True,
    ),
    "cup": Kind(cup, ("cup", "tumbler"), stands=True, is_hollow=True, holds_water=True),
    "pot": Kind(pot, ("pot", "cooking pot"), stands=True, is_hollow=True, holds_water=True),
    "pan": Kind(pan, ("frying pan", "pan", "skillet", "frypan"), stands=True, is_hollow=True),
    "tray": Kind(tray, ("tray", "serving tray"), stands=True, is_hollow=True),
    "basket": Kind(basket, ("basket",), stands=True, is_hollow=True),
    "bin": Kind(storage_bin, ("bin", "storage bin", "container"), stands=True, is_hollow=True),
}
