"""Agents' scores as Markdown."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, stdev
from typing import Any

ARMS = {"demos": "Demonstrations", "generated": "With generated", "scripted": "With scripted"}
"""What an agent is trained on."""


def split_table(scores: Mapping[str, Mapping[str, Mapping[str, Any]]]) -> str:
    """`scores` is by split and then by task, as JSON."""
    rows = []
    for split, tasks in scores.items():
        for task, score in tasks.items():
            failures = ", ".join(f"{reason} {count}" for reason, count in score["failures"].items())
            rows.append([split, task, str(score["scenes"]), f"{score['percent']:.1f}%", failures])
        if len(tasks) > 1:
            rows.append(
                [split, "mean", "", f"{fmean(s['percent'] for s in tasks.values()):.1f}%", ""]
            )
    return markdown_table(["Split", "Task", "Scenes", "Success", "Failures"], rows)


def benefit_tables(results: Iterable[Mapping[str, Any]]) -> str:
    """One for each agent and split, over the seeds that have finished every arm."""
    groups: dict[tuple[str, str], dict[int, dict[str, Any]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    for result in results:
        groups[result["agent"], result["split"]][result["seed"]][result["arm"]] = result["tasks"]
    sections = []
    for (agent, split), by_seed in groups.items():
        if seeds := [arms for arms in by_seed.values() if arms.keys() == ARMS.keys()]:
            title = f"## {agent}, {split}, {len(seeds)} seed{'s' * (len(seeds) > 1)}"
            sections += [title, _benefit_table(seeds)]
    return "\n\n".join(sections)


def _benefit_table(seeds: list[dict[str, Any]]) -> str:
    tasks, rows = sorted(seeds[0]["demos"]), []
    for title, among in {**{f"`{task}`": [task] for task in tasks}, "**Mean**": tasks}.items():
        percents = {
            arm: [fmean(arms[arm][task]["percent"] for task in among) for arms in seeds]
            for arm in ARMS
        }
        gains = [
            [more - alone for more, alone in zip(percents[arm], percents["demos"], strict=True)]
            for arm in ("generated", "scripted")
        ]
        rows.append([title, *map(_spread, percents.values()), *(_spread(g, "+") for g in gains)])
    return markdown_table(["Task", *ARMS.values(), "Gain, generated", "Gain, scripted"], rows)


def _spread(values: Sequence[float], sign: str = "") -> str:
    """The mean, and the standard deviation over seeds."""
    return f"{fmean(values):{sign}.1f}" + (f" ± {stdev(values):.1f}" if len(values) > 1 else "")


def markdown_table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(row)} |" for row in (titles, *rows))
    return "\n".join([head, "|---" * len(titles) + "|", *body])
