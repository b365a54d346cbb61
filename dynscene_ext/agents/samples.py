"""Observations and poses in the terms that every agent learns in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from dynscene_ext.agents import clouds
from dynscene_ext.core import poses
from dynscene_ext.core.observations import Observation
from dynscene_ext.core.poses import Array
from dynscene_ext.formats.arnold.labels import AHEAD
from dynscene_ext.world.robots import panda

STATE = 4
"""ARNOLD's low-dimensional input: gripper open, two fingers, phase."""
_HOME = np.array(panda().tool_pose(panda().home))


def grid_frame(observation: Observation) -> Array:
    """On the floor: ahead of the robot for the grasp, then under the gripper and facing its way."""
    base, gripper = observation.base, observation.gripper
    forward = poses.rotate(base[3:], poses.X)
    origin, way = base[:3] + AHEAD * forward, forward
    if observation.has_grasped:
        # A gripper that points down has no heading but the robot's.
        origin, way = gripper[:3], poses.rotate(gripper[3:], poses.Z) + 0.1 * forward
    return poses.pose((*origin[:2], base[2]), poses.about(poses.Z, np.arctan2(way[1], way[0])))


@dataclass(frozen=True, eq=False)
class Sample:
    """Everything is in the grid's frame."""

    cloud: Array
    words: Array
    """The text encoder's features, (L, width)."""
    state: Array
    gripper: Array
    label: Array

    @classmethod
    def of(
        cls, observation: Observation, cloud: Array, words: Array, label: Array | None = None
    ) -> Self:
        frame, phase = grid_frame(observation), float(observation.has_grasped)
        fingers = np.clip(panda().gripper.opening(observation.fingers), 0, 1)
        gripper = poses.relative(frame, observation.gripper)
        wanted = gripper if label is None else poses.relative(frame, label)
        return cls(cloud, words, np.array([1 - phase, *fingers, phase]), gripper, wanted)

    def moved(self, motion: Array) -> Self:
        gripper, label = poses.compose(motion, np.array([self.gripper, self.label]))
        return replace(self, cloud=clouds.moved(self.cloud, motion), gripper=gripper, label=label)


class Batch:
    """A rotation is a rotation vector: from the home pose for a grasp, then from the gripper."""

    def __init__(self, samples: Sequence[Sample], device: torch.device) -> None:
        def tensor(values: Array | list[Array]) -> Tensor:
            return torch.tensor(np.asarray(values), dtype=torch.float32, device=device)

        self.samples, self.clouds = samples, [sample.cloud for sample in samples]
        self.words = pad_sequence([tensor(sample.words) for sample in samples], batch_first=True)
        lengths = tensor(np.array([len(sample.words) for sample in samples]))
        self.has_word = torch.arange(self.words.shape[1], device=device) < lengths[:, None]

        states = np.array([sample.state for sample in samples])
        grippers = np.array([sample.gripper for sample in samples])
        labels = np.array([sample.label for sample in samples])
        self._unturned = np.where(states[:, -1:], grippers[:, 3:], _HOME[3:])
        axis = poses.axis_between(self._unturned, labels[:, 3:])
        self.state, self.gripper = tensor(states), tensor(grippers[:, :3])
        self.has_grasped = self.state[:, -1] > 0
        self.position = tensor(labels[:, :3])
        self.rotation = tensor(axis * poses.angle_between(self._unturned, labels[:, 3:])[:, None])

    def only(self, chosen: Tensor) -> Batch:
        return Batch([self.samples[row] for row in chosen.nonzero()[:, 0]], self.state.device)

    def poses(self, position: Tensor, rotation: Tensor) -> Array:
        """A network's answers as poses in the grid's frame."""
        vector = rotation.double().cpu().numpy() + 1e-20
        turn = poses.about(poses.normalize(vector), np.linalg.norm(vector, axis=1))
        return poses.pose(position.cpu().numpy(), poses.multiply(self._unturned, turn))
