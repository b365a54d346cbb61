"""An episode as a short film."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image

from dynscene_ext.core.captions import state_text
from dynscene_ext.core.recording import RATE, Recording
from dynscene_ext.reports.outputs import replacing_own
from dynscene_ext.sim.cameras import Renderer
from dynscene_ext.sim.cameras.viewpoints import best_view, moments_at
from dynscene_ext.tasks import task_of
from dynscene_ext.world.world import World

_FRAMES, _SIZE = 40, (320, 272)
_MAKER = "DynScene clip"


class Clip(NamedTuple):
    frames: list[Image.Image]
    seconds: list[float]
    captions: list[str]

    @property
    def strip(self) -> Image.Image:
        """The frames, one under another."""
        return Image.fromarray(np.vstack([np.asarray(frame) for frame in self.frames]))


def clip(
    world: World,
    recording: Recording,
    count: int,
    size: tuple[int, int],
    oversampling: int = 1,
) -> Clip:
    """Evenly spaced frames of the motion, then the last moment of the hold."""
    task, renderer = task_of(world), Renderer(world)
    states = task.skill.state(world, recording)
    # An unstable simulation is shown for as long as it can be drawn.
    sane = np.isfinite(recording.joints).all(1) & np.isfinite(recording.poses).all((1, 2))
    last = max(int(sane.cumprod().sum()) - 1, 0)
    arrived = recording.plan.arrivals[-1] if len(recording.plan.arrivals) else last
    motion = np.linspace(0, min(arrived, last), count - 1)
    steps = np.unique([*motion.round().astype(int), last]).tolist()
    moments = moments_at(world, recording, steps)
    camera = best_view(world, renderer, moments)
    width, height = (oversampling * side for side in size)
    views = (renderer.render(at, camera, width, height, water=water) for at, water in moments)
    return Clip(
        [Image.fromarray(view.rgb).reduce(oversampling) for view in views],
        [step / RATE for step in steps],
        [
            f"{s / RATE:.2f} s · {state_text(world.step, task.skill.amount, states[s])}"
            for s in steps
        ],
    )


def save_clip(folder: Path, name: str, world: World, recording: Recording) -> None:
    """Write `folder/<name>.webp`, which plays at about the true speed."""
    film, notes = clip(world, recording, _FRAMES, _SIZE), Image.Exif()
    notes[ExifTags.Base.Software] = _MAKER
    durations = [round(1000 * gap) for gap in np.diff(film.seconds)] + [1000]
    with replacing_own(folder / f"{name}.webp", _MAKER.encode(), "clip") as scratch:
        first, *rest = film.frames
        first.save(
            scratch, "WEBP", append_images=rest, save_all=True, duration=durations, exif=notes
        )
