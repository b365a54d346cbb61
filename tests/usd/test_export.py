import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from pxr import Gf, Usd, UsdGeom, UsdShade, UsdUtils

from dynscene_ext.core import poses
from dynscene_ext.core.errors import DynSceneError, InputError
from dynscene_ext.core.paths import DATA
from dynscene_ext.usd.export import export_stage
from dynscene_ext.world.robots import panda
from dynscene_ext.world.textures import texture


def by_name(stage):
    """A free object's group and body share a name; the body comes later and wins."""
    return {prim.GetName(): prim for prim in stage.Traverse()}


def assert_at(prim, time, pose):
    found = np.array(UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(time))
    np.testing.assert_allclose(found[3, :3], pose[:3], atol=5e-5)
    # USD finds the angle of a single-precision quaternion by arccos, which is coarse near zero.
    np.testing.assert_allclose(found[:3, :3].T, poses.matrix(pose[3:]), atol=7e-4)


def test_replay_shows_the_recording_and_cameras_ride_along(case, stage):
    world, _, recording = case
    stage.GetDefaultPrim().GetVariantSet("mode").SetVariantSelection("replay")
    prims, steps = by_name(stage), len(recording.times)
    assert (stage.GetEndTimeCode(), stage.GetTimeCodesPerSecond()) == (steps, 120)
    assert sum(prim.IsA(UsdGeom.Camera) for prim in stage.Traverse()) == 5
    for time in (*range(0, steps, 47), steps):
        expected = world.recorded_poses(recording, time - 1) if time else world.start_poses()
        for name, pose in expected.items():
            assert_at(prims[name], time, pose)
        for camera in panda().cameras:
            pose = poses.compose(expected[camera.body], camera.pose)
            assert_at(prims[f"camera_{camera.name}"], time, pose)


def test_cameras_have_arnolds_field_of_view(stage):
    camera = UsdGeom.Camera(by_name(stage)["camera_wrist"]).GetCamera()
    for direction in (Gf.Camera.FOVHorizontal, Gf.Camera.FOVVertical):
        assert camera.GetFieldOfView(direction) == pytest.approx(80, abs=0.05)


def test_drives_follow_the_plan_and_no_simulated_body_is_animated(case, stage):
    targets = case.recording.plan.targets
    expected = np.column_stack([np.degrees(targets[:, :7]), targets[:, 7], targets[:, 7]])
    animated = [a for p in stage.Traverse() for a in p.GetAttributes() if a.GetNumTimeSamples()]
    animated = {attribute.GetPrim().GetName(): attribute for attribute in animated}
    assert set(animated) == {joint.name for joint in panda().joints}
    for joint, column in zip(panda().joints, expected.T, strict=True):
        assert animated[joint.name].GetBaseName() == "targetPosition"
        found = [animated[joint.name].Get(time) for time in range(len(targets))]
        np.testing.assert_allclose(found, column, atol=1e-4 if joint.kind == "hinge" else 2e-6)


def test_fingers_are_geared_together(stage):
    prims = by_name(stage)
    follower = prims["panda_finger_joint2"]
    leader = follower.GetRelationship("physxMimicJoint:rotX:referenceJoint").GetTargets()
    assert leader == [prims["panda_finger_joint1"].GetPath()]
    assert follower.GetAttribute("physxMimicJoint:rotX:gearing").Get() == -1


def test_the_sun_shines_from_its_side(case, stage):
    to_world = UsdGeom.Xformable(by_name(stage)["Sun"]).ComputeLocalToWorldTransform(0)
    behind = to_world.TransformDir(Gf.Vec3d(0, 0, 1))
    np.testing.assert_allclose(behind, case.world.room.lighting.toward_sun, atol=1e-6)


def test_the_floor_shows_its_pattern_in_its_colour(case, stage):
    material = case.world.room.bodies[0].shapes[0].material
    floor = by_name(stage)["floor"].GetChild("visual_0")
    bound, _ = UsdShade.MaterialBindingAPI(floor).ComputeBoundMaterial()
    color = bound.ComputeSurfaceSource()[0].GetInput("diffuseColor")
    image = UsdShade.Shader(color.GetValueProducingAttributes()[0].GetPrim())
    pixels = np.asarray(Image.open(image.GetInput("file").Get().resolvedPath)) / 255
    np.testing.assert_allclose(pixels[::-1, :, 1], texture(material.pattern), atol=0.002)
    tint = Gf.ConvertLinearToDisplay(image.GetInput("scale").Get())
    np.testing.assert_allclose(list(tint)[:3], material.color, atol=0.03)
    repeats = np.ptp(np.array(floor.GetAttribute("primvars:st").Get()), axis=0)
    np.testing.assert_allclose(repeats * material.period, case.world.room.size, rtol=1e-5)


def test_a_moved_folder_is_whole_and_carries_the_licence(pickup, tmp_path):
    name = export_stage(*pickup, tmp_path / "first").name
    moved = shutil.move(tmp_path / "first", tmp_path / "second [copy] é")
    layers, textures, missing = UsdUtils.ComputeAllDependencies(str(moved / name))
    assert (name, len(layers), missing) == ("pickup_object_000000.usdc", 3, [])
    assert textures
    assert all(path.startswith(str(moved)) for path in textures)
    assert (moved / "franka/LICENSE").read_bytes() == (DATA / "robots/panda/LICENSE").read_bytes()
    assert [path.name for path in moved.iterdir() if path.is_file()] == [name]


def test_episodes_share_one_robot(pickup, drawer, tmp_path):
    export_stage(*pickup, tmp_path)
    export_stage(*drawer, tmp_path)
    assert len(list(tmp_path.glob("franka/*.usdc"))) == 1


def test_the_instruction_stays_text(pickup, tmp_path):
    text = 'lift "it"\n@../x.usd@ </World> { é 瓶'
    episode = replace(pickup.episode, instruction=text)
    stage = Usd.Stage.Open(str(export_stage(pickup.world, episode, pickup.recording, tmp_path)))
    assert stage.GetDefaultPrim().GetCustomDataByKey("dynscene:instruction") == text


def test_exporting_again_keeps_edits_and_restores_shared_files(pickup, tmp_path):
    path = export_stage(*pickup, tmp_path)
    stage = Usd.Stage.Open(str(path))
    stage.DefinePrim("/World/Mine")
    stage.GetRootLayer().Save()
    edited = path.read_bytes()
    shutil.rmtree(tmp_path / "textures")
    assert export_stage(*pickup, tmp_path).read_bytes() == edited
    assert list(tmp_path.glob("textures/*.png"))


@pytest.mark.parametrize("occupant", ["another episode", "another file"])
def test_a_different_file_of_the_same_name_is_not_replaced(pickup, tmp_path, occupant):
    other = replace(pickup.episode, actions=pickup.episode.actions + 0.01)
    path = export_stage(pickup.world, other, pickup.recording, tmp_path)
    if occupant == "another file":
        path.write_text("notes")
    before = path.read_bytes()
    with pytest.raises(InputError, match="not this episode"):
        export_stage(*pickup, tmp_path)
    assert path.read_bytes() == before


def test_a_folder_that_cannot_be_made_is_named(pickup, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(DynSceneError, match=r"Cannot write .*file"):
        export_stage(*pickup, tmp_path / "file" / "out")
