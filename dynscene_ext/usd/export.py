"""Episodes as `.usdc` files, with the assets that they share in subfolders."""

from pathlib import Path

from pxr import Tf

from dynscene_ext.core.damage import is_remnant
from dynscene_ext.core.errors import DynSceneError, InputError
from dynscene_ext.core.files import atomic
from dynscene_ext.core.recording import Recording
from dynscene_ext.core.records import Episode
from dynscene_ext.usd import shared
from dynscene_ext.usd.episode import MARK, ROOT, author
from dynscene_ext.usd.specs import Units
from dynscene_ext.world.world import World

SIGNATURE = b"PXR-USDC"


def export_stage(
    world: World, episode: Episode, recording: Recording, folder: Path, units: Units | None = None
) -> Path:
    """Write `folder/<episode id>.usdc`, in metres and kilograms unless `units` says otherwise.

    An earlier export of the same episode is kept, since its owner may have edited it. One that
    was cut short is replaced. Any other file of that name raises InputError.
    """
    path, units = folder / f"{episode.id}.usdc", units or Units()
    try:
        exists = bool(shared.opened(path)) or (path.exists() and not is_remnant(path, SIGNATURE))
        if exists:
            check_same(path, episode)
        shared.write(world, units, folder)
        if not exists:
            with atomic(path) as scratch:
                author(world, episode, recording, units).Export(str(scratch))
    except (OSError, Tf.ErrorException) as error:
        raise DynSceneError(f"Cannot write {path}: {str(error).strip()}") from error
    return path


def check_same(path: Path, episode: Episode) -> None:
    if _digest_in(path) != episode.digest:
        raise InputError(f"{path} exists and is not this episode; export to another folder.")


def _digest_in(path: Path) -> str | None:
    layer = shared.opened(path)
    root = layer and layer.GetPrimAtPath(f"/{ROOT}")
    return root.GetInfo("customData").get(MARK, {}).get("digest") if root else None
