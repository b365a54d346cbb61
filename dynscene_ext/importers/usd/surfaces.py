"""A prim's geometry as coloured triangles in the stage's frame."""

from collections.abc import Iterator

import numpy as np
from pxr import Usd, UsdGeom, UsdShade

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.importers.fitting.reading import UPS
from dynscene_ext.importers.fitting.source import Piece, check_triangles, srgb
from dynscene_ext.world import meshes
from dynscene_ext.world.model import Material, Mesh, Shape
from dynscene_ext.world.slices import normals

TIME = Usd.TimeCode.EarliestTime()
_MAX_CONCAVE_CORNERS = 500
_COLOR_INPUTS = ("diffuseColor", "diffuse_color_constant", "base_color")
"""Of UsdPreviewSurface, OmniPBR and MaterialX's surfaces."""


def pieces(prim: Usd.Prim, to_stage: Array) -> Iterator[Piece]:
    """A piece for each of the prim's materials. `to_stage` is 4 x 4, for row vectors."""
    if prim.IsA(UsdGeom.Mesh):
        points, faces, polygon_of = _polygons(prim)
    else:
        mesh = _primitive(prim)
        points, faces, polygon_of = mesh.vertices, mesh.faces, np.arange(len(mesh.faces))
    left_handed = UsdGeom.Gprim(prim).GetOrientationAttr().Get() == UsdGeom.Tokens.leftHanded
    if left_handed != (np.linalg.det(to_stage[:3, :3]) < 0):
        faces = faces[:, ::-1]
    points = points @ to_stage[:3, :3] + to_stage[3, :3]
    owners, owner_of = [prim], np.zeros(len(faces), int)
    for subset in UsdShade.MaterialBindingAPI(prim).GetMaterialBindSubsets():
        owner_of[np.isin(polygon_of, subset.GetIndicesAttr().Get(TIME) or [])] = len(owners)
        owners.append(subset.GetPrim())
    for number in np.unique(owner_of):
        yield Piece.of(points, faces[owner_of == number], _material(owners[number], prim))


def _polygons(prim: Usd.Prim) -> tuple[Array, Array, Array]:
    """Points, triangles, and the polygon that each triangle is part of."""
    points, counts, corners = (
        np.array(prim.GetAttribute(name).Get(TIME) or [])
        for name in ("points", "faceVertexCounts", "faceVertexIndices")
    )
    counts, corners = counts.astype(int), corners.astype(int)
    in_range = ((corners >= 0) & (corners < len(points))).all() and (counts >= 0).all()
    if counts.sum() != len(corners) or not in_range:
        raise InputError(f"The faces of its mesh {prim.GetPath()} do not match the points.")
    fans = (counts - 2).clip(0)
    check_triangles(int(fans.sum()))
    polygon_of = np.repeat(np.arange(len(counts)), fans)
    first = (counts.cumsum() - counts)[polygon_of]
    second = first + 1 + np.arange(len(first)) - (fans.cumsum() - fans)[polygon_of]
    faces = corners[np.column_stack([first, second, second + 1])]
    points = points.astype(float).reshape(-1, 3)
    # A fan from the first corner folds over where a polygon is concave.
    areas, whole = normals(points[faces]), np.zeros((len(counts), 3))
    np.add.at(whole, polygon_of, areas)
    facing = (areas * whole[polygon_of]).sum(1)
    for polygon in np.unique(polygon_of[facing < -1e-6 * (whole[polygon_of] ** 2).sum(1)]):
        row, count = np.searchsorted(polygon_of, polygon), counts[polygon]
        if count > _MAX_CONCAVE_CORNERS:
            raise InputError(f"{prim.GetPath()} has a face with {count} corners; triangulate it.")
        ring = corners[first[row] : first[row] + count]
        faces[row : row + count - 2] = list(_ears(points, ring, whole[polygon]))
    return points, faces, polygon_of


def _ears(points: Array, ring: Array, normal: Array) -> Iterator[Array]:
    """The triangles of a polygon, cut off one corner at a time."""
    while len(ring) >= 3:
        ears = np.column_stack([np.roll(ring, 1), ring, np.roll(ring, -1)])
        chosen = 0
        for index in np.flatnonzero(normals(points[ears]) @ normal > 0).tolist():
            ear = points[ears[index]]
            inward = np.cross(normal, np.roll(ear, -1, 0) - ear)
            others = points[np.setdiff1d(ring, ears[index])]
            if not (((others[:, None] - ear) * inward).sum(-1) >= 0).all(1).any():
                chosen = index
                break
        yield ears[chosen]
        ring = np.delete(ring, chosen)


def _primitive(prim: Usd.Prim) -> Mesh:
    def value(name: str) -> float:
        return float(prim.GetAttribute(name).Get(TIME))

    kind = prim.GetTypeName()
    if kind == "Cube":
        return meshes.triangulate(Shape("box", (value("size"),) * 3))
    if kind == "Sphere":
        return meshes.triangulate(Shape("sphere", (2 * value("radius"),) * 3))
    if kind == "Plane":
        mesh = meshes.triangulate(Shape("plane", (value("width"), value("length"), 0)))
    elif kind == "Cone":
        half = value("height") / 2
        mesh = meshes.lathe([(0, -half), (value("radius"), -half), (0, half)])
    elif kind in ("Cylinder", "Capsule"):
        width = 2 * value("radius")
        size = (width, width, value("height") + width * (kind == "Capsule"))
        mesh = meshes.triangulate(Shape("capsule" if kind == "Capsule" else "cylinder", size))
    else:
        raise InputError(f"{prim.GetPath()} is a {kind}; convert it to a mesh.")
    return Mesh(mesh.vertices @ UPS[prim.GetAttribute("axis").Get().lower()], mesh.faces)


def _material(owner: Usd.Prim, prim: Usd.Prim) -> Material:
    """The bound material's plain colour, or else the display colour. Textures are not read."""
    bound, _ = UsdShade.MaterialBindingAPI(owner).ComputeBoundMaterial()
    shaders = Usd.PrimRange(bound.GetPrim(), Usd.TraverseInstanceProxies()) if bound else ()
    for shader in shaders:
        for name in _COLOR_INPUTS:
            color = shader.GetAttribute(f"inputs:{name}")
            if color and not color.HasAuthoredConnections() and np.shape(color.Get(TIME)) == (3,):
                return Material(srgb(color.Get(TIME)))
    shown = UsdGeom.PrimvarsAPI(prim).FindPrimvarWithInheritance("displayColor").Get(TIME)
    return Material(srgb(np.mean(shown, 0))) if shown else Material()
