"""An episode of two steps among several things, and ways to cheat it."""

from dataclasses import replace

import numpy as np
import pytest

from dynscene_ext.core import poses
from dynscene_ext.core.actions import to_waypoints
from dynscene_ext.core.recording import Plan
from dynscene_ext.core.records import Episode, Reason
from dynscene_ext.core.run import RUNS, Run
from dynscene_ext.generation.trial import run_plan
from dynscene_ext.motion.planning import plan_motion
from dynscene_ext.runtime.folders import writing
from dynscene_ext.tasks import TASKS, build_world, skill_of
from dynscene_ext.tasks.rule import judge
from tests.worlds import initial, thing


@pytest.fixture(scope="module")
def there_and_back(demo):
    """A drawer is opened, then pushed back. A second chest and two bottles stand by."""
    episode, opening, recording = demo["open_drawer"]
    scene, step = opening.scene, opening.step

    def behind(aside):
        return poses.compose(scene.base, poses.on_floor(-0.9, aside, 0))

    others = (
        replace(scene.things[0], key="other chest", pose=poses.as_tuple(behind(-1.2)), opened=()),
        thing("bottle", "bottle_00", behind(0)),
        thing("other bottle", "bottle_00", behind(0.2)),
    )
    scene = replace(scene, things=(*others[1:], scene.things[0], others[0]), room=None)
    back = TASKS["close_drawer"].step(step.part, initial(opening))
    world = build_world(scene, steps=(step, back))
    *_, grasp, pulled = to_waypoints(episode.actions, skill_of(opening).action_frame(opening))
    holding = world.with_scene(start=poses.as_tuple(recording.plan.targets[-1]))
    waypoints = poses.pose(np.linspace(pulled[:3], grasp[:3], 5)[1:], pulled[3:])
    return world, recording.plan, plan_motion(holding, waypoints, np.zeros(4, bool))


def test_both_steps_are_verified_and_stored(there_and_back, demo, tmp_path):
    world, first, second = there_and_back
    assert len({body.name for body in world.bodies}) == len(world.bodies)
    verdict, recording = run_plan(world, first.then(second))
    assert verdict.verified
    assert verdict.reached == pytest.approx(world.step.goal, abs=2)
    actions = np.tile(demo["open_drawer"][0].actions, (2, 1))
    episode = Episode(
        0, "scripted", "open it and push it back", world.scene, world.steps, actions, verdict
    )
    with writing(RUNS, tmp_path, {}, {}):
        Run(tmp_path).append(episode, recording)
    (stored,) = Run(tmp_path).episodes()
    assert (stored.scene, stored.steps, stored.digest) == (world.scene, world.steps, episode.digest)
    assert judge(world, Run(tmp_path).recording(stored)) == verdict


def idle_after(plan):
    return Plan(np.tile(plan.targets[-1], (300, 1)), np.array([0]))


def test_an_idle_robot_does_not_pass_by_ending_where_it_began(there_and_back):
    world, first, _ = there_and_back
    idle = idle_after(Plan(first.targets[:1], None))
    assert run_plan(world, idle.then(idle))[0].reason == Reason.GOAL_MISSED


def test_the_second_step_cannot_be_left_out(there_and_back):
    world, first, _ = there_and_back
    assert run_plan(world, first.then(idle_after(first)))[0].reason == Reason.GOAL_MISSED


def test_the_first_goal_must_hold_before_the_second_step(there_and_back):
    world, first, second = there_and_back
    hurried = Plan(first.targets[: first.arrivals[-1] + 60], first.arrivals)
    assert run_plan(world, hurried.then(second))[0].reason == Reason.NOT_HELD


def test_a_step_on_another_thing_may_not_touch_the_first(there_and_back):
    world, first, second = there_and_back
    elsewhere = world.with_step(target="other chest", goal=50)
    assert run_plan(elsewhere, first.then(second))[0].reason == Reason.GOAL_MISSED  # it was undone
    assert run_plan(elsewhere, first.then(idle_after(first)))[0].reason == Reason.WRONG_PART
