import subprocess
import sys
import zipfile

import pytest

import install
from dynscene_ext.core.paths import program_in, worker_variables

VERSION = "{}.{}".format(*sys.version_info)


@pytest.fixture
def environment(tmp_path):
    """Its one requirement is a local wheel, so nothing is downloaded."""
    wheel = tmp_path / "tiny-1-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("tiny.py", "")
        archive.writestr(
            "tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1"
        )
        archive.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        archive.writestr("tiny-1.dist-info/RECORD", "")
    return install.Environment(tmp_path / "my work" / ".venv", VERSION, wheel.as_uri())


def works(environment):
    code = f"import sys, tiny; assert sys.version.startswith('{VERSION}.')"
    program = [program_in(environment.folder, "python"), "-c", code]
    return subprocess.call(program, env=worker_variables()) == 0


def test_the_tests_run_on_the_python_that_is_installed():
    assert install.ENVIRONMENTS["worker"].python == VERSION


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
@pytest.mark.parametrize("script", ["echo Python 3.15.1", "exit 1", None])
def test_an_unsuitable_environment_is_replaced(environment, script):
    python = program_in(environment.folder, "python")
    python.parent.mkdir(parents=True)
    if script:
        python.write_text(f"#!/bin/sh\n{script}\n")
        python.chmod(0o755)
    else:
        python.symlink_to("a Python that was removed")
    install.install(environment, install.get_uv())
    assert works(environment)


def test_a_suitable_one_is_kept(environment):
    install.install(environment, install.get_uv())
    (environment.folder / "mine").touch()
    install.install(environment, install.get_uv())
    assert (environment.folder / "mine").exists()


def test_isaac_sims_packages_do_not_count_as_installed(environment, tmp_path, monkeypatch):
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "kit")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "kit"))
    monkeypatch.setenv("PYTHONHOME", str(tmp_path / "kit"))
    install.install(environment, install.get_uv())
    assert works(environment)
