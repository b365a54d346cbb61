"""Finds the images that a model names, and makes them small enough to store."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path, PurePosixPath

import numpy as np
from PIL import Image

from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Floats

_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".tga", ".tif", ".tiff", ".webp", ".dds", ".gif")
FORMATS = ("PNG", "JPEG", "BMP", "TGA", "TIFF", "WEBP", "DDS", "GIF")
"""Pillow hands some others, such as PostScript, to another program."""
_FOLDERS = (".", "textures", "../textures", "../materials/textures", "images", "maps")
UNREADABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)
_SIDE = 1024
_UNTINTED = (1.0, 1.0, 1.0)


class Textures:
    """Reads the images of one model, each once, and keeps a note on each that it cannot."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self._known: dict[tuple[Path | bytes, Floats], bytes | None] = {}

    def read(self, folder: Path, address: str, tint: Floats = _UNTINTED) -> bytes | None:
        """The image that a file in `folder` calls `address`, as `packed` gives it."""
        if not is_image(address):
            self.miss(address, "is not an image file")
        elif not (path := find(folder, address)):
            self.miss(address, "is missing")
        else:
            return self.unpack(path, address, tint)
        return None

    def unpack(self, file: Path | bytes, address: str, tint: Floats = _UNTINTED) -> bytes | None:
        if (file, tint) not in self._known:
            self._known[file, tint] = None
            try:
                with Image.open(
                    BytesIO(file) if isinstance(file, bytes) else file, "r", FORMATS
                ) as image:
                    self._known[file, tint] = packed(image, tint)
            except UNREADABLE:
                self.miss(address, "is not a readable image")
        return self._known[file, tint]

    def miss(self, address: str, cause: str, what: str = "texture") -> None:
        note = f"Its {what} {address} {cause}, so it is drawn without it."
        if note not in self.notes:
            self.notes.append(note)


def is_image(address: str) -> bool:
    return address.lower().endswith(_SUFFIXES)


def find(folder: Path, address: str) -> Path | None:
    """Where it says, in any letter case; or by its name alone in the usual places."""
    written = PurePosixPath(address.replace("\\", "/"))
    places = [PurePosixPath(near, written.name) for near in _FOLDERS]
    is_on_a_server = written.root == "//"
    for place in places if is_on_a_server else [written, *places]:
        path = folder
        for part in place.parts:
            if not (path / part).exists() and path.is_dir():
                alike = (one.name for one in path.iterdir() if one.name.lower() == part.lower())
                part = min(alike, default=part)
            path /= part
        if path.is_file():
            return path
    return None


def packed(image: Image.Image, tint: Floats = _UNTINTED) -> bytes:
    """Opaque RGB times `tint`, as the smaller of a PNG and a JPEG file."""
    if image.mode.startswith("I;16"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("RGB")
    image.thumbnail((_SIDE, _SIDE))
    image = Image.fromarray((np.asarray(image) * np.asarray(tint)).round().astype(np.uint8))
    exact, lossy = BytesIO(), BytesIO()
    image.save(exact, "PNG", compress_level=3)
    image.save(lossy, "JPEG", quality=85)
    return min(exact.getvalue(), lossy.getvalue(), key=len)


def sample(image: bytes, uvs: Array) -> Array:
    """The sRGB, from 0 to 1, of a packed image at each of `uvs`."""
    pixels = _pixels(image)
    height, width, _ = pixels.shape
    columns, rows = np.floor(uvs * (width, height)).astype(int).T
    return pixels[-1 - rows % height, columns % width] / 255


@lru_cache(maxsize=4)
def _pixels(image: bytes) -> Array:
    return np.asarray(Image.open(BytesIO(image)))
