import json
import shutil
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest

from dynscene_ext.core.errors import DynSceneError, InputError
from dynscene_ext.core.records import Reason, Verdict
from dynscene_ext.core.run import INDEX, Run
from dynscene_ext.formats.arnold import container
from dynscene_ext.pipeline.export import FORMATS, Imaging, export, parse_cameras, parse_resolution

EPISODES = {
    "arnold": "*/train/*.npz",
    "usd": "*.usdc",
    "lerobot": "data/*/*.parquet",
    "rlbench": "*/all_variations/episodes/*",
}
TINY = Imaging(resolution=(16, 16), fps=5)
QUICK = {"arnold": Imaging(resolution=(16, 16)), "usd": None, "lerobot": TINY, "rlbench": TINY}
every_format = pytest.mark.parametrize("format", FORMATS)


@pytest.fixture
def pair(demo_run):
    """Two verified pick-ups, each with its recording, numbered 0 and 1."""
    chosen = [e for e in demo_run.episodes() if e.verdict.verified and e.task == "pickup_object"]
    return [(replace(e, index=i), demo_run.recording(e)) for i, e in enumerate(chosen[:2])]


@pytest.fixture
def make_run(demo_run, tmp_path):
    def make(name, attempts):
        episodes = shutil.ignore_patterns(INDEX, "recordings")
        run = Run(shutil.copytree(demo_run.folder, tmp_path / name, ignore=episodes))
        for episode, recording in attempts:
            run.append(episode, recording)
        return run.folder

    return make


def episode_files(out, format):
    return sorted(out.glob(EPISODES[format]))


def quickly(run, format, out, **options):
    return export(run, format, out, imaging=QUICK[format], **options)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in files}


@every_format
def test_only_verified_episodes_are_exported(format, pair, make_run, tmp_path):
    (good, recording), (other, _) = pair
    missed = replace(other, verdict=Verdict(Reason.GOAL_MISSED, "mujoco", 1.0))
    unplanned = replace(other, index=2, verdict=Verdict(Reason.UNREACHABLE))
    run = make_run("run", [(good, recording), (missed, recording), (unplanned, None)])
    seen, out = [], tmp_path / "out"
    result = quickly(run, format, out, on_episode=lambda episode: seen.append(episode.id))
    assert json.loads(json.dumps(result.to_json())) == result.details | {
        "format": format,
        "folder": str(out),
        "exported": 1,
        "already_there": 0,
        "left_out": {"not_verified": 2},
        "tasks": {"pickup_object": 1},
    }
    assert seen == [good.id] and len(episode_files(out, format)) == 1
    assert export(run, format, tmp_path / "none", ids=[missed.id]).exported == 0
    assert export(run, format, tmp_path / "none", ids=[]).exported == 0
    assert not (tmp_path / "none").exists()


@every_format
def test_exporting_again_adds_only_what_is_missing(format, pair, make_run, tmp_path):
    run, out = make_run("run", pair), tmp_path / "out"
    assert quickly(run, format, out, ids=[pair[1][0].id]).exported == 1
    (out / "notes.txt").write_text("mine")
    before = {
        path: kept for path, kept in snapshot(out).items() if out / "meta" not in path.parents
    }
    result = quickly(run, format, out)
    assert (result.exported, result.already_there) == (2, 1)
    assert len(episode_files(out, format)) == 2 and before.items() < snapshot(out).items()
    complete = snapshot(out)
    assert quickly(run, format, out).already_there == 2 and snapshot(out) == complete


@pytest.mark.parametrize("format", ["arnold", "usd", "lerobot"])
def test_a_foreign_file_in_the_way_stops_the_export_before_it_starts(
    format, pair, make_run, tmp_path
):
    run, out, trial = make_run("run", pair), tmp_path / "out", tmp_path / "trial"
    quickly(run, format, trial, ids=[pair[1][0].id])
    path = out / episode_files(trial, format)[0].relative_to(trial)
    path.parent.mkdir(parents=True)
    path.write_text("mine")
    before = snapshot(out)
    with pytest.raises(InputError, match=path.name):
        export(run, format, out)
    assert snapshot(out) == before


def test_a_killed_parallel_export_resumes_to_the_same_bytes(pair, make_run, tmp_path):
    run = make_run("run", [(replace(pair[n % 2][0], index=n), pair[n % 2][1]) for n in range(4)])
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    quickly(run, "lerobot", whole)
    command = [sys.executable, "-m", "dynscene_ext.cli", "export", run, "--format", "lerobot"]
    command += ["--out", broken, "--resolution", "16", "--fps", "5", "--workers", "2"]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not episode_files(broken, "lerobot"):
            time.sleep(0.005)
        process.kill()
    assert not (broken / "meta").exists() and list(broken.glob(".*/unfinished-*"))
    result = quickly(run, "lerobot", broken)
    assert 0 < result.already_there < result.exported == 4
    assert contents(broken) == contents(whole)


def test_ctrl_c_leaves_a_dataset_of_what_was_finished(pair, make_run, tmp_path):
    def interrupt(episode):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        quickly(make_run("run", pair), "lerobot", tmp_path / "out", on_episode=interrupt)
    assert json.loads((tmp_path / "out/meta/info.json").read_text())["total_episodes"] == 1


def test_other_settings_and_a_second_writer_are_refused(pair, make_run, tmp_path):
    run, out, refused = make_run("run", pair), tmp_path / "out", []

    def intrude(episode):
        with pytest.raises(InputError, match="Another process") as error:
            quickly(run, "arnold", out)
        refused.append(error)

    assert quickly(run, "arnold", out, ids=[pair[0][0].id], on_episode=intrude).exported == 1
    before = snapshot(out)
    reordered = parse_cameras("base,front,left,wrist_bottom,wrist")
    for imaging, cause in [
        (Imaging(), "resolution"),
        (replace(QUICK["arnold"], cameras=reordered), "cameras"),
    ]:
        with pytest.raises(InputError, match=f"made with {cause}"):
            export(run, "arnold", out, imaging=imaging)
    assert refused and snapshot(out) == before


def test_arnold_reports_its_share_of_draws_and_held_out_goals(pair, make_run, tmp_path):
    episode, recording = pair[0]
    goal = min(10, 20, 30, key=lambda trained: abs(trained - episode.step.goal))
    at_goals = [
        (replace(episode, index=index, steps=(replace(episode.step, goal=value),)), recording)
        for index, value in enumerate((goal, goal + 0.5))
    ]
    run, out = make_run("run", at_goals), tmp_path / "out"
    details = quickly(run, "arnold", out).details
    assert details == {
        "splits": {"train": 2},
        "share_of_draws": {"pickup_object": 1},
        "held_out_goals": {"pickup_object": {"pickup_object_000001": goal + 0.5}},
    }
    for number in range(24):
        name = f"Name-pickup_object-{number % 8}-0--1-10-2-Thu_{number}.npz"
        (out / "pickup_object" / "train" / name).touch()
    again = quickly(run, "arnold", out).details
    assert again == details | {"share_of_draws": {"pickup_object": pytest.approx(1 / 9)}}


def test_arnold_is_drawn_again_at_another_size_from_a_placed_camera(pair, make_run, tmp_path):
    above = {"name": "above", "position": [0.5, 0, 1.5], "look_at": [0.5, 0, 0]}
    rig = tmp_path / "rig.json"
    rig.write_text(json.dumps([above | {"field_of_view": 60}, "base", "left", "front", "wrist"]))
    imaging = Imaging(cameras=parse_cameras(str(rig)), resolution=parse_resolution("48"))
    export(make_run("run", pair[:1]), "arnold", tmp_path / "out", imaging=imaging)
    (path,) = episode_files(tmp_path / "out", "arnold")
    image = np.load(path, allow_pickle=True)["gt"][0]["images"][0]
    assert image["rgb"].shape == (48, 48, 4) and image["camera"]["fov"] == pytest.approx(np.pi / 3)
    assert np.median(image["depthLinear"]) == pytest.approx(1.5, abs=0.001)
    assert (image["semanticSegmentation"] == 1).sum() > 20  # the robot


@pytest.mark.parametrize(
    ("format", "settings", "cause"),
    [
        ("arnold", {"resolution": (320, 240)}, "square"),
        ("arnold", {"fps": 10}, "takes no fps"),
        ("usd", {"resolution": (64, 64)}, "takes no resolution"),
        ("rlbench", {"cameras": parse_cameras("front")}, "needs 5 cameras"),
        ("lerobot", {"cameras": parse_cameras("front,front")}, "twice"),
        ("lerobot", {"resolution": (5000, 5000)}, "16 to 2048"),
        ("lerobot", {"fps": 7}, "one of 5, 6, 8"),
        ("lerobot", {"fps": 0}, "one of 5, 6, 8"),
    ],
)
def test_settings_that_a_format_cannot_hold_are_refused(
    format, settings, cause, demo_run, tmp_path
):
    with pytest.raises(InputError, match=cause):
        export(demo_run.folder, format, tmp_path / "out", imaging=Imaging(**settings))
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "../up"}, "letters, digits"),
        ({"lookat": [0, 0, 0]}, "must have name"),
        ({"position": [0, float("nan"), 0]}, "x, y, z"),
        ({"position": [0, 1]}, "x, y, z"),
        ({"position": [0, 0, 0]}, "its own position"),
        ({"field_of_view": 180}, "1 to 170"),
        ({"mount": "elbow"}, "base or hand"),
    ],
)
def test_a_bad_camera_is_named(change, cause, tmp_path):
    rig = tmp_path / "rig.json"
    rig.write_text(
        json.dumps([{"name": "a", "position": [1, 1, 1], "look_at": [0, 0, 0]} | change])
    )
    with pytest.raises(InputError, match=cause):
        Imaging(cameras=parse_cameras(str(rig)))


def test_arnold_keeps_two_runs_apart_even_if_only_their_words_differ(pair, make_run, tmp_path):
    (episode, recording), out = pair[0], tmp_path / "out"
    texts = {"lift it", 'soulève "ça" ../-2-'}
    for number, text in enumerate(texts):
        run = make_run(f"run{number}", [(replace(episode, instruction=text), recording)])
        assert export(run, "arnold", out).already_there == 0
    loaded = [np.load(path, allow_pickle=True)["gt"] for path in episode_files(out, "arnold")]
    assert {frames[0]["instruction"] for frames in loaded} == texts


def test_usd_refuses_another_runs_episode_of_the_same_id(pair, make_run, tmp_path):
    (first, first_recording), (second, second_recording) = pair
    out = tmp_path / "out"
    export(make_run("one", [(replace(first, index=1), first_recording)]), "usd", out)
    before = snapshot(out)
    with pytest.raises(InputError, match=second.id):
        export(make_run("two", [(first, first_recording), (second, second_recording)]), "usd", out)
    assert snapshot(out) == before


def test_a_full_disk_leaves_no_part_of_a_file(pair, make_run, tmp_path, monkeypatch):
    run, out = make_run("run", pair), tmp_path / "out"

    def fill_the_disk(path, *_):
        path.write_bytes(b"half")
        assert not list(out.glob("*/train/*")), "a kill now would leave it for ARNOLD to load"
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(container, "save", fill_the_disk)
    with pytest.raises(DynSceneError, match="No space left"):
        export(run, "arnold", out)
    assert not snapshot(out)


@pytest.mark.parametrize("format", ["arnold", "rlbench"])
def test_an_episode_whose_label_would_be_clamped_is_left_out(format, pair, make_run, tmp_path):
    episode, recording = pair[0]
    joints = recording.joints.copy()
    joints[:, :7] = (2.8, 0.5, 0, -1.5, 0, 2, 0)  # reaching behind the base
    run = make_run("run", [(episode, replace(recording, joints=joints))])
    result = export(run, format, tmp_path / "out")
    assert (result.exported, result.left_out) == (0, {"label_outside_workspace": 1})
    assert not (tmp_path / "out").exists()


def test_bad_input_is_named_and_writes_nothing(pair, make_run, tmp_path):
    run, out = make_run("run", pair), tmp_path / "out"
    (tmp_path / "file").write_text("mine")
    episode, _ = pair[0]
    odd = make_run("odd", [(replace(episode, steps=(replace(episode.step, task="../x"),)), None)])
    before = snapshot(tmp_path)
    for arguments, cause in [
        ((run, "fbx", out), "arnold, usd"),
        ((tmp_path, "arnold", out), "not a run folder"),
        ((run, "arnold", out, [episode.id, "nope"]), "nope"),
        ((run, "usd", tmp_path / "file" / "below"), "a file is in the way"),
        ((odd, "arnold", out), "no task"),
    ]:
        with pytest.raises(InputError, match=cause):
            export(*arguments)
    assert snapshot(tmp_path) == before and not out.exists()


def test_importing_the_module_loads_no_formats_libraries():
    code = "import sys, dynscene_ext.pipeline.export; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "pxr", "mujoco", "torch", "pyarrow"} & set(loaded)
