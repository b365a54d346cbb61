"""Training samples, read once from ARNOLD-format folders and then streamed from a scratch file."""

import hashlib
import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from dynscene_ext.agents.layers import Network
from dynscene_ext.agents.samples import Sample, grid_frame
from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.run import INDEX
from dynscene_ext.formats.arnold import download
from dynscene_ext.formats.arnold.samples import read_samples
from dynscene_ext.models.text import TextEncoder

_LOG = logging.getLogger(__name__)
_JITTER = np.array([(0.08, 0.08, 0.04, 0.3), (0.04, 0.04, 0.03, 0.15)])
"""For each phase, the most that a sample is shifted (metres) and turned (radians) in its grid."""


class _Stored(NamedTuple):
    sample: Sample
    """Without its cloud and words, which follow each other at `offset`."""
    offset: int
    shapes: tuple[tuple[int, ...], ...]


def training_files(folders: Iterable[Path]) -> list[Path]:
    """Each once, in an order that does not depend on that of the folders."""
    found: set[Path] = set()
    for folder in folders:
        if (folder / INDEX).exists():
            raise InputError(f"{folder} is a run; first `dynscene export` it with --format arnold.")
        found.update(path.resolve() for path in download.find(folder, "train").files)
    return sorted(found, key=lambda path: (path.name, path))


def check_readable(files: Sequence[Path]) -> None:
    """Raises InputError unless at least one is an episode."""
    for path in files:
        try:
            read_samples(path)
            return
        except InputError as error:
            fault = f"{path}, for one, since {error}"
    raise InputError(f"No episode can be read: {fault}.")


def fingerprint(files: Sequence[Path]) -> str:
    listing = [(path.name, path.stat().st_size) for path in files]
    return hashlib.sha256(repr(listing).encode()).hexdigest()[:16]


class Examples:
    def __init__(
        self, files: Sequence[Path], network: Network, encoder: TextEncoder, scratch: IO[bytes]
    ) -> None:
        self._scratch = scratch
        self._by_task: dict[str, list[list[_Stored]]] = defaultdict(list)
        self.skipped: dict[str, str] = {}
        """Why, for each file that could not be read. ARNOLD's own data holds a few."""
        for number, path in enumerate(files, 1):
            self._add(path, network, encoder)
            if not number % 500:
                _LOG.info("Read %d of %d episodes", number, len(files))

    @property
    def counts(self) -> dict[str, int]:
        return {task: len(episodes) for task, episodes in self._by_task.items()}

    def draw(self, count: int, rng: np.random.Generator) -> list[Sample]:
        """The phases take turns. Tasks are equally likely, and so are the episodes of each."""
        tasks, samples = list(self._by_task.values()), []
        for row in range(count):
            episodes = tasks[rng.integers(len(tasks))]
            *shift, heading = rng.uniform(-1, 1, 4) * _JITTER[row % 2]
            sample = self._load(episodes[rng.integers(len(episodes))][row % 2])
            samples.append(sample.moved(poses.pose(shift, poses.about(poses.Z, heading))))
        return samples

    def _add(self, path: Path, network: Network, encoder: TextEncoder) -> None:
        try:
            task, pairs = read_samples(path)
        except InputError as error:
            self.skipped[str(path)] = str(error)
            _LOG.warning("Skipped %s: %s.", path, error)
            return
        words, stored = encoder.tokens([pairs[0][0].instruction])[0][0].numpy(), []
        for observation, label in pairs:
            cloud = network.see(observation.images, grid_frame(observation))
            stored.append(self._store(Sample.of(observation, cloud, words, label)))
        self._by_task[task].append(stored)

    def _store(self, sample: Sample) -> _Stored:
        offset, nothing = self._scratch.tell(), np.empty(0)
        for values in (sample.cloud, sample.words):
            self._scratch.write(values.astype(np.float32).tobytes())
        shapes = sample.cloud.shape, sample.words.shape
        return _Stored(replace(sample, cloud=nothing, words=nothing), offset, shapes)

    def _load(self, stored: _Stored) -> Sample:
        self._scratch.seek(stored.offset)
        cloud, words = (self._read(shape) for shape in stored.shapes)
        return replace(stored.sample, cloud=cloud, words=words)

    def _read(self, shape: tuple[int, ...]) -> Array:
        return np.frombuffer(self._scratch.read(4 * int(np.prod(shape))), np.float32).reshape(shape)
