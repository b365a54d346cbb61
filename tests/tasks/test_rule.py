"""Each way to fake a success, tried in real physics, gets its own reason."""

from dataclasses import replace

import numpy as np
import pytest

from dynscene_ext.core import poses
from dynscene_ext.core.recording import RATE, Plan
from dynscene_ext.core.records import Reason
from dynscene_ext.generation.trial import run_plan, try_actions
from dynscene_ext.tasks import TASKS
from dynscene_ext.tasks.grip import is_touched
from dynscene_ext.tasks.rule import judge
from dynscene_ext.world.model import Body, Inertia, Shape
from dynscene_ext.world.robots import panda
from tests.obstacles import block, furnished
from tests.worlds import asking_for_another_part, initial


def outcome(world, plan):
    return run_plan(world, plan)[0].reason


def retargeted(plan, edit):
    targets = plan.targets.copy()
    edit(targets)
    return Plan(targets, plan.arrivals)


@pytest.mark.parametrize("task", TASKS)
def test_a_stored_plan_replays_to_the_same_recording(demo, task):
    episode, world, recording = demo[task]
    verdict, again = run_plan(world, recording.plan)
    assert verdict == episode.verdict
    assert np.array_equal(again.joints, recording.joints)
    assert is_touched(world, again)[-1]
    assert not is_touched(world, again)[0]


@pytest.mark.parametrize("task", TASKS)
def test_a_robot_that_never_moves(demo, task):
    _, world, recording = demo[task]
    idle = retargeted(recording.plan, lambda targets: np.copyto(targets, targets[0]))
    assert outcome(world, idle) == Reason.GOAL_MISSED


@pytest.mark.parametrize("task", ["pickup_object", "open_drawer"])
def test_no_grip(demo, task):
    episode, world, _ = demo[task]
    actions = episode.actions.copy()
    actions[:, 7] = 1
    assert try_actions(world, actions)[0].reason == Reason.GOAL_MISSED


def test_no_friction(demo, monkeypatch):
    from dynscene_ext.sim import mujoco_engine

    build = mujoco_engine.build_model

    def slippery(world):
        model = build(world)
        model.geom_friction[:, 0] = 1e-3
        return model

    monkeypatch.setattr(mujoco_engine, "build_model", slippery)
    _, world, recording = demo["pickup_object"]
    verdict = run_plan(world, recording.plan)[0]
    assert not verdict.verified
    assert verdict.reached < 2


def test_the_wrong_drawer(demo):
    _, world, recording = demo["open_drawer"]
    asked = asking_for_another_part(world)
    assert outcome(asked, recording.plan) == Reason.WRONG_PART


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(("miss", "reason"), [(0.97, None), (1.01, Reason.GOAL_MISSED)])
def test_the_tolerance_is_sharp(demo, task, miss, reason):
    episode, world, recording = demo[task]
    beyond = np.sign(world.step.goal - initial(world)) * miss * TASKS[task].skill.tolerance
    asked = world.with_step(goal=episode.verdict.reached + beyond)
    assert judge(asked, recording).reason == reason


def test_an_arm_through_furniture(demo):
    _, world, recording = demo["pickup_object"]
    wrist = world.recorded_poses(recording, recording.plan.arrivals[2])["panda_link7"][:3]
    assert outcome(furnished(world, block(wrist, 0.02)), recording.plan) == Reason.ARM_COLLISION


def test_an_arm_that_hits_itself(demo):
    _, world, _ = demo["pickup_object"]
    folded = (0, 0.2, 0, -3.0, 0, 1.6, 0.7, 0.04)
    bare = world.with_scene(start=panda().home)
    eased = (1 - np.cos(np.linspace(0, np.pi, 400)))[:, None] / 2
    targets = np.float32(panda().home + eased * np.subtract(folded, panda().home))
    assert outcome(bare, Plan(targets, np.array([399]))) == Reason.SELF_COLLISION


@pytest.mark.parametrize("value", [np.nan, np.inf, 3.5])
def test_a_bad_target(demo, value):
    _, world, recording = demo["close_drawer"]
    plan = retargeted(recording.plan, lambda targets: targets[-260:, 0].fill(value))
    assert outcome(world, plan) == Reason.BAD_TARGETS


def test_targets_that_jump(demo):
    _, world, recording = demo["pickup_object"]
    assert outcome(world, Plan(recording.plan.targets[::3], recording.plan.arrivals // 3)) == (
        Reason.BAD_TARGETS
    )


def test_a_blown_up_state_does_not_pass_as_a_closed_drawer(demo, monkeypatch):
    from dynscene_ext.sim import mujoco_engine

    build = mujoco_engine.build_model

    def explosive(world):
        model = build(world)
        model.jnt_stiffness[0] = -1e9
        return model

    monkeypatch.setattr(mujoco_engine, "build_model", explosive)
    _, world, recording = demo["close_drawer"]
    shut = world.with_step(goal=0)
    assert outcome(shut, recording.plan) == Reason.UNSTABLE


def test_a_goal_held_for_under_two_seconds(demo):
    _, world, recording = demo["open_drawer"]
    plan = recording.plan
    short = Plan(plan.targets[: plan.arrivals[-1] + int(1.5 * RATE)], plan.arrivals)
    assert outcome(world, short) == Reason.NOT_HELD


def test_a_start_near_the_goal(demo):
    _, world, recording = demo["open_drawer"]
    near = world.with_step(goal=initial(world) + 14)
    assert judge(near, recording).reason == Reason.STARTS_AT_GOAL


def test_things_that_fall_or_overlap_at_the_start(demo):
    _, world, recording = demo["pickup_object"]
    behind = poses.transform(world.scene.base, (-0.25, 0, 0))
    falling = block(np.add(behind, (0, 0, 0.1)), free=True)
    assert outcome(furnished(world, falling), recording.plan) == Reason.NOT_AT_REST
    sunk = block(np.add(behind, (0, 0, 0.02)), free=True)
    assert outcome(furnished(world, sunk), recording.plan) == Reason.OVERLAP
    in_the_base = block(np.add(world.scene.base[:3], (0, 0, 0.03)))
    assert outcome(furnished(world, in_the_base), recording.plan) == Reason.OVERLAP


def test_something_else_that_the_target_pushes(demo):
    _, world, recording = demo["open_drawer"]
    drawer = world.target
    at_goal = world.recorded_poses(recording, -1)[drawer.name]
    corner = poses.transform(at_goal, (0.01, drawer.bounds[1, 1] + 0.025, 0))
    height = corner[2] + 0.02
    shape = Shape("box", (0.06, 0.06, height), tuple(poses.pose((0, 0, height / 2))), friction=0.5)
    pose = tuple(poses.pose(corner * (1, 1, 0), at_goal[3:]))
    inertia = Inertia.of_box(0.05, (0, 0, 0.02), shape.size)
    pole = Body("pole", (shape,), pose, free=True, inertia=inertia)
    assert outcome(furnished(world, pole), recording.plan) == Reason.DISTURBED


def test_a_cup_left_tilted(demo):
    episode, world, _ = demo["pour_water"]
    actions = episode.actions.copy()
    actions[-1, 3:7] = poses.about(poses.Y, np.radians(33) - 2 * np.arccos(abs(actions[-2, 3])))
    assert try_actions(world, actions)[0].reason == Reason.NOT_HELD


def test_a_transfer_that_spills(demo):
    _, world, recording = demo["transfer_water"]

    def spilling(percent):
        shares = recording.water.shares.copy()
        shares[-300:, 0] = 100 - percent - shares[-300:, 1]
        return judge(world, replace(recording, water=replace(recording.water, shares=shares)))

    assert (spilling(9).reason, spilling(11).reason) == (None, Reason.NOT_HELD)


def test_a_bottle_that_brushes_a_shelf_on_its_way_up(demo):
    episode, world, _ = demo["pickup_object"]
    world, actions = world.with_step(goal=35), episode.actions.copy()
    actions[-1, :3] = 0, 0, 0.35
    verdict, recording = try_actions(world, actions)
    assert verdict.verified
    # Just inside the bottle's foot where that ends up.
    foot = next(shape for shape in world.target.shapes if shape.friction)
    rim = poses.transform(recording.poses[-1, 0], (0, 0, 0.01))
    away = poses.normalize((rim - world.scene.base[:3]) * (1, 1, 0))
    shelf = block(rim + away * (foot.size[0] / 2 + 0.002), side=0.01)
    verdict, brushed = run_plan(furnished(world, shelf), recording.plan)
    assert brushed.touching(["block"], [world.target.name]).any()
    assert verdict.reason == Reason.TARGET_COLLISION


def test_a_grip_needs_both_jaws_to_press(demo):
    _, world, recording = demo["pickup_object"]
    contacts, (left, _) = recording.contacts, world.robot.gripper.jaws
    brushing = np.where(contacts.between(left, contacts.bodies), 0.1, contacts.forces)
    one_sided = replace(recording, contacts=replace(contacts, forces=brushing))
    assert judge(world, one_sided).reason == Reason.NOT_GRIPPED
