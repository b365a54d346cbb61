"""What a set of commands is made to be like."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from dynscene_ext.core.errors import InputError

MAX_COUNT = 10_000_000
COMPLEXITIES = ("low", "medium", "high")
HOLD_OUTS = ("template", "entity")


@dataclass(frozen=True)
class CommandSettings:
    count: int = 1860
    """Pairs in all, the test split included."""
    seed: int = 0
    tasks: tuple[str, ...] = ()
    """Empty for all."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """In place of those in the template file."""
    complexity: tuple[str, ...] = COMPLEXITIES
    curriculum: bool = False
    """Whether the pairs are ordered from low complexity to high, and not shuffled throughout."""
    variety: float = 1.0
    """The share of each choice of words that is used. At 0, only the first."""
    test_share: float = 0.0
    hold_out: tuple[str, ...] = ()
    """What the splits do not share, beside instructions."""

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MAX_COUNT:
            raise InputError(f"The count is {self.count:,}; give 1 to {MAX_COUNT:,}.")
        if self.seed < 0:
            raise InputError(f"The seed is {self.seed}; give 0 or more.")
        if not 0 <= self.variety <= 1:
            raise InputError(f"The variety is {self.variety}; give 0 to 1.")
        if not 0 <= self.test_share < 1:
            raise InputError(f"The test share is {self.test_share}; give from 0 to under 1.")
        for given, known in ((self.complexity, COMPLEXITIES), (self.hold_out, HOLD_OUTS)):
            for word in set(given).difference(known):
                raise InputError(f"{word!r} is not one of {', '.join(known)}.")
        if self.hold_out and not self.test_share:
            raise InputError("Holding something out needs a test split; give --test-out.")
