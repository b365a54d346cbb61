"""Which files hold the models: in a folder, or for one mesh."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from dynscene_ext.core.errors import InputError
from dynscene_ext.importers import descriptions, mesh_files, usd

_RICHEST_FIRST = (*descriptions.SUFFIXES, *usd.SUFFIXES, *mesh_files.SUFFIXES)
_VARIANT = re.compile(r"[_-]?((non|un)?textured|simple|simplified)")
_COLLIDER = re.compile(
    r"(?<![a-z])(coacd|v-?hacd|collisions?|colliders?|convex|decomp(osition)?"
    r"|hulls?(?=[_-]?\d))(?![a-z])",
    re.IGNORECASE,
)


def models_in(folder: Path, described: bool) -> list[Path]:
    """One file for each model in it. If `described`, a URDF or MJCF stands for its meshes."""
    files = [
        path
        for path in sorted(folder.rglob("*"), key=_rank)
        if path.suffix.lower() in _RICHEST_FIRST
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    inside, taken, models = {path.resolve() for path in files}, set[Path](), list[Path]()
    shown = set[tuple[object, ...]]()
    for path, description in _descriptions([*files, *_beside(folder)] if described else ()):
        drawn = {visual.path.resolve() for visual in description.visuals}
        # Its URDF and its MJCF are one thing, but one mesh at two sizes is two.
        look = (*sorted(drawn), *description.visuals[0].scale.round(6).tolist())
        if look not in shown and (path.resolve() in inside or drawn <= inside):
            models.append(path)
            shown.add(look)
            taken |= description.meshes
    # One model often comes in several formats.
    subjects = set(map(_subject, taken))
    for path in files:
        is_collider = _COLLIDER.search(str(path.relative_to(folder)))
        if path.suffix.lower() in descriptions.SUFFIXES or is_collider:
            continue
        if (subject := _subject(path.resolve())) not in subjects:
            subjects.add(subject)
            models.append(path)
    return sorted(models)


def description_of(mesh: Path) -> Path | None:
    """The URDF or MJCF, beside a mesh or beside its folder, that draws it and nothing else."""
    folder = mesh.resolve().parent
    for path, description in _descriptions([*_beside(folder / mesh.name), *_beside(folder)]):
        if [visual.path.resolve() for visual in description.visuals] == [mesh.resolve()]:
            return path
    return None


def _beside(path: Path) -> list[Path]:
    return sorted(path.resolve().parent.glob("[!.]*"), key=_rank)


def _descriptions(paths: Iterable[Path]) -> Iterator[tuple[Path, descriptions.Description]]:
    for path in paths:
        if path.suffix.lower() in descriptions.SUFFIXES and path.is_file():
            with suppress(InputError):  # a robot, a scene, or other XML
                yield path, descriptions.read(path)


def _subject(path: Path) -> Path:
    return path.with_name(_VARIANT.sub("", path.stem.lower()) or "_")


def _rank(path: Path) -> tuple[int, Path]:
    suffix = path.suffix.lower()
    return _RICHEST_FIRST.index(suffix) if suffix in _RICHEST_FIRST else -1, path
