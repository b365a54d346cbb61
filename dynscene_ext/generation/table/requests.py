"""Something to ask for, where a task is given and no instruction."""

from contextlib import suppress
from dataclasses import replace

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import PLACES, SIZES, Name, Request
from dynscene_ext.generation.table.cast import Cast, Casting
from dynscene_ext.generation.table.stock import Line, Stock
from dynscene_ext.geometry.heights import has_top
from dynscene_ext.language.names import ordered
from dynscene_ext.tasks.table import PLACE_OBJECT, POUR_INTO
from dynscene_ext.world import naming
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.procedural.pieces import Rng, pick
from dynscene_ext.world.robot import Robot

_RELATIONS = {"in": 0.32, "on": 0.28, "beside": 0.1, "out": 0.1} | dict.fromkeys(
    ("left", "right", "front", "behind"), 0.05
)
_QUALIFIERS = {"none": 0.4, "color": 0.36, "size": 0.08, "place": 0.08, "neighbour": 0.08}
_OVERHANG = 1.4
_TARGETS, _REQUESTS, _CASTS = 200, 10, 4


def some_request(
    task: str, stock: Stock, robot: Robot, clutter: int | None, rng: Rng
) -> tuple[Request, Cast]:
    """With no amount. Each kind that the arm can handle is about as likely to be the target."""
    targets, cause = _vessels(stock.own or stock.shipped, stock, task), "there is no vessel"
    for _ in range(_TARGETS if targets else 0):
        line = pick(rng, targets)
        for _ in range(_REQUESTS):
            with suppress(ValueError):  # there is no such destination
                asked = _request(task, line, stock, rng)
                try:
                    return asked, Casting(asked, stock, robot, clutter).cast(rng, line, _CASTS)
                except InputError as error:
                    cause = str(error)
    raise InputError(f"No object suits {task} with the {robot.name}. For example: {cause}")


def _request(task: str, line: Line, stock: Stock, rng: Rng) -> Request:
    target, others = _name(line, stock, rng), [o for o in stock.clutter if o != line or o.colors]
    if task == POUR_INTO.name:
        receiver = _name(pick(rng, _vessels(others, stock, task)), stock, rng)
        return Request(task, names=(target, receiver), relation="in")
    if task != PLACE_OBJECT.name:
        return Request(task, names=(target,))
    relation = str(rng.choice(list(_RELATIONS), p=list(_RELATIONS.values())))
    if relation in ("in", "out"):
        others = [other for other in others if _takes(stock.example(other), stock.example(line))]
    elif relation == "on":
        others = [other for other in others if _bears(stock.example(other), stock.example(line))]
    other = pick(rng, others)
    if relation == "out":
        inside = replace(target, relation="in", anchor=Name(other.nouns[0]))
        return Request(task, names=(inside,), relation="on")
    if other == line:  # "the left cup" and "the other left cup" make no sense
        target = Name(target.noun, tuple(naming.looks(target)))
    return Request(task, names=(target, _name(other, stock, rng)), relation=relation)


def _name(line: Line, stock: Stock, rng: Rng) -> Name:
    noun = line.nouns[0]
    match rng.choice(list(_QUALIFIERS), p=list(_QUALIFIERS.values())):
        case "color" if line.colors:
            return Name(noun, ordered([pick(rng, line.colors)]))
        case "size":
            return Name(noun, (pick(rng, SIZES[:2] if stock.example(line).stands else SIZES[-2:]),))
        case "place":
            return Name(noun, (pick(rng, PLACES[:4]),))
        case "neighbour":
            return Name(noun, (), "beside", Name(pick(rng, stock.clutter).nouns[0]))
    return Name(noun)


def _vessels(lines: list[Line], stock: Stock, task: str) -> list[Line]:
    """Those that hold water, if the task pours."""
    return [line for line in lines if task != POUR_INTO.name or stock.example(line).cavity]


def _bears(bearer: Asset, asset: Asset) -> bool:
    """Whether anyone would put the one on the other."""
    if naming.is_deep(bearer):
        return bearer.nouns == asset.nouns
    return has_top(bearer) and max(asset.size[:2]) < _OVERHANG * max(bearer.size[:2])


def _takes(vessel: Asset, asset: Asset) -> bool:
    """Whether anyone would put the one in the other. Variants of a kind differ in size."""
    return naming.is_deep(vessel) and max(asset.size[:2]) < _OVERHANG * min(vessel.size[:2])
