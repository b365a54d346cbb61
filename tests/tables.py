"""Small scenes on a table, set by hand."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.records import Scene, Step, Thing
from dynscene_ext.generation.table import fitting
from dynscene_ext.generation.table.actions import try_choice
from dynscene_ext.generation.table.choices import View
from dynscene_ext.tasks import get_task
from dynscene_ext.training.teacher import geometric_costs, some_choice
from dynscene_ext.world import household, robots
from dynscene_ext.world.library import LIBRARY
from dynscene_ext.world.world import build_world

TOP = 0.7


def asset(kind, variant=0, color=None):
    return LIBRARY.asset(household.object_name(kind, variant, color))


def lying(key, item, x, y, heading=0.0, z=0.0):
    """As it usually rests, with its centre of mass over (x, y) of the base frame."""
    where = poses.pose((x, y, TOP + z), poses.about(poses.Z, heading))
    pose = poses.compose(where, fitting.usual_rest(item).pose)
    return Thing(key, item.name, item.size, poses.as_tuple(pose))


def on_table(*things, task="place_object", relation=None, to=None, goal=0.0, robot="panda"):
    """The first thing is the target, and the arm stands on the table."""
    arm, name = robots.shipped(robot), household.support_names("table")[0]
    table = Thing("table", name, (1.3, 1.4, TOP), poses.as_tuple(poses.on_floor(0.4, 0, 0)))
    grip = fitting.grip_for(LIBRARY.asset(things[0].asset), arm)
    scene = Scene(robot, (*things, table), (0, 0, TOP, 1, 0, 0, 0), arm.home, grip=grip)
    step = Step(task, get_task(task).skill.name, things[0].key, "body", goal, relation, to)
    return build_world(scene, steps=(step,))


def tried(world, **changes):
    """With the teacher's first choice."""
    view = View(world)
    choice = some_choice(view, np.random.default_rng(0))._replace(**changes)
    return try_choice(view, choice, geometric_costs(view))
