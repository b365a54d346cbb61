import json
import subprocess
import sys

from dynscene_ext.core.paths import ROOT

RUN = str(ROOT / "tests" / "fixtures" / "run_v1")

# The real worker, with an export that is as noisy as a careless library.
NOISY = """
import os
from dynscene_ext.worker import __main__ as worker
from dynscene_ext.pipeline import export

def noisy(*arguments, quiet=export.export):
    print("from Python")
    os.write(1, b"from native code")
    return quiet(*arguments)

export.export = noisy
worker.main()
"""


def serve(*requests, program=("-m", "dynscene_ext.worker")):
    lines = "".join(json.dumps({"id": n} | request) + "\n" for n, request in enumerate(requests))
    done = subprocess.run(
        [sys.executable, *program], input=lines, capture_output=True, text=True, cwd=ROOT
    )
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def test_prints_do_not_reach_the_replies(tmp_path):
    request = {"op": "export", "run": RUN, "format": "usd", "out": str(tmp_path)}
    replies, log = serve(request, program=("-c", NOISY))
    assert [reply["event"] for reply in replies] == ["exported"] * 3 + ["done"]
    assert replies[-1]["result"]["exported"] == len(list(tmp_path.glob("*.usdc"))) == 3
    assert "from Python" in log
    assert "from native code" in log


def test_the_worker_serves_on_after_errors(tmp_path):
    request = {"op": "export", "run": RUN, "format": "usd", "out": str(tmp_path / "é\n")}
    (refusal, fault, *_, last), _ = serve(
        request | {"format": "gif"}, {"op": "export"}, request | {"ids": ["open_drawer_000000"]}
    )
    assert (refusal["event"], fault["event"], last["event"]) == ("error", "error", "done")
    assert refusal["message"].startswith("There is no format 'gif'")
    assert "unexpectedly" in fault["message"]
    assert (tmp_path / "é\n" / "open_drawer_000000.usdc").is_file()


def test_a_cancelled_request_writes_nothing_and_the_next_is_served(tmp_path):
    request = {"op": "export", "run": RUN, "format": "usd"}
    # Nobody answers the first, so the second cannot start before its cancellation has been read.
    replies, _ = serve(
        request | {"format": "arnold", "out": str(tmp_path / "rtx"), "rtx_units": [1, 1]},
        request | {"out": str(tmp_path / "cancelled")},
        {"op": "cancel", "id": 1},
        request | {"out": str(tmp_path / "served")},
    )
    ends = {reply["id"]: reply["event"] for reply in replies}
    assert ends == {0: "cancelled", 1: "cancelled", 3: "done"}
    assert [path.name for path in tmp_path.iterdir()] == ["served"]
