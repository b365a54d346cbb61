"""Agents that format version 1 wrote. They must give the same answers in every later release."""

import json
from pathlib import Path

import numpy as np
import pytest

from dynscene_ext.agents.networks import NETWORKS
from dynscene_ext.agents.policy import Agent
from dynscene_ext.core import poses
from dynscene_ext.core.observations import Image, Observation

STORED = Path(__file__).parents[1] / "fixtures" / "agents_v1"


def answers(agent):
    """For each phase, on a rippled surface seen from above."""
    row, column = np.indices((32, 32))
    rgb = np.dstack([8 * row, 8 * column, row * column // 4]).astype(np.uint8)
    depth = (0.7 + 0.1 * np.sin(row / 3) * np.cos(column / 5)).astype(np.float32)
    to_world = np.eye(4)
    to_world[:3, 3] = 0.503, 0.011, 1.002
    images, base = (Image(rgb, depth, to_world, 61.0),) * 5, poses.on_floor(0, 0, 0.1)
    gripper = poses.pose((0.45, 0.03, 0.4), poses.about(poses.Y, 2.0))
    seen = (
        Observation("lift it", phase, images, base, gripper, np.full(2, 0.03)) for phase in (0, 1)
    )
    return np.array([agent(observation) for observation in seen])


@pytest.mark.parametrize("kind", NETWORKS)
def test_a_stored_agent_answers_as_it_did(kind):
    expected = json.loads((STORED / "answers.json").read_bytes())[kind]
    assert answers(Agent(STORED / kind)) == pytest.approx(np.array(expected), abs=1e-3)
