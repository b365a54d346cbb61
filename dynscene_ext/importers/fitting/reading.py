"""Which way up a file is and in what unit: as told, as it states, or as alone is plausible."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.importers.fitting.feet import foot_share
from dynscene_ext.importers.fitting.source import Link, SourceFile, joined
from dynscene_ext.world.assets import OBJECT
from dynscene_ext.world.slices import cm

UNITS = {"m": 1.0, "cm": 0.01, "mm": 0.001, "in": 0.0254}
UPS = {
    "z": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "y": ((1, 0, 0), (0, 0, -1), (0, 1, 0)),
    "x": ((0, 0, -1), (0, 1, 0), (1, 0, 0)),
    "-z": ((1, 0, 0), (0, -1, 0), (0, 0, -1)),
    "-y": ((1, 0, 0), (0, 0, 1), (0, -1, 0)),
    "-x": ((0, 0, 1), (0, 1, 0), (-1, 0, 0)),
}
"""The rotation that takes each axis to +z."""


@dataclass(frozen=True, kw_only=True)
class Hints:
    """What the user says of a file. It overrides what the file states."""

    units: str | None = None
    up: str | None = None
    height: float | None = None
    """Metres to scale it to, in place of `units`."""
    mass: float | None = None
    """Kilograms of an object, a bottle or a cup, with its contents."""
    name: str | None = None
    """What an object is called. Several names are separated by commas."""

    def __post_init__(self) -> None:
        for name, choices in (("units", UNITS), ("up", UPS)):
            if getattr(self, name) not in (None, *choices):
                raise InputError(
                    f"--{name} must be one of {', '.join(choices)}, not {getattr(self, name)!r}."
                )
        for name in ("height", "mass"):
            if (value := getattr(self, name)) is not None and not 0 < value < np.inf:
                raise InputError(f"--{name} must be a number above zero.")
        if self.units and self.height:
            raise InputError("Give --units or --height, not both.")


def upright_in_metres(
    source: SourceFile,
    kind: str,
    lengths: tuple[float, float],
    stands: Callable[[Link], bool] | None,
    hints: Hints,
) -> tuple[list[Link], str]:
    """The links with z up, and the reading in words. `lengths` bound a real one's longest side."""
    whole = joined(source.links)
    sides = np.ptp(whole.bounds, axis=0)
    if not np.isfinite(sides).all():
        raise InputError("Some of its points are not finite numbers.")
    if sides.min() <= 1e-6 * sides.max():
        raise InputError("It is flat.")
    up, why_up = _up(whole, source, kind, stands, hints)
    if hints.height:
        scale = hints.height / float(np.abs(UPS[up][2]) @ sides)
        unit = f"scaled to a height of {cm(hints.height)} (given)"
    else:
        scale, why = _unit(float(sides.max()), source, kind, lengths, hints)
        names = [name for name, value in UNITS.items() if np.isclose(value, scale)]
        unit = f"units of {names[0] if names else cm(scale)} ({why})"
    if not lengths[0] <= scale * sides.max() <= lengths[1]:
        raise InputError(
            f"Its longest side is {cm(scale * sides.max())}, read as {unit}, and "
            f"{with_article(kind)}'s must be {cm(lengths[0])} to {cm(lengths[1])}; correct it with "
            "--units or --height."
        )
    return [
        link.moved(UPS[up], scale=scale) for link in source.links
    ], f"{unit}, {up} up ({why_up})"


def _up(
    whole: Link, source: SourceFile, kind: str, stands: Callable[[Link], bool] | None, hints: Hints
) -> tuple[str, str]:
    if hints.up:
        return hints.up, "given"
    if kind == OBJECT:
        return (source.up, "stated in the file") if source.up else _likeliest_up(whole)
    scale = 1 / np.ptp(whole.bounds, axis=0).max()
    ways = [up for up, turn in UPS.items() if stands and stands(whole.moved(turn, scale=scale))]
    if source.up and ways and source.up not in ways:
        raise InputError(
            f"The file has {source.up} up, but it stands like a {kind} with {' or '.join(ways)} "
            "up; say which with --up."
        )
    if source.up:
        return source.up, "stated in the file"
    if len(ways) != 1:
        raise InputError(
            f"The file states no up axis, and its shape does not show which way a {kind} like it "
            "stands; give --up."
        )
    return ways[0], "inferred from its shape"


def _likeliest_up(whole: Link) -> tuple[str, str]:
    """Programs write z or y up. A thing with a flat foot, or built on zero, shows which."""
    reach = np.ptp(whole.bounds, axis=0).max()
    turned = {up: whole.moved(UPS[up], scale=1 / reach) for up in "zy"}
    ways = [up for up, link in turned.items() if foot_share(link.surface.vertices, 0.004) > 0.15]
    if len(ways) == 2:
        ways = [up for up in ways if abs(turned[up].bounds[0, 2]) < 0.02]
    if len(ways) == 1:
        return ways[0], "inferred from its shape"
    return "z", "assumed; --up corrects it"


def with_article(kind: str) -> str:
    return f"an {kind}" if kind[0] in "aeiou" else f"a {kind}"


def _unit(
    longest: float, source: SourceFile, kind: str, lengths: tuple[float, float], hints: Hints
) -> tuple[float, str]:
    if hints.units:
        return UNITS[hints.units], "given"
    if source.unit:
        return source.unit, "stated in the file"
    fits = [name for name, unit in UNITS.items() if lengths[0] <= longest * unit <= lengths[1]]
    # A model scaled to a unit box is as likely as one in inches, so inches are never inferred.
    if len(fits) == 1 and fits != ["in"]:
        return UNITS[fits[0]], "inferred from its size"
    options = [f"--units {name} makes that {cm(longest * UNITS[name])}" for name in fits]
    raise InputError(
        f"The file states no unit, and its longest side is {longest:.4g}: "
        f"{', '.join(options) or f'no usual unit makes that {with_article(kind)}'}. "
        "Give --units or --height."
    )
