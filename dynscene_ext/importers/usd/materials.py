"""What a prim's material shows: a plain colour, or an image."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pxr import Ar, Sdf, Usd, UsdGeom, UsdShade

from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Floats
from dynscene_ext.importers import images
from dynscene_ext.importers.fitting.source import srgb
from dynscene_ext.world.model import Material

TIME = Usd.TimeCode.EarliestTime()
_COLOR_INPUTS = ("diffuseColor", "diffuse_color_constant", "base_color")
"""Of UsdPreviewSurface, OmniPBR and MaterialX's surfaces."""


class Look(NamedTuple):
    material: Material
    image: bytes | None = None
    primvar: str = "st"
    """Holds the coordinates of the image."""
    placing: Array = np.eye(3, 2)
    """Takes (u, v, 1) to where the image is read."""


def look_of(owner: Usd.Prim, prim: Usd.Prim, textures: images.Textures) -> Look:
    """That of the material bound to `owner`, or else the display colour of `prim`."""
    bound, _ = UsdShade.MaterialBindingAPI(owner).ComputeBoundMaterial()
    shaders = list(Usd.PrimRange(bound.GetPrim(), Usd.TraverseInstanceProxies())) if bound else []
    plain = _plain(shaders, prim)
    for shader in shaders:
        if _is_file(file := _producer(shader, "diffuse_texture")):
            return Look(plain, _image(file, textures))
        for name in _COLOR_INPUTS:
            if (node := _source(shader, name)) and _is_file(file := _producer(node, "file")):
                tint = srgb(np.ravel(_value(node, "scale") or (1, 1, 1))[:3])
                return Look(plain, _image(file, textures, tint), *_coordinates(node))
    return Look(plain)


def _plain(shaders: list[Usd.Prim], prim: Usd.Prim) -> Material:
    for shader in shaders:
        for name in _COLOR_INPUTS:
            color = shader.GetAttribute(f"inputs:{name}")
            if color and not color.HasAuthoredConnections() and np.shape(color.Get(TIME)) == (3,):
                return Material(srgb(color.Get(TIME)))
    shown = UsdGeom.PrimvarsAPI(prim).FindPrimvarWithInheritance("displayColor").Get(TIME)
    return Material(srgb(np.mean(shown, 0))) if shown else Material()


def _coordinates(texture: Usd.Prim) -> tuple[str, Array]:
    node, placing = _source(texture, "st"), np.eye(3, 2)
    if node and UsdShade.Shader(node).GetIdAttr().Get() == "UsdTransform2d":
        angle = np.radians(_value(node, "rotation") or 0)
        turn = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
        scale, shift = _value(node, "scale") or (1, 1), _value(node, "translation") or (0, 0)
        node, placing = _source(node, "in"), np.vstack([np.diag(scale) @ turn, shift])
    return str((node and _value(node, "varname")) or "st"), placing


def _producer(shader: Usd.Prim, name: str) -> Usd.Attribute | None:
    """What an input's connections lead to, through any of the material's own inputs."""
    given = UsdShade.Shader(shader).GetInput(name)
    return next(iter(given.GetValueProducingAttributes()), None) if given else None


def _source(shader: Usd.Prim, name: str) -> Usd.Prim | None:
    producer = _producer(shader, name)
    return producer.GetPrim() if producer and UsdShade.Output.IsOutput(producer) else None


def _value(shader: Usd.Prim, name: str) -> Any:
    producer = _producer(shader, name)
    return producer.Get(TIME) if producer else None


def _is_file(attribute: Usd.Attribute | None) -> bool:
    value = attribute.Get(TIME) if attribute else None
    return isinstance(value, Sdf.AssetPath) and bool(value.path)


def _image(
    file: Usd.Attribute, textures: images.Textures, tint: Floats = (1, 1, 1)
) -> bytes | None:
    layer, address = file.GetPropertyStack(TIME)[0].layer, file.Get(TIME)
    if not (images.is_image(address.path) and Ar.IsPackageRelativePath(address.resolvedPath)):
        return textures.read(Path(layer.realPath).parent, address.path, tint)
    with Ar.GetResolver().OpenAsset(Ar.ResolvedPath(address.resolvedPath)) as packaged:
        return textures.unpack(bytes(packaged.GetBuffer()), address.path, tint)
