"""Sets DynScene up, on Linux and Windows: `python install.py`, with any Python from 3.11 on.

uv finds or fetches the Python in `.python-version`, and installs the project into `.venv`.
"""

import argparse
import subprocess
import sys
import venv
from pathlib import Path
from typing import NamedTuple

if sys.version_info < (3, 11):  # noqa: UP036  before anything of ours is imported
    sys.exit(f"Start this with Python 3.11 or newer, not {sys.version.split()[0]}.")

from dynscene_ext.core.paths import ROOT, program_in, worker_variables


class Environment(NamedTuple):
    folder: Path
    python: str
    requirements: str
    """As in a requirements file. Given so, uv needs no network once they are met."""


_PYTHON = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
_PROJECT = "--constraint constraints.txt\npip\n--editable ."
ENVIRONMENTS = {
    "worker": Environment(ROOT / ".venv", _PYTHON, _PROJECT),
    "dev": Environment(ROOT / ".venv", _PYTHON, f"{_PROJECT}[dev,cluster]"),
    # ovui has a build for no other Python.
    "panel": Environment(ROOT / ".venv-panel", "3.12", "-r tests/ui/requirements.txt"),
    # Isaac Sim 5.1's Python, for the packages that run inside it.
    "kit": Environment(ROOT / ".venv-kit", "3.11", "-r tests/usd/requirements.txt"),
}


def install(environment: Environment, uv: Path) -> None:
    """Create the environment, or replace one that has another Python, and add what it lacks."""
    folder, version, requirements = environment
    python = program_in(folder, "python")
    if _version_of(python) != f"Python {version}":
        print(f"Making {folder.name} with Python {version}.", file=sys.stderr)
        # Relocatable, so that its programs outlive a move of the clone.
        options = ("--no-project", "--relocatable", "--clear", "--force")
        _run(uv, "venv", *options, "--python", version, folder)
    _run(
        uv, "pip", "install", "--compile-bytecode", "--python", python, "-r", "-", text=requirements
    )


def get_uv() -> Path:
    """The release in `constraints.txt`, in a folder of its own: an older one may lack a Python."""
    pins = (ROOT / "constraints.txt").read_text(encoding="utf-8").split()
    pin, folder = next(pin for pin in pins if pin.startswith("uv==")), ROOT / ".venv-uv"
    uv = program_in(folder, "uv")
    if _version_of(uv, parts=3) != pin.replace("==", " "):
        print("Installing uv, which installs the rest.", file=sys.stderr)
        venv.create(folder, clear=True, symlinks=sys.platform != "win32", with_pip=True)
        # This is the starting Python, which may need its own variables.
        pip = [str(program_in(folder, "python")), "-m", "pip", "install", "--quiet"]
        subprocess.run([*pip, "--ignore-installed", pin], check=True)
    return uv


def _version_of(program: Path, parts: int = 2) -> str | None:
    """Such as "Python 3.14". None if the program does not run."""
    try:
        text = subprocess.check_output([program, "-V"], env=worker_variables(), text=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    name, number, *_ = text.split()
    return f"{name} {'.'.join(number.split('.')[:parts])}"


def _run(*command: str | Path, text: str = "") -> None:
    subprocess.run(command, input=text, text=True, cwd=ROOT, env=worker_variables(), check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "environment",
        nargs="?",
        default="worker",
        choices=ENVIRONMENTS,
        help="worker, the default, ends with `dynscene doctor`; make uses the others",
    )
    name = parser.parse_args().environment
    try:
        install(ENVIRONMENTS[name], get_uv())
        if name == "worker":
            _run(program_in(ENVIRONMENTS[name].folder, "dynscene"), "doctor")
    except subprocess.CalledProcessError:
        sys.exit("Setting up stopped at the error above. Mend its cause, and run this again.")
    except OSError as error:
        sys.exit(f"Could not set up {ROOT} ({error}).")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
