"""Reads OBJ, STL, PLY and glTF files, with their textures."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
import trimesh
from PIL import Image

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.importers import images
from dynscene_ext.importers.fitting.source import Link, Piece, SourceFile, check_triangles, srgb
from dynscene_ext.world.model import Material

_GLTF = (".glb", ".gltf")
SUFFIXES = (*_GLTF, ".obj", ".ply", ".stl")
_COLORS = 8
"""Colours that a file gives vertex by vertex are grouped into this many plain ones."""
_MAP_OPTION = re.compile(r"-(\w+)((?: (?:on|off|[rgbmlz]|-?[\d.]+)(?= ))+) ")


def read_source(path: Path) -> SourceFile:
    suffix, textures = path.suffix.lower(), images.Textures()
    try:
        beside = _Beside(path, textures)
        content = beside.read_obj() if suffix == ".obj" else path.read_bytes()
        if suffix == ".stl" and (count := int.from_bytes(content[80:84], "little")):
            content = content[: 84 + 50 * count]  # some programs pad a binary file
        scene = trimesh.load_scene(BytesIO(content), suffix[1:], beside, process=False)
        placed = [scene.graph[node] for node in scene.graph.nodes_geometry]
        found = [(matrix, scene.geometry[name]) for matrix, name in placed]
        found = [(at, mesh) for at, mesh in found if len(getattr(mesh, "faces", ()))]
        check_triangles(sum(len(mesh.faces) for _, mesh in found))
        pieces = tuple(piece for at, mesh in found for piece in _pieces(mesh, at, beside))
    except InputError:
        raise
    except Exception as error:  # trimesh's parsers have no error class of their own
        raise InputError(f"It is not a readable {suffix} file ({error!r}).") from error
    links, notes = (Link(path.stem, pieces),), tuple(textures.notes)
    return SourceFile(links, 1.0, "y", notes) if suffix in _GLTF else SourceFile(links, notes=notes)


class _Beside(trimesh.resolvers.FilePathResolver):
    """Gives trimesh the files that a model names: only its materials, buffers and images."""

    def __init__(self, path: Path, textures: images.Textures) -> None:
        super().__init__(str(path))
        self._path, self._textures = path, textures
        self._materials: list[str] = []
        self._maps: dict[str, tuple[Path, str]] = {}
        """By an MTL's material, the file's folder and what follows `map_Kd`."""
        self._packed: dict[tuple[int, tuple[float, ...]], bytes | None] = {}

    def read_obj(self) -> bytes:
        lines = _tidy(self._path)
        for names in dict.fromkeys(line[7:] for line in lines if line.startswith("mtllib ")):
            for name in re.split(r"(?<=\.mtl) ", names, flags=re.IGNORECASE):
                self._read_mtl(name.strip('"'))
        known = {line[7:] for line in self._materials if line.lower().startswith("newmtl ")}
        used = {line[7:] for line in lines if line.startswith("usemtl ")}
        if not self._textures.notes:  # or else a whole file of them has been named already
            for name in sorted(used - known - {"None", "(null)"}):
                self._textures.miss(name, "is in none of its MTL files", "material")
        return "\n".join(lines).encode()

    def _read_mtl(self, address: str) -> None:
        if not (
            address.lower().endswith(".mtl") and (path := images.find(self._path.parent, address))
        ):
            self._textures.miss(address, "is missing", "material file")
            return
        material = ""
        for line in _tidy(path):
            key, _, rest = line.partition(" ")
            material = rest if key.lower() == "newmtl" else material
            if key.lower() == "map_kd":
                self._maps[material] = path.parent, rest
            else:
                self._materials.append(line)

    def get(self, name: str) -> bytes:
        suffix = self._path.suffix.lower()
        if suffix == ".obj":
            return "\n".join(self._materials).encode()
        address = unquote(name) if suffix in _GLTF else name
        if suffix in _GLTF and address.lower().endswith((".bin", ".glbin", ".glbuf")):
            if not (path := images.find(self._path.parent, address)):
                raise InputError(f"Part of it is missing: {address}.")
            return path.read_bytes()
        # In place of one that is missing, trimesh's own mark for none, at which it logs nothing.
        return self._textures.read(self._path.parent, address) or images.packed(
            Image.new("RGB", (2, 2))
        )

    def skin(self, material: Any, uvs: Array) -> tuple[bytes | None, Array]:
        """A material's image, and the coordinates at which it is drawn."""
        if getattr(material, "name", None) in self._maps:
            folder, address = self._maps[material.name]
            options = {"s": (1.0, 1.0), "o": (0.0, 0.0)}
            while option := _MAP_OPTION.match(address):
                if (key := option[1]) in options:
                    u, v, *_ = *map(float, option[2].split()), options[key][1]
                    options[key] = u, v
                address = address[option.end() :]
            return self._textures.read(folder, address.strip('"')), uvs * options["s"] + options[
                "o"
            ]
        if not (image := _image(material)):
            return None, uvs
        factor = getattr(material, "baseColorFactor", None)
        tint = (1.0, 1.0, 1.0) if factor is None else srgb(factor[:3] / 255)
        if (id(image), tint) not in self._packed:
            self._packed[id(image), tint] = None
            try:
                if image.format not in images.FORMATS:
                    raise ValueError(image.format)
                self._packed[id(image), tint] = images.packed(image, tint)
            except images.UNREADABLE:
                self._textures.miss("inside the file", "is not a readable image")
        return self._packed[id(image), tint], uvs


def _tidy(path: Path) -> list[str]:
    """trimesh passes over a line that is indented, has tabs or follows a byte order mark."""
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        return [" ".join(line.split()) for line in lines]


def _pieces(mesh: Any, matrix: Array, beside: _Beside) -> Iterator[Piece]:
    vertices = trimesh.transform_points(mesh.vertices, matrix)
    faces = np.array(mesh.faces)[:, :: 1 if np.linalg.det(matrix) > 0 else -1]
    if faces.min() < 0 or faces.max() >= len(vertices):
        raise InputError("Its faces name points that it does not have.")
    colors = np.broadcast_to(_face_colors(mesh), faces.shape).round().astype(np.uint8)
    few = Image.fromarray(np.ascontiguousarray(colors[None])).quantize(
        _COLORS, Image.Quantize.FASTOCTREE
    )
    groups, image, uvs = np.array(few)[0], None, getattr(mesh.visual, "uv", None)
    if uvs is not None:
        image, uvs = beside.skin(mesh.visual.material, np.array(uvs)[faces, :2])
    for group in np.unique(groups):
        color = (colors[groups == group].mean(0) / 255).round(3)
        whole = Piece.of(vertices, faces, Material(tuple(color.tolist())), uvs)
        yield whole.only(groups == group).painted(image)


def _image(material: Any) -> Image.Image | None:
    image = getattr(material, "image", None) or getattr(material, "baseColorTexture", None)
    # trimesh stands a two-pixel image in for a material that the file does not have.
    return image if image and image.size != (2, 2) else None


def _face_colors(mesh: Any) -> Array:
    """sRGB from 0 to 255: one for each face, or one for all."""
    visual = mesh.visual
    if visual.kind in ("face", "vertex"):
        return visual.face_colors[:, :3]
    material = getattr(visual, "material", None)
    if (factor := getattr(material, "baseColorFactor", None)) is not None:
        return 255 * np.array(srgb(factor[:3] / 255))
    if hasattr(material, "diffuse") and not material.image:  # type: ignore[union-attr]
        return np.array(material.diffuse[:3])  # type: ignore[union-attr]
    return 255 * np.array(Material().color)
