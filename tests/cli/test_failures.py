"""Paths that cannot be written, a full disk and Ctrl-C each end in a sentence or in silence."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("resource", reason="These tests need POSIX signals and limits.")

STORED = Path(__file__).parents[1] / "fixtures" / "run_v1"


@pytest.fixture
def run(tmp_path):
    return shutil.copytree(STORED, tmp_path / "run")


def dynscene(*words, prepare="", launcher=()):
    code = f"{prepare}\nfrom dynscene_ext.cli.main import main\nmain()"
    command = [*launcher, sys.executable, "-c", code, *map(str, words)]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert "Traceback" not in ended.stderr
    return ended


@pytest.mark.parametrize(
    "command",
    ["demos", "augment RUN", "export RUN --format usd", "report RUN", "picture RUN", "commands"],
)
def test_a_name_that_is_too_long_is_bad_input(run, tmp_path, command):
    words = [run if word == "RUN" else word for word in command.split()]
    ended = dynscene(*words, "--out", tmp_path / ("x" * 300))
    assert (ended.returncode, ended.stderr.count("\n")) == (2, 1)
    assert "too long" in ended.stderr
    assert list(tmp_path.iterdir()) == [run]


def test_a_picture_on_a_full_disk_falls_short_and_leaves_nothing(run):
    """A limit on the size of files fails a write half-way, as a full disk does."""
    assert dynscene("picture", run, "-n", 1).returncode == 0
    before = {path: path.read_bytes() for path in run.iterdir() if path.is_file()}
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))"
    ended = dynscene("picture", run, "-n", 1, prepare=limit)
    assert (ended.returncode, "picture.png" in ended.stderr) == (1, True)
    assert {path: path.read_bytes() for path in run.iterdir() if path.is_file()} == before


@pytest.mark.parametrize("command", ["report", "picture"])
def test_a_read_only_run_is_shown_elsewhere(run, tmp_path, command):
    for path in (run, *run.rglob("*")):
        path.chmod(0o555)
    # Root may write anywhere until it gives up that right.
    launcher = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    refused = dynscene(command, run, launcher=launcher)
    assert (refused.returncode, "--out" in refused.stderr) == (2, True)
    out = tmp_path / ("x" * 250)
    assert dynscene(command, run, "-n", 1, "--out", out, launcher=launcher).returncode == 0
    assert out.stat().st_size > 20_000


INTERRUPT = """
import os, signal, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)
def press():
    signal.raise_signal(signal.SIGINT)
def like_torch():
    try:
        press()
    except KeyboardInterrupt:
        os.abort()
def twice_like_numpy():
    try:
        press(), press()
    except KeyboardInterrupt as error:
        raise ImportError("initialization failed") from error
def in_a_finalizer():
    type("Garbage", (), dict(__del__=lambda self: press()))()
    for _ in range(6000):
        time.sleep(0.01)
    os.abort()
sys.addaudithook(lambda name, of: name == {event!r} and str(of[0]).endswith({end!r}) and {how}())
"""


@pytest.mark.parametrize(
    ("event", "end", "how"),
    [
        ("import", "typer", "press"),
        ("import", "numpy._core", "like_torch"),
        ("import", "numpy._core", "twice_like_numpy"),
        ("open", "run.json", "in_a_finalizer"),
    ],
)
def test_an_early_ctrl_c_ends_quietly(event, end, how):
    ended = dynscene("inspect", STORED, prepare=INTERRUPT.format(event=event, end=end, how=how))
    assert (ended.returncode, ended.stderr.strip()) == (128 + signal.SIGINT, "")


def test_a_process_that_has_trained_ends_without_a_word():
    code = "from dynscene_ext.runtime.garbage import collect_rarely; collect_rarely()"
    code += "; import torch; torch.optim.AdamW([torch.ones(1)]).step()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
