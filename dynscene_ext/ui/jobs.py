"""What the panel's buttons start. Each job returns the status that it ends with."""

import secrets
from collections import Counter
from contextlib import ExitStack
from dataclasses import astuple
from datetime import datetime
from pathlib import Path
from typing import Any

from dynscene_ext.core.errors import DynSceneError, InputError
from dynscene_ext.core.records import PANDA, Episode, Reason
from dynscene_ext.core.run import Run
from dynscene_ext.ui import isaac_jobs, wording
from dynscene_ext.ui.results import ISAAC_SIM, Results
from dynscene_ext.ui.state import Job, State, Status, Steps
from dynscene_ext.world import robots
from dynscene_ext.world.integrity import Integrity

MAX_SCENES, MAX_ACTIONS = 10_000, 50


def generate(state: State, job: Job) -> Steps:
    form, results = state.form, _new_results(state)
    job.total, seed = _scenes(state) * _actions(state), form.seed
    options = to_read(state) | {"seed": seed, "actions_per_scene": form.actions}
    options |= {"out": str(results.folder), "robot": _robot(state)}
    yield from _collect(state, job, results, "generate", attempts=job.total, **options)
    _move_on(state, seed)
    return _outcome(results, f"Seed {seed}: ")


def to_read(state: State) -> dict[str, Any]:
    """The instruction, and the settings that its reading depends on."""
    form = state.form
    return {"instruction": form.instruction, "clutter": _clutter(state), "assets": _assets(state)}


def extend(state: State, job: Job) -> Steps:
    """More scenes in the listed run."""
    results = _listed(state)
    arguments = {"run": str(results.folder), "scenes": _scenes(state), "assets": _assets(state)}
    yield from _collect(state, job, results, "extend", known=len(results.episodes), **arguments)
    return _outcome(results)


def regenerate(state: State, job: Job) -> Steps:
    """New actions, in a new run, for the scene as it now stands in the stage."""
    shown, seed = state.preview.require(), state.form.seed
    scene, results = state.preview.edited_scene(), _new_results(state)
    yield from _collect(
        state,
        job,
        results,
        "regenerate",
        run=str(shown.source.folder),
        scene=scene.to_json(),
        step=shown.episode.step.to_json(),
        instruction=shown.episode.instruction,
        count=_actions(state),
        seed=seed,
        out=str(results.folder),
    )
    _move_on(state, seed)
    if results.verified:
        return _outcome(results, "For the edited scene, ")
    ((reason, count),) = results.summary.rejected.most_common(1)
    why = f"in {count} of {len(results.episodes)} attempts {wording.explain(Reason(reason))}"
    return Status("error", f"No verified actions: {why}. Your edit is still in the stage.")


def open_run(state: State, job: Job) -> Steps:
    results = Results(_folder(state, state.form.run, "a run folder"))
    for message in job.events(
        state.workers.viewer, "read", run=str(results.folder), check=ISAAC_SIM
    ):
        if message:
            results.take(message)
            job.done = len(results.episodes)
        yield bool(message)
    state.results = results
    if instruction := job.result.get("instruction"):
        clutter = job.result.get("clutter")
        state.form.instruction = instruction
        state.form.clutter = "" if clutter is None else str(clutter)
    if isinstance(seed := job.result.get("seed"), int) and seed < 2**31 - 1:
        state.form.seed = seed + 1
    return Status("info", _outcome(results, "Opened: ").text)


def verify_shown(state: State, job: Job) -> Steps:
    shown = state.preview.require()
    if shown.episode.verdict.engine is None:
        raise InputError("This episode was rejected before physics; it has no joint targets.")
    return (yield from _verify(state, job, shown.source.folder, [shown.episode]))


def verify_ticked(state: State, job: Job) -> Steps:
    return (yield from _verify(state, job, _listed(state).folder, _ticked(state)))


def export(state: State, job: Job) -> Steps:
    """Into a subfolder named after the run, since episode ids repeat from run to run."""
    form, results, episodes = state.form, _listed(state), _ticked(state)
    if form.isaac_sim_only:
        episodes = list(filter(results.passed_in_isaac_sim, episodes))
        if not episodes:
            raise InputError("Isaac Sim has verified none of the ticked episodes; see Verify.")
    name = f"{results.folder.name}-{form.format}{'-rtx' * form.rtx}"
    out, job.total = _folder(state, form.folder, "the folder to export to") / name, len(episodes)
    arguments: dict[str, Any] = {"run": str(results.folder), "format": form.format, "out": str(out)}
    arguments["ids"] = [episode.id for episode in episodes]
    typed = Path(form.folder.strip(), name)
    with ExitStack() as stack:
        if form.rtx:
            units, photograph = stack.enter_context(isaac_jobs.photographing(state.host, job))
            arguments["rtx_units"] = astuple(units)
        for message in job.events(state.workers.models, "export", **arguments):
            if message and message["event"] == "photograph":
                yield from photograph(message)
                assert job.request
                job.request.post("answer")
            elif message:
                job.done += 1
            yield bool(message)
    exported = job.result["exported"]
    text = f"Exported {exported:,} of {job.total:,} to {typed}."
    text += wording.counted("Left out", job.result["left_out"])
    damaged = job.result.get("damaged", [])
    return Status(
        "success" if exported and not damaged else "error", " ".join([text, *damaged[:1]])
    )


def _collect(state: State, job: Job, results: Results, op: str, **arguments: Any) -> Steps:
    """List episodes as they come, and show the first that is verified.

    Until one comes the earlier run stays listed, so that a refused click loses nothing.
    """
    before = len(results.verified)
    for message in job.events(state.workers.models, op, **arguments):
        if message and message["event"] == "total":
            job.total = message["total"]
        elif message:
            had = len(results.verified)
            results.take(message)
            state.results = results
            job.done += len(message["episodes"])
            if before == had < len(results.verified):
                state.preview.select(results, results.verified[had])
        yield bool(message)


def _verify(state: State, job: Job, folder: Path, episodes: list[Episode]) -> Steps:
    if state.host.physics is None:
        raise DynSceneError("This needs Isaac Sim.")
    run, rejected, job.total = Run(folder), Counter[str](), len(episodes)
    integrity = Integrity(run, thorough=True)
    for number, episode in enumerate(integrity.intact(episodes)):
        job.done = number
        verdict = yield from isaac_jobs.verify(
            state.host.physics, state.workers.viewer, run, episode, job
        )
        if state.results and state.results.folder == folder:
            state.results.checks[episode.id] = verdict
        if verdict.reason:
            rejected[verdict.reason] += 1
    passed = job.total - rejected.total() - len(integrity.skipped)
    text = f"Isaac Sim verified {passed:,} of {job.total:,}." + wording.counted(
        "Rejected", rejected
    )
    damaged = list(integrity.skipped.values())
    return Status("success" if passed == job.total else "error", " ".join([text, *damaged[:1]]))


def _outcome(results: Results, opening: str = "") -> Status:
    text = f"{opening}{len(results.verified):,} of {len(results.episodes):,} attempts verified."
    text += wording.counted("Rejected", results.summary.rejected)
    return Status("success" if results.verified else "error", text)


def _new_results(state: State) -> Results:
    return Results(state.home / "runs" / f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}")


def _move_on(state: State, used: int) -> None:
    """So that the next click gives something new."""
    if state.form.seed == used:
        state.form.seed += 1


def _listed(state: State) -> Results:
    if state.results is None:
        raise InputError("Generate episodes or open a run first.")
    return state.results


def _ticked(state: State) -> list[Episode]:
    if not (episodes := _listed(state).ticked()):
        raise InputError("Tick at least one verified episode.")
    return episodes


def _scenes(state: State) -> int:
    return _within(state.form.scenes, MAX_SCENES, "scenes")


def _actions(state: State) -> int:
    return _within(state.form.actions, MAX_ACTIONS, "actions per scene")


def _clutter(state: State) -> int | None:
    typed = state.form.clutter.strip()
    try:
        return int(typed) if typed else None
    except ValueError as error:
        raise InputError(f"The clutter must be a whole number or empty, not {typed!r}.") from error


def _assets(state: State) -> str | None:
    typed = state.form.assets.strip()
    return str(_folder(state, typed, "your assets")) if typed else None


def _robot(state: State) -> str:
    typed = state.form.robot.strip() or PANDA
    return robots.shipped_name(typed) or str(_folder(state, typed, "your robot"))


def _within(count: int, most: int, what: str) -> int:
    if not 1 <= count <= most:
        raise InputError(f"Ask for 1 to {most:,} {what}, not {count:,}.")
    return count


def _folder(state: State, typed: str, what: str) -> Path:
    if not typed.strip():
        raise InputError(f"Type the path of {what}.")
    try:
        return state.home / Path(typed.strip()).expanduser()
    except RuntimeError as error:
        raise InputError(f"There is no home folder for {typed}.") from error
