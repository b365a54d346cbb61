"""The export, read by PerAct's rules with code that shares nothing with the writer."""

import json
import pickle
import pickletools
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation

from dynscene_ext.formats.rlbench import frames
from dynscene_ext.pipeline.export import Imaging, export
from dynscene_ext.tasks import TASKS
from dynscene_ext.world.robots import panda

CAMERAS = ("left_shoulder", "right_shoulder", "overhead", "wrist", "front")
FOREIGN = {"rlbench.demo Demo", "rlbench.backend.observation Observation"}


class Reader(pickle.Unpickler):
    def find_class(self, module, name):
        return (
            SimpleNamespace if f"{module} {name}" in FOREIGN else super().find_class(module, name)
        )


def discover(is_open, velocities):
    found, last_rest, count = [], -np.inf, len(is_open)
    for i in range(count):
        steady = i < count - 2 and len({is_open[i + by] for by in (-2, -1, 0, 1)}) == 1
        rests = steady and i - last_rest > 4 and np.abs(velocities[i]).max() <= 0.1
        last_rest = i if rests else last_rest
        if i and (rests or is_open[i] != is_open[i - 1] or i == count - 1):
            found.append(i)
    return [i for i in found if i != count - 2]


@pytest.fixture(scope="module")
def sample(demo_run, demo, tmp_path_factory):
    episode, world, recording = demo["pickup_object"]
    root = tmp_path_factory.mktemp("rlbench")
    theirs = root / "pickup_object/all_variations/episodes/episode9"
    theirs.mkdir(parents=True)
    export(demo_run.folder, "rlbench", root, [episode.id], imaging=Imaging(resolution=(64, 48)))
    folder = theirs.with_name("episode10")
    with (folder / "low_dim_obs.pkl").open("rb") as file:
        steps = Reader(file).load()._observations
    keys = discover([o.gripper_open for o in steps], [o.joint_velocities for o in steps])
    return SimpleNamespace(**locals())


def cloud(sample, camera, number):
    """World points, and the class of each."""
    misc = sample.steps[number].misc
    depth, mask = (
        np.asarray(Image.open(sample.folder / f"{camera}_{kind}" / f"{number}.png"))
        for kind in ("depth", "mask")
    )
    near, far, lens, pose = (
        misc[f"{camera}_camera_{key}"] for key in ("near", "far", "intrinsics", "extrinsics")
    )
    metres = near + (far - near) * (depth @ (65536, 256, 1)) / (2**24 - 1)
    v, u = np.indices(metres.shape)
    local = (np.dstack([u, v, np.ones_like(u)]) * metres[..., None]) @ np.linalg.inv(lens).T
    return local @ pose[:3, :3].T + pose[:3, 3], mask[..., 0]


@pytest.mark.parametrize("fps", [5, 10, 120])
@pytest.mark.parametrize("task", TASKS)
def test_peract_finds_the_stops_of_the_plan_and_nothing_else(task, fps, demo):
    _, world, recording = demo[task]
    steps, velocities = frames.choose(world, recording, fps)
    is_open = recording.joints[steps, 7] > 0.95 * 0.04
    found = discover(is_open, velocities)
    stops = TASKS[task].stops if is_open[0] else (0, *TASKS[task].stops)
    assert list(steps[found]) == [recording.plan.arrivals[stop] for stop in stops]
    assert list(is_open[found]) == [stop < 2 for stop in stops] and (np.diff(steps) > 0).all()


def test_a_gripper_that_starts_closed_gets_a_keypoint_for_opening(demo):
    _, world, recording = demo["pickup_object"]
    targets, opened = recording.plan.targets.copy(), recording.plan.arrivals[0]
    targets[: opened - 5, 7] = 0
    recording = replace(recording, plan=replace(recording.plan, targets=targets))
    steps, velocities = frames.choose(world, recording, 10)
    found = discover(frames.gripper_open(recording)[steps], velocities)
    assert list(steps[found]) == list(recording.plan.arrivals)


def test_every_image_folder_has_one_file_for_each_step(sample):
    expected = {f"{number}.png" for number in range(len(sample.steps))}
    for folder in (f"{camera}_{kind}" for camera in CAMERAS for kind in ("rgb", "depth", "mask")):
        assert {path.name for path in (sample.folder / folder).iterdir()} == expected
    with Image.open(sample.folder / "wrist_rgb/0.png") as image:
        assert (image.mode, image.size) == ("RGB", (64, 48))
    described = pickle.loads((sample.folder / "variation_descriptions.pkl").read_bytes())
    assert described == [sample.episode.instruction]
    assert pickle.loads((sample.folder / "variation_number.pkl").read_bytes()) == 0
    assert json.loads((sample.folder / "dynscene.json").read_text())["id"] == sample.episode.id
    assert not list(sample.theirs.iterdir())


def test_the_floor_is_flat_and_the_grasp_is_on_the_object(sample):
    grasp = sample.steps[sample.keys[1]].gripper_pose[:3]
    for number in (0, sample.keys[1]):
        points, classes = map(
            np.array, zip(*(cloud(sample, c, number) for c in CAMERAS), strict=True)
        )
        assert points[..., 2].min() == pytest.approx(0.75, abs=1e-4)
        assert (np.abs(points[..., 2] - 0.75) < 0.0006).mean() > 0.05
        assert np.linalg.norm(points[classes == 3] - grasp, axis=1).min() < 0.04


def test_poses_are_those_of_the_arm_standing_inside_peracts_bounds(sample):
    for observation in sample.steps:
        in_base = np.array(panda().tool_pose(tuple(observation.joint_positions)))
        assert observation.gripper_pose[:3] == pytest.approx(np.add(in_base[:3], (-0.3, 0, 0.75)))
        turn = Rotation.from_quat(in_base[3:], scalar_first=True).as_matrix()
        assert Rotation.from_quat(observation.gripper_pose[3:]).as_matrix() == pytest.approx(turn)
        assert observation.gripper_matrix[:3, :3] == pytest.approx(turn)
    grasp, lifted = (sample.steps[key].gripper_pose[2] for key in sample.keys[1:])
    assert 100 * (lifted - grasp) == pytest.approx(sample.episode.verdict.reached, abs=1)


def test_the_pickle_names_rlbenchs_classes_and_nothing_that_numpy_1_lacks(sample):
    operations = pickletools.genops((sample.folder / "low_dim_obs.pkl").read_bytes())
    named = {value for op, value, _ in operations if op.name == "GLOBAL"}
    assert named == FOREIGN | {"numpy ndarray", "numpy dtype"}
