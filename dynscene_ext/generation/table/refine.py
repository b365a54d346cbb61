"""From a drawn choice to actions that the arm can follow: the nearest valid grasp, end and way."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.actions import from_waypoints, to_waypoints
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Plan
from dynscene_ext.generation.table.choices import PLACEMENT, Choice, View
from dynscene_ext.generation.table.moves import CARRY, move_of
from dynscene_ext.geometry.grasps import CLEARANCE
from dynscene_ext.motion.planning import timed_paths
from dynscene_ext.motion.routes import Grip, Router
from dynscene_ext.sim.obstacles import Obstacles
from dynscene_ext.tasks.table import GRASP
from dynscene_ext.world.robots import size_of

_MOST_GRASPS, _MOST_ENDS, _MOST_CHECKS = 80, 20, 4000
"""Where the search gives up."""
_SPARES = (0.024, 2.6 * CLEARANCE)
"""By how much the jaws may be opened beyond the thing's width, where fully is too wide."""
_STANDOFFS = np.array([0.035, 0.12])
_OFF_PLANE = 0.2
_SHUNNED = 3.0
"""What is added to the squared distance of a grasp that lies on one that has failed."""
_HALF_TURN = poses.pose(quaternion=poses.about(poses.Z, np.pi))


class _Reach(NamedTuple):
    opening: float
    paths: list[Array]
    """From the start to the pre-grasp pose, and on to the grasp."""


class Planner:
    """Poses are in the robot's base frame."""

    def __init__(self, view: View) -> None:
        self._view, self._world, self._move = view, view.world, move_of(view)
        self._obstacles = Obstacles(view.world)
        self._router, self._gripper = Router(view.world, self._obstacles), view.world.robot.gripper

    def refine(self, choice: Choice, costs: Array | None = None) -> tuple[Array, Plan] | None:
        """Residual actions and their plan. `costs` ranks the grasps in place of the drawn one."""
        view = self._view
        costs = view.distances(choice.grasp) if costs is None else costs.copy()
        if self._world.robot.dof < 6:  # its hand points only within the plane of its arm
            aside = poses.normalize(np.cross(poses.Z, view.center))
            ahead = poses.rotate(view.tools[:, 3:], poses.Z)
            costs[np.abs(ahead @ aside) > _OFF_PLANE] = np.inf
        for _ in range(min(_MOST_GRASPS, np.isfinite(costs).sum())):
            number = int(costs.argmin())
            for grip in self._grips(number):
                if found := self._with_grip(choice, grip, number):
                    return found
            if self._obstacles.checks > _MOST_CHECKS:
                break
            costs += _SHUNNED * np.exp(-view.distances(view.descriptions[number], PLACEMENT))
            costs[number] = np.inf
        return None

    def plan(self, actions: Array) -> Plan | None:
        """For actions that were refined in this very scene."""
        view = self._view
        tools, openings = to_waypoints(actions, view.action_frame), actions[:, 7]
        grip = self._router.grip(tools[GRASP])
        if not grip or not (reach := self._reach(grip, tools[0], openings[0])):
            return None
        onward = self._onward(grip, view.nearest_grasp(grip.tool), tools, openings)
        paths = [*reach.paths, *onward]
        return (
            timed_paths(self._world, paths, tools, openings) if len(paths) == len(tools) else None
        )

    def _grips(self, number: int) -> Iterator[Grip]:
        """Either way round, beginning with the one nearer to how the hand starts."""
        view, world = self._view, self._world
        ways = view.tools[number], poses.compose(view.tools[number], _HALF_TURN)
        swing = poses.about(poses.Z, np.arctan2(view.center[1], view.center[0]))
        home = poses.multiply(swing, world.robot.tool_pose(world.scene.start)[3:])
        for tool in sorted(ways, key=lambda one: -abs(one[3:] @ home)):
            beside = poses.compose(tool, poses.pose((0, view.offsets[number], 0)))
            if grip := self._router.grip(beside):
                yield grip

    def _with_grip(self, choice: Choice, grip: Grip, number: int) -> tuple[Array, Plan] | None:
        router, grasps, span = self._router, self._view.grasps, self._gripper.span
        width, room = grasps.widths[number], grasps.rooms[number]
        narrow = [min(width + spare, room) / span for spare in _SPARES]
        # Fully open is what a policy with a two-state gripper would do.
        wide = [1.0] * bool(room >= span and not self._gripper.fixed_side) + narrow
        free = (opening for opening in wide if router.is_free(grip.arm, opening, router.target))
        ends = self._ends(choice, grip, narrow)
        # The quick checks come first: the postures at the grasp and at an end, and then the ways.
        if not (widest := next(free, None)) or not (first := next(ends, None)):
            return None
        limits = _STANDOFFS * size_of(self._world.robot) ** 0.5
        back = poses.pose((0, 0, -np.clip(choice.standoff, *limits)))
        before = poses.compose(grip.tool, back)
        reaches = (self._reach(grip, before, opening) for opening in chain([widest], free))
        if not (reach := next(filter(None, reaches), None)):
            return None
        back[1] = self._gripper.fixed_side * 2 * CLEARANCE  # a fixed jaw must come away, too
        for end, release in chain([first], ends):
            for path in self._move.paths(choice, end):
                carried = poses.compose(np.array(path), poses.invert(grip.held))
                tools = np.vstack([before, grip.tool, carried])
                openings = np.append(reach.opening, np.zeros(len(tools) - 1))
                if self._move.lets_go:
                    tools = np.vstack([tools, poses.compose(tools[-1], back)])
                    openings = np.append(openings[:-1], [release, release])
                paths = [*reach.paths, *self._onward(grip, number, tools, openings)]
                if len(paths) == len(tools):
                    actions = from_waypoints(tools, openings, self._view.action_frame)
                    return actions, timed_paths(self._world, paths, tools, openings)
                if len(paths) > CARRY and self._move.lets_go:  # no other height would help
                    break
        return None

    def _ends(
        self, choice: Choice, grip: Grip, openings: list[float]
    ) -> Iterator[tuple[Array, float]]:
        """The move's ends that the arm can take, each with an opening that lets go there."""
        router, from_held, lets_go = self._router, poses.invert(grip.held), self._move.lets_go
        for option in islice(self._move.ends(choice, grip), _MOST_ENDS):
            for end in option:
                if (arm := router.posture(grip.arm, poses.compose(end, from_held))) is None:
                    break
                if not router.is_free(arm, openings[-1], end, is_held=True, is_near=lets_go):
                    continue
                free = (one for one in openings if not lets_go or router.is_free(arm, one, end))
                if release := next(free, None):
                    yield end, release
                    break

    def _reach(self, grip: Grip, before: Array, opening: float) -> _Reach | None:
        router = self._router
        out = router.withdrawal(grip.arm, np.array([grip.tool, before]), opening, router.target)
        if out is None or (there := router.approach(out[-1], before, opening)) is None:
            return None
        return _Reach(opening, [there, out[::-1]])

    def _onward(self, grip: Grip, number: int, tools: Array, openings: Array) -> list[Array]:
        """The path of each action after the grasp, up to the first that has none."""
        paths, arm, held = [], grip.arm, poses.compose(tools, grip.held)
        closed = self._view.grasps.widths[number] / self._gripper.span
        for action in range(GRASP + 1, len(tools)):
            ends = tools[action - 1 : action + 1]
            if opening := openings[action - 1]:
                path = self._router.withdrawal(arm, ends, opening, held[action - 1])
            else:
                path = self._router.carry(grip, arm, ends, closed, *self._move.leg(action, held))
            if path is None:
                break
            paths.append(path)
            arm = path[-1]
        return paths


def choice_of(view: View, actions: Array) -> Choice:
    """The inverse of `Planner.refine`."""
    tools = to_waypoints(actions, view.action_frame)
    grip = Grip(tools[GRASP], np.empty(0), poses.relative(tools[GRASP], view.target.pose))
    path = poses.compose(tools[GRASP + 1 :], grip.held)
    choice = Choice(
        view.descriptions[view.nearest_grasp(grip.tool)],
        standoff=float(np.linalg.norm(tools[0, :3] - grip.tool[:3])),
        rise=float(path[0, 2] - view.target.pose[2]),
        spot=np.zeros(2),
        turn=0.0,
        tilt=0.0,
    )
    return move_of(view).read(choice, grip, path)
