"""Folders of each version, as its release wrote them, and the hashes that version 1 gave."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Episode
from dynscene_ext.core.run import Run
from dynscene_ext.importers.keeping import keep
from dynscene_ext.pipeline.export import FORMATS, Imaging, export
from dynscene_ext.pipeline.generate import generate
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import GenerateSettings, Quota
from dynscene_ext.tasks.rule import judge
from dynscene_ext.training.demos import Demonstrations
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.own_assets import OwnAssets
from dynscene_ext.world.world import world_of
from tests.worlds import initial

FIXTURES = Path(__file__).parents[1] / "fixtures"
THEN = json.loads((FIXTURES / "hashes_v1.json").read_text())


@pytest.fixture
def run(tmp_path):
    return shutil.copytree(FIXTURES / "run_v1_generated", tmp_path / "run")


def facts(episode):
    hashes = {"digest": episode.digest, "fingerprint": episode.fingerprint}
    water = episode.scene.things[0].fill
    return hashes | {"initial": initial(episode), "goal": episode.step.goal, "fill": water}


@pytest.mark.parametrize("name", THEN)
def test_episodes_keep_their_ids_hashes_and_states(name):
    episodes = list(Run(FIXTURES / name).episodes())
    assert {episode.id: facts(episode) for episode in episodes} == THEN[name]
    for episode in episodes:
        assert facts(Episode.from_json(json.loads(json.dumps(episode.to_json())))) == facts(episode)
        assert replace(episode, actions=episode.actions[:2]).digest != episode.digest
        assert replace(episode, instruction="other").fingerprint != episode.fingerprint


def test_a_recording_keeps_its_contact_flags_and_water(run):
    episode = next(e for e in Run(run).episodes() if e.task == "transfer_water")
    recording = Run(run).recording(episode)
    with np.load(Run(run).recording_path(episode)) as stored:
        assert np.array_equal(
            recording.touching(["a finger"], ["the target"]), stored["contacts"][0]
        )
        assert np.array_equal(recording.water.at(-1), stored["water_particles"][-1])


@pytest.mark.parametrize("format", FORMATS)
def test_every_export_takes_it(run, format, tmp_path, caplog):
    assert export(run, format, tmp_path / "out", ["close_cabinet_000000"]).exported == 1
    assert "1 episodes passed an earlier rule" in caplog.text


def test_a_run_grows_and_its_lines_stay_as_they_are(run):
    lines = (run / "episodes.jsonl").read_bytes()
    settings = GenerateSettings(tasks=("close_cabinet",), seed=3, count=2, workers=1)
    with pytest.raises(InputError, match="robot 'panda', not 'ur5'"):
        generate(replace(settings, robot="ur5"), run)
    assert Run(run).manifest["format_version"] == 1
    assert generate(settings, run).verified["close_cabinet"] == 2
    assert (run / "episodes.jsonl").read_bytes().startswith(lines)
    assert Run(run).manifest["format_version"] == 3


@pytest.mark.parametrize("version", [2, 3])
def test_a_later_version_keeps_its_verdicts_and_is_exported(version, tmp_path):
    run = Run(FIXTURES / f"run_v{version}")
    episodes = list(run.episodes())
    assert run.manifest["format_version"] == version
    for episode in episodes:
        world = world_of(episode, StoredLibrary(run.assets))
        assert judge(world, run.recording(episode)).verified
    for format, imaging in ("usd", None), ("lerobot", Imaging(resolution=(16, 16))):
        result = export(run.folder, format, tmp_path / format, imaging=imaging)
        assert result.exported == len(episodes) > 0


def test_a_run_of_version_2_grows(tmp_path):
    run = shutil.copytree(FIXTURES / "run_v2", tmp_path / "run")
    lines = (run / "episodes.jsonl").read_bytes()
    settings = GenerateSettings(tasks=("open_drawer",), robot="ur5", count=2, workers=1)
    assert generate(settings, run).verified["open_drawer"] == 2
    assert (run / "episodes.jsonl").read_bytes().startswith(lines)
    assert Run(run).manifest["format_version"] == 3


def test_a_table_run_of_version_3_keeps_its_grip_and_grows(tmp_path):
    run = shutil.copytree(FIXTURES / "run_v3", tmp_path / "run")
    episode, _ = Run(run).episodes()
    assert (episode.digest, episode.scene.grip) == ("4960c5e074ae9a6c", 70.0)
    summary = fill(Demonstrations(seed=4), (episode.task,), Quota(count=3, workers=1), run)
    assert summary.verified[episode.task] == 3


def test_an_assets_folder_generates_and_its_names_still_hold(tmp_path):
    library = OwnAssets(FIXTURES / "assets_v1")
    (name,) = library.names("bottle")
    assert keep(replace(library.asset(name), name=name[:-9]), tmp_path / "again").stem == name
    settings = GenerateSettings(tasks=("pickup_object",), count=1, assets=FIXTURES / "assets_v1")
    assert generate(settings, tmp_path / "run").verified.total() == 1
