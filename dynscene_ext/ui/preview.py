"""The episode that is in the stage, and where the timeline is in it.

The stage has the last word: after an undo, a deleted prim or another stage, the panel follows it.
"""

from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pxr import Gf, Usd, UsdGeom

from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE
from dynscene_ext.core.records import Episode, Scene
from dynscene_ext.ui.client import Client, Latest, Message
from dynscene_ext.ui.host import Change, Host
from dynscene_ext.ui.results import Results
from dynscene_ext.usd import readback, spawn
from dynscene_ext.usd.specs import Units

_SNAP = 1 / 20
"""Kit may round the time to a frame, so a stop that is nearer than this counts as reached."""


class Moment(NamedTuple):
    seconds: float
    action: int
    """The index of the residual action under way; the last one's during the final hold."""
    state: float
    """In the task's unit."""


class _Wish(NamedTuple):
    folder: Path
    episode: Episode
    siblings: list[Episode]
    """The scene's episodes, a list that grows while a job runs."""
    units: Units

    @property
    def names(self) -> Message:
        """How the worker's jobs name the episode."""
        return {"run": str(self.folder), "episode": self.episode.to_json()}


@dataclass(frozen=True, eq=False)
class Shown:
    source: _Wish
    file: Path
    states: Array
    """Empty if the episode was rejected before physics."""
    arrivals: Array

    @property
    def episode(self) -> Episode:
        return self.source.episode

    @property
    def duration(self) -> float:
        return len(self.states) / RATE

    def at(self, seconds: float) -> Moment:
        seconds = min(max(seconds, 0.0), self.duration)
        step = max(round(seconds * RATE) - 1, 0)
        action = np.searchsorted(self.arrivals[:-1], step - _SNAP * RATE / 2)
        return Moment(seconds, int(action), float(self.states[step]))


class Preview:
    """Only `require` and `edited_scene` raise DynSceneError; other failures become `error`."""

    def __init__(self, host: Host, viewer: Client) -> None:
        self.shown: Shown | None = None
        self.error = ""
        self._host = host
        self._stages, self._curves = Latest(viewer, "stage"), Latest(viewer, "curves")
        self._known: dict[str | None, Shown] = {}
        self._wish: _Wish | None = None
        self._drawn: tuple[Shown, int] | None = None
        self._aimed_at: Scene | None = None

    @property
    def busy(self) -> bool:
        return self._stages.busy or self._curves.busy

    def is_selected(self, results: Results, episode: Episode) -> bool:
        source = self._wish or (self.shown.source if self.shown else None)
        return bool(source and (source.folder, source.episode.id) == (results.folder, episode.id))

    def select(self, results: Results, episode: Episode) -> None:
        """Put an episode in the stage, as soon as the worker has written its file."""
        if not self.is_selected(results, episode):
            siblings = results.scenes[episode.scene].episodes
            self._attempt(self._ask, _Wish(results.folder, episode, siblings, Units()))

    def clear(self) -> None:
        self._wish = None
        self._attempt(self._change, spawn.clear)

    def can_clear(self) -> bool:
        """Also an episode that came with a saved stage."""
        stage = self._host.stage()
        return bool(stage and spawn.spawned_file(stage))

    def now(self) -> Moment | None:
        return self.shown.at(self._host.time()) if self.shown and self.shown.duration else None

    def play_or_pause(self) -> None:
        if self._host.is_playing():
            self._host.seek(self._host.time())
        elif self.shown:
            if self._host.time() > self.shown.duration - _SNAP:
                self._host.seek(0.0)
            self._host.play()

    def step(self, by: int) -> None:
        """To the end of the next residual action (+1) or of the previous one (-1)."""
        if shown := self.shown:
            stops = np.array([0.0, *(shown.arrivals + 1) / RATE, shown.duration])
            ahead = stops[by * (stops - self._host.time()) > _SNAP]
            if len(ahead):
                self._host.seek(float(ahead[0 if by > 0 else -1]))

    def select_movable(self, number: int) -> None:
        """The robot (0) or one of the objects, at the start, where it can be moved."""
        if self.shown and (paths := readback.movable_paths(self._stage())[number:]):
            self._host.seek(0.0)
            self._host.select(paths[0])

    def require(self) -> Shown:
        if self.shown is None:
            raise DynSceneError("Select an episode first.")
        return self.shown

    def edited_scene(self) -> Scene:
        shown = self.require()
        return readback.edited_scene(self._stage(), shown.file, shown.episode.scene)

    def poll(self) -> None:
        try:
            if answer := self._stages.poll():
                self._spawn(*answer)
        except DynSceneError as error:
            self._wish, self.error = None, str(error)
        stage = self._host.stage()
        self.shown = self._known.get(spawn.spawned_file(stage)) if stage else None
        try:
            self._draw_curves()
        except DynSceneError as error:
            self.error = str(error)

    def _attempt(self, action: Callable[[Any], None], argument: Any) -> None:
        self.error = ""
        try:
            action(argument)
        except DynSceneError as error:
            self.error = str(error)

    def _stage(self) -> Usd.Stage:
        stage = self._host.stage()
        if not stage:
            raise DynSceneError("No stage is open. Open one, then select an episode.")
        return stage

    def _ask(self, wish: _Wish) -> None:
        self._wish = wish = wish._replace(units=spawn.stage_units(self._stage()))
        self._stages.ask(wish, **wish.names, units=astuple(wish.units))

    def _spawn(self, wish: _Wish, result: Message) -> None:
        if wish is not self._wish:
            return
        if wish.units != spawn.stage_units(self._stage()):  # another stage was opened meanwhile
            self._ask(wish)
            return
        file = Path(result["file"])
        states, arrivals = np.array(result["states"], np.float32), np.array(result["arrivals"])
        layer = spawn.open_layer(file)  # Kit would only log what goes wrong inside a command
        self._change(partial(spawn.spawn, file=Path(layer.identifier)))
        self._known[spawn.spawned_file(self._stage())] = Shown(wish, file, states, arrivals)
        self._wish, self._drawn = None, None
        self._host.seek(0.0)

    def _change(self, edit: Callable[[Usd.Stage], object]) -> None:
        spawn.check_room(self._stage())
        self._host.execute(Change(edit))

    def _draw_curves(self) -> None:
        shown = self.shown
        if shown is None:
            self._aimed_at = self._drawn = None
        elif self._drawn != (shown, len(shown.source.siblings)):
            source, self._drawn = shown.source, (shown, len(shown.source.siblings))
            siblings = [episode.to_json() for episode in source.siblings]
            self._curves.ask(shown, **source.names, siblings=siblings, units=astuple(source.units))
        if (answer := self._curves.poll()) and shown and answer[0] is shown:
            stage, result = self._stage(), answer[1]
            spawn.check_room(stage)
            spawn.show_curves(stage, Path(result["file"]))
            if self._aimed_at != shown.episode.scene:
                self._aimed_at = shown.episode.scene
                self._aim(stage, result, shown.source.units.length)

    def _aim(self, stage: Usd.Stage, result: Message, length: float) -> None:
        root = UsdGeom.Xformable(stage.GetPrimAtPath(spawn.ROOT_PATH))
        frame = root.ComputeLocalToWorldTransform(0)
        eye, target = (frame.Transform(Gf.Vec3d(result[key]) * length) for key in ("eye", "target"))
        self._host.look(eye, target)
