"""Things to put in a robot's way."""

from dataclasses import replace

from dynscene_ext.core import poses
from dynscene_ext.world.model import Body, Inertia, Shape


def furnished(world, *bodies):
    return replace(world, room=replace(world.room, bodies=(*world.room.bodies, *bodies)))


def block(position, side=0.06, free=False):
    shape = Shape("box", (side,) * 3, friction=0.5)
    inertia = Inertia.of_box(0.2, (0, 0, 0), shape.size) if free else None
    return Body("block", (shape,), tuple(poses.pose(position)), free=free, inertia=inertia)
