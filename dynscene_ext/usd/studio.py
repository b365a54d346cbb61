"""An episode alone in the open stage, posed by hand for RTX to photograph.

It all lies in a sublayer of the session layer, so that the user's own layers are not touched.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from pxr import Gf, Sdf, Usd, UsdGeom

from dynscene_ext.usd import specs
from dynscene_ext.usd.readback import groups, particle_positions
from dynscene_ext.usd.spawn import add_reference, open_layer, stage_units

_PATH = Sdf.Path("/DynSceneStudio")
_OPERATION = "xformOp:transform:studio"


class Studio:
    def __init__(self, stage: Usd.Stage, layer: Sdf.Layer) -> None:
        self._stage, self._layer, self._file = stage, layer, Path()
        self._length = stage_units(stage).length

    def pose(self, file: Path, bodies: Mapping[str, ArrayLike], water: ArrayLike | None) -> None:
        """Show an export that is in the stage's units, with world poses and particles in metres."""
        if file != self._file:
            self._set_up(file)
        root, cache = self._stage.GetPrimAtPath(_PATH), UsdGeom.XformCache()
        with Usd.EditContext(self._stage, self._layer):
            for group in groups(root):
                into_group = cache.ComputeRelativeTransform(group, root)[0].GetInverse()
                for body in filter(lambda prim: prim.GetName() in bodies, group.GetChildren()):
                    matrix = self._matrix(bodies[body.GetName()]) * into_group
                    body.CreateAttribute(_OPERATION, specs.Types.Matrix4d, False).Set(matrix)
                    UsdGeom.Xformable(body).GetXformOpOrderAttr().Set([_OPERATION])
            if water is not None and (positions := particle_positions(root)):
                frame = cache.ComputeRelativeTransform(positions.GetPrim(), root)[0]
                into_prim = np.array(frame.GetInverse())
                points = np.multiply(water, self._length) @ into_prim[:3, :3] + into_prim[3, :3]
                positions.Set(specs.vectors(points))
                extent = specs.vectors(np.array([points.min(0), points.max(0)]))
                UsdGeom.Boundable(positions.GetPrim()).GetExtentAttr().Set(extent)

    def camera(self, body: str, name: str) -> Sdf.Path:
        return _PATH.AppendPath(f"Robot/{body}/camera_{name}")

    def _set_up(self, file: Path) -> None:
        self._source, self._file = open_layer(file), file
        self._layer.Clear()
        others = [prim.GetPath() for prim in self._stage.GetPseudoRoot().GetChildren()]
        with Sdf.ChangeBlock():
            for path in others:
                hidden = Sdf.CreatePrimInLayer(self._layer, path)
                specs.put(hidden, "visibility", specs.Types.Token, UsdGeom.Tokens.invisible)
            add_reference(self._stage, self._layer, _PATH, file, "replay")

    def _matrix(self, pose: ArrayLike) -> Gf.Matrix4d:
        x, y, z, *turn = np.asarray(pose, float).tolist()
        position = Gf.Vec3d(x, y, z) * self._length
        return Gf.Matrix4d().SetRotate(Gf.Quatd(*turn)).SetTranslateOnly(position)


@contextmanager
def studio(stage: Usd.Stage) -> Iterator[Studio]:
    layer, session = Sdf.Layer.CreateAnonymous("dynscene-studio"), stage.GetSessionLayer()
    session.subLayerPaths.insert(0, layer.identifier)
    try:
        yield Studio(stage, layer)
    finally:
        session.subLayerPaths.remove(layer.identifier)
