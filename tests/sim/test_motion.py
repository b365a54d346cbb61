import mujoco
import numpy as np
import pytest

from dynscene_ext.core import poses
from dynscene_ext.core.actions import to_waypoints
from dynscene_ext.core.recording import RATE
from dynscene_ext.core.records import Manner
from dynscene_ext.generation.trial import plan_actions
from dynscene_ext.motion.planning import arm_for, path_through, plan_motion
from dynscene_ext.motion.timing import TIMINGS, Stroke
from dynscene_ext.sim.mujoco_model import build_model
from dynscene_ext.tasks import TASKS
from dynscene_ext.world.robots import panda


def mujoco_gripper(model, arm):
    data = mujoco.MjData(model)
    data.qpos[:7] = arm
    mujoco.mj_kinematics(model, data)
    hand = data.body(panda().hand)
    return poses.compose(poses.pose(hand.xpos, hand.xquat), panda().tool)


@pytest.mark.parametrize("task", TASKS)
def test_the_plan_stops_exactly_at_each_keyframe(demo, task):
    episode, world, recording = demo[task]
    waypoints = to_waypoints(episode.actions, TASKS[task].skill.action_frame(world))
    model, plan = build_model(world), recording.plan
    for step in {*TASKS[task].keyframes} - TASKS[task].paces(waypoints).keys():
        reached = mujoco_gripper(model, plan.targets[plan.arrivals[step], :7])
        assert reached[:3] == pytest.approx(waypoints[step, :3], abs=2e-4)
        assert poses.angle_between(reached[3:], waypoints[step, 3:]) < 3e-4
        assert plan.targets[plan.arrivals[step], 7] == np.float32(0.04 * episode.actions[step, 7])


@pytest.mark.parametrize("task", TASKS)
def test_the_worlds_kinematics_agree_with_mujoco(demo, task):
    _, world, recording = demo[task]
    model = build_model(world)
    data = mujoco.MjData(model)
    for joint, value in zip(world.joints, recording.joints[-1], strict=True):
        data.joint(joint.name).qpos = value
    mujoco.mj_kinematics(model, data)
    ours = world.recorded_poses(recording, -1)
    for body in world.jointed:
        assert data.body(body.name).xpos == pytest.approx(ours[body.name][:3], abs=1e-6)
        assert poses.angle_between(data.body(body.name).xquat, ours[body.name][3:]) < 1e-6


def peaks(world, targets):
    """Joint accelerations, the gripper's speeds by MuJoCo's Jacobian, and the fingers' speed."""
    model = build_model(world)
    data, jacobian = mujoco.MjData(model), np.zeros((6, model.nv))
    targets = np.vstack([world.scene.start, world.scene.start, targets, targets[-1]])
    velocities, twists = np.diff(targets, axis=0) * RATE, []
    for arm, velocity in zip(targets[:, :7], velocities[:, :7], strict=False):
        data.qpos[:7] = arm + velocity / RATE / 2
        mujoco.mj_kinematics(model, data)
        mujoco.mj_comPos(model, data)
        hand = data.body(panda().hand)
        point = hand.xpos + hand.xmat.reshape(3, 3) @ (0, 0, 0.1)
        mujoco.mj_jac(model, data, jacobian[:3], jacobian[3:], point, hand.id)
        twists.append(np.linalg.norm((jacobian[:, :7] @ velocity).reshape(2, 3), axis=1))
    accelerations = np.abs(np.diff(velocities[:, :7], axis=0)).max(0) * RATE
    return accelerations, np.max(twists, 0), np.abs(velocities[:, 7]).max()


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(("speed", "most"), [("usual", (1.7, 2.5)), ("slow", (0.25, 0.8))])
def test_a_real_panda_would_accept_the_targets(demo, task, speed, most):
    episode, world, _ = demo[task]
    world = world.with_step(manner=Manner(speed))
    targets = plan_actions(world, episode.actions).targets
    accelerations, gripper, fingers = peaks(world, targets)
    assert (accelerations <= (15, 7.5, 10, 12.5, 15, 20, 20)).all()
    assert (gripper <= most).all()
    assert fingers <= 0.05 + 1e-6
    assert panda().tool_travel(targets[:, :7]).max(1) * RATE == pytest.approx(gripper, rel=1e-3)


@pytest.mark.parametrize("seed", range(20))
def test_any_path_is_timed_within_the_limits(seed):
    rng = np.random.default_rng(seed)
    steps = rng.normal(0, 10 ** rng.uniform(-6, -1.5), (rng.integers(1, 40), 7)) * (seed > 0)
    arm = np.add(panda().home[:7], np.vstack([np.zeros(7), steps.cumsum(0)]))
    stroke = Stroke(arm, None, np.array([len(steps)]), pace=rng.choice([0, 50]))
    targets, _ = TIMINGS["usual"].move(panda(), stroke)
    assert targets[-1] == pytest.approx(arm[-1], abs=1e-9)
    whole = np.vstack([arm[0], arm[0], targets, targets[-1]])
    assert (np.abs(np.diff(whole, axis=0)) * RATE <= panda().limits[2, :7]).all()
    assert (np.abs(np.diff(whole, 2, axis=0)) * RATE**2 <= panda().acceleration).all()


def test_ik_reaches_poses_around_home():
    rng = np.random.default_rng(0)
    for _ in range(30):
        arm = np.array(panda().home[:7]) + rng.uniform(-0.2, 0.6, 7) * (1, 1, 1, 1, 1, -1, 1)
        wanted = np.array(panda().tool_pose(tuple(arm)))
        reached = np.array(panda().tool_pose(tuple(arm_for(panda(), wanted))))
        assert reached[:3] == pytest.approx(wanted[:3], abs=2e-4)
        assert poses.angle_between(reached[3:], wanted[3:]) < 3e-4


@pytest.mark.parametrize("distance", [1.3, 1e9, np.nan])
def test_a_pose_out_of_reach_has_no_plan(demo, distance):
    world = demo["pickup_object"][1]
    far = poses.compose(world.scene.base, poses.pose((distance, 0, 0.4), (0, 1, 0, 0)))
    assert plan_motion(world, far[None].repeat(4, 0), np.ones(4, bool)) is None


def test_a_path_follows_a_circle_through_its_knots():
    angles = np.linspace(0, np.pi / 2, 7)
    knots = poses.pose(0.4 * np.column_stack([np.cos(angles), np.sin(angles), 0 * angles]))
    path, at_knots = path_through(knots)
    assert path[at_knots] == pytest.approx(knots[1:])
    assert np.linalg.norm(path[:, :3], axis=1) == pytest.approx(0.4, abs=0.0016)
    assert np.linalg.norm(np.diff(path[:, :3], axis=0), axis=1).max() < 0.011
