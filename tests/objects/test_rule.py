"""Ways to seem to have set a thing down, and what the rule makes of them."""

from dataclasses import replace

import numpy as np
import pytest

from dynscene_ext.core import poses
from dynscene_ext.core.actions import to_waypoints
from dynscene_ext.core.recording import RATE, Plan
from dynscene_ext.core.records import Reason
from dynscene_ext.generation.table.choices import View
from dynscene_ext.generation.table.refine import Planner
from dynscene_ext.generation.trial import run_plan, try_actions
from dynscene_ext.motion.planning import timed_paths
from dynscene_ext.motion.routes import Router
from dynscene_ext.tasks.rule import judge
from tests.tables import asset, lying, on_table, tried

BLOCK, BOWL, PLATE = asset("block"), asset("bowl", 2), asset("plate")


def placing(relation, other, target=BLOCK):
    things = lying("it", target, 0.5, -0.25), lying("other", other, 0.5, 0.15)
    return on_table(*things, relation=relation, to="other")


@pytest.fixture(scope="module")
def done():
    """By relation, a world and its verified outcome."""
    worlds = {"on": placing("on", PLATE), "in": placing("in", BOWL)}
    worlds |= {way: placing(way, asset("soup_can")) for way in ("beside", "left", "front")}
    outcomes = {relation: (world, tried(world)) for relation, world in worlds.items()}
    assert [one.verdict.reason for _, one in outcomes.values()] == [None] * 5
    return outcomes


class Nothing:
    def is_clear(self, *_, **__):
        return True


def blindly(world, tools, openings):
    """The verdict on base-frame waypoints that no collision check has seen."""
    router = Router(world, Nothing())
    grip = router.grip(tools[1])
    out = router.withdrawal(grip.arm, tools[1::-1], 1, router.target)
    paths, arm = [router.approach(out[-1], tools[0], 1), out[::-1]], grip.arm
    for number in range(1, len(tools) - 1):
        paths.append(router.withdrawal(arm, tools[number : number + 2], 1, router.target))
        arm = paths[-1][-1]
    return run_plan(world, timed_paths(world, paths, tools, openings))[0].reason


def waypoints(world, outcome):
    return to_waypoints(outcome.actions, View(world).action_frame), outcome.actions[:, 7].copy()


def test_stored_actions_give_the_same_episode_again(done):
    world, outcome = done["in"]
    verdict, recording = try_actions(world, outcome.actions)
    assert verdict.verified
    assert recording.plan.targets == pytest.approx(outcome.recording.plan.targets, abs=1e-4)
    assert blindly(world, *waypoints(world, outcome)) is None


def test_an_idle_robot_fails(done):
    world, _ = done["on"]
    idle = Plan(np.tile(np.float32(world.scene.start), (3 * RATE, 1)), np.array([0]))
    assert run_plan(world, idle)[0].reason == Reason.GOAL_MISSED


def test_the_gripper_must_let_go(done):
    world, outcome = done["on"]
    tools, openings = waypoints(world, outcome)
    assert blindly(world, tools[:-1], np.append(openings[:-2], 0)) == Reason.NOT_HELD


def test_the_thing_must_rest_for_a_second(done):
    world, outcome = done["on"]
    plan = outcome.recording.plan
    short = Plan(plan.targets[: plan.arrivals[-1] + 2], plan.arrivals)
    assert run_plan(world, short)[0].reason == Reason.NOT_HELD


@pytest.mark.parametrize(
    ("relation", "drop", "reason"),
    [
        ("on", 0.01, None),
        ("on", 0.03, Reason.NOT_GRIPPED),
        ("in", 0.03, None),
        ("in", 0.06, Reason.NOT_GRIPPED),
    ],
)
def test_a_thing_may_drop_only_so_far(done, relation, drop, reason):
    world, outcome = done[relation]
    tools, openings = waypoints(world, outcome)
    seat = outcome.recording.poses[-1, 0, 2] - outcome.recording.poses[0, 0, 2] + tools[1, 2]
    tools[3:, 2] += seat + drop - tools[4, 2]
    assert blindly(world, tools, openings) == reason


@pytest.mark.parametrize(
    ("made", "claimed"),
    [
        ("left", "right"),
        ("left", "front"),
        ("front", "behind"),
        ("beside", "on"),
        ("on", "beside"),
        ("in", "on"),
        ("beside", "in"),
    ],
)
def test_one_relation_does_not_pass_for_another(done, made, claimed):
    world, outcome = done[made]
    assert not judge(world.with_step(relation=claimed), outcome.recording).verified


def test_left_is_the_robots_left_and_in_front_is_nearer_to_it(done):
    (x, y), (x2, y2) = (done[way][1].recording.poses[-1, 0, :2] for way in ("left", "front"))
    assert y > 0.15 + 0.05 and abs(x - 0.5) < y - 0.15
    assert x2 < 0.5 - 0.05 and abs(y2 - 0.15) < 0.5 - x2


def test_beside_is_within_ten_centimetres(done):
    world, outcome = done["left"]
    tools, openings = waypoints(world, outcome)
    tools[2:4, 2] += 0.1
    tools[3:, 1] += 0.15
    assert blindly(world.with_step(relation="beside"), tools, openings) == Reason.GOAL_MISSED


def test_a_thing_that_is_there_already_is_no_episode():
    things = lying("it", BLOCK, 0.5, 0.0), lying("other", BLOCK, 0.5, 0.12)
    assert (
        tried(on_table(*things, relation="beside", to="other")).verdict.reason
        == Reason.STARTS_AT_GOAL
    )


def test_what_stood_may_not_be_laid_on_its_side():
    world = placing("on", asset("tray"), asset("tuna_can", 1))
    outcome = tried(world)
    track = outcome.recording.poses.copy()
    after = outcome.recording.plan.arrivals[3]
    track[after:, 0, 3:] = poses.multiply(
        poses.about(poses.X, np.radians(20)), track[after:, 0, 3:]
    )
    assert outcome.verdict.verified
    assert judge(world, replace(outcome.recording, poses=track)).reason == Reason.NOT_HELD


def test_a_thing_may_not_be_dragged_through_the_clutter_and_the_planner_goes_round(done):
    world, outcome = done["on"]
    things = [*world.scene.things[:2], lying("box", asset("cereal_box"), 0.53, -0.07, np.pi / 2)]
    blocked = on_table(*things, relation="on", to="other")
    assert blindly(blocked, *waypoints(world, outcome)) in (Reason.ARM_COLLISION, Reason.WRONG_PART)
    assert (
        Planner(View(blocked)).plan(outcome.actions) is None
        or try_actions(blocked, outcome.actions)[0].verified
    )
    assert tried(blocked).verdict.verified


def test_the_grip_is_as_set_and_within_the_grippers_means(done):
    world, outcome = done["on"]
    contacts, carried = outcome.recording.contacts, outcome.recording.plan.arrivals[2]
    rows = contacts.between(["panda_leftfinger"], [world.target.name]) & (contacts.steps == carried)
    assert contacts.forces[rows].sum() == pytest.approx(world.scene.grip, rel=0.1)
    assert judge(world.with_scene(grip=71.0), outcome.recording).reason == Reason.BAD_TARGETS


def test_a_long_thing_is_not_lifted_while_its_end_drags():
    world = on_table(lying("it", asset("hammer"), 0.5, 0), task="pick_object", goal=10.0)
    outcome = tried(world)
    contacts = outcome.recording.contacts
    names = [contacts.bodies.index(body.name) for body in world.thing_bodies]
    last = len(outcome.recording.times) - 1
    dragging = replace(
        contacts,
        steps=np.append(contacts.steps, last),
        pairs=np.vstack([contacts.pairs, names]),
        forces=np.append(contacts.forces, 1),
    )
    assert outcome.verdict.verified
    assert judge(world, replace(outcome.recording, contacts=dragging)).reason == Reason.NOT_HELD
