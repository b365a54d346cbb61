"""Small scenes made by hand, and ways to vary a world."""

from dataclasses import replace

from dynscene_ext.core import poses
from dynscene_ext.core.records import PANDA, Scene, Thing
from dynscene_ext.tasks import TASKS, build_world, skill_of
from dynscene_ext.world.library import LIBRARY


def initial(one):
    """The state that a world or an episode starts in."""
    return TASKS[one.step.task].skill.initial(one.scene, one.step)


def thing(key, asset, pose=poses.IDENTITY, **state):
    return Thing(key, asset, LIBRARY.asset(asset).size, poses.as_tuple(pose), **state)


def one_step(task, things, part, goal, robot=PANDA, base=poses.IDENTITY, room=None):
    scene = Scene(robot, tuple(things), poses.as_tuple(base), LIBRARY.robot(robot).home, room)
    return build_world(scene, steps=(TASKS[task].step(part, goal),))


def starting_at(world, state):
    return skill_of(world).starting_at(world, state)


def asking_for_another_part(world):
    other = next(part.name for part in world.handled.parts if part.name != world.step.part)
    return world.with_step(part=other, goal=100)


def with_target(world, **changes):
    """The world with other values in some fields of the body that is handled."""
    asset, *others = world.assets
    bodies = (replace(b, **changes) if b.name == world.target.name else b for b in asset.bodies)
    return replace(world, assets=(replace(asset, bodies=tuple(bodies)), *others))
