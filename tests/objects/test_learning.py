"""From the teacher's search to a model that generates, and the comparison of grasps."""

import numpy as np
import pytest

from dynscene_ext import api
from dynscene_ext.core.errors import InputError
from dynscene_ext.experiments import grasp_study
from dynscene_ext.generation.options import SceneOptions
from dynscene_ext.generation.table.choices import Choice, View
from dynscene_ext.generation.table.refine import Planner, choice_of
from dynscene_ext.models.weights import SHIPPED, ModelFolder
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.training.demos import Demonstrations
from dynscene_ext.training.settings import TrainSettings
from dynscene_ext.training.train import train
from tests.tables import asset, lying, on_table, tried


@pytest.mark.parametrize("task", ["pick_object", "place_object", "pour_into"])
def test_the_choice_that_is_read_from_actions_gives_them_again(task):
    mug, bowl = lying("mug", asset("mug"), 0.5, -0.2), lying("bowl", asset("bowl", 2), 0.5, 0.15)
    where = {
        "pick_object": {"goal": 20.0},
        "place_object": {"relation": "front", "to": "bowl"},
        "pour_into": {"relation": "in", "to": "bowl", "goal": 50.0},
    }
    world = on_table(mug, bowl, task=task, **where[task])
    world = world.with_scene(
        things=world.scene.with_thing("mug", fill=0.5 * (task == "pour_into")).things
    )
    outcome, view = tried(world), View(world)
    again, _ = Planner(view).refine(Choice.of_vector(choice_of(view, outcome.actions).to_vector()))
    assert outcome.verdict.verified
    assert again[:3, :3] == pytest.approx(outcome.actions[:3, :3], abs=0.003)
    # Refinement may find a roomier spot nearby.
    assert again[3:, :3] == pytest.approx(outcome.actions[3:, :3], abs=0.02)
    assert np.abs((again * outcome.actions)[:, 3:7].sum(1)) == pytest.approx(1, abs=1e-3)


def test_a_model_is_trained_on_the_teachers_episodes_and_keeps_the_other_tasks(tmp_path):
    source = Demonstrations(seed=0, robot="ur5")
    fill(
        source,
        ("pick_object",),
        Quota(count=6, workers=1),
        tmp_path / "demos",
        None,
        source.library,
    )
    steps = {"scene_steps": 5, "action_steps": 5, "workers": 1}
    train(
        TrainSettings(runs=(tmp_path / "demos",), start_from=SHIPPED, **steps), tmp_path / "model"
    )
    tuned, shipped = ModelFolder(tmp_path / "model"), ModelFolder()
    assert tuned != shipped and tuned.has("table/place_object") and tuned.has("open_drawer")
    summary = api.generate("pick up the lime", out=tmp_path / "run", count=3, model=tuned.folder)
    assert summary.verified.total() == 3


def test_only_the_tables_tasks_are_taught_with_another_arm():
    with pytest.raises(InputError, match="only by a Panda"):
        Demonstrations(seed=0, robot="ur5").check(["place_object", "open_drawer"])


def test_the_study_tries_generates_own_attempts_beside_three_baselines(tmp_path):
    trials = grasp_study.GraspStudy(SceneOptions(clutter=1), "pick_object").run(4)
    api.generate(tasks="pick_object", out=tmp_path, count=4, attempts=4, clutter=1)
    own = [
        (e.scene.things[0].key.replace("_", " "), e.verdict.reason or "")
        for e in api.read(tmp_path).episodes()
    ]
    assert [(one.kind, one.reason) for one in trials if one.way == "diffusion"] == own
    results = grasp_study.results(trials)
    assert [one["attempted"] for one in results.values()] == [4] * 4
    assert "random valid grasp" in grasp_study.markdown(results)
