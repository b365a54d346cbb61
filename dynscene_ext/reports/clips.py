"""An episode as a short film."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from dynscene_ext.core.records import RATE, Episode
from dynscene_ext.core.run import Run
from dynscene_ext.reports.viewpoints import best_view, moments_at
from dynscene_ext.sim.cameras import Renderer
from dynscene_ext.tasks import build_world, get_task
from dynscene_ext.world.library import Library


class Clip(NamedTuple):
    frames: list[Image.Image]
    seconds: list[float]
    captions: list[str]

    @property
    def strip(self) -> Image.Image:
        """The frames, one under another."""
        return Image.fromarray(np.vstack([np.asarray(frame) for frame in self.frames]))


def clip(
    run: Run,
    library: Library,
    episode: Episode,
    count: int,
    size: tuple[int, int],
    oversampling: int = 1,
) -> Clip:
    """Evenly spaced frames of the motion, then the last moment of the hold."""
    world, recording = build_world(episode.scene, library), run.recording(episode)
    task, renderer = get_task(episode.scene.task), Renderer(world)
    states = task.state(world, recording)
    # An unstable simulation is shown for as long as it can be drawn.
    sane = np.isfinite(recording.joints).all(1) & np.isfinite(recording.poses).all((1, 2))
    last = max(int(sane.cumprod().sum()) - 1, 0)
    motion = np.linspace(0, min(recording.plan.arrivals[-1], last), count - 1)
    steps = np.unique([*motion.round().astype(int), last]).tolist()
    moments = moments_at(world, recording, steps)
    camera = best_view(world, renderer, moments)
    width, height = (oversampling * side for side in size)
    views = (renderer.render(at, camera, width, height, water=water) for at, water in moments)
    return Clip(
        [Image.fromarray(view.rgb).reduce(oversampling) for view in views],
        [step / RATE for step in steps],
        [f"{s / RATE:.2f} s · {task.amount(round(float(states[s]), 1) + 0.0)}" for s in steps],
    )
