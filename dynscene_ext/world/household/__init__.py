"""The catalogue of household objects, and the furniture that they lie on."""

import re
import zlib
from functools import cache

from dynscene_ext.world.assets import Asset
from dynscene_ext.world.household import assembly, boxes, cans, produce, supports, tools, vessels
from dynscene_ext.world.household.draft import Kind
from dynscene_ext.world.household.supports import PEDESTAL, SUPPORTS
from dynscene_ext.world.procedural.pieces import Rng

__all__ = [
    "KINDS",
    "PEDESTAL",
    "PREFIXES",
    "SUPPORTS",
    "VARIANTS",
    "Kind",
    "asset",
    "names",
    "object_name",
    "support_names",
]

KINDS: dict[str, Kind] = cans.KINDS | boxes.KINDS | produce.KINDS | vessels.KINDS | tools.KINDS
VARIANTS = {"train": range(8), "novel": range(8, 11)}
PREFIXES = ("object_", "support_")
"""What the names of these assets begin with."""
_NAME = re.compile(r"(object|support)_([a-z_]+)_(\d\d)(?:_([a-z]+))?")


def object_name(kind: str, variant: int, color: str | None = None) -> str:
    """Without a `color`, it takes one that depends on the kind and the variant."""
    colors = KINDS[kind].colors
    if color is None and colors:
        color = colors[(zlib.crc32(kind.encode()) + variant) % len(colors)]
    if color and color not in colors:
        raise ValueError(f"There is no {color} {KINDS[kind].nouns[0]}.")
    return f"object_{kind}_{variant:02d}" + (f"_{color}" if color else "")


def support_names(noun: str, split: str = "train") -> list[str]:
    if noun not in SUPPORTS:
        raise KeyError(noun)
    return [f"support_{noun}_{variant:02d}" for variant in VARIANTS[split]]


def names(split: str) -> list[str]:
    """Every object of a split in every colour, and its supports."""
    objects = [
        object_name(key, variant, color)
        for key, kind in KINDS.items()
        for variant in VARIANTS[split]
        for color in kind.colors or (None,)
    ]
    return objects + [name for noun in SUPPORTS for name in support_names(noun, split)]


def asset(name: str, rng: Rng) -> Asset:
    """Raises KeyError for a name that is not in the catalogue. `rng` picks a support's looks."""
    match = _NAME.fullmatch(name)
    if not match or not any(int(match[3]) in split for split in VARIANTS.values()):
        raise KeyError(name)
    family, kind, variant, color = match[1], match[2], int(match[3]), match[4]
    if family == "support" and not color:
        return supports.support(name, kind, variant, rng)
    if family == "support" or color not in (KINDS[kind].colors or (None,)):
        raise KeyError(name)
    return _unpainted(kind, variant).painted(name, color)


@cache
def _unpainted(kind: str, variant: int) -> assembly.Unpainted:
    return assembly.assemble(kind, KINDS[kind], variant)
