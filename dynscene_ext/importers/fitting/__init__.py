"""Makes an object or a room of the triangles and joints in a user's file."""

from collections.abc import Callable
from typing import NamedTuple

from dynscene_ext.core.errors import InputError
from dynscene_ext.importers.fitting import furniture, objects, rooms, vessels
from dynscene_ext.importers.fitting.reading import Hints, upright_in_metres
from dynscene_ext.importers.fitting.source import Link, SourceFile
from dynscene_ext.world.assets import OBJECT, Asset, Room

__all__ = ["KINDS", "Fitted", "Hints", "fit", "kind_named"]


class Fitted(NamedTuple):
    item: Asset | Room
    reading: str
    """The unit and the up axis, and where each came from."""
    notes: list[str]
    """What of it cannot be used, and why."""


class _Kind(NamedTuple):
    make: Callable[[str, list[Link], float | None], tuple[Asset | Room, list[str]]]
    lengths: tuple[float, float]
    """Bounds on the longest side of a real one, whether or not the robot could use it."""
    stands: Callable[[Link], bool] | None = None


KINDS = {
    OBJECT: _Kind(objects.loose_object, (0.01, 0.6)),
    "bottle": _Kind(vessels.bottle, (0.07, 0.5), vessels.stands_like_bottle),
    "cup": _Kind(vessels.cup, (0.035, 0.2), vessels.stands_like_cup),
    "beaker": _Kind(vessels.beaker, (0.05, 0.35), vessels.stands_like_cup),
    "chest": _Kind(furniture.chest, (0.2, 3.0)),
    "cabinet": _Kind(furniture.cabinet, (0.2, 3.0)),
    "room": _Kind(rooms.room, (2.0, 60.0)),
}
_SYNONYMS = {"drawer": "chest", "drawers": "chest", "mug": "cup"}


def kind_named(word: str) -> str:
    kind = _SYNONYMS.get(word.lower(), word.lower())
    if kind not in KINDS:
        raise InputError(f"There is no kind {word!r}; choose from {', '.join(KINDS)}.")
    return kind


def fit(source: SourceFile, kind: str, name: str, hints: Hints) -> Fitted:
    """Raises InputError with the cause if the file is ambiguous or the robot cannot use it.

    An object is called by the words of `name`.
    """
    make, lengths, stands = KINDS[kind]
    if not source.links[0].pieces:
        raise InputError("It holds no visible surface.")
    links, reading = upright_in_metres(source, kind, lengths, stands, hints)
    try:
        item, notes = make(name, links, hints.mass)
    except InputError as error:
        raise InputError(f"{error} It was read with {reading}.") from error
    return Fitted(item, reading, [*source.notes, *notes])
