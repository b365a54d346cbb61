"""An episode's things as `inspect` lists them: their words, and where they start and end."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.world import meshes
from dynscene_ext.world.model import Body, Shape
from dynscene_ext.world.traits import traits
from dynscene_ext.world.world import World


def inventory(world: World, recording: Recording | None) -> dict[str, dict[str, Any]]:
    """By key, the scene's things and the room's that can move. `end` is None without physics."""
    listed = {
        key: ([*(asset.nouns or [asset.kind]), *traits(asset, asset.size)], asset.bodies)
        for key, asset in world.things.items()
    }
    for body in world.room.bodies:
        if body.free:
            listed[body.name] = [body.name.rpartition("_")[0]], (body,)
    start, end = world.start_poses(), recording and world.recorded_poses(recording, -1)
    return {
        key: {
            "words": words,
            "prim": None,
            "start": _bounds(bodies, start),
            "end": _bounds(bodies, end) if end else None,
        }
        for key, (words, bodies) in listed.items()
    }


def _bounds(bodies: Iterable[Body], at: dict[str, Array]) -> list[float] | None:
    """The lowest and the highest corner, along the world's axes. None after a blow-up."""
    points = np.vstack([poses.transform(at[body.name], _surface(body.shapes)) for body in bodies])
    bounds = np.append(points.min(0), points.max(0)).round(5) + 0.0
    return bounds.tolist() if np.isfinite(bounds).all() else None


@lru_cache(maxsize=512)
def _surface(shapes: tuple[Shape, ...]) -> Array:
    drawn = [shape for shape in shapes if shape.material] or shapes
    return np.vstack([meshes.triangulate(shape).vertices for shape in drawn])
