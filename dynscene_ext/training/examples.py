"""The verified and the imported episodes of run folders, as arrays to learn from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.actions import to_waypoints
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Episode
from dynscene_ext.core.run import Run
from dynscene_ext.models.shape_code import CODE_SIZE, ShapeCoder
from dynscene_ext.tasks import TASKS, features, get_task
from dynscene_ext.training.demos import demonstrate
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.clouds import point_cloud
from dynscene_ext.world.integrity import Integrity
from dynscene_ext.world.library import LIBRARY, Library, StoredLibrary
from dynscene_ext.world.model import Cavity
from dynscene_ext.world.robots import is_like_panda, panda
from dynscene_ext.world.world import World, world_of

_SCRIPTED_DONORS = 64
_RIDGE = 0.01
_NO_LENGTHS = (np.nan,) * 3


def usable(
    runs: Sequence[Path], report: bool = True, task: str | None = None
) -> Iterator[tuple[Episode, StoredLibrary]]:
    """Of one task, or all. Damaged ones are skipped; a second reading need not `report` them."""
    for run in map(Run, runs):
        integrity = Integrity(run)
        for episode in run.episodes():
            if task not in (None, episode.task) or not (episode.verdict.verified or episode.origin):
                continue
            if integrity.is_intact(episode) if report else not integrity.damage(episode):
                robot = integrity.library.robot(episode.scene.robot)
                if episode.task in TASKS and not is_like_panda(robot):
                    raise InputError(
                        f"{run.folder} was refined for the robot {episode.scene.robot}, and would "
                        "mislead models that draw for an arm like the Panda; leave that run out."
                    )
                yield episode, integrity.library


def verified(runs: Sequence[Path]) -> Iterator[tuple[Episode, StoredLibrary]]:
    return (pair for pair in usable(runs, report=False) if pair[0].verdict.verified)


def shapes(episode: Episode, library: Library) -> Iterator[Asset]:
    """What the shape code learns from. The library stands for an object of unknown shape."""
    for number, kind in enumerate(get_task(episode.task).kinds):
        if f"shape_{number}" in _unknown(episode):
            yield from LIBRARY.assets(kind)
        else:
            yield library.asset(episode.scene.things[number].asset)


@dataclass(frozen=True)
class Examples:
    """One task's episodes, a row each. What an episode does not know is imputed from another."""

    instructions: list[str]
    slots: dict[str, Array]
    known: Array
    """Whether each slot is the episode's own: bool (N, slots)."""
    starts_at_home: Array
    features: Array
    actions: Array
    rooms: list[str]
    positions: Array

    @classmethod
    def load(cls, runs: Sequence[Path], task: str, coder: ShapeCoder) -> Examples:
        rows = list(_rows(usable(runs, False, task), coder))
        if any(_unknown(row.episode) for row in rows):
            whole = [row for row in rows if not _unknown(row.episode)]
            rows = _completed(rows, whole or _scripted(task, coder))
        episodes, names = [row.episode for row in rows], list(rows[0].slots)
        scenes = [episode.scene for episode in episodes]
        return cls(
            [episode.instruction for episode in episodes],
            {name: np.array([row.slots[name] for row in rows]) for name in names},
            np.array([[name not in _unknown(episode) for name in names] for episode in episodes]),
            np.array([scene.start == panda().home for scene in scenes]),
            np.array([row.features for row in rows]),
            np.array([episode.actions for episode in episodes]),
            [scene.room or "" for scene in scenes],
            np.array([scene.things[0].pose[:2] + scene.base[:2] for scene in scenes]),
        )


class _Row(NamedTuple):
    episode: Episode
    slots: dict[str, Array]
    features: Array
    """NaN where it depends on something unknown."""


def _unknown(episode: Episode) -> tuple[str, ...]:
    return episode.origin.unknown if episode.origin else ()


def _rows(episodes: Iterable[tuple[Episode, Library]], coder: ShapeCoder) -> Iterator[_Row]:
    codes: dict[Library, dict[str, Array]] = {}
    for episode, library in episodes:
        own, unknown = codes.setdefault(library, {}), _unknown(episode)
        for number, name in enumerate(placement.asset for placement in episode.scene.things):
            if f"shape_{number}" in unknown:
                own[name] = np.full(CODE_SIZE, np.nan)
            elif name not in own:
                own[name] = coder.encode(point_cloud(library.asset(name))[None])[0]
        world = world_of(episode, library)
        # Actions are filed under what they did, so a script's misses do not become the model's.
        reached = (episode.origin or episode.verdict).reached
        achieved = world.with_step(goal=reached or episode.step.goal)
        conditions = features.action_features(_blanked(achieved, unknown))
        yield _Row(episode, features.scene_slots(world, own), conditions)


def _blanked(world: World, unknown: tuple[str, ...]) -> World:
    """NaN for each placeholder, so that it shows in every feature that is computed from it."""
    scene, (handled, *others) = world.scene, world.assets
    if "shape_0" in unknown:
        parts = tuple(replace(part, extent=_NO_LENGTHS) for part in handled.parts)
        handled = replace(handled, parts=parts, cavity=Cavity(np.nan, *_NO_LENGTHS))
    things = tuple(
        replace(item, size=_NO_LENGTHS) if f"size_{number}" in unknown else item
        for number, item in enumerate(scene.things)
    )
    scene = replace(scene, things=things)
    if "fill" in unknown:
        scene = scene.with_thing(world.step.target, fill=np.nan)
    return replace(world, scene=scene, assets=(handled, *others))


def _scripted(task: str, coder: ShapeCoder) -> list[_Row]:
    """Donors for runs that have none. Nothing else is learnt from them."""
    episodes = (demonstrate(task, 0, index)[0] for index in range(_SCRIPTED_DONORS))
    return list(_rows(((e, LIBRARY) for e in episodes if e.verdict.verified), coder))


def _completed(rows: list[_Row], donors: list[_Row]) -> list[_Row]:
    """Each row with what it lacks taken from the donor whose object best suits its motion.

    The networks need some number for every input. One at random would teach the action model that
    the roll of a grasp has nothing to do with the handle, nor the tilt with the cup. So a linear
    fit predicts the missing features, and the donor is the one with the nearest prediction.
    """
    missing = np.isnan([row.features for row in rows]).any(0)

    def clues(row: _Row) -> Array:
        path = to_waypoints(row.episode.actions, poses.IDENTITY)
        return np.hstack([row.features[~missing], *path[:, :3], poses.matrix(path[:, 3:]).ravel()])

    x = np.array([clues(row) for row in (*donors, *rows)])
    x = (x - x[: len(donors)].mean(0)) / x.std(0).clip(min=1e-3)
    y = np.array([row.features[missing] for row in donors])
    y, seen = (y - y.mean(0)) / y.std(0).clip(min=1e-3), x[: len(donors)]
    fit = np.linalg.solve(seen.T @ seen + _RIDGE * len(seen) * np.eye(x.shape[1]), seen.T @ y)
    offered, wanted = np.split(x @ fit, [len(donors)])

    def complete(row: _Row, prediction: Array) -> _Row:
        donor = donors[((offered - prediction) ** 2).sum(1).argmin()]
        slots = row.slots | {name: donor.slots[name] for name in _unknown(row.episode)}
        filled = np.where(np.isnan(row.features), donor.features, row.features)
        return _Row(row.episode, slots, filled)

    return [complete(*pair) for pair in zip(rows, wanted, strict=True)]
