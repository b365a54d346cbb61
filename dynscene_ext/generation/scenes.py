"""Scenes drawn from the scene model and refined."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from itertools import product, starmap
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import torch

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import PANDA, Reason, Request
from dynscene_ext.core.seeds import BATCH, attempt_rng, noise
from dynscene_ext.generation import refine
from dynscene_ext.generation.arms import WithRobot
from dynscene_ext.generation.options import SceneOptions
from dynscene_ext.language.scenes import describe_scene
from dynscene_ext.models.scene_model import Slots
from dynscene_ext.models.shape_code import CODE_SIZE
from dynscene_ext.models.text import load_encoder
from dynscene_ext.models.threads import one_thread
from dynscene_ext.models.weights import ModelFolder, table_models, task_models
from dynscene_ext.tasks import TABLE_TASKS, Task, features, get_task
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.clouds import point_cloud
from dynscene_ext.world.library import LIBRARY
from dynscene_ext.world.own_assets import ROOM
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.robots import panda
from dynscene_ext.world.traits import is_as_described, sized, telling_traits
from dynscene_ext.world.world import World

if TYPE_CHECKING:  # the floor does without its imports
    from dynscene_ext.generation.table.scenes import TableScenes

_STREAMS = ("instruction", "goals", "start", "split", "clutter")
"""The settings that choose the random numbers, beside the seed, the assets and the robot."""


class Drawn(NamedTuple):
    world: World
    instruction: str
    fault: Reason | None


@lru_cache(maxsize=16)
def _catalogue(weights: ModelFolder, assets: tuple[Asset, ...], own: bool) -> refine.Catalogue:
    clouds = np.array([point_cloud(asset) for asset in assets])
    return refine.Catalogue(assets, weights.shape_coder().encode(clouds), own)


@lru_cache(maxsize=4)
def _tokens(encoder: str, text: str) -> tuple[torch.Tensor, torch.Tensor]:
    return load_encoder(encoder).tokens([text])


@dataclass(frozen=True)
class Scenes:
    """Scene n of a task depends only on these fields. `asked` is the instruction's reading."""

    options: SceneOptions
    asked: Request | None
    weights: ModelFolder

    @cached_property
    def library(self) -> WithRobot:
        return WithRobot(self.options.assets, self.options.robot)

    @property
    def robot(self) -> Robot:
        return self.library.chosen_robot()

    def rng(self, purpose: str, index: int) -> np.random.Generator:
        """Runs that ask for different things share no numbers, and so no near-identical scenes.

        The model is left out, so that two models can be compared on the same noise.
        """
        unusual = [
            str(getattr(self.options, field.name))
            for field in fields(self.options)
            if field.name in _STREAMS and getattr(self.options, field.name) != field.default
        ]
        arm = self.robot.name if self.robot.name != PANDA else None
        stream = " ".join(filter(None, [purpose, *unusual, self.library.digest, arm]))
        return attempt_rng(self.options.seed, stream, index)

    def load(self, name: str) -> None:
        """Load all that a task needs, so that a failure comes before anything is written."""
        task = get_task(name)
        if name in TABLE_TASKS:
            if self.options.start != "home":
                raise InputError("On a table the arm starts at home; leave --start out.")
            table_models(self.weights, name)
            self._on_table(name).check()
        else:
            if self.options.clutter is not None:
                raise InputError(
                    f"{name} is on the floor, where there is no --clutter; leave it out."
                )
            self._check_objects(task)
            with one_thread():
                task_models(self.weights, name)
                self._catalogues(task)
                self._text()
        for room in self.library.names(ROOM):
            self.library.room(room)

    def draw(self, name: str, numbers: range) -> dict[int, Drawn]:
        return dict(zip(numbers, self.stream(name, numbers), strict=True))

    def stream(self, name: str, numbers: range) -> Iterator[Drawn]:
        """A task's scenes. They are sampled a batch at a time, and refined when asked for."""
        task = get_task(name)
        for first in range(numbers.start - numbers.start % BATCH, numbers.stop, BATCH):
            rngs = [self.rng(name, first + row) for row in range(BATCH)]
            if name in TABLE_TASKS:
                wanted = {row: rng for row, rng in enumerate(rngs) if first + row in numbers}
                yield from starmap(Drawn, self._on_table(name).batch(wanted))
                continue
            with one_thread():
                slots = self._sample(task, rngs)
                catalogues = self._deal(task, slots, first)
            for row, rng in enumerate(rngs):
                if first + row in numbers:
                    own = {slot: values[row] for slot, values in slots.items()}
                    world, fault = self._refine(task, own, catalogues[row], rng)
                    yield Drawn(
                        world, self.options.instruction or describe_scene(world, rng), fault
                    )

    def snap(self, quaternion: np.ndarray) -> np.ndarray:
        return refine.quantize(quaternion)

    def furnish(self, world: World, rng: np.random.Generator) -> World | None:
        layouts = task_models(self.weights, world.step.task).layouts
        own = self.library.names(ROOM)
        rooms = own or LIBRARY.room_names(self.options.split)
        placed = refine.with_room(world, layouts, rooms, rng, self.library)
        return refine.squeezed_in(world, own, rng, self.library) if own and not placed else placed

    def _on_table(self, task: str) -> TableScenes:
        from dynscene_ext.generation.table.scenes import SceneMaker, TableScenes
        from dynscene_ext.generation.table.stock import Stock

        options = self.options
        maker = SceneMaker(
            Stock(self.library, options.split), self.robot, options.clutter, options.goals
        )
        return TableScenes(maker, task, self.weights, self.asked, options.instruction)

    def _text(self) -> tuple[torch.Tensor, torch.Tensor] | None:
        # The model would take an adjective of the receiving cup for one of the handled cup.
        text = None if self.asked and self.asked.receiver_traits else self.options.instruction
        return _tokens(self.weights.text_encoder, text) if text else None

    def _assets(self, kind: str) -> tuple[Asset, ...]:
        own = map(self.library.asset, self.library.names(kind))
        return tuple(own) or tuple(LIBRARY.assets(kind, self.options.split))

    def _suitable(self, task: Task) -> list[tuple[Asset, ...]]:
        """Each choice of objects that has the part and the adjectives of the instruction."""
        asked = self.asked or Request(task.name)
        choices = product(*map(self._assets, task.kinds))
        # One shipped object is stretched to a size, which is checked in each scene.
        is_stretched = len(task.kinds) == 1 and not self.library.names(task.kinds[0])
        return [
            assets
            for assets in choices
            if refine.could_be(assets[0], task, asked)
            and (is_stretched or is_as_described(sized(assets), asked))
        ]

    def _check_objects(self, task: Task) -> None:
        if self._suitable(task):
            return
        asked, catalogues = self.asked or Request(task.name), list(map(self._assets, task.kinds))
        place = f" in {self.options.assets}" if self.library.names(task.kinds[0]) else ""
        catalogues[0] = tuple(a for a in catalogues[0] if task.parts_of(a, asked.part))
        if not catalogues[0]:
            parts = sorted({p.name for asset in self._assets(task.kinds[0]) for p in asset.parts})
            raise InputError(
                f"No {task.kinds[0]}{place} has the part "
                f"{asked.part or ' or '.join(task.part_names)!r}, which {task.name} needs. "
                f"Their parts: {', '.join(parts)}."
            )
        told = [telling_traits(sized(assets)) for assets in product(*catalogues)]
        names = (task.kinds[0], "receiving cup")
        wanted = zip(names, (asked.traits, asked.receiver_traits), strict=True)
        clauses, choices = [], []
        for number, (name, words) in enumerate(wanted):
            if words:
                clauses.append(f"{' '.join(words)} {name}")
                offered = sorted({word for each in told for word in each[number]})
                choices.append(f"A {name} can be: {', '.join(offered) or 'nothing more'}.")
        raise InputError(
            f"No scene{place and ' with the objects' + place} can have a "
            f"{' and a '.join(clauses)} that suits the rest of the instruction. {' '.join(choices)}"
        )

    def _catalogues(self, task: Task) -> dict[str, refine.Catalogue]:
        return {
            kind: _catalogue(self.weights, self._assets(kind), bool(self.library.names(kind)))
            for kind in task.kinds
        }

    def _deal(self, task: Task, slots: Slots, first: int) -> list[dict[str, refine.Catalogue]]:
        """What each scene of a batch picks from: users' own objects get equal shares of it."""
        catalogues = self._catalogues(task)
        rows = [dict(catalogues) for _ in range(BATCH)]
        rng = self.rng(f"{task.name} assets", first)
        for number, kind in enumerate(task.kinds):
            if (catalogue := catalogues[kind]).own:
                names = {assets[number].name for assets in self._suitable(task)}
                fit = [i for i, asset in enumerate(catalogue.assets) if asset.name in names]
                dealt = catalogue.only(fit).dealt(slots[f"shape_{number}"][:, :CODE_SIZE], rng)
                for row, one in zip(rows, dealt, strict=True):
                    row[kind] = one
        return rows

    def _sample(self, task: Task, rngs: list[np.random.Generator]) -> Slots:
        asked, model = self.asked or Request(task.name), task_models(self.weights, task.name).scene
        fixed: dict[str, Any] = {}
        if self.options.start == "home":
            fixed["gripper"] = features.gripper_slot(panda(), panda().home)
        if asked.part:
            fixed["part"] = features.part_slot(task, asked.part)
        if asked.initial is not None:
            fixed["initial"] = asked.initial
        known = {name: np.tile(value, (BATCH, 1)) for name, value in fixed.items()}
        allowed, start = task.allowed_goals(asked, self.options.goals), noise(rngs, model.size)
        if self.asked and len(allowed) > 1:
            chosen = model.sample(start, known, self._text())["goal"]
            goals = allowed[np.abs(chosen - allowed).argmin(1)]
        else:
            goals = np.array([rng.choice(allowed) for rng in rngs])
        return model.sample(start, known | {"goal": goals[:, None].astype(float)}, self._text())

    def _refine(
        self,
        task: Task,
        slots: Slots,
        catalogues: dict[str, refine.Catalogue],
        rng: np.random.Generator,
    ) -> tuple[World, Reason | None]:
        asked = self.asked or Request(task.name)
        world = refine.build_scene(
            task, asked, slots, catalogues, self.robot, self.snap, self.library
        )
        if not is_as_described(sized(world.assets), asked):
            return world, Reason.NOT_AS_DESCRIBED
        if self.options.start == "generated":
            if not (started := refine.with_start(world, slots["gripper"])):
                return world, Reason.UNREACHABLE
            world = started
        placed = self.furnish(world, rng)
        return (placed, None) if placed else (world, Reason.NO_ROOM)
