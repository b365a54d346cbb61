"""A model folder: `model.json`, the shape coder, and one safetensors file for each task."""

import hashlib
import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.files import atomic
from dynscene_ext.core.paths import DATA
from dynscene_ext.core.stores import Store
from dynscene_ext.models.action_model import ActionModel, VectorModel
from dynscene_ext.models.devices import best_device
from dynscene_ext.models.scene_model import SceneModel
from dynscene_ext.models.shape_code import ShapeCoder

MODELS = Store("model", version=1, made_by="dynscene train --out")
SHIPPED = DATA / "model"
TABLE = "table"
"""The subfolder for tasks on a table."""
_SHAPES = "shape_coder"
_ANYWHERE = {"folder": None}


class Layouts(nn.Module):
    """Where object and base stood in each training scene (x, y, x, y), and in which room."""

    positions: Tensor
    room_of: Tensor

    def __init__(self, count: int, rooms: list[str]) -> None:
        super().__init__()
        self.config = {"count": count, "rooms": rooms}
        self.rooms = rooms
        self.register_buffer("positions", torch.zeros(count, 4))
        self.register_buffer("room_of", torch.zeros(count, dtype=torch.int32))


@dataclass(frozen=True)
class TaskModels:
    scene: SceneModel
    action: ActionModel
    layouts: Layouts


@dataclass(frozen=True)
class TableModels:
    scene: SceneModel
    choice: VectorModel


_CLASSES = {
    "scene": SceneModel,
    "action": ActionModel,
    "choice": VectorModel,
    "layouts": Layouts,
    _SHAPES: ShapeCoder,
}


class ModelFolder:
    """Equal to another with the same weights, so that no cache outlives a retraining."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = Path(folder or SHIPPED)
        self.text_encoder = str(MODELS.read(self.folder)["settings"].get("text_encoder"))
        self.digest, self.table_digest = _digest(self.folder), _digest(self.folder / TABLE)
        """A run stores those of the weights that it uses: for the floor, and for a table."""

    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ModelFolder) and vars(self) | _ANYWHERE == vars(other) | _ANYWHERE

    def has(self, name: str = _SHAPES) -> bool:
        return self._path(name).exists()

    def task(self, name: str) -> TaskModels:
        return TaskModels(**self._load(name))

    def table_task(self, name: str) -> TableModels:
        return TableModels(**self._load(f"{TABLE}/{name}"))

    def shape_coder(self) -> ShapeCoder:
        return self._load(_SHAPES)[_SHAPES]

    def save_task(self, name: str, models: TaskModels) -> None:
        self._save(name, vars(models))

    def save_table_task(self, name: str, models: TableModels) -> None:
        self._save(f"{TABLE}/{name}", vars(models))

    def save_shape_coder(self, coder: ShapeCoder) -> None:
        self._save(_SHAPES, {_SHAPES: coder})

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.safetensors"

    def _save(self, name: str, modules: dict[str, Any]) -> None:
        """Learned weights lose nothing that matters in half precision; normalisers would."""
        state = nn.ModuleDict(modules).cpu().state_dict(keep_vars=True)
        halved = {
            k: one.detach().half() for k, one in state.items() if isinstance(one, nn.Parameter)
        }
        configs = json.dumps({key: module.config for key, module in modules.items()})
        with atomic(self._path(name)) as scratch:
            save_file(state | halved, scratch, {"modules": configs})
            scratch.chmod(0o644)

    def _load(self, name: str) -> dict[str, Any]:
        if not self.has(name):
            raise InputError(
                f"{self.folder} has no weights for {Path(name).name}; run `dynscene train`."
            )
        try:
            with safe_open(self._path(name), "pt") as file:
                configs = json.loads(file.metadata()["modules"])
                modules = {key: _CLASSES[key](**config) for key, config in configs.items()}
                nn.ModuleDict(modules).eval().load_state_dict(file.get_tensors())
        except (SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
            raise InputError(f"The weights {self._path(name)} are damaged ({error}).") from error
        return modules


@lru_cache(maxsize=16)
def task_models(weights: ModelFolder, task: str) -> TaskModels:
    """Shared, so only for sampling. The two networks are on `best_device`."""
    models = weights.task(task)
    models.scene.to(best_device())
    models.action.to(best_device())
    return models


@lru_cache(maxsize=8)
def table_models(weights: ModelFolder, task: str) -> TableModels:
    """Likewise."""
    models = weights.table_task(task)
    return TableModels(models.scene.to(best_device()), models.choice.to(best_device()))


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.glob("[!.]*.safetensors")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
