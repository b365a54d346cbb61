"""What an engine says about a stage's prims, as contacts between a world's bodies."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from pxr import Sdf

from dynscene_ext.core.recording import Contacts
from dynscene_ext.usd.episode import body_paths
from dynscene_ext.world.world import World


class Touch(NamedTuple):
    """Two bodies, or colliders of bodies, that met in a step."""

    first: Sdf.Path
    second: Sdf.Path
    depth: float
    """How far they overlapped before the step, in metres."""
    force: float
    """Along the normal, in newtons."""


class ContactLog:
    def __init__(self, world: World, root: Sdf.Path) -> None:
        self.overlap = 0.0
        """The deepest in the first step."""
        paths = body_paths(world)
        self._names = [body.name for body in paths]
        self._numbers = {root.AppendPath(path): index for index, path in enumerate(paths.values())}
        self._is_fixed = [not (body.free or body.parent) for body in paths]
        self._rows: list[tuple[int, int, int, float]] = []

    def add(self, step: int, touches: Iterable[Touch]) -> None:
        numbers = self._numbers
        for *paths, depth, force in touches:
            first, second = (numbers[p if p in numbers else p.GetParentPath()] for p in paths)
            if self._is_fixed[first] and self._is_fixed[second]:  # such as the base on the floor
                continue
            if step == 0:
                self.overlap = max(self.overlap, depth)
            self._rows.append((step, first, second, force))

    def contacts(self) -> Contacts:
        rows = np.reshape(self._rows, (-1, 4))
        return Contacts.of_points(self._names, rows[:, 0], rows[:, 1:3], rows[:, 3])
