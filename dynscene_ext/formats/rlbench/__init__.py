"""RLBench's stored demonstrations, which the original PerAct trains on. See `docs/formats.md`."""

from dynscene_ext.formats.rlbench.episode import CAMERAS, fits_workspace, write
from dynscene_ext.formats.rlbench.folder import Folder, is_whole

__all__ = ["CAMERAS", "Folder", "fits_workspace", "is_whole", "write"]
