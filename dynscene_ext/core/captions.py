"""A step's goal and state in words, for pictures, reports and the panel."""

from collections.abc import Callable

from dynscene_ext.core.records import Step

RELATION_WORDS = {
    "on": "on",
    "in": "in",
    "beside": "next to",
    "left": "to the left of",
    "right": "to the right of",
    "front": "in front of",
    "behind": "behind",
    "from": "from",
}

Amount = Callable[[float], str]
"""Gives a value its unit, as the step's skill does."""


def is_somewhere(step: Step) -> bool:
    """Whether the goal is a place and no amount. The state is then the distance from it."""
    return bool(step.relation and not step.goal)


def goal_text(step: Step, amount: Amount) -> str:
    """Such as "20 cm", or "in the bowl"."""
    if not is_somewhere(step):
        return amount(_rounded(step.goal))
    noun = (step.destination or "").rstrip("_0123456789").replace("_", " ")
    return f"{RELATION_WORDS[step.relation or '']} the {noun}"


def state_text(step: Step, amount: Amount, state: float) -> str:
    """Such as "12 cm", or "12 cm away"."""
    return amount(_rounded(state)) + " away" * is_somewhere(step)


def result_text(step: Step, amount: Amount, reached: float) -> str:
    """Such as "goal 20 cm, reached 19.8 cm"."""
    verb = "ended" if is_somewhere(step) else "reached"
    return f"goal {goal_text(step, amount)}, {verb} {state_text(step, amount, reached)}"


def _rounded(value: float) -> float:
    return round(float(value), 1) + 0.0  # the sum turns -0 into 0
