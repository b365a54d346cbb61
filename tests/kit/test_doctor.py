import json
import shlex
import shutil

from typer.testing import CliRunner

from dynscene_ext.cli.app import app
from dynscene_ext.core.paths import DATA
from dynscene_ext.pipeline import doctor
from dynscene_ext.tasks import TASKS


def examine(*arguments):
    result = CliRunner().invoke(app, ["doctor", "--json", *arguments])
    return result.exit_code, json.loads(result.stdout)


def test_the_shipped_installation_passes():
    status, report = examine()
    assert (status, report["ok"]) == (0, True), report
    assert {"environment", "weights", "text encoder"} < {c["name"] for c in report["checks"]}
    assert "--ext-folder" in report["launch"]


def test_damaged_weights_are_named(tmp_path):
    model = shutil.copytree(DATA / "model", tmp_path / "model")
    (model / f"{next(iter(TASKS))}.safetensors").write_bytes(b"cut off")
    status, report = examine("--model", str(model))
    last = report["checks"][-1]
    assert (status, last["name"], last["ok"]) == (1, "weights", False)
    assert next(iter(TASKS)) in last["text"]


def test_the_launch_line_survives_spaces_and_a_versioned_folder(tmp_path):
    clone = tmp_path / "my work" / "dynscene-main"
    clone.mkdir(parents=True)
    assert doctor.launch_line(clone) is None
    (clone / "extension.toml").touch()
    expected = ["--ext-folder", str(clone.parent), "--enable", "dynscene"]
    assert shlex.split(doctor.launch_line(clone, "linux")) == ["./isaac-sim.sh", *expected]
    assert f'.bat --ext-folder "{clone.parent}" ' in doctor.launch_line(clone, "win32")
