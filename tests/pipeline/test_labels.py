from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from dynscene_ext.core import poses
from dynscene_ext.core.actions import from_waypoints, to_waypoints
from dynscene_ext.core.records import Reason
from dynscene_ext.envs.arnold import try_labels
from dynscene_ext.envs.labels import check_labels
from dynscene_ext.formats.arnold import axes, labels
from dynscene_ext.generation.trial import try_actions
from dynscene_ext.pipeline.export import export
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.tasks import TASKS
from dynscene_ext.world.world import world_of


def test_rounding_is_peracts(demo):
    world, rng = demo["pickup_object"][1], np.random.default_rng(0)
    middle = poses.transform(world.scene.base, (0.5, 0, 0.63))
    turns = poses.normalize(rng.normal(size=(200, 4)))
    exact = poses.pose(middle + rng.uniform(-0.6, 0.6, (200, 3)), turns)
    position, quaternion = axes.to_arnold(labels.rounded(world, exact))

    corner = axes.to_arnold(poses.pose(middle))[0] - 63
    cells = np.floor((axes.to_arnold(exact)[0] - corner) / 1.05)
    assert position == pytest.approx(corner + 1.05 * (cells + 0.5))
    angles = Rotation.from_quat(axes.to_arnold(exact)[1], scalar_first=True).as_euler("xyz", True)
    expected = Rotation.from_euler("xyz", 5 * np.round(angles / 5), True)
    assert poses.matrix(quaternion) == pytest.approx(expected.as_matrix())


@pytest.mark.parametrize("task", TASKS)
def test_exact_labels_succeed_and_a_target_at_the_grasp_does_not(demo_run, task):

    passed = []
    for episode in demo_run.episodes():
        if episode.task == task and episode.verdict.verified:
            world = world_of(episode)
            grasp, target = labels.exact_labels(world, demo_run.recording(episode))
            passed.append(try_labels(world, grasp, target).verified)
            assert not try_labels(world, grasp, grasp).verified
    assert any(passed)


def test_the_export_counts_an_episode_that_only_works_densely(demo, tmp_path):
    """The pour comes during the carry, and the frames that give the labels show none of it."""
    episode, world, _ = demo["pour_water"]
    world = world.with_step(goal=100.0)
    frame = TASKS["pour_water"].skill.action_frame(world)
    waypoints = to_waypoints(episode.actions, poses.IDENTITY)
    waypoints[3:] = waypoints[4]
    waypoints[3, 3:] = poses.multiply(poses.about(poses.Y, 1.85), waypoints[4, 3:])
    waypoints[5, 3:] = poses.multiply(poses.about(poses.Y, 0.1), waypoints[4, 3:])
    actions = from_waypoints(poses.compose(frame, waypoints), episode.actions[:, 7], frame)
    verdict, recording = try_actions(world, actions)
    assert verdict.verified
    assert check_labels(world, recording).reason == Reason.GOAL_MISSED

    class One:
        def settings(self):
            return {}

        def attempts(self, task, indices):
            yield (
                replace(
                    episode, scene=world.scene, steps=world.steps, actions=actions, verdict=verdict
                ),
                recording,
            )

    fill(One(), ("pour_water",), Quota(count=1), tmp_path / "run")
    result = export(tmp_path / "run", "arnold", tmp_path / "out")
    assert (result.exported, result.left_out) == (0, {"labels_fail": 1})
