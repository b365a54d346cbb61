"""An instruction, or a list of tasks, becomes a run folder."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from dynscene_ext.core.records import Episode
from dynscene_ext.core.run import Summary
from dynscene_ext.core.seeds import BATCH
from dynscene_ext.generation.reading import request_of
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import GenerateSettings
from dynscene_ext.tasks import TABLE_TASKS, TASKS, get_task

if TYPE_CHECKING:
    from dynscene_ext.generation.sampler import Sampler


def generate(
    settings: GenerateSettings, out: Path, on_episode: Callable[[Episode], None] | None = None
) -> Summary:
    """Make or extend the run in `out`, calling `on_episode` after each attempt is stored.

    Raises InputError, with nothing written, if the instruction, model or folder cannot be used.
    """
    sampler, tasks = _prepare(settings)
    return fill(sampler, tasks, settings, Path(out), on_episode, sampler.scenes.library)


def warm_up() -> None:
    """Load the shipped models and compile the kernels, so that the next `generate` is quick."""
    sampler, _ = _prepare(GenerateSettings(tasks=tuple(TASKS)))
    # Placing a whole batch of scenes measures up nearly every room.
    episode, _ = next(sampler.attempts(next(iter(TASKS)), range(BATCH)))
    _prepare(GenerateSettings(instruction=episode.instruction))


def _prepare(settings: GenerateSettings) -> tuple[Sampler, tuple[str, ...]]:
    asked = request_of(settings)
    # Torch and MuJoCo take seconds to import; a bad instruction should not wait for them.
    from dynscene_ext.generation.sampler import Sampler
    from dynscene_ext.generation.scenes import Scenes
    from dynscene_ext.models.weights import ModelFolder

    # A cluster's workers have another working directory.
    model = settings.model and Path(settings.model).absolute()
    scenes = Scenes(settings, asked, ModelFolder(model))
    tasks = (asked.task,) if asked else tuple(dict.fromkeys(settings.tasks))
    sampler = Sampler(scenes, uses_table=not TABLE_TASKS.keys().isdisjoint(tasks))
    for task in tasks:
        scenes.load(task)
        sampler.check_ability(task)
    scenes.library.warn({kind for task in tasks for kind in get_task(task).kinds})
    return sampler, tasks
