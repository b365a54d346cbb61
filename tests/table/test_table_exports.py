"""Table episodes in other programs' formats, and in PhysX."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from pxr import Sdf, Usd, UsdGeom

from dynscene_ext import api
from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.formats import rlbench
from dynscene_ext.formats.arnold.images import CLASSES, body_classes
from dynscene_ext.formats.imaging import Imaging, dense_imaging
from dynscene_ext.formats.rlbench import frames
from dynscene_ext.generation.trial import run_plan
from dynscene_ext.pipeline.verify import verify
from dynscene_ext.sim.cameras import Renderer
from dynscene_ext.tasks import TABLE_TASKS
from dynscene_ext.usd.episode import body_paths, stage_in_memory
from dynscene_ext.usd.export import export_stage
from dynscene_ext.world.cameras import camera_in, cameras_of
from dynscene_ext.world.meshes import triangulate
from dynscene_ext.world.world import world_of
from tests.engines.conftest import load
from tests.engines.test_stages import pixar_faults
from tests.formats.test_rlbench import Reader, discover


def verified(run):
    return [episode for episode in run.episodes() if episode.verdict.verified]


@pytest.mark.parametrize("task", ["place_object", "pour_into"])
def test_a_stage_is_valid_and_carries_the_grip_and_the_cameras(task, on_table, tmp_path):
    episode, world, recording = on_table[task]
    stage = Usd.Stage.Open(str(export_stage(world, episode, recording, tmp_path)))
    assert pixar_faults(stage) == []
    for joint in world.robot.joints[7:]:
        drive = stage.GetPrimAtPath(f"/World/Robot/Joints/{joint.name}")
        force = drive.GetAttribute("drive:linear:physics:maxForce").Get()
        assert force == pytest.approx(episode.scene.grip)
    pad = stage.GetPrimAtPath("/World/Robot/panda_leftfinger/collider_0")
    patch = pad.GetAttribute("physxCollision:minTorsionalPatchRadius").Get()
    assert patch == pytest.approx(world.robot.gripper.pad_radius)
    front = UsdGeom.Xformable(stage.GetPrimAtPath("/World/Robot/panda_link0/camera_front"))
    expected = poses.compose(episode.scene.base, cameras_of(world)[0].pose)[:3]
    assert list(front.ComputeLocalToWorldTransform(0).ExtractTranslation()) == pytest.approx(
        expected, abs=1e-5
    )


def test_most_episodes_pass_in_physx(on_table):
    physx = load("physx")
    verdicts = [run_plan(world, made.plan, physx)[0] for _, world, made in on_table.values()]
    assert sum(verdict.verified for verdict in verdicts) >= 3


def test_physx_keeps_every_corner_of_a_hull(on_table):
    load("physx")
    from dynscene_ext.sim.physx.colliders import make_shapes
    from dynscene_ext.sim.physx.parsed import Parsed

    _, world, _ = on_table["pour_into"]
    stage = stage_in_memory(world)
    cooked = make_shapes(Parsed(stage), [])[
        Sdf.Path("/World").AppendPath(body_paths(world)[world.target])
    ]
    corners = np.vstack(
        [shape.vertices * shape.scale for shape in cooked if hasattr(shape, "vertices")]
    )
    own = np.vstack([triangulate(s).vertices for s in world.target.colliders if s.kind == "mesh"])
    ways = poses.normalize(np.random.default_rng(0).normal(size=(500, 3))).T
    beyond = (corners @ ways).max(0) - (own @ ways).max(0)
    # Where it merges faces that are nearly in one plane, a corner grows.
    assert beyond.min() > -5e-5 and np.median(beyond) < 5e-5 and beyond.max() < 0.002


def test_the_default_cameras_see_the_target_at_the_start(table_run):
    for world in map(world_of, verified(table_run)):
        renderer, target = Renderer(world), world.bodies.index(world.target)
        cameras = (camera_in(world, camera) for camera in dense_imaging().cameras)
        views = [renderer.render(world.start_poses(), camera, 128, 128) for camera in cameras]
        assert max((view.bodies == target).sum() for view in views) >= 6


def test_a_camera_that_the_user_placed_stays_there_whatever_its_name(on_table):
    _, world, _ = on_table["pick_object"]
    own = replace(world.robot.cameras[0], pose=(0.5, 0, 1, 1, 0, 0, 0))
    assert own.name == "front" and camera_in(world, own) == own


@pytest.mark.parametrize("fps", [5, 10, 120])
def test_peract_finds_grasp_release_and_the_other_stops_and_nothing_else(fps, table_run):
    lets_go = [True, False, False, False, True, True]
    states = {"pick_object": lets_go[:3], "pour_into": [True, *[False] * 5]}
    for episode in verified(table_run):
        recording = table_run.recording(episode)
        steps, velocities = frames.choose(world_of(episode), recording, fps)
        is_open = frames.gripper_open(recording)[steps]
        found = discover(is_open, velocities)
        assert list(steps[found]) == list(recording.plan.arrivals)
        assert list(is_open[found]) == states.get(episode.task, lets_go)


def test_rlbench_marks_the_planned_ways_and_masks_the_things(table_run, tmp_path):
    episode = next(
        e
        for e in verified(table_run)
        if e.task in ("place_object", "stand_object")
        and rlbench.fits_workspace(world_of(e), table_run.recording(e))
    )
    imaging = Imaging(resolution=(96, 96), fps=5)
    api.export(table_run.folder, "rlbench", tmp_path, ids=[episode.id], imaging=imaging)
    (folder,) = tmp_path.glob("*/all_variations/episodes/episode0")
    with (folder / "low_dim_obs.pkl").open("rb") as file:
        steps = Reader(file).load()._observations
    keys = discover([o.gripper_open for o in steps], [o.joint_velocities for o in steps])
    # PerAct takes the flag from the frame before each keypoint.
    assert [steps[key - 1].ignore_collisions for key in keys] == [0, 1, 1, 0, 1, 1]
    mask = np.asarray(Image.open(folder / "front_mask/0.png"))[..., 0]
    assert {0, 1, 3} <= set(mask.flat) and (mask == 2).mean() < 0.3
    described = pickle.loads((folder / "variation_descriptions.pkl").read_bytes())
    assert described == [episode.instruction]


def test_the_table_is_background_and_the_other_things_are_objects(on_table):
    _, world, _ = on_table["pour_into"]
    classes = dict(zip(world.bodies, body_classes(world), strict=False))
    found = {key: CLASSES[classes[thing.bodies[0]]] for key, thing in world.things.items()}
    keys = world.step.target, world.step.destination, world.support
    assert [found[key] for key in keys] == ["target", "object", "background"]


def test_what_needs_two_poses_refuses_a_table_and_writes_nothing(own_run, tmp_path):
    with pytest.raises(InputError, match=r"no task on a table.*usd, lerobot or rlbench"):
        api.export(own_run.folder, "arnold", tmp_path / "out")
    with pytest.raises(InputError, match="cannot do tasks on a table"):
        verify(own_run.folder, from_labels=True)
    for tasks, scenes in ("place_object", None), ((), own_run.folder):
        with pytest.raises(InputError, match="--control joints"):
            api.score(print, tasks, scenes=scenes, clips=tmp_path / "clips")
    assert list(tmp_path.iterdir()) == [own_run.folder]
    assert not (own_run.folder / "checks").exists()


def test_a_mixed_run_leaves_its_table_tasks_out_by_name(mixed_run, tmp_path, caplog):
    imaging = Imaging(resolution=(16, 16))
    result = api.export(mixed_run.folder, "arnold", tmp_path / "out", imaging=imaging)
    assert result.tasks == {"open_drawer": 1}
    assert [result.left_out[f"{task}_not_in_arnold"] for task in TABLE_TASKS] == [2] * 4
    assert verify(mixed_run.folder, from_labels=True).attempted == {"open_drawer": 1}
    assert all(task in caplog.text for task in TABLE_TASKS)
