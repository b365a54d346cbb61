"""The command line."""

from dynscene_ext.runtime.python import require_python

require_python()
