"""The results of `evaluate`, as Markdown tables and a plot."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from dynscene_ext.core.files import atomic
from dynscene_ext.experiments.score_tables import markdown_table
from dynscene_ext.tasks import get_task

Results = dict[str, dict[str, Any]]
Column = tuple[Callable[[dict[str, Any]], float | None], str]
"""How to get a task's number, and its format."""


def _yield(name: str) -> Column:
    return lambda result: result["yield"].get(name), ".0%"


def _own(name: str, form: str) -> Column:
    return lambda result: result.get(name), form


def _beside_training(title: str, name: str, form: str) -> dict[str, Column]:
    return {
        f"{title}, training": (lambda result: result["training"][name], form),
        f"{title}, generated": (lambda result: result["generated"][name], form),
    }


_TABLES: dict[str, dict[str, Column]] = {
    "Yield and time (the paper's table 3)": {
        "Verified": _yield("ours"),
        "Worst quarter of goals": (lambda r: min(q for q in r["quarters"] if q is not None), ".0%"),
        "Novel objects and rooms": _yield("novel"),
        "Labels succeed": _own("labels", ".0%"),
        "Crossed pairs": _yield("crossed"),
        "CPU-s an attempt": _own("seconds", ".3f"),
    },
    "Diversity of actions (table 2)": {
        **_beside_training("Fréchet", "frechet", ".1f"),
        **_beside_training("DTW", "dtw", ".1f"),
        **_beside_training("Coverage", "coverage", ".0f"),
        "Nearest copy, cm": _own("nearest_copy", ".1f"),
    },
    "Scenes (table 4)": {
        **_beside_training("Room entropy", "room_entropy", ".2f"),
        **_beside_training("Object entropy", "object_entropy", ".2f"),
        "Verified with unrelated demonstrations": _yield("unrelated"),
    },
    "Median goal error, in tolerances (table 6)": {
        "Drawn from the text alone": (lambda r: r["text_goal_error"] / r["tolerance"], ".2f"),
        "Reached": (lambda r: r["goal_error"] / r["tolerance"], ".2f"),
    },
    "Ablations": {
        "Verified": _yield("ours"),
        "No quantization": _yield("no_quantization"),
        "Any room": _yield("no_layout_sampling"),
        "World-frame residuals": _yield("world_frame"),
        "The paper's sampler": _yield("paper_sampler"),
        "Its CPU-s an attempt": _own("paper_sampler_seconds", ".3f"),
    },
}


def write(results: Results, out: Path) -> None:
    with atomic(out / "tables.md") as scratch:
        scratch.write_text(markdown(results), encoding="utf-8")
    with atomic(out / "steps.png") as scratch:
        _plot_steps(results).savefig(scratch, dpi=80)


def markdown(results: Results) -> str:
    rows = {
        task: result | {"tolerance": get_task(task).skill.tolerance}
        for task, result in results.items()
    }
    return "\n".join(_table(title, columns, rows) for title, columns in _TABLES.items())


def _table(title: str, columns: dict[str, Column], results: Results) -> str:
    cells = [["Task", *(f"`{task}`" for task in results), "**Mean**"]]
    for name, (number, form) in columns.items():
        values = [number(result) for result in results.values()]
        mean = None if None in values else float(np.mean(np.array(values, float)))
        cells.append([name, *("not run" if v is None else f"{v:{form}}" for v in (*values, mean))])
    titles, *rows = zip(*cells, strict=True)
    return f"### {title}\n\n{markdown_table(titles, rows)}\n"


def _plot_steps(results: Results) -> Figure:
    """The paper's figure 4: mean and standard deviation of each step's change of position."""
    figure = Figure(figsize=(11, 0.6 + 1.6 * len(results)), layout="constrained")
    grid = figure.subplots(len(results), 3, squeeze=False)
    for row, (task, result) in zip(grid, results.items(), strict=True):
        row[0].set_ylabel(task, fontsize=9)
        for source in ("training", "generated"):
            mean, spread = (np.array(result[source][key]) for key in ("step_mean", "step_spread"))
            steps = np.arange(1, len(mean) + 1)
            for axes, middle, width in zip(row, mean.T, spread.T, strict=True):
                axes.plot(steps, middle, marker=".", label=source)
                axes.fill_between(steps, middle - width, middle + width, alpha=0.25)
                axes.set_xticks(steps)
    for axes, axis in zip(grid[0], ("x (ahead)", "y (left)", "z (up)"), strict=True):
        axes.set_title(f"Change in {axis} at each step, cm", fontsize=10)
    grid[0, 0].legend(fontsize=8)
    return figure
