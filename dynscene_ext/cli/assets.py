"""Commands for users' own objects and rooms."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from dynscene_ext.cli import options, output

app = typer.Typer(help="Keep your own objects and rooms, for generate --assets.")


@app.command()
def add(
    file: Annotated[
        Path, Argument(help="A USD, OBJ, STL, PLY, glTF, URDF or MJCF file, or a folder of them.")
    ],
    kind: Annotated[
        str, Option(help="object, bottle, cup, beaker, chest (of drawers), cabinet or room.")
    ],
    out: Annotated[Path, Option("--out", metavar="DIR", help="The folder to make or add to.")],
    name: Annotated[
        str | None,
        Option(metavar="WORDS", help="What an object is called. [default: its file's name]"),
    ] = None,
    units: Annotated[str | None, Option(help="The file's unit: m, cm, mm or in.")] = None,
    up: Annotated[str | None, Option(help="The file's up axis: x, y, z, -x, -y or -z.")] = None,
    height: Annotated[float | None, Option(help="Scale it to this many centimetres.")] = None,
    mass: Annotated[float | None, Option(help="Kilograms, with any contents.")] = None,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Find a file's colliders, mass and handles, and keep it."""
    from dynscene_ext.importers.fitting import Hints
    from dynscene_ext.pipeline import assets

    metres = height and height / 100
    hints = Hints(
        units=units and units.lower(), up=up and up.lower(), height=metres, mass=mass, name=name
    )
    if not file.is_dir():
        _show(assets.add(file, kind, out, hints), as_json)
        return
    files, refused = assets.models_in(file, kind), 0
    for number, added in enumerate(assets.add_all(files, kind, out, hints, workers), 1):
        output.note(f"[{number}/{len(files)}] {added.get('error', added['file'])}")
        refused += "error" in added
        if as_json or "error" not in added:
            _show(added, as_json)
    output.note(f"Added {len(files) - refused} of {len(files)} to {out}.")
    if refused:
        raise typer.Exit(1)


@app.command("list")
def list_assets(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder made by `assets add`.")],
    as_json: options.Json = False,
) -> None:
    """Show what a folder holds."""
    from dynscene_ext.pipeline import assets

    for item in assets.listed(folder):
        print(json.dumps(item) if as_json else _describe(item))


def _show(added: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print(json.dumps(added), flush=True)
    else:
        print(f"Read as: {added['reading']}\nAdded {_describe(added)}", flush=True)


def _describe(item: dict[str, Any]) -> str:
    size = " x ".join(f"{100 * side:.1f}" for side in item["size"])
    if "nouns" in item:
        return "\n".join([*_describe_object(item, size), *item["notes"]])
    use = f" ({', '.join(item['parts'])}), for {', '.join(item['tasks'])}" if item["parts"] else ""
    return "\n".join([f"{item['name']}: a {item['kind']} of {size} cm{use}", *item["notes"]])


def _describe_object(item: dict[str, Any], size: str) -> list[str]:
    called = " or ".join(f'"{noun}"' for noun in item["nouns"])
    takes = " or ".join(item["takes"])
    facts = [
        _counted(item["pieces"], "convex piece"),
        _counted(item["stable_poses"], "stable pose"),
        *["stands upright"] * item["stands"],
        f"grasped by {', '.join(item['grasped_by']) or 'no shipped arm'}",
        f"things can go {takes} it" if takes else "nothing can go in or on it",
        *["holds water"] * item["holds_water"],
    ]
    looks = ", ".join([called, *item["traits"], f"{size} cm", f"{1000 * item['mass']:,.4g} g"])
    return [f"{item['name']}: {looks}", f"  {'; '.join(facts)}"]


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"
