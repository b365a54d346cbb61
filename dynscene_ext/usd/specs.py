"""Writing straight into a layer, which skips the recomposition that a stage does on each edit."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from pxr import Gf, Sdf, Tf, Vt

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.world.meshes import corner_normals
from dynscene_ext.world.model import Mesh

Types = Sdf.ValueTypeNames


@dataclass(frozen=True)
class Units:
    """How many of the stage's units make a metre and a kilogram."""

    length: float = 1.0
    mass: float = 1.0


def define(parent: Any, name: str, kind: str = "") -> Sdf.PrimSpec:
    return Sdf.PrimSpec(parent, Tf.MakeValidIdentifier(name), Sdf.SpecifierDef, kind)


def over(parent: Sdf.PrimSpec, *names: str) -> Sdf.PrimSpec:
    """The spec at `names` below `parent`, for opinions on a prim that is defined elsewhere."""
    for name in map(Tf.MakeValidIdentifier, names):
        parent = parent.nameChildren.get(name) or Sdf.PrimSpec(parent, name, Sdf.SpecifierOver)
    return parent


def apply(prim: Sdf.PrimSpec, *schemas: str) -> None:
    """By name, so that PhysX's schemas need not be installed."""
    applied = [*prim.GetInfo("apiSchemas").prependedItems, *schemas]
    prim.SetInfo("apiSchemas", Sdf.TokenListOp.Create(prependedItems=applied))


def put(
    prim: Sdf.PrimSpec, name: str, kind: Any, value: Any = None, uniform: bool = False
) -> Sdf.AttributeSpec:
    variability = Sdf.VariabilityUniform if uniform else Sdf.VariabilityVarying
    attribute = Sdf.AttributeSpec(prim, name, kind, variability)
    if value is not None:
        attribute.default = value
    return attribute


def put_floats(prim: Sdf.PrimSpec, prefix: str, **values: float) -> None:
    for name, value in values.items():
        put(prim, f"{prefix}:{name}", Types.Float, float(value))


def put_token(prim: Sdf.PrimSpec, name: str, value: str) -> None:
    put(prim, name, Types.Token, value, uniform=True)


def relate(prim: Sdf.PrimSpec, name: str, *targets: Sdf.PrimSpec) -> None:
    paths = [target.path.StripAllVariantSelections() for target in targets]
    Sdf.RelationshipSpec(prim, name, custom=False).targetPathList.explicitItems = paths


def bind(prim: Sdf.PrimSpec, material: Sdf.PrimSpec, binding: str = "material:binding") -> None:
    apply(prim, "MaterialBindingAPI")
    relate(prim, binding, material)


def vector(values: ArrayLike, scale: float = 1.0) -> Gf.Vec3f:
    return Gf.Vec3f(*np.multiply(values, scale, dtype=float).tolist())


def quaternion(values: ArrayLike) -> Gf.Quatf:
    return Gf.Quatf(*np.asarray(values, float).tolist())


def vectors(values: Array) -> Vt.Vec3fArray:
    return Vt.Vec3fArray.FromNumpy(np.ascontiguousarray(values.reshape(-1, 3), np.float32))


def place(prim: Sdf.PrimSpec, pose: ArrayLike, units: Units, scale: ArrayLike = (1, 1, 1)) -> None:
    """Translate, orient, scale: the operations that PhysX and the viewport's gizmo write to."""
    pose = np.asarray(pose, float)
    put(prim, "xformOp:translate", Types.Double3, Gf.Vec3d(*(pose[:3] * units.length).tolist()))
    put(prim, "xformOp:orient", Types.Quatd, Gf.Quatd(*poses.normalize(pose[3:]).tolist()))
    put(prim, "xformOp:scale", Types.Float3, vector(scale))
    order = ["xformOp:translate", "xformOp:orient", "xformOp:scale"]
    put(prim, "xformOpOrder", Types.TokenArray, order, uniform=True)


def put_triangles(prim: Sdf.PrimSpec, mesh: Mesh, units: Units) -> None:
    points, faces = mesh.vertices * units.length, mesh.faces
    counts, indices = np.full(len(faces), 3, np.int32), faces.astype(np.int32).ravel()
    put(prim, "points", Types.Point3fArray, vectors(points))
    put(prim, "faceVertexCounts", Types.IntArray, Vt.IntArray.FromNumpy(counts))
    put(prim, "faceVertexIndices", Types.IntArray, Vt.IntArray.FromNumpy(indices))
    put(prim, "extent", Types.Float3Array, vectors(np.array([points.min(0), points.max(0)])))
    put_token(prim, "subdivisionScheme", "none")
    normals = put(prim, "normals", Types.Normal3fArray, vectors(corner_normals(mesh)))
    normals.SetInfo("interpolation", "faceVarying")
