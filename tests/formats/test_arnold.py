"""The export, read the way ARNOLD reads it, by code that shares nothing with the writer."""

import pickle
import pickletools
import re
import zipfile
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from dynscene_ext.core import poses
from dynscene_ext.core.recording import SETTLE_STEPS
from dynscene_ext.formats import arnold
from dynscene_ext.formats.arnold import axes, container
from dynscene_ext.formats.arnold.images import CLASSES
from dynscene_ext.formats.arnold.labels import exact_labels, fits_workspace
from dynscene_ext.formats.arnold.names import TASK_FORMATS
from dynscene_ext.pipeline.export import export
from dynscene_ext.tasks import TASKS, build_world
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.robots import panda
from dynscene_ext.world.world import world_of
from tests.worlds import initial, starting_at


@pytest.fixture(scope="module")
def root(demo_run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("arnold")
    export(demo_run.folder, "arnold", folder)
    return folder


@pytest.fixture(scope="module", params=TASKS)
def sample(request, demo_run, root):
    """One exported episode of a task, beside what it was made from."""
    episode, path = next(
        (episode, path)
        for episode in demo_run.episodes()
        for path in (root / request.param / "train").glob(f"*-{episode.index:06d}_*.npz")
        if episode.task == request.param
    )
    with np.load(path, allow_pickle=True) as members:
        frames, info = members["gt"], members["info"]
    world = world_of(episode, StoredLibrary(demo_run.assets))
    recording = demo_run.recording(episode)
    return SimpleNamespace(
        path=path, frames=frames, info=info, episode=episode, world=world, recording=recording
    )


def rotation(quaternion):
    return Rotation.from_quat(quaternion, scalar_first=True)


def point_cloud(image):
    """World points in metres, Y up: (H, W, 3)."""
    camera, depth = image["camera"], image["depthLinear"].clip(0, 10)
    side = camera["resolution"]["height"]
    focal = side * camera["focal_length"] / camera["horizontal_aperture"]
    v, u = np.indices(depth.shape) - side / 2
    local = 100 * depth[..., None] * np.dstack([u / focal, -v / focal, -np.ones_like(u)])
    return (local @ camera["pose"][:3, :3] + camera["pose"][3, :3]) / 100


def points_of(frame, kind):
    return np.vstack(
        [
            point_cloud(image)[image["semanticSegmentation"] == CLASSES.index(kind)]
            for image in frame["images"]
        ]
    )


def labels_in(name):
    """The object id, and the initial and goal labels that training takes from a name."""
    fields = name.split("-")
    match fields[1]:
        case "pickup_object":
            labels = 0, int(fields[-3]) / 40
        case "reorient_object":
            labels = 0.5, int(re.search(r"_([^_)]*)\)", name)[1]) / 180
        case "pour_water":
            labels = 0, 1 - int(fields[-3]) / 100
        case "transfer_water":
            labels = 0, int(fields[-3]) / 100
        case _:
            labels = float(fields[-4]), float(fields[-3])
    return fields[2], labels


def test_home_pose_and_gripper_frame_reproduce_a_real_first_frame(sample):
    # From a pick-up of the ARNOLD dataset (Gong et al., 2023; MIT), as its authors printed it.
    base = (-45.409, 0.56199694, -20.0), (0.70710689, -0.70710683, 0, 0)
    real = (0.67257615, 39.39475766, -20.55300092), (-0.255972, 0.292722, -0.646997, 0.655886)
    ours = (-0.45409, 0.2, 0.0056199694, 1, 0, 0, 0)
    world = build_world(replace(sample.episode.scene, base=ours, start=panda().home))
    gripper = poses.compose(world.start_poses()[panda().hand], panda().tool)
    for pose, (position, quaternion) in ((ours, base), (gripper, real)):
        at, turn = axes.to_arnold(pose)
        assert at == pytest.approx(position, abs=0.002)
        assert np.degrees((rotation(turn).inv() * rotation(quaternion)).magnitude()) < 0.002


def test_the_floor_is_flat_in_every_point_cloud(sample):
    """A transposed pose, depth in centimetres or half a pixel of offset would each bend it."""
    for frame in sample.frames:
        clouds = [point_cloud(image) for image in frame["images"]]
        heights = np.concatenate([cloud[..., 1].ravel() for cloud in clouds])
        assert heights.min() > -1e-4
        assert (np.abs(heights) < 0.0006).mean() > 0.05  # a rug is half a millimetre thick
    # The open floor just ahead of the base, which the front and base cameras both see.
    position, quaternion = sample.frames[0]["robot_base"]
    local = (
        rotation(quaternion).inv().apply(points_of(sample.frames[0], "background") - position / 100)
    )
    ahead = local[(np.abs(local[:, :2] - (0.15, 0)) < 0.25).all(1), 2]
    assert len(ahead) > 300 and np.abs(ahead).max() < 0.0006


def test_the_grasp_label_lies_on_the_object(sample):
    label = sample.frames[2]["position_rotation_world"][0] / 100
    # The label is inside what is held, and a bottle is up to 7 cm thick.
    for frame in sample.frames[[0, 2]]:
        assert np.linalg.norm(points_of(frame, "target") - label, axis=1).min() < 0.04
    position, quaternion = sample.frames[2]["position_rotation_world"]
    held = rotation(quaternion).inv().apply(points_of(sample.frames[2], "target") - position / 100)
    opening = sample.frames[2]["gripper_joint_positions"].mean() / 100
    assert (np.abs(held) < (0.04, opening, 0.04)).all(1).sum() > 10


def test_frames_are_the_keyframes_with_reached_poses(sample):
    frames, recording, world = sample.frames, sample.recording, sample.world
    task = TASKS[sample.episode.task]
    assert frames.shape == (1 + len(task.keyframes),) and frames.dtype == object
    steps = [SETTLE_STEPS - 1, *(recording.plan.arrivals[k] for k in task.keyframes)]
    for frame, step in zip(frames, steps, strict=True):
        hand = world.recorded_poses(recording, step)[panda().hand]
        x, y, z = hand[:3] + rotation(hand[3:]).apply((0, 0, 0.1))
        position, quaternion = frame["position_rotation_world"]
        assert position == pytest.approx((100 * x, 100 * z, -100 * y), abs=1e-4)
        x, y, z = rotation(hand[3:]).apply((0, 1, 1))  # half a turn about the approach
        assert rotation(quaternion).apply((0, -1, 1)) == pytest.approx((x, z, -y), abs=1e-6)
        assert frame["joint_positions"][:7] == pytest.approx(recording.joints[step, :7])
        assert frame["instruction"] == sample.episode.instruction
    assert frames[0]["template_actions"] is None
    for frame in frames[1:]:
        miss = np.linalg.norm(frame["template_actions"][0] - frame["position_rotation_world"][0])
        assert 0 < miss < 3


def test_fingers_are_in_centimetres_and_closed_from_the_grasp_on(sample):
    is_open = [sample.episode.scene.start[7] > 0, True, False, False]
    assert [frame["gripper_open"] for frame in sample.frames[:4]] == is_open
    assert sample.frames[1]["gripper_joint_positions"] == pytest.approx((4, 4), abs=0.01)
    assert sample.frames[1]["joint_positions"][7:] == pytest.approx((4, 4), abs=0.01)
    assert 0.2 < sample.frames[2]["gripper_joint_positions"].mean() < 3.9


def test_states_are_in_the_units_of_the_name(sample):
    step, first, last = sample.episode.step, sample.frames[0], sample.frames[-1]
    form = TASK_FORMATS[step.task]
    change = initial(sample.episode) - step.goal
    in_brackets = re.search(r"_([^_)]*)\)", sample.path.name)
    named_goal = float(in_brackets[1] if in_brackets else sample.path.name.split("-")[-3])
    assert first["target"][1] == pytest.approx(named_goal, abs=0.5 if form.whole_goal else 1e-4)
    share_done = 1 - last["diff"] / first["diff"]
    assert first["diff"] == pytest.approx(form.scale * (change), rel=0.02)
    assert abs(1 - share_done) < TASKS[step.task].skill.tolerance / abs(change)


def test_arrays_have_the_types_and_shapes_that_the_loader_needs(sample):
    for frame in sample.frames:
        for key, dtype in (("robot_base", np.float32), ("position_rotation_world", np.float64)):
            assert isinstance(frame[key], tuple)
            assert [(part.dtype, part.shape) for part in frame[key]] == [
                (dtype, (3,)),
                (dtype, (4,)),
            ]
            assert np.linalg.norm(frame[key][1]) == pytest.approx(1)
        assert frame["joint_positions"].shape == frame["joint_velocities"].shape == (9,)
        for image in frame["images"]:
            depth, rgb = image["depthLinear"], image["rgb"]
            assert (depth.dtype, depth.shape, depth.flags.writeable) == (
                np.float32,
                (128, 128),
                True,
            )
            assert (rgb.dtype, rgb.shape) == (np.uint8, (128, 128, 4))
            assert image["semanticSegmentation"].shape == (128, 128)
            assert 50 * int(image["semanticSegmentation"].max()) <= 255


def test_the_five_cameras_come_in_arnolds_order(sample):
    frame = sample.frames[2]
    mounts = [("robot_base", at) for at in ((10, 0, 120), (7.0169, 0, 25), (20, 90, 80))]
    mounts += [("position_rotation_world", at) for at in ((6, 0, -13), (-4.9648, 0.0545, -11.9908))]
    for image, (parent, mount) in zip(frame["images"], mounts, strict=True):
        camera, (position, quaternion) = image["camera"], frame[parent]
        expected = position + rotation(quaternion).apply(mount)
        assert camera["pose"][3] == pytest.approx((*expected, 1), abs=1e-3)
        assert camera["fov"] == pytest.approx(1.396, abs=1e-3)
        ahead = np.array([20, 10, -100, 1]) @ camera["pose"] @ camera["view_projection_matrix"]
        assert 64 * ahead[:2] / ahead[3] == pytest.approx((0.2 * 76.293, 0.1 * 76.293), abs=1e-3)


def test_pickles_name_nothing_that_numpy_1_or_python_37_lacks(sample):
    with zipfile.ZipFile(sample.path) as archive:
        assert archive.namelist() == ["gt.npy", "info.npy"]
        for name in archive.namelist():
            with archive.open(name) as member:
                assert np.lib.format.read_magic(member) == (1, 0)
                np.lib.format.read_array_header_1_0(member)
                operations = [(op, value) for op, value, _ in pickletools.genops(member.read())]
            assert operations[0][1] == 3 and max(op.proto for op, _ in operations) <= 3
            named = {value for op, value in operations if op.name == "GLOBAL"}
            assert named == {"numpy ndarray", "numpy dtype"}


def test_numpy_scalars_and_strided_arrays_survive_the_container(tmp_path):
    grid = np.arange(24, dtype=np.float32).reshape(4, 6)
    frame = {"turned": grid.T, "sliced": grid[1::2, ::3], "scalar": np.float32(0.5)}
    container.save(tmp_path / "file.npz", [frame], {})
    assert b"_core" in pickle.dumps(frame) and b"_core" not in (tmp_path / "file.npz").read_bytes()
    with np.load(tmp_path / "file.npz", allow_pickle=True) as members:
        np.testing.assert_equal(members["gt"][0], frame)


def test_info_has_exactly_the_keys_that_the_evaluator_accepts(sample):
    info, frame = sample.info.item(), sample.frames[0]
    room, robot = info["scene_parameters"], info["robot_parameters"]
    materials = {"floor_material_url", "wall_material_url"}
    assert set(room) == {"usd_path", "task_type", "traj_dir"} | materials
    assert set(robot) == {"usd_path", "robot_position", "robot_orientation_quat"}
    shifted = robot["robot_position"] + info["robot_shift"]
    assert shifted == pytest.approx(frame["robot_base"][0], abs=1e-3)
    item = info["objects_parameters"][0]
    assert item["args"] == info["config"] and item["args"]["task_type"] == sample.path.parts[-3]
    assert item["object_timeline_management"]["target_state"] == frame["target"][1]
    for path in (room["usd_path"], robot["usd_path"], item["usd_path"], *map(room.get, materials)):
        assert "VRKitchen2.0" in path.split("/")
    # The object's box, which stands on its origin with +Y up, holds what the cameras saw of it.
    classes = ("object", "target") if sample.world.target.joint else ("target",)
    seen = 100 * np.vstack([points_of(frame, name) for name in classes])
    local = rotation(item["orientation_quat"]).inv().apply(seen - item["object_position"])
    _, height, width = item["scale"]
    assert -0.1 < local[:, 1].min() < local[:, 1].max() < height + 0.1
    standing_out = 7 * bool(
        sample.world.placement.opened and sample.world.target.joint.kind == "hinge"
    )
    assert width / 4 < np.abs(local[:, 2]).max() < width / 2 + 0.1 + standing_out


@pytest.mark.parametrize(
    ("task", "start", "goal", "middle", "labels"),
    [
        ("pickup_object", 0, 10.0, "-0--1-10-", (0, 0.25)),
        ("pickup_object", 0, 25.4, "-0--1-25-", (0, 25 / 40)),
        ("reorient_object", 90, 135.0, "-(-1,_135)-0-0-0-0-", (0.5, 0.75)),
        ("open_drawer", 25, 50, "-0-0.25-0.5-", (0.25, 0.5)),
        ("close_drawer", 100, 0.001, "-0-1.0-0.0-", (1, 0)),
        ("open_cabinet", 0.001, 100 / 3, "-0-0.0-0.3333-", (0, 0.3333)),
        ("close_cabinet", 57, 25, "-0-0.57-0.25-", (0.57, 0.25)),
        ("pour_water", 0, 25.0, "-0-0-75-", (0, 0.25)),
        ("transfer_water", 0, 60.0, "-0-0-60-", (0, 0.6)),
    ],
)
def test_names_give_the_right_labels(demo, task, start, goal, middle, labels):
    episode, world, _ = demo[task]
    world = starting_at(world.with_step(goal=goal), start)
    path = arnold.relative_path(
        replace(episode, scene=world.scene, steps=world.steps, instruction="a-b/c:d"), "0f"
    )
    assert path.parts[:2] == (task, "train") and middle in path.name
    assert re.fullmatch(r"[\w.,()-]+\.npz", path.name)
    assert labels_in(path.name)[1] == pytest.approx(labels)


def test_all_episodes_share_one_object_id_that_arnold_does_not_use(root):
    (object_id,) = {labels_in(path.name)[0] for path in root.rglob("*.npz")}
    assert int(object_id) > 9


def test_split_folders_hold_nothing_but_episodes(root):
    assert {path.name for path in root.glob("[!.]*")} == set(TASKS) <= set(TASK_FORMATS)
    assert {path.name for path in root.glob("[!.]*/*")} == {"train"}
    assert {path.suffix for path in root.glob("*/train/*")} == {".npz"}


def test_a_label_outside_the_voxel_grid_is_noticed(sample):
    """The labels move, while the grid stays at the scene's base."""
    world, recording = sample.world, sample.recording
    lowest = min(frame["position_rotation_world"][0][1] for frame in sample.frames[2:4]) / 100

    def fits(shift):
        labels = exact_labels(world, recording) + np.append(shift, np.zeros(4))
        return fits_workspace(world, labels)

    assert fits((0, 0, 0)) and fits((0, 0, 0.02 - lowest))
    assert not fits((0, 0, -0.02 - lowest))
    assert not any(map(fits, [(1.3, 0, 0), (0, -1.3, 0), (0, 0, 1.26)]))
