"""Runs whose files were emptied, cut short or deleted, or whose index was edited."""

import json
import math
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from dynscene_ext import api
from dynscene_ext.core import run_writer
from dynscene_ext.core.checks import read_checks, store_check
from dynscene_ext.core.errors import DamagedFile
from dynscene_ext.core.records import Reason, Verdict
from dynscene_ext.core.run import Run
from dynscene_ext.pipeline.augment import augment
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.tasks.rule import judge
from dynscene_ext.training.demos import Demonstrations
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.world import world_of

TASK, COUNT = "pickup_object", 4
EARLIER = Path(__file__).parents[1] / "fixtures" / "run_v1"
HARMS = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: os.truncate(path, path.stat().st_size // 2),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "deleted": Path.unlink,
}


def demos(folder, count=COUNT, **options):
    return fill(Demonstrations(0), (TASK,), Quota(count=count, workers=1), folder, **options)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    demos(folder := tmp_path_factory.mktemp("whole"))
    return folder


@pytest.fixture
def run(whole, tmp_path):
    return Run(shutil.copytree(whole, tmp_path / "run"))


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in found}


def verified(run):
    return [episode for episode in run.episodes() if episode.verdict.verified]


def file_of(run, episode, kind):
    names = {"object": episode.scene.things[0].asset, "room": episode.scene.room}
    return run.assets / f"{names[kind]}.json" if kind in names else run.recording_path(episode)


def edit_lines(run, edit):
    run.index.write_text("".join(edit(run.index.read_text().splitlines(keepends=True))))


def test_a_recording_is_on_disk_before_its_line_is_written(tmp_path, monkeypatch):
    synced, fsync = [], os.fsync

    def spy(descriptor):
        fsync(descriptor)
        synced.append((os.fstat(descriptor).st_ino, os.fstat(descriptor).st_size))

    def check(run, data):
        episode = api.Episode.from_json(data)
        for kind in ("recording", "object", "room") if episode.verdict.engine else ():
            status = file_of(Run(tmp_path), episode, kind).stat()
            assert (status.st_ino, status.st_size) in synced
        append_line(run, data)

    append_line = run_writer.append_line
    monkeypatch.setattr(os, "fsync", spy)
    monkeypatch.setattr(run_writer, "append_line", check)
    monkeypatch.setattr(run_writer, "_BATCH_SECONDS", math.inf)
    demos(tmp_path, 6)
    index = (tmp_path / "episodes.jsonl").stat()
    sizes = [size for inode, size in synced if inode == index.st_ino]
    assert len(sizes) == 2 and sizes[-1] == index.st_size


@pytest.mark.parametrize("kind", ["recording", "object", "room"])
@pytest.mark.parametrize("harm", HARMS)
def test_resuming_remakes_a_damaged_attempt(run, whole, harm, kind):
    HARMS[harm](file_of(run, verified(run)[1], kind))
    assert not demos(run.folder).damaged
    assert files(run.folder) == files(whole)


def test_generated_and_augmented_attempts_are_remade_byte_for_byte(tmp_path):
    def make():
        api.generate(tasks="open_drawer,pour_water", count=2, out=tmp_path / "run")
        augment(tmp_path / "run", tmp_path / "more", workers=1)

    make()
    before = files(tmp_path)
    for folder in ("run/recordings", "more/recordings", "more/assets"):
        shutil.rmtree(tmp_path / folder)
    make()
    assert files(tmp_path) == before


def test_an_attempt_that_ends_otherwise_when_remade_takes_the_new_verdict(tmp_path):
    run = Run(shutil.copytree(EARLIER, tmp_path / "run"))
    first, *others = run.episodes()
    stale = replace(first, verdict=replace(first.verdict, reached=-1.0))
    edit_lines(run, lambda lines: [json.dumps(stale.to_json()) + "\n", *lines[1:]])
    for episode in run.episodes():
        store_check(run, "physx", episode.id, episode.verdict)
    run.recording_path(first).write_bytes(b"")
    assert demos(run.folder, 2).verified[TASK] == 2
    remade, *kept = run.episodes()
    assert (remade.digest, remade.instruction) == (first.digest, first.instruction)
    world = world_of(remade, StoredLibrary(run.assets))
    assert remade.verdict == judge(world, run.recording(remade)) != stale.verdict
    assert [one.to_json() for one in kept[:2]] == [one.to_json() for one in others]
    assert read_checks(run, "physx").keys() == {one.id for one in others}


def test_a_recording_of_another_attempt_is_damage(run):
    first, second, *_ = verified(run)
    shutil.copy(run.recording_path(first), run.recording_path(second))
    with pytest.raises(DamagedFile, match="another scene"):
        run.recording(second)


@pytest.mark.parametrize(
    ("command", "made"),
    [
        ("inspect RUN", None),
        ("verify RUN", "run/checks/mujoco.jsonl"),
        ("export RUN --format usd --out OUT", "out/franka"),
        ("report RUN -n 1", "run/report.html"),
        ("picture RUN -n 1", "run/picture.png"),
        ("augment RUN --out OUT", "out/recordings"),
        ("train RUN --out OUT --shape-steps 1 --scene-steps 1 --action-steps 1", "out/model.json"),
    ],
)
def test_a_command_names_the_damage_goes_on_and_exits_with_1(run, tmp_path, command, made):
    first, second, *_ = verified(run)
    harmed = file_of(run, first, "recording"), file_of(run, second, "room")
    for path in harmed:
        path.write_bytes(b"")
    paths = {"RUN": run.folder, "OUT": tmp_path / "out"}
    words = [paths.get(word, word) for word in command.split()]
    program = [sys.executable, "-m", "dynscene_ext.cli"]
    ended = subprocess.run([*program, *words], capture_output=True, text=True)
    assert ended.returncode == 1 and "Traceback" not in ended.stderr
    assert ended.stderr.count(harmed[0].name) == 1 and ended.stdout
    assert harmed[1].name in ended.stderr or command.startswith("picture")
    assert not made or (tmp_path / made).exists()


def test_the_api_passes_over_damage_and_tells_of_it(run, tmp_path):
    emptied, garbled, *rest = verified(run)
    run.recording_path(emptied).write_bytes(b"")
    dataset = api.EpisodeDataset(run.folder)
    assert [item["id"] for item in dataset] == [one.id for one in (garbled, *rest)]
    assert dataset.damaged.keys() == {emptied.id}
    with run.recording_path(garbled).open("r+b") as file:
        file.seek(5000)
        file.write(b"garbled")
    result = api.export(run.folder, "usd", tmp_path / "usd")
    assert (result.left_out["damaged"], len(result.to_json()["damaged"])) == (2, 2)
    assert {path.stem for path in tmp_path.glob("usd/*.usdc")} == {one.id for one in rest}


def test_damage_in_the_source_leaves_the_other_pairs_as_they_were(run, tmp_path):
    augment(run.folder, tmp_path / "all", workers=1)
    harmed = verified(run)[1]
    run.recording_path(harmed).unlink()
    summary = augment(run.folder, tmp_path / "rest", workers=1)
    assert (summary.attempted.total(), summary.damaged.keys()) == ((COUNT - 1) ** 2, {harmed.id})
    every, rest = (set(Run(tmp_path / n).index.read_text().splitlines()) for n in ("all", "rest"))
    assert rest < every


@pytest.mark.parametrize(
    "edit",
    [
        lambda lines: lines[:1] + lines[2:],
        lambda lines: lines[:-1],
        lambda lines: lines + lines[:2],
        lambda lines: lines[:0:-1],
    ],
    ids=["deleted", "last deleted", "repeated", "reordered"],
)
def test_an_edited_index_gives_no_id_to_two_attempts(run, tmp_path, edit):
    before = {episode.id: episode.digest for episode in run.episodes()}
    edit_lines(run, edit)
    kept = len(run.index.read_text().splitlines())
    known = {episode.id for episode in run.episodes()}
    summary = demos(run.folder, COUNT + 1)
    added = [
        api.Episode.from_json(json.loads(n)) for n in run.index.read_text().splitlines()[kept:]
    ]
    assert added and all(
        e.id not in known and before.get(e.id, e.digest) == e.digest for e in added
    )
    assert (summary.verified[TASK], summary.rejected["duplicate"]) == (COUNT + 1, 0)
    assert api.export(run.folder, "usd", tmp_path / "usd").exported == COUNT + 1
    assert {path.stem for path in tmp_path.glob("usd/*.usdc")} == {e.id for e in verified(run)}


def test_a_second_line_with_an_id_is_neither_counted_nor_exported(run, tmp_path):
    first = verified(run)[0]
    again = replace(first, verdict=Verdict(Reason.DUPLICATE, "mujoco", 1.0))
    edit_lines(run, lambda lines: [*lines, json.dumps(again.to_json()) + "\n"])
    seen = []
    api.export(run.folder, "usd", tmp_path / "usd", on_episode=seen.append)
    assert [episode.verdict.verified for episode in seen] == [True] * COUNT


@pytest.mark.parametrize("trace", ["recording", "check"])
def test_a_deleted_last_line_keeps_its_id_from_another_attempt(tmp_path, trace):
    run = Run(shutil.copytree(EARLIER, tmp_path / "run"))
    deleted = next(run.episodes())
    edit_lines(run, lambda lines: lines[1:])
    if trace == "check":
        store_check(run, "physx", deleted.id, deleted.verdict)
        run.recording_path(deleted).unlink()
    assert demos(run.folder, 1).verified[TASK] == 1
    assert deleted.id not in {episode.id for episode in run.episodes()}
