"""Reads OBJ, STL, PLY and glTF files. A texture becomes a few plain colours."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from PIL import Image

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.importers.fitting.source import Link, Piece, SourceFile, check_triangles, srgb
from dynscene_ext.world.model import Material

_GLTF = (".glb", ".gltf")
SUFFIXES = (".obj", ".stl", ".ply", *_GLTF)
_COLORS = 8


def read_source(path: Path) -> SourceFile:
    suffix = path.suffix.lower()
    try:
        content = _tidy_obj(path) if suffix == ".obj" else path.read_bytes()
        beside = trimesh.resolvers.FilePathResolver(str(path))
        scene = trimesh.load_scene(BytesIO(content), suffix[1:], beside, process=False)
        placed = [scene.graph[node] for node in scene.graph.nodes_geometry]
        found = [(matrix, scene.geometry[name]) for matrix, name in placed]
        found = [(at, mesh) for at, mesh in found if len(getattr(mesh, "faces", ()))]
        check_triangles(sum(len(mesh.faces) for _, mesh in found))
        pieces = tuple(piece for at, mesh in found for piece in _pieces(mesh, at))
    except InputError:
        raise
    except Exception as error:  # trimesh's parsers have no error class of their own
        raise InputError(f"It is not a readable {suffix} file ({error!r}).") from error
    links = (Link(path.stem, pieces),)
    return SourceFile(links, 1.0, "y") if suffix in _GLTF else SourceFile(links)


def _tidy_obj(path: Path) -> bytes:
    """trimesh passes over a line that is indented, has tabs or follows a byte order mark."""
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        return "\n".join(" ".join(line.split()) for line in lines).encode()


def _pieces(mesh: Any, matrix: Array) -> Iterator[Piece]:
    vertices = trimesh.transform_points(mesh.vertices, matrix)
    faces = np.array(mesh.faces)[:, :: 1 if np.linalg.det(matrix) > 0 else -1]
    if faces.min() < 0 or faces.max() >= len(vertices):
        raise InputError("Its faces name points that it does not have.")
    colors = np.broadcast_to(_face_colors(mesh), faces.shape).round().astype(np.uint8)
    few = Image.fromarray(np.ascontiguousarray(colors[None])).quantize(
        _COLORS, Image.Quantize.FASTOCTREE
    )
    groups = np.array(few)[0]
    for group in np.unique(groups):
        color = (colors[groups == group].mean(0) / 255).round(3)
        yield Piece.of(vertices, faces[groups == group], Material(tuple(color.tolist())))


def _face_colors(mesh: Any) -> Array:
    """sRGB from 0 to 255: one for each face, or one for all."""
    visual = mesh.visual
    if visual.kind in ("face", "vertex"):
        return visual.face_colors[:, :3]
    material = getattr(visual, "material", None)
    image = getattr(material, "image", None) or getattr(material, "baseColorTexture", None)
    # trimesh stands a two-pixel image in for a material that the file does not have.
    if image and image.size != (2, 2) and visual.uv is not None:
        return trimesh.visual.uv_to_color(visual.uv[mesh.faces].mean(1), image)[:, :3]
    if (factor := getattr(material, "baseColorFactor", None)) is not None:
        return 255 * np.array(srgb(factor[:3] / 255))
    if not image and hasattr(material, "diffuse"):
        return np.array(material.diffuse[:3])  # type: ignore[union-attr]
    return 255 * np.array(Material().color)
