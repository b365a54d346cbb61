"""Tasks on a table, from the panel."""

import numpy as np

from dynscene_ext.core.run import Run
from tests.ui.driver import spawned, verified
from tests.ui.test_generate import move


def test_clutter_changes_the_reading_and_a_bad_one_is_named(user):
    user.type("instruction", "lift the bottle 20 cm")
    on_the_floor = user["reading"].text
    user.type("clutter", "3")
    assert user["reading"].name == "success" and user["reading"].text != on_the_floor
    for typed, complaint in ("some", "whole number"), ("99", "from 0 to 15"):
        user.type("clutter", typed)
        user.run("generate")
        assert complaint in user["reading"].text and complaint in user["status"].text
    user.type("clutter", "")
    assert user["reading"].text == on_the_floor


def test_a_table_run_is_previewed_extended_and_edited(user, host):
    user.type("instruction", "put the red block on the green block")
    user.type("clutter", "2")
    user.type("scenes", "6")
    user.type("actions", "2")
    user.run("generate")
    assert user["status"].name == "success", user["status"].text
    run, old = Run(user.session.results.folder), user.session.preview.shown.episode
    assert run.manifest["settings"]["clutter"] == 2 and spawned(host) == old.digest
    assert "goal on the block" in user["verdict"].text
    assert user["state"].text.endswith("cm away") and user["row_0_Goal"].text == "on"
    assert any(prim.GetName() == old.id for prim in host.stage().Traverse())
    states = []
    for _ in old.actions:
        user.click("step_on")
        states.append(user["gripper"].text.split()[-1])
    assert states == ["open", "closed", "closed", "closed", "open", "open"]

    user.type("scenes", "1")
    user.type("clutter", "")
    user.run("more")
    assert len(list(run.episodes())) == 14, user["status"].text

    user.run(f"row_{old.index}")
    user.click("tab_Edit")
    user.click("select_1")
    block, step = host.selection, (0.005, 0, 0)
    move(host, block, (0, 0, 0.1))
    user.run("regenerate")
    assert "The block is 10.0 cm above its place on the table" in user["status"].text
    move(host, block, (0, 0, -0.1))
    move(host, block, step)
    user.run("regenerate")
    assert user["status"].name == "success", user["status"].text
    new = verified(Run(user.session.results.folder))[0]
    moved = np.subtract(new.scene.things[0].pose, old.scene.things[0].pose)
    np.testing.assert_allclose(moved, [*step, 0, 0, 0, 0], atol=1e-5)
