"""The size of the experiment on agents. Importing this loads no model."""

from dataclasses import dataclass
from pathlib import Path

from dynscene_ext.agents.settings import AgentSettings, Kind, PresetName
from dynscene_ext.core.errors import InputError

MAX_SEEDS, MAX_EPISODES = 100, 50_000


@dataclass(frozen=True, kw_only=True)
class BenefitSettings:
    """Episodes and scenes are counted for each task."""

    tasks: tuple[str, ...] = ("pickup_object", "open_drawer", "close_drawer")
    demos: int = 20
    extra: int = 200
    scenes: int = 100
    preset: PresetName = "small"
    steps: int | None = None

    # These may change when it resumes.
    agent: Kind = "peract"
    seeds: int = 3
    splits: tuple[str, ...] = ("test",)
    workers: int | None = None

    def training(self, *folders: Path, seed: int = 0) -> AgentSettings:
        return AgentSettings(
            folders=folders, agent=self.agent, preset=self.preset, steps=self.steps, seed=seed
        )

    def __post_init__(self) -> None:
        self.training()
        limits = dict.fromkeys(("extra", "scenes"), (1, MAX_EPISODES))
        limits |= {"demos": (2, MAX_EPISODES), "seeds": (1, MAX_SEEDS)}
        for name, (least, most) in limits.items():
            if not least <= (value := getattr(self, name)) <= most:
                raise InputError(f"The {name} must be from {least} to {most:,}, not {value}.")
