"""From hits to colours. Light adds up in squared sRGB, which is close to linear and cheap."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numba import njit

from dynscene_ext.core.poses import Array
from dynscene_ext.sim.cameras import images
from dynscene_ext.sim.cameras.raster import Hits
from dynscene_ext.sim.cameras.surfaces import PATTERNS, Surface
from dynscene_ext.world import textures

SKY = -1
"""In `View.bodies`, a pixel that shows no body."""
WATER = -2
"""Likewise, one that shows water."""

_F = np.float32  # a plain constant would make a kernel compute in double precision
_SIZE = textures.SIZE
_LEVELS = 8
_PLAIN = PATTERNS.index("plain")
_HORIZON, _ZENITH = (0.86, 0.91, 0.96), (0.45, 0.63, 0.89)
_LIFT = 0.0015  # metres off a surface, so that it does not shadow itself
_SHOULDER = 0.6  # brighter light is compressed, so that white things keep their shape


class Points(NamedTuple):
    """What each pixel shows. Vectors are (3, N), so that the kernels take many pixels at once."""

    body: Array
    normal: Array
    """In the world, and facing the camera."""
    color: Array
    roughness: Array
    metallic: Array

    @classmethod
    def of_sky(cls, count: int) -> Points:
        normal, color = np.zeros((2, 3, count), np.float32)
        return cls(np.full(count, SKY, np.int16), normal, color, *np.zeros((2, count), np.float32))


@cache
def mipmaps() -> Array:
    """Every pattern at halving sizes, each in the corner of its layer: [pattern, level, v, u]."""
    layers = np.zeros((len(PATTERNS), _LEVELS, _SIZE, _SIZE), np.float32)
    for number, pattern in enumerate(PATTERNS):
        for level in range(_LEVELS):
            side = _SIZE >> level
            blocks = textures.texture(pattern).reshape(side, -1, side, 1 << level)
            layers[number, level, :side, :side] = blocks.mean((1, 3))
    return layers


@njit(cache=True, fastmath=True, inline="always")
def _sample(layers: Array, pattern: int, u: float, v: float, texels: float) -> float:
    """The pattern's brightness for a pixel that is `texels` wide."""
    level = 0
    while level < _LEVELS - 1 and texels > 1.5 * (1 << level):
        level += 1
    side = _SIZE >> level
    x, y = u * side - 0.5, v * side - 0.5
    column, row = int(np.floor(x)), int(np.floor(y))
    x, y, wrap = x - column, y - row, side - 1
    left, right, low, high = column & wrap, (column + 1) & wrap, row & wrap, (row + 1) & wrap
    below = (1 - x) * layers[pattern, level, low, left] + x * layers[pattern, level, low, right]
    above = (1 - x) * layers[pattern, level, high, left] + x * layers[pattern, level, high, right]
    return (1 - y) * below + y * above


@njit(cache=True, fastmath=True, error_model="numpy")
def describe(
    points: Points,
    hits: Hits,
    distances: Array,
    directions: Array,
    surface: Surface,
    frames: Array,
    layers: Array,
    pixel_angle: float,
) -> None:
    """Fill `points` where a face was hit. `frames` takes each body into the world."""
    normals, uvs = surface.normals, surface.uvs
    for ray in range(len(distances)):
        if hits.nearness[ray] == 0:
            continue
        face, piece = hits.face[ray], surface.pieces[hits.piece[ray]]
        body, depth = np.uint32(piece.body), _F(1) / hits.nearness[ray]
        b, c = hits.weights[ray, 0] * depth, hits.weights[ray, 1] * depth
        a = _F(1) - b - c
        x = a * normals[face, 0, 0] + b * normals[face, 1, 0] + c * normals[face, 2, 0]
        y = a * normals[face, 0, 1] + b * normals[face, 1, 1] + c * normals[face, 2, 1]
        z = a * normals[face, 0, 2] + b * normals[face, 1, 2] + c * normals[face, 2, 2]
        nx = frames[body, 0, 0] * x + frames[body, 0, 1] * y + frames[body, 0, 2] * z
        ny = frames[body, 1, 0] * x + frames[body, 1, 1] * y + frames[body, 1, 2] * z
        nz = frames[body, 2, 0] * x + frames[body, 2, 1] * y + frames[body, 2, 2] * z
        facing = -(nx * directions[0, ray] + ny * directions[1, ray] + nz * directions[2, ray])
        scale = np.copysign(_F(1), facing) / np.sqrt(x * x + y * y + z * z)
        red, green, blue = piece.color[0], piece.color[1], piece.color[2]
        if piece.side or piece.pattern != _PLAIN:
            u = a * uvs[face, 0, 0] + b * uvs[face, 1, 0] + c * uvs[face, 2, 0]
            v = a * uvs[face, 0, 1] + b * uvs[face, 1, 1] + c * uvs[face, 2, 1]
            width = distances[ray] * _F(pixel_angle) / np.sqrt(abs(facing) + _F(0.02))
            if piece.side:
                span = width * surface.uv_rates[face]
                red, green, blue = images.sample(
                    surface.texels, piece.image, piece.side, u, v, span
                )
            else:
                rate = _F(1) / piece.period
                shade = _sample(layers, piece.pattern, u * rate, v * rate, width * rate * _SIZE)
                red, green, blue = _F(red * shade), _F(green * shade), _F(blue * shade)
        points.normal[0, ray], points.normal[1, ray] = nx * scale, ny * scale
        points.normal[2, ray] = nz * scale
        points.color[0, ray], points.color[1, ray], points.color[2, ray] = red, green, blue
        points.roughness[ray], points.metallic[ray] = piece.roughness, piece.metallic
        points.body[ray] = piece.body


@njit(cache=True, fastmath=True)
def facing_light(
    among: Array, normals: Array, distances: Array, directions: Array, toward: Array
) -> tuple[Array, Array]:
    """Which of the pixels `among` face `toward`, and their points as seen from the camera."""
    facing, starts = np.empty_like(among), np.empty((len(among), 3), np.float32)
    count = 0
    for ray in among:
        lit = _F(0)
        for axis in range(3):
            lit += normals[axis, ray] * toward[axis]
        if lit > 0:  # the sky has no normal
            for axis in range(3):
                reached = distances[ray] * directions[axis, ray]
                starts[count, axis] = reached + _F(_LIFT) * normals[axis, ray]
            facing[count] = ray
            count += 1
    return facing[:count], starts[:count]


@njit(cache=True, fastmath=True, error_model="numpy")
def shade(
    points: Points, directions: Array, toward_sun: Array, sun_color: Array, sun: Array, sky: Array
) -> Array:
    """sRGB bytes, (N, 3). `sun` and `sky` are the strengths that reach each point."""
    count, zero, one = len(sun), _F(0), _F(1)
    normal, (sx, sy, sz) = points.normal, toward_sun
    ambient, direct, gloss = np.empty_like(sun), np.empty_like(sun), np.empty_like(sun)
    for ray in range(count):
        nx, ny, nz = normal[0, ray], normal[1, ray], normal[2, ray]
        dx, dy, dz = directions[0, ray], directions[1, ray], directions[2, ray]
        lit, seen = nx * sx + ny * sy + nz * sz, -(nx * dx + ny * dy + nz * dz)
        # Without bounced light, shaded faces would all look alike: favour some directions.
        ambient[ray] = sky[ray] * (_F(0.62) + _F(0.14) * nz + _F(0.1) * lit + _F(0.36) * seen)
        direct[ray] = sun[ray] * max(lit, zero)
        # Schlick's rational stand-in for Blinn's power.
        length = np.sqrt(_F(2.0001) - _F(2) * (sx * dx + sy * dy + sz * dz))
        halfway, roughness = min(max(lit + seen, zero) / length, one), points.roughness[ray]
        squared = max(roughness, _F(0.15)) * max(roughness, _F(0.15))
        lobe = halfway / (_F(2) / (squared * squared) * (one - halfway) + halfway)
        gloss[ray] = direct[ray] * lobe * (one - roughness) * (one - roughness)
    colors, levels = np.empty((count, 3), np.uint8), np.empty(count, np.int32)
    for channel in range(3):
        horizon, rise = _F(_HORIZON[channel]), _F(_ZENITH[channel] - _HORIZON[channel])
        tint, color = sun_color[channel], points.color[channel]
        for ray in range(count):
            albedo, metallic = color[ray] * color[ray], points.metallic[ray]
            light = albedo * (ambient[ray] + (one - metallic * _F(0.5)) * direct[ray] * tint)
            light += gloss[ray] * (_F(0.7) + metallic * (_F(3) * albedo - _F(0.7)))
            excess = max(light - _F(_SHOULDER), zero)
            light += excess / (one + excess / _F(1 - _SHOULDER)) - excess
            of_surface = _F(255) * np.sqrt(light) + _F(0.5)
            of_sky = _F(255) * (horizon + max(directions[2, ray], zero) * rise)
            levels[ray] = np.int32(of_sky if points.body[ray] == SKY else of_surface)
        for ray in range(count):
            colors[ray, channel] = levels[ray]
    return colors
