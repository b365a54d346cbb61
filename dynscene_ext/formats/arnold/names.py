"""What the format says about each task, and file names: ARNOLD reads its labels from them."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from dynscene_ext.core.records import Episode
from dynscene_ext.tasks import get_task

ANNOTATOR = "DynScene"
ROBOT_ID = "0"
HOUSE_ID = "100"
OBJECT_ID = "100"
"""One id for all our objects, apart from ARNOLD's 0 to 9.

ARNOLD draws an id and then one of its episodes. So alone our episodes are drawn evenly, and beside
eight real objects they get a ninth of the draws, however many they are.
"""


@dataclass(frozen=True)
class TaskFormat:
    """A state in ARNOLD's unit is `offset + scale *` the state in ours."""

    object_type: str
    scale: float = 1.0
    offset: float = 0.0
    initial: int | None = None
    """What ARNOLD gives as the start whatever it was; None where it gives the real one."""
    whole_goal: bool = True
    """Whether the goal in a name must be an integer."""
    fields: str = "{initial}-{goal}-{house}"
    """The name, between the robot's id and the time."""

    def state(self, value: float) -> float:

        return round(self.offset + self.scale * float(value), 6)

    def target(self, episode: Episode) -> tuple[float, float]:
        """The initial state and the goal."""
        start = get_task(episode.task).skill.initial(episode.scene, episode.step)
        initial = self.state(start) if self.initial is None else self.initial
        return initial, self.state(episode.step.goal)


_DRAWER = TaskFormat("Drawer", scale=0.01, whole_goal=False)
_CABINET = TaskFormat("Cabinet", scale=0.01, whole_goal=False)
TASK_FORMATS = {
    "pickup_object": TaskFormat("Bottle", initial=-1),
    "reorient_object": TaskFormat(
        "Bottle", initial=-1, fields="{house}-({initial},_{goal})-0-0-0-0"
    ),
    "open_drawer": _DRAWER,
    "close_drawer": _DRAWER,
    "open_cabinet": _CABINET,
    "close_cabinet": _CABINET,
    "pour_water": TaskFormat("Cup", scale=-1, offset=100, initial=0),  # the percent left
    "transfer_water": TaskFormat("Cup", initial=0),
}


def task_format(task: str) -> TaskFormat:
    """A task that ARNOLD lacks is written in its own unit."""
    return TASK_FORMATS.get(task) or TaskFormat(get_task(task).kinds[0].title(), whole_goal=False)


def relative_path(episode: Episode, fingerprint: str, split: str = "train") -> Path:
    """Where an episode goes under the data root.

    The hexadecimal `fingerprint` stands where ARNOLD has the time, and keeps runs apart.
    """
    task = episode.task
    form = task_format(task)
    initial, goal = form.target(episode)
    # A smaller number would print as 1e-05, and its hyphen would shift the fields.
    fields = form.fields.format(
        initial=round(initial, 4), goal=round(goal, None if form.whole_goal else 4), house=HOUSE_ID
    )
    name = f"{ANNOTATOR}-{task}-{OBJECT_ID}-{ROBOT_ID}-{fields}-{episode.index:06d}_{fingerprint}"
    return Path(task, split, f"{name}.npz")


def share_of_draws(root: Path, task: str) -> float:
    """How often ARNOLD's sampler would draw one of our episodes from a task's training folder."""
    ours_by_id = defaultdict(list)
    for path in Path(root, task, "train").glob("*-*-*npz"):
        annotator, _, object_id, *_ = path.name.split("-")
        ours_by_id[object_id].append(annotator == ANNOTATOR)
    return fmean(map(fmean, ours_by_id.values()))
