"""Reads what earlier formats of the run folder stored. Stored lines and recordings never change.

Version 1 had one task, on the first object, in the scene; its robot was the Panda.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Contacts
from dynscene_ext.core.records import PANDA, Episode, Manner, Step, Thing, short_hash

_TASKS = {
    "pickup_object": ("pick", "bottle"),
    "reorient_object": ("reorient", "bottle"),
    "open_drawer": ("open", "chest"),
    "close_drawer": ("close", "chest"),
    "open_cabinet": ("open", "cabinet"),
    "close_cabinet": ("close", "cabinet"),
    "pour_water": ("pour", "cup"),
    "transfer_water": ("pour", "cup", "beaker"),
}
"""Version 1's tasks: the skill, then the key of each object."""
_GROUPS = ("a finger", "the target", "another body", "the arm")
_FLAGGED = np.array([(0, 1), (0, 2), (2, 3), (3, 3)], np.uint8)
"""The groups that each of version 1's four contact flags was about."""


def upgrade_settings(settings: dict[str, Any]) -> dict[str, Any]:
    return {"robot": PANDA} | settings if settings.get("source") == "generated" else settings


def read_episode(line: dict[str, Any]) -> Episode:
    """A line of any version. A run that was resumed holds several."""
    if "steps" in line:
        return Episode.from_json(line)
    old = {"fill": 0.0} | line["scene"]
    episode = Episode.from_json(line | _scene_and_steps(old))
    actions = episode.actions.tolist()
    former = {
        episode.digest: short_hash([old, actions]),
        episode.fingerprint: short_hash(line | {"scene": old, "actions": actions}),
    }
    return replace(episode, former=former)


def read_recording(arrays: Mapping[str, Array]) -> dict[str, Array]:
    """The arrays of any version, under today's names."""
    if "contacts" not in arrays:
        return dict(arrays)
    steps, flags = np.nonzero(arrays["contacts"].T)
    unknown = np.full(len(steps), np.nan, np.float32)
    contacts = Contacts(_GROUPS, steps.astype(np.int32), _FLAGGED[flags], unknown)
    added = {f"contact_{name}": np.asarray(item) for name, item in vars(contacts).items()}
    if "water_shares" in arrays:
        added["water_cups"] = arrays["poses"][:, : arrays["water_shares"].shape[1]]
    return {**arrays, **added, "splits": np.empty(0, int)}


def _scene_and_steps(old: dict[str, Any]) -> dict[str, Any]:
    skill, *keys = _TASKS[old["task"]]
    handled, *others = (Thing(key, **item) for key, item in zip(keys, old["objects"], strict=True))
    handled = replace(handled, fill=old["fill"])
    if old["initial"] and skill == "reorient":
        handled = replace(handled, lying=True)
    elif old["initial"]:
        handled = replace(handled, opened=((old["part"], old["initial"]),))
    relation, destination = ("in", keys[1]) if others else (None, None)
    manner = Manner(**old.get("manner", {}))
    step = Step(
        old["task"], skill, handled.key, old["part"], old["goal"], relation, destination, manner
    )
    scene = {name: old[name] for name in ("base", "start", "room")}
    things = [vars(thing) for thing in (handled, *others)]
    return {"scene": scene | {"robot": PANDA, "things": things}, "steps": [step.to_json()]}
