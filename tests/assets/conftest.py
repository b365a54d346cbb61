"""Users' files, written as text by nothing of the product's."""

from types import SimpleNamespace

import numpy as np
import pytest

BOTTLE = [(0, 0), (0.025, 0), (0.025, 0.14), (0.012, 0.17), (0.012, 0.21), (0, 0.21)]
CUP = [(0, 0), (0.022, 0), (0.027, 0.07), (0.025, 0.07), (0.02, 0.005), (0, 0.005)]


def turned(profile, sides=32):
    """Points and quads of a surface of revolution about z."""
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    points = np.array([(r * np.cos(a), r * np.sin(a), z) for r, z in profile for a in angles])
    quads = [
        (ring + i, ring + (i + 1) % sides, ring + sides + (i + 1) % sides, ring + sides + i)
        for ring in range(0, len(points) - sides, sides)
        for i in range(sides)
    ]
    return points, np.array(quads)


def obj_text(points, quads):
    lines = [f"v {x:.9g} {y:.9g} {z:.9g}" for x, y, z in points]
    return "\n".join(lines + [f"f {a} {b} {c} {d}" for a, b, c, d in quads + 1]) + "\n"


def cube(name, low, high, extra=""):
    at, scale = np.add(low, high) / 2, np.subtract(high, low)
    return f"""def Cube "{name}" {{
        double size = 1
        {extra}
        double3 xformOp:translate = {tuple(at.tolist())}
        double3 xformOp:scale = {tuple(scale.tolist())}
        uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:scale"]
    }}
    """


def body(name, inside, at=(0, 0, 0), turn=0):
    return f"""def Xform "{name}" (prepend apiSchemas = ["PhysicsRigidBodyAPI"]) {{
        double3 xformOp:translate = {at}
        double xformOp:rotateY = {turn}
        uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:rotateY"]
        {inside}
    }}
    """


def joint(kind, child, at, axis="Z", limits=None, parent="Case"):
    ends = (
        limits and f"float physics:lowerLimit = {limits[0]}\nfloat physics:upperLimit = {limits[1]}"
    )
    return f"""def Physics{kind}Joint "{child}Joint" {{
        rel physics:body0 = </Root/{parent}>
        rel physics:body1 = </Root/{child}>
        point3f physics:localPos0 = {at}
        uniform token physics:axis = "{axis}"
        {ends or ""}
    }}
    """


def stage(inside, heading=0, metadata='metersPerUnit = 0.01\nupAxis = "Y"', scale=1):
    """Centimetres with y up, like the pieces below, whose fronts face +z."""
    return f"""#usda 1.0
    (
        {metadata}
    )
    def Xform "Root" {{
        double3 xformOp:translate = (31, 7, -12)
        double xformOp:rotateY = {heading}
        double3 xformOp:scale = {(scale, scale, scale)}
        uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:rotateY", "xformOp:scale"]
        {inside}
    }}
    """


CASE = body("Case", cube("Box", (-30, 0, -40), (30, 70, -2)))


def bar(across, up):
    """A bar 12 mm thick with its middle 44 mm out, on one stem."""
    stem = cube("Stem", (-0.4, -0.4, 0), (0.4, 0.4, 3.8))
    return stem + cube("Bar", (-across, -up, 3.8), (across, up, 5))


def chest(
    heading=0,
    ajar=0,
    limits=(0, 25),
    handles=("Upper", "Lower"),
    backs=(35, 35),
    case=CASE,
    scale=1,
):
    """Two drawers that end `backs` behind their faces. Handles are bodies on fixed joints."""
    text = case
    for name, y, back in zip(("Upper", "Lower"), (58, 36), backs, strict=True):
        tray = cube("Tray", (-27, -8, -back), (27, 6, -2))
        text += body(name, cube("Front", (-30, -10, -2), (30, 10, 0)) + tray, (0, y, ajar))
        text += joint("Prismatic", name, (0, y, 0), "Z", limits)
        if name in handles:
            text += body(f"{name}Pull", bar(7, 0.6), (0, y, ajar))
            text += joint("Fixed", f"{name}Pull", (0, 0, 0), parent=name)
    return stage(text, heading, scale=scale)


def cabinet(heading=0, ajar=0, swing=110, handle=(0.6, 7)):
    """Two doors, hinged at the outer edges."""
    text = CASE
    for name, side in (("A", -1), ("B", 1)):
        x = sorted((0, -side * 29.8))
        pull = f"""def Xform "Pull" {{
            double3 xformOp:translate = ({-side * 24}, 5, 0)
            uniform token[] xformOpOrder = ["xformOp:translate"]
            {bar(*handle)}
        }}"""
        leaf = cube("Leaf", (x[0], -28, -2), (x[1], 28, 0)) + pull
        text += body(name, leaf, (side * 30, 41, 0), side * ajar)
        text += joint("Revolute", name, (side * 30, 41, 0), "Y", sorted((0, side * swing)))
    return stage(text, heading)


def room(heading=0, half=250):
    """A closed room with a table in its middle third, toward +x."""
    outer = half + 10
    pieces = [
        cube("Floor", (-outer, -20, -outer), (outer, 0, outer)),
        cube("Ceiling", (-outer, 250, -outer), (outer, 260, outer)),
        cube("Top", (30, 70, -60), (130, 74, 60), "color3f[] primvars:displayColor = [(1, 0, 0)]"),
    ]
    for number, (low, high) in enumerate(((-outer, -half), (half, outer))):
        pieces.append(cube(f"WallX{number}", (low, 0, -outer), (high, 250, outer)))
        pieces.append(cube(f"WallZ{number}", (-outer, 0, low), (outer, 250, high)))
    return stage("".join(pieces), heading)


@pytest.fixture
def files(tmp_path):
    def write(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    def lathed(name, profile):
        return write(name, obj_text(*turned(profile)))

    return SimpleNamespace(**globals(), write=write, lathed=lathed)


@pytest.fixture
def added(tmp_path):
    """Adds a file to `tmp_path / "mine"`, and returns what was stored and what was said."""
    from dynscene_ext.importers.fitting import Hints
    from dynscene_ext.pipeline import assets
    from dynscene_ext.world.own_assets import OwnAssets

    def add(path, kind, **hints):
        said = assets.add(path, kind, tmp_path / "mine", Hints(**hints))
        library = OwnAssets(tmp_path / "mine")
        return (library.room if kind == "room" else library.asset)(said["name"]), said

    return add
