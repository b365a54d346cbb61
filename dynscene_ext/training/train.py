"""Run folders become a model folder. Running it again resumes."""

import hashlib
import logging
from collections import Counter
from dataclasses import replace
from itertools import repeat
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.stores import versions
from dynscene_ext.models.action_model import ActionModel
from dynscene_ext.models.devices import best_device
from dynscene_ext.models.loop import fit
from dynscene_ext.models.scene_model import SceneModel
from dynscene_ext.models.shape_code import ShapeCoder
from dynscene_ext.models.text import load_encoder
from dynscene_ext.models.threads import one_thread
from dynscene_ext.models.weights import MODELS, TABLE, Layouts, ModelFolder, TaskModels
from dynscene_ext.runtime.folders import writing
from dynscene_ext.runtime.processes import process_pool, usable_cores
from dynscene_ext.tasks import TABLE_TASKS, TASKS
from dynscene_ext.training.examples import Examples, shapes, usable
from dynscene_ext.training.fitting import BATCH, FINE_TUNING, fit_actions, some_rows
from dynscene_ext.training.settings import MOST_SCENE_STEPS, TrainSettings, usual_scene_steps
from dynscene_ext.training.table import train_table
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.clouds import POINTS, point_cloud

_LOG = logging.getLogger(__name__)
TEXT_DROPOUT = 0.3
_PIN_CHANCE = {"goal": 0.75, "part": 0.4, "initial": 0.2, "gripper": 0.2}
"""How often a slot is given rather than drawn, so that the model can do either."""


def train(settings: TrainSettings, out: Path) -> dict[str, int]:
    """Train every task that the runs hold. Returns the number of episodes of each."""
    counts, digest, assets = Counter[str](), hashlib.sha256(), dict[str, Asset]()
    for episode, library in usable(settings.runs):
        counts[episode.task] += 1
        digest.update(episode.digest.encode())
        if episode.task in TASKS:
            assets |= {asset.name: asset for asset in shapes(episode, library)}
    if not counts:
        raise InputError(
            "These runs hold no verified or imported episode; make some with `dynscene demos`."
        )
    base = ModelFolder(settings.start_from) if settings.start_from else None
    if base:
        settings = replace(settings, text_encoder=base.text_encoder)
    if assets:
        load_encoder(settings.text_encoder)
    recipe = {key: value for key, value in vars(settings).items() if key not in ("runs", "workers")}
    recipe |= {"start_from": base and base.digest, "episodes": dict(counts)}
    recipe["scene_steps"] = settings.scene_steps or MOST_SCENE_STEPS

    with writing(MODELS, out, recipe | {"data": digest.hexdigest()[:16]}, versions("torch")):
        folder = ModelFolder(out)
        if base:
            if base.has():
                folder.save_shape_coder(base.shape_coder())
            for task in filter(base.has, TASKS.keys() - counts.keys()):
                folder.save_task(task, base.task(task))
            for task in TABLE_TASKS.keys() - counts.keys():
                if base.has(_stored(task)):
                    folder.save_table_task(task, base.table_task(task))
        if assets and not folder.has():
            clouds = np.array([point_cloud(assets[name]) for name in sorted(assets)])
            folder.save_shape_coder(_train_shapes(clouds, settings, out))
        tasks = [task for task in counts if not folder.has(_stored(task))]
        with process_pool(min(settings.workers or usable_cores(), len(tasks))) as pool:
            list((pool.map if pool else map)(_train_task, tasks, repeat(settings), repeat(out)))
        for path in out.glob("*.checkpoint"):
            path.unlink()
    return dict(counts)


def _stored(task: str) -> str:
    return f"{TABLE}/{task}" if task in TABLE_TASKS else task


def _train_shapes(points: np.ndarray, settings: TrainSettings, out: Path) -> ShapeCoder:
    torch.manual_seed(settings.seed)
    coder, clouds = (
        ShapeCoder().to(best_device()),
        torch.from_numpy(points).float().to(best_device()),
    )

    def loss(generator: torch.Generator) -> Tensor:
        chosen = clouds[some_rows(len(clouds), 16, generator)]
        return coder.loss(chosen[:, some_rows(POINTS, 256, generator)])

    with one_thread():
        fit(coder, loss, settings.shape_steps, 2e-3, settings.seed, out / "shapes.checkpoint")
    return coder


def _train_task(task: str, settings: TrainSettings, out: Path) -> None:
    folder, before = ModelFolder(out), None
    base = ModelFolder(settings.start_from) if settings.start_from else None
    if task in TABLE_TASKS:
        start = base.table_task(task) if base and base.has(_stored(task)) else None
        with one_thread():
            folder.save_table_task(task, train_table(task, settings, out, start))
        return
    if base and base.has(task):
        before = base.task(task)
    with one_thread():
        examples = Examples.load(settings.runs, task, folder.shape_coder())
        _LOG.info("%s: %d episodes, on %s", task, len(examples.rooms), best_device())
        scene = _train_scenes(
            examples, settings, out / f"{task}_scenes.checkpoint", before.scene if before else None
        )
        action = train_actions(
            examples.features,
            examples.actions,
            settings,
            out / f"{task}_actions.checkpoint",
            before.action if before else None,
        )
    rooms, room_of = np.unique(examples.rooms, return_inverse=True)
    layouts = Layouts(len(room_of), rooms.tolist())
    layouts.positions.copy_(torch.from_numpy(examples.positions))
    layouts.room_of.copy_(torch.from_numpy(room_of))
    folder.save_task(task, TaskModels(scene, action, layouts))


def _train_scenes(
    examples: Examples, settings: TrainSettings, checkpoint: Path, start: SceneModel | None
) -> SceneModel:
    texts, text_of = np.unique(examples.instructions, return_inverse=True)
    tokens, present = load_encoder(settings.text_encoder).tokens(texts.tolist())
    torch.manual_seed(settings.seed)
    sizes, device = (
        {name: values.shape[1] for name, values in examples.slots.items()},
        best_device(),
    )
    model = start or SceneModel(sizes, tokens.shape[-1], predicts=settings.predicts)
    scenes = model.join(examples.slots)
    if start:
        model.admit(scenes)
    else:
        model.calibrate(scenes)
    model.to(device)
    chances = torch.tensor([_PIN_CHANCE.get(name, 0.0) for name in sizes]).repeat(len(scenes), 1)
    # Left free, the gripper should be drawn from the varied starts, not pile up at home.
    chances[examples.starts_at_home, list(sizes).index("gripper")] = 1
    # Generation must still pick an object, so a slot that no episode knows is learnt as lent.
    known = torch.from_numpy(examples.known | ~examples.known.any(0))
    chances *= known

    def loss(generator: torch.Generator) -> Tensor:
        rows = some_rows(len(scenes), BATCH, generator)
        pinned = torch.rand(len(rows), len(sizes), generator=generator) < chances[rows]
        shown = torch.rand(len(rows), 1, generator=generator) >= TEXT_DROPOUT
        words = torch.from_numpy(text_of)[rows]
        text = tokens[words].to(device), (present[words] & shown).to(device)
        given, own = pinned.to(device), known[rows].to(device)
        return model.loss(scenes[rows].to(device), given, text, generator, own)

    rate = 4e-3 * (FINE_TUNING if start else 1)
    steps = settings.scene_steps or usual_scene_steps(len(scenes))
    fit(model, loss, steps, rate, settings.seed, checkpoint)
    return model


def train_actions(
    features: np.ndarray,
    steps: np.ndarray,
    settings: TrainSettings,
    checkpoint: Path,
    start: ActionModel | None = None,
) -> ActionModel:
    torch.manual_seed(settings.seed)
    model = start or ActionModel(steps.shape[1], features.shape[1], predicts=settings.predicts)
    fit_actions(model, features, steps, settings, checkpoint, not start)
    return model
