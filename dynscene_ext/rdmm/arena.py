"""Reads a RoboCup@Home arena folder.

Teams type its Markdown by hand, with rows that lack bars or cells. A Markdown library would cut
or skip those rows, so this reads lines.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dynscene_ext.core.errors import InputError
from dynscene_ext.rdmm import lexicon
from dynscene_ext.rdmm.ontology import Ontology, as_name
from dynscene_ext.runtime.documents import read_text

_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_DECORATION = re.compile(r"!\[[^][]*\]\([^()]*\)|<[^<>]*>|[*`\\]")
_RULE = re.compile(r"[\s|:=-]*")
_BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+(?!\|)")
_HEADING = re.compile(r"#+|(?=class\b[^|]*$)", re.IGNORECASE)
_COLUMN_TITLE = re.compile(
    r"#|no\.?|id|number|image|(?:object|room|location)s?|(?:fe)?male"
    r"|(?:\w+[ _]?)?(?:names?|category)",
    re.IGNORECASE,
)
_TAG = re.compile(r"\(([^()]*)\)")
_PLACEABLE = re.compile(r"\(\s*p\s*\)", re.IGNORECASE)


class _Row(NamedTuple):
    origin: str
    cells: list[str]
    """Without empty cells and numbering. A heading has one."""
    is_heading: bool = False


def load_arena(folder: Path) -> Ontology:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give the one that holds maps and objects.")
    ontology = Ontology()

    def rows(name: str) -> list[_Row]:
        path = _find(folder, name)
        found = list(_rows(path, ontology.notes))
        if all(row.is_heading for row in found):
            raise InputError(f"{path} lists nothing; give a Markdown table, one entry in a row.")
        return found

    for row in rows("room_names.md"):
        if not row.is_heading:
            ontology.add_room(_first_name(row, ontology.notes))
    homes = _add_locations(rows("location_names.md"), ontology)
    _add_objects(rows("objects.md"), homes, ontology)
    for row in rows("names.md"):
        for cell in [] if row.is_heading else row.cells:
            ontology.add_person(as_name(_TAG.sub(" ", cell), row.origin))
    return ontology


def _find(folder: Path, name: str) -> Path:
    paths = [*folder.glob("*"), *folder.glob("*/*")]
    found = sorted(path for path in paths if path.name.lower() == name)
    if len(found) != 1:
        raise InputError(
            f"{folder} has {len(found)} files named {name}; an arena has one each of "
            "maps/room_names.md, maps/location_names.md, objects/objects.md and names/names.md."
        )
    return found[0]


def _rows(path: Path, notes: list[str]) -> Iterator[_Row]:
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), read_text(path))
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    last_row = -1  # a line without bars is a row only straight after another
    for (number, line), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=False):
        origin, bullet = f"{path}, line {number}", _BULLET.match(line)
        line = " ".join(_DECORATION.sub("", line[bullet.end() if bullet else 0 :]).split())
        if "|" not in line and (heading := _HEADING.match(line)):
            yield _Row(origin, [line[heading.end() :].strip(" #")], is_heading=True)
        elif "|" in line or bullet or (number == last_row + 1 and line and line[0] != "("):
            starts_table, last_row = number != last_row + 1, number
            cells = [cell.strip() for cell in line.split("|")]
            cells = [c for c in cells if not _RULE.fullmatch(c) and not c.rstrip(".").isdecimal()]
            underlined = starts_table and "--" in following and _RULE.fullmatch(following)
            if cells and not all(map(_COLUMN_TITLE.fullmatch, cells)):
                if underlined:
                    notes.append(f"{origin} is taken as a table's header: {line!r:.80}.")
                else:
                    yield _Row(origin, cells)
        elif not _RULE.fullmatch(line) and not _PLACEABLE.match(line):
            notes.append(f"{origin} is not in a table, and is not read: {line!r:.80}.")


def _name(cell: str, origin: str) -> str:
    """Without tags such as "(heavy)"."""
    return as_name(_TAG.sub(" ", cell), origin).lower()


def _first_name(row: _Row, notes: list[str]) -> str:
    if row.cells[1:]:
        notes.append(f"{row.origin}: only the first cell is read, not {row.cells[1]!r:.80}.")
    return _name(row.cells[0], row.origin)


def _add_locations(rows: list[_Row], ontology: Ontology) -> dict[str, str]:
    """Returns the location at which each class is kept."""
    homes: dict[str, str] = {}
    for origin, cells, is_heading in rows:
        if is_heading:
            continue
        # What follows "(p)" belongs to the next cell, whose bar was left out.
        first, *spilled = _PLACEABLE.split(cells[0])
        name, room = _name(first, origin), ""
        properties = lexicon.properties(name, ("inside", "door"))
        if any(map(_PLACEABLE.search, cells)):
            properties.add("surface")
        rest = _TAG.sub(" ", ",".join([*spilled, *cells[1:]]))
        for word in filter(str.strip, re.split(r"[,;/&]| and ", rest, flags=re.IGNORECASE)):
            word = _name(word, origin)
            if "room" in ontology.kinds.get(word, ()):
                room = word
            elif homes.setdefault(word, name) != name:
                ontology.notes.append(f"{origin}: {word} are already kept at {homes[word]}.")
        ontology.add_location(name, properties, room)
    return homes


def _add_objects(rows: list[_Row], homes: dict[str, str], ontology: Ontology) -> None:
    classes: dict[str, list[tuple[str, set[str]]]] = {}
    singulars: dict[str, str] = {}
    current = "objects"  # for rows under no heading
    for row in rows:
        if not row.is_heading:
            name = _first_name(row, ontology.notes)
            item = name, lexicon.properties(name, lexicon.ITEM_PROPERTIES)
            classes.setdefault(current, []).append(item)
            continue
        title, is_class = re.subn(r"^class\b:?", "", row.cells[0], flags=re.IGNORECASE)
        current = _name(title, row.origin) if _TAG.sub("", title).strip() else "objects"
        if is_class and title.strip():
            classes.setdefault(current, [])
        if (tag := _TAG.search(title)) and tag[1].strip():
            singulars[current] = _name(tag[1], row.origin)
    for name, items in classes.items():
        singular = singulars.get(name, "")
        home = homes.pop(name, "") or homes.pop(singular, "")
        ontology.add_class(name, singular, home, items)
    for name in homes:
        ontology.add_class(name, "", "", [])
