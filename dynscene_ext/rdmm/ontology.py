"""The home that commands speak of: rooms, locations, classes of items, and people."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.paths import CONFIG
from dynscene_ext.rdmm import lexicon
from dynscene_ext.runtime.documents import read_document, section

ONTOLOGY = CONFIG / "commands" / "ontology.yaml"
USER = "user"
"""Both the person who gives the command and the place where the robot starts."""
MAX_NAME = 200

type Entity = dict[str, str]
"""Its wordings by form, such as "plural". The form "" is its name."""

_LOCATION_FORMS = ("on", "room")
_ITEM_FORMS = ("a", "plural", "it", "is", "class", "home")
FORMS = {
    **dict.fromkeys(("room", "name"), ()),
    **dict.fromkeys(("location", "surface", "storage", "door"), _LOCATION_FORMS),
    **dict.fromkeys(("item", "pourable", "container"), _ITEM_FORMS),
    "class": ("a", "singular", "home"),
}
"""The kinds of entity, and the forms that one of each kind may have."""
REFERRING_FORMS = ("room", "class", "home")


@dataclass
class Ontology:
    entities: dict[str, Entity] = field(default_factory=dict)
    kinds: dict[str, list[str]] = field(default_factory=dict)
    """Of each entity, by name."""
    notes: list[str] = field(default_factory=list)
    """What was read in another way than written, or not used."""

    def of_kind(self, kind: str) -> list[Entity]:
        return [self.entities[name] for name, kinds in self.kinds.items() if kind in kinds]

    def only(self, names: Collection[str]) -> Ontology:
        """Some of the entities, with no mention of the rest."""
        entities = {
            name: {f: w for f, w in entity.items() if f not in REFERRING_FORMS or w in names}
            for name, entity in self.entities.items()
            if name in names
        }
        return Ontology(entities, {name: self.kinds[name] for name in entities})

    def add_room(self, name: str) -> None:
        self._add({"": name}, ["room"])

    def add_person(self, name: str) -> None:
        self._add({"": name.title() if name.islower() or name.isupper() else name}, ["name"])

    def add_location(self, name: str, properties: Collection[str], room: str = "") -> None:
        kinds = ["location"]
        if "door" in properties:
            kinds.append("door")
        if "surface" in properties:
            kinds.append("storage" if "door" in properties else "surface")
        on = f"{'in' if 'inside' in properties else 'on'} the {name}"
        self._add({"": name, "on": on, "room": room}, kinds)

    def add_class(
        self, name: str, singular: str, home: str, items: list[tuple[str, set[str]]]
    ) -> None:
        """`home` is where its items are kept, if anywhere."""
        if not items:
            self.notes.append(f"The class {name} has no objects, so no command names it.")
            return
        if not lexicon.looks_plural(name):  # nobody asks "how many food"
            name, singular = f"{name} items", f"{name} item"
        one = singular and lexicon.with_article(singular)
        self._add({"": name, "singular": singular, "a": one, "home": home}, ["class"])
        for item, properties in items:
            uses = sorted(properties.difference(lexicon.COUNTABILITY))
            self._add(_item(item, properties) | {"class": name, "home": home}, ["item", *uses])
        if unknown := [item for item, known in items if known.isdisjoint(lexicon.COUNTABILITY)]:
            self.notes.append(
                f"The lexicon lacks {', '.join(unknown)}; "
                'commands say "the" before each, and never count or pour it.'
            )

    def _add(self, entity: Entity, kinds: list[str]) -> None:
        name = entity[""]
        if name == USER or name in self.entities:
            first = self.kinds.get(name, ["reserved word"])[0]
            self.notes.append(f"{name} is listed again; it is kept once, as {first}.")
            return
        self.entities[name] = {form: wording for form, wording in entity.items() if wording}
        self.kinds[name] = kinds


def _item(name: str, properties: set[str]) -> Entity:
    several = bool(properties & {"plural", "pair"})
    entity = {"": name, "it": "them" if several else "it", "is": "are" if several else "is"}
    if "count" in properties:
        return entity | {"a": lexicon.with_article(name), "plural": lexicon.plural(name)}
    if "pair" in properties:
        return entity | {"a": f"a pair of {name}"}
    return entity | {"a": f"some {name}" if properties & {"mass", "plural"} else f"the {name}"}


def as_name(value: object, origin: str) -> str:
    """Text with underscores and runs of spaces made single spaces."""
    name = " ".join(value.replace("_", " ").split()) if isinstance(value, str) else ""
    if not 0 < len(name) <= MAX_NAME:
        raise InputError(
            f"{origin} has {value!r:.40} where a name belongs; "
            f"give text of up to {MAX_NAME} characters, in quotes."
        )
    return unicodedata.normalize("NFC", name)


def read_list(entries: object, origin: str) -> list[Entity]:
    """A template file's list. An entry is text, or a mapping of `text` and further forms."""
    if not isinstance(entries, list):
        raise InputError(f"{origin} must be a list.")
    entities = []
    for entry in entries:
        forms = dict(entry) if isinstance(entry, dict) else {"text": entry}
        forms[""] = forms.pop("text", None)
        entities.append({str(form): as_name(text, origin) for form, text in forms.items()})
    return entities


def load_ontology(path: Path = ONTOLOGY) -> Ontology:
    document = read_document(path, ("rooms", "locations", "classes", "names"))
    ontology = Ontology()
    for room in section(document, path, "rooms", list, []):
        ontology.add_room(as_name(room, f"{path}: rooms").lower())
    for key, body in section(document, path, "locations", dict, {}).items():
        name, origin = as_name(key, f"{path}: locations").lower(), f"{path}: location {key!r}"
        fields = _fields(body, ("room", "is"), origin)
        properties = _properties(fields.get("is", []), lexicon.LOCATION_PROPERTIES, origin)
        room = _reference(fields.get("room"), "room", ontology, origin)
        ontology.add_location(name, properties, room)
    for key, body in section(document, path, "classes", dict, {}).items():
        name, origin = as_name(key, f"{path}: classes").lower(), f"{path}: class {key!r}"
        fields = _fields(body, ("singular", "home", "items"), origin)
        singular = as_name(fields["singular"], origin).lower() if "singular" in fields else ""
        home = _reference(fields.get("home"), "location", ontology, origin)
        items = [_read_item(item, origin) for item in section(fields, path, "items", list, [])]
        ontology.add_class(name, singular, home, items)
    for name in section(document, path, "names", list, []):
        ontology.add_person(as_name(name, f"{path}: names"))
    return ontology


def _read_item(entry: object, origin: str) -> tuple[str, set[str]]:
    if not (isinstance(entry, dict) and len(entry) == 1):
        name = as_name(entry, origin).lower()
        return name, lexicon.properties(name, lexicon.ITEM_PROPERTIES)
    ((key, listed),) = entry.items()
    properties = _properties(listed, lexicon.ITEM_PROPERTIES, origin)
    if len(properties.intersection(lexicon.COUNTABILITY)) != 1:
        raise InputError(f"{origin}: {key!r} needs one of {', '.join(lexicon.COUNTABILITY)}.")
    return as_name(key, origin).lower(), properties


def _fields(body: object, keys: tuple[str, ...], origin: str) -> dict[str, Any]:
    body = body or {}
    if not isinstance(body, dict) or body.keys() - keys:
        raise InputError(f"{origin} must be a mapping, with keys among {', '.join(keys)}.")
    return body


def _properties(value: object, among: tuple[str, ...], origin: str) -> set[str]:
    listed = {str(word).lower() for word in (value if isinstance(value, list) else [value])}
    for word in listed.difference(among):
        raise InputError(f"{origin} has the property {word!r:.40}; use {', '.join(among)}.")
    return listed


def _reference(value: object, kind: str, ontology: Ontology, origin: str) -> str:
    name = "" if value is None else as_name(value, origin).lower()
    if name and kind not in ontology.kinds.get(name, ()):
        raise InputError(f"{origin} names the {kind} {name!r}, which the file does not list.")
    return name
