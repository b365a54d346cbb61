"""Ways to reach a goal that a real Panda could not take, or that are not what was asked."""

from dataclasses import replace

import numpy as np
import pytest

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.recording import RATE, Contacts, Plan
from dynscene_ext.core.records import Manner, Reason, Request
from dynscene_ext.envs import arnold as evaluator
from dynscene_ext.generation.trial import run_plan, try_actions
from dynscene_ext.motion.planning import plan_motion
from dynscene_ext.tasks import TASKS, skill_of
from dynscene_ext.tasks.limits import targets_are_valid
from dynscene_ext.tasks.rule import judge
from dynscene_ext.training.demonstrators.base import aim
from dynscene_ext.world.library import LIBRARY
from dynscene_ext.world.robots import panda
from tests.worlds import one_step, thing

START = (0, 0, 0, -1.5, 0, 1.5, 0, 0.04)


def there_and_still(change, seconds, start=START):
    """Even acceleration for half the time, and even braking."""
    t = np.linspace(0, 1, round(seconds * RATE) + 1)[1:, None]
    share = np.where(t < 0.5, 2 * t**2, 1 - 2 * (1 - t) ** 2)
    return Plan(np.float32(start + share * change), np.array([0]))


@pytest.mark.parametrize(("joint", "limit"), list(enumerate((15, 7.5, 10, 12.5, 15, 20, 20))))
def test_each_joints_acceleration_is_limited(joint, limit):
    def valid(share):
        change = np.eye(8)[joint] * share * limit * 0.05**2
        return targets_are_valid(panda(), there_and_still(change, 0.1), START)

    assert (valid(0.98), valid(1.02)) == (True, False)


def test_the_fingers_speed_is_limited():
    def valid(steps):
        closing = np.linspace(START, (*START[:7], 0), steps + 1, dtype=np.float32)
        return targets_are_valid(panda(), Plan(closing, np.array([0])), START)

    assert (valid(96), valid(94)) == (True, False)


def test_two_joints_may_not_turn_the_gripper_faster_than_one():
    def valid(peak):  # the first joint and the last are upright here, and opposed
        change = np.array([1, 0, 0, 0, 0, 0, -1, 0]) * peak / 4
        return targets_are_valid(panda(), there_and_still(change, 1), START)

    assert (valid(2.45), valid(2.6)) == (True, False)


def test_targets_start_and_end_at_rest():
    whole = there_and_still(np.eye(8)[0] * 0.5, 1)
    assert targets_are_valid(panda(), whole, START)
    assert not targets_are_valid(panda(), replace(whole, targets=whole.targets[:60]), START)
    assert not targets_are_valid(panda(), replace(whole, targets=whole.targets[60:]), START)


def test_the_evaluators_timing_passes_its_own_rule_alone(demo):
    _, world, recording = demo["pickup_object"]
    hand = world.recorded_poses(recording, recording.plan.arrivals[2:])[panda().hand]
    grasp, target = poses.compose(hand, panda().tool)
    assert evaluator.try_labels(world, grasp, target).verified
    grasped = evaluator.until_grasped(world, grasp)
    assert np.diff(grasped.plan.targets[:, 7]).min() * RATE == pytest.approx(-0.12, abs=1e-4)
    assert judge(world, grasped).reason == Reason.BAD_TARGETS


def to_lay_down(number):
    bottle = LIBRARY.assets("bottle")[number]
    standing = thing("bottle", bottle.name, poses.on_floor(0.55, 0, 0))
    world = one_step("reorient_object", [standing], "body", 90)
    return world, skill_of(world).action_frame(world)[:3]


def outcomes(move):
    """For eight bottles, the reasons of the attempts that ARNOLD's rule would pass."""
    reasons = []
    for number in range(8):
        world, neck = to_lay_down(number)
        waypoints, is_open = move(neck)
        verdict, recording = run_plan(world, plan_motion(world, waypoints, np.array(is_open)))
        if judge(world, recording, arnold_only=True).verified:
            reasons.append(verdict.reason)
    return reasons


@pytest.mark.parametrize("closing_at", [0, 4])
def test_a_bottle_that_is_swiped_over(closing_at):
    def swipe(neck):
        offsets = np.array([(0, -0.12, 0.1), (0, -0.12, 0), (0, 0.06, 0), (0, 0.06, 0.15)])
        return poses.pose(neck + offsets, aim(0, 1.2)), np.arange(4) < closing_at

    reasons = outcomes(swipe)
    assert Reason.NOT_GRIPPED in reasons
    assert None not in reasons


def test_a_bottle_that_is_dropped():
    def drop(neck):
        offsets = np.array([(-0.08, 0, 0.1), (-0.05, 0, 0.03), (0, 0, 0), (0, 0, 0.1)])
        waypoints = poses.pose(neck + offsets, aim(0, 1))
        waypoints[3, 3:] = poses.multiply(poses.about(poses.X, 0.8), waypoints[3, 3:])
        return waypoints, [True, True, False, True]

    reasons = outcomes(drop)
    assert Reason.NOT_GRIPPED in reasons
    assert None not in reasons


def test_a_drawer_that_is_flung(demo):
    """It is let go halfway, and coasts along the same track."""
    _, world, recording = demo["open_drawer"]
    contacts = recording.contacts
    kept = contacts.steps < recording.plan.arrivals[2:].sum() // 2
    rows = contacts.steps[kept], contacts.pairs[kept], contacts.forces[kept]
    flung = replace(recording, contacts=Contacts(contacts.bodies, *rows))
    assert judge(world, flung).reason == Reason.NOT_GRIPPED


@pytest.mark.parametrize("task", ["pickup_object", "close_drawer", "transfer_water"])
@pytest.mark.parametrize(
    ("manner", "reason"), [(Manner("slow"), Reason.NOT_SLOW), (Manner(hold=5), Reason.NOT_HELD)]
)
def test_a_manner_is_honoured_and_checked(demo, task, manner, reason):
    episode, world, usual = demo[task]
    asked = world.with_step(manner=manner)
    assert judge(asked, usual).reason == reason
    verdict, recording = try_actions(asked, episode.actions)
    assert verdict.verified
    assert len(recording.times) > len(usual.times)
    assert len(recording.times) - recording.plan.arrivals[-1] > (manner.hold or 2) * RATE


@pytest.mark.parametrize("seconds", [0, 1.9, 61, np.nan])
def test_a_hold_out_of_range_is_refused(seconds):
    with pytest.raises(InputError, match="2 to 60 seconds"):
        TASKS["pickup_object"].check(Request("pickup_object", manner=Manner(hold=seconds)))
