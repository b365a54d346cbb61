"""What an object is called: by its owner, or by its file."""

import re
from pathlib import Path

from dynscene_ext.core.errors import InputError
from dynscene_ext.world.procedural.pieces import COLORS

_FILING = re.compile(
    "textured|nontextured|untextured|texture|mesh|meshes|model|models|visual|visuals|scene|object|"
    "objects|asset|assets|obj|stl|ply|glb|gltf|usd|urdf|mjcf|xml|scan|scanned|google|tsdf|poisson|"
    "simple|simplified|normalized|raw|final|copy|export|source|lod|lowpoly|untitled|base"
)
"""Words in the names of files that say nothing of the thing."""
_FOLDERS_UP = 3
_AFTER_HEAD = ("of", "with", "for")


def label(path: Path) -> str | None:
    """The name of the file, or else of the nearest folder, that says what the thing is."""
    names = [path.stem, *(folder.name for folder in path.resolve().parents[:_FOLDERS_UP])]
    return next(filter(in_words, names), None)


def in_words(label: str) -> str:
    """ "065-a_cups" is "cup", and "TomatoSoupCan_textured" is "tomato soup can"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label).lower()
    spaced = re.sub(r"\d+[kd]?(?![a-z])|(?<![a-z])v(?=\d)|\b[\da-f]{16,}\b", " ", spaced)
    words = [word for word in re.findall(r"[^\W\d_]+", spaced) if not _FILING.fullmatch(word)]
    is_one_of_a_set = len(words) > 1 and len(words[0]) == 1
    text = " ".join(word for word in words if len(word) > 1 or not word.isascii())
    return re.sub(r"(?<=ss|sh|ch)es$|(?<=x)es$|(?<!s)s$", "", text) if is_one_of_a_set else text


def nouns_and_colors(names: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Each name and then each head noun; and the colour that a name starts with."""
    nouns, heads, colors = [], [], []
    for name in names.lower().replace("gray ", "grey ").split(","):
        words = name.replace("_", " ").split()
        if len(words) > 1 and words[0] in ("a", "an", "the"):
            del words[0]
        if len(words) > 1 and words[0] in COLORS:
            colors.append(words.pop(0))
        if words:
            if not re.fullmatch(r"[\w'’&.\- ]*[^\W\d_][\w'’&.\- ]*", noun := " ".join(words)):  # noqa: RUF001
                raise InputError(f"--name must be words, such as 'soup can', not {name.strip()!r}.")
            end = next((at for at, word in enumerate(words) if at and word in _AFTER_HEAD), 0)
            nouns.append(noun)
            heads.append(words[end - 1])
    if not nouns:
        raise InputError("--name must be words, such as 'soup can'.")
    return tuple(dict.fromkeys(nouns + heads)), tuple(colors[:1])
