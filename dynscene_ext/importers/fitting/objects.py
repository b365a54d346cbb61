"""Any loose thing: its colliders, its mass, its right way up and its words."""

from dataclasses import replace

import numpy as np
import trimesh
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.geometry.heights import height_map
from dynscene_ext.importers.fitting import feet, hues, hulls
from dynscene_ext.importers.fitting.decimation import decimated, simplified
from dynscene_ext.importers.fitting.hollows import Inside, inside_of, seen_from_above
from dynscene_ext.importers.fitting.hulls import Hull
from dynscene_ext.importers.fitting.names import nouns_and_colors
from dynscene_ext.importers.fitting.source import Link, joined
from dynscene_ext.importers.fitting.standing import standing
from dynscene_ext.importers.fitting.staves import staves
from dynscene_ext.world.assets import OBJECT, WHOLE, Asset
from dynscene_ext.world.model import Body, Inertia, Mesh, Part, Shape
from dynscene_ext.world.slices import about_z, cm

_DRAWN, _FITTED = 2500, 16_000
"""Triangles."""
_FRICTION = 0.7
_DENSITY = 600
"""Between an empty box and a full can, in kilograms per cubic metre."""
_HEAVIEST = 50.0
_THINNEST = 0.001
_SOLID_PIECES, _LENGTH_A_PIECE = (4, 12), 0.015
"""The most pieces for a small and a large thing that is no vessel."""
_SOLID_GAPS, _HOLLOW_GAP = (0.003, 0.006), 0.0005
"""How far a collider may stand off the surface: for a thin and a thick thing, and a vessel."""
_SOLE = 0.0012
"""What is this near the floor is made flat, since a scan's bumpy base would rock."""


def loose_object(names: str, links: list[Link], mass: float | None) -> tuple[Asset, list[str]]:
    nouns, colors = nouns_and_colors(names)
    link = _squared(joined(links))
    surface = simplified(link.surface, _FITTED)
    if not hulls.solid(surface.vertices) or np.ptp(link.bounds, axis=0).min() < _THINNEST:
        raise InputError(f"It is thinner than {cm(_THINNEST)}.")
    opening = inside_of(seen_from_above(surface))
    pieces = _pieces(surface, opening)

    _, center, _ = hulls.mass_properties(pieces)
    down = feet.settled_down(surface.vertices, center)
    turn = poses.matrix(poses.turn_between(down, -np.array(poses.Z)))
    points = surface.vertices @ turn.T
    stands, notes = standing(nouns, points, down, opening is not None, len(pieces) == 1)
    if stands:
        lift = -points[:, 2].min() * np.array(poses.Z)
        pieces = _on_sole(_moved(pieces, turn, lift), feet.sole(points + lift, _SOLE))
        link = link.moved(turn, lift)
    else:
        pieces = [hulls.hull_of(piece.points) for piece in pieces]
        lift = -_bounds(pieces)[0] * poses.Z
        pieces, link = _moved(pieces, by=lift), link.moved(by=lift)

    inside = inside_of(height_map(_bare(pieces))) if stands else None
    hollow, axis, cavity = inside or (None, None, None)
    middle = _bounds(pieces).mean(0)[:2] if axis is None else axis
    shift = -np.append(middle, 0)
    pieces, link = _moved(pieces, by=shift), link.moved(by=shift)
    if hollow:
        outline = (hollow.outline + shift[:2]).round(5)
        hollow = replace(hollow, outline=tuple(map(poses.as_tuple, outline)))

    if not (mass := mass or link.mass):
        mass = round(_DENSITY * hulls.mass_properties(pieces)[0], 6)
        notes.append(
            f"Its mass is estimated from its volume, at {_DENSITY} kg/m³; --mass corrects it."
        )
    if mass > _HEAVIEST:
        raise InputError(f"It weighs {mass:.3g} kg; correct that with --mass, in kilograms.")
    bounds = _bounds(pieces).round(6)
    size = poses.as_tuple(np.ptp(bounds, axis=0))
    shapes = (*decimated(link, _DRAWN).drawn(), *map(_collider, pieces))
    asset = Asset(
        nouns[0],
        OBJECT,
        size,
        (Body(OBJECT, shapes, free=True, inertia=_inertia(pieces, mass)),),
        (Part(WHOLE, OBJECT, poses.as_tuple(bounds.mean(0)), size),),
        traits=colors or tuple(word for word in hues.color_words(link) if word not in nouns),
        cavity=cavity,
        nouns=nouns,
        stands=stands,
        hollow=hollow,
    )
    return asset, notes


def _squared(link: Link) -> Link:
    """On z = 0, and turned about z into its smallest box unless it is round or square already."""
    link = link.moved(by=-np.append(link.bounds.mean(0)[:2], link.bounds[0, 2]))
    placing, sides = trimesh.bounds.oriented_bounds_2D(link.surface.vertices[:, :2])
    if sides.prod() > 0.98 * np.ptp(link.bounds, axis=0)[:2].prod():
        return link
    heading = np.arctan2(placing[1, 0], placing[0, 0])
    return link.moved(about_z((heading + np.pi / 4) % (np.pi / 2) - np.pi / 4))


def _pieces(surface: Mesh, opening: Inside | None) -> list[Hull]:
    if opening and opening.axis is not None:
        axis = np.append(opening.axis, 0)
        return _moved(staves(Mesh(surface.vertices - axis, surface.faces), opening.hollow), by=axis)
    is_convex = not opening and hulls.is_nearly_convex(surface)
    if is_convex or not (pieces := hulls.decomposed(surface)):
        return [ConvexHull(surface.vertices)]
    if opening:
        return hulls.merged(pieces, _HOLLOW_GAP, hulls.PIECES)
    sides = np.ptp(surface.vertices, axis=0)
    gap = float(np.clip(0.09 * sides.min(), *_SOLID_GAPS))
    most = int(np.clip(sides.max() / _LENGTH_A_PIECE, *_SOLID_PIECES))
    few = hulls.merged(pieces, gap, most)
    return few if len(few) > 1 else [ConvexHull(surface.vertices)]


def _on_sole(pieces: list[Hull], sole: Array) -> list[Hull]:
    """Each corner of the sole joins the nearest piece, and nothing reaches below it."""
    gaps = [(sole @ p.equations[:, :3].T + p.equations[:, 3]).max(1) for p in pieces]
    owners, made = np.argmin(gaps, 0), []
    for number, piece in enumerate(pieces):
        own, points = sole[owners == number], piece.points[piece.vertices]
        points[:, 2] = points[:, 2].clip(0)
        if hulls.solid(points := np.vstack([points, own])):
            made.append(hulls.hull_of(points, own))
    return made


def _moved(pieces: list[Hull], turn: Array | None = None, by: Array | float = 0.0) -> list[Hull]:
    corners = (piece.points[piece.vertices] for piece in pieces)
    return [ConvexHull((points if turn is None else points @ turn.T) + by) for points in corners]


def _bounds(pieces: list[Hull]) -> Array:
    points = np.vstack([piece.points for piece in pieces])
    return np.array([points.min(0), points.max(0)])


def _collider(piece: Hull) -> Shape:
    mesh = hulls.mesh_of(ConvexHull(piece.points[piece.vertices].round(6) + 0.0))
    return Shape("mesh", (1.0, 1.0, 1.0), friction=_FRICTION, mesh=mesh)


def _bare(pieces: list[Hull]) -> Asset:
    """Enough of an asset to measure."""
    return Asset("", OBJECT, (), (Body(OBJECT, tuple(map(_collider, pieces))),), ())


def _inertia(pieces: list[Hull], mass: float) -> Inertia:
    volume, center, tensor = hulls.mass_properties(pieces)
    moments, axes = np.linalg.eigh(tensor * mass / volume)
    turn = Rotation.from_matrix(axes * np.linalg.det(axes)).as_quat(scalar_first=True)
    return Inertia(float(mass), poses.as_tuple(poses.pose(center, turn)), poses.as_tuple(moments))
