"""What is seen: meshes, materials, lights and cameras."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from pxr import Gf, Sdf, Vt

from dynscene_ext.core import poses
from dynscene_ext.core.records import Floats
from dynscene_ext.usd import specs, textures
from dynscene_ext.usd.specs import Types, Units, define, put
from dynscene_ext.world import meshes
from dynscene_ext.world.model import Body, Camera, Lighting, Material, Mesh

_CLIPPING = (0.01, 100.0)
_FULL_SKY = 1000.0  # Kit's default dome, which its default exposure is made for
_FULL_SUN = np.pi * _FULL_SKY  # lights a surface that faces it as much as that dome does


def add_bodies(group: Sdf.PrimSpec, bodies: Iterable[Body], units: Units, folder: str) -> None:
    """A prim per body, with a mesh per material. `folder` leads from this layer to the export."""
    scope = define(group, "Looks", "Scope")
    materials: dict[Material, Sdf.PrimSpec] = {}
    for body in bodies:
        surfaces = defaultdict(list)
        for shape in body.shapes:
            if shape.material:
                surfaces[shape.material].append(meshes.triangulate(shape))
        prim = define(group, body.name, "Xform")
        for number, (material, pieces) in enumerate(surfaces.items()):
            if material not in materials:
                materials[material] = define(scope, f"material_{len(materials)}", "Material")
                _shade(materials[material], material, folder)
            visual = define(prim, f"visual_{number}", "Mesh")
            _draw(visual, meshes.merge(pieces), material, units)
            specs.bind(visual, materials[material])


def paint(prim: Sdf.PrimSpec, scope: Sdf.PrimSpec, name: str, material: Material) -> None:
    """Give a prim that is no body's surface a plain material, kept in `scope`."""
    put(prim, "primvars:displayColor", Types.Color3fArray, [_linear(material.color)])
    shaded = define(scope, name, "Material")
    _shade(shaded, material, ".")
    specs.bind(prim, shaded)


def add_cameras(group: Sdf.PrimSpec, cameras: Iterable[Camera], units: Units) -> None:
    for camera in cameras:
        prim = define(specs.over(group, camera.body), f"camera_{camera.name}", "Camera")
        specs.place(prim, camera.pose, units)
        put(prim, "focalLength", Types.Float, camera.focal_length)
        put(prim, "horizontalAperture", Types.Float, camera.aperture)
        put(prim, "verticalAperture", Types.Float, camera.aperture)
        put(prim, "clippingRange", Types.Float2, Gf.Vec2f(*_CLIPPING) * units.length)


def add_lights(root: Sdf.PrimSpec, lighting: Lighting, units: Units) -> None:
    scope = define(root, "Lights", "Scope")
    sun, sky = define(scope, "Sun", "DistantLight"), define(scope, "Sky", "DomeLight")
    specs.place(sun, poses.pose(quaternion=poses.turn_between(poses.Z, lighting.toward_sun)), units)
    put(sun, "inputs:color", Types.Color3f, specs.vector(lighting.color))
    specs.put_floats(sun, "inputs", intensity=lighting.sun * _FULL_SUN)
    specs.put_floats(sky, "inputs", intensity=lighting.sky * _FULL_SKY)


def _draw(prim: Sdf.PrimSpec, mesh: Mesh, material: Material, units: Units) -> None:
    specs.put_triangles(prim, mesh, units)
    put(prim, "primvars:displayColor", Types.Color3fArray, [_linear(material.color)])
    if material.image or material.pattern != "plain":
        uvs = (meshes.corner_uvs(mesh) / material.period).reshape(-1, 2).astype(np.float32)
        st = put(prim, "primvars:st", Types.TexCoord2fArray, Vt.Vec2fArray.FromNumpy(uvs))
        st.SetInfo("interpolation", "faceVarying")


def _shade(prim: Sdf.PrimSpec, material: Material, folder: str) -> None:
    color = _linear(material.color)
    surface = _shader(prim, "surface", "UsdPreviewSurface")
    specs.put_floats(surface, "inputs", roughness=material.roughness, metallic=material.metallic)
    diffuse = put(surface, "inputs:diffuseColor", Types.Color3f, color)
    _connect(put(prim, "outputs:surface", Types.Token), surface, "surface", Types.Token)
    if not (file := textures.file_of(material)):
        return
    reader = _shader(prim, "coordinates", "UsdPrimvarReader_float2")
    put(reader, "inputs:varname", Types.String, "st")
    image = _shader(prim, "image" if material.image else "pattern", "UsdUVTexture")
    put(image, "inputs:file", Types.Asset, f"{folder}/{file[0]}")
    if not material.image:
        put(image, "inputs:scale", Types.Float4, Gf.Vec4f(*color, 1))
    for name, value in (("sourceColorSpace", "sRGB"), ("wrapS", "repeat"), ("wrapT", "repeat")):
        put(image, f"inputs:{name}", Types.Token, value)
    _connect(put(image, "inputs:st", Types.Float2), reader, "result", Types.Float2)
    _connect(diffuse, image, "rgb", Types.Float3)


def _shader(material: Sdf.PrimSpec, name: str, identifier: str) -> Sdf.PrimSpec:
    shader = define(material, name, "Shader")
    specs.put_token(shader, "info:id", identifier)
    return shader


def _connect(
    attribute: Sdf.AttributeSpec, shader: Sdf.PrimSpec, output: str, kind: Sdf.ValueTypeName
) -> None:
    attribute.connectionPathList.explicitItems = [put(shader, f"outputs:{output}", kind).path]


def _linear(srgb: Floats) -> Gf.Vec3f:
    color = np.array(srgb)
    return specs.vector(np.where(color > 0.04045, ((color + 0.055) / 1.055) ** 2.4, color / 12.92))
