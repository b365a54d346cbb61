"""What to generate, and how much. Importing this loads no model and no physics."""

from dataclasses import dataclass

from dynscene_ext.core.errors import InputError
from dynscene_ext.generation.options import SceneOptions
from dynscene_ext.tasks import TABLE_TASKS, TASKS, get_task

MAX_ATTEMPTS = 1_000_000
"""For each task in one run: episode ids have six digits."""
MAX_WORKERS = 1024


@dataclass(frozen=True, kw_only=True)
class Quota:
    """These may change when a run resumes."""

    count: int = 10
    """Verified episodes wanted for each task."""
    attempts: int | None = None
    """The most attempts for each task; by default three times `count`, plus ten."""
    workers: int | None = None
    """Processes; by default every core that the job is large enough to use."""
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers then make the attempts."""
    patience: int = 200
    """A task is given up after this many attempts if none of them was verified."""

    def __post_init__(self) -> None:
        if self.scheduler is not None and not self.scheduler.strip():
            raise InputError("The scheduler's address is empty; give one such as tcp://node:8786.")
        if self.scheduler and self.workers is not None:
            raise InputError("Give either --workers or --scheduler: a cluster has its own workers.")
        limits = dict.fromkeys(("count", "attempts", "patience"), MAX_ATTEMPTS)
        for name, limit in (limits | {"workers": MAX_WORKERS}).items():
            value = getattr(self, name)
            if value is not None and not 1 <= value <= limit:
                raise InputError(f"The {name} must be from 1 to {limit:,}, not {value}.")

    @property
    def most_attempts(self) -> int:
        return self.attempts or min(3 * self.count + 10, MAX_ATTEMPTS)


@dataclass(frozen=True, kw_only=True)
class GenerateSettings(Quota, SceneOptions):
    """Give either an instruction or tasks."""

    tasks: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        Quota.__post_init__(self)
        SceneOptions.__post_init__(self)
        if (self.instruction is None) == (not self.tasks):
            raise InputError(
                'Give either an instruction, such as "open the top drawer halfway", or --task.'
            )
        for task in self.tasks:
            get_task(task)


def task_names(text: str) -> tuple[str, ...]:
    """The tasks in a comma-separated list, where "all" is ARNOLD's eight and "table" the others."""
    names = [name.strip().lower().replace("-", "_") for name in text.split(",")]
    names = [name for name in names if name] or [text]
    groups = {"all": TASKS, "table": TABLE_TASKS}
    return tuple(dict.fromkeys(one for n in names for one in groups.get(n) or [get_task(n).name]))
