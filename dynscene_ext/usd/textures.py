"""Patterns and images as files. Isaac Sim's Python need not have an image library."""

import hashlib
import struct
import zlib
from functools import cache, lru_cache

import numpy as np

from dynscene_ext.world.model import Material, Pattern
from dynscene_ext.world.textures import texture


def file_of(material: Material) -> tuple[str, bytes] | None:
    """The name and the content of the file that a material is drawn from, if there is one.

    The name is relative to an export folder. It follows from the content, so episodes share the
    file and a new release leaves old stages alone.
    """
    if material.image:
        return _image_name(material.image), material.image
    return (
        None
        if material.pattern == "plain"
        else (file_name(material.pattern), png(material.pattern))
    )


@lru_cache(maxsize=256)
def _image_name(image: bytes) -> str:
    suffix = "png" if image.startswith(b"\x89PNG") else "jpg"
    return f"textures/image-{hashlib.sha256(image).hexdigest()[:12]}.{suffix}"


@cache
def png(pattern: Pattern) -> bytes:
    """8-bit RGB, since renderers decode one-channel images as linear data, not as sRGB."""
    grey = (texture(pattern)[::-1] * 255).round().astype(np.uint8)  # v = 0 is the bottom row
    height, width = grey.shape
    unfiltered_rows = np.pad(grey.repeat(3, axis=1), ((0, 0), (1, 0)))
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(unfiltered_rows.tobytes()),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


@cache
def file_name(pattern: Pattern) -> str:
    return f"textures/{pattern}-{zlib.crc32(texture(pattern).round(3).tobytes()):08x}.png"
