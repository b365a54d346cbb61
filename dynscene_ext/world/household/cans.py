"""Cans, jars and bottles: things that are round and stand."""

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.world.household import lofts
from dynscene_ext.world.household.draft import (
    DARK,
    GOLD,
    LEAF,
    PAINT,
    PAPER,
    SCARLET,
    SHADED,
    STEEL,
    Draft,
    Kind,
    Paint,
)
from dynscene_ext.world.model import Material

_GLASS = Paint(Material(roughness=0.12))


def _drum(radius: float, low: float, high: float, sides: int = 24) -> lofts.Rings:
    return lofts.turned([(radius, low), (radius, high)], sides)


def _sticker(
    draft: Draft,
    radius: float,
    z: float,
    half: tuple[float, float],
    material: Material,
    layer: int = 1,
    oval: bool = True,
) -> None:
    """On the front and the back. `half` is in radians round it, and metres up it."""
    along = np.sin(np.linspace(-1.4, 1.4, 7)) if oval else np.linspace(-1, 1, 7)
    high = half[1] * np.sqrt(1 - along**2 * oval)
    outer = radius * 1.012 + 0.0003 * layer
    section = [[(outer, z - up), (outer, z + up), (radius - 0.001, z)] for up in high]
    for side in (0, np.pi):
        draft.draw(lofts.sector(section, side + half[0] * along), material)


def _title(draft: Draft, word: str, radius: float, z: float, half: float) -> None:
    _sticker(draft, radius, z, (0.8, half), PAPER, oval=False)
    draft.write(
        word, radius * 1.02 + 0.0007, z, (0.15 * len(word) * radius, 0.62 * half), bent=True
    )


def _tin(draft: Draft, radius: float, height: float, density: float) -> None:
    draft.collide(_drum(radius, 0, height, 16), density)
    draft.draw(_drum(radius - 0.0004, 0.003, height - 0.003))
    draft.draw(_drum(radius, 0, 0.003), STEEL)
    _lid(draft, radius, height)


def _lid(draft: Draft, radius: float, height: float) -> None:
    """A sunken end with a ring pull, printed so that the can's colour shows from above."""
    low, inner = height - 0.002, radius - 0.002
    seam = [(radius, height - 0.003), (radius, height), (inner, height), (inner, low)]
    draft.draw(lofts.turned(seam), STEEL)
    draft.draw(_drum(radius - 0.004, low, low + 0.0003))
    ring = 0.45 * radius + 0.25 * radius * np.exp(1j * np.linspace(0, 2 * np.pi, 9))
    path = np.column_stack([ring.real, ring.imag, np.full(9, low + 0.0009)])
    draft.draw(lofts.tube(path, 0.001, (0, 0, 1), 4), Material((0.5, 0.5, 0.52), 0.3, 0.6))


def soup_can(draft: Draft) -> None:
    radius, height = draft.span(0.027, 0.042), draft.span(0.075, 0.12)
    _tin(draft, radius, height, 1000)
    _title(draft, "SOUP", radius, 0.77 * height, 0.08 * height)
    _sticker(draft, radius, 0.4 * height, (0.6, 0.17 * height), PAPER)
    _sticker(draft, radius, 0.43 * height, (0.48, 0.09 * height), SCARLET, 2)


def tuna_can(draft: Draft) -> None:
    radius, height = draft.span(0.032, 0.05), draft.span(0.029, 0.045)
    _tin(draft, radius, height, 1050)
    _sticker(draft, radius, height / 2, (0.42, 0.2 * height), PAPER)
    fin = [
        [(radius + 0.0006, height / 2 + up), (radius + 0.0006, height / 2 - up)]
        for up in (0, 0.007)
    ]
    tail = [[*edge, (radius - 0.001, height / 2)] for edge in fin]
    for side in (0, np.pi):
        draft.draw(lofts.sector(tail, (side + 0.35, side + 0.6)), PAPER)


def soda_can(draft: Draft) -> None:
    radius, height = draft.span(0.025, 0.0335), draft.span(0.088, 0.168)
    neck = 0.82 * radius
    profile = [(neck, 0), (radius, 0.007), (radius, height - 0.015), (neck, height - 0.003)]
    draft.collide(lofts.turned([*profile[:3], (neck, height)], 16), 980)
    draft.draw(lofts.turned(profile), Paint(Material(roughness=0.25, metallic=0.2)))
    draft.draw(lofts.turned([(neck + 0.0003, 0), (radius, 0.006)]), STEEL)
    _lid(draft, neck + 0.0005, height)
    angles = np.linspace(0, 2 * np.pi, 25)
    wave = height * (0.48 + 0.1 * np.sin(2 * angles))
    outer = radius * 1.012 + 0.0003
    ribbon = [[(outer, z - 0.005), (outer, z + 0.005), (radius - 0.001, z)] for z in wave]
    draft.draw(lofts.sector(ribbon, angles), PAPER)


def jar(draft: Draft) -> None:
    radius, height = draft.span(0.02, 0.042), draft.span(0.05, 0.12)
    lid, neck = 0.86 * height, 0.86 * radius
    body = [(radius - 0.003, 0), (radius, 0.004), (radius, 0.74 * height), (neck, lid)]
    draft.draw(
        lofts.turned([*body[:3], (0.95 * radius, 0.8 * height), (neck - 0.002, lid)]), _GLASS
    )
    draft.collide(lofts.turned(body, 16), 1200)
    draft.draw(_drum(neck, lid, height))
    draft.draw(_drum(neck + 0.0005, lid, 0.95 * height), GOLD)
    draft.collide(_drum(neck, lid, height, 16), 500)
    _title(draft, "JAM", radius, 0.42 * height, 0.14 * height)


def _flask(
    draft: Draft,
    shoulder: ArrayLike,
    height: float,
    cap: float,
    lid: Material | Paint,
    density: float,
    paint: Paint = _GLASS,
) -> None:
    """`shoulder` is three (radius, z) points, from the body to the neck. `cap` is a length."""
    slope = np.asarray(shoulder, float)
    (radius, _), (neck, collar) = slope[0], slope[-1]
    foot = [(radius - 0.0015, 0), (radius, 0.003)]
    between = (slope[:-1] + slope[1:]) / 2 + (0.001, 0)
    curve = [slope[0], between[0], slope[1], between[1], slope[2]]
    draft.draw(lofts.turned([*foot, *curve, (neck, height - cap)]), paint)
    draft.draw(_drum(neck + 0.001, height - cap, height, 16), lid)
    draft.collide(lofts.turned([(radius, 0), *slope], 16), density)
    draft.collide(_drum(neck + 0.0005, collar, height, 16), density / 2)


def bottle(draft: Draft) -> None:
    radius, height = draft.span(0.019, 0.036), draft.span(0.12, 0.23)
    neck = draft.span(0.01, 0.015)
    shoulder = [(radius, 0.66 * height), (0.84 * radius, 0.77 * height), (neck, 0.87 * height)]
    _flask(draft, shoulder, height, 0.016, PAPER, draft.rng.uniform(450, 950))
    for share in (0.1, 0.17, 0.58):
        draft.draw(_drum(radius + 0.0005, share * height, share * height + 0.003), SHADED)
    _sticker(draft, radius, 0.38 * height, (0.8, 0.09 * height), PAPER, oval=False)


def wine_bottle(draft: Draft) -> None:
    radius, height = draft.span(0.025, 0.038), draft.span(0.19, 0.31)
    neck = draft.span(0.011, 0.014)
    shoulder = [(radius, 0.56 * height), (0.82 * radius, 0.64 * height), (neck, 0.7 * height)]
    _flask(draft, shoulder, height, 0.15 * height, Material((0.5, 0.08, 0.14), 0.3, 0.3), 1150)
    _sticker(draft, radius, 0.3 * height, (0.8, 0.12 * height), PAPER, oval=False)
    _sticker(draft, radius, 0.33 * height, (0.3, 0.04 * height), GOLD, 2)


def _sauce(draft: Draft, radius: float, height: float, lid: Material | Paint) -> None:
    shoulder = [
        (radius, 0.5 * height),
        (0.8 * radius, 0.7 * height),
        (0.48 * radius, 0.87 * height),
    ]
    _flask(draft, shoulder, height, 0.12 * height, lid, 1050, PAINT)
    _sticker(draft, radius, 0.28 * height, (0.7, 0.16 * height), PAPER)


def ketchup_bottle(draft: Draft) -> None:
    radius, height = draft.span(0.022, 0.035), draft.span(0.13, 0.2)
    _sauce(draft, radius, height, PAPER)
    _sticker(draft, radius, 0.26 * height, (0.33, 0.32 * radius), SCARLET, 2)
    _sticker(draft, radius, 0.26 * height + 0.32 * radius, (0.18, 0.003), LEAF, 3)


def mustard_bottle(draft: Draft) -> None:
    radius, height = draft.span(0.022, 0.033), draft.span(0.11, 0.16)
    _sauce(draft, radius, height, SHADED)
    draft.solid(lofts.turned([(0.007, height), (0.0025, 1.15 * height)], 8), 500, SCARLET)
    _sticker(draft, radius, 0.28 * height, (0.5, 0.04 * height), SCARLET, 2, oval=False)


def salt_shaker(draft: Draft) -> None:
    radius, height = draft.span(0.016, 0.024), draft.span(0.06, 0.1)
    neck, collar = 0.76 * radius, 0.8 * height
    body = [(radius, 0), (radius, 0.1 * height), (neck, collar)]
    draft.solid(lofts.turned(body, 16), 1100, _GLASS)
    dome = [(neck, collar), (neck, 0.93 * height), (0.7 * neck, height)]
    draft.solid(lofts.turned(dome, 16), 1100, STEEL)
    for hole in (0, *(0.38 * neck * lofts.polygon(6))):
        draft.draw(lofts.box((hole.real, hole.imag, height), (0.0016, 0.0016, 0.0004)), DARK)


KINDS = {
    "soup_can": Kind(
        soup_can, ("soup can", "can of soup", "soup", "can", "tin can", "tin"), stands=True
    ),
    "tuna_can": Kind(
        tuna_can,
        ("tuna can", "can of tuna", "tuna fish can", "tuna", "can", "tin can", "tin"),
        stands=True,
    ),
    "soda_can": Kind(
        soda_can,
        ("soda can", "can of soda", "drink can", "pop can", "soda", "can", "drink"),
        stands=True,
    ),
    "jar": Kind(jar, ("jar", "jam jar", "jar of jam", "jam"), stands=True),
    "bottle": Kind(bottle, ("bottle", "water bottle", "bottle of water"), stands=True),
    "wine_bottle": Kind(
        wine_bottle,
        ("wine bottle", "bottle of wine", "wine", "bottle"),
        ("green", "black", "brown"),
        stands=True,
    ),
    "ketchup_bottle": Kind(
        ketchup_bottle,
        ("ketchup bottle", "bottle of ketchup", "ketchup", "sauce bottle", "bottle"),
        ("red",),
        stands=True,
    ),
    "mustard_bottle": Kind(
        mustard_bottle,
        ("mustard bottle", "bottle of mustard", "mustard", "sauce bottle", "bottle"),
        ("yellow",),
        stands=True,
    ),
    "salt_shaker": Kind(salt_shaker, ("salt shaker", "shaker", "salt"), stands=True),
}
