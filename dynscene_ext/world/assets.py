"""Objects and rooms, and how an object is stretched to a size."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core import poses
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.core.records import Floats
from dynscene_ext.world import footprints
from dynscene_ext.world.model import Body, Cavity, Hollow, Inertia, Lighting, Part, Shape

STRETCH = (0.75, 1.25)
"""How far an object may be stretched along each axis."""
OBJECT, SUPPORT = "object", "support"
"""The kinds of a table's scene: loose things of one body, and the furniture that they lie on."""
WHOLE = "body"
"""The one part of an `OBJECT`."""


@dataclass(frozen=True, eq=False)
class Asset:
    """An object. Its origin is on the floor under its middle, and its front faces -x.

    The first body is the root; the others are its children, with the same axes.
    """

    name: str
    kind: str
    size: Floats
    bodies: tuple[Body, ...]
    parts: tuple[Part, ...]
    round: bool = False
    """Alike from every side, so its width and depth stretch together."""
    traits: tuple[str, ...] = ()
    """Words that are true of it at any size."""
    cavity: Cavity | None = None
    nouns: tuple[str, ...] = ()
    """What an `OBJECT` or a `SUPPORT` is called, the most exact first: "soup can", "can"."""
    stands: bool = False
    """Whether it has a right way up, which is +z. A can has, and a banana has not."""
    hollow: Hollow | None = None

    def part(self, name: str) -> Part:
        return next(part for part in self.parts if part.name == name)

    def body(self, name: str) -> Body:
        return next(body for body in self.bodies if body.name == name)

    def closed_anchor(self, part: Part) -> Array:
        """Where a part is in the object's frame, with every joint at zero."""
        return np.add(self.body(part.body).pose[:3], part.anchor)

    def nearest_size(self, size: ArrayLike) -> Floats:
        """The size closest to `size` that this object can take."""
        factors = np.divide(size, self.size)
        if self.round:
            factors[:2] = factors[:2].mean()
        return poses.as_tuple(factors.clip(*STRETCH) * self.size)

    def renamed(self, suffix: str) -> "Asset":
        """With other names for its bodies and joints, so that a scene can hold it twice."""
        bodies = tuple(
            replace(
                body,
                name=body.name + suffix,
                parent=body.parent and body.parent + suffix,
                joint=body.joint and replace(body.joint, name=body.joint.name + suffix),
            )
            for body in self.bodies
        )
        parts = tuple(replace(part, body=part.body + suffix) for part in self.parts)
        return replace(self, bodies=bodies, parts=parts)

    def stretched(self, size: Floats) -> "Asset":
        if self.kind == OBJECT:  # its colliders, grasps and hollow are for one size
            return self
        factors = tuple(new / old for new, old in zip(size, self.size, strict=True))
        parts = tuple(
            replace(part, anchor=_times(part.anchor, factors), extent=_times(part.extent, factors))
            for part in self.parts
        )
        bodies = tuple(_stretch_body(body, factors) for body in self.bodies)
        cavity = self.cavity and _stretch_cavity(self.cavity, factors[0], factors[2])
        return replace(self, size=size, bodies=bodies, parts=parts, cavity=cavity)


@dataclass(frozen=True, eq=False)
class Room:
    """Floor, walls, furniture and loose things, centred on the origin with the floor at z = 0."""

    name: str
    size: Floats
    """Inner extent along x and y."""
    bodies: tuple[Body, ...]
    lighting: Lighting

    @cached_property
    def obstacles(self) -> tuple[Body, ...]:
        """The bodies that stand in the way: all that collide, but the floor."""
        return tuple(
            body
            for body in self.bodies
            if any(shape.friction is not None and shape.kind != "plane" for shape in body.shapes)
        )

    @cached_property
    def footprints(self) -> Array:
        """The rectangle of floor under each obstacle."""
        rectangles = [footprints.under(body.pose, body.bounds) for body in self.obstacles]
        return np.reshape(rectangles, (-1, 5))

    def has_space_for(self, rectangles: Array) -> bool:
        inside = (np.abs(rectangles[:, :2]) < np.divide(self.size, 2)).all()
        return bool(inside) and not (footprints.overlap(rectangles, self.footprints) > 0).any()


def _times(values: Floats, factors: Floats) -> Floats:
    """Scale a point, or the position of a pose."""
    return (values[0] * factors[0], values[1] * factors[1], values[2] * factors[2], *values[3:])


def _stretch_cavity(cavity: Cavity, wider: float, taller: float) -> Cavity:
    radii = cavity.bottom_radius * wider, cavity.rim_radius * wider
    return Cavity(cavity.bottom * taller, cavity.rim * taller, *radii)


def _stretch_shape(shape: Shape, factors: Floats) -> Shape:
    along = factors
    if shape.pose[3:] != IDENTITY[3:]:
        along = poses.as_tuple(factors @ poses.matrix(shape.pose[3:]) ** 2)
    x, y, z = _times(shape.size, along)
    if shape.kind in ("cylinder", "capsule"):
        x = y = (x + y) / 2
    elif shape.kind == "sphere":
        x = y = z = (x + y + z) / 3
    position = _times(shape.pose, factors)
    return Shape(shape.kind, (x, y, z), position, shape.material, shape.friction, shape.mesh)


def _stretch_body(body: Body, factors: Floats) -> Body:
    joint, inertia = body.joint, body.inertia
    if joint and joint.kind == "slide":
        along = float(np.abs(joint.axis) @ factors)
        joint = replace(joint, limits=tuple(limit * along for limit in joint.limits))
    if inertia:
        sides = np.sqrt(6 * (sum(inertia.moments) - 2 * np.array(inertia.moments)) / inertia.mass)
        inertia = Inertia.of_box(
            inertia.mass * factors[0] * factors[1] * factors[2],
            _times(inertia.frame[:3], factors),
            poses.as_tuple(sides * factors),
        )
    shapes = tuple(_stretch_shape(shape, factors) for shape in body.shapes)
    return replace(
        body, shapes=shapes, pose=_times(body.pose, factors), joint=joint, inertia=inertia
    )
