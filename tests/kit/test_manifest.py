import ast
import sys
import tomllib
from importlib.util import find_spec

import pytest
from PIL import Image

from dynscene_ext import __version__
from dynscene_ext.core.paths import ROOT

MANIFEST = tomllib.loads((ROOT / "extension.toml").read_text(encoding="utf-8"))
KIT_SIDE = ("kit", "ui", "usd", "tasks", "world", "core")
PART_OF_KIT = ("carb", "omni.ext", "omni.kit.app", "omni.kit.test", "omni.kit.undo")


def imports(package):
    for path in (ROOT / "dynscene_ext" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


def test_the_manifest_names_this_version_and_files_that_exist():
    package = MANIFEST["package"]
    assert package["version"] == __version__
    for name in (package["readme"], package["changelog"], package["preview_image"]):
        assert (ROOT / name).is_file()
    for module in MANIFEST["python"]["module"]:
        assert find_spec(module["name"])


def test_the_icon_is_a_square_picture():
    with Image.open(ROOT / MANIFEST["package"]["icon"]) as icon:
        assert (icon.format, icon.size) == ("PNG", (256, 256))


def test_the_suite_in_kit_keeps_the_frames_that_annotators_read():
    (suite,) = MANIFEST["test"]
    assert "--/app/settings/fabricDefaultStageFrameHistoryCount=3" in suite["args"]


@pytest.mark.parametrize("package", KIT_SIDE)
def test_the_kit_side_imports_only_what_isaac_sim_has(package):
    available = {*sys.stdlib_module_names, "numpy", "pxr"}
    declared = tuple(f"{name}." for name in (*MANIFEST["dependencies"], *PART_OF_KIT))
    for name in set(imports(package)) - {"dynscene_ext"}:
        if f"{name}.".startswith(declared):
            continue
        top, *rest = name.split(".")
        assert rest[0] in KIT_SIDE if top == "dynscene_ext" else top in available, name
