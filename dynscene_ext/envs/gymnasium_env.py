"""The gymnasium environment. `docs/environment.md` describes it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from dynscene_ext.core.errors import DynSceneError, InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import PANDA, Episode
from dynscene_ext.core.run import Run
from dynscene_ext.envs.rollout import Rollout
from dynscene_ext.formats.arnold import RESOLUTION
from dynscene_ext.formats.dense import CAMERAS, FPS, IMAGES, STATE
from dynscene_ext.formats.imaging import dense_imaging
from dynscene_ext.generation.arms import load_robot
from dynscene_ext.generation.options import SceneOptions
from dynscene_ext.generation.reading import request_of
from dynscene_ext.sim.cameras.viewpoints import Moment, best_view
from dynscene_ext.sim.engines import get_engine
from dynscene_ext.tasks import TABLE_TASKS, TASKS, get_task, world_of
from dynscene_ext.world import robots
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.model import Camera
from dynscene_ext.world.world import World

Observation = dict[str, Array]

_RENDER_SIZE = 400, 340
_OVERSHOOT = 0.1
"""The share of its range by which a simulated joint may pass its stop."""
_MOST_FAULTS = 200


class DynSceneEnv(gymnasium.Env[Observation, Array]):
    """Observations and actions are those of the LeRobot export. The reward is 1 on success.

    Scenes come from the scene model, for `instruction` or `task`, with the other `options` of
    `generate`; or from a stored episode. Bad arguments raise InputError.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": FPS}  # noqa: RUF012

    def __init__(
        self,
        instruction: str | None = None,
        *,
        task: str | None = None,
        robot: str | Path = PANDA,
        cameras: str | Sequence[str] | None = CAMERAS,
        resolution: int | str | Sequence[int] = RESOLUTION,
        fps: int = FPS,
        engine: str = "mujoco",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if instruction is not None and task is not None:
            raise InputError("Give either an instruction or a task.")
        known = ("goals", "start", "split", "model", "assets", "clutter")
        if unknown := [name for name in options if name not in known and options[name] is not None]:
            raise InputError(f"There is no option {unknown[0]!r}; use {', '.join(known)}.")
        chosen = {name: value for name, value in options.items() if value is not None}
        self._options = SceneOptions(instruction=instruction, robot=robot, **chosen)
        self._asked = request_of(self._options)
        usual = next(iter(TASKS if self._options.clutter is None else TABLE_TASKS))
        self._task = self._asked.task if self._asked else get_task(task or usual).name
        self._robot, self._engine = load_robot(robot), get_engine(engine)
        self._imaging = dense_imaging(cameras, resolution, fps)
        self.render_mode, self.metadata = render_mode, self.metadata | {"render_fps": fps}
        self.task_description = instruction or ""
        """The present episode's instruction."""
        self._rollout: Rollout | None = None
        self._scenes: Iterator[tuple[World, str]] | None = None
        self._onlooker: Camera | None = None
        low, high, _ = self._robot.limits[:, : self._robot.dof + 1].astype(np.float32)
        width, height = self._imaging.resolution
        self._states = spaces.Box(low - _OVERSHOOT * (high - low), high + _OVERSHOOT * (high - low))
        image = spaces.Box(0, 255, (height, width, 3), np.uint8)
        images = {IMAGES + camera.name: image for camera in self._imaging.cameras}
        observed: Any = spaces.Dict({STATE: self._states, **images})
        self.observation_space = observed
        self.action_space = spaces.Box(low, high)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options` may hold a `run` folder and the id of an `episode` in it."""
        super().reset(seed=seed)
        if seed is not None or self._scenes is None:
            # No seed that `generate` is given leads to these scenes.
            self._scenes = self._draw(int(self.np_random.integers(2**62, 2**63)))
        world, self.task_description = self._stored(options) if options else next(self._scenes)
        self._rollout, self._onlooker = Rollout(world, self._imaging, self._engine), None
        return self._observe(), self._info()

    def step(self, action: Array) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        rollout = self.rollout
        is_running = rollout.verdict is None
        rollout.act(action)
        info, has_ended = self._info(), rollout.verdict is not None
        reward = float(is_running and info["is_success"])
        return self._observe(), reward, has_ended and not rollout.timed_out, rollout.timed_out, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        rollout = self.rollout
        if self._onlooker is None:
            start = Moment(rollout.world.start_poses(), None)
            self._onlooker = best_view(rollout.world, rollout.renderer, [start])
        return rollout.look([self._onlooker], *_RENDER_SIZE)[0]

    @property
    def rollout(self) -> Rollout:
        """The present try, with its `world` and `simulation`."""
        if self._rollout is None:
            raise gymnasium.error.ResetNeeded("Call reset() first.")
        return self._rollout

    def _observe(self) -> Observation:
        seen = self.rollout.observe()
        seen[STATE] = np.minimum(np.maximum(seen[STATE], self._states.low), self._states.high)
        return seen

    def _info(self) -> dict[str, Any]:
        info = {"task": self.task_description, "is_success": False}
        if verdict := self.rollout.verdict:
            info |= {"is_success": verdict.verified, "reason": str(verdict.reason or "")}
        return info

    def _draw(self, seed: int) -> Iterator[tuple[World, str]]:
        from dynscene_ext.generation.scenes import Scenes  # a stored episode needs no torch
        from dynscene_ext.models.weights import ModelFolder

        options = replace(self._options, seed=seed)
        scenes, faults = Scenes(options, self._asked, ModelFolder(options.model)), 0
        scenes.load(self._task)
        for world, text, fault in scenes.stream(self._task, range(2**62)):
            if not (faults := faults + 1 if fault else 0):
                yield world, text
            elif faults == _MOST_FAULTS:
                raise DynSceneError(f"{faults} scenes in a row were rejected, the last as {fault}.")

    def _stored(self, options: dict[str, Any]) -> tuple[World, str]:
        if options.keys() != {"run", "episode"}:
            raise InputError(f"The options must be run and episode, not {', '.join(options)}.")
        run, name = Run(Path(options["run"]).absolute()), options["episode"]
        written = run.index.stat().st_mtime_ns if run.index.exists() else 0
        episodes, library = _opened(run.folder, written)
        if name not in episodes:
            raise InputError(
                f"{run.folder} has no episode {name!r}; `dynscene inspect --episodes` lists them."
            )
        if (robot := episodes[name].scene.robot) != self._robot.name:
            choice = robots.shipped_name(robot) or str(library.robot_folder(robot))
            raise InputError(
                f"{name} is for another robot; make the environment with robot={choice!r}."
            )
        if episodes[name].origin:
            raise InputError(f"{name} was imported, and its objects cannot be simulated.")
        return world_of(episodes[name], library), episodes[name].instruction


@lru_cache(maxsize=4)
def _opened(folder: Path, _written: int) -> tuple[dict[str, Episode], StoredLibrary]:
    run = Run(folder)
    return {episode.id: episode for episode in run.episodes()}, StoredLibrary(run.assets)
