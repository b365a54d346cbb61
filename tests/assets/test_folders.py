import json

import pytest
import trimesh
from typer.testing import CliRunner

from dynscene_ext.cli.app import app
from dynscene_ext.core.errors import InputError

URDF = """<robot name="thing"><link name="base">
  <visual><geometry><mesh filename="{0}/textured.obj" scale="2 2 2"/></geometry></visual>
  <collision><geometry><mesh filename="{0}/piece_0.stl"/></geometry></collision>
  <inertial><mass value="0.25"/></inertial>
</link></robot>"""
MJCF = """<mujoco><asset><mesh name="m" file="{0}/textured.obj" scale="2 2 2"/></asset>
  <worldbody><body euler="90 0 0"><freejoint/><geom type="mesh" mesh="m" mass="0.125"/></body>
</worldbody></mujoco>"""


def brick(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    trimesh.creation.box((0.02, 0.03, 0.04)).export(path)
    return path


@pytest.fixture
def models(tmp_path):
    folder = tmp_path / "models"
    for name in ("002_sugar_box/textured.obj", "002_sugar_box/piece_0.stl", "soap/textured.obj"):
        brick(folder / name)
    for name in ("textured.obj", "nontextured.stl", "textured_coacd_0.stl", "collision/part.stl"):
        brick(folder / "loose" / "a_blocks" / name)
    (folder / "002_sugar_box.urdf").write_text(URDF.format("002_sugar_box"))
    (folder / "002_sugar_box.xml").write_text(MJCF.format("002_sugar_box"))
    (folder / "soap.xml").write_text(MJCF.format("soap"))
    (folder / "package.xml").write_text("<package/>")
    (folder / "._soap.obj").write_bytes(b"\0\5")
    return folder


def run(*arguments):
    return CliRunner().invoke(app, ["assets", *map(str, arguments)])


def test_a_folder_gives_each_object_once_and_a_bad_file_stops_nothing(models, tmp_path):
    (models / "broken.glb").write_text("not a model")
    command = "add", models, "--kind", "object", "--out", tmp_path / "mine", "--json", "--workers"
    result = run(*command, 1)
    assert result.exit_code == 1
    sugar, broken, block, soap = map(json.loads, result.stdout.splitlines())
    assert "broken.glb" in broken["error"] and broken["error"] in result.stderr
    assert "[4/4]" in result.stderr and "Added 3 of 4" in result.stderr
    assert [one["nouns"][0] for one in (sugar, block, soap)] == ["sugar box", "block", "soap"]
    assert (sugar["mass"], sugar["size"]) == (0.25, [0.04, 0.06, 0.08])
    assert (soap["mass"], soap["size"]) == (0.125, [0.04, 0.08, 0.06])

    (models / "broken.glb").unlink()
    assert run(*command, 2).exit_code == 0
    listed = run("list", tmp_path / "mine").stdout
    assert listed.count("1 convex piece; 6 stable poses; stands upright; grasped by panda") == 3
    assert f'{sugar["name"]}: "sugar box" or "box", 4.0 x 6.0 x 8.0 cm, 250 g' in listed


def test_a_mesh_takes_its_mass_from_the_file_that_describes_it(models, added):
    mesh = models / "002_sugar_box" / "textured.obj"
    assert added(mesh, "object")[1]["mass"] == 0.25
    assert added(mesh, "object", mass=0.5)[1]["mass"] == 0.5


def test_a_description_that_cannot_be_used_says_why(models, added):
    (models / "gone.urdf").write_text(URDF.format("gone"))
    with pytest.raises(InputError, match=r"mesh gone/textured\.obj is not in"):
        added(models / "gone.urdf", "object")
    (models / "two.xml").write_text(
        MJCF.format("soap").replace("</body>", '</body><body><geom size="1"/></body>')
    )
    with pytest.raises(InputError, match="one rigid body, and has 2 bodies"):
        added(models / "two.xml", "object")


def test_the_python_interface_adds_a_file_or_a_folder(models, tmp_path):
    from dynscene_ext import api

    (one,) = api.add_asset(models / "soap.xml", out=tmp_path / "mine", name="bar of soap")
    assert one["nouns"] == ["bar of soap", "bar"]
    assert len(api.add_asset(str(models), out=str(tmp_path / "mine"))) == 3
    with pytest.raises(InputError, match="holds no model"):
        api.add_asset(tmp_path / "mine", out=tmp_path / "other")
