"""One entry of a frame's `images`."""

from typing import Any, Protocol

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.formats.arnold import axes
from dynscene_ext.world.assets import SUPPORT
from dynscene_ext.world.model import Camera
from dynscene_ext.world.world import World

CLASSES = ("background", "robot", "object", "target", "water")
"""Segmentation ids. ARNOLD multiplies them by 50, so in a byte there is room for six."""

_NEAR, _FAR = 0.01, 1e8  # cm


class View(Protocol):
    """An image, as `sim.cameras` makes it."""

    @property
    def camera(self) -> Camera: ...
    @property
    def pose(self) -> Array: ...
    @property
    def rgb(self) -> Array: ...
    @property
    def depth(self) -> Array: ...
    @property
    def bodies(self) -> Array: ...


def body_classes(world: World) -> Array:
    """The class of each of `World.bodies`, then those of water and sky, at indices -2 and -1."""
    names = dict.fromkeys(world.links, "robot")
    for asset in world.things.values():
        names |= dict.fromkeys(asset.bodies, "background" if asset.kind == SUPPORT else "object")
    names[world.target] = "target"
    classes = [names.get(body, "background") for body in world.bodies] + ["water", "background"]
    return np.array([CLASSES.index(name) for name in classes], np.uint8)


def image(view: View, classes: Array) -> dict[str, Any]:
    channels = [*np.moveaxis(view.rgb, -1, 0), np.full(view.depth.shape, 255, np.uint8)]
    sensors = {
        "rgb": np.stack(channels, -1),
        "depthLinear": view.depth,  # the one length that stays in metres
        "semanticSegmentation": classes[view.bodies],
        "camera": _camera(view),
    }
    return sensors | {"state": dict.fromkeys(sensors, True)}


def _camera(view: View) -> dict[str, Any]:
    height, width = view.depth.shape
    pose = axes.row_matrix(*axes.to_arnold(view.pose))
    zoom = 2 * view.camera.focal_length / view.camera.aperture
    projection = np.diag([zoom, zoom * width / height, (_FAR + _NEAR) / (_NEAR - _FAR), 0])
    projection[2, 3], projection[3, 2] = -1, 2 * _FAR * _NEAR / (_NEAR - _FAR)
    return {
        "pose": pose,
        "focal_length": view.camera.focal_length,
        "horizontal_aperture": view.camera.aperture,
        "resolution": {"width": width, "height": height},
        "fov": float(2 * np.arctan(1 / zoom)),
        "view_projection_matrix": np.linalg.inv(pose) @ projection,
        "clipping_range": (_NEAR, _FAR),
    }
