"""The Franka Panda, with ARNOLD's home pose, gripper frame and cameras."""

import json
from functools import cache, lru_cache
from typing import Any

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.paths import DATA
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.core.records import Floats
from dynscene_ext.world.model import Body, Camera, Drive, Inertia, Joint, Material, Mesh, Shape

BASE = "panda_link0"
HAND = "panda_hand"
FINGERS = ("panda_leftfinger", "panda_rightfinger")

FINGER_TRAVEL = 0.04
HOME = (0.012, -0.57, 0.0, -2.81, 0.0, 3.037, 0.741, FINGER_TRAVEL)
"""Seven arm angles and the fingers' travel."""

GRIPPER = (0.0, 0.0, 0.1, 0.0, 0.0, 0.0, 1.0)
"""The gripper frame in the hand's: +z is the approach, and the fingers slide along y."""

ACCELERATION = (15.0, 7.5, 10.0, 12.5, 15.0, 20.0, 20.0)
"""The most that libfranka accepts for each arm joint, in rad/s². At 120 Hz it also bounds jerk."""
GRIPPER_SPEED = (1.7, 2.5)
"""The fastest that the gripper may move and turn, in m/s and rad/s."""
FINGER_SPEED = 0.05
"""The fastest that the hand drives each finger, in m/s."""

FINGER_FRICTION = 1.0
PAD_RADIUS = 0.007
"""The mean distance from the middle of a rubber pad, at which its friction resists twisting."""
_STIFFNESS = (2000.0, 2000.0, 1500.0, 1500.0, 600.0, 600.0, 300.0, 4000.0, 4000.0)
_DAMPING = (140.0, 140.0, 100.0, 100.0, 30.0, 30.0, 15.0, 100.0, 100.0)
_GRIP_FORCE = 20.0  # per finger, of a rated 70 N: more makes a light cup unstable at 120 Hz
_ARMATURE = 0.1
_FINGER_ARMATURE, _FINGER_DRAG = 1.0, 30.0  # the motor and spindle, as felt at a finger

_IGNORED = {
    "link0": ("link1", "link2", "link3", "link4"),
    "link1": ("link2", "link3", "link4"),
    "link2": ("link3", "link4"),
    "link3": ("link4", "link5", "link6", "link7", "hand", "leftfinger", "rightfinger"),
    "link4": ("link5", "link6", "link7", "hand", "leftfinger", "rightfinger"),
    "link5": ("link6", "link7"),
    "link6": ("link7", "hand", "leftfinger", "rightfinger"),
    "link7": ("hand", "leftfinger", "rightfinger"),
    "hand": ("leftfinger", "rightfinger"),
    "leftfinger": ("rightfinger",),
}
IGNORED_PAIRS = tuple(
    (f"panda_{link}", f"panda_{other}") for link, others in _IGNORED.items() for other in others
)
"""Links that adjoin or cannot meet, as in the maker's collision matrix."""


def _camera(name: str, body: str, position: tuple[float, ...], turn: tuple[float, ...]) -> Camera:
    mount = poses.as_tuple(poses.pose(position, poses.normalize(turn)))
    return Camera(name, body, mount, focal_length=12.49, aperture=20.955)


CAMERAS = (
    _camera("front", BASE, (0.1, 0, 1.2), (0.6830127, 0.1830127, -0.1830127, -0.6830127)),
    _camera("base", BASE, (0.070169, 0, 0.25), (0.5, 0.5, -0.5, -0.5)),
    _camera("left", BASE, (0.2, 0.9, 0.8), (0, 0, 0.5373, 0.8434)),
    _camera("wrist_bottom", HAND, (-0.06, 0, -0.03), (0, -0.7071068, -0.7071068, 0)),
    _camera("wrist", HAND, (0.049648, -0.000545, -0.019908), (0.0723, 0.6594, 0.7461, 0.0564)),
)


@cache
def links() -> tuple[Body, ...]:
    """The eleven links, parents first, with the base at the origin."""
    described = json.loads((DATA / "franka" / "links.json").read_text(encoding="utf-8"))
    with np.load(DATA / "franka" / "meshes.npz") as arrays:
        meshes = {
            name: Mesh(arrays[f"{name}.vertices"], arrays[f"{name}.faces"].astype(np.int32))
            for name in {key.partition(".")[0] for key in arrays}
        }
    driven = [link["joint"] for link in described if link["joint"]]
    servos = {
        joint["name"]: _joint(joint, stiffness, damping)
        for joint, stiffness, damping in zip(driven, _STIFFNESS, _DAMPING, strict=True)
    }
    return tuple(_link(link, meshes, servos) for link in described)


@cache
def joints() -> tuple[Joint, ...]:
    """Seven arm joints, then two fingers."""
    return tuple(link.joint for link in links() if link.joint)


@cache
def limits() -> Array:
    """Lowest position, highest position and highest speed of the nine joints: (3, 9)."""
    return np.array([(*joint.limits, joint.drive.speed) for joint in joints() if joint.drive]).T


@lru_cache(maxsize=64)
def gripper_pose(arm: Floats) -> Floats:
    """The gripper's pose in the base frame, for seven arm angles."""
    pose = np.array(IDENTITY)
    for link, angle in zip(links()[1:8], arm, strict=True):
        pose = poses.compose(pose, link.moved(angle))
    return poses.as_tuple(poses.compose(pose, poses.compose(links()[8].pose, GRIPPER)))


@cache
def chain() -> Array:
    """Each joint's frame in the one before, then the gripper's: (8, 3, 4). Joints turn about z."""
    tool = poses.compose(links()[8].pose, GRIPPER)
    return poses.affine(np.array([*(link.pose for link in links()[1:8]), tool]))


def gripper_travel(arm: Array) -> Array:
    """Metres moved and radians turned between rows of arm angles (N, 7): (2, N - 1)."""
    angles = np.array(arm.T, float)
    # As (column, row, step), so that each link is one matrix product.
    frame = np.repeat(chain()[0].T[..., None], len(arm), -1)
    for cos, sin, link in zip(np.cos(angles), np.sin(angles), chain()[1:], strict=True):
        frame[0], frame[1] = cos * frame[0] + sin * frame[1], cos * frame[1] - sin * frame[0]
        origin, frame = frame[3], (link.T @ frame[:3].reshape(3, -1)).reshape(frame.shape)
        frame[3] += origin
    squares = (np.diff(frame) ** 2).sum(1)
    half_turn = np.arcsin(np.sqrt(np.minimum(squares[:3].sum(0) / 8, 1)))
    return np.array([np.sqrt(squares[3]), 2 * half_turn])


def _joint(described: dict[str, Any], stiffness: float, damping: float) -> Joint:
    name, is_finger = described["name"], described["kind"] == "slide"
    effort = _GRIP_FORCE if is_finger else described["effort"]
    return Joint(
        name,
        described["kind"],
        tuple(described["axis"]),
        tuple(described["limits"]),
        damping=_FINGER_DRAG if is_finger else 0.0,
        armature=_FINGER_ARMATURE if is_finger else _ARMATURE,
        drive=Drive(stiffness, damping, effort, described["speed"]),
        follows="panda_finger_joint1" if name == "panda_finger_joint2" else None,
    )


def _link(described: dict[str, Any], meshes: dict[str, Mesh], servos: dict[str, Joint]) -> Body:
    def shape(item: dict[str, Any], material: Material | None, friction: float | None) -> Shape:
        kind: Any = "mesh" if "mesh" in item else "box"
        size, pose = tuple(item.get("size", (1.0, 1.0, 1.0))), tuple(item.get("pose", IDENTITY))
        return Shape(kind, size, pose, material, friction, meshes.get(item.get("mesh", "")))

    shapes = [shape(v, Material(tuple(v["color"]), 0.4), None) for v in described["visuals"]]
    shapes += [shape(item, None, FINGER_FRICTION) for item in described["colliders"]]
    inertia = described["inertia"]
    return Body(
        described["name"],
        tuple(shapes),
        tuple(described["pose"]),
        described["parent"],
        described["joint"] and servos[described["joint"]["name"]],
        inertia=Inertia(inertia["mass"], tuple(inertia["frame"]), tuple(inertia["moments"])),
    )
