"""Colour, depth and segmentation of a world, drawn on the CPU."""

from dynscene_ext.sim.cameras.drops import Drops, drops_at
from dynscene_ext.sim.cameras.renderer import Renderer, View, free_camera
from dynscene_ext.sim.cameras.shading import SKY, WATER

__all__ = ["SKY", "WATER", "Drops", "Renderer", "View", "drops_at", "free_camera"]
