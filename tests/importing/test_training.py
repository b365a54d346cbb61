import json
import shutil

import numpy as np
import pytest
import torch

from dynscene_ext.formats.arnold import stand_ins
from dynscene_ext.models.scene_model import SceneModel
from dynscene_ext.models.shape_code import ShapeCoder
from dynscene_ext.models.weights import ModelFolder
from dynscene_ext.pipeline.importing import import_arnold
from dynscene_ext.tasks import TASKS
from dynscene_ext.training.examples import Examples
from dynscene_ext.training.settings import TrainSettings
from dynscene_ext.training.train import train

STEPS = {"shape_steps": 1, "scene_steps": 2, "action_steps": 2, "workers": 1}


@pytest.fixture(scope="module")
def with_other_placeholders(download, tmp_path_factory):
    folder = tmp_path_factory.mktemp("other")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stand_ins, "_SIDE", 0.07)
        patch.setattr(stand_ins, "_CUBE", (0.07,) * 3)
        import_arnold(download, folder)
    return folder


@pytest.mark.parametrize("task", TASKS)
def test_placeholders_never_reach_the_models(task, demo_run, imported, with_other_placeholders):
    examples = Examples.load([demo_run.folder, imported.folder], task, ShapeCoder())
    (episode,) = (e for e in imported.episodes() if e.task == task)
    unknown = [name for name, own in zip(examples.slots, examples.known[2], strict=True) if not own]
    assert sorted(unknown) == sorted(episode.origin.unknown)
    assert examples.known[:2].all()
    for name in unknown:
        assert examples.slots[name][2].tolist() in examples.slots[name][:2].tolist()
    other = Examples.load([demo_run.folder, with_other_placeholders], task, ShapeCoder())
    assert other.features == pytest.approx(examples.features)
    assert (examples.actions[2] == episode.actions).all()


@pytest.mark.parametrize("task", ["open_drawer", "pour_water"])
def test_an_episode_borrows_from_the_one_that_moves_like_it(task, demo, demo_run, imported):
    examples = Examples.load([demo_run.folder, imported.folder], task, ShapeCoder())
    assert tuple(examples.slots["size_0"][2]) == demo[task][0].scene.things[0].size


def test_an_unknown_slot_gets_no_gradient():
    torch.manual_seed(0)
    model, pinned = SceneModel({"size_0": 3, "base": 3}, 4), torch.zeros(5, 2, dtype=bool)
    text, known = (
        (torch.zeros(5, 0, 4), torch.zeros(5, 0).bool()),
        torch.tensor([[False, True]] * 5),
    )
    model.loss(torch.randn(5, 6), pinned, text, torch.Generator(), known).backward()
    assert [bool(head.weight.grad.any()) for head in model.network.project_out] == [False, True]


def test_training_masks_the_imported_rows(demo_run, write, tmp_path, monkeypatch):
    demos = tmp_path / "demos"
    shutil.copytree(demo_run.folder, demos)
    kept = (e for e in demo_run.episodes() if e.task == "open_drawer")
    (demos / "episodes.jsonl").write_text("".join(json.dumps(e.to_json()) + "\n" for e in kept))
    write(tmp_path / "train", "open_drawer")
    import_arnold(tmp_path / "train", tmp_path / "run")
    loss, masks = SceneModel.loss, []

    def watched(model, *arguments):
        masks.append(dict(zip(model.slots, arguments[-1].float().mean(0).tolist(), strict=True)))
        return loss(model, *arguments)

    monkeypatch.setattr(SceneModel, "loss", watched)
    settings = TrainSettings(runs=(demos, tmp_path / "run"), **STEPS)
    assert train(settings, tmp_path / "model") == {"open_drawer": 3}
    assert {name for name, share in masks[0].items() if share < 1} == {"shape_0", "size_0"}
    assert masks[0]["size_0"] == pytest.approx(2 / 3, abs=0.15)


def test_imported_episodes_alone_train_a_model_of_real_sizes(write, tmp_path):
    write(tmp_path / "train", "pickup_object")
    import_arnold(tmp_path / "train", tmp_path / "run")
    assert train(TrainSettings(runs=(tmp_path / "run",), **STEPS), tmp_path / "m") == {
        "pickup_object": 1
    }
    models = ModelFolder(tmp_path / "m").task("pickup_object")
    drawn = models.scene.sample(np.zeros((1, models.scene.size)), {}, None)
    assert 0.1 < drawn["size_0"][0, 2] < 0.35
    assert all(value.isfinite().all() for value in models.action.state_dict().values())
