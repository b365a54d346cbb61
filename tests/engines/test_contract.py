"""What the success rule relies on, asked of every engine."""

from dataclasses import replace

import numpy as np
import pytest

from dynscene_ext.core import poses
from dynscene_ext.core.records import RATE, Plan, Reason
from dynscene_ext.generation.trial import run_plan
from dynscene_ext.sim import mujoco_model
from dynscene_ext.tasks import TASKS, build_world
from dynscene_ext.world import franka
from tests.obstacles import block, furnished


def idle(world, steps=36):
    return Plan(np.tile(np.float32(world.scene.start), (steps, 1)), np.array([steps - 1]))


def with_target(world, target):
    asset, *others = world.objects
    bodies = tuple(target if body is world.target else body for body in asset.bodies)
    return replace(world, objects=(replace(asset, bodies=bodies), *others))


def slippery(body):
    shapes = tuple(replace(shape, friction=shape.friction and 1e-3) for shape in body.shapes)
    return replace(body, shapes=shapes)


def kinds(recording):
    return {kind for kind, steps in recording.contacts._asdict().items() if steps.any()}


@pytest.mark.parametrize("task", TASKS)
def test_each_task_ends_near_where_it_was_recorded(demo, engine, simulate, task):
    episode, world, stored = demo[task]
    # An overshoot becomes the goal, so that the edge of the tolerance decides nothing.
    scene, reached = world.scene, episode.verdict.reached
    goal = max(scene.goal, reached, key=lambda value: abs(value - scene.initial))
    aimed = replace(world, scene=replace(scene, goal=goal))
    verdict, recording = run_plan(aimed, stored.plan, simulate)
    assert (verdict.reason, verdict.engine) == (None, engine)
    assert verdict.reached == pytest.approx(reached, abs=TASKS[task].tolerance)
    assert recording.joints.shape == stored.joints.shape
    assert recording.poses.shape == stored.poses.shape
    np.testing.assert_allclose(recording.joints[:, :7], stored.joints[:, :7], atol=0.05)
    assert kinds(recording) == {"grip"}
    assert recording.contacts.grip[-1]
    assert not recording.contacts.grip[0]


def test_the_same_plan_gives_the_same_recording(demo, simulate):
    _, world, stored = demo["pickup_object"]
    first, second = (simulate(world, stored.plan) for _ in range(2))
    assert np.array_equal(first.poses, second.poses)
    assert np.array_equal(first.joints, second.joints)


def test_a_bottle_is_held_by_friction_alone(demo, simulate, monkeypatch):
    episode, world, stored = demo["pickup_object"]
    assert run_plan(world, stored.plan, simulate)[0].verified
    links = tuple(map(slippery, franka.links()))
    monkeypatch.setattr(franka, "links", lambda: links)
    monkeypatch.setattr(mujoco_model, "_robot_spec", mujoco_model._robot_spec.__wrapped__)
    oiled = with_target(world, slippery(world.target))
    verdict, recording = run_plan(oiled, stored.plan, simulate)
    assert recording.contacts.grip.any()
    assert verdict.reached < 2 < episode.verdict.reached


def test_a_bottle_too_heavy_for_the_grip_stays_down(demo, simulate):
    _, world, stored = demo["pickup_object"]
    inertia = world.target.inertia
    moments = tuple(moment * 12 / inertia.mass for moment in inertia.moments)
    heavy = replace(world.target, inertia=replace(inertia, mass=12, moments=moments))
    assert run_plan(with_target(world, heavy), stored.plan, simulate)[0].reached < 2


@pytest.mark.parametrize("task", ["open_drawer", "open_cabinet"])
def test_a_part_rests_where_it_starts_and_a_stuck_one_resists(demo, simulate, task):
    _, world, stored = demo[task]
    ajar = build_world(replace(world.scene, initial=10))
    np.testing.assert_allclose(simulate(ajar, idle(ajar)).joints[-1], ajar.start, atol=1e-3)
    stuck = replace(world.target, joint=replace(world.target.joint, friction=500, damping=500))
    verdict, _ = run_plan(with_target(world, stuck), stored.plan, simulate)
    assert verdict.reached == pytest.approx(world.scene.initial, abs=5)


def test_the_clock_keeps_time_with_a_falling_block(demo, simulate):
    world = demo["pickup_object"][1]
    world = furnished(world, block(poses.transform(world.scene.base, (-0.3, 0, 2)), free=True))
    recording = simulate(world, idle(world))
    np.testing.assert_allclose(recording.times, np.arange(1, 37) / RATE, atol=1e-5)
    fallen = 2 - recording.poses[-1, -1, 2]
    assert fallen == pytest.approx(9.81 * recording.times[-1] ** 2 / 2, rel=0.04)
    assert kinds(recording) == set()
    assert recording.overlap < 1e-4


def test_an_overlap_is_measured(demo, simulate):
    world = demo["pickup_object"][1]
    sunk = block(poses.transform(world.scene.base, (-0.25, 0, 0.02)), free=True)
    assert simulate(furnished(world, sunk), idle(world)).overlap == pytest.approx(0.01, abs=1e-4)


def test_fingers_on_the_wrong_part(demo, simulate):
    _, world, stored = demo["open_drawer"]
    other = next(part.name for part in world.objects[0].parts if part.name != world.scene.part)
    asked = build_world(replace(world.scene, part=other, initial=0))
    assert kinds(simulate(asked, stored.plan)) & {"grip", "finger"} == {"finger"}


def test_an_arm_on_furniture(demo, simulate):
    world = demo["pickup_object"][1]
    elbow = world.start_poses()["panda_link4"][:3]
    assert kinds(simulate(furnished(world, block(elbow, 0.02)), idle(world, 2))) == {"arm"}


def test_an_arm_on_itself(demo, simulate):
    world = build_world(replace(demo["pickup_object"][1].scene, start=franka.HOME))
    targets = np.linspace(franka.HOME, (0, 0.2, 0, -3.0, 0, 1.6, 0.7, 0.04), 400, dtype=np.float32)
    touching = simulate(world, Plan(targets, np.array([399]))).contacts.self_collision
    assert touching.any()
    assert not touching[0]


@pytest.mark.parametrize("value", [np.nan, 1e6])
def test_a_bad_target_is_a_verdict(demo, simulate, value):
    world = demo["pickup_object"][1]
    plan = idle(world)
    plan.targets[20:, 0] = value
    assert run_plan(world, plan, simulate)[0].reason == Reason.BAD_TARGETS
