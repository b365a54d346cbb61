import pickle

import numpy as np
import pytest
from torch.utils.data import DataLoader

from dynscene_ext import api


def test_a_batch_of_different_tasks_holds_each_episode_unchanged(demo_run):
    dataset = pickle.loads(pickle.dumps(api.EpisodeDataset(demo_run.folder)))
    (batch,) = DataLoader(dataset, batch_size=99, collate_fn=dataset.collate)
    verified = [episode for episode in demo_run.episodes() if episode.verdict.verified]
    assert batch["id"] == [episode.id for episode in verified]
    for row, episode in enumerate(verified):
        steps, recording = batch["step_mask"][row], demo_run.recording(episode)
        assert np.array_equal(batch["targets"][row, steps], recording.plan.targets)
        assert np.array_equal(batch["joints"][row, steps], recording.joints[:, :9])
        actions = batch["actions"][row, batch["action_mask"][row]].numpy()
        assert actions == pytest.approx(episode.actions, abs=1e-6)
        assert batch["states"][row, steps][-1] == pytest.approx(episode.verdict.reached, abs=0.01)


def test_a_dataset_takes_tasks_and_is_never_empty(demo_run, unbroken):
    chosen = api.EpisodeDataset(demo_run.folder, ["open_drawer", "pour_water"])
    assert {item["task"] for item in chosen} == {"open_drawer", "pour_water"}
    with pytest.raises(api.InputError, match="no verified episode"):
        api.EpisodeDataset(unbroken, "open_drawer")
    with pytest.raises(api.InputError, match="no task 'juggle'"):
        api.generate(tasks="juggle", out=unbroken)
