"""Which agent to train, at what size and on what. Importing this loads no model."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from dynscene_ext.core.errors import InputError, check_seed

Kind = Literal["peract", "peract-psa", "bc-lang-cnn", "bc-lang-vit"]
PresetName = Literal["small", "full"]
MAX_STEPS, MAX_BATCH = 10_000_000, 4096


@dataclass(frozen=True, kw_only=True)
class Size:
    """An agent's folder stores these, so a preset may change without harm to it."""

    width: int
    heads: int
    layers: int
    latents: int
    cells: int
    """Along each side of the voxel grid."""
    patch: int
    """Cells along each side of a token."""
    patches: int
    """The most occupied patches that are kept, nearest to where the gripper faces first."""
    close_up: int
    """Voxels that place the pose within its patch."""
    pixels: int
    """Along each side of the baselines' images."""


@dataclass(frozen=True)
class Preset:
    size: Size
    steps: int
    batch: int
    rate: float


PRESETS: dict[PresetName, Preset] = {
    "small": Preset(
        Size(
            width=64,
            heads=2,
            layers=2,
            latents=16,
            cells=60,
            patch=4,
            patches=224,
            close_up=192,
            pixels=32,
        ),
        steps=12_000,
        batch=16,
        rate=1e-3,
    ),
    "full": Preset(
        Size(
            width=512,
            heads=8,
            layers=6,
            latents=512,
            cells=120,
            patch=5,
            patches=2048,
            close_up=1024,
            pixels=128,
        ),
        steps=100_000,
        batch=8,
        rate=1e-4,
    ),
}


@dataclass(frozen=True, kw_only=True)
class AgentSettings:
    folders: tuple[Path, ...]
    """In ARNOLD's format. Each `train` folder within them is read."""
    agent: Kind = "peract"
    preset: PresetName = "small"
    steps: int | None = None
    batch: int | None = None
    """Like `steps`, the preset's by default."""
    seed: int = 0
    text_encoder: str = "sentence-transformers/all-MiniLM-L6-v2"

    @property
    def total_steps(self) -> int:
        return PRESETS[self.preset].steps if self.steps is None else self.steps

    def __post_init__(self) -> None:
        check_seed(self.seed)
        for name, choices in {"agent": get_args(Kind), "preset": get_args(PresetName)}.items():
            if (value := getattr(self, name)) not in choices:
                raise InputError(f"There is no {name} {value!r}; choose from {', '.join(choices)}.")
        for name, (least, most) in {"steps": (0, MAX_STEPS), "batch": (2, MAX_BATCH)}.items():
            if (value := getattr(self, name)) is not None and not least <= value <= most:
                raise InputError(f"The {name} must be from {least} to {most:,}, not {value}.")
