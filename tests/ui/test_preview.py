import json
import shutil

import numpy as np
import pytest
from pxr import Usd, UsdGeom

from dynscene_ext.tasks import get_task
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.world import world_of
from tests.ui.driver import User, spawned, verified


def test_each_spawn_and_clear_is_one_undo_step(opened, host, run):
    user, (bottle, drawer, _) = opened, verified(run)
    empty = host.stage().GetRootLayer().ExportToString()
    user.double_click("row_0")
    user.settle()
    user.run("row_1")
    assert (spawned(host), len(host.done)) == (drawer.digest, 2)
    user.click("clear")
    assert host.stage().GetRootLayer().ExportToString() == empty
    assert not user["clear"].enabled

    for episode in (drawer, bottle):
        host.undo()
        user.settle()
        assert (spawned(host), user["episode"].text) == (episode.digest, episode.instruction)
    host.undo()
    user.settle()
    assert host.stage().GetRootLayer().ExportToString() == empty
    host.redo()
    assert spawned(host) == bottle.digest


def test_the_controls_move_the_robot_and_follow_the_timeline(opened, host, run, y_up_centimetres):
    user, episode = opened, verified(run)[0]
    world, recording = world_of(episode, StoredLibrary(run.assets)), run.recording(episode)
    host.open(y_up_centimetres)
    user.run("row_0")
    user.drag("time", 0.02, 0.4)
    assert host.time() * 120 == pytest.approx(0.4 * len(recording.times), rel=0.1)
    step = round(host.time() * 120)
    hand = UsdGeom.Xformable(host.stage().GetPrimAtPath("/DynScene/Robot/panda_hand"))
    position = hand.ComputeLocalToWorldTransform(step / 120 * 24).ExtractTranslation()
    x, y, z = 100 * world.recorded_poses(recording, step - 1)["panda_hand"][:3]
    np.testing.assert_allclose(position, (x, z, -y), atol=0.01)

    host.seek(0.0)
    states = get_task(episode.task).skill.state(world, recording)
    for number, (action, arrival) in enumerate(
        zip(episode.actions, recording.plan.arrivals, strict=True)
    ):
        user.click("step_on")
        assert host.time() == pytest.approx((arrival + 1) / 120)
        assert user["action"].text == f"{number + 1} of {len(episode.actions)}"
        shift = [float(part) for part in user["shift"].text.split(",")]
        assert shift == pytest.approx(100 * action[:3], abs=0.051)
        degrees = np.degrees(2 * np.arccos(min(abs(action[3]), 1)))
        assert float(user["turn"].text.partition("°")[0]) == pytest.approx(degrees, abs=0.6)
        assert user["gripper"].text == ("open" if action[7] else "closed")
        assert float(user["state"].text.split()[1]) == pytest.approx(states[arrival], abs=0.051)
    user.click("step_back")
    assert host.time() == pytest.approx((recording.plan.arrivals[-2] + 1) / 120)

    plot, band = user["plot"], user["band"]
    span = episode.step.goal + 7.5 - (states.min() - 2.5)
    assert band.computed_height / plot.computed_height == pytest.approx(10 / span, abs=0.02)

    user.click("play")
    assert (host.is_playing(), user["play"].text) == (True, "Pause")
    user.click("play")
    assert not host.is_playing()
    host.seek(1000.0)
    user.wait()
    assert user["time"].model.as_float == pytest.approx(len(recording.times) / 120)
    assert host.time() == 1000.0


def test_the_five_cameras_follow_the_time(opened, host, monkeypatch):
    from dynscene_ext.ui import widgets

    user, drawn, show = opened, [], widgets.show_image
    monkeypatch.setattr(
        widgets, "show_image", lambda *given: drawn.append(given[1][0]) or show(*given)
    )
    user.run("row_2")
    user.wait_until(lambda: drawn)
    user.click("step_on")
    user.wait_until(lambda: len(drawn) >= 10)
    assert len(set(drawn[:5])) == 5
    assert drawn[4] != drawn[9]


def test_the_panel_follows_a_deleted_prim_and_a_closed_stage(opened, host, run):
    user, digest = opened, verified(run)[0].digest
    user.run("row_0")
    host.stage().RemovePrim("/DynScene")
    user.wait()
    assert user["verdict"].text.startswith("Select an attempt")
    user.run("row_0")
    assert spawned(host) == digest

    host.open(None)
    user.run("row_0")
    assert user["preview_error"].text.startswith("No stage is open")
    host.open(Usd.Stage.CreateInMemory())
    host.stage().DefinePrim("/DynScene/Mine")
    user.run("row_0")
    assert "rename it" in user["preview_error"].text
    assert host.stage().GetPrimAtPath("/DynScene/Mine")
    host.open(Usd.Stage.CreateInMemory())
    user.run("row_0")
    assert (spawned(host), user["preview_error"].visible) == (digest, False)

    shutil.rmtree(run.folder)
    user.run("row_1")
    assert "not a run folder" in user["preview_error"].text
    assert (spawned(host), run.folder.exists()) == (digest, False)


def test_a_long_list_scrolls_through_the_same_rows(run, user, host):
    first = verified(run)[0]
    lines = [json.dumps(first.to_json() | {"index": index}) + "\n" for index in range(500)]
    (run.folder / "episodes.jsonl").write_text("".join(lines))
    user.open_recent()
    user.scroll("list", 5)
    top = int(user["row_0_No."].text)
    assert 0 < top == user["list"].scroll_y // 22
    user.click("tick_3")
    assert [episode.index for episode in user.session.results.unticked] == [top + 3]
    user["list"].scroll_y = user["list"].scroll_y_max
    user.wait(4)
    assert user["row_8_No."].text == "499"


def test_the_standalone_view_draws_the_stage_and_drags_the_selection(ui, workers, run, tmp_path):
    from dynscene_ext.ui.standalone.app import App

    app = App(workers, workers.viewer, tmp_path)
    try:
        user, host = User(app.panel, app.viewport.window, update=app.update), app.panel.session.host
        user.open_recent()
        user.run("row_0")
        user.wait_until(lambda: app.viewport.is_sharp)
        eye = host.eye
        user.drag("view", 0.4, 0.6)
        assert (host.eye - eye).GetLength() > 0.1

        user.click("tab_Edit")
        user.click("select_0")
        user.drag("view", 0.4, 0.5)
        scene, edited = verified(run)[0].scene, user.session.preview.edited_scene()
        assert 0.1 < np.linalg.norm(np.subtract(edited.base, scene.base)) < 0.3
        assert edited.things == scene.things
        user.click("undo")
        assert spawned(host) is None
    finally:
        app.viewport.window.destroy()
        app.panel.window.destroy()
