"""A task's plots. They are images, so that their size does not grow with the run."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Episode
from dynscene_ext.core.run import Run
from dynscene_ext.reports.survey import TaskSurvey
from dynscene_ext.tasks import Task
from dynscene_ext.world.library import Library
from dynscene_ext.world.world import world_of

_VERIFIED, _REJECTED, _BAND = "#1f6fb2", "#c8501e", "#e3eef7"
_PATH_STRIDE = 12


def plots(run: Run, library: Library, task: Task, survey: TaskSurvey) -> dict[str, Image.Image]:
    """By caption. A plot that would be empty is left out."""
    drawn = {}
    if len(survey.results(True)) or len(survey.results(False)):
        drawn["Miss at each goal; equal goals fan out sideways"] = _plot(
            lambda axes: _results(axes, task, survey)
        )
    if survey.sample:
        places, sizes = 100 * survey.places[:, 1::-1], 100 * survey.sizes
        paths = [100 * _gripper_path(run, library, episode) for episode in survey.sample]
        drawn |= {
            "Where the object stands, from the base": _plot(
                lambda axes: _dots(axes, places * (-1, 1)), "to the right, cm", "ahead, cm"
            ),
            "Size of the object": _plot(lambda axes: _dots(axes, sizes), "width, cm", "height, cm"),
            f"Gripper paths of the first {len(paths)}, from the side": _plot(
                lambda axes: _paths(axes, paths), "ahead, cm", "above the base, cm"
            ),
        }
    return drawn


def _plot(draw: Callable[[Axes], None], across: str = "", up: str = "") -> Image.Image:
    figure = Figure(figsize=(3.4, 3.0), dpi=160)
    axes = figure.add_axes((0.19, 0.16, 0.77, 0.78), xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    axes.locator_params(nbins=5)
    draw(axes)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def _dots(axes: Axes, points: Array, color: str = _VERIFIED, label: str = "") -> None:
    """The more there are, the smaller and fainter, so that a crowd shows its density."""
    weight = float(np.clip(10 / np.sqrt(len(points) + 1), 0.12, 0.8))
    axes.scatter(points[:, 0], points[:, 1], 24 * weight, color, alpha=weight, lw=0, label=label)


def fanned_out(goals: Array, widest: float) -> Array:
    """Equal goals spread evenly about their value, and never half way to another."""
    values = np.unique(goals)
    width, spread = min(widest, 0.6 * np.diff(values).min(initial=np.inf)), goals.copy()
    for value in values:
        equal = goals == value
        spread[equal] += width * ((np.arange(equal.sum()) + 0.5) / equal.sum() - 0.5)
    return spread


def _results(axes: Axes, task: Task, survey: TaskSurvey) -> None:
    verified, rejected = survey.results(True), survey.results(False)
    (low, high), tolerance = task.goal_range, task.skill.tolerance
    if low == high:  # there is one goal, so the axis only parts the dots
        low, high = low - 1, high + 1
        axes.set_xticks([task.goal_range[0]])
    goals, reached = np.vstack([verified, rejected]).T
    points = np.column_stack([fanned_out(goals, 0.2 * (high - low)), reached - goals])
    axes.axhspan(-tolerance, tolerance, color=_BAND, label="tolerance", zorder=0)
    _dots(axes, points[: len(verified)], _VERIFIED, "verified")
    _dots(axes, points[len(verified) :], _REJECTED, "rejected")
    axes.update_datalim([(low, -1.2 * tolerance), (high, 1.2 * tolerance)])
    axes.autoscale_view()
    axes.set(xlabel=f"goal, {task.skill.unit}", ylabel=f"reached less goal, {task.skill.unit}")
    legend = axes.legend(
        frameon=False,
        fontsize=8,
        loc=(0, 0.97),
        ncols=3,
        columnspacing=0.8,
        handletextpad=0.3,
        handlelength=1,
    )
    for handle in filter(None, legend.legend_handles):
        handle.set_alpha(1)


def _paths(axes: Axes, paths: list[Array]) -> None:
    for path in paths:
        axes.plot(path[:, 0], path[:, 2], color=_VERIFIED, alpha=0.45, lw=0.9)


def _gripper_path(run: Run, library: Library, episode: Episode) -> Array:
    """As recorded, in the base frame."""
    world, steps = world_of(episode, library), slice(None, None, _PATH_STRIDE)
    tool = world.tool_poses(run.recording(episode), steps)
    return poses.relative(episode.scene.base, tool)[:, :3]
