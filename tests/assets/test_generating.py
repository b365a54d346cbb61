import json
import shutil
from collections import Counter

import pytest
from typer.testing import CliRunner

from dynscene_ext.cli.app import app
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.run import Run
from dynscene_ext.pipeline.generate import generate
from dynscene_ext.pipeline.settings import GenerateSettings
from dynscene_ext.pipeline.verify import verify
from dynscene_ext.tasks import TASKS


def settings(tmp_path, **changes):
    given = {"tasks": ("pickup_object",), "count": 1, "workers": 1, "assets": tmp_path / "mine"}
    return GenerateSettings(**given | changes)


def test_every_task_runs_on_own_assets_and_the_run_outlives_them(files, added, tmp_path):
    beaker = [(2 * radius, 1.2 * z) for radius, z in files.CUP]
    paths = {
        "bottle": files.lathed("bottle.obj", files.BOTTLE),
        "cup": files.lathed("cup.obj", files.CUP),
        "beaker": files.lathed("beaker.obj", beaker),
        "chest": files.write("chest.usda", files.chest()),
        "cabinet": files.write("cabinet.usda", files.cabinet()),
        "room": files.write("room.usda", files.room()),
    }
    own = {kind: added(path, kind)[0] for kind, path in paths.items()}
    summary = generate(settings(tmp_path, tasks=tuple(TASKS)), tmp_path / "run")
    assert summary.verified == dict.fromkeys(TASKS, 1)
    for episode in Run(tmp_path / "run").episodes():
        wanted = [(own[kind].name, own[kind].size) for kind in TASKS[episode.task].kinds]
        assert [(item.asset, item.size) for item in episode.scene.things] == wanted
        assert episode.scene.room == own["room"].name
    shutil.rmtree(tmp_path / "mine")
    assert verify(tmp_path / "run", "mujoco", workers=1).verified == summary.verified


def test_objects_get_equal_shares_and_an_instruction_picks_among_them(files, added, tmp_path):
    short, tall = (
        added(files.lathed("b.obj", [(r, z * by) for r, z in files.BOTTLE]), "bottle")[0].name
        for by in (0.8, 1.2)
    )

    def used(name, **changes):
        generate(settings(tmp_path, **changes), tmp_path / name)
        return Counter(e.scene.things[0].asset for e in Run(tmp_path / name).episodes())

    assert used("all", count=32, attempts=32) == {short: 16, tall: 16}
    assert {*used("tall", tasks=(), instruction="lift the tall bottle 20 cm", count=4)} == {tall}
    with pytest.raises(InputError, match="mine can have a blue bottle"):
        used("blue", tasks=(), instruction="lift the blue bottle 20 cm")


def test_a_run_resumes_only_with_the_same_assets_wherever_they_are(files, added, tmp_path):
    added(files.lathed("bottle.obj", files.BOTTLE), "bottle")
    generate(settings(tmp_path), tmp_path / "run")
    moved = shutil.copytree(tmp_path / "mine", tmp_path / "moved")
    assert (
        generate(settings(tmp_path, assets=moved, count=2), tmp_path / "run").verified.total() == 2
    )
    added(files.lathed("cup.obj", files.CUP), "cup")
    for assets in (tmp_path / "mine", None):
        with pytest.raises(InputError, match="was made with assets"):
            generate(settings(tmp_path, assets=assets), tmp_path / "run")


def test_the_command_adds_once_and_spares_other_folders(files, tmp_path):
    def run(*words):
        return CliRunner().invoke(app, ["assets", *map(str, words)], catch_exceptions=False)

    path = files.lathed("My flask (1).obj", files.BOTTLE)
    for _ in range(2):
        done = run("add", path, "--kind", "Bottle", "--height", 20, "--out", tmp_path / "mine")
        assert "Read as: scaled to a height of 20.0 cm (given), z up (inferred" in done.stdout
    (item,) = map(json.loads, run("list", tmp_path / "mine", "--json").stdout.splitlines())
    assert item["name"].startswith("my_flask_1_")
    assert item["tasks"] == ["pickup_object", "reorient_object"]
    with pytest.raises(InputError, match="choose a new or empty one"):
        run("add", path, "--kind", "bottle", "--out", tmp_path)


def test_a_scene_is_turned_to_fit_a_tight_room(files, added, tmp_path):
    floor = files.cube("Floor", (-80, -5, -200), (80, 0, 200))
    room, _ = added(files.write("corridor.usda", files.stage(floor)), "room")
    summary = generate(settings(tmp_path, count=16, attempts=16), tmp_path / "run")
    assert "no_room_fits" not in summary.rejected
    assert "overlap_at_start" not in summary.rejected
    assert {episode.scene.room for episode in Run(tmp_path / "run").episodes()} == {room.name}
