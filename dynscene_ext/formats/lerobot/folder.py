"""A dataset that grows by one data file for each episode.

The data files are the record of what has been exported, and `meta` is derived from them. So an
export that was killed at any point can go on.
"""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.formats.lerobot import stats
from dynscene_ext.formats.lerobot.episode import NAMES, NOTE

_CHUNK = 1000
_FILE = "chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
_INFO, _STATS, _TASKS = "meta/info.json", "meta/stats.json", "meta/tasks.parquet"
# LeRobot reads the tasks with pandas, and expects their text as the index.
_TEXT_AS_INDEX = {
    "index_columns": ["task"],
    "column_indexes": [],
    "columns": [
        {"name": name, "field_name": name, "pandas_type": kind, "numpy_type": dtype, "metadata": {}}
        for name, kind, dtype in (("task_index", "int64", "int64"), ("task", "unicode", "object"))
    ],
}


class Folder:
    """`scratch` is a folder on the same disk, where files are written before they are moved in."""

    def __init__(self, root: Path, scratch: Path) -> None:
        self._root, self._scratch = root, scratch
        self.fingerprints: set[str] = set()
        self._tasks: dict[str, int] = {}
        self._episodes = self._frames = 0
        self._has_grown = False
        self._streams: dict[str, Any] = {}
        for path in sorted(root.glob("data/*/*.parquet"), key=lambda path: (len(str(path)), path)):
            note, length = _footer(path)
            if path != self._data(self._episodes):
                missing = self._data(self._episodes)
                raise InputError(f"{missing} is missing; export to another folder.")
            self._count(note, length)
        if not self._episodes and (root / "meta").exists():
            raise InputError(f"{root / 'meta'} is not from an export; export to another folder.")

    def add(self, written: Path) -> None:
        """Number the frames of a table that `write` has made, and move it in."""
        table = pq.read_table(written)
        note, length = json.loads(table.schema.metadata[NOTE]), len(table)
        if self._episodes and _streams(note) != self._streams:
            raise InputError(f"{self._root} holds other camera streams; export to another folder.")
        task = self._tasks.get(note["episode"]["instruction"], len(self._tasks))
        for name, values in (
            ("episode_index", np.full(length, self._episodes)),
            ("index", self._frames + np.arange(length)),
            ("task_index", np.full(length, task)),
        ):
            table = table.append_column(name, pa.array(values, pa.int64()))
        self._has_grown = True
        self._put(self._data(self._episodes), table)
        self._count(note, length)
        written.unlink()

    def describe(self) -> None:
        """Bring `meta` up to date. Its `info.json` comes last, and shows that it is."""
        if not self._episodes or (self._is_described() and not self._has_grown):
            return
        numbers: dict[str, list[Array]] = defaultdict(list)
        colours: dict[str, stats.Colours] = defaultdict(stats.Colours)
        for file, first in enumerate(range(0, self._episodes, _CHUNK)):
            rows = []
            for index in range(first, min(first + _CHUNK, self._episodes)):
                note, own_numbers, own_colours = _contents(self._data(index))
                rows.append(_row(index, file, note, own_numbers, own_colours))
                for key, values in own_numbers.items():
                    numbers[key].append(values)
                for key, counted in own_colours.items():
                    colours[key] += counted
            self._put(self._root / "meta/episodes" / _file(file), pa.Table.from_pylist(rows))
        tasks = {"task_index": list(self._tasks.values()), "task": list(self._tasks)}
        as_pandas = {"pandas": json.dumps(_TEXT_AS_INDEX)}
        self._put(self._root / _TASKS, pa.table(tasks, metadata=as_pandas))
        whole = {key: np.vstack(parts) for key, parts in numbers.items()}
        self._put(self._root / _STATS, _stats(whole, colours))
        self._put(self._root / _INFO, self._info(whole))

    def _is_described(self) -> bool:
        try:
            described = json.loads((self._root / _INFO).read_bytes())["total_episodes"]
        except FileNotFoundError, ValueError, KeyError, TypeError:
            return False
        parts = (_STATS, _TASKS, f"meta/episodes/{_file(0)}")
        return described == self._episodes and all((self._root / part).exists() for part in parts)

    def _info(self, numbers: dict[str, Array]) -> dict[str, Any]:
        features = {
            key: {"dtype": str(values.dtype), "shape": values.shape[1:], "names": NAMES.get(key)}
            for key, values in numbers.items()
        } | {
            key: {"dtype": "image", "shape": shape, "names": ["height", "width", "channels"]}
            for key, shape in self._streams["shapes"].items()
        }
        return {
            "codebase_version": "v3.0",
            "robot_type": "panda",
            "fps": self._streams["fps"],
            "total_episodes": self._episodes,
            "total_frames": self._frames,
            "total_tasks": len(self._tasks),
            "chunks_size": _CHUNK,
            "splits": {"train": f"0:{self._episodes}"},
            "data_path": f"data/{_FILE}",
            "video_path": None,
            "features": features,
        }

    def _count(self, note: dict[str, Any], length: int) -> None:
        self.fingerprints.add(note["fingerprint"])
        self._streams = _streams(note)
        self._tasks.setdefault(note["episode"]["instruction"], len(self._tasks))
        self._episodes, self._frames = self._episodes + 1, self._frames + length

    def _data(self, index: int) -> Path:
        return self._root / "data" / _file(index)

    def _put(self, path: Path, content: Any) -> None:
        """Not written in place: LeRobot loads every table in a folder, also a hidden half."""
        scratch = self._scratch / path.name
        if isinstance(content, pa.Table):
            pq.write_table(content, scratch)
        else:
            scratch.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.replace(path)


def _file(number: int) -> str:
    return _FILE.format(chunk_index=number // _CHUNK, file_index=number % _CHUNK)


def _streams(note: dict[str, Any]) -> dict[str, Any]:
    return {key: note[key] for key in ("fps", "shapes")}


def _footer(path: Path) -> tuple[dict[str, Any], int]:
    try:
        footer = pq.read_metadata(path)
        return json.loads(footer.metadata[NOTE]), footer.num_rows
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{path} is damaged or not from an export; export to another folder."
        ) from error


def _contents(path: Path) -> tuple[dict[str, Any], dict[str, Array], dict[str, stats.Colours]]:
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
