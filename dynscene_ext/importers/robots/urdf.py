"""Reads a URDF file."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import trimesh

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.importers.robots.description import FRICTION, Description, Link
from dynscene_ext.world.model import Body, Joint, Material, Mesh, Shape

_KINDS = {"revolute": "hinge", "continuous": "hinge", "prismatic": "slide"}
_GREY = (0.7, 0.7, 0.7)
_MAX_MESH_BYTES = 200 << 20


def read(path: Path, root: Element) -> Description:
    if any("xacro" in element.tag for element in root.iter()):
        raise InputError(f"{path.name} holds macros; expand it with xacro first.")
    elements = {_text(link, "name"): link for link in root.findall("link")}
    children = defaultdict[str, list[Element]](list)
    for joint in root.findall("joint"):
        for end in ("parent", "child"):
            if (name := _text(_child(joint, end), "link")) not in elements:
                raise InputError(f"The joint {joint.get('name')} names a missing link, {name}.")
        children[_text(_child(joint, "parent"), "link")].append(joint)
    moved = [_text(_child(joint, "child"), "link") for joint in root.findall("joint")]
    roots = [name for name in elements if name not in moved]
    if len(roots) != 1 or len(set(moved)) < len(moved):
        raise InputError(f"Its links must form one tree; its roots are: {', '.join(roots)}.")
    links = [Link(roots[0], None, np.array(IDENTITY))]
    for link in links:
        links += [_jointed(link, joint) for joint in children[link.name]]
    colors = {one.get("name"): one.find("color") for one in root.findall("material")}
    for link in links:
        _add_mass(link, elements[link.name].find("inertial"))
        link.shapes = list(_shapes(path, link.frame, elements[link.name], colors))
    frames = {link.name: (link.name, link.frame) for link in links}
    return Description({link.name: link for link in links}, frames)


def _jointed(parent: Link, element: Element) -> Link:
    name, kind = _text(element, "name"), _text(element, "type")
    link = Link(_text(_child(element, "child"), "link"), parent.name, origin(parent.frame, element))
    if kind == "fixed":
        return link
    if kind not in _KINDS:
        raise InputError(f"The joint {name} is {kind}; use fixed, {', '.join(_KINDS)}.")
    limit, mimic = element.find("limit"), element.find("mimic")
    low, high, effort, speed = (
        float(numbers(limit, key, 0)[0]) for key in ("lower", "upper", "effort", "velocity")
    )
    if kind == "continuous":
        low, high = -2 * np.pi, 2 * np.pi
    if not (axis := numbers(element.find("axis"), "xyz", 1, 0, 0)).any():
        raise InputError(f"The joint {name} has an axis of zero length.")
    offset, gearing = numbers(mimic, "offset", 0)[0], float(numbers(mimic, "multiplier", 1)[0])
    link.joint = Joint(
        name,
        "slide" if _KINDS[kind] == "slide" else "hinge",
        poses.as_tuple(poses.normalize(axis)),
        (low, high),
        follows=None if mimic is None else _text(mimic, "joint"),
        gearing=gearing,
    )
    link.frame = Body("", (), poses.as_tuple(link.frame), joint=link.joint).moved(offset)
    link.effort, link.speed = effort or None, speed or None
    return link


def _add_mass(link: Link, inertial: Element | None) -> None:
    if inertial is None:
        return
    frame, inertia = origin(link.frame, inertial), inertial.find("inertia")
    rows = [[numbers(inertia, f"i{min(a, b)}{max(a, b)}", 0)[0] for a in "xyz"] for b in "xyz"]
    turn = poses.matrix(frame[3:])
    link.mass = float(numbers(inertial.find("mass"), "value", 0)[0])
    link.center, link.tensor = frame[:3], turn @ rows @ turn.T


def _shapes(
    path: Path, frame: Array, link: Element, colors: dict[str | None, Element | None]
) -> Iterator[Shape]:
    for element in link.findall("collision"):
        for shape in _geometry(path, origin(frame, element), _child(element, "geometry")):
            yield replace(shape, material=None, friction=FRICTION)
    for element in link.findall("visual"):
        color = element.find("material/color")
        if color is None and (material := element.find("material")) is not None:
            color = colors.get(material.get("name"))
        painted = Material(poses.as_tuple(numbers(color, "rgba", *_GREY, 1)[:3].clip(0, 1)), 0.4)
        for shape in _geometry(path, origin(frame, element), _child(element, "geometry")):
            yield replace(shape, material=shape.material or painted)


def _geometry(path: Path, pose: Array, geometry: Element) -> list[Shape]:
    element, at = _child(geometry, "*"), poses.as_tuple(pose)
    width, length = 2 * numbers(element, "radius", 0)[0], numbers(element, "length", 0)[0]
    match element.tag:
        case "box":
            return [Shape("box", poses.as_tuple(numbers(element, "size", 0, 0, 0)), at)]
        case "cylinder":
            return [Shape("cylinder", poses.as_tuple((width, width, length)), at)]
        case "sphere":
            return [Shape("sphere", poses.as_tuple((width,) * 3), at)]
        case "mesh":
            scale = numbers(element, "scale", 1, 1, 1)
            pieces = _meshes(find_mesh(path, _text(element, "filename")), scale)
            return [Shape("mesh", (1.0, 1.0, 1.0), at, color, mesh=mesh) for mesh, color in pieces]
    raise InputError(f"It has a <{element.tag:.40}>; use box, cylinder, sphere or mesh.")


def find_mesh(model: Path, address: str) -> Path:
    """A package is any folder above the model that holds the rest of the address."""
    scheme, _, rest = address.replace("\\", "/").rpartition("://")
    places = [model.parent / rest]
    if scheme == "package":
        inner = rest.partition("/")[2]
        places += [folder / end for folder in model.absolute().parents for end in (rest, inner)]
    if not (found := next(filter(Path.is_file, places), None)):
        raise InputError(f"Its mesh {address} is not in or above {model.parent}.")
    if found.stat().st_size > _MAX_MESH_BYTES:
        raise InputError(f"Its mesh {found} is over {_MAX_MESH_BYTES >> 20} MB; decimate it first.")
    return found


def _meshes(path: Path, scale: Array) -> list[tuple[Mesh, Material | None]]:
    try:
        scene = trimesh.load_scene(path, file_type=path.suffix[1:].lower())
        if path.suffix.lower() == ".dae" and scene.units:
            scene = scene.convert_units("meters")
        pieces = [one for one in scene.dump() if isinstance(one, trimesh.Trimesh) and one.area > 0]
    except Exception as error:  # each of trimesh's readers has its own errors
        raise InputError(f"Cannot read its mesh {path} ({error!r:.200}).") from error
    if not pieces:
        raise InputError(f"Its mesh {path} has no triangles.")
    order = slice(None, None, 1 if scale.prod() > 0 else -1)
    return [(Mesh(one.vertices * scale, one.faces[:, order]), _color(one)) for one in pieces]


def _color(mesh: trimesh.Trimesh) -> Material | None:
    material = getattr(mesh.visual, "material", None)
    return Material(poses.as_tuple(material.main_color[:3] / 255), 0.4) if material else None


def origin(frame: Array, element: Element) -> Array:
    placed = element.find("origin")
    turn = np.array(IDENTITY[3:])
    for axis, angle in zip(np.eye(3), numbers(placed, "rpy", 0, 0, 0), strict=True):
        turn = poses.multiply(poses.about(axis, angle), turn)
    return poses.compose(frame, poses.pose(numbers(placed, "xyz", 0, 0, 0), turn))


def _child(element: Element, tag: str) -> Element:
    if (found := element.find(tag)) is None:
        raise InputError(f"The <{element.tag}> {element.get('name', '')} lacks its <{tag}>.")
    return found


def _text(element: Element, key: str) -> str:
    if not (text := element.get(key)):
        raise InputError(f"A <{element.tag}> lacks its {key}.")
    return text


def numbers(element: Element | None, key: str, *default: float) -> Array:
    if element is None or (text := element.get(key)) is None:
        return np.array(default, float)
    try:
        return np.asarray_chkfinite(text.split(), float).reshape(len(default))
    except ValueError:
        wanted = "a number" if len(default) == 1 else f"{len(default)} numbers"
        raise InputError(f'A <{element.tag}> has {key}="{text:.60}", not {wanted}.') from None
