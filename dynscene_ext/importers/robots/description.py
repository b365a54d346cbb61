"""A robot as its file has it. Every pose is in the file's world, with the joints at zero."""

from dataclasses import dataclass, field
from difflib import get_close_matches

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.world.model import Joint, Shape

FRICTION = 1.0
"""Of every collider: that of a rubber pad."""


@dataclass(eq=False)
class Link:
    name: str
    parent: str | None
    frame: Array
    """Its joint's axis passes through the origin, and is given in these axes."""
    joint: Joint | None = None
    effort: float | None = None
    speed: float | None = None
    shapes: list[Shape] = field(default_factory=list)
    mass: float = 0.0
    center: Array = field(default_factory=lambda: np.zeros(3))
    tensor: Array = field(default_factory=lambda: np.zeros((3, 3)))
    """The inertia about `center`."""


@dataclass
class Description:
    links: dict[str, Link]
    """Parents first."""
    frames: dict[str, tuple[str, Array]]
    """Each named link or site, as the link that carries it and its pose."""

    @property
    def joints(self) -> dict[str, Link]:
        """By a joint's name, the link that it moves."""
        return {link.joint.name: link for link in self.links.values() if link.joint}

    def ancestors(self, name: str) -> list[Link]:
        """From the root to the link itself."""
        path = [self.links[name]]
        while path[0].parent:
            path.insert(0, self.links[path[0].parent])
        return path


def named[T](what: str, name: str, choices: dict[str, T]) -> T:
    """Raises InputError with the choices, the likeliest first."""
    alike = [choice for choice in choices if choice.lower() == name.strip().lower()]
    if name not in choices and len(alike) != 1:
        listed = ", ".join(get_close_matches(name, choices, 40, 0))
        raise InputError(f"It has no {what} {name!r}; choose from {listed}.")
    return choices[name if name in choices else alike[0]]
