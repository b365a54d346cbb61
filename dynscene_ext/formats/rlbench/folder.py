"""The numbered episode folders under a `demo_path`."""

import filecmp
import json
import pickletools
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from PIL import Image

from dynscene_ext.core.records import Episode
from dynscene_ext.formats.rlbench.episode import IMAGE_FOLDERS, OBSERVATIONS, PICKLES

_EPISODES = Path("all_variations", "episodes")
_ORIGIN = "dynscene.json"


class Folder:
    """New episodes are numbered after all that are there, whoever made them."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._next: Counter[str] = Counter()
        self.episodes: dict[str, Path] = {}
        """Our folders, by fingerprint."""
        self.nameless: list[Path] = []
        """Ours whose `dynscene.json` is damaged."""
        self._imaging: dict[Path, Any] = {}
        # Those that do not say which they are, by the size of their observations.
        self._unknown: dict[int, list[Path]] = defaultdict(list)
        for path in sorted(root.glob(f"*/{_EPISODES.as_posix()}/*")):
            if numbered := re.fullmatch(r"episode([0-9]+)", path.name):
                self._next[_task(path)] = max(self._next[_task(path)], int(numbered[1]) + 1)
            try:
                origin = json.loads((path / _ORIGIN).read_bytes())
                self.episodes[origin["fingerprint"]] = path
                self._imaging[path] = origin.get("imaging")
            except OSError, ValueError, KeyError, TypeError:
                if (path / _ORIGIN).exists():
                    self.nameless.append(path)
                with suppress(OSError):
                    self._unknown[(path / OBSERVATIONS).stat().st_size].append(path)

    def imaging(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        """What our episodes were drawn with. Older ones tell only their resolution."""
        for path, imaging in self._imaging.items():
            with suppress(OSError):
                yield path, imaging or {"resolution": _size(path / IMAGE_FOLDERS[0] / "0.png")}

    def add(self, written: Path, episode: Episode, fingerprint: str, imaging: Any) -> None:
        """Move in a folder that `write` has filled, in place of its damaged copy if it has one."""
        task = episode.task
        origin = episode.overview() | {"fingerprint": fingerprint, "imaging": imaging}
        (written / _ORIGIN).write_text(json.dumps(origin, indent=2) + "\n", encoding="utf-8")
        if path := self.episodes.get(fingerprint) or self._claim(written, task):
            for part in sorted(written.iterdir(), key=lambda part: part.name == _ORIGIN):
                shutil.rmtree(path / part.name, ignore_errors=True)
                part.replace(path / part.name)
        else:
            path = self._root / task / _EPISODES / f"episode{self._next[task]}"
            path.parent.mkdir(parents=True, exist_ok=True)
            written.rename(path)
            self._next[task] += 1
        self.episodes[fingerprint] = path

    def _claim(self, written: Path, task: str) -> Path | None:
        """A folder that has lost its name: with this episode in it, or else with no whole one."""
        alike = self._unknown[(written / OBSERVATIONS).stat().st_size]
        same = (p for p in alike if filecmp.cmpfiles(written, p, PICKLES, False)[0] == [*PICKLES])
        ruined = (p for p in self.nameless if _task(p) == task and not is_whole(p))
        path = next(same, None) or next(ruined, None)
        for paths in (alike, self.nameless):
            if path and path in paths:
                paths.remove(path)
        return path


def is_whole(episode: Path) -> bool:
    """Reads every file to its end, and runs nothing."""
    try:
        for name in PICKLES:
            for _ in pickletools.genops((episode / name).read_bytes()):
                pass
        frames = max(len(list((episode / name).glob("[0-9]*.png"))) for name in IMAGE_FOLDERS)
        for name in IMAGE_FOLDERS:
            for number in range(max(frames, 1)):
                with Image.open(episode / name / f"{number}.png", formats=["PNG"]) as image:
                    image.verify()
    except OSError, ValueError, SyntaxError:  # the last is Pillow's for a bad checksum
        return False
    return True


def _size(png: Path) -> list[int]:
    with Image.open(png, formats=["PNG"]) as image:
        return list(image.size)


def _task(episode: Path) -> str:
    return episode.parents[2].name
