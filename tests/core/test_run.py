import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.files import atomic
from dynscene_ext.core.run import Run
from dynscene_ext.tasks.rule import judge
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.world import world_of

STORED = sorted((Path(__file__).parents[1] / "fixtures").glob("run_v*"))


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(STORED[-1], tmp_path / "run")


@pytest.mark.parametrize("folder", STORED, ids=lambda path: path.name)
def test_every_format_version_opens_whole(folder):
    run = Run(folder)
    episodes = list(run.episodes())
    assert len(episodes) >= 2
    for episode in episodes:
        world = world_of(episode, StoredLibrary(run.assets))
        # Version 1's motion predates the limit on acceleration.
        verdict = judge(world, run.recording(episode), run.manifest["format_version"] == 1)
        assert verdict.verified and episode.verdict.verified
        assert verdict.reached == pytest.approx(episode.verdict.reached)


def test_a_line_cut_off_by_a_crash_is_not_an_attempt(copy):
    whole = (copy / "episodes.jsonl").read_bytes()
    (copy / "episodes.jsonl").write_bytes(whole + whole[:200])
    assert len(list(Run(copy).episodes())) == whole.count(b"\n")
    Run(copy).drop_unfinished()
    assert (copy / "episodes.jsonl").read_bytes() == whole


def test_an_index_saved_again_on_windows_reads_the_same(copy):
    digests = [episode.digest for episode in Run(copy).episodes()]
    lines = (copy / "episodes.jsonl").read_bytes().splitlines()
    (copy / "episodes.jsonl").write_bytes(b"\xef\xbb\xbf" + b"\r\n\r\n".join(lines))
    assert [episode.digest for episode in Run(copy).episodes()] == digests
    Run(copy).drop_unfinished()
    assert (copy / "episodes.jsonl").read_bytes().endswith(lines[-1] + b"\n")


def test_damage_is_named(copy):
    run = Run(copy)
    episode = next(run.episodes())
    np.savez(copy / "recordings" / f"{episode.id}.npz", engine=np.array([{}], object))
    with pytest.raises(InputError, match=episode.id):
        run.recording(episode)
    (copy / "episodes.jsonl").write_text("{}\n")
    with pytest.raises(InputError, match="Line 1"):
        list(run.episodes())


def test_a_newer_format_and_a_stray_folder_are_refused(copy, tmp_path):
    (copy / "run.json").write_text(json.dumps({"format_version": 99, "settings": {}}))
    with pytest.raises(InputError, match="upgrade"):
        Run(copy)
    with pytest.raises(InputError, match="not a run folder"):
        Run(tmp_path)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "file.txt"
    path.write_text("old")
    with pytest.raises(RuntimeError), atomic(path) as scratch:
        scratch.write_text("half")
        raise RuntimeError
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("file.txt", "old")]
