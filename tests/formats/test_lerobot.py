"""The export, read by following its own metadata as LeRobot does."""

import io
import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from PIL import Image

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.recording import RATE
from dynscene_ext.formats.lerobot import folder
from dynscene_ext.generation.trial import run_plan
from dynscene_ext.pipeline.export import Imaging, export, parse_cameras
from dynscene_ext.sim.cameras import Renderer
from dynscene_ext.world.robots import panda

CHOSEN = ("pour_water", "open_drawer", "pickup_object")
IMAGING = Imaging(cameras=parse_cameras("left"), resolution=(32, 24))
STREAM = "observation.images.left"


@pytest.fixture(scope="module")
def dataset(demo_run, demo, tmp_path_factory):
    """Grown by three exports, across the end of a chunk."""
    root = tmp_path_factory.mktemp("lerobot")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(folder, "_CHUNK", 2)
        for task in CHOSEN:
            export(demo_run.folder, "lerobot", root, [demo[task][0].id], imaging=IMAGING)
    info = json.loads((root / "meta/info.json").read_text())
    episodes = pq.read_table(root / "meta/episodes").to_pylist()
    files = [
        info["data_path"].format(chunk_index=e["data/chunk_index"], file_index=e["data/file_index"])
        for e in episodes
    ]
    tables = [pq.read_table(root / file) for file in files]
    frames = pa.concat_tables(tables).to_pydict()
    return SimpleNamespace(**locals())


def decoded(cells):
    return np.array([Image.open(io.BytesIO(cell["bytes"])) for cell in cells])


def test_frames_episodes_and_tasks_are_numbered_through(dataset, demo):
    info, frames = dataset.info, dataset.frames
    tasks = pq.read_table(dataset.root / "meta/tasks.parquet").to_pydict()
    assert frames["index"] == list(range(info["total_frames"]))
    assert info["total_episodes"] == info["total_tasks"] == 3 and tasks["task_index"] == [0, 1, 2]
    for number, (task, row) in enumerate(zip(CHOSEN, dataset.episodes, strict=True)):
        own = slice(row["dataset_from_index"], row["dataset_to_index"])
        assert frames["episode_index"][own] == [number] * row["length"]
        assert frames["frame_index"][own] == list(range(row["length"]))
        assert frames["timestamp"][own] == pytest.approx(np.arange(row["length"]) / info["fps"])
        texts = {tasks["task"][index] for index in frames["task_index"][own]}
        assert texts == set(row["tasks"]) == {demo[task][0].instruction}
        assert frames["task_state"][own][-1] == pytest.approx(demo[task][0].verdict.reached, abs=2)


def test_features_and_statistics_describe_the_frames(dataset):
    stats = json.loads((dataset.root / "meta/stats.json").read_text())
    assert set(stats) == set(dataset.info["features"]) == set(dataset.frames)
    for key, feature in dataset.info["features"].items():
        if feature["dtype"] == "image":
            images = decoded(dataset.frames[key])
            assert list(images.shape[1:]) == feature["shape"] == [24, 32, 3]
            rows, method = images.reshape(-1, 3) / 255, "inverted_cdf"
        else:
            rows, method = np.reshape(dataset.frames[key], (-1, *feature["shape"])), "linear"
        expected = {name: getattr(rows, name)(0) for name in ("min", "max", "mean", "std")}
        expected["q90"] = np.quantile(rows, 0.9, axis=0, method=method)
        for name, values in expected.items():
            assert np.ravel(stats[key][name]) == pytest.approx(values)
        assert stats[key]["count"] == [dataset.info["total_frames"]]


def test_an_image_shows_the_state_of_its_own_frame(dataset, demo):
    _, world, recording = demo[CHOSEN[1]]
    row = dataset.tables[1].slice(7, 1).to_pylist()[0]
    step = np.abs(recording.joints[:, :7] - row["observation.state"][:7]).sum(1).argmin()
    assert step == pytest.approx(RATE * row["timestamp"])
    view = Renderer(world).render(world.recorded_poses(recording, step), panda().cameras[2], 32, 24)
    assert (decoded([row[STREAM]])[0] == view.rgb).all()
    gripper = panda().tool_pose(tuple(row["observation.state"][:7]))
    assert row["gripper_pose"] == pytest.approx(gripper, abs=1e-5)


@pytest.mark.parametrize("number", range(len(CHOSEN)))
def test_the_actions_alone_do_the_task_again(dataset, demo, number):
    _, world, recording = demo[CHOSEN[number]]
    table, stride = dataset.tables[number].to_pydict(), RATE // dataset.info["fps"]
    knots = np.array([world.scene.start, *table["action"]])
    steps, due = np.arange(len(recording.times)), stride * np.arange(len(knots))
    window = steps[:, None] + np.arange(stride) - (stride - 1) / 2
    targets = np.column_stack([np.interp(window, due, joint).mean(1) for joint in knots.T])
    verdict, again = run_plan(world, replace(recording.plan, targets=targets.astype("f4")))
    assert verdict.verified
    states = np.array(table["observation.state"])[:, :7]
    assert again.joints[due[:-1], :7] == pytest.approx(states, abs=0.03)


def test_another_dataset_is_left_alone(demo_run, tmp_path):
    (tmp_path / "described/meta").mkdir(parents=True)
    (chunk := tmp_path / "bare/data/chunk-000").mkdir(parents=True)
    pq.write_table(pa.table({"index": [0]}), chunk / "file-000.parquet")
    before = set(tmp_path.rglob("*"))
    for name in ("described", "bare"):
        with pytest.raises(InputError, match="not from an export"):
            export(demo_run.folder, "lerobot", tmp_path / name, imaging=IMAGING)
    assert set(tmp_path.rglob("*")) == before


def test_the_metadata_follows_a_replaced_last_episode(demo_run, demo, tmp_path):
    first, second, third = (demo[task][0].id for task in ("open_drawer", "close_drawer", CHOSEN[2]))
    export(demo_run.folder, "lerobot", tmp_path, [first, second], imaging=IMAGING)
    max(tmp_path.glob("data/*/*")).unlink()
    export(demo_run.folder, "lerobot", tmp_path, [third], imaging=IMAGING)
    assert pq.read_table(tmp_path / "meta/episodes")["dynscene/id"].to_pylist() == [first, third]
