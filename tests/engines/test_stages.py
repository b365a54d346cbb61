"""The exported files themselves: valid, and all that PhysX needs."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
import usd_validation_nvidia as nvidia
from pxr import Usd, UsdValidation

from dynscene_ext.core.checks import read_checks
from dynscene_ext.core.recording import Plan
from dynscene_ext.core.run import Run
from dynscene_ext.pipeline.verify import verify
from dynscene_ext.tasks import TASKS
from dynscene_ext.usd.export import export_stage
from dynscene_ext.usd.physics import Axis
from dynscene_ext.usd.specs import Units


@pytest.fixture
def opened(demo, tmp_path):
    def open_export(task):
        episode, world, recording = demo[task]
        return Usd.Stage.Open(str(export_stage(world, episode, recording, tmp_path)))

    return open_export


@pytest.fixture
def play(physx, demo):
    """Simulates an export with the targets that its drives hold."""

    def play_stage(stage, task):
        world, columns = demo[task][1], []
        for joint in world.robot.joints[:8]:
            axis = Axis.of(joint, Units())
            prim = stage.GetPrimAtPath(f"/World/Robot/Joints/{joint.name}")
            target = prim.GetAttribute(f"drive:{axis.name}:physics:targetPosition")
            times = range(int(stage.GetEndTimeCode()))
            columns.append([target.Get(time) / axis.position for time in times])
        return physx(world, stage).play(Plan(np.transpose(columns), np.empty(0, int)))

    return play_stage


def nvidia_faults(stage):
    """It tries each variant by itself. Its warnings are advice on meshes."""
    serious = (nvidia.IssueSeverity.ERROR, nvidia.IssueSeverity.FAILURE)
    issues = nvidia.ValidationEngine().validate(stage).issues()
    return [issue.message for issue in issues if issue.severity in serious]


def pixar_faults(stage):
    validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
    return [
        e.GetErrorAsString() for e in UsdValidation.ValidationContext(validators).Validate(stage)
    ]


@pytest.mark.parametrize("task", TASKS)
def test_both_validators_pass(opened, task):
    stage = opened(task)
    assert nvidia_faults(stage) == []
    for mode in ("simulate", "replay"):
        stage.GetDefaultPrim().GetVariantSet("mode").SetVariantSelection(mode)
        assert pixar_faults(stage) == []


def test_both_validators_notice_a_broken_joint(opened):
    stage = opened("pickup_object")
    joint = stage.GetPrimAtPath("/World/Robot/Joints/panda_joint3")
    joint.GetRelationship("physics:body1").SetTargets(["/World/Nothing"])
    assert nvidia_faults(stage)
    assert pixar_faults(stage)


@pytest.mark.parametrize("task", ["open_cabinet", "transfer_water"])
def test_the_engine_plays_what_an_export_holds(demo, opened, play, physx, task):
    _, world, stored = demo[task]
    from_file = play(opened(task), task)
    assert from_file.plan.targets == pytest.approx(stored.plan.targets, abs=2e-6)
    same_targets = physx(world).play(from_file.plan)
    assert np.array_equal(from_file.joints, same_targets.joints)
    assert np.array_equal(from_file.poses, same_targets.poses)


def test_physx_follows_the_stage_and_not_the_world(opened, play):
    stage = opened("pickup_object")
    for number in (1, 2):
        joint = stage.GetPrimAtPath(f"/World/Robot/Joints/panda_finger_joint{number}")
        joint.GetAttribute("physics:lowerLimit").Set(0.0395)
    recording = play(stage, "pickup_object")
    assert recording.joints[:, 7:9].min() > 0.039
    assert recording.poses[-1, 0, 2] < 0.01


def test_a_liner_leaves_the_grip_alone(demo, physx):
    _, world, stored = demo["pour_water"]
    dry = replace(world, scene=world.scene.with_thing("cup", fill=0.0))
    lined, bare = physx(world).play(stored.plan), physx(dry).play(stored.plan)
    np.testing.assert_allclose(lined.joints[-1, 7:9], bare.joints[-1, 7:9], atol=1e-4)
    np.testing.assert_allclose(lined.poses[:, 0, :3], bare.poses[:, 0, :3], atol=1e-3)


def test_verify_stores_what_physx_found(physx, demo_run, tmp_path):
    run = Run(shutil.copytree(demo_run.folder, tmp_path / "run"))
    index = run.folder / "episodes.jsonl"
    index.write_text(index.read_text().splitlines()[0])
    assert verify(run.folder, "physx").verified.total() == 1
    assert [verdict.engine for verdict in read_checks(run, "physx").values()] == ["physx"]
