"""A run's verified episodes, in other programs' formats. See `docs/formats.md`."""

from dynscene_ext.formats.imaging import Imaging, parse_cameras, parse_resolution
from dynscene_ext.pipeline.export.runner import FORMATS, ExportResult, export
from dynscene_ext.pipeline.export.takes import Cameras

__all__ = [
    "FORMATS",
    "Cameras",
    "ExportResult",
    "Imaging",
    "export",
    "parse_cameras",
    "parse_resolution",
]
