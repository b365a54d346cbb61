import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from dynscene_ext.core.checks import read_checks
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Reason
from dynscene_ext.core.run import Run
from dynscene_ext.envs.labels import check_labels
from dynscene_ext.pipeline.verify import verify


@pytest.fixture
def run(demo_run, tmp_path):
    return Run(shutil.copytree(demo_run.folder, tmp_path / "run"))


@pytest.fixture
def old_run(tmp_path):
    return Run(shutil.copytree(Path(__file__).parents[1] / "fixtures" / "run_v1", tmp_path / "old"))


def edit_first_line(run, edit):
    index = run.folder / "episodes.jsonl"
    first, *rest = index.read_text().splitlines()
    data = json.loads(first)
    edit(data)
    index.write_text("\n".join([json.dumps(data), *rest]) + "\n")


def command(run, *arguments):
    program = [sys.executable, "-m", "dynscene_ext.cli", "verify", run.folder, *arguments]
    return subprocess.run(program, capture_output=True, encoding="utf-8", timeout=120)


@pytest.mark.parametrize("workers", [1, 2])
def test_mujoco_repeats_every_stored_verdict(run, workers):
    index = (run.folder / "episodes.jsonl").read_bytes()
    stored = {e.id: e.verdict for e in run.episodes() if e.verdict.verified}
    summary = verify(run.folder, "mujoco", workers=workers)
    assert summary.attempted.total() == summary.verified.total() == len(stored)
    assert read_checks(run, "mujoco") == stored
    assert (run.folder / "episodes.jsonl").read_bytes() == index


def test_labels_are_a_check_of_their_own(run, demo):
    verify(run.folder, from_labels=True)
    episode, world, recording = demo["pickup_object"]
    assert read_checks(run, "labels")[episode.id] == check_labels(world, recording)
    assert read_checks(run, "mujoco") == {}


def test_the_command_exits_with_1_once_an_episode_fails(run):
    passed = command(run, "--engine", "mujoco", "--json")
    assert (passed.returncode, json.loads(passed.stdout)["verified"]) == (0, 16)
    recording = run.recording(next(run.episodes()))
    edit_first_line(run, lambda data: data["steps"][0].update(goal=data["steps"][0]["goal"] + 30))
    run.write_recording(next(run.episodes()), recording)
    failed, first = command(run, "--json"), next(run.episodes())
    assert failed.returncode == 1
    assert json.loads(failed.stdout)["rejected"] == {"goal_missed": 1}
    assert first.id in failed.stderr
    assert read_checks(run, "mujoco")[first.id].reason == Reason.GOAL_MISSED
    assert first.verdict.verified


def test_stored_motion_that_no_panda_would_accept_fails_and_keeps_its_verdict(old_run):
    assert verify(old_run.folder).rejected == {"bad_joint_targets": 3}
    assert all(episode.verdict.verified for episode in old_run.episodes())


def test_rejected_attempts_are_left_out_and_an_empty_run_does_not_pass(old_run):
    edit_first_line(old_run, lambda data: data["verdict"].update(reason="duplicate"))
    assert verify(old_run.folder).attempted.total() == 2
    (old_run.folder / "episodes.jsonl").unlink()
    assert command(old_run).returncode == 1


def test_bad_input_is_named_and_stores_nothing(old_run, monkeypatch):
    with pytest.raises(InputError, match="mujoco, physx"):
        verify(old_run.folder, "bullet")
    with pytest.raises(InputError, match="workers"):
        verify(old_run.folder, workers=0)
    for name in [name for name in sys.modules if name.startswith("dynscene_ext.sim.physx")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "sapien", None)
    with pytest.raises(InputError, match=r"\[physx\]"):
        verify(old_run.folder, "physx")
    assert not (old_run.folder / "checks").exists()
