"""A six-joint arm with two sliding fingers, written as a URDF and as an MJCF."""

import pytest
import trimesh

from dynscene_ext.core.run import Run
from dynscene_ext.pipeline.generate import generate
from dynscene_ext.pipeline.settings import GenerateSettings

# The length of each link, the axis and range of its joint, and its mass.
ARM = [
    (0.2, "0 0 1", 3.0, 3.0),
    (0.45, "0 1 0", 2.0, 3.0),
    (0.2, "0 1 0", 2.7, 1.5),
    (0.22, "0 0 1", 6.0, 1.0),
    (0.07, "0 1 0", 2.2, 0.5),
    (0.07, "0 0 1", 6.0, 0.5),
]
LINES = "tool: tcp\ngripper: left\n"


def urdf():
    def link(name, size, at, mass, geometry=None):
        geometry = geometry or f'<box size="{size}"/>'
        shape = f'<origin xyz="{at}"/><geometry>{geometry}</geometry>'
        moments = " ".join(f'i{axis}{axis}="{mass * 0.004}"' for axis in "xyz")
        return (
            f'<link name="{name}"><visual>{shape}</visual><collision>{shape}</collision>'
            f'<inertial><origin xyz="{at}"/><mass value="{mass}"/><inertia {moments}/></inertial>'
            "</link>"
        )

    def joint(name, kind, parent, height, rest=""):
        return (
            f'<joint name="{name}" type="{kind}"><parent link="{parent}"/><child link="{name}"/>'
            f'<origin xyz="0 0 {height}"/>{rest}</joint>'
        )

    foot = '<mesh filename="package://my_arm/meshes/foot.STL" scale="0.001 0.001 0.001"/>'
    parts, parent, height = [link("foot", None, "0 0 0.05", 2, foot)], "foot", 0.1
    for number, (length, axis, limit, mass) in enumerate(ARM):
        name = f"j{number}"
        limits = f'<limit lower="-{limit}" upper="{limit}" effort="80" velocity="2.5"/>'
        parts.append(link(name, f"0.05 0.05 {length - 0.02}", f"0 0 {length / 2}", mass))
        parts.append(joint(name, "revolute", parent, height, f'<axis xyz="{axis}"/>{limits}'))
        parent, height = name, length
    for name, side, gear in (("left", 1, ""), ("right", -1, '<mimic joint="left"/>')):
        limits = '<limit lower="0" upper="0.04" effort="50" velocity="0.2"/>'
        parts.append(link(name, "0.018 0.01 0.07", f"0 {side * 0.005} 0.035", 0.03))
        parts.append(
            joint(name, "prismatic", parent, height, f'<axis xyz="0 {side} 0"/>{limits}{gear}')
        )
    parts += ['<link name="tcp"/>', joint("tcp", "fixed", parent, 0.12)]
    return '<robot name="arm">\n' + "\n".join(parts) + "\n</robot>"


def mjcf():
    body = '<site name="tcp" pos="0 0 0.12"/>'
    for name, side in (("left", 1), ("right", -1)):
        body += (
            f'<body name="{name}" pos="0 0 0.07">'
            f'<joint name="{name}" type="slide" axis="0 {side} 0" range="0 0.04"/>'
            f'<geom type="box" size="0.009 0.005 0.035" pos="0 {side * 0.005} 0.035" mass="0.03"/>'
            "</body>"
        )
    heights = [0.1, *(length for length, *_ in ARM)]
    for number, (length, axis, limit, mass) in reversed(list(enumerate(ARM))):
        body = (
            f'<body name="j{number}" pos="0 0 {heights[number]}">'
            f'<joint name="j{number}" axis="{axis}" range="-{limit} {limit}" '
            'actuatorfrcrange="-80 80"/>'
            f'<geom type="box" size="0.025 0.025 {length / 2 - 0.01}" pos="0 0 {length / 2}" '
            f'mass="{mass}"/>{body}</body>'
        )
    return (
        '<mujoco><compiler angle="radian"/><worldbody><geom type="plane" size="1 1 1"/>'
        f'<body name="foot"><geom type="box" size="0.07 0.07 0.05" pos="0 0 0.05"/>{body}</body>'
        '</worldbody><equality><joint joint1="right" joint2="left"/></equality></mujoco>'
    )


@pytest.fixture
def files(tmp_path):
    """Writes the arm as a ROS package does, with edits to its model, and gives the model's path."""

    def write(kind="urdf", lines=LINES, edits=(), name="arm"):
        folder = tmp_path / "my_arm"
        for sub in ("meshes", "models"):
            (folder / sub).mkdir(parents=True, exist_ok=True)
        trimesh.creation.box((140, 140, 100)).export(folder / "meshes/foot.STL", "stl")
        (folder / "LICENSE").write_text("Free to use.")
        text = urdf() if kind == "urdf" else mjcf()
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        path = folder / "models" / f"{name}.{'urdf' if kind == 'urdf' else 'xml'}"
        path.write_text(text)
        if lines:
            path.with_suffix(".yaml").write_bytes(lines.encode())
        return path

    return write


@pytest.fixture(scope="session")
def ur5_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ur5")
    tasks = ("pickup_object", "open_drawer")
    generate(GenerateSettings(tasks=tasks, robot="UR5", count=1, workers=1), folder)
    return Run(folder)
