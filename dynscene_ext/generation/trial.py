"""One scene and its actions, through IK, physics and the rule."""

from dataclasses import replace

from dynscene_ext.core.actions import to_waypoints
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import SETTLE_STEPS, Plan, Reason, Recording, Verdict
from dynscene_ext.motion.planning import plan_motion
from dynscene_ext.sim import mujoco_engine
from dynscene_ext.sim.engines import Engine
from dynscene_ext.sim.liquid import simulate_water
from dynscene_ext.tasks import get_task
from dynscene_ext.tasks.rule import judge
from dynscene_ext.world.world import World


def plan_actions(world: World, actions: Array) -> Plan | None:
    waypoints = to_waypoints(actions, get_task(world.scene.task).target_frame(world))
    return plan_motion(world.scene, waypoints, actions[:, 7] > 0.5)


def record(world: World, plan: Plan, simulate: Engine = mujoco_engine.simulate) -> Recording:
    """Rigid-body physics, then the liquid, which follows the recorded cups."""
    recording = simulate(world, plan)
    if not world.scene.fill:
        return recording
    cups = recording.poses[:, : len(world.objects)]
    keep = [SETTLE_STEPS - 1, *plan.arrivals.tolist()]
    return replace(recording, water=simulate_water(world, cups, keep))


def run_plan(
    world: World, plan: Plan, simulate: Engine = mujoco_engine.simulate
) -> tuple[Verdict, Recording]:
    recording = record(world, plan, simulate)
    return judge(world, recording), recording


def try_actions(world: World, actions: Array) -> tuple[Verdict, Recording | None]:
    plan = plan_actions(world, actions)
    return run_plan(world, plan) if plan else (Verdict(Reason.UNREACHABLE), None)
