from types import SimpleNamespace

import numpy as np
import pytest

from dynscene_ext.sim.cameras import Renderer, free_camera
from dynscene_ext.world.household import KINDS, object_name
from dynscene_ext.world.library import LIBRARY
from dynscene_ext.world.model import Body, Lighting
from dynscene_ext.world.procedural.pieces import COLORS


def named(material):
    return min(COLORS, key=lambda name: np.linalg.norm(np.subtract(COLORS[name], material.color)))


@pytest.mark.parametrize("kind", [key for key, kind in KINDS.items() if kind.colors])
def test_its_colour_covers_most_of_what_is_seen(kind):
    for variant, color in enumerate(KINDS[kind].colors[:3]):
        asset = LIBRARY.asset(object_name(kind, variant, color))
        drawn = [shape for shape in asset.bodies[0].shapes if shape.material]
        bodies = [Body(str(number), (shape,)) for number, shape in enumerate(drawn)]
        room = SimpleNamespace(lighting=Lighting(), bodies=())
        renderer = Renderer(SimpleNamespace(room=room, bodies=tuple(bodies), cups={}))
        middle = asset.bodies[0].bounds.mean(0)
        camera = free_camera(
            middle + np.linalg.norm(asset.size) * np.array([-1.5, 0.4, 1.2]), middle, 0.5
        )
        view = renderer.render({body.name: np.array(body.pose) for body in bodies}, camera, 48, 48)
        has_color = np.array([named(shape.material) == color for shape in drawn])
        assert has_color[view.bodies[np.isfinite(view.depth)]].mean() > 0.6, asset.name
