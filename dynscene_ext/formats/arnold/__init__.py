"""The episodes of the ARNOLD benchmark, which PerAct trains on. See `docs/formats.md`."""

from dynscene_ext.formats.arnold.episode import RESOLUTION, write
from dynscene_ext.formats.arnold.labels import keyframe_steps
from dynscene_ext.formats.arnold.names import relative_path, share_of_draws

__all__ = ["RESOLUTION", "keyframe_steps", "relative_path", "share_of_draws", "write"]
