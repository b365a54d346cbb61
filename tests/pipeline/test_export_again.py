"""Exporting into a folder that was damaged, edited or copied, and ARNOLD's splits."""

import json
import os
import shutil
from dataclasses import replace

import pyarrow.parquet as pq
import pytest

from dynscene_ext import api
from dynscene_ext.agents.examples import training_files
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.run import Run
from dynscene_ext.pipeline.augment import augment
from dynscene_ext.pipeline.export import FORMATS, Imaging, export, parse_cameras
from dynscene_ext.pipeline.importing import import_arnold
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.training.demos import Demonstrations, Pool

TINY = Imaging(resolution=(16, 16), fps=5)
QUICK = {"arnold": Imaging(resolution=(16, 16)), "usd": None, "lerobot": TINY, "rlbench": TINY}
HARMS = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: os.truncate(path, path.stat().st_size // 2),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "deleted": lambda path: path.unlink(),
}
FIRST_RLBENCH = "*/*/*/episode0/"
PARTS = {
    "arnold": ["*/train/*.npz"],
    "usd": ["*.usdc", "franka/*.usdc", "rooms/*", "textures/*"],
    "lerobot": ["data/*/*"],
    "rlbench": [FIRST_RLBENCH + name for name in ("wrist_depth/3.png", "low*.pkl", "*.json")],
}


def pickups(folder, count=1, seed=0, **pool):
    source = Demonstrations(seed, Pool(**{"goals": "arnold-train"} | pool))
    fill(source, ("pickup_object",), Quota(count=count, workers=1), folder)
    return folder


def quickly(run, format, out, **options):
    return export(run, format, out, imaging=QUICK[format], **options)


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def splits_in(folder):
    return {path.parent.name for path in folder.glob("*/*/*.npz")}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return pickups(tmp_path_factory.mktemp("run"), 2)


@pytest.fixture(scope="module")
def exports(run, tmp_path_factory):
    root = tmp_path_factory.mktemp("exports")
    for format in FORMATS:
        assert quickly(run, format, root / format).exported == 2
    return root


@pytest.fixture
def out(format, exports, tmp_path):
    return shutil.copytree(exports / format, tmp_path / "out")


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize(("format", "part"), [(f, p) for f in PARTS for p in PARTS[f]])
def test_a_damaged_file_is_written_again(run, exports, out, format, part, harm):
    HARMS[harm](min(out.glob(part)))
    result = quickly(run, format, out)
    assert (result.exported, result.already_there, result.damaged) == (2, 1, [])
    assert contents(out) == contents(exports / format)


@pytest.mark.parametrize("format", FORMATS)
def test_a_folder_of_emptied_files_is_written_again(run, exports, out, format):
    for path in out.rglob("*"):
        if path.is_file() and not path.parent.name.startswith("."):
            path.write_bytes(b"")
    assert quickly(run, format, out).already_there == 0
    assert contents(out) == contents(exports / format)


@pytest.mark.parametrize("format", ["arnold", "lerobot", "rlbench"])
def test_a_checksum_shows_damage_inside_a_file(run, exports, out, format):
    path = min(out.glob(PARTS[format][0]))
    data = bytearray(path.read_bytes())
    data[len(data) // 3] ^= 0xFF
    path.write_bytes(data)
    assert quickly(run, format, out).already_there == 1
    assert contents(out) == contents(exports / format)


@pytest.mark.parametrize("format", ["usd"])
def test_an_unknown_file_in_an_episodes_place_is_kept_aside(run, exports, out, format):
    (path := min(out.glob("*.usdc"))).write_text("mine")
    assert quickly(run, format, out).already_there == 1
    assert path.read_bytes() == (exports / format / path.name).read_bytes()
    assert [kept.read_text() for kept in out.glob(".*/damaged-*")] == ["mine"]


@pytest.mark.parametrize("format", ["lerobot"])
class TestLeRobot:
    def test_each_file_of_its_metadata_is_written_again(self, run, exports, out, format):
        for path in [path for path in out.glob("meta/**/*") if path.is_file()]:
            path.write_bytes(b"")
            quickly(run, format, out)
            assert contents(out) == contents(exports / format)

    def test_edited_splits_are_kept(self, out, format, tmp_path):
        def grown(seed):
            quickly(pickups(tmp_path / str(seed), seed=seed), format, out)
            return json.loads((out / "meta/info.json").read_text())

        info = grown(1)
        assert info["splits"] == {"train": "0:3"}
        edits = {"splits": {"train": "0:2", "test": "2:3"}, "licence": "mine"}
        (out / "meta/info.json").write_text(json.dumps(info | edits))
        assert grown(2).items() >= (edits | {"total_episodes": 4}).items()

    def test_a_gap_waits_for_its_own_run(self, run, out, format, tmp_path):
        (path := min(out.glob("data/*/*"))).write_bytes(b"")
        (problem,) = quickly(pickups(tmp_path / "other", seed=1), format, out).damaged
        assert path.name in problem
        assert not quickly(run, format, out).damaged
        assert json.loads((out / "meta/info.json").read_text())["total_episodes"] == 3

    def test_frames_are_numbered_through_whatever_fills_a_gap(self, out, format, tmp_path):
        shutil.rmtree(out / "meta")
        min(out.glob("data/*/*")).unlink()
        quickly(pickups(tmp_path / "other", 2, seed=1), format, out)
        frames = pq.read_table(out / "data").to_pydict()
        assert frames["index"] == list(range(len(frames["index"])))
        texts = pq.read_table(out / "meta/tasks.parquet")["task"].to_pylist()
        for row in pq.read_table(out / "meta/episodes").to_pylist():
            assert [texts[frames["task_index"][row["dataset_from_index"]]]] == row["tasks"]


@pytest.mark.parametrize("format", ["arnold", "lerobot", "rlbench"])
@pytest.mark.parametrize("setting", ["resolution", "cameras?"])
def test_a_copy_without_its_hidden_folder_keeps_its_settings(run, out, format, setting):
    shutil.rmtree(out / f".dynscene-{format}")
    before = contents(out)
    other = {"cameras": parse_cameras("base,front,left,wrist_bottom,wrist")}
    imaging = replace(QUICK[format], **{"resolution": (32, 32)} if setting[0] == "r" else other)
    with pytest.raises(InputError, match=f"made with {setting}"):
        export(run, format, out, imaging=imaging)
    assert contents(out) == before
    assert quickly(run, format, out).already_there == 2


@pytest.mark.parametrize(
    ("pool", "split"),
    [
        ({"objects": "novel"}, "novel_object"),
        ({"rooms": "novel"}, "novel_scene"),
        ({"goals": "novel"}, "novel_state"),
    ],
)
def test_what_is_held_out_goes_to_its_split_and_is_not_trained_on(pool, split, tmp_path):
    run, out = pickups(tmp_path / "run", **pool), tmp_path / "out"
    assert quickly(run, "arnold", out).details["splits"] == {split: 1}
    assert splits_in(out) == {split}
    with pytest.raises(InputError, match=f"it has {split}"):
        training_files([out])
    quickly(run, "arnold", out, all_goals=True)
    assert splits_in(out) == {"train" if split == "novel_state" else split}


def test_a_novel_run_and_what_is_augmented_from_it_stay_out_of_train(tmp_path):
    run, more, out = tmp_path / "run", tmp_path / "more", tmp_path / "out"
    api.generate("lift the bottle 20 cm", split="novel", count=2, out=run)
    augment(run, more, workers=1)
    assert all(quickly(folder, "arnold", out).exported for folder in (run, more))
    assert splits_in(out) == {"novel_object"}
    assert import_arnold(out, tmp_path / "imported", "novel_object").tasks.total() > 2
    assert all(episode.origin for episode in Run(tmp_path / "imported").episodes())


def test_exporting_again_takes_a_novel_episode_out_of_train(tmp_path):
    run, out = pickups(tmp_path / "run", objects="novel"), tmp_path / "out"
    quickly(run, "arnold", out)
    novel, train = out / "pickup_object/novel_object", out / "pickup_object/train"
    novel.rename(train)
    assert (quickly(run, "arnold", out).already_there, splits_in(out)) == (1, {novel.name})

    min(novel.iterdir()).rename(train / min(novel.iterdir()).name)
    (theirs := novel / "AWS-pickup_object-8-0--1-10-2-Thu.npz").touch()
    assert quickly(run, "arnold", out).left_out == {"held_out": 1}
    assert list(out.glob("*/*/*.npz")) == [theirs]
