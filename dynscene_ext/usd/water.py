"""Water: recorded particles to watch, and a PhysX particle fluid with cups that can hold it.

A cup meets other bodies as a solid. For the fluid it gets a liner, and collision groups keep
the two apart: the liner meets only the water, and the water passes through the solid.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from pxr import Sdf, UsdGeom, Vt

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Water
from dynscene_ext.core.records import Floats
from dynscene_ext.usd import looks, motion, physics, specs
from dynscene_ext.usd.specs import Types, Units, apply, define, over, put, put_floats, relate
from dynscene_ext.world.model import Cavity, Material, Mesh, Shape

WATER = "Water"
"""The particles, beside the body of the cup that they start in."""
FLUID = "Fluid"
"""Below the root in `simulate`: the particle system, its material and the collision groups."""
LINER = "Liner"

_LOOK = Material((0.25, 0.55, 0.95), 0.1)
_STRAY = 0.001
_STAVES = 16
_THICKNESS = 0.003
_DENSITY = 10.0
"""A hundredth of water's: a cup's mass includes its water, and this fluid flows alike at any."""


def add_liners(
    root: Sdf.PrimSpec,
    cups: Sequence[tuple[Sdf.PrimSpec, Cavity]],
    others: Sequence[Sdf.PrimSpec],
    units: Units,
) -> None:
    """`cups` are simulated bodies, and `others` hold all the colliders that are not theirs."""
    fluid = define(root, FLUID, "Scope")
    solids = [collider for body, _ in cups for collider in body.nameChildren.values()]
    liners = [_liner(body, cavity, units) for body, cavity in cups]
    system = define(fluid, "System", "PhysxParticleSystem")
    groups = {
        name: define(fluid, name, "PhysicsCollisionGroup")
        for name in ("Particles", "Solids", "Liners", "Others")
    }
    # Without exclusions, which Isaac Sim's Fabric cannot read.
    for group, members in zip(groups.values(), ([system], solids, liners, others), strict=True):
        relate(group, "collection:colliders:includes", *members)
    relate(groups["Solids"], "physics:filteredGroups", groups["Particles"])
    rigid = (groups[name] for name in ("Solids", "Liners", "Others"))
    relate(groups["Liners"], "physics:filteredGroups", *rigid)


def add_particles(
    drawn: Sdf.PrimSpec,
    simulated: Sdf.PrimSpec,
    replayed: Sdf.PrimSpec,
    frame: Floats,
    water: Water,
    units: Units,
) -> None:
    """Points below a group at `frame`: as they start in `simulated`, and moving in `replayed`."""
    steps, samples = zip(*_samples(water), strict=True)
    local = (np.array(samples) - frame[:3]) @ (poses.matrix(frame[3:]) * units.length)
    widths = Vt.FloatArray([2 * water.radius * units.length] * local.shape[1])
    points = [specs.vectors(positions) for positions in local]
    extents = [UsdGeom.Points.ComputeExtent(positions, widths) for positions in points]
    prim = define(drawn, WATER, "Points")
    put(prim, "widths", Types.FloatArray, widths)
    looks.paint(prim, over(drawn, "Looks"), "water", _LOOK)
    for name, kind, values in (
        ("points", Types.Point3fArray, points),
        ("extent", Types.Float3Array, extents),
    ):
        put(over(simulated, WATER), name, kind, values[0])
        motion.sample(put(over(replayed, WATER), name, kind, values[0]), np.add(steps, 1), values)


def _samples(water: Water) -> Iterator[tuple[int, Array]]:
    """USD joins samples by straight lines, which may leave a cup or cross its wall.

    Where they stray from `Water.at`, the two steps between which it changes frames are added.
    """
    kept = list(zip(water.steps.tolist(), water.particles, strict=True))
    for (first, start), (last, end) in pairwise(kept):
        yield first, start
        middle = (first + last) // 2
        added = {step: water.at(step) for step in (middle, middle + 1) if first < step < last}
        if any(
            np.abs(start + (end - start) * ((step - first) / (last - first)) - points).max()
            > _STRAY
            for step, points in added.items()
        ):
            yield from added.items()
    yield kept[-1]


def make_fluid(root: Sdf.PrimSpec, simulated: Sdf.PrimSpec, water: Water, units: Units) -> None:
    """Hand the points below `simulated` to the particle system of `add_liners`."""
    system, radius = over(root, FLUID, "System"), water.radius * units.length
    offsets = {
        "fluidRestOffset": radius,
        "solidRestOffset": radius,
        "particleContactOffset": radius / 0.6,  # the ratio that PhysX's own defaults keep
        "restOffset": radius / 2,  # from a wall: the particles start as near as that
        "contactOffset": 2 * radius,
    }
    for name, value in offsets.items():
        put(system, name, Types.Float, value)
    put(system, "enableCCD", Types.Bool, True)
    material = define(over(root, FLUID), "Material", "Material")
    apply(material, "PhysxPBDMaterialAPI")
    put_floats(
        material, "physxPBDMaterial", friction=0.1, density=_DENSITY * units.mass / units.length**3
    )
    specs.bind(system, material, "material:binding:physics")

    prim = over(simulated, WATER)
    put(prim, "velocities", Types.Vector3fArray, specs.vectors(np.zeros_like(water.particles[0])))
    apply(prim, "PhysxParticleSetAPI")
    relate(prim, "physxParticle:particleSystem", system)
    put(prim, "physxParticle:fluid", Types.Bool, True)


def _liner(body: Sdf.PrimSpec, cavity: Cavity, units: Units) -> Sdf.PrimSpec:
    """A bottom and a ring of staves, each convex. Their inner faces touch the cavity."""
    liner, outside = define(body, LINER, "Xform"), cavity.rim_radius + _THICKNESS
    side, under = 2 * (cavity.bottom_radius + _THICKNESS), cavity.bottom - _THICKNESS / 2
    bottom = Shape("box", (side, side, _THICKNESS), poses.as_tuple(poses.pose((0, 0, under))))
    physics.add_collider(liner, "bottom", bottom, units)
    radii = (cavity.bottom_radius, outside, outside, cavity.rim_radius)
    section = np.column_stack([radii, np.repeat([cavity.bottom, cavity.rim], 2)])
    for number in range(_STAVES):
        mesh = _stave(section, 2 * np.pi * np.array([number, number + 1]) / _STAVES)
        physics.add_collider(liner, f"stave_{number}", Shape("mesh", (1, 1, 1), mesh=mesh), units)
    return liner


def _stave(section: Array, angles: Array) -> Mesh:
    """A quadrilateral of (radius, height), swept flat from one angle to the other."""
    radii = section[:, 0] / np.cos((angles[1] - angles[0]) / 2)
    ends = [np.column_stack([radii * np.cos(a), radii * np.sin(a), section[:, 1]]) for a in angles]
    sides = [(n, n + 4, (n + 1) % 4 + 4, (n + 1) % 4) for n in range(4)]
    quads = np.array([(0, 1, 2, 3), (7, 6, 5, 4), *sides])
    return Mesh(np.vstack(ends), np.vstack([quads[:, :3], quads[:, [0, 2, 3]]]))
