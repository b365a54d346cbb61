"""Which of a scene's things a noun phrase fits."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import PLACES, SIZES, Name
from dynscene_ext.world import relations
from dynscene_ext.world.assets import OBJECT, Asset
from dynscene_ext.world.procedural.pieces import COLORS
from dynscene_ext.world.relations import Extent
from dynscene_ext.world.world import World

ANYTHING = ("object", "thing", "item")
_PLAINLY_MORE, PLAINLY_APART = 1.12, 0.05
_ON_RIM = 0.01
TOWARD = {"left": (0, 1), "right": (0, -1), "front": (-1, 0), "back": (1, 0)}


class Placed(NamedTuple):
    asset: Asset
    pose: Array
    """In the robot's base frame."""


def placed_things(world: World) -> dict[str, Placed]:
    """By key, as they start."""
    at = poses.relative(world.scene.base, [one.bodies[0].pose for one in world.things.values()])
    return dict(zip(world.things, map(Placed, world.assets, at), strict=True))


def looks(name: Name) -> set[str]:
    """The adjectives that a thing has or lacks, whatever stands beside it."""
    return set(name.traits).difference(SIZES, PLACES)


def answers_to(nouns: Iterable[str], noun: str) -> bool:
    """A "tomato soup can" is also a "soup can" and a "tomato can"."""
    *modifiers, head = noun.split()
    return any(
        (words := own.split())[-1] == head
        and ("of" in words) == ("of" in modifiers)
        and set(modifiers) <= set(words)
        for own in nouns
    )


def is_a(asset: Asset, noun: str) -> bool:
    return asset.kind == OBJECT if noun in ANYTHING else answers_to(asset.nouns, noun)


def could_be(asset: Asset, name: Name) -> bool:
    """By noun and looks. A thing of no one colour might be taken for any."""
    wanted = looks(name) - {*asset.traits}
    is_mottled = COLORS.keys().isdisjoint(asset.traits)
    return is_a(asset, name.noun) and (not wanted or (is_mottled and wanted <= COLORS.keys()))


def is_extreme(size: str, asset: Asset, others: Sequence[Asset]) -> bool:
    """Whether it is plainly the tallest of them, or whatever one of `SIZES` says."""

    def measures(one: Asset) -> Array:
        x, y, z = one.size
        by_word = {
            "tall": [z],
            "short": [z],
            "long": [max(x, y, z)],
            "wide": [min(x, y), max(x, y)],
        }
        overall = [(x * y * z) ** (1 / 3), max(x, y, z)]
        return np.array((by_word | {"narrow": by_word["wide"]}).get(size, overall))

    power = -1 if size in ("short", "narrow", "small") else 1
    ratios = [(measures(asset) / measures(other)) ** power for other in others]
    return bool(ratios) and all(r[0] > _PLAINLY_MORE and r.min() >= 1 for r in ratios)


def referents(name: Name, things: Mapping[str, Placed]) -> list[str]:
    """The keys of all that it might be taken to mean; none unless it is plainly true of them."""
    keys = [key for key, one in things.items() if could_be(one.asset, name)]
    is_true = {key: looks(name) <= {*things[key].asset.traits} for key in keys}
    for size in filter(SIZES.__contains__, name.traits):
        assets = {key: things[key].asset for key in keys}
        others = {key: [assets[other] for other in keys if other != key] for key in keys}
        keys = [key for key in keys if is_extreme(size, assets[key], others[key])]
    if places := [word for word in name.traits if word in PLACES]:
        centers = np.reshape([relations.extent(*things[key]).center for key in keys], (-1, 2))
        keys = [key for n, key in enumerate(keys) if all(_is_at(p, centers, n) for p in places)]
    if name.relation and name.anchor:
        if len(anchors := referents(name.anchor, things)) != 1:
            return []
        anchor = things[anchors[0]]
        relation = source_relation(name.relation, anchor.asset)
        bounds = relations.bounds_for(relation, *anchor)
        own = {key: relations.extent(*things[key]) for key in keys if key != anchors[0]}
        keys = [key for key in own if relations.is_arguably(relation, own[key], bounds)]
        for key in keys:
            is_true[key] &= bool(relations.shortfall(relation, own[key], bounds) <= 0)
    return keys if all(is_true[key] for key in keys) else []


def fits_alone(key: str, names: Mapping[str, Name], things: Mapping[str, Placed]) -> bool:
    """Whether a thing's name picks it out. `names` are by key: its own, or it and its partner.

    Nothing goes onto itself, so in "pour the mug into the cup" the cup is the one that is no mug,
    and "the cup" and "the other cup" are a pair.
    """
    found = set(referents(names[key], things))
    if len(names) == 1 or found != names.keys():
        return found == {key}
    (partner,) = found - {key}
    return names[partner] == names[key] or referents(names[partner], things) == [partner]


def spelled_out(name: Name, nouns: Collection[str]) -> Name:
    """With adjectives that are part of one of `nouns`, as in "large clamp", in its own noun."""
    for trait in name.traits:
        if answers_to(nouns, noun := f"{trait} {name.noun}"):
            name = replace(name, noun=noun, traits=tuple(t for t in name.traits if t != trait))
    return replace(name, anchor=name.anchor and spelled_out(name.anchor, nouns))


def source_relation(relation: str, anchor: Asset) -> str:
    """What is taken "from" a bowl is in it, and what is taken from a book is on it."""
    return ("in" if is_deep(anchor) else "on") if relation == "from" else relation


def is_deep(asset: Asset) -> bool:
    """Whether things lie in it, and not on it as on a plate or a tray."""
    hollow = asset.hollow
    return bool(hollow and hollow.rim - hollow.floor > min(0.035, 0.2 * min(asset.size[:2])))


def sinking(asset: Asset, own: Extent, bearer: Asset, bounds: Extent) -> Array:
    """How much too deep a thing is to be on a vessel, and not in it. Vessels may nest."""
    if not is_deep(bearer):
        return np.full(np.shape(own.low), -np.inf)
    return bounds.high - (own.high if asset.hollow else own.low + _ON_RIM)


def _is_at(place: str, centers: Array, number: int) -> bool:
    offsets = np.delete(centers, number, 0) - centers[number]
    if place == "middle":
        sides = np.sort(offsets[:, 1])
        return len(sides) == 2 and sides[0] < -PLAINLY_APART < PLAINLY_APART < sides[1]
    return bool(len(offsets)) and bool((offsets @ TOWARD[place] < -PLAINLY_APART).all())
