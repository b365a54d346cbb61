"""The process behind the panel, and its jobs."""

from dynscene_ext.runtime.python import require_python

require_python()
