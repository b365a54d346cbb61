"""Cameras whose colour and depth come from Isaac Sim, by way of the panel."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.core.records import Episode
from dynscene_ext.sim.cameras import Drops, Renderer, View
from dynscene_ext.usd.export import export_stage
from dynscene_ext.usd.specs import Units
from dynscene_ext.world.model import Camera
from dynscene_ext.world.world import World


class RtxRenderer(Renderer):
    """For the robot's cameras. Segmentation still comes from the built-in renderer.

    `ask` returns once the panel has put the picture in the file "out", under `scratch`.
    """

    def __init__(
        self,
        world: World,
        episode: Episode,
        recording: Recording,
        *,
        ask: Callable[..., object],
        units: Units,
        scratch: Path,
    ) -> None:
        super().__init__(world)
        self._ask, self._out = ask, scratch / "picture.npz"
        self._stage = export_stage(world, episode, recording, scratch, units)

    def render(
        self,
        body_poses: Mapping[str, Array],
        camera: Camera,
        width: int,
        height: int,
        sky_rays: int = 0,
        water: Drops | None = None,
    ) -> View:
        self._ask(
            "photograph",
            file=str(self._stage),
            bodies={name: pose.tolist() for name, pose in body_poses.items()},
            water=water.particles.tolist() if water else None,
            camera=[camera.body, camera.name],
            size=[width, height],
            out=str(self._out),
        )
        view = super().render(body_poses, camera, width, height, 0, water)
        with np.load(self._out, allow_pickle=False) as picture:
            return replace(view, rgb=picture["rgb"], depth=picture["depth"].astype(np.float32))
