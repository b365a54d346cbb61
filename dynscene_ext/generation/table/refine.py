"""From a drawn choice to actions that the arm can follow: the nearest valid grasp, end and way."""

from collections.abc import Iterator

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.actions import from_waypoints, to_waypoints
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Plan
from dynscene_ext.generation.table.choices import PLACEMENT, Choice, View, placement
from dynscene_ext.generation.table.moves import Pour, move_of
from dynscene_ext.geometry.grasps import CLEARANCE
from dynscene_ext.motion.planning import timed_paths
from dynscene_ext.motion.routes import Grip, Router
from dynscene_ext.sim.obstacles import Obstacles
from dynscene_ext.tasks.table import GRASP, TILT
from dynscene_ext.world.robots import size_of

_MOST_GRASPS, _MOST_ENDS, _MOST_CHECKS = 80, 14, 4000
"""Where the search gives up."""
_SPARES = (0.024, 2.6 * CLEARANCE)
"""By how much the jaws may be opened beyond the thing's width, where fully is too wide."""
_STANDOFFS = (0.035, 0.12)
_ASIDE = 0.0018
"""The gap at a fixed jaw. The other pushes the thing across it, which tips a tall one."""
_OFF_PLANE = 0.2
_SHUNNED = 3.0
"""What is added to the squared distance of a grasp that lies on one that has failed."""
_HALF_TURN = poses.pose(quaternion=poses.about(poses.Z, np.pi))


class Planner:
    def __init__(self, view: View) -> None:
        self._view, self._world, self._move = view, view.world, move_of(view)
        self._obstacles = Obstacles(view.world)
        self._router, self._gripper = Router(view.world, self._obstacles), view.world.robot.gripper

    def refine(self, choice: Choice, costs: Array | None = None) -> tuple[Array, Plan] | None:
        """Residual actions and their plan. `costs` ranks the grasps in place of the drawn one."""
        view, spent = self._view, self._obstacles.checks
        costs = view.distances(choice.grasp) if costs is None else costs.copy()
        if self._world.robot.dof < 6:  # its hand points only within the plane of its arm
            ahead = poses.rotate(
                view.target.pose[3:], poses.rotate(view.grasps.poses[:, 3:], poses.Z)
            )
            aside = poses.normalize(np.cross(poses.Z, view.center))
            costs[np.abs(ahead @ aside) > _OFF_PLANE] = np.inf
        for _ in range(min(_MOST_GRASPS, np.isfinite(costs).sum())):
            number = int(costs.argmin())
            for grip in self._grips(number):
                if found := self._with_grip(choice, grip, number):
                    return found
            if self._obstacles.checks - spent > _MOST_CHECKS:
                break
            costs += _SHUNNED * np.exp(-view.distances(view.descriptions[number], PLACEMENT))
            costs[number] = np.inf
        return None

    def plan(self, actions: Array) -> Plan | None:
        """For actions that were refined in this very scene."""
        tools, openings = to_waypoints(actions, self._view.action_frame), actions[:, 7]
        if not (grip := self._router.grip(tools[GRASP])):
            return None
        reach = self._reach(grip, tools[0], openings[0])
        onward = reach and self._onward(grip, tools[GRASP:], openings[GRASP:])
        return (
            timed_paths(self._world, [*reach, *onward], tools, openings)
            if reach and onward
            else None
        )

    def _grips(self, number: int) -> Iterator[Grip]:
        """Either way round, beginning with the one nearer to how the hand starts."""
        view, world = self._view, self._world
        tool = poses.compose(view.target.pose, view.grasps.poses[number])
        tools = [tool, poses.compose(tool, _HALF_TURN)]
        swing = poses.about(poses.Z, np.arctan2(tool[1], tool[0]))
        home = poses.multiply(swing, world.robot.tool_pose(world.scene.start)[3:])
        aside = self._gripper.fixed_side * (view.grasps.widths[number] / 2 + _ASIDE)
        for tool in sorted(tools, key=lambda one: -abs(one[3:] @ home)):
            if grip := self._router.grip(poses.compose(tool, poses.pose((0, aside, 0)))):
                yield grip

    def _with_grip(self, choice: Choice, grip: Grip, number: int) -> tuple[Array, Plan] | None:
        router, grasps, span = self._router, self._view.grasps, self._gripper.span
        width, room = grasps.widths[number], grasps.rooms[number]
        narrow = [min(width + spare, room) / span for spare in _SPARES]
        # Fully open is what a policy with a two-state gripper would do.
        wide = [1.0] * bool(room >= span and not self._gripper.fixed_side) + narrow
        if (
            opening := next((o for o in wide if router.is_free(grip.arm, o, router.target)), None)
        ) is None:
            return None
        scale = size_of(self._world.robot) ** 0.5
        back = poses.pose((0, 0, -np.clip(choice.standoff, *np.multiply(_STANDOFFS, scale))))
        before, reach, from_held = poses.compose(grip.tool, back), None, poses.invert(grip.held)
        for end, release in self._ends(choice, grip, narrow):
            for opening in [o for o in wide if o <= opening] if reach is None else ():
                if reach := self._reach(grip, before, opening):
                    break
            if not reach:
                return None
            for path in self._move.paths(choice, end):
                tools = np.vstack([before, grip.tool, poses.compose(np.array(path), from_held)])
                openings = np.append(opening, np.zeros(len(tools) - 1))
                if self._move.lets_go:
                    # A fixed jaw has to come away from the thing, too.
                    away = back + np.eye(7)[1] * self._gripper.fixed_side * 2 * CLEARANCE
                    tools = np.vstack([tools, poses.compose(tools[-1], away)])
                    openings = np.append(openings[:-1], [release, release])
                if onward := self._onward(grip, tools[GRASP:], openings[GRASP:]):
                    plan = timed_paths(self._world, [*reach, *onward], tools, openings)
                    return from_waypoints(tools, openings, self._view.action_frame), plan
                if onward is not None:
                    break
        return None

    def _ends(
        self, choice: Choice, grip: Grip, openings: list[float]
    ) -> Iterator[tuple[Array, float]]:
        """The move's ends that the arm can take, each with an opening that lets go there."""
        router, from_held = self._router, poses.invert(grip.held)
        for _, option in zip(range(_MOST_ENDS), self._move.ends(choice, grip), strict=False):
            for end in option:
                if (arm := router.posture(grip.arm, poses.compose(end, from_held))) is None:
                    break
                if not router.is_free(arm, openings[-1], end, True, is_near=self._move.lets_go):
                    continue
                free = (
                    o for o in openings if not self._move.lets_go or router.is_free(arm, o, end)
                )
                if release := next(free, None):
                    yield end, release
                    break

    def _reach(self, grip: Grip, before: Array, opening: float) -> list[Array] | None:
        """The paths from the start to the pre-grasp pose, and from there to the grasp."""
        router = self._router
        out = router.withdrawal(grip.arm, np.array([grip.tool, before]), opening, router.target)
        if out is None or (there := router.approach(out[-1], before, opening)) is None:
            return None
        return [there, out[::-1]]

    def _onward(self, grip: Grip, tools: Array, openings: Array) -> list[Array] | None:
        """The paths from the grasp on. None if a higher way may do; empty if none will."""
        paths, arm, move = [], grip.arm, self._move
        closed = self._closed(grip)
        for action in range(GRASP + 1, GRASP + len(tools)):
            ends = tools[action - GRASP - 1 :][:2]
            if opening := openings[action - GRASP - 1]:
                path = self._router.withdrawal(
                    arm, ends, opening, poses.compose(ends[0], grip.held)
                )
            elif action == GRASP + 2:
                path = self._router.carry(grip, arm, ends, closed)
            elif isinstance(move, Pour) and action >= TILT:
                lip = move.lip(poses.compose(tools[TILT - GRASP], grip.held)[3:])
                path = self._router.carry(grip, arm, ends, closed, lip)
            else:
                path = self._router.carry(grip, arm, ends, closed, np.zeros(3), is_near=True)
            if path is None:
                return None if action == GRASP + 2 or isinstance(move, Pour) else []
            paths.append(path)
            arm = path[-1]
        return paths

    def _closed(self, grip: Grip) -> float:
        """The opening at which the jaws meet the thing."""
        return float(
            self._view.grasps.widths[nearest_grasp(self._view, grip.tool)] / self._gripper.span
        )


def nearest_grasp(view: View, tool: Array) -> int:
    """The valid grasp that a base-frame tool pose was made from."""
    grasps, side = view.grasps, view.world.robot.gripper.fixed_side
    own = poses.relative(view.target.pose, tool)
    middles = poses.transform(own, np.outer(-side * (grasps.widths / 2 + _ASIDE), poses.Y))
    turns = placement(grasps.poses)[:, 3:] - placement(own[None])[:, 3:]
    return int(
        (
            np.linalg.norm(grasps.poses[:, :3] - middles, axis=1)
            + 0.03 * np.linalg.norm(turns, axis=1)
        ).argmin()
    )


def grasp_taken(view: View, actions: Array) -> int:
    return nearest_grasp(view, to_waypoints(actions, view.action_frame)[GRASP])


def choice_of(view: View, actions: Array) -> Choice:
    """The inverse of `Planner.refine`."""
    tools = to_waypoints(actions, view.action_frame)
    grip = Grip(tools[GRASP], np.empty(0), poses.relative(tools[GRASP], view.target.pose))
    path = poses.compose(tools[GRASP + 1 :], grip.held)
    choice = Choice(
        view.descriptions[nearest_grasp(view, grip.tool)],
        standoff=float(np.linalg.norm(tools[0, :3] - grip.tool[:3])),
        rise=float(path[0, 2] - view.target.pose[2]),
        spot=np.zeros(2),
        turn=0.0,
        tilt=0.0,
    )
    return move_of(view).read(choice, grip, path)
