"""Reading users' text and YAML files within stated limits."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

import yaml

from dynscene_ext.core.errors import InputError

MAX_BYTES = 256_000
MAX_NESTING = 32

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)  # libyaml is ten times as fast


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is over the limit of {MAX_BYTES:,} bytes; split it.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeError as error:
        raise InputError(f"{path} cannot be read as UTF-8; save it in that encoding.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def read_yaml(path: Path) -> Any:
    """Raises `InputError`, naming the file."""
    text = read_text(path)
    try:
        _check_structure(text, path)
        return yaml.load(text, _LOADER)
    except (ValueError, yaml.YAMLError) as error:
        raise InputError(f"{path} cannot be read: {' '.join(str(error).split())}") from error


def read_document(path: Path, sections: Collection[str]) -> dict[str, Any]:
    """The mapping in a YAML file. Raises `InputError`, naming the file, for anything else."""
    document, names = read_yaml(path), ", ".join(sorted(sections))
    if not isinstance(document, dict):
        raise InputError(f"{path} must hold a mapping of sections: {names}.")
    for name in document.keys() - sections:
        raise InputError(f"{path} has the section {name!r}; use {names}.")
    return document


def section(document: dict[str, Any], path: Path, name: str, kind: type, default: object) -> Any:
    """A section of the given type. Without a default it is required."""
    value = default if document.get(name) is None else document[name]
    if not isinstance(value, kind):
        raise InputError(f"{path} needs the section {name!r} as a {kind.__name__}.")
    return value


def _check_structure(text: str, path: Path) -> None:
    """Refuse what loading would hide or blow up: repeated keys, aliases and deep nesting."""
    open_nodes: list[tuple[set[str], int] | None] = []  # a mapping's keys and children so far
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.AliasEvent):
            raise InputError(f"{path} uses the YAML alias *{event.anchor}; use a symbol instead.")
        if isinstance(event, yaml.NodeEvent) and open_nodes and (mapping := open_nodes[-1]):
            keys, children = mapping
            open_nodes[-1] = keys, children + 1
            if children % 2 == 0 and isinstance(event, yaml.ScalarEvent):
                if event.value in keys:
                    raise InputError(f"{path} defines {event.value!r} twice; merge the two.")
                keys.add(event.value)
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((set(), 0) if isinstance(event, yaml.MappingStartEvent) else None)
            if len(open_nodes) > MAX_NESTING:
                raise InputError(f"{path} nests YAML over {MAX_NESTING} levels deep.")
        elif isinstance(event, yaml.CollectionEndEvent):
            open_nodes.pop()
