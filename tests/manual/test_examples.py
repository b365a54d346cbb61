"""Each page's commands and Python blocks, run in order and small, after the README's."""

import ast
import logging
import re
import shlex
import shutil
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path

import pytest
import typer

from dynscene_ext.cli.app import app
from tests.assets.conftest import BOTTLE, CUP, chest, obj_text, room, turned
from tests.manual import pages
from tests.manual.pages import DOCS, README, ROOT
from tests.robots.conftest import mjcf

PROGRAM = typer.main.get_command(app)
CAPS = {
    "count": 2,
    "attempts": 16,
    "workers": 1,
    "shape_steps": 2,
    "scene_steps": 2,
    "action_steps": 2,
    "steps": 2,
    "batch": 2,
    "preset": "small",
}
OWN_CAPS = {
    "commands": {"count": 200},
    "picture": {"count": 1},
    "report": {"count": 1},
    "eval": {"count": 1},
}
ONLY_PARSED = {"evaluate", "experiment", "command-model"}
"""Two are slow at any size and have tests of their own, and the last downloads a model."""
NOT_INSTALLED = {"lerobot", "dask_jobqueue"}


def find_command(words):
    command = PROGRAM
    while words and hasattr(command, "commands"):
        command, words = command.commands[words[0]], words[1:]
    return command, words


def run_dynscene(words):
    command, arguments = find_command(words)
    given = command.make_context(command.name, list(arguments)).params
    lacks_engine = given.get("engine") == "physx" and not find_spec("sapien")
    if command.name in ONLY_PARSED or given.get("scheduler") or lacks_engine:
        return
    caps = CAPS | OWN_CAPS.get(command.name, {})
    if given.get("task") == "all" and command.name != "commands":
        caps["task"] = "open_drawer"
    if given.get("split") == "all":
        caps["split"] = "test"
    if given.get("format") != "usd" and given.get("control") != "poses":
        caps["resolution"] = 32
    for option in command.params:
        if option.name in caps:  # of a repeated flag, the last counts
            arguments += [option.opts[-1], str(caps[option.name])]
    status = command.main(arguments, command.name, standalone_mode=False)
    # Weights trained for two steps may well fall short.
    assert not status or (status == 1 and given.get("model")), shlex.join(words)


def run_line(line):
    """Of other programs' lines, only the make targets and modules that are ours can be checked."""
    if call := re.match(r"\s*(?:\w+=\S* )*(?:\S*/)?dynscene (.*?)(?: [>|] .*)?$", line):
        run_dynscene(shlex.split(call[1], comments=True))
    elif call := re.match(r"make (\S+)", line):
        assert f"\n{call[1]}:" in (ROOT / "Makefile").read_text()
    elif call := re.match(r"\S*python -m (\S+)", line):
        assert find_spec(call[1]), line
    elif call := re.match(r"\S*python (\S+\.py)", line):
        assert (ROOT / call[1]).is_file()


def run_python(text, names, page):
    tree = ast.parse(text)
    imports = [node for node in tree.body if isinstance(node, ast.ImportFrom)]
    if NOT_INSTALLED & {node.module.partition(".")[0] for node in imports}:
        tree.body = [node for node in imports if node.module.startswith("dynscene_ext")]
    exec(compile(tree, pages.name(page), "exec"), names)


def run_page(page):
    names = {"__name__": "__main__"}
    for words, text in pages.listings(page):
        if len(words) == 2:
            Path(words[1]).write_text(text, encoding="utf-8")
        elif words == ["python"]:
            run_python(text, names, page)
        else:
            for line in text.replace("\\\n", " ").splitlines():
                run_line(line)
    return names


@pytest.fixture(scope="module")
def after_readme(tmp_path_factory):
    """Also holds the files that the manual expects its reader to bring."""
    folder = tmp_path_factory.mktemp("readme")
    with chdir(folder):
        run_page(README)
    (folder / "flask.obj").write_text(obj_text(*turned(BOTTLE)))
    (folder / "soup.obj").write_text(obj_text(*turned([(0, 0), (0.03, 0), (0.03, 0.1), (0, 0.1)])))
    (folder / "scans").mkdir()
    (folder / "scans/cup.obj").write_text(obj_text(*turned(CUP)))
    (folder / "sideboard.usda").write_text(chest())
    (folder / "arm.xml").write_text(mjcf())
    (folder / "kitchen.usda").write_text(room())
    shutil.copytree(folder / "runs/arnold", folder / "downloads/arnold")
    return folder


@pytest.fixture
def folder(after_readme, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(after_readme, tmp_path / "work"))
    # Commands point the log at this test's captured stream, which later tests must not inherit.
    log = logging.getLogger("dynscene_ext")
    monkeypatch.setattr(log, "handlers", [])
    level = log.level
    yield Path.cwd()
    log.setLevel(level)


def test_the_readme_makes_and_exports_episodes(after_readme):
    assert len(list(after_readme.glob("runs/arnold/open_drawer/train/*.npz"))) == CAPS["count"]


@pytest.mark.parametrize("page", [page for page in DOCS if page.stem != "python"], ids=pages.name)
def test_a_pages_examples_run(page, folder):
    run_page(page)


def test_the_python_page_does_what_it_says(folder):
    names = run_page(ROOT / "docs/python.md")
    assert names["summary"].verified == {"pickup_object": 5}
    assert len(list(folder.glob("runs/lift-usd/*.usdc"))) == len(names["dataset"]) == 5
    assert [verdict.verified for verdict in names["verdicts"].values()] == [True] * 6
    assert names["view"].rgb.shape == (480, 640, 3)


@pytest.mark.parametrize("page", [README, ROOT / "CHANGELOG.md", *DOCS], ids=pages.name)
def test_the_commands_and_flags_in_running_text_exist(page):
    for code in pages.inline_code(page):
        if code.startswith("dynscene "):
            command, words = find_command(code.split()[1:])
            flags = {flag for option in command.params for flag in option.opts} | {"--help"}
            assert {word for word in words if word.startswith("--")} <= flags, code


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("dynscene generate --task all --episodes 3 --out runs/x", "No such option"),
        (".venv/bin/dynscene evaluate runs/x --out runs/y --base z", "No such option"),
        ("dynscene export runs/missing --format usd --out runs/x", "not a run folder"),
        ("make everything", "everything"),
    ],
)
def test_a_stale_line_fails(folder, line, complaint):
    with pytest.raises(Exception, match=complaint):
        run_line(line)
