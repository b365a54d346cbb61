"""What to train on, and for how long."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from dynscene_ext.core.errors import InputError, check_seed

MOST_SCENE_STEPS = 3000


def usual_scene_steps(episodes: int) -> int:
    """Trained for longer on a few episodes, the scene model only draws copies of them."""
    return min(max(6 * episodes, 100), MOST_SCENE_STEPS)


@dataclass(frozen=True, kw_only=True)
class TrainSettings:
    runs: tuple[Path, ...]
    seed: int = 0
    shape_steps: int = 1500
    scene_steps: int | None = None
    """By default `usual_scene_steps`."""
    action_steps: int = 3000
    text_encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    """A model's name on the Hugging Face hub, or a folder."""
    start_from: Path | None = None
    """A model folder to fine-tune. Its shape coder, text encoder and other tasks carry over."""
    predicts: Literal["velocity", "noise"] = "velocity"
    """ "noise" is the paper's setting, which samples in 1,000 steps."""
    workers: int | None = None
    """Tasks trained at once; by default one for each core."""

    def __post_init__(self) -> None:
        check_seed(self.seed)
        for name in ("shape_steps", "scene_steps", "action_steps", "workers"):
            if (value := getattr(self, name)) is not None and value < 1:
                raise InputError(f"The {name.replace('_', ' ')} must be at least 1, not {value}.")
