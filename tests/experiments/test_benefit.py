import json
from dataclasses import replace
from functools import partial

import pytest

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.run import Run
from dynscene_ext.experiments import benefit
from dynscene_ext.experiments.benefit_settings import BenefitSettings
from dynscene_ext.experiments.score_tables import benefit_tables
from dynscene_ext.experiments.splits import SPLITS, make_split, split_names
from dynscene_ext.models.weights import ModelFolder
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.training.settings import TrainSettings
from dynscene_ext.world.library import LIBRARY


def scenes_of(run):
    return [episode.scene for episode in run.episodes() if episode.verdict.verified]


@pytest.mark.parametrize("split", SPLITS)
def test_each_split_has_its_one_unseen_factor(split, tmp_path):
    scenes = scenes_of(make_split(split, ("pickup_object",), 0, Quota(count=5), tmp_path))
    bottles = {asset.name for asset in LIBRARY.assets("bottle")}
    goals = {e.step.goal for e in Run(tmp_path).episodes() if e.verdict.verified}
    assert {s.things[0].asset in bottles for s in scenes} == {split != "novel_object"}
    assert {s.room in LIBRARY.room_names() for s in scenes} == {split != "novel_scene"}
    assert (goals <= {10, 20, 30}) == (not split.endswith("_state"))
    assert (goals == {40}) == (split == "novel_state")


def test_splits_are_read_as_people_type_them():
    assert split_names(" Novel-Object, test ,novel object,") == ("novel_object", "test")
    assert split_names("ALL") == tuple(SPLITS)
    with pytest.raises(InputError, match="no split 'val'"):
        split_names("test,val")


def test_a_gain_is_paired_by_seed_and_an_unfinished_seed_is_left_out():
    percents = {"demos": (10, 30, 99), "generated": (25, 41), "scripted": (10, 50, 99)}
    results = [
        {"agent": "a", "split": "test", "arm": arm, "seed": seed, "tasks": {"t": {"percent": one}}}
        for arm, each in percents.items()
        for seed, one in enumerate(each)
    ]
    title, *_, mean = benefit_tables(results).splitlines()
    assert title == "## a, test, 2 seeds"
    assert (
        mean
        == "| **Mean** | 20.0 ± 14.1 | 33.0 ± 11.3 | 30.0 ± 28.3 | +13.0 ± 2.8 | +10.0 ± 14.1 |"
    )


def test_the_experiment_keeps_its_sources_apart_and_resumes(tmp_path, monkeypatch):
    brief = partial(TrainSettings, shape_steps=5, scene_steps=30, action_steps=30)
    monkeypatch.setattr(benefit, "TrainSettings", brief)
    sizes = {"demos": 10, "extra": 2, "scenes": 2, "steps": 2, "seeds": 1, "workers": 1}
    settings = BenefitSettings(tasks=("pickup_object",), **sizes)
    results = benefit.measure_benefit(settings, tmp_path)
    learned = {result["arm"]: result["episodes"]["pickup_object"] for result in results}
    assert learned == {"demos": 10, "generated": 12, "scripted": 12}
    assert (tmp_path / "tables.md").read_text(encoding="utf-8").strip() == benefit_tables(results)

    home = tmp_path / "seed-0"
    runs = [Run(tmp_path / "scenes" / "test"), *(Run(home / arm / "run") for arm in learned)]
    bases = [scene.base for run in runs for scene in scenes_of(run)]
    assert len(set(bases)) == len(bases) == 16
    recipe = json.loads((home / "generated/model/model.json").read_bytes())["settings"]
    assert (recipe["episodes"], recipe["start_from"]) == ({"pickup_object": 10}, None)
    made_by = Run(home / "generated" / "run").manifest["settings"]["model"]
    assert made_by == ModelFolder(home / "generated" / "model").digest

    monkeypatch.setattr(benefit, "score_runs", None)
    assert benefit.measure_benefit(settings, tmp_path) == results
    with pytest.raises(InputError, match="demos 10, not 11"):
        benefit.measure_benefit(replace(settings, demos=11), tmp_path)
