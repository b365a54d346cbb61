"""The template notation: `<symbol>`, `{slot}`, `[optional]` and `[this|that]`."""

import re
from dataclasses import dataclass

from dynscene_ext.core.errors import InputError

MAX_DEPTH = 32
"""The most levels of symbols and brackets inside one another."""

_PIECE = re.compile(
    r"<(?P<symbol>\w+)>|\{(?P<slot>[A-Za-z_]\w*)\}|\\(?P<escaped>.)|(?P<text>[^][<>{}|\\]+)|.",
    re.DOTALL,
)
_KEYS = {"text", "actions", "when", "weight"}


@dataclass(frozen=True)
class Reference:
    symbol: str


@dataclass(frozen=True)
class Slot:
    name: str


@dataclass(frozen=True)
class Alternative:
    pieces: Pieces
    actions: tuple[Pieces, ...] = ()
    when: tuple[str, ...] = ()
    weight: float = 1.0


@dataclass(frozen=True, eq=False)
class Choice:
    """A symbol's body or a bracket. `origin` names its file and symbol, for errors."""

    alternatives: tuple[Alternative, ...]
    origin: str

    @property
    def chances(self) -> list[float]:
        total = sum(alternative.weight for alternative in self.alternatives)
        return [alternative.weight / total for alternative in self.alternatives]


type Pieces = tuple[str | Slot | Reference | Choice, ...]


def parse_choice(body: object, origin: str) -> Choice:
    """A symbol's YAML value: one alternative or a list of them."""
    if body == []:
        raise InputError(f"{origin} has no alternatives.")
    return Choice(tuple(_alternative(item, origin) for item in _listed(body)), origin)


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _text(value: object, origin: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{origin} has {value!r:.40} where text belongs; put it in quotes.")
    return value


def _alternative(item: object, origin: str) -> Alternative:
    fields = item if isinstance(item, dict) else {"text": item}
    if "text" not in fields or fields.keys() - _KEYS:
        raise InputError(
            f"{origin} has an alternative with the keys {list(fields)!r:.80}; give 'text' and "
            "optionally 'actions', 'when' and 'weight', and quote text that starts with a slot."
        )
    weight = fields.get("weight", 1)
    if not (isinstance(weight, int | float) and 0 < weight <= 1e6):
        raise InputError(f"{origin} has the weight {weight!r:.40}; give over 0, up to 1,000,000.")
    actions = tuple(_pieces(action, origin) for action in _listed(fields.get("actions", [])))
    if any(isinstance(piece, Reference | Choice) for action in actions for piece in action):
        raise InputError(f"{origin} has a symbol or bracket in an action; use text and slots.")
    when = tuple(_text(fact, origin) for fact in _listed(fields.get("when", [])))
    return Alternative(_pieces(fields["text"], origin), actions, when, weight)


def _pieces(template: object, origin: str) -> Pieces:
    # For the whole text and each open bracket: its alternatives so far, each a list of pieces.
    levels: list[list[list[str | Slot | Reference | Choice]]] = [[[]]]
    for match in _PIECE.finditer(_text(template, origin)):
        if match["symbol"]:
            levels[-1][-1].append(Reference(match["symbol"]))
        elif match["slot"]:
            levels[-1][-1].append(Slot(match["slot"]))
        elif text := match["escaped"] or match["text"]:
            levels[-1][-1].append(text)
        elif match[0] == "[":
            levels.append([[]])
            if len(levels) > MAX_DEPTH:
                raise InputError(f"{origin} nests over {MAX_DEPTH} levels deep.")
        elif match[0] == "|" and len(levels) > 1:
            levels[-1].append([])
        elif match[0] == "]" and len(levels) > 1:
            options = levels.pop()
            if len(options) == 1:
                options.append([])
            choice = Choice(tuple(Alternative(tuple(option)) for option in options), origin)
            levels[-1][-1].append(choice)
        else:
            raise InputError(f"{origin} has a stray {match[0]!r}; put a backslash before it.")
    if len(levels) > 1:
        raise InputError(f"{origin} has a '[' that is never closed.")
    return tuple(levels[0][0])
