"""Scenes on a table, drawn from the scene model and refined."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Name, Reason, Request
from dynscene_ext.core.seeds import BATCH
from dynscene_ext.generation.table.cast import Cast, Casting
from dynscene_ext.generation.table.features import DRAWN_SLOTS, given_slots
from dynscene_ext.generation.table.layout import lay_out
from dynscene_ext.generation.table.requests import some_request
from dynscene_ext.generation.table.stock import Stock
from dynscene_ext.language.describe import describe
from dynscene_ext.language.names import phrase
from dynscene_ext.models.threads import one_thread
from dynscene_ext.models.weights import ModelFolder, table_models
from dynscene_ext.tasks import get_task
from dynscene_ext.tasks.table import PICK_OBJECT
from dynscene_ext.tasks.task import Goals
from dynscene_ext.world import naming
from dynscene_ext.world.library import LIBRARY
from dynscene_ext.world.own_assets import ROOM
from dynscene_ext.world.procedural.pieces import Rng
from dynscene_ext.world.procedural.rooms import TIDY
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.robots import size_of
from dynscene_ext.world.world import World

_LOG = logging.getLogger(__name__)


@dataclass(frozen=True)
class SceneMaker:
    """Makes a scene in two steps, between which its places are drawn."""

    stock: Stock
    robot: Robot
    clutter: int | None
    goals: Goals

    def cast(self, task: str, asked: Request | None, rng: Rng) -> tuple[Request, Cast]:
        """The request with its amount settled, and the objects. Raises InputError."""
        if asked:
            names = (naming.spelled_out(name, self.stock.nouns) for name in asked.names)
            asked = replace(asked, names=tuple(names))
            cast = Casting(asked, self.stock, self.robot, self.clutter).cast(rng)
        else:
            asked, cast = some_request(task, self.stock, self.robot, self.clutter, rng)
        goals = get_task(task).allowed_goals(asked, self.goals)
        if task == PICK_OBJECT.name:  # a lift that is left open suits the arm
            goals = goals[goals <= max(goals.min(), size_of(self.robot) * goals.max())]
        return replace(asked, value=float(rng.choice(goals))), cast

    def lay_out(
        self, asked: Request, cast: Cast, slots: Mapping[str, Array], rng: Rng
    ) -> tuple[World, Reason | None]:
        library = self.stock.library
        rooms = library.names(ROOM) or [
            name + TIDY for name in LIBRARY.room_names(self.stock.split)
        ]
        return lay_out(asked, cast, slots, self.robot, library, rooms, rng)


@dataclass(frozen=True)
class TableScenes:
    """One task's. `asked` is the reading of `instruction`."""

    maker: SceneMaker
    task: str
    weights: ModelFolder
    asked: Request | None
    instruction: str | None

    def check(self) -> None:
        """Raises InputError if no scene suits the request. Tells what the user's objects lack."""
        stock, (_, cast) = self.maker.stock, self._example
        for role in cast.roles if stock.own and self.asked else ():
            if role.name and not stock.lines(role.name)[0].is_own:
                said = phrase(Name(role.name.noun, role.name.traits))
                _LOG.warning("None of your objects is %s, so the catalogue's is used.", said)

    @cached_property
    def _example(self) -> tuple[Request, Cast]:
        return self.maker.cast(self.task, self.asked, np.random.default_rng(0))

    def batch(self, rngs: Mapping[int, Rng]) -> Iterator[tuple[World, str, Reason | None]]:
        """A scene, with its instruction and any fault, for each of these rows of a batch."""
        model, casts = table_models(self.weights, self.task).scene, {}
        start = np.zeros((BATCH, model.size))
        given = {
            n: np.zeros((BATCH, size)) for n, size in model.slots.items() if n not in DRAWN_SLOTS
        }
        for row, rng in rngs.items():
            start[row] = rng.standard_normal(model.size)
            try:
                asked, cast = casts[row] = self.maker.cast(self.task, self.asked, rng)
            except InputError:  # so few objects suit that this draw met none
                asked, cast = casts[row] = self._example
            other = cast.destination.asset if cast.destination else None
            for name, slot in given_slots(
                self.maker.robot, cast.roles[0].asset, other, asked.relation
            ).items():
                given[name][row] = slot
        with one_thread():
            slots = model.sample(start, given, None)
        for row, rng in rngs.items():
            drawn = {name: slots[name][row] for name in DRAWN_SLOTS}
            world, fault = self.maker.lay_out(*casts[row], drawn, rng)
            yield world, self.instruction or describe(casts[row][0], rng), fault
