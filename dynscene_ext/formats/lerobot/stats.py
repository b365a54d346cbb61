"""The statistics by which LeRobot's policies normalise their inputs and outputs."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from dynscene_ext.core.poses import Array

Stats = dict[str, list[Any]]

_PERCENTILES = (1, 10, 50, 90, 99)
_LEVELS = np.arange(256) / 255


def of_rows(rows: Array) -> Stats:
    """For each column of (N, D)."""
    rows = rows.astype(float)
    moments = rows.min(0), rows.max(0), rows.mean(0), rows.std(0)
    return _named([*moments, *np.percentile(rows, _PERCENTILES, axis=0)], len(rows))


@dataclass(frozen=True)
class Colours:
    """How often each level occurs in each channel, which adds up over frames and episodes."""

    frames: int = 0
    counts: Array = field(default_factory=lambda: np.zeros((3, 256), np.int64))

    @classmethod
    def of(cls, rgb: Array) -> Self:
        channels = rgb.reshape(-1, 3).T
        return cls(1, np.array([np.bincount(channel, minlength=256) for channel in channels]))

    def __add__(self, other: Colours) -> Colours:
        return Colours(self.frames + other.frames, self.counts + other.counts)

    def to_json(self) -> list[Any]:
        return [self.frames, self.counts.tolist()]

    def stats(self) -> Stats:
        """For each channel on a scale of 0 to 1, shaped (3, 1, 1)."""
        shares = self.counts / self.counts.sum(1, keepdims=True)
        mean, seen = shares @ _LEVELS, self.counts > 0
        std = np.sqrt((shares * (_LEVELS - mean[:, None]) ** 2).sum(1))
        low, high = _LEVELS[seen.argmax(1)], _LEVELS[::-1][seen[:, ::-1].argmax(1)]
        ranks = [_LEVELS[(shares.cumsum(1) >= rank / 100).argmax(1)] for rank in _PERCENTILES]
        values = low, high, mean, std, *ranks
        return _named([value.reshape(3, 1, 1) for value in values], self.frames)


def _named(values: list[Array], count: int) -> Stats:
    names = ["min", "max", "mean", "std", *(f"q{rank:02d}" for rank in _PERCENTILES)]
    named = {name: value.tolist() for name, value in zip(names, values, strict=True)}
    return named | {"count": [count]}
