"""A stage, a clock and an undo stack of our own, in place of Kit's."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager

from pxr import Gf, Sdf, Usd, UsdGeom

from dynscene_ext.core.recording import RATE
from dynscene_ext.ui.host import Change, Photographer, Physics


class LocalHost:
    physics: Physics | None = None
    studio: Callable[[], AbstractContextManager[Photographer]] | None = None

    def __init__(self) -> None:
        self.eye, self.target = Gf.Vec3d(1.5, -1.5, 1.2), Gf.Vec3d(0, 0, 0.4)
        self.selection: Sdf.Path | None = None
        stage = Usd.Stage.CreateInMemory()
        UsdGeom.SetStageUpAxis(stage, UsdGeom.Tokens.z)
        UsdGeom.SetStageMetersPerUnit(stage, 1)
        stage.SetTimeCodesPerSecond(RATE)
        self.open(stage)

    def open(self, stage: Usd.Stage | None) -> None:
        self._stage = stage
        self.done: list[Change] = []
        self.undone: list[Change] = []
        self.seek(0.0)

    def stage(self) -> Usd.Stage | None:
        return self._stage

    def execute(self, change: Change) -> None:
        change.do(self._stage)
        self.done.append(change)
        self.undone.clear()

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.done.pop())
            self.undone[-1].undo(self._stage)

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.undone.pop())
            self.done[-1].do(self._stage)

    def time(self) -> float:
        """It loops, as Kit's timeline does."""
        if self._started is None or not self._stage:
            return self._seconds
        end = self._stage.GetEndTimeCode() / self._stage.GetTimeCodesPerSecond()
        return (self._seconds + time.monotonic() - self._started) % end if end else 0.0

    def seek(self, seconds: float) -> None:
        self._seconds = seconds
        self._started: float | None = None

    def play(self) -> None:
        self._started = time.monotonic()

    def is_playing(self) -> bool:
        return self._started is not None

    def select(self, path: Sdf.Path) -> None:
        self.selection = None if path == self.selection else path

    def look(self, eye: Gf.Vec3d, target: Gf.Vec3d) -> None:
        self.eye, self.target = eye, target
