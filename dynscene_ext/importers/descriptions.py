"""Reads a URDF or MJCF file that describes one rigid thing: its meshes, their places, its mass."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import mujoco
import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.importers import images, mesh_files
from dynscene_ext.importers.fitting.source import Link, Piece, SourceFile, check_triangles
from dynscene_ext.importers.robots import urdf
from dynscene_ext.world.model import Material, Mesh

SUFFIXES = (".urdf", ".xml", ".mjcf")
_MAX_BYTES = 1 << 20
_ONE_BODY = "It must describe one rigid body"


@dataclass(frozen=True, eq=False)
class Visual:
    path: Path
    pose: Array
    scale: Array
    color: tuple[float, ...] | None = None
    texture: str | None = None
    """As seen from the description's folder."""


@dataclass(frozen=True)
class Description:
    visuals: tuple[Visual, ...]
    meshes: frozenset[Path]
    """Those of its colliders too."""
    mass: float | None


def read(path: Path) -> Description:
    """Without opening its meshes. Raises InputError if the file is anything else."""
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise InputError(f"{_ONE_BODY}, and is too large for that.")
        root = ElementTree.parse(path).getroot()
    except (OSError, ValueError, LookupError, ElementTree.ParseError) as error:
        raise InputError(f"It is not a readable XML file ({error}).") from error
    if root.tag not in ("robot", "mujoco"):
        raise InputError("It is neither URDF nor MJCF.")
    drawn, others, mass = _urdf(path, root) if root.tag == "robot" else _mjcf(path)
    visuals = tuple(visual for visual in drawn or others if visual)
    if not visuals or len(visuals) < len(drawn or others):
        raise InputError("All that it draws must be meshes.")
    named = frozenset(visual.path.resolve() for visual in (*drawn, *others) if visual)
    return Description(visuals, named, mass if 0 < mass < np.inf else None)


def read_source(path: Path) -> SourceFile:
    """Both formats are in metres, with z up."""
    description, textures, pieces = read(path), images.Textures(), list[Piece]()
    for visual in description.visuals:
        if visual.path.suffix.lower() not in mesh_files.SUFFIXES:
            raise InputError(
                f"Its mesh {visual.path} is not one of {', '.join(mesh_files.SUFFIXES)}."
            )
        try:
            source = mesh_files.read_source(visual.path)
        except InputError as error:
            raise InputError(f"Cannot read its mesh {visual.path}. {error}") from error
        textures.notes += [note for note in source.notes if note not in textures.notes]
        pieces += [
            _placed(piece, visual, path.parent, textures) for piece in source.links[0].pieces
        ]
        check_triangles(sum(len(piece.mesh.faces) for piece in pieces))
    link = Link(path.stem, tuple(pieces), mass=description.mass)
    return SourceFile((link,), 1.0, "z", tuple(textures.notes))


def _placed(piece: Piece, visual: Visual, folder: Path, textures: images.Textures) -> Piece:
    """A mesh's own image comes first, then the description's, then its colour."""
    mesh, order = piece.mesh, slice(None, None, 1 if visual.scale.prod() > 0 else -1)
    uvs = None if mesh.uvs is None else mesh.uvs[:, order]
    mesh = Mesh(
        poses.transform(visual.pose, mesh.vertices * visual.scale), mesh.faces[:, order], uvs
    )
    if piece.material.image:
        return Piece(mesh, piece.material)
    plain = Piece(mesh, Material(visual.color) if visual.color else piece.material)
    return plain.painted(textures.read(folder, visual.texture)) if visual.texture else plain


_Found = tuple[list[Visual | None], list[Visual | None], float]
"""What is only drawn, what collides, and the mass. None stands for a shape that is no mesh."""


def _urdf(path: Path, root: ElementTree.Element) -> _Found:
    links = [link for link in root.findall("link") if link.find("*/geometry") is not None]
    if len(links) != 1:
        raise InputError(f"{_ONE_BODY}, and has {len(links)} links with shapes.")

    def visual(element: ElementTree.Element) -> Visual | None:
        if (mesh := element.find("geometry/mesh")) is None:
            return None
        file = urdf.find_mesh(path, mesh.get("filename", ""))
        found = Visual(
            file, urdf.origin(np.array(IDENTITY), element), urdf.numbers(mesh, "scale", 1, 1, 1)
        )
        if (texture := element.find("material/texture")) is not None:
            found = replace(found, texture=texture.get("filename"))
        return replace(
            found, color=_color(urdf.numbers(element.find("material/color"), "rgba", 1, 1, 1, 1))
        )

    drawn, others = (
        [visual(one) for one in links[0].findall(tag)] for tag in ("visual", "collision")
    )
    return drawn, others, float(urdf.numbers(links[0].find("inertial/mass"), "value", 0)[0])


def _mjcf(path: Path) -> _Found:
    try:
        spec = mujoco.MjSpec.from_string(path.read_text(encoding="utf-8-sig", errors="replace"))
    except (ValueError, mujoco.FatalError) as error:
        raise InputError(f"MuJoCo cannot read it: {' '.join(str(error).split())}") from error
    bodies = [body for body in spec.bodies[1:] if body.geoms]
    if len(bodies) != 1:
        raise InputError(f"{_ONE_BODY}, and has {len(bodies)} bodies with shapes.")
    files = {mesh.name or Path(mesh.file).stem: mesh for mesh in spec.meshes if mesh.file}
    maps = {one.name or Path(one.file).stem: one.file for one in spec.textures if one.file}

    def placed(element: Any) -> Array:
        turn, units = element.quat, spec.compiler
        if element.alt.type != mujoco.mjtOrientation.mjORIENTATION_QUAT:
            turn = spec.resolve_orientation(units.degree, units.eulerseq, element.alt)
        pose = poses.pose(element.pos, poses.normalize(np.array(turn)))
        return (
            pose if element.parent.name == "world" else poses.compose(placed(element.parent), pose)
        )

    def visual(geom: Any) -> Visual | None:
        if not (mesh := files.get(geom.meshname)):
            return None
        file = urdf.find_mesh(path, str(Path(spec.meshdir, mesh.file)))
        found = Visual(file, placed(geom), np.array(mesh.scale))
        if not (material := spec.material(geom.material)):
            return (
                found if (geom.rgba[:3] == 0.5).all() else replace(found, color=_color(geom.rgba))
            )
        image = maps.get(material.textures[mujoco.mjtTextureRole.mjTEXROLE_RGB])
        return replace(
            found, color=_color(material.rgba), texture=image and str(Path(spec.texturedir, image))
        )

    geoms = bodies[0].geoms
    drawn = [visual(geom) for geom in geoms if not (geom.contype or geom.conaffinity)]
    others = [visual(geom) for geom in geoms if geom.contype or geom.conaffinity]
    return drawn, others, bodies[0].mass or float(np.nansum([geom.mass for geom in geoms]))


def _color(rgba: Array) -> tuple[float, ...] | None:
    """White is what a file says to leave a mesh its own colours."""
    return (
        None
        if (rgba[:3] == 1).all()
        else tuple(rgba[:3].astype(float).clip(0, 1).round(3).tolist())
    )
