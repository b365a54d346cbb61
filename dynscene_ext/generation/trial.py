"""One scene and its actions, through IK, physics and the rule."""

from typing import NamedTuple, Self

import numpy as np

from dynscene_ext.core.actions import to_waypoints
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE, Plan, Recording
from dynscene_ext.core.records import Reason, Verdict
from dynscene_ext.motion.planning import plan_motion
from dynscene_ext.sim.mujoco_engine import MujocoSimulation
from dynscene_ext.sim.simulation import Engine
from dynscene_ext.tasks import skill_of
from dynscene_ext.tasks.rule import judge
from dynscene_ext.world.world import World

_MOST_WAITS = 3
"""Of a second each."""


class Outcome(NamedTuple):
    actions: Array
    """As refined; none if the scene was at fault, or no way was found on a table."""
    verdict: Verdict
    recording: Recording | None

    @classmethod
    def rejected(cls, reason: Reason) -> Self:
        """Before there were any actions."""
        return cls(np.empty((0, 8)), Verdict(reason), None)


def plan_actions(world: World, actions: Array) -> Plan | None:
    """Joint targets for residual actions (K, 8), or None if the arm cannot follow them."""
    if world.support:
        from dynscene_ext.generation.table.choices import View
        from dynscene_ext.generation.table.refine import Planner

        return Planner(View(world)).plan(actions)
    waypoints = to_waypoints(actions, skill_of(world).action_frame(world))
    return plan_motion(world, waypoints, actions[:, 7] > 0.5)


def run_plan(
    world: World, plan: Plan, engine: Engine = MujocoSimulation
) -> tuple[Verdict, Recording]:
    """Simulate once, and judge."""
    recording = engine(world).play(plan)
    return judge(world, recording), recording


def run_to_rest(world: World, plan: Plan) -> tuple[Verdict, Recording]:
    """As `run_plan`, but the robot waits a little longer while what it let go still rocks."""
    simulation = MujocoSimulation(world)
    verdict = judge(world, recording := simulation.play(plan))
    for _ in range(_MOST_WAITS if skill_of(world).lets_go else 0):
        if verdict.reason != Reason.NOT_HELD:
            break
        simulation.run(plan.targets[[-1] * RATE])
        verdict = judge(world, recording := simulation.recording(plan.arrivals.tolist()))
    return verdict, recording


def try_actions(world: World, actions: Array) -> tuple[Verdict, Recording | None]:
    """Plan, simulate and judge. There is no recording if there was no plan."""
    plan = plan_actions(world, actions)
    return run_to_rest(world, plan) if plan else (Verdict(Reason.UNREACHABLE), None)
