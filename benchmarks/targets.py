"""The project's speed targets, beside what the parts measured."""

from typing import NamedTuple

from benchmarks.bench import heading, number, row


class Target(NamedTuple):
    what: str
    part: str
    bound: float
    is_least: bool = False


TARGETS = {
    "peer": Target("Verified pick-ups per CPU-second, times ManiSkill's", "maniskill", 13, True),
    "stack": Target("Verified stacks per CPU-second, times ManiSkill's", "maniskill", 6, True),
    "mixed": Target("All tasks mixed, verified episodes per CPU-second", "stages", 15, True),
    "outside": Target("Percent of that time outside physics and liquid", "stages", 100 / 3),
    "workers": Target("Two workers against one, after start-up", "workers", 1.8, True),
    "arnold": Target("ARNOLD export, episodes per CPU-second", "api", 6, True),
    "environment": Target("Environment steps per CPU-second, no water", "environment", 2000, True),
    "help": Target("`dynscene --help`, seconds", "cli", 0.3),
    "inspect": Target("`dynscene inspect`, seconds", "cli", 0.3),
    "one_by_task": Target("`dynscene generate --task NAME -n 1`, seconds", "cli", 5),
    "one_by_text": Target("`dynscene generate INSTRUCTION -n 1`, seconds", "cli", 5),
    "memory": Target("Peak MB of a worker, all tasks", "workers", 1000),
    "growth": Target("Percent that a process grows over a long run", "long_run", 5),
    "suite": Target("`make test`, minutes", "suite", 5),
}


def show(figures: dict[str, float]) -> None:
    heading("Targets", "What", "Target", "Measured", "Result")
    for name, (what, part, bound, is_least) in TARGETS.items():
        target = f"at {'least' if is_least else 'most'} {number(bound)}"
        if name not in figures:
            row([what, target, "", f"not measured (part `{part}`)"])
            continue
        is_met = figures[name] >= bound if is_least else figures[name] <= bound
        row([what, target, number(figures[name]), "met" if is_met else "**missed**"])
