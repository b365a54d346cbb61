"""An instruction for a scene that was made without one."""

import numpy as np

from dynscene_ext.core.records import Goal, Scene
from dynscene_ext.language.describe import describe
from dynscene_ext.tasks import get_task
from dynscene_ext.world.library import LIBRARY, Library
from dynscene_ext.world.traits import telling_traits, traits


def describe_scene(scene: Scene, rng: np.random.Generator, library: Library = LIBRARY) -> str:
    part = scene.part if scene.part in get_task(scene.task).parts else None
    things = [(library.asset(item.asset), item.size) for item in scene.objects]
    words = [word for word in traits(*things[0]) if word in telling_traits(things)[0]]
    return describe(Goal(scene.task, scene.goal, scene.initial, part), rng, words)
