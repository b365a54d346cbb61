import shutil
from dataclasses import replace

import numpy as np
import pytest

from dynscene_ext.agents import training
from dynscene_ext.agents.examples import Examples
from dynscene_ext.agents.networks import NETWORKS
from dynscene_ext.agents.policy import WEIGHTS, Agent
from dynscene_ext.agents.settings import AgentSettings
from dynscene_ext.agents.training import train_agent
from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.formats.arnold.samples import read_samples


def errors(agent, folder):
    """In metres and in degrees, for each sample."""
    pairs = [pair for path in sorted(folder.rglob("*.npz")) for pair in read_samples(path)[1]]
    found, wanted = np.array([agent(seen) for seen, _ in pairs]), np.array([p[1] for p in pairs])
    turns = np.degrees(poses.angle_between(found[:, 3:], wanted[:, 3:]))
    return np.linalg.norm(found[:, :3] - wanted[:, :3], axis=1), turns


@pytest.mark.parametrize("kind", NETWORKS)
def test_a_small_agent_overfits_a_few_episodes(exported, tmp_path, kind):
    settings = AgentSettings(folders=(exported,), agent=kind, steps=200, batch=4)
    train_agent(replace(settings, steps=0), tmp_path / "untrained")
    assert np.median(errors(Agent(tmp_path / "untrained"), exported)[0]) > 0.1
    train_agent(settings, tmp_path / "trained")
    metres, degrees = errors(Agent(tmp_path / "trained"), exported)
    assert metres.max() < 0.04
    assert degrees.max() < 15


def test_an_interrupted_training_resumes_to_the_same_weights(exported, tmp_path, monkeypatch):
    settings, draws, draw = AgentSettings(folders=(exported,), steps=6, batch=2), [], Examples.draw
    monkeypatch.setattr(training, "_STEPS_A_CHECKPOINT", 2)
    train_agent(settings, tmp_path / "whole")

    def failing_once(*arguments):
        draws.append(True)
        if len(draws) == 4:
            raise KeyboardInterrupt
        return draw(*arguments)

    monkeypatch.setattr(Examples, "draw", failing_once)
    with pytest.raises(KeyboardInterrupt):
        train_agent(settings, tmp_path / "cut")
    with pytest.raises(InputError, match="not fully trained"):
        Agent(tmp_path / "cut")
    result = train_agent(settings, tmp_path / "cut")
    assert train_agent(settings, tmp_path / "cut") == result
    assert len(draws) == 4 + 4
    assert (tmp_path / "cut" / WEIGHTS).read_bytes() == (tmp_path / "whole" / WEIGHTS).read_bytes()
    with pytest.raises(InputError, match="steps 6, not 7"):
        train_agent(replace(settings, steps=7), tmp_path / "cut")


def test_folders_mix_with_no_test_episode_and_none_twice(exported, tmp_path):
    other, episode = tmp_path / "other" / "Open_Drawer", next(exported.glob("open_drawer/train/*"))
    for split in ("Train", "test"):
        (other / split).mkdir(parents=True)
        shutil.copy(episode, other / split / "Name-1.NPZ")
    (other / "Train" / "cut.npz").write_bytes(episode.read_bytes()[:5000])
    folders = exported, exported / "pour_water" / "train", other.parent
    result = train_agent(AgentSettings(folders=folders, steps=0), tmp_path / "agent")
    assert result["episodes"] == {"open_drawer": 2, "pickup_object": 1, "pour_water": 1}
    ((path, why),) = result["skipped"].items()
    assert path.endswith("cut.npz") and "truncated" in why
    assert sorted(Agent(tmp_path / "agent").tasks) == sorted(result["episodes"])


def test_a_folder_without_episodes_is_refused_with_nothing_written(demo_run, tmp_path):
    (tmp_path / "bad" / "train").mkdir(parents=True)
    (tmp_path / "bad" / "train" / "one.npz").write_text("text")
    causes = {
        tmp_path / "bad": "not a zip",
        demo_run.folder: "dynscene export",
        tmp_path / "no": "not a folder",
    }
    for folder, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            train_agent(AgentSettings(folders=(folder,)), tmp_path / "agent")
    assert not (tmp_path / "agent").exists()


def test_damaged_weights_are_named(exported, tmp_path):
    train_agent(AgentSettings(folders=(exported,), steps=0), tmp_path)
    (tmp_path / WEIGHTS).write_bytes((tmp_path / WEIGHTS).read_bytes()[:-100])
    with pytest.raises(InputError, match="damaged"):
        Agent(tmp_path)
