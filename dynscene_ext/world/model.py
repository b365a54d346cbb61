"""The engine-neutral description that physics, USD and the cameras all read."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.core.records import Floats

Pattern = Literal["plain", "wood", "planks", "tiles", "fabric", "stripes"]
ShapeKind = Literal["box", "cylinder", "capsule", "sphere", "plane", "mesh"]


@dataclass(frozen=True)
class Material:
    """`color` is sRGB, 0 to 1. A pattern multiplies it and repeats every `period` metres."""

    color: Floats = (0.8, 0.8, 0.8)
    roughness: float = 0.7
    metallic: float = 0.0
    pattern: Pattern = "plain"
    period: float = 1.0
    image: bytes | None = field(default=None, repr=False)
    """A PNG or JPEG file that is drawn in place of `color`, which is then its mean."""


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles, counter-clockwise seen from outside."""

    vertices: Array
    faces: Array
    uvs: Array | None = None
    """Where each corner is in its material's image, (F, 3, 2), with v = 0 at the bottom."""


@dataclass(frozen=True, eq=False)
class Shape:
    """A piece of a body, at `pose` in the body's frame.

    `size` is the full extent along the shape's own axes, or for a mesh its scale factors.
    Cylinders and capsules lie along z. A plane faces +z and collides beyond its drawn size.
    A mesh collides as its convex hull.
    """

    kind: ShapeKind
    size: Floats
    pose: Floats = IDENTITY
    material: Material | None = None
    """None for a shape that is not drawn."""
    friction: float | None = None
    """None for a shape that does not collide. A contact takes the larger of its two values."""
    mesh: Mesh | None = None

    @cached_property
    def corners(self) -> Array:
        """Corners of the shape's own bounding box, in the body's frame: (8, 3)."""
        if self.mesh is None:
            return poses.transform(self.pose, (UNIT_CORNERS - 0.5) * self.size)
        low, high = self.mesh.vertices.min(0), self.mesh.vertices.max(0)
        return poses.transform(self.pose, (low + UNIT_CORNERS * (high - low)) * self.size)


UNIT_CORNERS = np.array([(x, y, z) for x in (0, 1) for y in (0, 1) for z in (0, 1)], float)


@dataclass(frozen=True)
class Drive:
    """A position servo, in SI units with radians."""

    stiffness: float
    damping: float
    effort: float
    speed: float


@dataclass(frozen=True)
class Joint:
    """One degree of freedom about or along `axis`, through the origin of the child's frame."""

    name: str
    kind: Literal["hinge", "slide"]
    axis: Floats
    limits: Floats
    damping: float = 0.0
    friction: float = 0.0
    """Dry friction, in newtons or newton metres."""
    armature: float = 0.0
    drive: Drive | None = None
    follows: str | None = None
    """The joint whose position this one is geared to."""
    gearing: float = 1.0
    """Its position, as a multiple of that joint's."""

    @property
    def travel(self) -> float:
        """For a drawer or a door, its position when fully open; it is shut at zero."""
        return max(self.limits, key=abs)


@dataclass(frozen=True)
class Inertia:
    """`frame` is the centre of mass with the principal axes, in the body's frame."""

    mass: float
    frame: Floats
    moments: Floats

    @classmethod
    def of_box(cls, mass: float, center: Floats, size: Floats) -> "Inertia":
        x, y, z = (mass * side**2 / 12 for side in size)
        return cls(mass, (*center, *IDENTITY[3:]), (y + z, x + z, x + y))


@dataclass(frozen=True, eq=False)
class Body:
    """A rigid body at `pose` in its parent's frame (or the world's), with its joint at zero.

    Without a joint it is fixed to its parent, unless it is `free`.
    """

    name: str
    shapes: tuple[Shape, ...]
    pose: Floats = IDENTITY
    parent: str | None = None
    joint: Joint | None = None
    free: bool = False
    inertia: Inertia | None = None

    @cached_property
    def colliders(self) -> tuple[Shape, ...]:
        return tuple(shape for shape in self.shapes if shape.friction is not None)

    @cached_property
    def bounds(self) -> Array:
        """Lowest and highest corner in the body's frame: (2, 3)."""
        corners = np.vstack([shape.corners for shape in self.shapes])
        return np.array([corners.min(0), corners.max(0)])

    @property
    def corners(self) -> Array:
        """Corners of `bounds`, in the body's frame: (8, 3)."""
        low, high = self.bounds
        return low + UNIT_CORNERS * (high - low)

    @property
    def lever(self) -> float:
        """About how many metres its farthest edge moves for each unit of its joint."""
        assert self.joint
        return float(np.abs(self.bounds[:, :2]).max()) if self.joint.kind == "hinge" else 1.0

    def moved(self, position: Array | float) -> Array:
        """The body's pose in its parent, with its joint at `position`."""
        assert self.joint
        if self.joint.kind == "hinge":
            motion = poses.pose(quaternion=poses.about(self.joint.axis, position))
        else:
            motion = poses.pose(np.multiply.outer(position, self.joint.axis))
        return poses.compose(self.pose, motion)


@dataclass(frozen=True)
class Part:
    """What the robot takes hold of: a box of `extent` around `anchor`, in the frame of `body`."""

    name: str
    body: str
    anchor: Floats
    extent: Floats


@dataclass(frozen=True)
class Cavity:
    """The inside of a cup: a frustum about its body's z axis, from `bottom` up to `rim`."""

    bottom: float
    rim: float
    bottom_radius: float
    rim_radius: float


@dataclass(frozen=True)
class Hollow:
    """The inside of an open vessel that stands upright, from `floor` up to `rim`."""

    floor: float
    rim: float
    outline: tuple[Floats, ...]
    """The opening as a convex polygon of (x, y), counter-clockwise."""


@dataclass(frozen=True)
class Lighting:
    """A sun, seen in direction `toward_sun`, and an even sky. Strengths of 1 show true colours."""

    toward_sun: Floats = (0.36, 0.48, 0.8)
    color: Floats = (1.0, 1.0, 1.0)
    sun: float = 0.55
    sky: float = 0.55


@dataclass(frozen=True)
class Camera:
    """A pinhole on `body` that looks along its own -z with +y up. Lens sizes are millimetres."""

    name: str
    body: str
    pose: Floats
    focal_length: float
    aperture: float

    def focal_pixels(self, width: int) -> float:
        return width * self.focal_length / self.aperture
