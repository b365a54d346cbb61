"""The objects that a scene may hold: the user's own, and the catalogue's."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Name
from dynscene_ext.world import household, naming
from dynscene_ext.world.assets import OBJECT, Asset
from dynscene_ext.world.library import Split
from dynscene_ext.world.own_assets import OwnAssets
from dynscene_ext.world.procedural.pieces import COLORS, Rng, pick

_ENOUGH_OWN = 12
"""With this many objects of the user's, the catalogue adds no clutter."""
_MOST_OFFERED = 6


class Line(NamedTuple):
    """One of the user's objects, or a kind of the catalogue with all its variants."""

    name: str
    is_own: bool
    nouns: tuple[str, ...]
    colors: tuple[str, ...]
    materials: tuple[str, ...]

    def can_look(self, looks: set[str]) -> bool:
        return looks <= {*self.colors, *self.materials} and len(looks & COLORS.keys()) < 2


@dataclass(frozen=True, eq=False)
class Stock:
    library: OwnAssets
    split: Split

    @cached_property
    def own(self) -> list[Line]:
        lines = []
        for name in self.library.names(OBJECT):
            traits = self.library.traits(name)
            colors = tuple(word for word in traits if word in COLORS)
            materials = tuple(word for word in traits if word not in COLORS)
            lines.append(Line(name, True, self.library.nouns(name), colors, materials))
        return lines

    @cached_property
    def shipped(self) -> list[Line]:
        kinds = household.KINDS.items()
        return [Line(key, False, kind.nouns, kind.colors, kind.materials) for key, kind in kinds]

    @property
    def clutter(self) -> list[Line]:
        return self.own if len(self.own) >= _ENOUGH_OWN else self.own + self.shipped

    def called(self, noun: str) -> list[Line]:
        """The user's objects of a name replace the catalogue's."""
        return _answering(self.own, noun) or _answering(self.shipped, noun)

    def lines(self, name: Name) -> list[Line]:
        """The user's that fit, or else the catalogue's. Raises InputError if nothing fits."""
        looks = naming.looks(name)
        own, shipped = (_answering(lines, name.noun) for lines in (self.own, self.shipped))
        for called in (own, shipped):
            if fitting := [line for line in called if line.can_look(looks)]:
                return fitting
        if not (own or shipped):
            raise InputError(
                f'There is no object called "{name.noun}"; {self._offer(name.noun)}. '
                "Add your own with `dynscene assets add FILE --kind object`."
            )
        known = sorted({word for line in own + shipped for word in (*line.colors, *line.materials)})
        can = f"it can be {', '.join(known)}" if known else "it has no one colour"
        raise InputError(f"There is no {' '.join(sorted(looks))} {name.noun}; {can}.")

    @property
    def nouns(self) -> list[str]:
        return list(dict.fromkeys(noun for line in self.own + self.shipped for noun in line.nouns))

    def draw(self, lines: Sequence[Line], rng: Rng, wanted: Container[str] = ()) -> Asset:
        """One of the objects. It has a `wanted` colour if it can, and else its usual one."""
        line = pick(rng, lines)
        if line.is_own:
            return self.library.asset(line.name)
        colors = [color for color in line.colors if color in wanted]
        variant, color = (
            pick(rng, household.VARIANTS[self.split]),
            pick(rng, colors) if colors else None,
        )
        return self.library.asset(household.object_name(line.name, variant, color))

    def example(self, line: Line) -> Asset:
        return self.library.asset(line.name if line.is_own else household.object_name(line.name, 0))

    def _offer(self, noun: str) -> str:
        lines, nouns, words = self.own + self.shipped, self.nouns, noun.split()
        sharing = [word for word in reversed(words) if word in nouns]
        sharing += [line.nouns[0] for line in lines if {*words} & {*" ".join(line.nouns).split()}]
        nearest = dict.fromkeys([*sharing, *get_close_matches(noun, nouns, 3, cutoff=0)])
        return f"the nearest names are {', '.join(list(nearest)[:_MOST_OFFERED])}"


def _answering(lines: list[Line], noun: str) -> list[Line]:
    is_any = noun in naming.ANYTHING
    return [line for line in lines if is_any or naming.answers_to(line.nouns, noun)]
