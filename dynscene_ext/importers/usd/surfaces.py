"""A prim's geometry as coloured triangles in the stage's frame."""

from collections.abc import Iterator

import numpy as np
from pxr import Usd, UsdGeom, UsdShade

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.importers.fitting.reading import UPS
from dynscene_ext.importers.fitting.source import Piece, check_triangles
from dynscene_ext.importers.images import Textures
from dynscene_ext.importers.usd.materials import TIME, Look, look_of
from dynscene_ext.world import meshes
from dynscene_ext.world.model import Mesh, Shape
from dynscene_ext.world.slices import normals

_MAX_CONCAVE_CORNERS = 500


def pieces(prim: Usd.Prim, to_stage: Array, textures: Textures) -> Iterator[Piece]:
    """A piece for each of the prim's materials. `to_stage` is 4 x 4, for row vectors."""
    if prim.IsA(UsdGeom.Mesh):
        points, faces, slots, polygon_of = _polygons(prim)
    else:
        mesh = _primitive(prim)
        points, faces, polygon_of = mesh.vertices, mesh.faces, np.arange(len(mesh.faces))
        slots = faces
    left_handed = UsdGeom.Gprim(prim).GetOrientationAttr().Get() == UsdGeom.Tokens.leftHanded
    if left_handed != (np.linalg.det(to_stage[:3, :3]) < 0):
        faces, slots = faces[:, ::-1], slots[:, ::-1]
    points = points @ to_stage[:3, :3] + to_stage[3, :3]
    owners, owner_of = [prim], np.zeros(len(faces), int)
    for subset in UsdShade.MaterialBindingAPI(prim).GetMaterialBindSubsets():
        owner_of[np.isin(polygon_of, subset.GetIndicesAttr().Get(TIME) or [])] = len(owners)
        owners.append(subset.GetPrim())
    for number in np.unique(owner_of):
        look, is_own = look_of(owners[number], prim, textures), owner_of == number
        uvs = _uvs(prim, look, faces[is_own], slots[is_own]) if look.image else None
        if look.image and uvs is None:
            textures.miss(f"on {prim.GetPath()}", "has no coordinates")
        yield Piece.of(points, faces[is_own], look.material, uvs).painted(look.image)


def _polygons(prim: Usd.Prim) -> tuple[Array, Array, Array, Array]:
    """Points, triangles, their places among the indices, and the polygon that each is part of."""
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
    slots = np.column_stack([first, second, second + 1])
    faces = corners[slots]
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
        rows = slice(row, row + count - 2)
        faces[rows] = list(_ears(points, ring, whole[polygon]))
        slots[rows] = first[row] + (faces[rows, :, None] == ring).argmax(2)
    return points, faces, slots, polygon_of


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


def _uvs(prim: Usd.Prim, look: Look, faces: Array, slots: Array) -> Array | None:
    """At each corner. `slots` are the corners' places in the mesh's list of indices."""
    primvars = UsdGeom.PrimvarsAPI(prim)
    named = map(primvars.FindPrimvarWithInheritance, (look.primvar, "st", "st0", "st_0", "UVMap"))
    if not (primvar := next((one for one in named if one and one.HasValue()), None)):
        return None
    values = np.array(primvar.ComputeFlattened(TIME) or [], float)
    at = slots if primvar.GetInterpolation() == UsdGeom.Tokens.faceVarying else faces
    if values.ndim != 2 or at.max() >= len(values):
        return None
    return values[at, :2] @ look.placing[:2] + look.placing[2]
