"""Fill the first cup, follow the recorded cups, and keep what a recording needs."""

from collections.abc import Sequence

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import RATE, Water
from dynscene_ext.sim.liquid import solver
from dynscene_ext.world import hydrostatics
from dynscene_ext.world.model import Cavity
from dynscene_ext.world.world import World

PARTICLES = 256
_KEEP_EVERY = RATE // 10
_GRID = 2.0**-13
"""Kept positions are rounded to this, about 0.1 mm, so that they compress."""
_SMOOTHING = 3
"""Steps to each side over which a cup's motion is differentiated, to pass over contact jitter."""
_FARTHEST = 1e3
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def simulate_water(world: World, cup_poses: Array, keep: Sequence[int] = ()) -> Water:
    """The water of `world` while its objects follow `cup_poses`, (T, objects, 7) at `RATE`.

    Particles are kept at 10 Hz while they move, and at the steps in `keep`. A cup whose pose is
    not finite stays where it last was: judging such a recording is the success rule's job.
    """
    cavities = [asset.cavity for asset in world.objects if asset.cavity]
    fill, steps = world.scene.fill, len(cup_poses)
    if len(cavities) < len(world.objects):
        kinds = ", ".join(asset.kind for asset in world.objects)
        raise ValueError(f"every object of a scene with water needs a cavity; got {kinds}")
    if not 0 < fill <= 1:
        raise ValueError(f"fill must be above 0 and at most 1; got {fill}")
    if not steps or cup_poses.shape[1:] != (len(cavities), 7):
        raise ValueError(f"cup poses must be (T, {len(cavities)}, 7); got {cup_poses.shape}")
    spacing = float(hydrostatics.volume(cavities[0], fill) / PARTICLES) ** (1 / 3)
    asked = np.arange(steps)[[0, -1, *keep]]
    sampled = np.union1d(np.arange(0, steps, _KEEP_EVERY), asked)
    track = _sane(world, cup_poses)
    cups = _cups(cavities, track)
    counts, frames = solver.simulate(_at_rest(cavities[0], fill, spacing), spacing, cups, sampled)
    frames = np.round(frames / _GRID) * np.float32(_GRID)
    # Both ends of a move are kept, so that no step of it is far from a kept one.
    moved = (np.abs(np.diff(frames, axis=0)) > 1.5 * _GRID).any((1, 2))
    kept = np.isin(sampled, asked) | np.r_[False, moved] | np.r_[moved, False]
    shares = (100 * counts / PARTICLES).astype(np.float32)
    return Water(shares, sampled[kept], frames[kept], spacing / 2, track)


def _at_rest(cavity: Cavity, fill: float, spacing: float) -> Array:
    """Level layers of sunflower spirals, each with the particles that its volume is worth."""
    depth = cavity.rim - cavity.bottom
    levels = np.linspace(0, fill, max(round(fill * depth / spacing), 1) + 1)
    ends = np.round(hydrostatics.volume(cavity, levels) / spacing**3).astype(int)
    index = np.arange(PARTICLES)
    layer = np.searchsorted(ends, index, side="right") - 1
    level = (levels[layer] + levels[layer + 1]) / 2
    outward = np.sqrt((index - ends[layer] + 0.5) / np.diff(ends)[layer])
    radius = outward * (hydrostatics.radius_at(cavity, level) - 0.3 * spacing)
    angle = index * _GOLDEN_ANGLE
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle), level * depth])


def _sane(world: World, cup_poses: Array) -> Array:
    """The poses, with each impossible one replaced by the last possible one."""
    track = np.concatenate([[[asset.bodies[0].pose for asset in world.objects]], cup_poses])
    possible = (np.abs(track) < _FARTHEST).all(-1) & (np.abs(track[..., 3:]) > 0.1).any(-1)
    latest = np.maximum.accumulate(np.arange(len(track))[:, None] * possible)
    return np.take_along_axis(track, latest[1:, :, None], 0)


def _cups(cavities: list[Cavity], cup_poses: Array) -> solver.Cups:
    shapes = np.array(
        [(c.rim - c.bottom, c.bottom_radius, c.rim_radius, c.bottom) for c in cavities]
    )
    rotations = np.ascontiguousarray(poses.matrix(poses.normalize(cup_poses[..., 3:])))
    origins = cup_poses[..., :3] + rotations[..., 2] * shapes[:, 3:]
    felt = np.array([0, 0, -solver.GRAVITY]) - _rate(_rate(origins))
    gravity = np.einsum("tcij,tci->tcj", rotations, felt)
    turning = rotations.swapaxes(-1, -2) @ _rate(rotations)
    spin = (turning[..., [2, 0, 1], [1, 2, 0]] - turning[..., [1, 2, 0], [2, 0, 1]]) / 2
    fields = origins, rotations, gravity, spin, _rate(spin), shapes
    return solver.Cups(*(np.ascontiguousarray(field) for field in fields))


def _rate(values: Array) -> Array:
    """The time derivative along the first axis."""
    steps = np.arange(len(values))
    later, earlier = (np.clip(steps + by, 0, steps[-1]) for by in (_SMOOTHING, -_SMOOTHING))
    seconds = np.maximum(later - earlier, 1) / RATE
    return ((values[later] - values[earlier]).T / seconds).T
