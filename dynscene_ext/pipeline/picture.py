"""A few episodes in one image, still or moving."""

import textwrap
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageDraw, ImageFont, PngImagePlugin

from dynscene_ext.core.captions import goal_text, result_text, state_text
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE
from dynscene_ext.core.records import Episode
from dynscene_ext.core.run import Run
from dynscene_ext.formats import arnold
from dynscene_ext.reports.clips import clip
from dynscene_ext.reports.outputs import replacing_own
from dynscene_ext.sim.cameras import Renderer
from dynscene_ext.sim.cameras.viewpoints import ASPECT, Moment, best_view, close_up, moments_at
from dynscene_ext.tasks import get_task
from dynscene_ext.world.cameras import cameras_of
from dynscene_ext.world.integrity import Integrity
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.model import Camera
from dynscene_ext.world.world import World, world_of

_WIDTH, _MARGIN, _GAP, _HEADING = 1400, 20, 6, 44
_PAPER, _INK, _FAINT = (250, 250, 248), (28, 30, 34), (104, 108, 116)
_OVERSAMPLING, _SKY_RAYS = 2, 24
_TILE, _FRAMES, _FRAME_MS, _LAST_FRAME_MS = (300, 255), 40, 100, 1500
_GRASP_FRAME = 2
_COLUMNS = 4
_MAKER = "DynScene contact sheet"


def save_picture(run: Run, episodes: Iterable[Episode], path: Path) -> Path:
    """A PNG of each episode at its keyframes, and of what the robot's cameras see at the grasp."""
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Software", _MAKER)
    library, shown = StoredLibrary(run.assets), _intact(run, episodes)
    with replacing_own(path, _MAKER.encode(), "picture") as scratch:
        bands = [_band(run, episode, world_of(episode, library)) for episode in shown]
        sheet = np.vstack([*bands, np.full((_MARGIN, _WIDTH, 3), _PAPER, np.uint8)])
        Image.fromarray(sheet).save(scratch, "PNG", pnginfo=notes)
    return path


def save_animation(run: Run, episodes: Iterable[Episode], path: Path) -> Path:
    """A looping WebP of verified episodes side by side, each sped up to end with the others."""
    notes = Image.Exif()
    notes[ExifTags.Base.Software] = _MAKER
    durations = [_FRAME_MS] * (_FRAMES - 1) + [_LAST_FRAME_MS]
    shown = _intact(run, episodes)
    with replacing_own(path, _MAKER.encode(), "picture") as scratch:
        first, *rest = _pages(run, shown)
        # With kmax=0 only the first frame is whole; the rest hold what has changed.
        first.save(
            scratch,
            "WEBP",
            save_all=True,
            append_images=rest,
            duration=durations,
            quality=75,
            kmax=0,
            exif=notes,
        )
    return path


def _intact(run: Run, episodes: Iterable[Episode]) -> list[Episode]:
    if not (shown := list(Integrity(run, thorough=True).intact(episodes))):
        raise InputError(f"There is no episode of {run.folder} to draw; generate some first.")
    return shown


def _pages(run: Run, shown: list[Episode]) -> list[Image.Image]:
    library = StoredLibrary(run.assets)
    pitch = np.add(_TILE, _GAP)
    width, height = pitch * (min(len(shown), _COLUMNS), -(-len(shown) // _COLUMNS)) - _GAP
    pages = [Image.new("RGB", (width, height), _PAPER) for _ in range(_FRAMES)]
    for number, episode in enumerate(shown):
        film = clip(
            world_of(episode, library), run.recording(episode), _FRAMES, _TILE, _OVERSAMPLING
        )
        goal = goal_text(episode.step, get_task(episode.task).skill.amount)
        left, top = pitch * (number % _COLUMNS, number // _COLUMNS)
        for page, tile, caption in zip(pages, film.frames, film.captions, strict=True):
            _label(tile, f"{episode.task}, goal {goal}", 22)
            _label(tile, caption, 45)
            page.paste(tile, (left, top))
    return pages


def _band(run: Run, episode: Episode, world: World) -> Array:
    recording, renderer = run.recording(episode), Renderer(world)
    task = get_task(episode.task)
    state = partial(state_text, episode.step, task.skill.amount)
    steps, states = arnold.keyframe_steps(world, recording), task.skill.state(world, recording)
    frames = moments_at(world, recording, steps)
    onlooker = best_view(world, renderer, frames)
    moments = [
        (frame, onlooker, f"{step / RATE:.1f} s: {state(round(states[step]))}")
        for frame, step in zip(frames, steps, strict=True)
    ]
    views = [(frames[_GRASP_FRAME], camera, camera.name) for camera in cameras_of(world)]
    spare = -len(moments) % _COLUMNS
    moments += [
        (frame, close_up(world, frame, onlooker), f"{label}, close up")
        for frame, _, label in moments[len(moments) - spare :]
    ]
    lines = (moments[first : first + _COLUMNS] for first in range(0, len(moments), _COLUMNS))
    rows = [_row(renderer, line, ASPECT, _SKY_RAYS) for line in lines]
    rows.append(_row(renderer, views, 1.0, 0, share=0.6))

    band = Image.new("RGB", (_WIDTH, _HEADING + sum(row.height + _GAP for row in rows)), _PAPER)
    top = _HEADING
    for row in rows:
        band.paste(row, (_MARGIN, top))
        top += row.height + _GAP
    draw, verdict = ImageDraw.Draw(band), episode.verdict
    title = textwrap.shorten(episode.instruction, 100, placeholder="...")
    draw.text((_MARGIN, _HEADING - 10), f"“{title}”", _INK, _font(22), "ls")
    facts = [
        f"{episode.id} ({episode.source})",
        result_text(episode.step, task.skill.amount, states[-1]),
        f"rejected: {verdict.reason}" if verdict.reason else f"verified in {verdict.engine}",
        "small images: the robot's cameras at the grasp",
    ]
    corner = (_MARGIN + rows[-1].width + 16, band.height - _GAP - rows[-1].height + 24)
    draw.text(corner, "\n".join(facts), _FAINT, _font(19), spacing=10)
    return np.asarray(band)


def _row(
    renderer: Renderer,
    tiles: list[tuple[Moment, Camera, str]],
    aspect: float,
    sky_rays: int,
    share: float = 1.0,
) -> Image.Image:
    """Labelled images side by side, over `share` of the sheet's width."""
    pitch = int(share * (_WIDTH - 2 * _MARGIN + _GAP)) // len(tiles)
    width, height = pitch - _GAP, int((pitch - _GAP) * aspect)
    row = Image.new("RGB", (pitch * len(tiles) - _GAP, height), _PAPER)
    for number, (moment, camera, label) in enumerate(tiles):
        size = (width * _OVERSAMPLING, height * _OVERSAMPLING)
        view = renderer.render(moment.body_poses, camera, *size, sky_rays, moment.water)
        tile = Image.fromarray(view.rgb).reduce(_OVERSAMPLING)
        _label(tile, label, height)
        row.paste(tile, (number * pitch, 0))
    return row


def _label(image: Image.Image, text: str, bottom: int) -> None:
    draw = ImageDraw.Draw(image, "RGBA")
    draw.rectangle((0, bottom - 22, draw.textlength(text, _font(14)) + 12, bottom), (*_INK, 170))
    draw.text((6, bottom - 6), text, _PAPER, _font(14), "ls")


def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
