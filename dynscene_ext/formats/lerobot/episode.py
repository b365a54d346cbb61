"""One episode's table, short of the numbers that its place in a dataset gives it."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE, Recording
from dynscene_ext.core.records import Episode
from dynscene_ext.formats.dense import ACTION, IMAGES, STATE, Look, gripper_in_base, png
from dynscene_ext.formats.lerobot import stats
from dynscene_ext.tasks import get_task
from dynscene_ext.world.world import World

NOTE = b"dynscene"
"""The key, in a table's metadata, of what the dataset's own metadata is rebuilt from."""

_HOLD_KEPT = RATE // 2  # unless the label asks for more: they teach a policy to stand still
_IMAGE = pa.struct([("bytes", pa.binary()), ("path", pa.string())])


def write(
    path: Path,
    world: World,
    episode: Episode,
    recording: Recording,
    look: Look,
    fps: int,
    marks: dict[str, Any],
) -> None:
    """A frame's action is the joint target that is due at the next frame.

    `marks` holds the `fingerprint` and `imaging` by which a later export knows the episode.
    """
    stride, targets = RATE // fps, recording.plan.targets
    end = len(targets) if episode.step.manner.hold else recording.plan.arrivals[-1] + _HOLD_KEPT
    steps = np.arange(0, end, stride)
    joints, frames = recording.joints[steps], np.arange(len(steps))
    columns = {
        STATE: _vectors(world.robot.as_targets(joints)),
        ACTION: _vectors(targets.take(steps + stride, 0, mode="clip")),
        "gripper_pose": _vectors(gripper_in_base(world, recording, steps)),
        "task_state": get_task(episode.task).skill.state(world, recording)[steps].astype("f4"),
        "timestamp": (frames / fps).astype("f4"),
        "frame_index": frames.astype(np.int64),
    }
    streams, shape = defaultdict(list), {}
    colours: dict[str, stats.Colours] = defaultdict(stats.Colours)
    for step in steps:
        for view in look(step):
            key = IMAGES + view.camera.name
            streams[key].append({"bytes": png(view.rgb), "path": None})
            colours[key] += stats.Colours.of(view.rgb)
            shape[key] = view.rgb.shape
    columns |= {key: pa.array(stream, _IMAGE) for key, stream in streams.items()}
    note = {
        **marks,
        "episode": episode.overview(),
        "fps": fps,
        "shapes": shape,
        "colours": {key: value.to_json() for key, value in colours.items()},
    }
    pq.write_table(pa.table(columns, metadata={NOTE: json.dumps(note)}), path)


def _vectors(rows: Array) -> Any:
    return pa.FixedSizeListArray.from_arrays(rows.astype("f4").ravel(), rows.shape[1])
