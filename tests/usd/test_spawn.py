from pathlib import Path

import numpy as np
import pytest
from pxr import Gf, Sdf, Tf, Usd, UsdGeom, UsdPhysics

from dynscene_ext.core import poses
from dynscene_ext.core.errors import DynSceneError, InputError
from dynscene_ext.usd import spawn as spawning
from dynscene_ext.usd.export import export_stage
from dynscene_ext.usd.readback import edited_scene
from dynscene_ext.world.robots import panda


def new_stage(up="Z", metres=1.0, rate=60):
    stage = Usd.Stage.CreateInMemory()
    UsdGeom.SetStageUpAxis(stage, up)
    UsdGeom.SetStageMetersPerUnit(stage, metres)
    stage.SetTimeCodesPerSecond(rate)
    return stage


def spawn(stage, world, episode, recording, folder, mode="replay"):
    file = export_stage(world, episode, recording, folder, spawning.stage_units(stage))
    return spawning.spawn(stage, file, mode)


def text(stage):
    return [layer.ExportToString() for layer in stage.GetLayerStack()]


def scenes(stage):
    return [UsdPhysics.Scene(prim) for prim in stage.Traverse() if prim.IsA(UsdPhysics.Scene)]


@pytest.mark.parametrize(("up", "metres", "rate"), [("Z", 1.0, 60), ("Y", 0.01, 24)])
def test_the_stages_axis_units_and_clock_are_respected(drawer, tmp_path, up, metres, rate):
    world, _, recording = drawer
    stage = new_stage(up, metres, rate)
    root = spawn(stage, *drawer, tmp_path)
    assert stage.GetPseudoRoot().GetChildren() == [root]
    assert stage.GetEndTimeCode() == pytest.approx(len(recording.times) / 120 * rate)

    hand = UsdGeom.Xformable(root.GetPrimAtPath("Robot/panda_hand"))
    x, y, z = world.recorded_poses(recording, 179)["panda_hand"][:3] / metres
    found = hand.ComputeLocalToWorldTransform(1.5 * rate).ExtractTranslation()
    np.testing.assert_allclose(found, (x, y, z) if up == "Z" else (x, z, -y), atol=1e-5 / metres)

    wall = UsdGeom.Imageable(root.GetPrimAtPath("Room/wall_0"))
    size = wall.ComputeWorldBound(0, "default").ComputeAlignedRange().GetSize()
    assert size["XYZ".index(up)] * metres == pytest.approx(2.5)
    (scene,) = scenes(stage)
    gravity = scene.GetGravityDirectionAttr().Get() * scene.GetGravityMagnitudeAttr().Get()
    assert gravity["XYZ".index(up)] * metres == pytest.approx(-9.81)


def test_physics_is_in_the_stages_units(drawer, tmp_path):
    stage = new_stage(metres=0.01)
    UsdPhysics.SetStageKilogramsPerUnit(stage, 0.001)
    robot = spawn(stage, *drawer, tmp_path, "simulate").GetChild("Robot")

    def read(path, attribute):
        return robot.GetPrimAtPath(path).GetAttribute(attribute).Get()

    # Centimetres and grams: a newton is 1e5 dynes, and a newton metre 1e7 ergs.
    link = panda().links[1].inertia
    assert read("panda_link1", "physics:mass") == pytest.approx(link.mass * 1e3)
    moments = list(read("panda_link1", "physics:diagonalInertia"))
    assert moments == pytest.approx(np.multiply(link.moments, 1e7))
    assert read("Joints/panda_joint1", "drive:angular:physics:maxForce") == pytest.approx(87e7)
    assert read("Joints/panda_joint1", "physics:localPos0")[2] == pytest.approx(33.3)
    finger, drive = "Joints/panda_finger_joint1", panda().joints[-1].drive
    assert read(finger, "physics:upperLimit") == pytest.approx(4)
    assert read(finger, "drive:linear:physics:targetPosition") == pytest.approx(4)
    assert read(finger, "drive:linear:physics:maxForce") == pytest.approx(drive.effort * 1e5)
    assert read(finger, "drive:linear:physics:stiffness") == pytest.approx(drive.stiffness * 1e3)


def test_a_second_episode_replaces_the_first_and_the_rest_stays(pickup, drawer, tmp_path):
    stage = new_stage()
    own = UsdPhysics.Scene.Define(stage, "/Mine/Physics")
    stage.SetEndTimeCode(5000)
    spawn(stage, *pickup, tmp_path)
    root = spawn(stage, *drawer, tmp_path)
    assert root.GetChild("Objects").GetChildrenNames() == ["case"]
    assert [scene.GetPath() for scene in scenes(stage)] == [own.GetPath()]
    assert stage.GetEndTimeCode() == 5000


def test_a_prim_of_the_users_is_not_replaced(pickup, tmp_path):
    stage = new_stage()
    stage.DefinePrim("/DynScene/Mine")
    before = stage.GetRootLayer().ExportToString()
    with pytest.raises(DynSceneError, match="rename"):
        spawn(stage, *pickup, tmp_path)
    assert stage.GetRootLayer().ExportToString() == before


def test_a_saved_stage_reopens_whole(pickup, tmp_path):
    stage = new_stage()
    spawn(stage, *pickup, tmp_path / "stages")
    stage.GetRootLayer().Export(str(tmp_path / "saved.usda"))
    reopened = Usd.Stage.Open(str(tmp_path / "saved.usda"))
    assert reopened.GetPrimAtPath("/DynScene/Robot/panda_hand/visual_0")
    assert [p.GetPath() for p in reopened.Traverse()] == [p.GetPath() for p in stage.Traverse()]


STEPS = "physxScene:timeStepsPerSecond"


def with_own_physics(where):
    """A stage with a time range and a 60 Hz physics scene, in its root layer or in a sublayer."""
    stage, sublayer = new_stage(), Sdf.Layer.CreateAnonymous()
    stage.GetRootLayer().subLayerPaths.append(sublayer.identifier)
    stage.SetStartTimeCode(10)
    stage.SetEndTimeCode(100)
    with Usd.EditContext(stage, sublayer if where == "sublayer" else stage.GetRootLayer()):
        prim = UsdPhysics.Scene.Define(stage, "/Mine/Physics").GetPrim()
        if where != "plain":
            prim.CreateAttribute(STEPS, Sdf.ValueTypeNames.UInt, custom=False).Set(60)
        if where == "root":
            prim.AddAppliedSchema("PhysxSceneAPI")
    return stage, prim


@pytest.mark.parametrize("where", ["root", "sublayer", "plain"])
def test_clear_restores_the_settings_that_were_borrowed(pickup, drawer, tmp_path, where):
    stage, physics = with_own_physics(where)
    before = text(stage)
    spawn(stage, *pickup, tmp_path)
    root = spawn(stage, *drawer, tmp_path)
    assert physics.GetAttribute(STEPS).Get() == 120
    assert "PhysxSceneAPI" in physics.GetMetadata("apiSchemas").ApplyOperations([])
    assert (stage.GetStartTimeCode(), stage.GetEndTimeCode()) == (0, len(drawer[2].times) / 2)
    with Usd.EditContext(stage, stage.GetSessionLayer()):
        root.GetChild("Robot").GetAttribute("xformOp:translate").Set((1, 2, 0))

    snapshot, spawned = spawning.Snapshot.of(stage), text(stage)
    spawning.clear(stage)
    assert text(stage) == before
    snapshot.restore(stage)
    assert text(stage) == spawned


def test_clear_works_after_saving_and_keeps_what_the_user_changed_since(pickup, tmp_path):
    stage, _ = with_own_physics("root")
    stage.GetRootLayer().subLayerPaths.clear()
    spawn(stage, *pickup, tmp_path)
    stage.GetRootLayer().Export(str(tmp_path / "saved.usdc"))
    reopened = Usd.Stage.Open(str(tmp_path / "saved.usdc"))
    reopened.SetEndTimeCode(9000)
    spawning.clear(reopened)
    assert reopened.GetPseudoRoot().GetChildrenNames() == ["Mine"]
    assert reopened.GetPrimAtPath("/Mine/Physics").GetAttribute(STEPS).Get() == 60
    assert (reopened.GetStartTimeCode(), reopened.GetEndTimeCode()) == (10, 9000)


def processor(scene):
    names = ("physxScene:enableGPUDynamics", "physxScene:broadphaseType")
    return [scene.GetAttribute(name).Get() for name in names]


def test_without_water_physics_runs_on_the_cpu(pickup, tmp_path):
    bare, (furnished, physics) = new_stage(), with_own_physics("root")
    physics.CreateAttribute("physxScene:enableGPUDynamics", Sdf.ValueTypeNames.Bool).Set(True)
    for stage in (bare, furnished):
        spawn(stage, *pickup, tmp_path)
    exported = Usd.Stage.Open(spawning.spawned_file(bare))
    for stage in (bare, furnished, exported):
        assert [processor(scene.GetPrim()) for scene in scenes(stage)] == [[False, "MBP"]]
    spawning.clear(furnished)
    assert processor(physics) == [True, None]


@pytest.mark.parametrize("schema", ["PhysxParticleSetAPI", "OmniPhysicsDeformableBodyAPI"])
def test_a_stage_that_needs_the_gpu_keeps_it(pickup, tmp_path, schema):
    stage, physics = with_own_physics("root")
    stage.DefinePrim("/Mine/Thing", "Mesh").AddAppliedSchema(schema)
    spawn(stage, *pickup, tmp_path)
    assert (processor(physics), physics.GetAttribute(STEPS).Get()) == ([None, None], 120)


class SceneWatcher:
    """Keeps track of physics scenes on the terms of Isaac Sim's simulation manager."""

    def __init__(self, stage):
        self.known = {}
        self._listener = Tf.Notice.Register(Usd.Notice.ObjectsChanged, self._hear, stage)

    def _hear(self, notice, stage):
        for path in filter(Sdf.Path.IsPrimPath, notice.GetResyncedPaths()):
            prim, fields = stage.GetPrimAtPath(path), notice.GetChangedFields(path)
            is_new = "typeName" in fields and "apiSchemas" not in fields and path not in self.known
            if not (prim and prim.IsActive()):
                self.known.pop(path, None)
            elif is_new and prim.IsA(UsdPhysics.Scene):
                self.known[path] = prim
                prim.AddAppliedSchema("NewtonSceneAPI")

    def rates(self):
        """An expired prim raises."""
        return [prim.GetAttribute(STEPS).Get() for prim in self.known.values()]


@pytest.mark.parametrize("edited", ["GetRootLayer", "GetSessionLayer"])
def test_isaac_sim_hears_of_the_physics_scene_as_it_comes_and_goes(
    pickup, drawer, tmp_path, edited
):
    stage = new_stage()
    stage.SetEditTarget(getattr(stage, edited)())
    watcher, empty = SceneWatcher(stage), text(stage)
    for case in (pickup, drawer):
        root = spawn(stage, *case, tmp_path)
        assert watcher.rates() == [120]
    root.GetVariantSet("mode").SetVariantSelection("simulate")
    assert watcher.rates() == [120]

    snapshot = spawning.Snapshot.of(stage)
    spawning.clear(stage)
    assert (watcher.rates(), text(stage)) == ([], empty)
    snapshot.restore(stage)
    assert watcher.rates() == [120]


def test_isaac_sim_hears_of_a_new_scene_after_the_user_deleted_the_episode(pickup, tmp_path):
    stage = new_stage()
    watcher = SceneWatcher(stage)
    spawn(stage, *pickup, tmp_path)
    stage.RemovePrim(spawning.ROOT_PATH)
    spawn(stage, *pickup, tmp_path)
    assert watcher.rates() == [120]


@pytest.fixture
def editing(drawer, tmp_path):
    """A spawned episode in centimetres with Y up, and the function that reads its scene back."""
    stage = new_stage("Y", 0.01)
    root = spawn(stage, *drawer, tmp_path)
    file = Path(spawning.spawned_file(stage))
    return root, lambda: edited_scene(stage, file, drawer.episode.scene)


def test_moves_on_the_floor_are_read_back_in_metres(drawer, editing):
    (root, read), scene = editing, drawer.episode.scene
    UsdGeom.Xformable(root).AddTranslateOp().Set((500, 20, 0))  # all together: no change
    assert read() == scene
    robot = root.GetChild("Robot")
    robot.GetAttribute("xformOp:translate").Set((30, -40, 0.2))
    robot.GetAttribute("xformOp:orient").Set(Gf.Rotation((0, 0, 1), 200).GetQuat())
    edited = read()
    assert edited.base[:3] == pytest.approx((0.3, -0.4, 0))
    assert poses.yaw(edited.base[3:]) == pytest.approx(np.radians(-160))
    assert edited.things == scene.things


@pytest.mark.parametrize(
    ("path", "attribute", "value", "message"),
    [
        ("Objects/case", "xformOp:scale", (1, 1.2, 1), "scaled"),
        ("Objects/case", "xformOp:translate", (0, 0, -3), "3.0 cm below the floor"),
        ("Robot", "xformOp:orient", Gf.Rotation((1, 0, 0), 10).GetQuat(), "tilted"),
        ("Robot/panda_hand", "xformOp:translate:replay", (0, 0, 0), "Only a part"),
        ("Room", "xformOp:translate", (10, 0, 0), "room has been moved"),
        ("Objects/case", None, None, "removed"),
    ],
)
def test_an_edit_that_no_scene_can_express_is_refused(editing, path, attribute, value, message):
    root, read = editing
    prim = root.GetPrimAtPath(path)
    prim.GetAttribute(attribute).Set(value) if attribute else prim.SetActive(False)
    with pytest.raises(InputError, match=message):
        read()
