"""Draws the standalone window in each of its states.

.venv-panel/bin/python -m tests.ui.screenshots FOLDER ["INSTRUCTION" [ROBOT]]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ui.driver import User, start_ui

NARROW = 320


def draw_states(user, viewport, folder, instruction, robot):
    from dynscene_ext.ui import panel

    def shoot(name, sharp=False):
        if sharp:
            viewport.is_sharp = False
            user.wait_until(lambda: viewport.is_sharp)
        user.screenshot(folder / f"{name}.png")

    user.wait_until(lambda: user["status"].name != "working")
    shoot("empty")
    user.type("instruction", "lift the bottle 3 metres")
    user.run("generate")
    shoot("error")
    user.type("instruction", instruction)
    user.type("robot", robot)
    user.type("actions", "8")
    user.click("generate")
    user.wait_until(lambda: user.session.preview.shown or not user.session.job)
    shoot("working")
    user.settle()
    assert user.session.preview.shown, user["status"].text
    for _ in range(3):
        user.click("step_on")
    shoot("results", sharp=True)
    for tab in ("Edit", "Verify", "Export", "Runs", "Preview"):
        user.click(f"tab_{tab}")
        shoot(tab.lower())
    panel.WIDTH = NARROW
    user.wait(5)
    shoot("narrow")


def main(folder, instruction="open the top drawer halfway", robot="panda"):
    start_ui(1400, 900)
    from dynscene_ext.ui.client import Client
    from dynscene_ext.ui.standalone.app import App
    from dynscene_ext.ui.state import Workers

    Path(folder).mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as home:
        app = App(Workers(Client(), Client()), Client(), Path(home))
        try:
            user = User(app.panel, app.viewport.window, update=app.update)
            draw_states(user, app.viewport, Path(folder), instruction, robot)
        finally:
            app.destroy()


if __name__ == "__main__":
    main(*sys.argv[1:])
