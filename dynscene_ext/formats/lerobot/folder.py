"""A dataset that grows by one data file for each episode.

The data files are the record of what has been exported, and `meta` is derived from them. So an
export that was killed at any point can go on.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from dynscene_ext.core.damage import is_remnant
from dynscene_ext.core.errors import DynSceneError, InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.formats.dense import IMAGES
from dynscene_ext.formats.lerobot import meta, stats
from dynscene_ext.formats.lerobot.episode import NOTE
from dynscene_ext.formats.lerobot.meta import Listing

_CHUNK = 1000
_NUMBERING = ("episode_index", "index", "task_index")


class Folder:
    """`scratch` is a folder on the same disk, where files are written before they are moved in.

    With `is_ours`, a file that cannot be read is known to be from an export.
    """

    def __init__(self, root: Path, scratch: Path, is_ours: bool = False) -> None:
        self._root, self._scratch = root, scratch
        self._listed = meta.listings(root)
        self._whole: set[int] = set()
        self._indices: dict[str, int] = {}
        self._imaging: dict[str, tuple[Path, dict[str, Any]]] = {}
        self._count = 0
        self._has_grown = False
        is_ours = is_ours or bool(self._listed)
        for path in sorted(root.glob("data/*/*.parquet")):
            self._find(path, is_ours)
        if (root / "meta").exists() and not (self._whole or is_ours):
            raise InputError(f"{root / 'meta'} is not from an export; export to another folder.")
        self._listed = {index: one for index, one in self._listed.items() if index < self._count}
        self._gaps = [index for index in range(self._count) if index not in self._whole]
        known = [listing for _, listing in sorted(self._listed.items())]
        self._frames, self._tasks = sum(one.length for one in known), _task_indices(known)

    @property
    def gaps(self) -> list[Path]:
        """The data files that are missing or damaged."""
        return [self._data(index) for index in self._gaps]

    def imaging(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        yield from self._imaging.values()

    def has(self, fingerprint: str) -> bool:
        """Reads the episode's whole file."""
        if (index := self._indices.get(fingerprint)) is None:
            return False
        try:
            meta.read_checked(self._data(index))
        except meta.UNREADABLE:
            self._gaps.append(index)
            return False
        return True

    def add(self, written: Path) -> None:
        """Move in a table that `write` has made, in place of its damaged copy if it has one."""
        table = pq.read_table(written)
        listing = _listing(json.loads(table.schema.metadata[NOTE]), len(table))
        task = self._tasks.setdefault(listing.instruction, len(self._tasks))
        own = (i for i in self._gaps if i in self._listed and self._listed[i][:2] == listing[:2])
        unclaimed = (index for index in self._gaps if index not in self._listed)
        index = next(own, next(unclaimed, self._count))
        self._has_grown = True
        if index == self._count:
            self._put(self._data(index), _numbered(table, index, self._frames, task))
            self._count, self._frames = self._count + 1, self._frames + len(table)
        else:
            first = sum(one.length for at, one in self._listed.items() if at < index)
            self._put(self._data(index), _numbered(table, index, first, task))
            self._gaps.remove(index)
        self._listed[index] = listing
        written.unlink()

    def describe(self) -> None:
        """Bring `meta` up to date, unless there is a gap. Its `info.json` comes last."""
        if self._gaps or not self._count:
            return
        episodes = [self._listed[index] for index in range(self._count)]
        if not self._has_grown and meta.describes(self._root, episodes):
            return
        numbers: dict[str, list[Array]] = defaultdict(list)
        colours: dict[str, stats.Colours] = defaultdict(stats.Colours)
        tasks, frames = _task_indices(episodes), 0
        for file, first in enumerate(range(0, self._count, _CHUNK)):
            rows = []
            for index, episode in enumerate(episodes[first : first + _CHUNK], first):
                place = index, frames, tasks[episode.instruction]
                note, own_numbers, own_colours = self._in_place(*place)
                rows.append(_row(index, file, note, own_numbers, own_colours))
                frames += episode.length
                for key, values in own_numbers.items():
                    numbers[key].append(values)
                for key, counted in own_colours.items():
                    colours[key] += counted
            self._put(self._root / "meta/episodes" / _file(file), pa.Table.from_pylist(rows))
        self._put(self._root / meta.TASKS, meta.task_table(list(tasks)))
        whole = {key: np.vstack(parts) for key, parts in numbers.items()}
        self._put(self._root / meta.STATS, _stats(whole, colours))
        self._put(self._root / meta.INFO, meta.info(self._root, whole, note, _CHUNK))

    def _find(self, path: Path, is_ours: bool) -> None:
        foreign = InputError(f"{path} is not from an export; export to another folder.")
        if not (name := re.search(r"chunk-(\d{3,4})/file-(\d{3})\.parquet$", path.as_posix())):
            raise foreign
        index = int(name[1]) * _CHUNK + int(name[2])
        self._count = max(self._count, index + 1)
        try:
            footer = pq.read_metadata(path)
        except meta.UNREADABLE:
            if is_ours or is_remnant(path, b"PAR1"):
                return
            raise foreign from None
        if NOTE not in (footer.metadata or {}):
            raise foreign
        try:
            note = json.loads(footer.metadata[NOTE])
            self._listed[index], imaging = _listing(note, footer.num_rows), _imaging(note)
        except meta.UNREADABLE:
            return
        self._whole.add(index)
        self._indices[note["fingerprint"]] = index
        self._imaging.setdefault(repr(imaging), (path, imaging))

    def _in_place(self, *place: int) -> _Contents:
        """An episode is numbered again if a gap before it was filled otherwise than expected."""
        path = self._data(place[0])
        try:
            contents = _contents(path)
            if tuple(contents[1][name].item(0) for name in _NUMBERING) == place:
                return contents
            table = meta.read_checked(path).drop_columns(_NUMBERING)
        except meta.UNREADABLE as error:
            raise DynSceneError(f"{path} is damaged; export its run again.") from error
        self._put(path, _numbered(table, *place))
        return _contents(path)

    def _data(self, index: int) -> Path:
        return self._root / "data" / _file(index)

    def _put(self, path: Path, content: Any) -> None:
        """Not written in place: LeRobot loads every table in a folder, also a hidden half."""
        scratch = self._scratch / path.name
        if isinstance(content, pa.Table):
            pq.write_table(content, scratch, write_page_checksum=True)
        else:
            scratch.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.replace(path)


type _Contents = tuple[dict[str, Any], dict[str, Array], dict[str, stats.Colours]]


def _file(number: int) -> str:
    return meta.FILE.format(chunk_index=number // _CHUNK, file_index=number % _CHUNK)


def _listing(note: dict[str, Any], length: int) -> Listing:
    return Listing(note["episode"]["id"], note["episode"]["instruction"], length)


def _imaging(note: dict[str, Any]) -> dict[str, Any]:
    """Older files do not tell where their cameras stood."""
    height, width, _ = next(iter(note["shapes"].values()))
    names = [key.removeprefix(IMAGES) for key in note["shapes"]]
    told = {"camera names": names, "resolution": [width, height], "fps": note["fps"]}
    return told | {"robot": meta.robot_of(note)} | note.get("imaging", {})


def _task_indices(episodes: list[Listing]) -> dict[str, int]:
    texts = dict.fromkeys(episode.instruction for episode in episodes)
    return {text: number for number, text in enumerate(texts)}


def _numbered(table: Any, index: int, first_frame: int, task: int) -> Any:
    length = len(table)
    columns = np.full(length, index), first_frame + np.arange(length), np.full(length, task)
    for name, values in zip(_NUMBERING, columns, strict=True):
        table = table.append_column(name, pa.array(values, pa.int64()))
    return table


def _contents(path: Path) -> _Contents:
    """All but the images themselves. Numbers are (frames, D)."""
    with pq.ParquetFile(path) as file:
        note = json.loads(file.schema_arrow.metadata[NOTE])
        table = file.read([name for name in file.schema_arrow.names if name not in note["shapes"]])
    numbers = {
        name: np.vstack(column.to_numpy(zero_copy_only=False))
        for name, column in zip(table.column_names, table.columns, strict=True)
    }
    colours = {
        key: stats.Colours(frames, np.array(counts))
        for key, (frames, counts) in note["colours"].items()
    }
    return note, numbers, colours


def _stats(numbers: dict[str, Array], colours: dict[str, stats.Colours]) -> dict[str, stats.Stats]:
    of_images = {key: counted.stats() for key, counted in colours.items()}
    return {key: stats.of_rows(values) for key, values in numbers.items()} | of_images


def _row(
    index: int,
    file: int,
    note: dict[str, Any],
    numbers: dict[str, Array],
    colours: dict[str, stats.Colours],
) -> dict[str, Any]:
    """An episode's line in `meta/episodes`, in that folder's file number `file`."""
    episode, frames = note["episode"], numbers["index"].ravel().tolist()
    return {
        "episode_index": index,
        "tasks": [episode["instruction"]],
        "length": len(frames),
        "dataset_from_index": frames[0],
        "dataset_to_index": frames[-1] + 1,
        "data/chunk_index": index // _CHUNK,
        "data/file_index": index % _CHUNK,
        "meta/episodes/chunk_index": file // _CHUNK,
        "meta/episodes/file_index": file % _CHUNK,
        **{f"dynscene/{key}": episode[key] for key in ("id", "task", "source")},
        "dynscene/goal": float(episode["goal"]),
        **{
            f"stats/{key}/{name}": value
            for key, named in _stats(numbers, colours).items()
            for name, value in named.items()
        },
    }
