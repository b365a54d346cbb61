"""What the panel can ask of the worker. Arguments and results are JSON.

Each job imports what it needs, so that the process which only previews never loads the models.
"""

import gc
import json
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from dynscene_ext.core.checks import read_checks
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import PANDA, Episode, Scene, Step
from dynscene_ext.core.run import Run, Summary
from dynscene_ext.pipeline.settings import GenerateSettings
from dynscene_ext.world.library import StoredLibrary

Json = dict[str, Any]

_CHUNK = 50
"""Episodes in one message: few enough for the panel to take in well within a frame."""


class Caller(Protocol):
    """Either call ends the job if the panel has cancelled it."""

    def tell(self, event: str, **fields: Any) -> None: ...

    def ask(self, event: str, **fields: Any) -> Json: ...


def _warm_up(caller: Caller) -> None:
    from dynscene_ext.pipeline.generate import warm_up

    warm_up()
    gc.freeze()  # a full collection over torch and transformers stalls a job for 0.3 s


def _choices(caller: Caller) -> Json:
    from dynscene_ext.language.parser import examples
    from dynscene_ext.pipeline.export import FORMATS

    _parse(caller, examples()[0])  # builds the vocabularies now, not ahead of the first episode
    return {"formats": list(FORMATS), "examples": examples()}


def _parse(
    caller: Caller, instruction: str, clutter: int | None = None, assets: str | None = None
) -> str:
    from dynscene_ext.generation.reading import request_of
    from dynscene_ext.language.parser import reading

    folder = Path(assets) if assets else None
    asked = request_of(GenerateSettings(instruction=instruction, clutter=clutter, assets=folder))
    assert asked
    return reading(asked)


def _as_text(episodes: list[Episode]) -> list[str]:
    """Thousands may wait in the panel's queue, where strings cost its garbage collector nothing."""
    return [json.dumps(episode.to_json()) for episode in episodes]


def _reporter(caller: Caller) -> Callable[[Episode], None]:
    return lambda episode: caller.tell("episodes", episodes=_as_text([episode]))


def _generate(
    caller: Caller, out: str, attempts: int, assets: str | None = None, **options: Any
) -> None:
    from dynscene_ext.pipeline.generate import generate

    folder = Path(assets) if assets else None
    settings = GenerateSettings(count=attempts, attempts=attempts, assets=folder, **options)
    generate(settings, Path(out), _reporter(caller))


def _extend(caller: Caller, run: str, scenes: int, known: int, assets: str | None = None) -> None:
    """More scenes for each task of a generated run, of whose attempts the panel has `known`."""
    stored = Run(run).manifest["settings"]
    if stored.get("source") != "generated" or "scene" in stored:
        raise InputError("Only a run that was generated from an instruction or a task can grow.")
    if not stored.get("assets"):
        assets = None
    elif not assets:
        raise InputError("This run was made with your own assets; type their folder under Assets.")
    episodes = list(Run(run).episodes())
    attempted, unknown = Summary.of(episodes).attempted, episodes[known:]
    names = {field.name for field in fields(GenerateSettings)} - {"model", "assets"}  # hashes
    options = {name: value for name, value in stored.items() if name in names}
    if options["robot"] != PANDA:
        options["robot"] = StoredLibrary(Run(run).assets).robot_folder(options["robot"])
    added = scenes * options.get("actions_per_scene", 1)
    attempts = max(attempted.values(), default=0) + added
    tasks = () if options.get("instruction") else tuple(attempted)
    coming = sum(attempts - done for done in attempted.values()) or added
    caller.tell("total", total=len(unknown) + coming)
    for episode in unknown:
        _reporter(caller)(episode)
    _generate(caller, run, attempts, assets, tasks=tasks, **options)


def _regenerate(
    caller: Caller,
    run: str,
    scene: Json,
    step: Json,
    instruction: str,
    count: int,
    seed: int,
    out: str,
) -> None:
    from dynscene_ext.pipeline.regenerate import regenerate

    edited = Scene.from_json(scene), Step.from_json(step)
    regenerate(Run(run), *edited, instruction, count, seed, Path(out), _reporter(caller))


def _read(caller: Caller, run: str, check: str) -> Json:
    source = Run(run)
    checks, episodes = read_checks(source, check), source.episodes()
    while chunk := list(islice(episodes, _CHUNK)):
        verdicts = {one.id: vars(checks[one.id]) for one in chunk if one.id in checks}
        caller.tell("episodes", episodes=_as_text(chunk), checks=verdicts)
    return source.manifest["settings"]


def _recent(caller: Caller, folder: str, count: int) -> list[Json]:
    indexes = sorted(Path(folder).glob("*/episodes.jsonl"), key=lambda path: -path.stat().st_mtime)
    found = []
    for index in indexes[:count]:
        try:
            settings = Run(index.parent).manifest["settings"]
        except InputError:
            continue
        title = settings.get("instruction") or settings.get("source")
        found.append({"folder": str(index.parent), "title": str(title)})
    return found


def _export(
    caller: Caller,
    run: str,
    format: str,
    out: str,
    ids: list[str] | None = None,
    rtx_units: list[float] | None = None,
) -> Json:
    """With `rtx_units`, those of the open stage, the panel is asked for each image."""
    from dynscene_ext.pipeline.export import export

    write = partial(export, Path(run), format, Path(out), ids, lambda _: caller.tell("exported"))
    if rtx_units is None:
        return write().to_json()
    from dynscene_ext.usd.specs import Units
    from dynscene_ext.worker.rtx import RtxRenderer

    with TemporaryDirectory(prefix="dynscene-", ignore_cleanup_errors=True) as scratch:
        own: Json = {"ask": caller.ask, "units": Units(*rtx_units), "scratch": Path(scratch)}
        return write(partial(RtxRenderer, **own)).to_json()


def _preview(name: str) -> Callable[..., Any]:
    def job(caller: Caller, **arguments: Any) -> Any:
        from dynscene_ext.worker import preview

        return getattr(preview, name)(**arguments)

    return job


OPERATIONS: dict[str, Callable[..., Any]] = {
    "warm_up": _warm_up,
    "choices": _choices,
    "parse": _parse,
    "generate": _generate,
    "extend": _extend,
    "regenerate": _regenerate,
    "read": _read,
    "recent": _recent,
    "export": _export,
    **{name: _preview(name) for name in ("warm_up_views", "stage", "curves", "cameras", "view")},
}
