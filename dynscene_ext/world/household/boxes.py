"""Boxes, cartons and other square things. A box's printed faces look along x."""

import numpy as np

from dynscene_ext.world.household import lofts
from dynscene_ext.world.household.draft import (
    GOLD,
    LEAF,
    PAINT,
    PAPER,
    SCARLET,
    SHADED,
    STALK,
    TIMBER,
    Draft,
    Kind,
    Paint,
)
from dynscene_ext.world.model import Material

_CARD = Paint(Material(roughness=0.7))
_SKY = Material((0.3, 0.55, 0.85), 0.7)
_JUICE = Material((0.98, 0.58, 0.1), 0.7)


class _Pack:
    """A solid box, with prints placed and sized in shares of its faces."""

    def __init__(
        self, draft: Draft, depth: float, width: float, height: float, density: float
    ) -> None:
        self._draft, self._size = draft, np.array([depth, width, height])
        self._proud = 0.0  # each print lies on those before it
        draft.collide_box((0, 0, height / 2), self._size, density)
        draft.draw(lofts.box((0, 0, height / 2), self._size), _CARD)

    def print(
        self, y: float, z: float, wide: float, high: float, ink: Material | Paint, sides: int = 4
    ) -> None:
        """On the front and the back: a rectangle, or with more sides an oval."""
        depth, width, height = self._size
        self._proud += 0.00008
        reach = depth / 2 + self._proud + 0.0001
        ends = [(x, wide * width / 2, high * height / 2, z * height) for x in (-reach, reach)]
        self._draft.draw(lofts.rod(ends, sides) + np.array([0, y * width, 0]), ink)

    def title(self, word: str, z: float, high: float) -> None:
        depth, width, height = self._size
        self.print(0, z, 0.84, high, PAPER)
        half = (min(0.36, 0.08 * len(word)) * width, 0.32 * high * height)
        self._draft.write(word, depth / 2 + self._proud + 0.0002, z * height, half)

    def top(self, deep: float, wide: float, ink: Material | Paint) -> None:
        depth, width, height = self._size
        self._proud += 0.00008
        size = (deep * depth, wide * width, 2 * self._proud + 0.0002)
        self._draft.draw(lofts.box((0, 0, height), size), ink)


def cereal_box(draft: Draft) -> None:
    pack = _Pack(draft, draft.span(0.03, 0.07), draft.span(0.11, 0.19), draft.span(0.16, 0.28), 140)
    pack.print(0, 0.3, 0.62, 0.26, PAPER, 16)
    pack.print(0, 0.37, 0.56, 0.15, GOLD, 16)
    for y, z in ((-0.14, 0.39), (0.02, 0.35), (0.15, 0.4)):
        pack.print(y, z, 0.07, 0.045, SCARLET, 8)
    pack.title("CEREAL", 0.78, 0.14)
    pack.top(0.04, 1, SHADED)


def cracker_box(draft: Draft) -> None:
    pack = _Pack(
        draft, draft.span(0.036, 0.065), draft.span(0.1, 0.16), draft.span(0.13, 0.21), 220
    )
    for y, z in ((-0.22, 0.24), (0.2, 0.28), (-0.04, 0.48)):
        pack.print(y, z, 0.27, 0.2, GOLD)
        pack.print(y, z, 0.03, 0.022, STALK, 6)
    pack.title("CRACKERS", 0.8, 0.12)
    pack.top(0.04, 1, SHADED)


def tea_box(draft: Draft) -> None:
    pack = _Pack(
        draft, draft.span(0.045, 0.075), draft.span(0.075, 0.14), draft.span(0.055, 0.08), 150
    )
    pack.print(0.19, 0.42, 0.14, 0.22, PAPER, 12)
    pack.print(0, 0.42, 0.32, 0.4, PAPER, 8)
    pack.print(0, 0.56, 0.26, 0.1, STALK, 12)
    pack.print(0, 0.21, 0.48, 0.06, PAPER, 12)
    pack.print(-0.33, 0.45, 0.12, 0.3, LEAF, 6)
    pack.title("TEA", 0.84, 0.2)
    pack.top(0.35, 0.5, PAPER)
    pack.top(0.12, 0.36, LEAF)


def sugar_box(draft: Draft) -> None:
    pack = _Pack(
        draft, draft.span(0.032, 0.05), draft.span(0.07, 0.1), draft.span(0.11, 0.175), 760
    )
    for y, z in ((-0.15, 0.2), (0.15, 0.2), (0, 0.37)):
        pack.print(y, z, 0.26, 0.15, PAPER)
    pack.title("SUGAR", 0.72, 0.16)


def butter(draft: Draft) -> None:
    pack = _Pack(
        draft, draft.span(0.03, 0.064), draft.span(0.075, 0.12), draft.span(0.028, 0.04), 910
    )
    pack.title("BUTTER", 0.5, 0.4)
    pack.top(0.45, 0.55, _SKY)
    pack.top(0.2, 0.4, GOLD)


def box(draft: Draft) -> None:
    pack = _Pack(
        draft, draft.span(0.035, 0.075), draft.span(0.05, 0.13), draft.span(0.03, 0.08), 250
    )
    tape = Material((0.8, 0.68, 0.46), 0.3)
    pack.top(1.004, 0.16, tape)
    pack.print(0, 0.8, 0.16, 0.4, tape)
    pack.print(0.28, 0.3, 0.24, 0.26, PAPER)


def milk_carton(draft: Draft) -> None:
    side, height = draft.span(0.05, 0.075), draft.span(0.075, 0.19)
    pack = _Pack(draft, side, side, height, 950)
    pack.print(0, 0.32, 0.5, 0.55 * side / height, _SKY, 12)
    pack.print(0, 0.32, 0.22, 0.34 * side / height, PAPER)
    pack.title("MILK", 0.78, 0.16)
    ridge = height + 0.4 * side
    gable = [lofts.rectangle(side, side), lofts.rectangle(0.003, side)]
    draft.solid(lofts.layers(gable, (height, ridge)), 100, _CARD)
    draft.solid(lofts.box((0, 0, ridge + 0.005), (0.003, side, 0.01)), 500, PAPER)


def juice_carton(draft: Draft) -> None:
    depth, width, height = draft.span(0.036, 0.06), draft.span(0.05, 0.09), draft.span(0.085, 0.19)
    pack = _Pack(draft, depth, width, height, 1000)
    for across, ink in ((0.66, PAPER), (0.56, _JUICE)):
        pack.print(0, 0.36, across, across * width / height, ink, 16)
    pack.print(0.1, 0.36 + 0.3 * width / height, 0.26, 0.06, LEAF, 6)
    pack.title("JUICE", 0.82, 0.13)
    cap = lofts.turned([(0.011, height), (0.011, height + 0.01)], 12)
    draft.solid(cap + np.array([0, width / 4, 0]), 400, PAPER)


def block(draft: Draft) -> None:
    side, bevel = draft.span(0.025, 0.05), 0.001
    draft.collide_box((0, 0, side / 2), (side, side, side), 650)
    edge, face = (lofts.rectangle(one, one, bevel) for one in (side, side - 2 * bevel))
    draft.draw(lofts.layers([face, edge, edge, face], (0, bevel, side - bevel, side)), PAINT)


def book(draft: Draft) -> None:
    """It lies flat, with its spine toward +y."""
    length, width, thick = draft.span(0.15, 0.24), draft.span(0.1, 0.17), draft.span(0.015, 0.04)
    draft.collide_box((0, 0, thick / 2), (length, width, thick), 720)
    cloth = Paint(Material(roughness=0.8))
    for z in (0.001, thick - 0.001):
        draft.draw(lofts.box((0, 0, z), (length, width, 0.002)), cloth)
    draft.draw(lofts.box((0, width / 2 - 0.001, thick / 2), (length, 0.002, thick - 0.004)), cloth)
    draft.draw(lofts.box((0, 0, thick / 2), (length - 0.004, width - 0.004, thick - 0.004)), PAPER)
    draft.draw(lofts.box((0, 0.43 * width, thick), (length, 0.002, 0.0003)), SHADED)
    for x, deep, wide in ((0.26, 0.07, 0.6), (0.15, 0.07, 0.42), (-0.3, 0.025, 0.36)):
        draft.draw(lofts.box((x * length, 0, thick), (deep * length, wide * width, 0.0004)), GOLD)
    for x in (-0.35, 0.35):
        draft.draw(lofts.box((x * length, width / 2, thick / 2), (0.004, 0.0004, thick)), GOLD)


def sponge(draft: Draft) -> None:
    length, width, thick = draft.span(0.08, 0.12), draft.span(0.05, 0.075), draft.span(0.022, 0.04)
    draft.collide_box((0, 0, thick / 2), (length, width, thick), 70)
    outline = lofts.rectangle(length, width, 0.005)
    foam = Material(roughness=1, pattern="fabric", period=0.3)
    draft.draw(lofts.layers(outline, (0, 0.25 * thick)), Material((0.1, 0.3, 0.18), 1, 0, "fabric"))
    draft.draw(lofts.layers(outline, (0.25 * thick, thick)), Paint(foam, 1.08))
    for x, y, across in draft.rng.uniform((-0.44, -0.42, 0.001), (0.44, 0.42, 0.002), (16, 3)):
        pore = lofts.turned([(across, thick - 0.001), (across, thick + 0.0002)], 5)
        draft.draw(pore + np.array([x * length, y * width, 0]), Paint(foam, 0.75))


def cutting_board(draft: Draft) -> None:
    depth, width, thick = draft.span(0.15, 0.24), draft.span(0.22, 0.34), draft.span(0.012, 0.02)
    draft.collide_box((0, 0, thick / 2), (depth, width, thick), 650)
    draft.draw(lofts.box((0, 0, thick / 2), (depth, width, thick), 0.005), TIMBER)
    grip = lofts.box((0, width / 2 + 0.035, thick / 2), (0.04, 0.07, thick))
    draft.solid(grip, 650, TIMBER)
    hole = lofts.turned([(0.007, thick - 0.001), (0.007, thick + 0.0002)], 12)
    draft.draw(hole + np.array([0, width / 2 + 0.052, 0]), STALK)


def shelf(draft: Draft) -> None:
    """A board on two ends, open at the front and the back."""
    depth, width, height = draft.span(0.18, 0.24), draft.span(0.28, 0.38), draft.span(0.1, 0.2)
    board, grain = 0.018, Paint(Material(roughness=0.55, pattern="wood", period=0.4), 1.08)
    boards = [((0, 0.0, height - board / 2), (depth, width, board))]
    for side in (-0.5, 0.5):
        leg = height - board
        boards.append(((0, side * (width - board), leg / 2), (depth, board, leg)))
    for center, size in boards:
        draft.collide_box(center, size, 1500)
        draft.draw(lofts.box(center, size), grain)


KINDS = {
    "cereal_box": Kind(cereal_box, ("cereal box", "box of cereal", "cereal", "box"), stands=True),
    "cracker_box": Kind(cracker_box, ("cracker box", "box of crackers", "box"), stands=True),
    "tea_box": Kind(tea_box, ("tea box", "box of tea", "tea", "box"), stands=True),
    "sugar_box": Kind(sugar_box, ("sugar box", "box of sugar", "sugar", "box"), stands=True),
    "butter": Kind(butter, ("butter", "butter pack", "pack of butter"), ("yellow",), stands=True),
    "box": Kind(box, ("box", "cardboard box", "parcel", "package"), stands=True),
    "milk_carton": Kind(
        milk_carton, ("milk carton", "carton of milk", "milk", "carton"), stands=True
    ),
    "juice_carton": Kind(
        juice_carton,
        (
            "juice carton",
            "carton of juice",
            "juice box",
            "orange juice",
            "juice",
            "carton",
            "drink",
        ),
        stands=True,
    ),
    "block": Kind(block, ("block", "cube")),
    "book": Kind(book, ("book",)),
    "sponge": Kind(sponge, ("sponge",), ("yellow", "green", "blue", "orange", "red", "purple")),
    "cutting_board": Kind(
        cutting_board, ("cutting board", "chopping board", "board"), (), ("wooden",)
    ),
    "shelf": Kind(shelf, ("shelf", "rack"), stands=True),
}
