"""What the success rule relies on, asked of every engine."""

from dataclasses import replace

import numpy as np
import pytest

from dynscene_ext.core import poses
from dynscene_ext.core.recording import RATE, Plan
from dynscene_ext.core.records import Reason
from dynscene_ext.generation.trial import run_plan
from dynscene_ext.pipeline.generate import generate
from dynscene_ext.pipeline.settings import GenerateSettings
from dynscene_ext.pipeline.verify import verify
from dynscene_ext.tasks import TASKS
from dynscene_ext.tasks.grip import is_touched
from dynscene_ext.tasks.rule import judge
from dynscene_ext.world.robots import panda
from tests.obstacles import block, furnished
from tests.worlds import asking_for_another_part, initial, starting_at, with_target


def idle(world, steps=36):
    return Plan(np.tile(np.float32(world.scene.start), (steps, 1)), np.array([steps - 1]))


def slippery(body):
    shapes = tuple(replace(shape, friction=shape.friction and 1e-3) for shape in body.shapes)
    return replace(body, shapes=shapes)


def touched(world, recording):
    """What the robot met."""
    links = [link.name for link in world.links]
    return recording.contacts.touched_by(links, slice(0, len(recording.times)))


@pytest.mark.parametrize("task", TASKS)
def test_each_task_ends_near_where_it_was_recorded(demo, engine, simulation, task):
    episode, world, stored = demo[task]
    # An overshoot becomes the goal, so that the edge of the tolerance decides nothing.
    reached = episode.verdict.reached
    goal = max(world.step.goal, reached, key=lambda value: abs(value - initial(world)))
    aimed = world.with_step(goal=goal)
    verdict, recording = run_plan(aimed, stored.plan, simulation)
    assert (verdict.reason, verdict.engine) == (None, engine)
    assert verdict.reached == pytest.approx(reached, abs=TASKS[task].skill.tolerance)
    assert recording.joints.shape == stored.joints.shape
    assert recording.poses.shape == stored.poses.shape
    np.testing.assert_allclose(recording.joints[:, :7], stored.joints[:, :7], atol=0.05)
    assert touched(world, recording) == {world.target.name}
    assert is_touched(world, recording)[-1]
    assert not is_touched(world, recording)[0]


def test_the_same_plan_gives_the_same_recording(demo, simulate):
    _, world, stored = demo["pickup_object"]
    first, second = (simulate(world, stored.plan) for _ in range(2))
    assert np.array_equal(first.poses, second.poses)
    assert np.array_equal(first.joints, second.joints)


def test_a_bottle_is_held_by_friction_alone(demo, simulation):
    episode, world, stored = demo["pickup_object"]
    assert run_plan(world, stored.plan, simulation)[0].verified
    robot = replace(world.robot, links=tuple(map(slippery, world.robot.links)))
    oiled = with_target(replace(world, robot=robot), shapes=slippery(world.target).shapes)
    verdict, recording = run_plan(oiled, stored.plan, simulation)
    assert is_touched(world, recording).any()
    assert verdict.reached < 2 < episode.verdict.reached


def test_a_bottle_too_heavy_for_the_grip_stays_down(demo, simulation):
    _, world, stored = demo["pickup_object"]
    inertia = world.target.inertia
    moments = tuple(moment * 12 / inertia.mass for moment in inertia.moments)
    heavy = with_target(world, inertia=replace(inertia, mass=12, moments=moments))
    assert run_plan(heavy, stored.plan, simulation)[0].reached < 2


@pytest.mark.parametrize("task", ["open_drawer", "open_cabinet"])
def test_a_part_rests_where_it_starts_and_a_stuck_one_resists(demo, simulate, simulation, task):
    _, world, stored = demo[task]
    ajar = starting_at(world, 10)
    np.testing.assert_allclose(simulate(ajar, idle(ajar)).joints[-1], ajar.start, atol=1e-3)
    stuck = with_target(world, joint=replace(world.target.joint, friction=500, damping=500))
    verdict, _ = run_plan(stuck, stored.plan, simulation)
    assert verdict.reached == pytest.approx(initial(world), abs=5)


def test_the_clock_keeps_time_with_a_falling_block(demo, simulate):
    world = demo["pickup_object"][1]
    world = furnished(world, block(poses.transform(world.scene.base, (-0.3, 0, 2)), free=True))
    recording = simulate(world, idle(world))
    np.testing.assert_allclose(recording.times, np.arange(1, 37) / RATE, atol=1e-5)
    fallen = 2 - recording.poses[-1, -1, 2]
    assert fallen == pytest.approx(9.81 * recording.times[-1] ** 2 / 2, rel=0.04)
    assert touched(world, recording) == set()
    assert recording.overlap < 1e-4


def test_an_overlap_is_measured(demo, simulate):
    world = demo["pickup_object"][1]
    sunk = block(poses.transform(world.scene.base, (-0.25, 0, 0.02)), free=True)
    assert simulate(furnished(world, sunk), idle(world)).overlap == pytest.approx(0.01, abs=1e-4)


def test_fingers_on_the_wrong_part(demo, simulate):
    _, world, stored = demo["open_drawer"]
    asked = asking_for_another_part(world)
    assert (
        touched(asked, simulate(asked, stored.plan)) == {world.target.name} != {asked.target.name}
    )


def test_an_arm_on_furniture(demo, simulate):
    world = demo["pickup_object"][1]
    elbow = world.start_poses()["panda_link4"][:3]
    recording = simulate(furnished(world, block(elbow, 0.02)), idle(world, 2))
    assert touched(world, recording) == {"block"}
    assert recording.touching(["panda_link4"], ["block"])[0]


def test_an_arm_on_itself(demo, simulate):
    world = demo["pickup_object"][1].with_scene(start=panda().home)
    targets = np.linspace(panda().home, (0, 0.2, 0, -3.0, 0, 1.6, 0.7, 0.04), 400, dtype=np.float32)
    links = [link.name for link in world.links]
    touching = simulate(world, Plan(targets, np.array([399]))).touching(links, links)
    assert touching.any()
    assert not touching[0]


@pytest.mark.parametrize("value", [np.nan, 1e6])
def test_a_bad_target_is_a_verdict(demo, simulation, value):
    world = demo["pickup_object"][1]
    plan = idle(world)
    plan.targets[20:, 0] = value
    assert run_plan(world, plan, simulation)[0].reason == Reason.BAD_TARGETS


def test_contact_forces_carry_the_weight_and_the_grip(demo, simulate):
    _, world, stored = demo["pickup_object"]
    recording = simulate(world, stored.plan)
    contacts, bottle = recording.contacts, [world.target.name]

    def force(others, step):
        return contacts.forces[contacts.between(bottle, others) & (contacts.steps == step)].sum()

    assert force(["floor"], 8) == pytest.approx(9.81 * world.target.inertia.mass, rel=0.05)
    for jaw in world.robot.gripper.jaws:
        assert force(jaw, len(recording.times) - 1) == pytest.approx(20, rel=0.25)


@pytest.mark.parametrize("task", ["open_drawer", "transfer_water"])
def test_any_split_of_the_targets_gives_the_same_recording(demo, simulation, task):
    _, world, stored = demo[task]
    plan, stepped = stored.plan, simulation(world)
    whole = simulation(world).play(plan)
    stepped.run(plan.targets[300:330])
    stepped.reset()
    stepped.step(plan.targets[0])
    cuts = np.unique(np.random.default_rng(0).integers(1, len(plan.targets) - 1, 40))
    for rows in np.split(plan.targets[1:], [1, 2, *cuts[cuts > 2]]):
        stepped.run(rows)
        so_far = stepped.recording()
        assert stepped.joints == pytest.approx(so_far.joints[-1], abs=1e-6)
        assert stepped.poses == pytest.approx(so_far.poses[-1], abs=1e-6)
    assert judge(world, so_far) == judge(world, whole)
    for name in ("joints", "poses", "times"):
        assert np.array_equal(getattr(so_far, name), getattr(whole, name))
    assert np.array_equal(so_far.contacts.forces, whole.contacts.forces)
    if whole.water:
        assert np.array_equal(so_far.water.shares, whole.water.shares)
        assert np.array_equal(so_far.water.particles[-1], whole.water.particles[-1])
        again = stepped.recording(plan.arrivals.tolist())
        assert np.array_equal(again.water.particles, whole.water.particles)


@pytest.mark.parametrize("robot", ["ur5", "so101"])
def test_another_arm_opens_a_drawer(engine, simulation, robot, tmp_path):
    generate(GenerateSettings(tasks=("open_drawer",), robot=robot, count=2, workers=1), tmp_path)
    assert verify(tmp_path, engine).verified.total() == 2
