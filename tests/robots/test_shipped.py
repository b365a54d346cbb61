import json
import shutil

import mujoco
import numpy as np
import pyarrow.parquet as pq
import pytest
from pxr import Usd

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.recording import Plan
from dynscene_ext.core.records import Reason
from dynscene_ext.core.run import Run
from dynscene_ext.generation.trial import run_plan
from dynscene_ext.motion import kinematics
from dynscene_ext.pipeline.export import export
from dynscene_ext.pipeline.generate import generate
from dynscene_ext.pipeline.settings import GenerateSettings
from dynscene_ext.pipeline.verify import verify
from dynscene_ext.reports import write_report
from dynscene_ext.sim.mujoco_model import robot_spec
from dynscene_ext.tasks import TASKS, world_of
from dynscene_ext.training.examples import usable
from dynscene_ext.world import robots


@pytest.mark.parametrize("name", robots.shipped_names())
def test_ik_finds_what_mujoco_poses(name):
    robot = robots.shipped(name)
    model = robot_spec(robot).copy().compile()
    data, home = mujoco.MjData(model), np.array(robot.home[:-1])

    def tool(arm):
        data.qpos[: robot.dof] = arm
        mujoco.mj_kinematics(model, data)
        return poses.compose(
            poses.pose(data.body(robot.hand).xpos, data.body(robot.hand).xquat), robot.tool
        )

    for change in np.random.default_rng(0).uniform(-0.2, 0.2, (10, robot.dof)):
        path = np.array([tool(arm) for arm in np.linspace(home, home + change, 20)])
        reached = tool(kinematics.follow(robot, home, path)[-1])
        assert reached[:3] == pytest.approx(path[-1, :3], abs=5e-4)
        assert poses.angle_between(reached[3:], path[-1, 3:]) < 0.01
    assert robot.notices.keys() == {"LICENSE", "README.md"}


def test_the_same_weights_drive_a_ur5(tmp_path):
    rigid = tuple(name for name, task in TASKS.items() if not any(task.fill_range))
    settings = GenerateSettings(tasks=rigid, robot="ur5", count=12, attempts=12, workers=1)
    summary = generate(settings, tmp_path)
    assert summary.verified.total() >= 0.85 * summary.attempted.total()


def test_an_so101_does_what_it_can_and_says_what_it_cannot(tmp_path):
    low = GenerateSettings(
        instruction="open the drawer halfway", robot="SO-101", count=3, workers=1
    )
    assert generate(low, tmp_path / "low").verified.total() == 3
    with pytest.raises(InputError, match="refined for the robot so101"):
        list(usable([tmp_path / "low"]))
    high = GenerateSettings(instruction="lift the bottle 40 cm", robot="so101")
    with pytest.raises(InputError, match=r"so101 cannot do .*reaches 0.40 m.*5 joints"):
        generate(high, tmp_path / "high")
    assert not (tmp_path / "high").exists()


def test_the_rule_holds_an_arm_to_its_own_limits(ur5_run):
    episode = next(e for e in ur5_run.episodes() if e.verdict.verified)
    plan = ur5_run.recording(episode).plan
    hurried = Plan(plan.targets[::2], plan.arrivals // 2)
    assert run_plan(world_of(episode), hurried)[0].reason == Reason.BAD_TARGETS


def test_usd_lerobot_and_the_report_carry_it(ur5_run, demo_run, tmp_path):
    assert export(ur5_run.folder, "usd", tmp_path / "usd").exported == 2
    stage = Usd.Stage.Open(str(next(tmp_path.glob("usd/*.usdc"))))
    assert sum(prim.GetTypeName() == "PhysicsRevoluteJoint" for prim in stage.Traverse()) == 6
    assert "ROS Industrial" in (tmp_path / "usd/ur5/LICENSE").read_text()
    export(ur5_run.folder, "lerobot", tmp_path / "lerobot")
    info = json.loads((tmp_path / "lerobot/meta/info.json").read_text())
    assert (info["robot_type"], info["features"]["action"]["shape"]) == ("ur5", [7])
    assert info["features"]["action"]["names"][-2:] == ["joint_6", "finger"]
    first = pq.read_table(next(tmp_path.glob("lerobot/data/*/*")))["observation.state"][0].as_py()
    assert first == pytest.approx(robots.shipped("ur5").home, abs=1e-3)
    with pytest.raises(InputError, match="robot 'ur5', not 'panda'"):
        export(demo_run.folder, "lerobot", tmp_path / "lerobot")
    assert "ur5" in write_report(ur5_run.folder, 1, out=tmp_path / "report.html").read_text()


@pytest.mark.parametrize("format", ["arnold", "rlbench"])
def test_a_format_for_the_panda_says_so(ur5_run, format, tmp_path):
    with pytest.raises(InputError, match=r"holds only a Panda.*ur5; export it as usd or lerobot"):
        export(ur5_run.folder, format, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_arnolds_evaluator_says_so_too(ur5_run):
    with pytest.raises(InputError, match="only a Panda, not ur5"):
        verify(ur5_run.folder, from_labels=True)


def test_a_damaged_copy_of_the_robot_is_named_and_remade(ur5_run, tmp_path):
    run = shutil.copytree(ur5_run.folder, tmp_path / "run")
    (run / "assets/robots/ur5/meshes.npz").write_bytes(b"")
    assert "robots/ur5 is missing or damaged" in next(iter(verify(run).damaged.values()))
    generate(GenerateSettings(tasks=("open_drawer",), robot="ur5", count=1, workers=1), run)
    assert verify(Run(run).folder).verified.total() == 2
