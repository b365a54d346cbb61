from itertools import pairwise

import numpy as np
import pytest

from dynscene_ext.core import poses
from dynscene_ext.core.actions import to_waypoints
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Reason, Verdict
from dynscene_ext.core.run import Run
from dynscene_ext.language.parser import parse
from dynscene_ext.pipeline import augment as augmenting
from dynscene_ext.pipeline.augment import augment
from dynscene_ext.pipeline.generate import generate
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import GenerateSettings, Quota
from dynscene_ext.tasks import TASKS
from dynscene_ext.training.demos import Demonstrations, demonstrate
from dynscene_ext.world.world import world_of
from tests.worlds import initial, starting_at


def test_ten_by_ten_gives_a_hundred_candidates(tmp_path):
    generate(GenerateSettings(tasks=("pickup_object",), count=10), tmp_path / "run")
    summary = augment(tmp_path / "run", tmp_path / "more")
    assert summary.attempted.total() == 100
    assert summary.rejected["duplicate"] == 10
    assert summary.verified.total() >= 60
    kept = [e for e in Run(tmp_path / "more").episodes() if e.verdict.verified]
    digests = {episode.digest for episode in kept}
    assert len(digests) == len(kept)
    assert not digests & {episode.digest for episode in Run(tmp_path / "run").episodes()}
    assert {episode.source for episode in kept} == {"augmented"}
    assert {episode.step.goal for episode in kept} <= {10, 20, 30}
    assert len({(episode.scene.base, episode.step.goal) for episode in kept}) > 10


@pytest.mark.parametrize(
    "text",
    [
        "open the top drawer 75%",
        "open the cabinet from 20% to 70%",
        "slowly lift the bottle 25 cm and hold it for 3 seconds",
    ],
)
def test_what_the_instruction_stated_is_kept_and_said(text, tmp_path):
    asked, folders = parse(text), [tmp_path / name for name in ("run", "more", "still more")]
    generate(GenerateSettings(instruction=text, count=3, workers=1), folders[0])
    for source, out in pairwise(folders):
        assert augment(source, out, actions_per_scene=2, workers=1).verified
        for episode in Run(out).episodes():
            step, said = episode.step, parse(episode.instruction)
            assert step.goal == said.value == asked.value
            assert step.manner == said.manner == asked.manner
            assert {asked.initial, said.initial} <= {None, initial(episode)}


def test_goal_and_instruction_are_fixed_before_simulation(demo_run, tmp_path, monkeypatch):
    def goals(folder):
        augment(demo_run.folder, folder, goals="arnold-train")
        crossed = [e for e in Run(folder).episodes() if e.verdict.reason != Reason.DUPLICATE]
        for episode in crossed:
            step, task = episode.step, TASKS[episode.task]
            assert parse(episode.instruction).value == step.goal
            assert step.goal in task.train_goals
            low, high = task.skill.initial_range(step.goal)
            assert low <= initial(episode) <= high
        return [(episode.instruction, episode.digest) for episode in crossed]

    simulated = goals(tmp_path / "simulated")
    assert len(simulated) == 2 * len(TASKS)
    monkeypatch.setattr(augmenting, "try_actions", lambda *_: (Verdict(Reason.UNREACHABLE), None))
    assert goals(tmp_path / "not") == simulated


@pytest.mark.parametrize("name", ["open_drawer", "close_cabinet"])
def test_crossed_actions_end_where_the_handle_will_be(name):
    task = TASKS[name]
    shown = [e for e, _ in (demonstrate(name, 2, index) for index in range(8)) if len(e.actions)]
    for episode in shown[1:]:
        onto = world_of(episode)
        _, _, goal, actions = task.crossed(onto, world_of(shown[0]), shown[0].actions)
        handle = task.skill.action_frame(starting_at(onto, goal))
        end = to_waypoints(actions, task.skill.action_frame(onto))[-1]
        assert np.linalg.norm(poses.relative(handle, end)[:3]) < 0.035


def test_a_run_without_verified_episodes_is_refused(tmp_path):
    fill(Demonstrations(0), (), Quota(), tmp_path / "empty")
    with pytest.raises(InputError, match="no verified episode"):
        augment(tmp_path / "empty", tmp_path / "more")
    assert not (tmp_path / "more").exists()
