"""Files as ARNOLD's own generator would save them. They share no code with our export."""

import io
import pickle
import zipfile

import numpy as np
import pytest
from pxr import Gf
from scipy.spatial.transform import Rotation

from dynscene_ext.formats.arnold.labels import keyframe_poses, keyframe_steps
from dynscene_ext.tasks import get_task
from dynscene_ext.world.library import LIBRARY

Y_UP = Rotation.from_euler("x", -90, degrees=True)
HOUSE = "/home/annotator/VRKitchen2.0/sample"
TYPES = {"bottle": "Bottle", "chest": "Drawer", "cabinet": "Cabinet", "cup": "Cup", "beaker": "Cup"}


def in_arnold(pose, raised):
    position = Y_UP.apply(np.add(pose[:3], (0, 0, raised))) * 100
    turn = Y_UP * Rotation.from_quat(np.array(pose[3:]), scalar_first=True)
    return position, turn.as_quat(scalar_first=True)


def contents(episode, world, recording, raised=0.0):
    """A name, `gt` and `info` for one of our episodes, with everything `raised` by some metres."""
    scene, task = episode.scene, get_task(episode.task)
    steps = keyframe_steps(world, recording)
    states, initial, goal = task.skill.state(world, recording)[steps], -1, int(episode.step.goal)
    if world.target.joint:
        states, initial, goal = states / 100, task.initial(world) / 100, episode.step.goal / 100
    elif task.name == "pour_water":
        states, initial, goal = 100 - states, 0, 100 - goal
    camera = {"pose": np.eye(4), "focal_length": 12.49, "clipping_range": Gf.Vec2f(1, 1e6)}
    joints = recording.joints[steps, :9] * np.float32([1] * 7 + [100] * 2)
    frames = [
        {
            "images": [{"rgb": np.zeros((8, 8, 4), np.uint8), "camera": camera} for _ in range(5)],
            "instruction": episode.instruction,
            "position_rotation_world": in_arnold(pose * np.repeat((1, (-1) ** n), (3, 4)), raised),
            "robot_base": tuple(part.astype(np.float32) for part in in_arnold(scene.base, raised)),
            "gripper_open": np.bool_(n < 2),
            "joint_positions": joints[n],
            "diff": np.float64(states[n] - goal),
            "target": (initial, goal),
        }
        for n, pose in enumerate(keyframe_poses(world, recording))
    ]
    fluid = {"particle_system_schema_parameters": {"wind": Gf.Vec3f(0, 0, 0)}}
    objects = [
        {
            "usd_path": f"{HOUSE}/custom/{TYPES[asset.kind]}/{asset.name}/object.usd",
            "scale": np.multiply(np.divide(asset.size, LIBRARY.asset(asset.name).size), 40)[
                [0, 2, 1]
            ],
            "orientation_quat": np.array([1.0, 0, 0, 0]),
            "object_position": in_arnold(asset.bodies[0].pose, raised)[0],
            "object_type": TYPES[asset.kind],
            "args": {"task_type": task.name},
            "fluid_properties": fluid if world.cups and not n else None,
            "object_timeline_management": None,
        }
        for n, asset in enumerate(world.things.values())
    ][::-1]
    objects[0]["object_timeline_management"] = {"init_state": initial, "target_state": goal}
    name = f"AWS-{task.name}-0-0-{initial}-{goal}-2-Thu_Jan_26_21_52_{episode.index}_2023.npz"
    return name, frames, {"objects_parameters": objects, "robot_shift": [0, 0, 0]}


def save(path, frames, info):
    """As `numpy.savez` does under numpy 1, whose private package has another name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, array in (("gt", np.array(frames)), ("info", np.array(info))):
            header = io.BytesIO()
            np.lib.format.write_array_header_1_0(
                header, np.lib.format.header_data_from_array_1_0(array)
            )
            pickled = pickle.dumps(array, 3).replace(b"numpy._core.", b"numpy.core.")
            archive.writestr(f"{name}.npy", header.getvalue() + pickled)
    return path


@pytest.fixture(scope="session")
def write(demo):
    """Saves a task's demonstration in a folder, after `change(frames, info)` has altered it."""

    def write(folder, task, change=None, name=None, raised=0.0):
        own_name, frames, info = contents(*demo[task], raised)
        if change:
            change(frames, info)
        return save(folder / (name or own_name), frames, info)

    return write


@pytest.fixture(scope="session")
def download(demo, write, tmp_path_factory):
    """One training episode of each task."""
    root = tmp_path_factory.mktemp("download")
    for task in demo:
        write(root / task / "train", task, raised=0.3)
    return root


@pytest.fixture(scope="session")
def imported(download, tmp_path_factory):
    from dynscene_ext.core.run import Run
    from dynscene_ext.pipeline.importing import import_arnold

    folder = tmp_path_factory.mktemp("imported")
    assert not import_arnold(download, folder).skipped
    return Run(folder)
