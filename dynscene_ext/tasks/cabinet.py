"""Open or close one door of a cabinet. Fully open is 90 degrees."""

from dataclasses import replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.tasks.openable import Close, Open, Openable
from dynscene_ext.tasks.task import Crossed
from dynscene_ext.world.procedural.cabinets import DOOR_NAMES, SINGLE_DOOR
from dynscene_ext.world.world import World


class Door(Openable):
    def crossed(self, onto: World, origin: World, actions: Array) -> Crossed:
        """Actions carry over in door widths, and mirrored if the hinge is on the other side."""
        ratio = onto.part.anchor[1] / origin.part.anchor[1]
        actions = actions.copy()
        actions[:, [1, 4, 6]] *= np.sign(ratio)
        actions[3:, :2] *= abs(ratio)
        initial, change = self.initial(onto), origin.step.goal - self.initial(origin)
        return Crossed(onto.scene, initial, initial + change, actions)

    def after_grasp(self, world: World, grasp: Array, target: Array) -> Array:
        """An arc about the hinge, on which radius, bearing and height change evenly."""
        hinge, share = world.target_pose()[:2], np.linspace(0, 1, self.actions - 2)[1:]
        first, last = (complex(*(pose[:2] - hinge)) for pose in (grasp, target))
        radius = abs(first) + share * (abs(last) - abs(first))
        arc = radius * np.exp(1j * (np.angle(first) + share * np.angle(last / first)))
        height = grasp[2] + share * (target[2] - grasp[2])
        position = np.column_stack([hinge[0] + arc.real, hinge[1] + arc.imag, height])
        return poses.pose(position, poses.slerp(grasp[3:], target[3:], share))


OPEN_CABINET = Door(
    name="open_cabinet",
    skill=Open(),
    goal_range=(15, 100),
    train_goals=(25, 50, 100),
    novel_goal=75,
    kinds=("cabinet",),
    parts=DOOR_NAMES,
    unnamed_part=SINGLE_DOOR,
    actions=9,
    keyframes=(1, 2, 8),
)
CLOSE_CABINET = replace(
    OPEN_CABINET,
    name="close_cabinet",
    skill=Close(),
    goal_range=(0, 85),
    train_goals=(0, 50, 75),
    novel_goal=25,
)
