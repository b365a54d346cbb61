"""Adjectives that are true of an object at a size."""

from collections.abc import Sequence

from dynscene_ext.core.records import Floats, Request
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.procedural.pieces import COLORS

LOOKS = frozenset([*COLORS, "wooden", "mug"])
"""The adjectives that an object has or lacks at any size."""

_SIZE_WORDS: dict[str, tuple[tuple[int, str, float, float, str], ...]] = {
    # axis, the word for under the first length, the two lengths, the word for over the second
    "bottle": ((2, "short", 0.185, 0.235, "tall"), (1, "slim", 0.043, 0.053, "wide")),
    "chest": ((2, "short", 0.55, 0.69, "tall"), (1, "narrow", 0.54, 0.74, "wide")),
    "cabinet": ((2, "short", 0.6, 0.74, "tall"), (1, "narrow", 0.36, 0.6, "wide")),
    "cup": ((2, "short", 0.062, 0.076, "tall"), (1, "narrow", 0.047, 0.057, "wide")),
}
"""The lengths cut the shipped objects roughly into thirds."""
_PLAINLY_MORE = 1.1
"""The ratio of lengths at which one of two objects is plainly the taller or the wider."""


def traits(asset: Asset, size: Floats) -> tuple[str, ...]:
    words = list(asset.traits)
    for axis, small, under, over, large in _SIZE_WORDS.get(asset.kind, ()):
        if not under <= size[axis] <= over:
            words.append(small if size[axis] < under else large)
    return tuple(words)


def telling_traits(things: Sequence[tuple[Asset, Floats]]) -> list[tuple[str, ...]]:
    """For a scene's one or two objects, the adjectives that are true of each and of it alone.

    Beside a second object, "the wide cup" is the wider one, whatever its own width.
    """
    if len(things) == 1:
        return [traits(*things[0])]
    first, second = things
    return [_beside(*first, *second), _beside(*second, *first)]


def is_as_described(things: Sequence[tuple[Asset, Floats]], asked: Request) -> bool:
    """Whether each of a scene's objects, at its size, is picked out by the adjectives on it."""
    wanted = (asked.traits, asked.receiver_traits)
    return all({*a} <= {*b} for a, b in zip(wanted, telling_traits(things), strict=False))


def sized(assets: Sequence[Asset]) -> list[tuple[Asset, Floats]]:
    return [(asset, asset.size) for asset in assets]


def _beside(asset: Asset, size: Floats, other: Asset, other_size: Floats) -> tuple[str, ...]:
    words = [word for word in asset.traits if word not in other.traits]
    width, height = (size[axis] / other_size[axis] for axis in (1, 2))
    scales = [
        ("short", height, "tall"),
        ("narrow", width, "wide"),
        ("small", (width**2 * height) ** (1 / 3), "large"),
    ]
    for less, ratio, more in scales:
        if not 1 / _PLAINLY_MORE <= ratio <= _PLAINLY_MORE:
            words.append(less if ratio < 1 else more)
    return tuple(words)
