"""What the panel shows of an episode: its stage, its scene's trajectories, and pictures.

These are jobs of the worker, so an episode is named by its run folder and its JSON.
"""

import base64
import json
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from dynscene_ext.core import poses
from dynscene_ext.core.actions import to_waypoints
from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.core.poses import IDENTITY
from dynscene_ext.core.recording import RATE, Contacts, Plan, Recording
from dynscene_ext.core.records import Episode, Scene
from dynscene_ext.core.run import Run
from dynscene_ext.sim.cameras import Drops, Renderer, View, free_camera
from dynscene_ext.sim.cameras.viewpoints import Moment, best_view
from dynscene_ext.tasks import build_world, skill_of, task_of
from dynscene_ext.usd import shared, trajectories
from dynscene_ext.usd.export import export_stage
from dynscene_ext.usd.specs import Units
from dynscene_ext.usd.trajectories import Trajectory
from dynscene_ext.world.cameras import cameras_of
from dynscene_ext.world.library import LIBRARY, StoredLibrary
from dynscene_ext.world.model import Camera
from dynscene_ext.world.robots import panda
from dynscene_ext.world.world import World, world_of

Json = dict[str, Any]

_PATH_STRIDE = 4
_LOOK_AHEAD = 2.0


class _Loaded:
    def __init__(self, run: Run, episode: Episode) -> None:
        self.episode = episode
        self.world = world_of(episode, StoredLibrary(run.assets))
        self._start = self.world.start_poses()
        self.was_simulated = episode.verdict.engine is not None
        self.recording = run.recording(episode) if self.was_simulated else _still(self.world)

    @cached_property
    def renderer(self) -> Renderer:
        return Renderer(self.world)

    @cached_property
    def viewpoint(self) -> Camera:
        ends = [self._start, self.world.recorded_poses(self.recording, -1)]
        return best_view(self.world, self.renderer, [Moment(end, None) for end in ends])

    @cached_property
    def trajectory(self) -> Trajectory:
        """Actions that the arm cannot follow are drawn as straight lines between their steps."""
        episode, world = self.episode, self.world
        frame = skill_of(world).action_frame(world)
        waypoints = to_waypoints(episode.actions, frame)
        path = world.tool_poses(self.recording, slice(None, None, _PATH_STRIDE))
        if not self.was_simulated:
            path = np.vstack([path, waypoints])
        verified, is_open = episode.verdict.verified, episode.actions[:, 7] > 0
        return Trajectory(episode.id, verified, False, path[:, :3], waypoints, is_open)

    def render(self, placed: Json, camera: Camera, size: list[int], sky_rays: int = 0) -> View:
        """`placed` is from `usd.readback`. A body that it lacks is drawn where it started."""
        bodies = {name: np.array(pose) for name, pose in placed["bodies"].items()}
        water, drops = self.recording.water, None
        if water and placed["water"]:
            drops = Drops(np.array(placed["water"], np.float32), water.radius)
        return self.renderer.render(self._start | bodies, camera, size[0], size[1], sky_rays, drops)


def warm_up_views() -> None:
    """Build the robot's layer and compile the kernels, so that the first episode shows quickly."""
    robot = panda()
    empty = build_world(Scene(robot.name, (), IDENTITY, robot.home, LIBRARY.room_names()[0]))
    shared.robot(empty, Units())
    Renderer(empty).render(empty.start_poses(), robot.cameras[0], 8, 8)


def stage(run: str, episode: Json, units: list[float]) -> Json:
    """Write the episode's stage into the run folder. One that never moved has its scene alone."""
    own = _load(run, episode)
    folder = _folder(run, units)
    file = export_stage(own.world, own.episode, own.recording, folder, Units(*units))
    task = task_of(own.world)
    states = task.skill.state(own.world, own.recording) if own.was_simulated else np.empty(0)
    arrivals = own.recording.plan.arrivals.tolist()
    return {"file": file.as_posix(), "states": np.nan_to_num(states).tolist(), "arrivals": arrivals}


def curves(run: str, episode: Json, siblings: list[Json], units: list[float]) -> Json:
    """Write the trajectories of one scene's episodes, and choose where to watch them from."""
    own = _load(run, episode)
    drawn = [
        other.trajectory._replace(shown=other is own)
        for other in (_load(run, one) for one in siblings)
        if len(other.episode.actions)
    ]
    try:
        file = trajectories.write(drawn, Units(*units), _folder(run, units))
    except OSError as error:
        raise DynSceneError(f"Cannot write the trajectories into {run} ({error}).") from error
    eye, target = poses.transform(own.viewpoint.pose, [(0, 0, 0), (0, 0, -_LOOK_AHEAD)]).tolist()
    return {"file": file.as_posix(), "eye": eye, "target": target}


def cameras(run: str, episode: Json, placed: Json, side: int) -> list[Json]:
    """What each of the robot's cameras sees."""
    own = _load(run, episode)
    views = (own.render(placed, camera, [side, side]) for camera in cameras_of(own.world))
    return [_encode(Image.fromarray(view.rgb)) for view in views]


def view(
    run: str,
    episode: Json,
    placed: Json,
    size: list[int],
    lens: Json,
    lines: list[Json],
    sky_rays: int,
) -> list[Json]:
    """The stage through a `free_camera`, with `lines` of points drawn over it."""
    camera, (width, height) = free_camera(**lens), size
    seen = _load(run, episode).render(placed, camera, size, sky_rays)
    image, focal = Image.fromarray(seen.rgb), camera.focal_pixels(width)
    draw = ImageDraw.Draw(image)
    for line in lines:
        x, y, z = poses.transform(poses.invert(seen.pose), line["points"]).T
        if (z < 0).all():
            pixels = np.column_stack([width / 2 - focal * x / z, height / 2 + focal * y / z])
            color = tuple(round(255 * part) for part in line["color"])
            thickness = max(1, round(focal * line["width"] / -z.mean()))
            draw.line(pixels.ravel().tolist(), color, thickness, "curve")
    return [_encode(image)]


def _encode(image: Image.Image) -> Json:
    return {"size": image.size, "rgba": base64.b64encode(image.convert("RGBA").tobytes()).decode()}


def _folder(run: str, units: list[float]) -> Path:
    """A stage is written once, so the version rises whenever what it should hold changes."""
    return Path(run).resolve() / "stages" / f"v3-{1 / units[0]:g}m-{1 / units[1]:g}kg"


def _load(run: str, episode: Json) -> _Loaded:
    Run(run)  # a run that has been deleted must not come back as a folder of stages
    return _cached(run, json.dumps(episode))


@lru_cache(maxsize=128)
def _cached(run: str, episode: str) -> _Loaded:
    return _Loaded(Run(run), Episode.from_json(json.loads(episode)))


def _still(world: World) -> Recording:
    """One step in which nothing moves, for a scene that was rejected before physics."""
    plan = Plan(np.array([world.scene.start], np.float32), np.empty(0, int))
    free, nothing = world.free_start[None], Contacts.of_points([world.robot.base], [], [], [])
    return Recording("none", plan, np.array([1 / RATE]), world.start[None], free, nothing, 0.0)
