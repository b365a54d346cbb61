"""Bottles and cups: where the gripper takes them, and what a cup holds."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.importers.fitting import stacks
from dynscene_ext.importers.fitting.source import Link, joined
from dynscene_ext.importers.fitting.stacks import Band
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.model import Body, Cavity, Inertia, Part, Shape
from dynscene_ext.world.procedural.pieces import slab
from dynscene_ext.world.robots import panda
from dynscene_ext.world.slices import about_z, cm, heights_over, outline

SPAN = panda().gripper.span - 0.005
"""The widest thing that the open fingers pass on both sides."""
_PAYLOAD = 3.0
_NECK, _COLLAR = 0.032, 0.028
"""How much of the top the fingers take, as on the shipped bottles and cups."""
_BOTTLE_DENSITY, _CUP_DENSITY = 475, 1200
_OFF_CONE = 0.15
"""How far a cup's inside may be from a cone, as a share of its widest radius."""
_STANDS_OUT = 0.005


def stands_like_bottle(link: Link) -> bool:
    (*_, low), (*_, high) = link.bounds
    tenth = (high - low) / 10
    top, foot = (stacks.band(link.triangles, z, z + tenth).sides for z in (high - tenth, low))
    return bool(np.ptp(link.bounds, axis=0).argmax() == 2 and top.prod() < 0.7 * foot.prod())


def stands_like_cup(link: Link) -> bool:
    low, high = link.bounds[:, 2]
    floor = heights_over(link.triangles, _rim(link).center)
    return bool(len(floor) and floor.max() < 0.7 * high + 0.3 * low and _rim(link).is_round)


def bottle(name: str, links: list[Link], mass: float | None) -> tuple[Asset, list[str]]:
    link = _thin_side_first(joined(links))
    link = link.moved(by=-np.append(link.bounds.mean(0)[:2], link.bounds[0, 2]))
    height = float(link.bounds[1, 2])
    if np.ptp(link.bounds, axis=0).argmax() != 2:
        raise InputError("It is wider than it is tall; if it is lying down, give --up.")
    thin = stacks.layers(link.triangles, height)
    bands = stacks.stack(thin)
    neck = stacks.band(link.triangles, height - _NECK, height)
    if (across := 2 * neck.radii.max()) > SPAN:
        raise InputError(_too_wide("top", across))
    volumes = [layer.volume for layer in thin]
    middle = float(np.average([(b.low + b.high) / 2 for b in thin], weights=volumes))
    size = (*poses.as_tuple(stacks.merged(bands).sides), height)
    mass = _carried(mass or link.mass or _BOTTLE_DENSITY * sum(volumes))
    inertia = Inertia.of_box(mass, (0, 0, middle), (0.87 * size[0], 0.87 * size[1], 2 * middle))
    body = Body("bottle", _shapes(link, bands), free=True, inertia=inertia)

    anchor = (*poses.as_tuple(neck.center), height - _NECK / 2)
    parts, notes = [Part("neck", "bottle", anchor, (*poses.as_tuple(neck.sides), _NECK))], []
    resting = [item for item in bands if item.reach[0] > size[0] / 2 - 2e-4]
    if size[1] > SPAN:
        notes.append(f"Not for reorienting. {_too_wide('body', size[1])}")
    elif not (resting and resting[0].low < middle < resting[-1].high):
        notes.append("Not for reorienting. It tapers, so it would not lie level.")
    else:
        parts.append(Part("body", "bottle", (0, 0, middle), (*size[:2], resting[-1].high)))
    words = link.color_words()
    return Asset(name, "bottle", size, (body,), tuple(parts), round=True, traits=words), notes


def cup(name: str, links: list[Link], mass: float | None) -> tuple[Asset, list[str]]:
    asset = _vessel(name, "cup", joined(links), mass)
    if asset.size[0] > SPAN:
        raise InputError(
            f"{_too_wide('body', asset.size[0])} Add it as a beaker, to be poured into."
        )
    return asset, []


def beaker(name: str, links: list[Link], mass: float | None) -> tuple[Asset, list[str]]:
    return _vessel(name, "beaker", joined(links), mass), []


def _vessel(name: str, kind: str, link: Link, mass: float | None) -> Asset:
    rim = _rim(link)
    if not rim.is_round:
        raise InputError("Its rim is not round, and water is simulated only in round cups.")
    link = link.moved(by=-np.append(rim.center, link.bounds[0, 2]))
    points = link.triangles.reshape(-1, 3)
    x, y, _ = points[np.hypot(*points[:, :2].T).argmax()]
    height = float(link.bounds[1, 2])
    # A handle adds to the reach on its own side only, so the least reach is the wall's.
    walls = [
        Band(layer.low, layer.high, np.full_like(layer.reach, max(layer.reach.min(), 0)))
        for layer in stacks.layers(link.triangles, height)
    ]
    bands = stacks.stack(walls)
    width = float(stacks.merged(bands).sides[0])
    has_handle = bool(np.hypot(x, y) > width / 2 + _STANDS_OUT)
    if has_handle:
        link = link.moved(about_z(np.pi - np.arctan2(y, x)))
    shapes = _shapes(link, bands)
    if has_handle:
        handle = outline(link.triangles, 0, -np.inf, -width / 2 - stacks.STEP).reshape(-1, 3)
        shapes += (slab(handle.min(0), (-width / 2, *handle.max(0)[1:]), None),)
    cavity = _cavity(link.triangles, height)
    mass = mass or link.mass or _CUP_DENSITY * sum(wall.volume for wall in walls)
    sides = (0.95 * width, 0.95 * width, height)
    inertia = Inertia.of_box(
        _carried(mass) if kind == "cup" else mass, (0, 0, 0.45 * height), sides
    )
    grip = Part("rim", kind, (0, 0, height - _COLLAR / 2), (width, width, _COLLAR))
    return Asset(
        name,
        kind,
        (width, width, height),
        (Body(kind, shapes, free=True, inertia=inertia),),
        (grip,),
        round=True,
        traits=link.color_words() + ("mug",) * (has_handle and kind == "cup"),
        cavity=cavity,
    )


def _rim(link: Link) -> Band:
    low, high = link.bounds[:, 2]
    return stacks.band(link.triangles, high - 0.02 * (high - low), high)


def _cavity(triangles: Array, height: float) -> Cavity:
    floor = heights_over(triangles, np.zeros(2))
    if not len(floor):
        raise InputError("It has no bottom to hold water; if it is lying down, give --up.")
    bottom = float(floor.max())
    if height - bottom < max(0.02, height / 4):
        raise InputError("It is not open at the top; if it is upside down, give --up.")
    levels = np.linspace(0.15, 0.95, 17)
    cuts = (stacks.section(triangles, z, z) for z in bottom + levels * (height - bottom))
    radii = np.array([np.hypot(*cut.T).min() if len(cut) else 0.0 for cut in cuts])
    flare, foot = np.polyfit(levels, radii, 1)
    if (off := np.abs(foot + flare * levels - radii).max()) > _OFF_CONE * radii.max() or foot <= 0:
        raise InputError(
            f"Its inside is {cm(off)} from the nearest cut-off cone, the only shape in which "
            "water is simulated."
        )
    return Cavity(bottom, height, float(foot), float(foot + flare))


def _thin_side_first(link: Link) -> Link:
    """A flat bottle is turned so that it lies on its broad side."""
    angles, points = np.radians(np.arange(-90, 90)), link.triangles.reshape(-1, 3)
    widths = np.array([np.ptp(points @ (np.cos(a), np.sin(a), 0)) for a in angles])
    flat = widths.min() < 0.95 * widths.max()
    return link.moved(about_z(-angles[widths.round(6).argmin()])) if flat else link


def _shapes(link: Link, bands: list[Band]) -> tuple[Shape, ...]:
    return (*link.drawn(), *(item.collider() for item in bands))


def _carried(mass: float) -> float:
    if mass > _PAYLOAD:
        raise InputError(
            f"It weighs {mass:.3g} kg, and the arm carries {_PAYLOAD:g} kg; correct it with --mass."
        )
    return float(mass)


def _too_wide(what: str, width: float) -> str:
    return f"Its {what} is {cm(width)} across, and the gripper takes at most {cm(SPAN)}."
