import multiprocessing
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from dynscene_ext.core.errors import DynSceneError, InputError
from dynscene_ext.core.run import Run
from dynscene_ext.runtime import processes
from dynscene_ext.runtime.processes import process_pool

pytest.importorskip("resource", reason="These tests need POSIX signals and limits.")


def a_worker_of(process):
    while process.poll() is None:
        for child in psutil.Process(process.pid).children():
            if "--multiprocessing-fork" in child.cmdline():
                return child
        time.sleep(0.01)
    pytest.fail(process.stderr.read())


def test_a_run_outlives_ctrl_c_a_dead_worker_and_kill_9(pickups):
    # Workers inherit the pipes, so `communicate` returns only once they have all gone too.
    process = pickups.start("--workers", "2")
    pickups.wait_for_more(process)
    os.killpg(process.pid, signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=120)[1]
    assert process.returncode == 130
    pickups.assert_sound_and_unfinished()

    process = pickups.start("--workers", "2")
    a_worker_of(process).kill()
    error = process.communicate(timeout=120)[1]
    assert (process.returncode, error.count("\n")) == (1, 1)
    assert "worker process died" in error
    pickups.assert_sound_and_unfinished()

    process = pickups.start("--workers", "2")
    pickups.wait_for_more(process)
    process.kill()
    assert process.communicate(timeout=120)[1] == ""

    assert pickups.start("--workers", "2").wait(120) == 0
    pickups.assert_whole()


def test_a_full_disk_keeps_what_was_finished(pickups):
    """A limit on the size of files fails a write half-way, as a full disk does."""
    script = """
import resource, sys
from pathlib import Path
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.training.demos import Demonstrations
def fill_disk(episode):
    if episode.index == 2:
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))
fill(Demonstrations(0), ("pickup_object",), Quota(workers=1), Path(sys.argv[1]), fill_disk)
"""
    ended = subprocess.run([sys.executable, "-c", script, pickups.folder], capture_output=True)
    assert b"DynSceneError: Could not write" in ended.stderr.splitlines()[-1]
    pickups.assert_sound_and_unfinished()
    run = Run(pickups.folder)
    assert pickups.stored() >= 3
    simulated = [episode for episode in run.episodes() if episode.verdict.engine]
    assert all(len(run.recording(episode).times) for episode in simulated)


def test_a_line_that_does_not_fit_is_taken_back(tmp_path):
    script = """
import resource, sys
from pathlib import Path
from dynscene_ext.core.lines import append_line
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
append_line(Path(sys.argv[1]), "short")
append_line(Path(sys.argv[1]), "long" * 100)
"""
    ended = subprocess.run([sys.executable, "-c", script, tmp_path / "lines"], capture_output=True)
    assert b"OSError" in ended.stderr
    assert (tmp_path / "lines").read_text() == '"short"\n'


DIES_WHILE_ANSWERING = """
import os
from multiprocessing.connection import Connection
send = Connection._send
Connection._send = lambda pipe, data: (send(pipe, data[:5]), os._exit(1))
"""


def test_a_worker_that_dies_in_mid_answer_does_not_hang_the_pool():
    with pytest.raises(DynSceneError, match="worker process died"), process_pool(2) as pool:
        pool.submit(exec, DIES_WHILE_ANSWERING, {}).result(timeout=120)


def test_a_stopped_worker_does_not_hang_the_pool(monkeypatch):
    monkeypatch.setattr(processes, "_BEAT_SECONDS", 0.05)
    with pytest.raises(DynSceneError, match="stopped or froze"), process_pool(2) as pool:
        pool.submit(signal.raise_signal, signal.SIGSTOP).result(timeout=120)


def test_a_worker_that_is_only_slow_is_left_to_finish(monkeypatch):
    with process_pool(2) as pool:
        list(pool.map(time.sleep, [0, 0]))  # both have started
        monkeypatch.setattr(processes, "_MISSED_BEATS", 3)
        assert pool.submit(time.sleep, 5).result() is None


def test_ctrl_c_while_a_worker_starts_is_left_to_the_parent():
    with process_pool(2) as pool:
        for worker in multiprocessing.active_children():
            os.kill(worker.pid, signal.SIGINT)
        assert list(pool.map(abs, [-1, -2])) == [1, 2]


def test_the_pool_keeps_order_and_passes_errors_on():
    with process_pool(2) as pool:
        assert list(pool.map(pow, range(7), [2] * 7, chunksize=3)) == [n * n for n in range(7)]
        with pytest.raises(InputError, match="not a run folder"):
            pool.submit(Run, Path("nowhere")).result()
        assert pool.submit(int, "11", base=2).result() == 3
