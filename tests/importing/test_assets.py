"""Our objects, saved as ARNOLD's assets are: Y up, in a unit that the episode's scale fixes."""

import shutil

import numpy as np
import pytest
from pxr import Gf, Usd, UsdGeom, UsdPhysics

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.run import Run
from dynscene_ext.models.shape_code import ShapeCoder
from dynscene_ext.pipeline.importing import import_arnold
from dynscene_ext.tasks import TASKS
from dynscene_ext.training.examples import Examples
from dynscene_ext.world import meshes
from dynscene_ext.world.library import LIBRARY, StoredLibrary
from dynscene_ext.world.world import world_of

FOLDERS = {"bottle": "Bottle", "chest": "Drawer", "cabinet": "Cabinet"}
UNIT = 0.4


def y_up(points):
    return np.asarray(points, float)[..., [0, 2, 1]] * (1, 1, -1) / UNIT


def save_asset(root, asset):
    path = root / "sample" / "custom" / FOLDERS.get(asset.kind, "Cup") / asset.name / "object.usd"
    stage = Usd.Stage.CreateInMemory()
    top = UsdGeom.Xform.Define(stage, "/object")
    stage.SetDefaultPrim(top.GetPrim())
    top.AddScaleOp().Set((3, 3, 3))  # ARNOLD replaces it
    for body in asset.bodies:
        surface = meshes.merge([meshes.triangulate(s) for s in body.shapes if s.material])
        mesh = UsdGeom.Mesh.Define(stage, f"/object/{body.name}")
        mesh.CreatePointsAttr(y_up(surface.vertices + body.pose[:3]).tolist())
        mesh.CreateFaceVertexCountsAttr([3] * len(surface.faces))
        mesh.CreateFaceVertexIndicesAttr(surface.faces.ravel().tolist())
        UsdPhysics.RigidBodyAPI.Apply(mesh.GetPrim())
        if not body.joint:
            continue
        slides = body.joint.kind == "slide"
        schema = UsdPhysics.PrismaticJoint if slides else UsdPhysics.RevoluteJoint
        joint = schema.Define(stage, f"/object/joint_{body.name}")
        joint.CreateBody0Rel().AddTarget("/object/case")
        joint.CreateBody1Rel().AddTarget(mesh.GetPath())
        joint.CreateAxisAttr("X" if slides else "Y")
        for attribute in (joint.CreateLocalPos0Attr(), joint.CreateLocalPos1Attr()):
            attribute.Set(Gf.Vec3f(*y_up(body.pose[:3])))
        end = sum(body.joint.axis) * (100 * body.joint.limits[1] / UNIT if slides else 90)
        joint.CreateLowerLimitAttr(min(end, 0))
        joint.CreateUpperLimitAttr(max(end, 0))
    path.parent.mkdir(parents=True, exist_ok=True)
    stage.GetRootLayer().Export(str(path))


@pytest.fixture(scope="module")
def assets(demo, tmp_path_factory):
    root = tmp_path_factory.mktemp("assets")
    for name in {asset.name for _, world, _ in demo.values() for asset in world.assets}:
        save_asset(root, LIBRARY.asset(name))
    return root


@pytest.fixture(scope="module")
def run(download, assets, tmp_path_factory):
    folder = tmp_path_factory.mktemp("with_assets")
    result = import_arnold(download, folder, assets=assets)
    assert not result.unused_assets
    assert result.unknown == {"fill": 2}
    return Run(folder)


@pytest.mark.parametrize("task", TASKS)
def test_assets_give_the_size_and_leave_the_motion(task, demo, demo_run, run, imported):
    episode, bare = (next(e for e in r.episodes() if e.task == task) for r in (run, imported))
    world, true_world = world_of(episode, StoredLibrary(run.assets)), demo[task][1]
    for asset, true_asset in zip(world.assets, true_world.assets, strict=True):
        assert asset.size == pytest.approx(true_asset.size, rel=0.04)
    assert episode.step.part == true_world.step.part
    assert episode.actions == pytest.approx(bare.actions, abs=0.005)
    examples = Examples.load([demo_run.folder, run.folder], task, ShapeCoder())
    assert tuple(examples.slots["size_0"][2]) == world.handled.size
    assert np.isfinite(examples.features).all()


def test_assets_inside_the_download_are_found_and_missing_ones_named(assets, write, tmp_path):
    data = tmp_path / "data"
    shutil.copytree(assets / "sample/custom/Drawer", data / "Assets/Sample/Custom/drawer")
    write(data / "train", "open_drawer")
    write(data / "train", "pickup_object")
    result = import_arnold(data, tmp_path / "run")
    assert (result.tasks.total(), result.unknown["size_0"], result.skipped) == (2, 1, {})
    (cause,) = result.unused_assets
    assert "Bottle" in cause
    with pytest.raises(InputError, match="no sample/custom"):
        import_arnold(data, tmp_path / "other", assets=data / "train")
    with pytest.raises(InputError, match="assets True, not False"):
        import_arnold(data / "train", tmp_path / "run")


def test_an_asset_that_contradicts_the_keyframes_is_not_used(assets, write, tmp_path):
    def deepen(_, info):
        info["objects_parameters"][0]["scale"] *= (2.5, 1, 1)

    write(tmp_path / "train", "open_drawer", deepen)
    result = import_arnold(tmp_path / "train", tmp_path / "run", assets=assets)
    assert result.unknown["size_0"] == 1
    assert "moves as the gripper does" in next(iter(result.unused_assets))
