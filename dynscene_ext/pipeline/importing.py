"""A download of ARNOLD becomes a run folder to train on. Running it again adds what is new."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Episode, Origin, Reason, Verdict
from dynscene_ext.core.run import RUNS, Run
from dynscene_ext.core.stores import versions
from dynscene_ext.formats.arnold import download, reading, rebuilding
from dynscene_ext.language import parser
from dynscene_ext.runtime.folders import writing
from dynscene_ext.world.library import StoredLibrary


@dataclass
class ImportResult:
    tasks: Counter[str] = field(default_factory=Counter)
    """How many episodes the run now holds."""
    already_there: int = 0
    """Files whose episode the run had, from an earlier import or from a copy of the file."""
    unknown: Counter[str] = field(default_factory=Counter)
    """How many of the run's episodes lack each slot."""
    skipped: dict[Path, str] = field(default_factory=dict)
    """What is wrong with each file that was left out."""
    unused_assets: Counter[str] = field(default_factory=Counter)
    """Why an object stayed unknown although there are assets, and in how many files."""
    held: set[str] = field(default_factory=set)

    def add(self, episode: Episode) -> None:
        assert episode.origin
        self.tasks[episode.task] += 1
        self.unknown.update(episode.origin.unknown)
        self.held.add(episode.origin.keyframes)

    def to_json(self) -> dict[str, Any]:
        return {
            "imported": self.tasks.total(),
            "already_there": self.already_there,
            "tasks": dict(self.tasks),
            "unknown": dict(self.unknown),
            "unused_assets": dict(self.unused_assets),
            "skipped": {str(path): cause for path, cause in self.skipped.items()},
        }


def import_arnold(
    folder: Path,
    out: Path,
    split: str = "train",
    assets: Path | None = None,
    on_file: Callable[[int, int], None] = lambda done, total: None,
) -> ImportResult:
    """`assets` holds ARNOLD's `sample` folder; by default that is looked for in `folder`."""
    found, result, objects = download.find(Path(folder), split), ImportResult(), None
    if root := download.find_assets(Path(assets)) if assets else found.assets:
        from dynscene_ext.pipeline.imported_objects import ArnoldObjects

        objects = ArnoldObjects(root)
    settings = {"source": "imported", "format": "arnold", "split": split, "assets": bool(root)}
    with writing(RUNS, Path(out), settings, versions("numpy")):
        run = Run(out)
        run.drop_unfinished()
        library = StoredLibrary(run.assets)
        free = Counter[str]()  # not the number of lines, since some may have been deleted
        for episode in run.episodes():
            result.add(episode)
            free[episode.task] = max(free[episode.task], episode.index + 1)
        for done, path in enumerate(found.files):
            on_file(done, len(found.files))
            try:
                shown = reading.read(path)
                rebuilt = rebuilding.from_keyframes(shown, _named_part(shown))
            except InputError as error:
                result.skipped[path] = str(error)
                continue
            if objects:
                rebuilt = objects.put_in(rebuilt, shown, result.unused_assets)
            for asset in rebuilt.assets:  # also restores a damaged one
                library.keep(asset)
            if shown.digest in result.held:
                result.already_there += 1
                continue
            episode = _episode(free[shown.task.name], path, shown, rebuilt)
            free[shown.task.name] += 1
            run.append(episode, None)
            result.add(episode)
    return result


def _episode(
    index: int, path: Path, shown: reading.Demonstration, rebuilt: rebuilding.Rebuilt
) -> Episode:
    actions, verdict = rebuilding.to_actions(shown, rebuilt.world), Verdict(Reason.NOT_SIMULATED)
    origin = Origin(path.name, shown.digest, shown.reached, rebuilt.unknown)
    return Episode(
        index,
        "imported",
        shown.instruction,
        rebuilt.scene,
        (rebuilt.step,),
        actions,
        verdict,
        origin,
    )


def _named_part(shown: reading.Demonstration) -> str | None:
    """A file knows its part only as a joint of the asset; the instruction says which that is."""
    try:
        part = parser.parse(shown.instruction).part
    except InputError:
        return None
    return part if part in shown.task.parts else None
