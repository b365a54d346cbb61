"""From gripper waypoints to timed joint targets. No waypoint is moved, added or dropped."""

from itertools import pairwise

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import SETTLE_STEPS, Plan, Scene
from dynscene_ext.motion import kinematics
from dynscene_ext.motion.timing import TIMINGS, Stroke, Timing
from dynscene_ext.tasks import get_task
from dynscene_ext.tasks.rule import hold_steps
from dynscene_ext.world import franka

_STEPS_TO_REST = 30
_SPACING, _TURN_SPACING = 0.01, 0.04


def plan_motion(
    scene: Scene, waypoints: Array, gripper_open: Array, timing: Timing | None = None
) -> Plan | None:
    """Joint targets through world-frame `waypoints` (K, 7), or None if the arm cannot follow.

    The arm comes to rest at the task's stops, at the last waypoint, and wherever the gripper opens
    or closes. It passes the others on a spline. The plan ends with the hold. By default it is
    timed within the robot's limits, at the speed of the scene's manner.
    """
    fingers = np.append(scene.start[7], np.where(gripper_open, franka.FINGER_TRAVEL, 0.0))
    stops = {*get_task(scene.task).stops, *np.flatnonzero(np.diff(fingers)), len(waypoints) - 1}
    strokes = _strokes(scene, poses.relative(scene.base, waypoints), sorted(stops))
    if strokes is None:
        return None
    return _timed(scene, strokes, fingers, timing or TIMINGS[scene.manner.speed])


def _strokes(scene: Scene, waypoints: Array, stops: list[int]) -> list[Stroke] | None:
    """The arm's path from each stop to the next, through base-frame waypoints."""
    # Nothing in reach is this far; the test also catches NaN before it sizes an array.
    if not np.abs(waypoints).max() < 2:
        return None
    knots = np.vstack([franka.gripper_pose(scene.start[:7]), waypoints])
    splines = [path_through(knots[first + 1 : last + 2]) for first, last in pairwise([-1, *stops])]
    path = np.vstack([knots[0], *(samples for samples, _ in splines)])
    solved = kinematics.follow(np.array(scene.start[:7]), path[1:], free=splines[0][1][0])
    if solved is None:
        return None
    arm, paces = np.vstack([scene.start[:7], solved]), get_task(scene.task).paces(waypoints)
    strokes, first = [], 0
    for (samples, at_knots), stop in zip(splines, stops, strict=True):
        span = slice(first, first + len(samples) + 1)
        strokes.append(Stroke(arm[span], path[span], at_knots + 1, paces.get(stop, 0)))
        first += len(samples)
    return strokes


def _timed(scene: Scene, strokes: list[Stroke], fingers: Array, timing: Timing) -> Plan:
    """`fingers` holds their opening at the start and after each waypoint."""
    pieces, arrivals = [np.tile(scene.start, (SETTLE_STEPS, 1))], list[int]()
    for stroke in strokes:
        arm, passed = timing.move(stroke)
        arrivals += list(sum(map(len, pieces)) + passed)
        before, after = fingers[len(arrivals) - 1 : len(arrivals) + 1]
        pieces.append(np.column_stack([arm, np.full(len(arm), before)]))
        if after != before:
            grip = timing.grip(before, after)
            pieces.append(np.column_stack([np.tile(arm[-1], (len(grip), 1)), grip]))
            arrivals[-1] += len(grip)
    pieces.append(np.tile(pieces[-1][-1], (_STEPS_TO_REST + hold_steps(scene.manner), 1)))
    return Plan(np.vstack(pieces).astype(np.float32), np.array(arrivals))


def arm_for(gripper: Array) -> Array | None:
    """The arm angles that a straight move from home to a base-frame gripper pose ends in."""
    home = np.array(franka.HOME[:7])
    path, _ = path_through(np.array([franka.gripper_pose(franka.HOME[:7]), gripper]))
    solved = kinematics.follow(home, path)
    return None if solved is None else solved[-1]


def path_through(knots: Array) -> tuple[Array, Array]:
    """Closely spaced poses after the first knot, and the index at which each later knot falls."""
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
    return poses.pose(position, rotation), counts.cumsum() - 1
