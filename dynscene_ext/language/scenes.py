"""An instruction for a scene that was made without one."""

import numpy as np

from dynscene_ext.core.records import Request
from dynscene_ext.language.describe import describe
from dynscene_ext.tasks import task_of
from dynscene_ext.world.traits import sized, telling_traits, traits
from dynscene_ext.world.world import World


def describe_scene(world: World, rng: np.random.Generator) -> str:
    """A wording that is true of the world's current step."""
    task, step = task_of(world), world.step
    part = step.part if step.part in task.parts else None
    things = sized([world.things[key] for key in task.keys])
    words = [word for word in traits(*things[0]) if word in telling_traits(things)[0]]
    return describe(Request(task.name, step.goal, task.initial(world), part), rng, words)
