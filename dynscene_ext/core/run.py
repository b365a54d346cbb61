"""The run folder: the only stored state. `docs/formats.md` describes its files."""

import io
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np

from dynscene_ext.core import migrations
from dynscene_ext.core.errors import DamagedFile
from dynscene_ext.core.files import atomic, sync
from dynscene_ext.core.lines import append_line, end_last_line, read_lines
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Contacts, Plan, Recording, Water
from dynscene_ext.core.records import Episode
from dynscene_ext.core.stores import Store

RUNS = Store(
    "run", version=3, made_by="dynscene generate --out", upgrade=migrations.upgrade_settings
)
INDEX = "episodes.jsonl"


class Run:
    """Reads a run folder, also while it is being written."""

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder)
        self.manifest = RUNS.read(self.folder)

    @property
    def assets(self) -> Path:
        """The folder for `world.library.StoredLibrary`."""
        return self.folder / "assets"

    @property
    def index(self) -> Path:
        return self.folder / INDEX

    def episodes(self) -> Iterator[Episode]:
        """Every attempt, in the index's order. Of lines with one id, only the first counts.

        A last line cut off by a crash is no attempt.
        """
        seen = defaultdict[str, set[int]](set)
        for episode in read_lines(self.index, migrations.read_episode):
            if episode.index not in seen[episode.task]:
                seen[episode.task].add(episode.index)
                yield episode

    def recording(self, episode: Episode) -> Recording:
        """Only for an episode whose verdict names an engine. Raises DamagedFile."""
        path = self.recording_path(episode)
        try:
            with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
                return _decode_recording(episode, migrations.read_recording({**arrays}))
        except Exception as error:  # a garbled header can raise any kind
            raise DamagedFile.at(path, error) from error

    def recording_path(self, episode: Episode) -> Path:
        return self.folder / "recordings" / f"{Path(episode.id).name}.npz"

    def has_recording(self, episode: Episode) -> bool:
        """Reads only the file's end, which shows whether it was emptied or cut short."""
        return zipfile.is_zipfile(self.recording_path(episode))

    def write_recording(self, episode: Episode, recording: Recording, durable: bool = True) -> Path:
        path = self.recording_path(episode)
        with atomic(path, durable) as scratch:
            scratch.write_bytes(encode_recording(episode, recording))
        return path

    def append(self, episode: Episode, recording: Recording | None) -> None:
        """Store one attempt. Its line in the index comes last, and is what makes it exist."""
        if recording:
            self.write_recording(episode, recording)
        append_line(self.index, episode.to_json())
        sync([self.index])

    def drop_unfinished(self) -> None:
        """Remove a last line that a killed writer cut off."""
        end_last_line(self.index)


def encode_recording(episode: Episode, recording: Recording) -> bytes:
    arrays = vars(recording) | vars(recording.plan) | {"digest": episode.digest}
    del arrays["plan"], arrays["water"], arrays["contacts"]
    for prefix, part in {"contact": recording.contacts, "water": recording.water}.items():
        arrays |= {f"{prefix}_{name}": item for name, item in vars(part).items()} if part else {}
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **arrays | {"splits": np.array(arrays["splits"], int)})
    return file.getvalue()


def _decode_recording(episode: Episode, arrays: dict[str, Array]) -> Recording:
    if "digest" in arrays and str(arrays["digest"]) != episode.digest:
        raise ValueError("it shows another scene or other actions")
    bodies, *rows = (arrays[f"contact_{name}"] for name in ("bodies", "steps", "pairs", "forces"))
    water = None
    if "water_shares" in arrays:
        shares, steps, particles = (arrays[f"water_{n}"] for n in ("shares", "steps", "particles"))
        water = Water(shares, steps, particles, float(arrays["water_radius"]), arrays["water_cups"])
    return Recording(
        str(arrays["engine"]),
        Plan(arrays["targets"], arrays["arrivals"], tuple(arrays["splits"].tolist())),
        arrays["times"],
        arrays["joints"],
        arrays["poses"],
        Contacts(tuple(bodies.tolist()), *rows),
        float(arrays["overlap"]),
        water,
    )


@dataclass
class Summary:
    """Counts of attempts by task and of rejections by reason."""

    attempted: Counter[str] = field(default_factory=Counter)
    verified: Counter[str] = field(default_factory=Counter)
    rejected: Counter[str] = field(default_factory=Counter)
    reasons: dict[str, Counter[str]] = field(default_factory=dict)
    """`rejected`, for each task that has a rejection."""
    given_up: set[str] = field(default_factory=set, compare=False)
    """Tasks that were stopped early for yielding nothing. A run folder does not store this."""
    imported: Counter[str] = field(default_factory=Counter)
    """By task. These are not attempts."""
    damaged: dict[str, str] = field(default_factory=dict)
    """What is wrong, by the id of each attempt that was found to lack a file."""

    @classmethod
    def of(cls, episodes: Iterable[Episode]) -> Self:
        summary = cls()
        for episode in episodes:
            summary.add(episode)
        return summary

    def add(self, episode: Episode) -> None:
        if episode.origin:
            self.imported[episode.task] += 1
            return
        self.attempted[episode.task] += 1
        if reason := episode.verdict.reason:
            self.rejected[reason.value] += 1
            self.reasons.setdefault(episode.task, Counter())[reason.value] += 1
        else:
            self.verified[episode.task] += 1

    def commonest_reasons(self, task: str) -> str:
        """Such as "unreachable 150, arm_collision 50"."""
        commonest = self.reasons.get(task, Counter()).most_common(3)
        return ", ".join(f"{reason} {count}" for reason, count in commonest)

    def to_json(self) -> dict[str, Any]:
        return {
            "attempted": self.attempted.total(),
            "verified": self.verified.total(),
            "rejected": dict(self.rejected.most_common()),
            "tasks": {
                task: {"attempted": count, "verified": self.verified[task]}
                for task, count in self.attempted.items()
            },
            **({"imported": dict(self.imported)} if self.imported else {}),
            **({"damaged": self.damaged} if self.damaged else {}),
        }
