import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from dynscene_ext.core.paths import WORKER_PYTHON, program_in
from dynscene_ext.core.run import Run
from dynscene_ext.ui.client import Client
from dynscene_ext.ui.state import Workers
from tests.ui.driver import verified


def test_a_missing_environment_gives_the_command(open_panel, tmp_path):
    missing = tmp_path / "no" / "python"
    user = open_panel(Workers(Client(missing), Client(missing)))
    assert "python install.py" in user["status"].text
    user.run("generate")
    assert "python install.py" in user["status"].text


@pytest.mark.parametrize("cause", ["No module named", "needs Python 3.14"])
def test_an_unsuitable_environment_names_what_it_lacks(open_panel, tmp_path, cause):
    python = Path(sys.executable)
    if cause == "No module named":
        subprocess.run(
            [WORKER_PYTHON, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True
        )
        python = program_in(tmp_path / "bare", "python")
    with closing(Workers(Client(python), Client(python))) as workers:
        user = open_panel(workers)
        user.wait_until(lambda: user["status"].name == "error")
    assert cause in user["status"].text
    assert "python install.py" in user["status"].text


def test_an_unwritable_home_is_reported(user, tmp_path):
    (tmp_path / "runs").write_text("mine")  # in the way of any user, also of root
    user.type("instruction", "lift the bottle 20 cm")
    user.run("generate")
    assert user["status"].text.startswith("Could not write")
    assert (tmp_path / "runs").read_text() == "mine"


def test_a_second_cancel_ends_a_job_whose_worker_is_stopped(user, workers):
    user.type("instruction", "lift the bottle 20 cm")
    os.kill(workers.models.pid, signal.SIGSTOP)
    for identifier in ("generate", "cancel", "cancel"):
        user.click(identifier)
    user.settle()
    assert user["status"].text.startswith("Cancelled")
    assert workers.models.pid is None


def test_killed_workers_are_reported_and_replaced(user, workers, monkeypatch, tmp_path):
    user.type("instruction", "lift the bottle 20 cm")
    user.type("scenes", "74")
    user.click("generate")
    user.wait_until(lambda: user.session.preview.shown)
    for client in workers:
        os.kill(client.pid, signal.SIGKILL)
    user.settle()
    assert user["status"].text.startswith("The worker stopped (signal 9)")
    results = user.session.results
    assert {e.id for e in results.verified} <= {e.id for e in verified(Run(results.folder))}

    # As Isaac Sim's launch script would: a Python and a numpy that are not the worker's.
    (tmp_path / "numpy.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    for identifier in ("verified_only", "tick_all", "tick_0", "tab_Export"):
        user.click(identifier)
    user.run("export")
    assert user["status"].text.startswith("Exported 1 of 1"), user["status"].text
