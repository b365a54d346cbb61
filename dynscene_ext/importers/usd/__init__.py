"""Reads users' own objects and rooms from USD files."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from pxr import Sdf, Tf, Usd, UsdGeom, UsdPhysics, UsdUtils

from dynscene_ext.core.errors import InputError
from dynscene_ext.importers.fitting.source import Link, Piece, SourceFile, check_triangles
from dynscene_ext.importers.images import Textures
from dynscene_ext.importers.usd import surfaces
from dynscene_ext.importers.usd.joints import WORLD, Mechanism

SUFFIXES = (".usd", ".usda", ".usdc", ".usdz")
_MAX_PRIMS = 200_000


def read_source(path: Path) -> SourceFile:
    """The visible surfaces of a stage, in its own units, grouped by the joints that move them."""
    # While it lives, USD prints no warnings: a room scan has one for every material binding.
    _quiet = UsdUtils.CoalescingDiagnosticDelegate()
    stage, transforms = _open(path), UsdGeom.XformCache(surfaces.TIME)
    prims = list(_prims(stage))
    mechanism, triangles = Mechanism(prims, transforms), 0
    textures = Textures()
    pieces: dict[Sdf.Path, list[Piece]] = {WORLD: []}
    masses: dict[Sdf.Path, float] = defaultdict(float)
    for prim in prims:
        link = mechanism.link_of(prim.GetPath())
        if prim.HasAPI(UsdPhysics.RigidBodyAPI) and prim.HasAPI(UsdPhysics.MassAPI):
            mass = UsdPhysics.MassAPI(prim).GetMassAttr().Get()
            masses[link] += mass * UsdPhysics.GetStageKilogramsPerUnit(stage)
        if _is_drawn(prim):
            if prim.IsA(UsdGeom.PointInstancer):
                raise InputError(f"{prim.GetPath()} is a PointInstancer; convert it to meshes.")
            to_stage = np.array(transforms.GetLocalToWorldTransform(prim))
            for piece in surfaces.pieces(prim, to_stage, textures):
                pieces.setdefault(link, []).append(piece)
                triangles += len(piece.mesh.faces)
            check_triangles(triangles)
    links = tuple(
        Link(at.name, tuple(own), mechanism.motions.get(at), masses[at] if masses[at] > 0 else None)
        for at, own in pieces.items()
    )
    states = stage.HasAuthoredMetadata
    unit = UsdGeom.GetStageMetersPerUnit(stage) if states("metersPerUnit") else None
    up = UsdGeom.GetStageUpAxis(stage).lower() if states("upAxis") else None
    return SourceFile(links, unit, up, tuple(textures.notes))


def _open(path: Path) -> Usd.Stage:
    try:
        stage = Usd.Stage.Open(str(path))
        stage.Reload()  # USD keeps the layers of a file that this process has opened before
    except Tf.ErrorException as error:
        cause = str(error.args[0].commentary).strip().splitlines()[0]
        raise InputError(f"USD cannot open it ({cause}).") from error
    for layer in stage.GetUsedLayers():
        for name in layer.subLayerPaths:
            if not Sdf.Layer.FindRelativeToLayer(layer, name):
                raise InputError(f"Part of it is missing: the sublayer {name}.")
    return stage


def _prims(stage: Usd.Stage) -> Iterator[Usd.Prim]:
    for count, prim in enumerate(stage.Traverse(Usd.TraverseInstanceProxies())):
        if count == _MAX_PRIMS:
            raise InputError(f"It has over {_MAX_PRIMS:,} prims; keep only what is needed.")
        if errors := prim.GetPrimIndex().localErrors:
            raise InputError(f"Part of it is missing: {str(errors[0]).strip()}")
        yield prim


def _is_drawn(prim: Usd.Prim) -> bool:
    if not (prim.IsA(UsdGeom.Gprim) or prim.IsA(UsdGeom.PointInstancer)):
        return False
    if prim.IsA(UsdGeom.Curves) or prim.IsA(UsdGeom.Points):
        return False
    image = UsdGeom.Imageable(prim)
    visible = image.ComputeVisibility(surfaces.TIME) != UsdGeom.Tokens.invisible
    return visible and image.ComputePurpose() in (UsdGeom.Tokens.default_, UsdGeom.Tokens.render)
