"""A task's template file, together with the shared files that it includes."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from dynscene_ext.core.paths import CONFIG
from dynscene_ext.language.grammar import Grammar
from dynscene_ext.runtime.documents import read_document, section

INSTRUCTIONS = CONFIG / "instructions"

_SHARED_SECTIONS = {"symbols", "words"}
_TASK_SECTIONS = _SHARED_SECTIONS | {"include", "name", "example", "scale", "reader"}


@dataclass(frozen=True, eq=False)
class TaskFile:
    path: Path
    documents: dict[Path, dict[str, Any]]
    """The included files, then the task's own."""
    grammar: Grammar

    def section(self, name: str, kind: type, default: object = None) -> Any:
        """A section of the task's own file. Without a default it is required."""
        return section(self.documents[self.path], self.path, name, kind, default)


@cache
def load_task_file(task: str, folder: Path = INSTRUCTIONS) -> TaskFile:
    path = folder / f"{task}.yaml"
    own = _read(path, frozenset(_TASK_SECTIONS))
    included = [folder / str(name) for name in section(own, path, "include", list, [])]
    documents = {shared: _read(shared, frozenset(_SHARED_SECTIONS)) for shared in included}
    documents[path] = own
    return TaskFile(path, documents, Grammar(documents))


@cache
def _read(path: Path, sections: frozenset[str]) -> dict[str, Any]:
    document = read_document(path, sections)
    document["words"] = section(document, path, "words", dict, {})
    return document
