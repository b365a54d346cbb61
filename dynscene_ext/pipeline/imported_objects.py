"""ARNOLD's own objects, read from its assets at the scale that an episode gives them."""

import hashlib
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
from pxr import Usd, UsdGeom

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Floats
from dynscene_ext.formats.arnold import axes, download
from dynscene_ext.formats.arnold.reading import Demonstration, Thing
from dynscene_ext.formats.arnold.rebuilding import Rebuilt, with_asset
from dynscene_ext.importers.fitting import Hints, fit
from dynscene_ext.importers.fitting.reading import UPS
from dynscene_ext.importers.fitting.source import Link, SourceFile
from dynscene_ext.importers.usd import read_source
from dynscene_ext.world.assets import Asset


class ArnoldObjects:
    """Fitting takes seconds, so an object is fitted once and then stretched to each scale."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._fitted: dict[tuple[object, ...], tuple[Asset, float]] = {}
        self._refused: dict[tuple[object, ...], str] = {}

    def put_in(self, rebuilt: Rebuilt, shown: Demonstration, unused: Counter[str]) -> Rebuilt:
        """A stand-in stays where the true object cannot be used; `unused` counts the causes."""
        for number, (thing, kind) in enumerate(zip(shown.things, shown.task.kinds, strict=True)):
            try:
                rebuilt = with_asset(rebuilt, number, *self._get(thing, kind))
            except InputError as error:
                unused[f"{thing.usd_path}: {error}"] += 1
        return rebuilt

    def _get(self, thing: Thing, kind: str) -> tuple[Asset, Floats]:
        """The object and its size."""
        if not (path := download.asset_path(self._root, thing.usd_path)):
            raise InputError(f"It is not in {self._root}.")
        if thing.scale.min() <= 0:
            raise InputError("Its scale is not above zero.")
        up = max(UPS, key=lambda name: UPS[name][2] @ thing.up)
        scale = float(thing.scale.max())
        key = (path, kind, up, *(thing.scale / scale).round(3))
        if key not in self._fitted and (*key, scale) not in self._refused:
            try:
                self._fitted[key] = _read(path, kind, thing.scale, up), scale
            except InputError as error:
                self._refused[*key, scale] = str(error)
        if key not in self._fitted:
            raise InputError(self._refused[*key, scale])
        asset, fitted_at = self._fitted[key]
        return asset, poses.as_tuple(np.multiply(asset.size, scale / fitted_at))


def _read(path: Path, kind: str, scale: Array, up: str) -> Asset:
    """ARNOLD takes the file's numbers for centimetres, and replaces its root's transform."""
    source, stage = read_source(path), Usd.Stage.Open(str(path))
    if not (root := stage.GetDefaultPrim()):
        raise InputError("It has no default prim.")
    own = np.array(UsdGeom.Xformable(root).GetLocalTransformation())[:3, :3].T
    if not np.linalg.det(own):
        raise InputError("Its root is scaled to nothing.")
    change = np.diag(scale) @ np.linalg.inv(own)
    # Its `set_joint_properties` scales a drawer's travel by a rule of its own.
    links = tuple(_changed(link, change, float(scale[0]) / 100) for link in source.links)
    asset = fit(SourceFile(links, 1 / axes.CM), kind, "", Hints(up=up)).item
    assert isinstance(asset, Asset)
    mark = hashlib.sha256(path.read_bytes() + repr((asset.size, asset.parts)).encode())
    return replace(asset, name=f"arnold_{kind}_{mark.hexdigest()[:16]}")


def _changed(link: Link, matrix: Array, slide_scale: float) -> Link:
    link = link.moved(matrix)
    if not (motion := link.motion):
        return link
    if motion.kind == "slide":
        zero = motion.zero * float(np.linalg.norm(motion.axis))
        low, high = (zero + (limit - motion.zero) * slide_scale for limit in motion.limits)
        motion = replace(motion, limits=(low, high), zero=zero)
    return replace(link, motion=replace(motion, axis=poses.normalize(motion.axis)))
