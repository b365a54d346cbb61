"""Random numbers that depend on nothing but the seed, what they are for, and the attempt."""

import zlib
from collections.abc import Sequence

import numpy as np

from dynscene_ext.core.poses import Array

BATCH = 32
"""Attempts are sampled in fixed batches, since a network's rounding varies with the batch."""


def attempt_rng(seed: int, purpose: str, index: int) -> np.random.Generator:
    return np.random.default_rng([seed, zlib.crc32(purpose.encode()), index])


def derived_seed(seed: int, purpose: str) -> int:
    """One that shares no attempt with `seed`, nor with any seed that a user would type."""
    return int(attempt_rng(seed, purpose, 0).integers(2**62, 2**63))


def noise(rngs: Sequence[np.random.Generator], size: int) -> Array:
    """A row of standard normal numbers from each generator."""
    return np.array([rng.standard_normal(size) for rng in rngs])
