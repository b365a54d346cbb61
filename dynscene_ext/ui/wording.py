"""Verdicts and amounts in the panel's words."""

from collections.abc import Mapping

from dynscene_ext.core import captions
from dynscene_ext.core.records import Episode, Reason, Verdict
from dynscene_ext.tasks import get_task
from dynscene_ext.ui.results import ISAAC_SIM

_ENGINES = {"mujoco": "MuJoCo", "physx": "PhysX", ISAAC_SIM: "Isaac Sim"}
_EXPLANATIONS = {
    Reason.NO_ROOM: "no room, or no table, has the space for this scene",
    Reason.NOT_AS_DESCRIBED: "the words do not pick out the things that they name",
    Reason.UNREACHABLE: "the arm cannot follow these actions from where it stands",
    Reason.DUPLICATE: "the run already has this episode",
    Reason.BAD_TARGETS: "the joint targets break the robot's limits",
    Reason.UNSTABLE: "the simulation became unstable",
    Reason.OVERLAP: "things stand inside each other at the start",
    Reason.NOT_AT_REST: "the scene does not start at rest",
    Reason.STARTS_AT_GOAL: "the scene starts too near its goal",
    Reason.JOINT_LIMITS: "a joint went past its range or speed",
    Reason.SELF_COLLISION: "the arm hit itself",
    Reason.ARM_COLLISION: "the arm or the hand hit something",
    Reason.WRONG_PART: "a finger touched something other than the target",
    Reason.DISTURBED: "something else moved by over 5 mm",
    Reason.TARGET_COLLISION: "the handled object hit something",
    Reason.GOAL_MISSED: "the state ended outside the goal's tolerance",
    Reason.NOT_HELD: "the goal did not hold for as long as the task or the instruction asks",
    Reason.NOT_GRIPPED: "the object moved while the fingers did not hold it",
    Reason.NOT_SLOW: "the gripper moved too fast for an instruction that says to go slowly",
    Reason.OUTSIDE_WORKSPACE: "a label lies outside PerAct's workspace",
    Reason.NOT_SIMULATED: "it was imported, and has not been simulated",
}


def words(name: str) -> str:
    return name.replace("_", " ")


def one_line(text: str) -> str:
    """A label with line breaks gets too little height, and runs into the next widget."""
    return " ".join(text.split())


def explain(reason: Reason) -> str:
    return _EXPLANATIONS[reason]


def amount(episode: Episode, value: float | None) -> str:
    # The sum turns -0 into 0.
    return "-" if value is None else get_task(episode.task).skill.amount(round(value, 1) + 0.0)


def goal(episode: Episode) -> str:
    return captions.goal_text(episode.step, get_task(episode.task).skill.amount)


def short_goal(episode: Episode) -> str:
    """For a narrow column: "20 cm", or "beside"."""
    return str(episode.step.relation) if captions.is_somewhere(episode.step) else goal(episode)


def state(episode: Episode, value: float) -> str:
    return captions.state_text(episode.step, get_task(episode.task).skill.amount, value)


def opening(share: float) -> str:
    return "closed" if share <= 0 else "open" if share >= 1 else f"{share:.0%} open"


def verdict(episode: Episode, own: Verdict) -> str:
    where = f" in {_ENGINES.get(own.engine, own.engine)}" if own.engine else ""
    if own.reason:
        return f"No. {episode.index}, rejected{where}: {explain(own.reason)}."
    skill = get_task(episode.task).skill
    result = captions.result_text(episode.step, skill.amount, own.reached or 0.0)
    return f"No. {episode.index}, verified{where}: {result}."


def counted(label: str, counts: Mapping[str, int]) -> str:
    """A sentence to append, or nothing if there are no counts."""
    ranked = sorted(counts.items(), key=lambda item: -item[1])
    listed = ", ".join(f"{words(name)} ({count:,})" for name, count in ranked if count)
    return f" {label}: {listed}." if listed else ""
