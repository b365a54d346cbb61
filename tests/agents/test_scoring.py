import json
import subprocess
import sys

import numpy as np
import pytest

from dynscene_ext.agents.scoring import try_pose_policy
from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.envs.labels import check_labels
from dynscene_ext.formats.arnold import labels
from dynscene_ext.formats.arnold.samples import read_samples
from dynscene_ext.tasks import TASKS


def try_policy(*arguments):
    return try_pose_policy(*arguments).fault


def giving(grasp, target, seen=None):
    def policy(observation):
        if seen is not None:
            seen.append(observation)
        return target if observation.has_grasped else grasp

    return policy


@pytest.mark.parametrize("task", TASKS)
def test_a_perfect_policy_fares_as_the_labels_do(demo, task):
    episode, world, recording = demo[task]
    policy = giving(*labels.rounded(world, labels.exact_labels(world, recording)))
    fault = try_policy(policy, world, episode.instruction)
    assert (fault is None) == check_labels(world, recording).verified


@pytest.mark.parametrize("task", ["open_drawer", "pour_water"])
def test_a_policy_is_shown_what_an_agent_was_trained_on(demo, exported, task):
    (episode, world, recording), seen = demo[task], []
    policy = giving(*labels.exact_labels(world, recording), seen)
    assert try_policy(policy, world, episode.instruction) is None
    _, pairs = read_samples(next((exported / task / "train").iterdir()))
    for live, (stored, _) in zip(seen, pairs, strict=True):
        assert (live.instruction, live.has_grasped) == (stored.instruction, stored.has_grasped)
        assert live.gripper[:3] == pytest.approx(stored.gripper[:3], abs=2e-3)
        assert live.fingers == pytest.approx(stored.fingers, abs=2e-3)
        for one, other in zip(live.images, stored.images, strict=True):
            assert one.to_world == pytest.approx(other.to_world, abs=0.02)
            assert one.focal == pytest.approx(other.focal)
            # The elbow comes to the grasp by another way, and only the wrist cameras do not see it.
            if not live.has_grasped or one in live.images[3:]:
                assert np.isclose(one.depth, other.depth, rtol=0.03).mean() > 0.9
            assert live.has_grasped or np.array_equal(one.rgb, other.rgb)


def test_each_failure_has_its_reason(demo):
    _, world, recording = demo["pickup_object"]
    grasp, target = labels.exact_labels(world, recording)
    above, far = (poses.compose(poses.pose((0, 0, height)), grasp) for height in (0.15, 1.5))
    cases = {
        "grasp_unreachable": (far, target),
        "grasp_missed": (above, target),
        "target_unreachable": (grasp, far),
        "goal_missed": (grasp, grasp),
        None: (grasp, target),
    }
    assert [try_policy(giving(*pair), world, "") for pair in cases.values()] == list(cases)


@pytest.mark.parametrize("answer", [None, "up", [1, 2, 3], [np.nan] * 7, [0.0] * 7])
def test_an_answer_that_is_no_pose_is_an_error(demo, answer):
    with pytest.raises(InputError, match="7 finite numbers"):
        try_policy(giving(answer, answer), demo["pickup_object"][1], "")


def test_the_command_scores_a_users_policy_in_other_processes(demo_run, tmp_path):
    (tmp_path / "mine.py").write_text("idle = lambda observation: observation.gripper\n")
    command = [sys.executable, "-P", "-m", "dynscene_ext.cli", "agent", "eval", "--json"]
    command += ["--policy", "mine:idle", "--scenes", demo_run.folder, "--task", "Open-Drawer"]
    done = subprocess.run(
        [*command, "--workers", "2"], cwd=tmp_path, capture_output=True, check=True
    )
    expected = {"scenes": 2, "percent": 0.0, "failures": {"grasp_missed": 2}}
    assert json.loads(done.stdout) == {str(demo_run.folder): {"open_drawer": expected}}
