"""New actions for one given scene, such as one that the user has rearranged."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import isclose
from pathlib import Path
from typing import Any

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Attempt, Episode, Request, Scene, Step
from dynscene_ext.core.run import Run, Summary
from dynscene_ext.core.seeds import attempt_rng
from dynscene_ext.generation.sampler import draw_actions
from dynscene_ext.generation.trial import try_actions
from dynscene_ext.language.parser import parse, reading
from dynscene_ext.models.weights import ModelFolder
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import GenerateSettings
from dynscene_ext.tasks import build_world, task_of
from dynscene_ext.tasks.rule import MAX_OVERLAP
from dynscene_ext.world import clearance
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.traits import is_as_described, sized
from dynscene_ext.world.world import World


@dataclass(frozen=True)
class _OneScene:
    """A source of attempts for `runner.fill`."""

    world: World
    instruction: str
    seed: int
    weights: ModelFolder

    def settings(self) -> dict[str, Any]:
        own = {"instruction": self.instruction, "seed": self.seed, "model": self.weights.digest}
        scene = repr((self.world.scene, self.world.steps))
        return {"source": "generated", **own, "robot": self.world.robot.name, "scene": scene}

    def attempts(self, task: str, indices: range) -> Iterator[Attempt]:
        rngs = [attempt_rng(self.seed, f"{task} edited", index) for index in indices]
        sampled = draw_actions(self.weights, [self.world] * len(rngs), rngs)
        for index, actions in zip(indices, sampled, strict=True):
            verdict, recording = try_actions(self.world, actions)
            setting = self.instruction, self.world.scene, self.world.steps
            yield Episode(index, "generated", *setting, actions, verdict), recording


def _is_true(asked: Request, world: World) -> bool:
    step = world.step
    amounts = [(asked.value, step.goal), (asked.initial, task_of(world).initial(world))]
    return (
        asked.task == step.task
        and asked.part in (None, step.part)
        and all(said is None or isclose(said, given, abs_tol=0.01) for said, given in amounts)
        and is_as_described(sized(world.assets), asked)
    )


def regenerate(
    origin: Run,
    scene: Scene,
    step: Step,
    instruction: str,
    count: int,
    seed: int,
    out: Path,
    on_episode: Callable[[Episode], None] | None = None,
) -> Summary:
    """A new run with up to `count` verified episodes of a scene whose assets are in `origin`.

    It gives up after as many attempts as `generate` would, and stores every one of them.
    """
    settings = GenerateSettings(instruction=instruction, count=count, seed=seed, workers=1)
    library = StoredLibrary(origin.assets)
    asked = parse(instruction)
    world = build_world(scene, library, (replace(step, manner=asked.manner),))
    if not _is_true(asked, world):
        raise InputError(
            f"The instruction reads as {reading(asked)!r}, which is not true of this scene; "
            "undo the edit, or generate a new scene."
        )
    if (depth := clearance.fixed_overlap(world)) > MAX_OVERLAP:
        raise InputError(
            f"The robot's base or an object stands {100 * depth:.1f} cm inside something else; "
            "move them apart."
        )
    source = _OneScene(world, instruction, seed, ModelFolder())
    return fill(source, (step.task,), settings, out, on_episode, library)
