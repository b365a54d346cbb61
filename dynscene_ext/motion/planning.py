"""From tool waypoints to timed joint targets. No waypoint is moved, added or dropped."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import SETTLE_STEPS, Plan
from dynscene_ext.motion import kinematics
from dynscene_ext.motion.timing import LADEN, TIMINGS, Stroke, Timing
from dynscene_ext.tasks import task_of
from dynscene_ext.tasks.rule import hold_steps
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.world import World

_STEPS_TO_REST, _STEPS_TO_SETTLE = 30, 90
_SPACING, _TURN_SPACING = 0.01, 0.04


class Spline(NamedTuple):
    poses: Array
    """Closely spaced, after the first knot: (N, 7)."""
    knots: Array
    """The index at which each later knot falls."""


def plan_motion(
    world: World, waypoints: Array, gripper_open: Array, timing: Timing | None = None
) -> Plan | None:
    """Joint targets for the world's current step, or None if the arm cannot follow.

    `waypoints` (K, 7) are tool poses in the world, and `gripper_open` (K,) is its state after each.
    The arm comes to rest at the task's stops, at the last waypoint, and wherever the gripper opens
    or closes. It passes the others on a spline. The plan ends with the hold. By default it is
    timed within the robot's limits, at the speed of the step's manner.
    """
    jaws = np.append(world.scene.start[-1], world.robot.gripper.position(gripper_open))
    stops = sorted({*task_of(world).stops, *np.flatnonzero(np.diff(jaws)), len(waypoints) - 1})
    in_base = poses.relative(world.scene.base, waypoints)
    # The test also catches NaN before it sizes an array.
    if not np.abs(in_base).max() < world.robot.reach + 1:
        return None
    splines = _splines(world, in_base, stops)
    if (arm := _arm_along(world, splines)) is None:
        return None
    paces = [task_of(world).paces(in_base).get(stop, 0) for stop in stops]
    strokes = _strokes(world, arm, splines, paces)
    return _timed(world, strokes, jaws, [timing or TIMINGS[world.step.manner.speed]] * len(strokes))


def timed_paths(world: World, paths: list[Array], waypoints: Array, openings: Array) -> Plan:
    """A plan that rests after each path of arm angles, and then gives the gripper its opening.

    `waypoints` are where the paths end, in the base frame.
    """
    paces = task_of(world).paces(waypoints)
    strokes = [
        Stroke(arm, waypoints[:0], np.array([len(arm) - 1]), paces.get(number, 0))
        for number, arm in enumerate(paths)
    ]
    jaws = np.append(world.scene.start[-1], world.robot.gripper.position(openings))
    timings = [
        (TIMINGS if opening else LADEN)[world.step.manner.speed] for opening in (1, *openings[:-1])
    ]
    return _timed(world, strokes, jaws, timings)


def arm_for(robot: Robot, tool: Array) -> Array | None:
    """The arm angles that a straight move from home to a base-frame tool pose ends in."""
    path, _ = path_through(np.array([robot.tool_pose(robot.home), tool]))
    solved = kinematics.follow(robot, np.array(robot.home[:-1]), path)
    return None if solved is None else solved[-1]


def _splines(world: World, waypoints: Array, stops: list[int]) -> list[Spline]:
    """The tool's path from each stop to the next, through base-frame waypoints."""
    knots = np.vstack([world.robot.tool_pose(world.scene.start), waypoints])
    return [path_through(knots[first + 1 : last + 2]) for first, last in pairwise([-1, *stops])]


def _arm_along(world: World, splines: list[Spline]) -> Array | None:
    path, start = np.vstack([spline.poses for spline in splines]), np.array(world.scene.start[:-1])
    return kinematics.follow(world.robot, start, path, free=splines[0].knots[0])


def _strokes(world: World, arm: Array, splines: list[Spline], paces: list[int]) -> list[Stroke]:
    """Each stroke begins with the sample that ended the one before."""
    start = world.scene.start
    arm = np.vstack([start[:-1], arm])
    path = np.vstack([world.robot.tool_pose(start), *(spline.poses for spline in splines)])
    strokes, first = [], 0
    for spline, pace in zip(splines, paces, strict=True):
        span = slice(first, first + len(spline.poses) + 1)
        strokes.append(Stroke(arm[span], path[span], spline.knots + 1, pace))
        first += len(spline.poses)
    return strokes


def _timed(world: World, strokes: list[Stroke], jaws: Array, timings: Sequence[Timing]) -> Plan:
    """`jaws` holds the gripper joint's position at the start and after each waypoint."""
    pieces, arrivals = [np.tile(world.scene.start, (SETTLE_STEPS, 1))], list[int]()
    for stroke, timing in zip(strokes, timings, strict=True):
        arm, passed = timing.move(world.robot, stroke)
        arrivals += list(sum(map(len, pieces)) + passed)
        before, after = jaws[len(arrivals) - 1 : len(arrivals) + 1]
        pieces.append(np.column_stack([arm, np.full(len(arm), before)]))
        if after != before and world.support and len(pieces) == 2:  # it narrows on the way
            grip = np.append(timing.grip(world.robot, before, after), np.full(len(arm), after))
            pieces[-1][:, -1], before = grip[: len(arm)], grip[len(arm) - 1]
        if after != before:
            grip = timing.grip(world.robot, before, after)
            pieces.append(np.column_stack([np.tile(arm[-1], (len(grip), 1)), grip]))
            arrivals[-1] += len(grip)
    # A thing that has been let go rests already while the hand withdraws.
    lets_go = task_of(world).skill.lets_go
    rocks = world.step.relation == "in" and not world.handled.stands
    wait = _STEPS_TO_SETTLE * (1 + 2 * rocks) - len(pieces[-1]) if lets_go else _STEPS_TO_REST
    pieces.append(np.tile(pieces[-1][-1], (max(wait + hold_steps(world), 1), 1)))
    return Plan(np.vstack(pieces).astype(np.float32), np.array(arrivals))


def path_through(knots: Array) -> Spline:
    """A smooth path through poses (K, 7), sampled about every centimetre."""
    chords = np.diff(knots[:, :3], axis=0)
    turns = poses.angle_between(knots[:-1, 3:], knots[1:, 3:])
    spans = np.maximum(np.linalg.norm(chords, axis=1) / _SPACING, turns / _TURN_SPACING) + 1e-9
    counts = np.ceil(spans).astype(int)

    # A cubic Hermite spline with natural ends: a straight line when there are two knots.
    slopes = chords / spans[:, None]
    inner = (slopes[:-1] * spans[1:, None] + slopes[1:] * spans[:-1, None]) / (
        spans[:-1] + spans[1:]
    )[:, None]
    ends = 1.5 * slopes[[0, -1]] - 0.5 * inner[[0, -1]] if len(inner) else slopes[[0, 0]]
    tangents = np.vstack([ends[0], inner, ends[1]])

    segment = np.repeat(np.arange(len(counts)), counts)
    share = np.concatenate([np.arange(1, count + 1) / count for count in counts])
    t = share[:, None]
    bend = (1 - t) * tangents[segment] - t * tangents[segment + 1]
    position = (
        knots[segment, :3]
        + t * t * (3 - 2 * t) * chords[segment]
        + t * (1 - t) * spans[segment, None] * bend
    )
    rotation = poses.slerp(knots[segment, 3:], knots[segment + 1, 3:], share)
    return Spline(poses.pose(position, rotation), counts.cumsum() - 1)
