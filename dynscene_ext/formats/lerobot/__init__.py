"""LeRobotDataset v3, with PNG frames inside its tables. See `docs/formats.md`."""

from dynscene_ext.formats.lerobot.episode import write
from dynscene_ext.formats.lerobot.folder import Folder

__all__ = ["Folder", "write"]
