import shutil

import mujoco
import numpy as np
import pytest

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.run import Run
from dynscene_ext.generation.arms import load_robot
from dynscene_ext.importers.robots import read_robot
from dynscene_ext.pipeline.export import export
from dynscene_ext.pipeline.generate import generate
from dynscene_ext.pipeline.settings import GenerateSettings
from dynscene_ext.pipeline.verify import verify
from dynscene_ext.world import robots

LINES = "tool: tcp\ngripper: left\n"


@pytest.mark.parametrize("kind", ["urdf", "mjcf"])
def test_its_kinematics_are_those_that_mujoco_reads(files, kind):
    robot = read_robot(files(kind))[0]
    model = mujoco.MjModel.from_xml_path(str(files("mjcf", name="reference")))
    data = mujoco.MjData(model)
    for arm in np.random.default_rng(0).uniform(-2, 2, (10, 6)):
        data.qpos[:6] = arm
        mujoco.mj_kinematics(model, data)
        axes, tool = data.site("tcp").xmat.reshape(3, 3), np.array(robot.tool_pose(tuple(arm)))
        # The fingertips end 2 cm beyond the site.
        assert tool[:3] == pytest.approx(data.site("tcp").xpos + 0.007 * axes[:, 2], abs=1e-6)
        assert np.abs(poses.matrix(tool[3:]).T @ axes) == pytest.approx(np.eye(3), abs=1e-6)
    assert robot.gripper.span == pytest.approx(0.08, abs=1e-3)
    assert robot.limits[1, :6] == pytest.approx([3, 2, 2.7, 6, 2.2, 6])


def test_a_users_arm_generates_and_its_run_outlives_the_file(files, tmp_path):
    path, run = files(), tmp_path / "run"
    settings = GenerateSettings(tasks=("open_drawer",), robot=path, count=2, workers=1)
    assert generate(settings, run).verified.total() == 2
    shutil.rmtree(path.parents[1])
    assert verify(run).verified.total() == 2
    assert export(run, "usd", tmp_path / "usd").exported == 2
    assert [path.read_text() for path in tmp_path.glob("usd/*/LICENSE")] == ["Free to use."]
    (copy,) = run.glob("assets/robots/*")
    settings = GenerateSettings(tasks=("open_drawer",), robot=copy, count=3, workers=1)
    assert generate(settings, run).verified.total() == 3
    assert {episode.scene.robot for episode in Run(run).episodes()} == {copy.name}


def test_a_changed_arm_gets_another_name(files):
    first = load_robot(files()).name
    assert load_robot(files(lines=LINES + "speed: 1\n")).name != first


def test_lines_as_people_type_them_give_the_same_arm(files):
    clean = robots.digest(read_robot(files(lines=LINES + "grip_force: 30\nspeed: 2\n"))[0])
    typed = "\ufeff# My arm\r\n\r\nTool: TCP\r\nGripper : 'Left'\r\nGrip force: '30'\r\nspeed: 2.0"
    assert robots.digest(read_robot(files(lines=typed))[0]) == clean


def test_a_limit_that_the_model_lacks_is_assumed_and_told(files):
    robot, _, notes = read_robot(files("mjcf"))
    assert robot.top_speeds[:6] == pytest.approx(1)
    assert [note.split('"')[1].split(":")[0] for note in notes] == ["speed", "acceleration"]
    assert read_robot(files(lines=LINES + "acceleration: 9\n"))[2] == []


def test_a_link_without_colliders_collides_as_it_is_drawn(files):
    hidden = [("<collision>", "<unused>"), ("</collision>", "</unused>")]
    robot = read_robot(files(edits=hidden))[0]
    assert all(any(shape.friction for shape in link.shapes) for link in robot.links)


@pytest.mark.parametrize(
    ("lines", "edits", "cause"),
    [
        (None, [], 'Write arm.yaml beside it.*"tool: NAME".*tcp.*left'),
        ("tool: tcp\n", [], "missing required field `gripper`"),
        (LINES + "toll: 3\n", [], "unknown field `toll`"),
        (LINES + "speed: -1\n", [], "speed"),
        (LINES + "speed: [1, 2]\n", [], "speed has 2 numbers for 6 arm joints"),
        (LINES + "home: [0, 90, 0, 0, 0, 0]\n", [], "home is outside the joints' limits"),
        (LINES + "home: [0, 2, 1, 0, 0, 0]\n", [], "At its home, .* touches the floor"),
        ("tool: tpc\ngripper: left\n", [], "no link or site 'tpc'; choose from tcp"),
        ("tool: left\ngripper: left\n", [], "tool left moves with the gripper"),
        (
            "tool: j3\ngripper: left\n",
            [],
            "neither carry the tool nor move with the gripper: j4, j5",
        ),
        (LINES, [('<mimic joint="left"/>', "")], "move with the gripper: right"),
        (LINES, [("foot.STL", "leg.stl")], "mesh package://my_arm/meshes/leg.stl is not"),
        (LINES, [("meshes/foot.STL", "LICENSE")], "Cannot read its mesh"),
        (LINES, [("</robot>", "")], "is not XML"),
        (LINES, [("robot", "sdf")], "begins with <sdf>"),
        (
            LINES,
            [('name="arm">', 'xmlns:xacro="x/xacro"><xacro:include/>')],
            "expand it with xacro",
        ),
        (LINES, [('<parent link="j2"/>', '<parent link="elbow"/>')], "missing link, elbow"),
        (LINES, [('xyz="0 0 0.45"', 'xyz="0 0 ${length}"')], "not 3 numbers"),
        (LINES, [('xyz="0 0 0.45"', 'xyz="0 0 450"')], "lengths must be in metres"),
        (LINES, [('"j1" type="revolute"', '"j1" type="prismatic"')], "j1 must be a hinge"),
        (LINES, [('"j1" type="revolute"', '"j1" type="floating"')], "j1 is floating"),
        (LINES, [('lower="-2.0" upper="2.0"', "")], "j1 has no range"),
        (LINES, [('upper="0.04"', 'upper="0.002"')], "jaws open only 0.4 cm"),
    ],
)
def test_what_is_wrong_is_named(files, lines, edits, cause):
    with pytest.raises(InputError, match=f"Cannot use .*arm.urdf as a robot.*{cause}"):
        load_robot(files(lines=lines, edits=edits))


def test_an_unknown_name_gets_the_choices():
    with pytest.raises(InputError, match=r"no robot 'ur6'.*panda, so101, ur5"):
        load_robot("ur6")
