"""Fill the first cup, follow the recorded cups, and keep what a recording needs."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE, Water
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
_LOOK_AHEAD = 2 * _SMOOTHING
_FARTHEST = 1e3
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def simulate_water(world: World, cup_poses: Array, keep: Sequence[int] = ()) -> Water:
    """The water of `world` while its `cups` follow `cup_poses`, (T, cups, 7) at `RATE`.

    Particles are kept at 10 Hz while they move, and at the steps in `keep`. A cup whose pose is
    not finite stays where it last was: judging such a recording is the success rule's job.
    """
    return Liquid(world).follow(cup_poses, keep)


class Liquid:
    """Water that goes on from where it was, each time that its cups' track has grown."""

    def __init__(self, world: World) -> None:
        fills = [world.scene.thing(key).fill for key in world.cups]
        if not (fills and 0 < fills[0] <= 1) or any(fills[1:]):
            raise ValueError(f"one thing with a cavity needs a fill from 0 to 1; got {fills}")
        self._world, self._fill = world, fills[0]
        self._ground = np.zeros(3, np.float32)
        """Where spilt water lies: the solver's floor is put at the table's top."""
        self._ground[2] = world.things[world.support].size[2] if world.support else 0
        self._cavities = [cup.cavity for cup in world.cups.values() if cup.cavity]
        volume = hydrostatics.volume(self._cavities[0], self._fill)
        self._spacing = float(volume / PARTICLES) ** (1 / 3)
        self._restart()

    def follow(self, cup_poses: Array, keep: Sequence[int] = ()) -> Water:
        """As `simulate_water`. `cup_poses` must begin with those of the last call."""
        steps, cups = len(cup_poses), len(self._cavities)
        if not steps or cup_poses.shape[1:] != (cups, 7):
            raise ValueError(f"cup poses must be (T, {cups}, 7); got {cup_poses.shape}")
        asked = np.arange(steps)[[0, -1, *keep]]
        if any(step < len(self._counts) and step not in self._frames for step in asked.tolist()):
            self._restart()
        sampled, track = np.union1d(np.arange(0, steps, _KEEP_EVERY), asked), self._sane(cup_poses)
        counts, frames = self._catch_up(track - np.append(self._ground, [0] * 4), sampled)
        frames = np.round((frames + self._ground) / _GRID) * np.float32(_GRID)
        # Both ends of a move are kept, so that no step of it is far from a kept one.
        moved = (np.abs(np.diff(frames, axis=0)) > 1.5 * _GRID).any((1, 2))
        kept = np.isin(sampled, asked) | np.r_[False, moved] | np.r_[moved, False]
        shares = (100 * counts / PARTICLES).astype(np.float32)
        return Water(shares, sampled[kept], frames[kept], self._spacing / 2, track)

    def _restart(self) -> None:
        at_rest = _at_rest(self._cavities[0], self._fill, self._spacing)
        self._particles = solver.Particles.in_first_cup(at_rest, len(self._cavities))
        self._counts = np.empty((0, len(self._cavities)), np.int64)
        self._frames: dict[int, Array] = {}

    def _catch_up(self, track: Array, sampled: Array) -> tuple[Array, Array]:
        """A cup's acceleration depends on steps to come, so the last few are done on a copy."""
        done, final = len(self._counts), max(len(track) - _LOOK_AHEAD, 0)
        offset = max(done - _LOOK_AHEAD - 1, 0)
        cups = _cups(self._cavities, track[offset:])

        def advance(particles: solver.Particles, first: int, stop: int) -> Any:
            kept = sampled[(first <= sampled) & (sampled < stop)]
            span = first - offset, stop - offset, kept - offset
            counts, frames = solver.advance(particles, self._spacing, cups, *span)
            return np.vstack([self._counts, counts]), self._frames | dict(
                zip(kept.tolist(), frames, strict=True)
            )

        self._counts, self._frames = advance(self._particles, done, final)
        counts, frames = advance(deepcopy(self._particles), final, len(track))
        return counts, np.array([frames[step] for step in sampled.tolist()])

    def _sane(self, cup_poses: Array) -> Array:
        """The poses, with each impossible one replaced by the last possible one."""
        start = [cup.bodies[0].pose for cup in self._world.cups.values()]
        track = np.concatenate([[start], cup_poses])
        possible = (np.abs(track) < _FARTHEST).all(-1) & (np.abs(track[..., 3:]) > 0.1).any(-1)
        latest = np.maximum.accumulate(np.arange(len(track))[:, None] * possible)
        return np.take_along_axis(track, latest[1:, :, None], 0)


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
