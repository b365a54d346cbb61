import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from dynscene_ext.core import poses
from dynscene_ext.core.actions import from_waypoints, to_waypoints
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.run import Run
from dynscene_ext.formats.arnold import unpickling
from dynscene_ext.formats.arnold.labels import keyframe_poses
from dynscene_ext.generation.trial import try_actions
from dynscene_ext.pipeline.export import export
from dynscene_ext.pipeline.importing import import_arnold
from dynscene_ext.pipeline.verify import verify
from dynscene_ext.tasks import TASKS
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.world import world_of
from tests.worlds import initial


def one(run, task):
    (episode,) = (e for e in run.episodes() if e.task == task)
    return episode, world_of(episode, StoredLibrary(run.assets))


def stored(folder):
    return (folder / "episodes.jsonl").read_text()


@pytest.mark.parametrize("name", TASKS)
def test_keyframes_give_back_the_scene_and_the_motion(name, demo, imported):
    task, (source, true_world, recording) = TASKS[name], demo[name]
    episode, world = one(imported, name)
    assert episode.instruction == source.instruction
    assert (initial(episode), episode.step.goal) == (initial(source), source.step.goal)
    offset = poses.relative(source.scene.base, episode.scene.base)
    assert np.abs(offset) == pytest.approx(poses.IDENTITY, abs=1e-5)
    assert episode.step.part == source.step.part
    assert episode.scene.start == pytest.approx(source.scene.start, abs=0.01)
    assert episode.origin.reached == pytest.approx(source.verdict.reached, abs=2.5)

    frame, true_frame = task.skill.action_frame(world), task.skill.action_frame(true_world)
    assert np.linalg.norm(frame[:3] - true_frame[:3]) < 0.025
    assert np.degrees(poses.angle_between(frame[3:], true_frame[3:])) < 6
    assert task.stance_frame(world)[:2] == pytest.approx(
        task.stance_frame(true_world)[:2], abs=0.04
    )

    assert episode.actions.shape == (task.actions, 8)
    path, shown = to_waypoints(episode.actions, frame), keyframe_poses(true_world, recording)
    assert path[list(task.keyframes[:3]), :3] == pytest.approx(shown[1:4, :3], abs=1e-5)


@pytest.mark.parametrize("name", TASKS)
def test_the_filled_in_motion_does_the_task_on_the_true_object(name, demo, imported):
    task, true_world = TASKS[name], demo[name][1]
    episode, world = one(imported, name)
    path = to_waypoints(episode.actions, task.skill.action_frame(world))
    actions = from_waypoints(path, episode.actions[:, 7], task.skill.action_frame(true_world))
    reached = try_actions(true_world, actions)[0].reached
    assert abs(reached - episode.step.goal) < task.skill.tolerance


def test_what_a_file_cannot_tell_is_marked(imported, write, tmp_path):
    assert one(imported, "open_cabinet")[0].origin.unknown == ("shape_0", "size_0")
    both = {"shape_0", "size_0", "shape_1", "size_1", "fill"}
    assert set(one(imported, "transfer_water")[0].origin.unknown) == both
    write(tmp_path / "train", "open_drawer", lambda f, _: f[0].update(instruction="zieh daran"))
    assert import_arnold(tmp_path / "train", tmp_path / "run").unknown["part"] == 1


def test_a_joint_that_opens_toward_its_lower_limit_reads_the_same(imported, write, tmp_path):
    def reverse(frames, _):
        for frame in frames:
            frame["diff"] *= -1

    write(tmp_path / "train", "open_cabinet", reverse, raised=0.3)
    import_arnold(tmp_path / "train", tmp_path / "run")
    (episode,) = Run(tmp_path / "run").episodes()
    assert episode.to_json() == one(imported, "open_cabinet")[0].to_json()


def test_a_pre_grasp_at_the_grasp_becomes_the_evaluators(write, tmp_path):
    def no_pre_grasp(frames, _):
        frames[1]["position_rotation_world"] = frames[2]["position_rotation_world"]

    write(tmp_path / "train", "pickup_object", no_pre_grasp)
    import_arnold(tmp_path / "train", tmp_path / "run")
    (episode,) = Run(tmp_path / "run").episodes()
    assert np.linalg.norm(episode.actions[2, :3]) == pytest.approx(0.05)


def test_importing_again_mends_the_run_and_uses_no_id_twice(write, tmp_path):
    def farther(frames, _):
        frames[3]["position_rotation_world"][0][1] += 1

    write(tmp_path / "a/train", "pickup_object")
    write(tmp_path / "b/train", "pickup_object", farther)
    import_arnold(tmp_path, tmp_path / "run")
    run = Run(tmp_path / "run")
    run.index.write_text(run.index.read_text().splitlines(keepends=True)[1])
    assets = {path: path.read_bytes() for path in run.assets.iterdir()}
    for path in assets:
        path.write_bytes(b"")
    import_arnold(tmp_path, run.folder)
    assert [episode.index for episode in run.episodes()] == [1, 2]
    assert {path: path.read_bytes() for path in run.assets.iterdir()} == assets


def test_our_own_export_reads_back(demo_run, demo, tmp_path):
    source = demo["pour_water"][0]
    export(demo_run.folder, "arnold", tmp_path / "out", [source.id])
    assert import_arnold(tmp_path / "out", tmp_path / "run").tasks == {"pour_water": 1}
    assert next(Run(tmp_path / "run").episodes()).step.goal == source.step.goal


def test_imported_episodes_are_not_verified_checked_or_exported(imported, tmp_path):
    assert not any(episode.verdict.verified for episode in imported.episodes())
    assert not verify(imported.folder, "mujoco").attempted
    assert export(imported.folder, "arnold", tmp_path).exported == 0
    assert not list(tmp_path.iterdir())


def test_an_untidy_download_gives_the_same_run(download, imported, write, tmp_path):
    root = tmp_path / "My Downloads" / "data"
    for path in download.rglob("*.npz"):
        task = root / path.parents[1].name.upper()
        shutil.copytree(path.parent, task / task.name / "Train" / "part 1")
        write(task / "val", "pickup_object")
        (task / task.name / "Train" / f"._{path.name}").write_bytes(b"resource fork")
        (task / task.name / "Train" / "notes.txt").write_text("mine")
    shutil.copytree(download / "open_drawer", root / "open_drawer copy")
    result = import_arnold(root.parent, tmp_path / "run")
    assert (result.skipped, result.already_there) == ({}, 1)
    assert stored(tmp_path / "run") == stored(imported.folder)


def test_a_cut_off_import_resumes(download, imported, tmp_path):
    shutil.copytree(imported.folder, tmp_path / "run")
    text = stored(imported.folder)
    (tmp_path / "run" / "episodes.jsonl").write_text(text[: len(text) // 2])
    assert 0 < import_arnold(download, tmp_path / "run").already_there < len(TASKS)
    assert stored(tmp_path / "run") == text


def test_other_splits_and_other_folders(download, demo_run, write, tmp_path):
    write(tmp_path / "data" / "pickup_object" / "val", "pickup_object")
    for folder, split, out, cause in (
        (tmp_path / "data", "train", tmp_path / "run", "it has val"),
        (tmp_path / "none", "train", tmp_path / "run", "not a folder"),
        (download, "any_state", tmp_path / "run", "need not reach"),
        (download, "training", tmp_path / "run", "choose from"),
        (download, "train", tmp_path / "data", "not a run folder"),
        (download, "train", demo_run.folder, "source 'scripted'"),
    ):
        with pytest.raises(InputError, match=cause):
            import_arnold(folder, out, split)
    assert not (tmp_path / "run").exists()
    assert import_arnold(tmp_path / "data", tmp_path / "run", "val").tasks.total() == 1


def setting(frame, key, value):
    return lambda frames, _: frames[frame].update({key: value})


POSE, UNIT = "position_rotation_world", np.array([1.0, 0, 0, 0])
DAMAGE = {
    "frame 2 has a quaternion of length 0": setting(2, POSE, (np.zeros(3), np.zeros(4))),
    "frame 3 has no pose": setting(3, POSE, None),
    "not 3 finite numbers": setting(1, POSE, (np.full(3, np.nan), UNIT)),
    "out of the robot's reach": setting(1, POSE, (np.full(3, 5e3), UNIT)),
    "not upright": setting(0, "robot_base", (np.zeros(3), UNIT)),
    "not where the arm's joints": setting(0, "joint_positions", np.zeros(9)),
    "its instruction": setting(0, "instruction", None),
    "it ends at": lambda frames, _: frames[5].update(diff=frames[0]["diff"]),
    "4 frames, not 6": lambda frames, _: frames.__delitem__(slice(4, 6)),
    "lacks 'objects_parameters'": lambda _, info: info.clear(),
    "not laid out": lambda frames, _: frames.__setitem__(0, 7),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_file_is_named_and_the_rest_is_read(cause, write, tmp_path):
    bad = write(tmp_path / "train", "pour_water", DAMAGE[cause], "a.npz")
    write(tmp_path / "train", "pour_water", name="b.npz")
    result = import_arnold(tmp_path / "train", tmp_path / "run")
    assert result.tasks == {"pour_water": 1}
    assert list(result.skipped) == [bad]
    assert cause in result.skipped[bad]


def test_no_cut_or_flipped_bit_gives_a_crash_or_another_episode(write, tmp_path):
    rng, good = np.random.default_rng(0), write(tmp_path / "train", "open_drawer").read_bytes()
    for number in range(150):
        data = bytearray(good[: rng.integers(len(good))] if number < 30 else good)
        if number >= 30:
            data[rng.integers(len(data))] ^= 1 << rng.integers(8)
        (tmp_path / "train" / f"{number}.npz").write_bytes(data)
    result = import_arnold(tmp_path / "train", tmp_path / "run")
    assert result.tasks.total() == 1
    assert len(result.skipped) > 140


def test_a_file_that_names_another_class_is_refused_unexecuted(write, tmp_path):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    path = write(tmp_path / "train", "open_drawer", setting(0, "images", MakesAFolder()))
    assert "mkdir" in import_arnold(tmp_path / "train", tmp_path / "run").skipped[path]
    assert not (tmp_path / "made").exists()


def test_an_oversized_member_is_refused(write, tmp_path, monkeypatch):
    monkeypatch.setattr(unpickling, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match=r"gt\.npy is over"):
        unpickling.load(write(tmp_path, "open_drawer"))


def test_the_command_needs_no_pxr_and_exits_1_on_a_skipped_file(write, tmp_path):
    def dynscene(*arguments):
        code = "import sys; sys.modules['pxr'] = None; import dynscene_ext.cli.main as m; m.main()"
        command = [sys.executable, "-c", code, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)

    good, run = write(tmp_path / "data" / "train", "transfer_water"), tmp_path / "run"
    assert b"pxr.Gf\nVec3f" in good.read_bytes()
    good.with_name("cut.npz").write_bytes(good.read_bytes()[:5000])
    done = dynscene("import", tmp_path / "data", "--format", "arnold", "--out", run, "--json")
    assert (done.returncode, json.loads(done.stdout)["tasks"]) == (1, {"transfer_water": 1})
    assert "cut.npz: it is truncated" in done.stderr

    summary = json.loads(dynscene("inspect", run, "--json").stdout)
    assert (summary["attempted"], summary["verified"], summary["rejected"]) == (0, 0, {})
    assert summary["imported"] == {"transfer_water": 1}
    line = json.loads(dynscene("inspect", run, "--episodes", "--json").stdout)
    assert (line["source"], line["verified"], line["reached"]) == ("imported", False, None)
    assert line["origin"]["file"] == good.name
