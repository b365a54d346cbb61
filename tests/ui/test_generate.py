import json
import subprocess

import numpy as np
import pytest
from pxr import Gf, UsdGeom

from dynscene_ext.core.paths import ROOT, WORKER_PYTHON
from dynscene_ext.core.run import Run
from dynscene_ext.tasks import ALL_TASKS
from dynscene_ext.usd.trajectories import REJECTED, VERIFIED
from tests.assets.conftest import BOTTLE, obj_text, turned
from tests.ui.driver import spawned, verified

INSTRUCTION = "lift the bottle 20 cm"


def runs(home):
    return [Run(path.parent) for path in home.glob("runs/2*/run.json")]


@pytest.fixture
def generated(user, tmp_path):
    """The run of three scenes with two attempts each that the panel has just made."""
    user.type("instruction", INSTRUCTION)
    user.type("scenes", "3")
    user.type("actions", "2")
    user.run("generate")
    assert user["status"].name == "success", user["status"].text
    (run,) = runs(tmp_path)
    return run


def test_the_reading_follows_the_typing_and_examples_fill_the_box(user):
    user.type("instruction", "open the top left drawer halfway", enter=False)
    assert user["reading"].text == "Read as: open drawer, top left, to 50%"
    user.type("instruction", "make coffee")
    assert user["reading"].name == "error"

    assert len(user.session.examples) == len(ALL_TASKS)
    user.click("examples")
    user.click("examples", below=80)
    assert user["instruction"].model.as_string in user.session.examples
    user.wait_until(lambda: user["reading"].name == "success")


def test_generate_lists_every_attempt_and_spawns_the_first_verified(user, host, generated):
    episodes, first = list(generated.episodes()), verified(generated)[0]
    assert (first.source, first.instruction, first.step.goal) == ("generated", INSTRUCTION, 20)
    assert f"{len(verified(generated))} of 6 attempts verified" in user["status"].text
    assert (spawned(host), len(host.done)) == (first.digest, 1)
    for number, episode in enumerate(episodes):
        cells = [user[f"row_{number}_{name}"].text for name in ("Scene", "Goal", "Verdict")]
        verdict = (episode.verdict.reason or "verified").replace("_", " ")
        assert cells == [str(number // 2 + 1), "20 cm", verdict]
    reached = float(user[f"row_{first.index}_Reached"].text.removesuffix(" cm"))
    assert reached == pytest.approx(first.verdict.reached, abs=0.051)
    assert not user["row_6"].visible

    siblings = [episode for episode in episodes if episode.scene == first.scene]
    groups = host.stage().GetPrimAtPath("/DynScene/Trajectories").GetChildren()
    assert [group.GetName() for group in groups] == [episode.id for episode in siblings]
    for group, episode in zip(groups, siblings, strict=True):
        path, steps = map(UsdGeom.BasisCurves, group.GetChildren())
        color = VERIFIED if episode.verdict.verified else REJECTED
        assert list(path.GetDisplayColorAttr().Get()[0]) == pytest.approx(color)
        assert len(steps.GetCurveVertexCountsAttr().Get()) == len(episode.actions)


def test_more_grows_the_run_and_a_double_click_makes_one_new_run(user, host, generated, tmp_path):
    before = [episode.digest for episode in generated.episodes()]
    user.run("more")
    digests = [episode.digest for episode in generated.episodes()]
    assert (digests[:6], len(set(digests))) == (before, 12)
    assert [episode.digest for episode in user.session.results.episodes] == digests

    assert user["seed"].model.as_int == 1
    user.type("scenes", "140")
    user.double_click("generate")
    user.wait_until(lambda: user.session.results.folder != generated.folder)
    user.run("cancel")
    assert user["status"].text.startswith("Cancelled")
    (new,) = (run for run in runs(tmp_path) if run.folder != generated.folder)
    stored = [episode.digest for episode in new.episodes()]
    assert [episode.digest for episode in user.session.results.episodes] == stored
    assert 0 < len(stored) < 280
    assert not set(stored) & set(digests)


def test_a_refused_click_is_explained_and_loses_nothing(user, host, generated, tmp_path):
    before, listed = spawned(host), user.session.results
    for field, bad, good, expected in [
        ("instruction", "lift the bottle 3 metres", INSTRUCTION, "out of range"),
        ("scenes", "0", "1", "1 to 10,000 scenes"),
        ("seed", "-1", "1", "seed"),
    ]:
        user.type(field, bad)
        user.run("generate")
        assert (user["status"].name, expected in user["status"].text) == ("error", True)
        setattr(user.session.form, field, type(getattr(user.session.form, field))(good))
    assert (spawned(host), user.session.results, len(runs(tmp_path))) == (before, listed, 1)


def test_a_folder_of_assets_supplies_the_objects_also_of_more_scenes(user, tmp_path):
    (flask := tmp_path / "flask.obj").write_text(obj_text(*turned(BOTTLE)))
    add = ["assets", "add", flask, "--kind", "bottle", "--out", tmp_path / "mine"]
    subprocess.run([WORKER_PYTHON, "-m", "dynscene_ext.cli", *add], cwd=ROOT, check=True)
    user.type("instruction", INSTRUCTION)
    user.type("scenes", "1")
    for folder, button, expected in [
        ("nowhere", "generate", "dynscene assets add"),
        ("mine", "generate", "of 4 attempts"),
        (" ", "more", "type their folder"),
        ("mine", "more", "of 8 attempts"),
    ]:
        user.type("assets", folder)
        user.run(button)
        assert expected in user["status"].text
    (run,) = runs(tmp_path)
    assert {episode.scene.things[0].asset[:6] for episode in run.episodes()} == {"flask_"}


def move(host, path, by):
    position = host.stage().GetPrimAtPath(path).GetAttribute("xformOp:translate")
    position.Set(position.Get() + Gf.Vec3d(*by))


def test_an_edited_scene_gets_new_actions_or_the_reason_why_not(user, host, generated, tmp_path):
    old = verified(generated)[0]
    user.click("tab_Edit")
    user.click("select_1")
    bottle = host.selection
    toward_robot = np.subtract(old.scene.base[:3], old.scene.things[0].pose[:3])
    step = 0.03 * toward_robot / np.linalg.norm(toward_robot)
    move(host, bottle, step)
    user.run("regenerate")
    assert user["status"].name == "success", user["status"].text
    new = verified(Run(user.session.results.folder))[0]
    moved = np.subtract(new.scene.things[0].pose, old.scene.things[0].pose)
    np.testing.assert_allclose(moved, [*step, 0, 0, 0, 0], atol=1e-6)
    assert (new.scene.base, new.source, spawned(host)) == (old.scene.base, "generated", new.digest)

    for by, expected in [
        (toward_robot - step, "inside something else"),
        ((0, 0, 0.1), "10.0 cm above the floor"),
        (20 * toward_robot, "No verified actions"),
    ]:
        move(host, bottle, by)
        user.run("regenerate")
        assert expected in user["status"].text
        assert spawned(host) == new.digest
        move(host, bottle, np.negative(by))

    user.run("row_0")  # an attempt that never moved still has a scene to look at
    assert user.session.preview.shown.episode.verdict.reason
    assert host.stage().GetPrimAtPath(bottle)
    user.click("tab_Preview")
    assert user["verdict"].text.startswith("No. 0, rejected")


def test_quotes_line_breaks_and_markup_stay_text(run, user, host, tmp_path):
    text = 'lift "it"\n<b>{0}</b> %s ##x @../a@ $(x)'
    index = run.folder / "episodes.jsonl"
    lines = [json.loads(line) | {"instruction": text} for line in index.read_text().splitlines()]
    index.write_text("".join(json.dumps(line) + "\n" for line in lines))
    user.open_recent()
    user.run("row_0")
    assert user["episode"].text == text.replace("\n", " ")
    root = host.stage().GetPrimAtPath("/DynScene")
    assert root.GetCustomDataByKey("dynscene:instruction") == text
    assert not [path for path in tmp_path.rglob("*") if "lift" in path.name]


def test_another_arm_is_generated_spawned_and_extended(user, host, tmp_path):
    user.type("instruction", INSTRUCTION)
    user.type("scenes", "2")
    user.type("actions", "1")
    user.type("robot", "ur6")
    user.run("generate")
    assert "ur6'; choose from panda" in user["status"].text
    user.type("robot", "UR5")
    user.run("generate")
    (run,) = runs(tmp_path)
    assert spawned(host) == verified(run)[0].digest
    assert host.stage().GetPrimAtPath("/DynScene/Robot/robot_wrist_3_link/camera_wrist")
    user.type("robot", "panda")
    user.run("more")
    assert [episode.scene.robot for episode in run.episodes()] == ["ur5"] * 4
