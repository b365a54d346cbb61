"""The arm's way to a grasp, and on with what it holds, round what is in the way.

Poses are in the robot's base frame, and an opening runs from 0, closed, to 1.
"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple, Protocol

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.motion import kinematics
from dynscene_ext.world.robots import size_of
from dynscene_ext.world.world import World

_SPACING, _TURN_SPACING, _JOINT_SPACING = 0.015, 0.08, 0.05
_BOWS = (0.0, -0.12, 0.12)
"""Metres by which a Panda's carry may swing out from its base, at the middle."""
_RAISES, _RANDOM_DETOURS = (0.12, 0.3), 8
_MOST_MISS = 0.1
"""Radians by which an arm with few joints may miss the orientation at a contact."""
_MOST_SWAY = 0.55
"""Likewise while it carries something."""


class Scenery(Protocol):
    def is_clear(
        self, targets: Array, target: Array, is_held: bool = False, is_near: bool = True
    ) -> bool:
        """For rows of joint targets, with the target thing at poses (N, 7) or (7,)."""


class Grip(NamedTuple):
    tool: Array
    """The pose that the tool really takes."""
    arm: Array
    held: Array
    """The target's pose in the tool frame."""


class Router:
    """Each path is arm angles (N, dof), its start first. None means that there is no way."""

    def __init__(self, world: World, scenery: Scenery) -> None:
        self._robot, self._scenery = world.robot, scenery
        self._start = np.array(world.scene.start)
        self.target = poses.relative(world.scene.base, world.target.pose)
        """Where the target starts."""

    def grip(self, tool: Array) -> Grip | None:
        """The posture at a grasp, whatever is in its way."""
        if (arm := self.posture(self._start[:-1], tool)) is None:
            return None
        if self._robot.dof < 6:
            tool = kinematics.tool_poses(self._robot, arm[None])[0]
        return Grip(tool, arm, poses.relative(tool, self.target))

    def posture(self, near: Array, tool: Array) -> Array | None:
        """Arm angles for one pose, sought from those that are `near`."""
        solved = kinematics.solve(self._robot, near, poses.affine(tool)[None].repeat(3, 0))
        if len(solved) < 3 or self._miss(solved[-1:], tool) > _MOST_MISS:
            return None
        return solved[-1]

    def is_free(
        self, arm: Array, opening: float, target: Array, is_held: bool = False, is_near: bool = True
    ) -> bool:
        """Whether the arm is clear in these postures, with the target at `target`."""
        targets = self._targets(np.atleast_2d(arm), opening)
        return self._scenery.is_clear(targets, target, is_held, is_near)

    def withdrawal(self, arm: Array, tools: Array, opening: float, target: Array) -> Array | None:
        """The straight way from the first of two tool poses, where `arm` is, to the second."""
        path = self._follow(arm, _between(tools, np.zeros(3)))
        return path if path is not None and self.is_free(path[1:], opening, target) else None

    def approach(self, arm: Array, tool: Array, opening: float) -> Array | None:
        """From the start to the pre-grasp posture: straight in joint space, or on a curve."""
        start, first = self._start[:-1], float(self._robot.gripper.opening(self._start[-1]))
        for via in self._vias(arm, tool):
            length = (np.abs(via - start) + np.abs(arm - via)).max()
            t = np.linspace(0, 1, ceil(length / _JOINT_SPACING) + 2)[:, None]
            path = (1 - t) ** 2 * start + 2 * t * (1 - t) * via + t**2 * arm
            targets = self._targets(path, np.linspace(first, opening, len(path)))[::-1]
            # Near its end it is slow, and may be as near to things as the pre-grasp pose is.
            if self._scenery.is_clear(targets[1:3], self.target) and self._scenery.is_clear(
                targets[3:-1:2], self.target, is_near=False
            ):
                return path
        return None

    def carry(
        self,
        grip: Grip,
        arm: Array,
        tools: Array,
        opening: float,
        pivot: Array | None = None,
        is_near: bool = False,
    ) -> Array | None:
        """From the first of two tool poses to the second, with the target in the jaws.

        The target's point `pivot` goes straight. With none, it swings round the base.
        """
        ends = poses.compose(tools, grip.held)
        point = np.zeros(3) if pivot is None else pivot
        for bow in np.multiply(_BOWS, size_of(self._robot)) if pivot is None else (None,):
            wanted = poses.compose(_between(ends, point, bow), poses.invert(grip.held))
            if (path := self._follow(arm, wanted)) is None:
                continue
            if self._robot.dof < 6:
                if self._miss(path[1:], wanted) > _MOST_SWAY:
                    continue
                wanted = kinematics.tool_poses(self._robot, path[1:])
            # A clash is likeliest in the middle, and so is sought there first.
            order = np.argsort(np.abs(np.arange(len(wanted)) - len(wanted) / 2), kind="stable")
            targets, held = self._targets(path[1:], opening), poses.compose(wanted, grip.held)
            if self._scenery.is_clear(targets[order], held[order], True, is_near):
                return path
        return None

    def _vias(self, arm: Array, tool: Array) -> Iterator[Array]:
        middle = (self._start[:-1] + arm) / 2
        yield middle
        for rise in _RAISES:
            over = tool + np.eye(7)[2] * rise * size_of(self._robot)
            if len(solved := kinematics.solve(self._robot, arm, poses.affine(over)[None])):
                yield solved[0]
        low, high, _ = self._robot.limits[:, : self._robot.dof]
        for offset in np.random.default_rng(0).normal(0, 0.6, (_RANDOM_DETOURS, len(arm))):
            yield (middle + offset).clip(low + 0.1, high - 0.1)

    def _follow(self, arm: Array, tools: Array) -> Array | None:
        path = kinematics.follow(self._robot, arm, tools)
        return None if path is None else np.vstack([arm, path])

    def _miss(self, arm: Array, tools: Array) -> float:
        if self._robot.dof > 5:
            return 0.0
        taken = kinematics.tool_poses(self._robot, arm)
        return float(poses.angle_between(taken[:, 3:], tools[..., 3:]).max())

    def _targets(self, arm: Array, opening: Array | float) -> Array:
        targets = np.empty((len(arm), self._robot.dof + 1))
        targets[:, :-1], targets[:, -1] = arm, self._robot.gripper.position(opening)
        return targets


def _between(ends: Array, point: Array, bow: float | None = None) -> Array:
    """Poses after one, up to a second. Their `point` goes straight, or with a `bow` on an arc."""
    (start, end), (first, last) = ends, poses.transform(ends, point)
    angle = poses.angle_between(start[3:], end[3:])
    spans = max(np.linalg.norm(last - first) / _SPACING, angle / _TURN_SPACING, 2)
    count = ceil(spans - 1e-6)  # stored actions, which are rounded, must give as many
    t = np.arange(1, count + 1) / count
    track = first + t[:, None] * (last - first)
    if bow is not None:
        near, far = complex(*first[:2]), complex(*last[:2])
        radius = abs(near) + t * (abs(far) - abs(near)) + bow * np.sin(np.pi * t)
        arc = radius * np.exp(1j * (np.angle(near) + t * np.angle(far / near)))
        track[:, 0], track[:, 1] = arc.real, arc.imag
    turns = poses.multiply(
        start[3:], poses.about(poses.axis_between(start[3:], end[3:]), angle * t)
    )
    return poses.pose(track - poses.rotate(turns, point), turns)
