"""Commands for users' own objects and rooms."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from dynscene_ext.cli import options

app = typer.Typer(help="Keep your own objects and rooms, for generate --assets.")


@app.command()
def add(
    file: Annotated[Path, Argument(help="A USD, OBJ, STL, PLY or glTF file.")],
    kind: Annotated[str, Option(help="bottle, cup, beaker, chest (of drawers), cabinet or room.")],
    out: Annotated[Path, Option("--out", metavar="DIR", help="The folder to make or add to.")],
    units: Annotated[str | None, Option(help="The file's unit: m, cm, mm or in.")] = None,
    up: Annotated[str | None, Option(help="The file's up axis: x, y, z, -x, -y or -z.")] = None,
    height: Annotated[float | None, Option(help="Scale it to this many centimetres.")] = None,
    mass: Annotated[float | None, Option(help="Kilograms of a bottle or a filled cup.")] = None,
    as_json: options.Json = False,
) -> None:
    """Find a file's handles and colliders, and keep it."""
    from dynscene_ext.importers.fitting import Hints
    from dynscene_ext.pipeline import assets

    metres = height and height / 100
    hints = Hints(units=units and units.lower(), up=up and up.lower(), height=metres, mass=mass)
    added = assets.add(file, kind, out, hints)
    lines = [f"Read as: {added['reading']}", f"Added {_describe(added)}"]
    print(json.dumps(added) if as_json else "\n".join(lines))


@app.command("list")
def list_assets(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder made by `assets add`.")],
    as_json: options.Json = False,
) -> None:
    """Show what a folder holds."""
    from dynscene_ext.pipeline import assets

    for item in assets.listed(folder):
        print(json.dumps(item) if as_json else _describe(item))


def _describe(item: dict[str, Any]) -> str:
    size = " x ".join(f"{100 * side:.1f}" for side in item["size"])
    use = f" ({', '.join(item['parts'])}), for {', '.join(item['tasks'])}" if item["parts"] else ""
    return "\n".join([f"{item['name']}: a {item['kind']} of {size} cm{use}", *item["notes"]])
