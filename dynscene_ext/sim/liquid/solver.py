"""The compiled particle solver.

A particle's home is a cup, the floor or the air. The particles of one cup, or of the floor, form
a pool: a position-based fluid. Those in the air fly freely. A particle changes home only across
a rim or by landing, so none can pass through a wall however fast it moves.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE
from dynscene_ext.sim.liquid.vectors import ZERO, Vector, add, cross, load, store, turn

GRAVITY = 9.81
WALL = 0.002
AIR = -1
"""Homes are numbered: the cups from 0, then the floor."""

_DT = 1 / RATE
_SUBSTEPS = 3
_LEAD = 0.25
"""How far into a substep density is predicted. Under 1 it damps less and allows more stiffness."""
_STIFFNESS = 1.3
_REST_DENSITY = 1.02
_MAX_COMPRESSION = 0.3
_VISCOSITY = 0.06
_WALL_DRAG = 0.04
_FLOOR_DRAG = 30.0
"""Per second. It stands for the surface tension that stops a puddle."""

# These lengths are in spacings, the distance between particles at rest.
_REACH = 2.0
_CLEARANCE = 0.25
"""How close a particle's centre may come to a wall."""
_INSET = 0.08
"""How far walls stand in for density, to make up for their curve and the pool's compression."""
_SILL = 0.45
"""How far below the level of the lip a particle's centre may be and still go over it."""
_LIP_ZONE = 2.5
"""How far from the rim, along the cup, it may be."""

_SETTLING_STEPS = 10
_CALM_SPEED = 0.02
_CALM_STEPS = 12
_MAX_SLEEPING_SLOPE = 0.14


class Cups(NamedTuple):
    """C cups over T steps."""

    origins: Array
    """The middle of each cavity's bottom: (T, C, 3)."""
    rotations: Array
    """(T, C, 3, 3)."""
    gravity: Array
    """Gravity less the cup's acceleration, in the cup's frame: (T, C, 3)."""
    spin: Array
    """Angular velocity, in the cup's frame: (T, C, 3)."""
    twist: Array
    """Angular acceleration, likewise."""
    shapes: Array
    """Depth, bottom radius, rim radius and thickness of the base: (C, 4)."""


class Particles(NamedTuple):
    """All that the solver carries from one step to the next.

    Positions and velocities are in the frame of the particle's home, so that a sleeping pool is
    carried along at no cost. Velocities are relative to that home.
    """

    positions: Array
    velocities: Array
    homes: Array
    calm: Array
    """For how many steps each pool has been still."""
    slept_under: Array
    """The gravity under which each cup's pool fell asleep."""
    slack: Array
    held: Array
    """The count in each cup."""

    @classmethod
    def in_first_cup(cls, positions: Array, cups: int) -> Particles:
        count, down = len(positions), np.tile((0.0, 0.0, -1.0), (cups, 1))
        still = np.zeros((count, 3)), np.zeros(count, np.int64), np.full(cups + 1, _CALM_STEPS)
        return cls(positions, *still, down, np.zeros(cups), count * (np.arange(cups) == 0))


@njit(cache=True, error_model="numpy")
def advance(
    particles: Particles, spacing: float, cups: Cups, first: int, stop: int, kept: Array
) -> tuple[Array, Array]:
    """Take `particles` through the steps from `first` to before `stop`; step 0 lets them settle.

    Returns the count in each cup after each (T, C), and the world positions at the rising steps
    `kept` (N, P, 3).
    """
    positions, velocities, homes, calm, slept_under, slack, held = particles
    count, floor = len(positions), len(held)
    pairs = np.empty((count * count // 2 + 1, 2), np.uint32)
    gradients = np.empty((len(pairs), 4))
    counts = np.zeros((stop - first, floor), np.int64)
    frames = np.empty((len(kept), count, 3), np.float32)
    frame = 0
    for step in range(first, stop):
        if step == 0:
            for _ in range(_SETTLING_STEPS):
                _advance_pool(positions, velocities, spacing, cups, 0, 0, pairs, gradients)
                velocities[:] = 0
            slack[0] = _slack(positions, slept_under[0], cups.shapes[0], spacing)
            counts[0] = held
        for home in range(floor + 1 if step else 0):
            filled = home < floor and held[home] > 0
            if filled and _slope(cups.gravity[step, home], slept_under[home]) > slack[home]:
                calm[home] = 0
            if calm[home] >= _CALM_STEPS:
                continue
            members = np.flatnonzero(homes == home)
            x, v = positions[members], velocities[members]
            _advance_pool(x, v, spacing, cups, step, home, pairs, gradients)
            still = (v * v).sum() <= len(members) * _CALM_SPEED**2
            calm[home] = calm[home] + 1 if still else 0
            if home < floor and calm[home] <= 1:
                slept_under[home] = cups.gravity[step, home]
                slack[home] = _slack(x, slept_under[home], cups.shapes[home], spacing)
            positions[members], velocities[members] = x, v
        for i in range(count if step else 0):
            home = homes[i]
            if home == AIR:
                homes[i] = _fly(positions[i], velocities[i], spacing, cups, step)
                if homes[i] != AIR:
                    calm[homes[i]] = 0
            elif home == floor:
                if calm[floor] < _CALM_STEPS:
                    for cup in range(floor):
                        _keep_outside(positions[i], velocities[i], spacing, cups, step, cup)
            elif (
                velocities[i, 2] > 0
                and positions[i, 2] > cups.shapes[home, 0] - _LIP_ZONE * spacing
                and _leave(positions[i], velocities[i], spacing, cups, step, home)
            ):
                homes[i] = AIR
            if 0 <= homes[i] < floor:
                counts[step - first, homes[i]] += 1
        held[:] = counts[step - first]
        if frame < len(kept) and kept[frame] == step:
            for i in range(count):
                point = load(positions[i])
                if 0 <= homes[i] < floor:
                    point = _to_world(point, cups, step, homes[i])
                store(frames[frame, i], point)
            frame += 1
    return counts, frames


@njit(cache=True, error_model="numpy")
def _slope(gravity: Array, reference: Array) -> float:
    """The tangent of the angle between two gravities; infinite if the cup is nearly falling."""
    x, y, z = load(reference)
    along = (gravity[0] * x + gravity[1] * y + gravity[2] * z) / np.sqrt(x * x + y * y + z * z)
    if not along > 0.3 * GRAVITY:
        return np.inf
    return np.sqrt(max((gravity[0] ** 2 + gravity[1] ** 2 + gravity[2] ** 2) / along**2 - 1, 0))


@njit(cache=True, error_model="numpy")
def _slack(x: Array, gravity: Array, shape: Array, spacing: float) -> float:
    """How far gravity may swing before a pool must wake: the fuller the cup, the less."""
    depth, _, rim, _ = shape
    ux, uy, uz = -gravity / np.sqrt((gravity * gravity).sum())
    surface = -np.inf
    for i in range(len(x)):
        surface = max(surface, x[i, 0] * ux + x[i, 1] * uy + x[i, 2] * uz + spacing / 2)
    freeboard = depth * uz - rim * np.hypot(ux, uy) - surface
    # A sudden push raises a wave twice as high as a steady one.
    return min(max(0.4 * freeboard / rim, 0.005), _MAX_SLEEPING_SLOPE)


@njit(cache=True, fastmath=True, error_model="numpy")
def _advance_pool(
    x: Array,
    v: Array,
    spacing: float,
    cups: Cups,
    step: int,
    home: int,
    pairs: Array,
    gradients: Array,
) -> None:
    """One step of a pool, in its home's frame."""
    dt = _DT / _SUBSTEPS
    on_floor = home == len(cups.shapes)
    radius, flare = 1e9, 0.0
    push, spin, twist = (0.0, 0.0, -GRAVITY), ZERO, ZERO
    if not on_floor:
        depth, radius, rim, _ = cups.shapes[home]
        flare = (rim - radius) / depth
        push = load(cups.gravity[step, home])
        spin, twist = load(cups.spin[step, home]), load(cups.twist[step, home])
    near = pairs[: _find_pairs(x, v, _REACH * spacing, pairs)]
    # The acceleration of each particle in the moving frame, held over the step.
    pull = np.empty_like(x)
    for i in range(len(x)):
        point = load(x[i])
        turning = add(
            cross(spin, add(cross(spin, point), load(v[i]), 2.0)), cross(twist, point), 1.0
        )
        store(pull[i], add(push, turning, -1.0))
    walls, shifts = np.empty((len(x), 4)), np.empty_like(x)
    for _ in range(_SUBSTEPS):
        for i in range(len(x)):
            for k in range(3):
                v[i, k] += pull[i, k] * dt
                x[i, k] += v[i, k] * (_LEAD * dt)
        _wall_density(x, spacing, radius, flare, walls)
        _relax(x, v, spacing, near, gradients, walls, shifts)
        for i in range(len(x)):
            before = add(load(x[i]), load(v[i]), (1 - _LEAD) * dt)
            after = _confine(add(before, load(shifts[i]), 1.0), spacing, radius, flare)
            velocity = add(load(v[i]), add(after, before, -1.0), 1 / dt)
            speed = np.sqrt(velocity[0] ** 2 + velocity[1] ** 2 + velocity[2] ** 2)
            drag = _WALL_DRAG * speed / spacing + (_FLOOR_DRAG if on_floor else 0.0)
            kept = 1 / (1 + drag * dt * min(8 * walls[i, 3], 1.0))
            store(x[i], after)
            store(v[i], add(ZERO, velocity, kept))


@njit(cache=True, fastmath=True)
def _find_pairs(x: Array, v: Array, reach: float, pairs: Array) -> int:
    """List the particles within `reach` of each other halfway through the step."""
    middle = (x + v * (_DT / 2)).T.astype(np.float32).copy()
    xs, ys, zs = middle[0], middle[1], middle[2]
    close = np.zeros(len(x) + 8, np.uint8)
    eights = close[: len(close) // 8 * 8].view(np.uint64)
    limit = np.float32(reach * reach)
    found = 0
    for i in range(len(x)):
        for j in range(i):
            close[j] = (xs[j] - xs[i]) ** 2 + (ys[j] - ys[i]) ** 2 + (zs[j] - zs[i]) ** 2 < limit
        for block in range((i + 7) // 8):
            if eights[block]:
                for j in range(8 * block, 8 * block + 8):
                    pairs[found, 0], pairs[found, 1] = i, j
                    found += close[j]
    return found


@njit(cache=True, fastmath=True, error_model="numpy")
def _relax(
    x: Array, v: Array, spacing: float, pairs: Array, gradients: Array, walls: Array, shifts: Array
) -> None:
    """The shifts that relieve compression, with viscosity, under Wendland's C2 kernel."""
    peak = 21 / (2 * np.pi * _REACH**3)
    per_reach = 1 / (_REACH * spacing)
    pressure = walls[:, 3] + peak
    for n in range(len(pairs)):
        i, j = pairs[n, 0], pairs[n, 1]
        dx, dy, dz = x[i, 0] - x[j, 0], x[i, 1] - x[j, 1], x[i, 2] - x[j, 2]
        q = min(np.sqrt(dx * dx + dy * dy + dz * dz) * per_reach, 1.0)
        cube = peak * (1 - q) * (1 - q) * (1 - q)
        weight = cube * (1 - q) * (1 + 4 * q)
        pressure[i] += weight
        pressure[j] += weight
        slope = cube * (20 / _REACH**2)
        gradients[n, 0], gradients[n, 1], gradients[n, 2] = slope * dx, slope * dy, slope * dz
        gradients[n, 3] = weight * (_VISCOSITY * _DT / _SUBSTEPS)
    for i in range(len(x)):
        pressure[i] = _STIFFNESS * min(max(pressure[i] - _REST_DENSITY, 0.0), _MAX_COMPRESSION)
        for k in range(3):
            shifts[i, k] = pressure[i] * walls[i, k]
    for n in range(len(pairs)):
        i, j = pairs[n, 0], pairs[n, 1]
        both, blend = pressure[i] + pressure[j], gradients[n, 3]
        sx = both * gradients[n, 0] + blend * (v[j, 0] - v[i, 0])
        sy = both * gradients[n, 1] + blend * (v[j, 1] - v[i, 1])
        sz = both * gradients[n, 2] + blend * (v[j, 2] - v[i, 2])
        shifts[i, 0] += sx
        shifts[i, 1] += sy
        shifts[i, 2] += sz
        shifts[j, 0] -= sx
        shifts[j, 1] -= sy
        shifts[j, 2] -= sz


@njit(cache=True, fastmath=True, error_model="numpy")
def _wall_density(x: Array, spacing: float, radius: float, flare: float, walls: Array) -> None:
    """Count solid as liquid at rest: for each particle, the push per unit of pressure (3) and
    the density (1) that the bottom and the side add."""
    per_reach, upright = 1 / (_REACH * spacing), 1 / np.sqrt(1 + flare * flare)
    for i in range(len(x)):
        across = np.sqrt(x[i, 0] ** 2 + x[i, 1] ** 2) + 1e-12
        side, side_slope = _behind_plane(
            (radius + flare * x[i, 2] - across - _INSET * spacing) * upright * per_reach
        )
        base, base_slope = _behind_plane((x[i, 2] - _INSET * spacing) * per_reach)
        inward = side_slope * (1 - base) * upright * spacing / _REACH
        walls[i, 0], walls[i, 1] = -inward * x[i, 0] / across, -inward * x[i, 1] / across
        walls[i, 2] = base_slope * (1 - side) * spacing / _REACH + inward * flare
        walls[i, 3] = side + base - side * base


@njit(cache=True, fastmath=True, inline="always")
def _behind_plane(distance: float) -> tuple[float, float]:
    """The share of the kernel beyond a plane `distance` reaches away, and how fast it falls."""
    q = min(max(distance, 0.0), 1.0)
    fifth = (1 - q) ** 5
    return fifth * (1 - q) * (1 + 3 * q + 3 * q * q) / 2, 1.5 * fifth * (1 + 5 * q + 8 * q * q)


@njit(cache=True, fastmath=True, inline="always")
def _confine(point: Vector, spacing: float, radius: float, flare: float) -> Vector:
    """The nearest point that is clear of the bottom and the side."""
    x, y, z = point
    z = max(z, _CLEARANCE * spacing)
    across = np.sqrt(x * x + y * y) + 1e-12
    excess = max(across - (radius + flare * z - _CLEARANCE * spacing), 0.0) / (1 + flare * flare)
    return x - excess * x / across, y - excess * y / across, z + excess * flare


@njit(cache=True, error_model="numpy")
def _leave(x: Array, v: Array, spacing: float, cups: Cups, step: int, cup: int) -> bool:
    """Hand a particle that is near the rim to the air, if it is at the lip or beyond the rim."""
    depth, radius, rim, _ = cups.shapes[cup]
    px, py, pz = load(x)
    across = np.hypot(px, py) + 1e-12
    ux, uy, uz = load(cups.rotations[step, cup, 2])
    above_lip = (px * ux + py * uy) * (1 - rim / across) + (pz - depth) * uz
    gap = radius + (rim - radius) * pz / depth - across
    if gap < spacing and above_lip > -_SILL * spacing:
        # Real water crosses the lip as a sheet thinner than a particle.
        outward = (rim + WALL + _CLEARANCE * spacing) / across
        px, py, pz = px * outward, py * outward, max(pz, depth)
    elif pz <= depth:
        return False
    point = _to_world((px, py, pz), cups, step, cup)
    carried = add(point, _to_world((px, py, pz), cups, step - 1, cup), -1.0)
    store(v, add(turn(cups.rotations[step, cup], load(v)), carried, RATE))
    store(x, point)
    return True


@njit(cache=True, error_model="numpy")
def _fly(x: Array, v: Array, spacing: float, cups: Cups, step: int) -> int:
    """One step of free fall. Returns the particle's home, in whose frame it is left."""
    start = load(x)
    v[2] -= GRAVITY * _DT
    store(x, add(start, load(v), _DT))
    for cup in range(len(cups.shapes)):
        depth, radius, rim, _ = cups.shapes[cup]
        before, after = _to_cup(start, cups, step - 1, cup), _to_cup(load(x), cups, step, cup)
        if before[2] >= depth > after[2]:
            path = add(after, before, -1.0)
            crossing = add(before, path, (depth - before[2]) / path[2])
            if np.hypot(crossing[0], crossing[1]) < rim + WALL / 2:
                store(x, _confine(after, spacing, radius, (rim - radius) / depth))
                store(v, add(ZERO, path, RATE))
                return cup
        _keep_outside(x, v, spacing, cups, step, cup)
    if x[2] > _CLEARANCE * spacing:
        return AIR
    x[2], v[2] = _CLEARANCE * spacing, 0.0
    return len(cups.shapes)


@njit(cache=True, error_model="numpy")
def _keep_outside(x: Array, v: Array, spacing: float, cups: Cups, step: int, cup: int) -> None:
    """Move a particle that is not in a cup out of its body, sideways."""
    depth, radius, rim, base = cups.shapes[cup]
    px, py, pz = _to_cup(load(x), cups, step, cup)
    across = np.hypot(px, py) + 1e-12
    outer = radius + (rim - radius) * pz / depth + WALL + _CLEARANCE * spacing
    if -base < pz < depth and across < outer:
        normal = turn(cups.rotations[step, cup], (px / across, py / across, 0.0))
        approach = v[0] * normal[0] + v[1] * normal[1] + v[2] * normal[2]
        store(x, add(load(x), normal, outer - across))
        store(v, add(load(v), normal, -min(approach, 0.0)))
        x[2] = max(x[2], _CLEARANCE * spacing)


@njit(cache=True, inline="always")
def _to_world(point: Vector, cups: Cups, step: int, cup: int) -> Vector:
    return add(turn(cups.rotations[step, cup], point), load(cups.origins[step, cup]), 1.0)


@njit(cache=True, inline="always")
def _to_cup(point: Vector, cups: Cups, step: int, cup: int) -> Vector:
    return turn(cups.rotations[step, cup].T, add(point, load(cups.origins[step, cup]), -1.0))
