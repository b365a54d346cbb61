"""Policies to score: the agent in a folder, or a user's own."""

import json
import pkgutil
import sys
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file

from dynscene_ext.agents.layers import Network
from dynscene_ext.agents.networks import NETWORKS
from dynscene_ext.agents.samples import Batch, Sample, grid_frame
from dynscene_ext.agents.settings import Size
from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.observations import Observation, Policy
from dynscene_ext.core.poses import Array
from dynscene_ext.core.stores import Store
from dynscene_ext.models.devices import best_device
from dynscene_ext.models.text import TextEncoder, load_encoder
from dynscene_ext.models.threads import one_thread

AGENTS = Store("agent", version=1, made_by="dynscene agent train --out")
WEIGHTS, EPISODES = "weights.safetensors", "episodes.json"


class Agent:
    """A trained agent. It is pickled to reach other processes, each of which loads it once."""

    def __init__(self, folder: Path | str) -> None:
        self._folder = Path(folder).absolute()
        AGENTS.read(self._folder)
        if not (self._folder / WEIGHTS).exists():
            raise InputError(f"{folder} is not fully trained; repeat its `dynscene agent train`.")
        self._written = (self._folder / WEIGHTS).stat().st_mtime_ns
        _load(self._folder, self._written)

    @property
    def tasks(self) -> tuple[str, ...]:
        """Those that it was trained on."""
        try:
            return tuple(json.loads((self._folder / EPISODES).read_bytes())["episodes"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"{self._folder / EPISODES} is damaged; give --task.") from error

    @torch.no_grad()
    def __call__(self, observation: Observation) -> Array:
        (network, encoder), frame = _load(self._folder, self._written), grid_frame(observation)
        with one_thread():
            words = encoder.tokens([observation.instruction])[0][0].numpy()
            sample = Sample.of(observation, network.see(observation.images, frame), words)
            batch = Batch([sample], best_device())
            return poses.compose(frame, batch.poses(*network.predict(batch))[0])


def import_policy(name: str) -> Policy:
    """From "module:name". The module may be in the working folder, as with `python -m`."""
    sys.path.append(str(Path.cwd()))
    _resolve(name)
    return _Imported(name)


@dataclass(frozen=True)
class _Imported:
    """Other processes import the policy in turn, so it need not pickle."""

    name: str

    def __call__(self, observation: Any) -> Array:
        return _resolve(self.name)(observation)

    def reset(self) -> None:
        if reset := getattr(_resolve(self.name), "reset", None):
            reset()


def _resolve(name: str) -> Policy:
    try:
        policy = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"Cannot import the policy {name!r} ({error}).") from error
    if not callable(policy):
        raise InputError(f"{name!r} is not a function; give the policy as MODULE:NAME.")
    return policy


@lru_cache(maxsize=2)
def _load(folder: Path, written: int) -> tuple[Network, TextEncoder]:
    settings = AGENTS.read(folder)["settings"]
    try:
        network = NETWORKS[settings["agent"]](Size(**settings["size"]), settings["text_width"])
        network.load_state_dict(load_file(folder / WEIGHTS))
        encoder = str(settings["text_encoder"])
    except (SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"The agent in {folder} is damaged ({error!r:.300}).") from error
    return network.eval().to(best_device()), load_encoder(encoder)
