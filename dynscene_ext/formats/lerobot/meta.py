"""A dataset's `meta` folder, which is derived from its data files."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import PANDA
from dynscene_ext.formats.dense import ACTION, STATE

INFO, STATS, TASKS = "meta/info.json", "meta/stats.json", "meta/tasks.parquet"
FILE = "chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
UNREADABLE = (OSError, ValueError, KeyError, TypeError, pa.ArrowException)

_LISTED = ["episode_index", "dynscene/id", "tasks", "length"]
_DERIVED = ("fps", "total_episodes", "total_frames", "total_tasks", "features")
# LeRobot reads the tasks with pandas, and expects their text as the index.
_TEXT_AS_INDEX = {
    "index_columns": ["task"],
    "column_indexes": [],
    "columns": [
        {"name": name, "field_name": name, "pandas_type": kind, "numpy_type": dtype, "metadata": {}}
        for name, kind, dtype in (("task_index", "int64", "int64"), ("task", "unicode", "object"))
    ],
}


class Listing(NamedTuple):
    """What both a data file and its row in `meta/episodes` say."""

    id: str
    instruction: str
    length: int


def listings(root: Path) -> dict[int, Listing]:
    """By episode index, from the rows that can be read."""
    found = {}
    for path in root.glob("meta/episodes/*/*.parquet"):
        with suppress(*UNREADABLE):
            for row in read_checked(path).select(_LISTED).to_pylist():
                index, name, (instruction, *_), length = row.values()
                found[index] = Listing(name, instruction, length)
    return found


def read_checked(path: Path) -> Any:
    with pq.ParquetFile(path, page_checksum_verification=True) as file:
        return file.read()


def describes(root: Path, episodes: list[Listing]) -> bool:
    """Whether every file of `meta` can be read, and is up to date."""
    try:
        info = json.loads((root / INFO).read_bytes())
        json.loads((root / STATS).read_bytes())
        read_checked(root / TASKS)
        totals = info["total_episodes"], info["total_frames"]
    except UNREADABLE:
        return False
    frames = sum(episode.length for episode in episodes)
    return totals == (len(episodes), frames) and listings(root) == dict(enumerate(episodes))


def task_table(instructions: list[str]) -> Any:
    tasks = {"task_index": list(range(len(instructions))), "task": instructions}
    return pa.table(tasks, metadata={"pandas": json.dumps(_TEXT_AS_INDEX)})


def info(
    root: Path, numbers: dict[str, Array], note: dict[str, Any], chunk_size: int
) -> dict[str, Any]:
    """For these columns of all frames. What a user changed in the present file is kept."""
    joints = [*(f"joint_{number}" for number in range(1, numbers[ACTION].shape[1])), "finger"]
    names = {STATE: joints, ACTION: joints, "gripper_pose": ["x", "y", "z", "qw", "qx", "qy", "qz"]}
    features = {
        key: {"dtype": str(values.dtype), "shape": values.shape[1:], "names": names.get(key)}
        for key, values in numbers.items()
    } | {
        key: {"dtype": "image", "shape": shape, "names": ["height", "width", "channels"]}
        for key, shape in note["shapes"].items()
    }
    episodes = int(numbers["episode_index"].max()) + 1
    return {
        "codebase_version": "v3.0",
        "robot_type": robot_of(note),
        "fps": note["fps"],
        "total_episodes": episodes,
        "total_frames": len(numbers["index"]),
        "total_tasks": int(numbers["task_index"].max()) + 1,
        "chunks_size": chunk_size,
        "splits": _one_split(episodes),
        "data_path": f"data/{FILE}",
        "video_path": None,
        "features": features,
    } | _to_keep(root)


def robot_of(note: dict[str, Any]) -> str:
    """Files from before there were other arms name none."""
    return note["episode"].get("robot", PANDA)


def _to_keep(root: Path) -> dict[str, Any]:
    try:
        stored = {**json.loads((root / INFO).read_text(encoding="utf-8-sig"))}
    except UNREADABLE:
        return {}
    if stored.get("splits") == _one_split(stored.get("total_episodes")):
        del stored["splits"]
    return {key: value for key, value in stored.items() if key not in _DERIVED}


def _one_split(episodes: object) -> dict[str, str]:
    return {"train": f"0:{episodes}"}
