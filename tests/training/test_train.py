import json
import shutil
from dataclasses import replace

import pytest
import torch

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.run import Run
from dynscene_ext.models.weights import SHIPPED, ModelFolder
from dynscene_ext.pipeline.generate import generate
from dynscene_ext.pipeline.settings import GenerateSettings
from dynscene_ext.tasks import TASKS
from dynscene_ext.training import train as training
from dynscene_ext.training.settings import TrainSettings


@pytest.fixture(scope="module")
def settings(demo_run):
    return TrainSettings(
        runs=(demo_run.folder,), shape_steps=2, scene_steps=2, action_steps=4, workers=1
    )


@pytest.fixture(scope="module")
def trained(settings, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    assert training.train(settings, folder) == dict.fromkeys(TASKS, 2)
    return folder


def test_an_interrupted_training_resumes_to_the_same_weights(
    settings, trained, tmp_path, monkeypatch
):
    step, calls = torch.optim.AdamW.step, []

    def interrupted(optimizer):
        calls.append(1)
        if len(calls) == 7:
            raise KeyboardInterrupt
        return step(optimizer)

    monkeypatch.setattr(torch.optim.AdamW, "step", interrupted)
    with pytest.raises(KeyboardInterrupt):
        training.train(settings, tmp_path)
    training.train(settings, tmp_path)
    assert len(calls) == 2 + 6 * len(TASKS) + 1
    assert ModelFolder(tmp_path).digest == ModelFolder(trained).digest
    assert not list(tmp_path.glob("*.checkpoint"))


def test_nothing_rescues_a_model_that_reaches_beside_the_handle(tmp_path):
    folder = ModelFolder(shutil.copytree(SHIPPED, tmp_path / "model"))
    models = folder.task("open_drawer")
    models.action.trend[-1, 2] += 0.1  # the first step, and so all later ones, 10 cm higher
    folder.save_task("open_drawer", models)
    asked = GenerateSettings(tasks=("open_drawer",), count=20, attempts=20, model=folder.folder)
    summary = generate(asked, tmp_path / "run")
    assert (summary.attempted.total(), summary.verified.total()) == (20, 0)
    digest = Run(tmp_path / "run").manifest["settings"]["model"]
    assert digest == ModelFolder(folder.folder).digest != ModelFolder().digest


def test_freshly_trained_weights_generate(trained, tmp_path):
    asked = GenerateSettings(tasks=tuple(TASKS), count=1, attempts=1, model=trained)
    assert generate(asked, tmp_path).attempted == dict.fromkeys(TASKS, 1)


def test_other_settings_and_other_folders_are_refused(settings, trained, tmp_path):
    with pytest.raises(InputError, match="seed 0, not 1"):
        training.train(replace(settings, seed=1), trained)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="not a model folder"):
        training.train(settings, tmp_path)


def test_damaged_weights_are_named(trained, tmp_path):
    (tmp_path / "model.json").write_text(json.dumps({"format_version": 1, "settings": {}}))
    (tmp_path / "open_drawer.safetensors").write_bytes(b"not weights")
    with pytest.raises(InputError, match=r"open_drawer\.safetensors are damaged"):
        ModelFolder(tmp_path).task("open_drawer")
    with pytest.raises(InputError, match="no weights for close_drawer"):
        ModelFolder(tmp_path).task("close_drawer")


def test_fine_tuning_moves_one_task_a_little_and_keeps_the_rest(tmp_path):
    generate(GenerateSettings(tasks=("pickup_object",), count=8), tmp_path / "run")
    steps = {"scene_steps": 5, "action_steps": 5, "workers": 1}
    training.train(
        TrainSettings(runs=(tmp_path / "run",), start_from=SHIPPED, **steps), tmp_path / "m"
    )

    def change(task):
        old, new = (
            ModelFolder(f).task(task).action.project_in.weight for f in (None, tmp_path / "m")
        )
        return (old - new).abs().max().item()

    assert change("open_drawer") == 0
    assert 0 < change("pickup_object") < 0.002
    asked = GenerateSettings(tasks=("pickup_object",), attempts=10, seed=1, model=tmp_path / "m")
    assert generate(asked, tmp_path / "again").verified.total() >= 8
