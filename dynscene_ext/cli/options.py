"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

RunFolder = Annotated[Path, Argument(metavar="RUN", help="A run folder.")]
OutRun = Annotated[Path, Option("--out", metavar="RUN", help="The run folder to make or extend.")]
Count = Annotated[int, Option("-n", "--count", help="Verified episodes wanted for each task.")]
Attempts = Annotated[int | None, Option(help="The most attempts for each task. [default: 3N + 10]")]
Seed = Annotated[int, Option(help="The same seed gives the same result.")]
Workers = Annotated[int | None, Option(help="Processes. [default: all cores that the job can use]")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler to work on.")]
Patience = Annotated[int, Option(help="Give a task up after this many attempts with no success.")]
Json = Annotated[bool, Option("--json", help="Print JSON to standard output.")]
TASK_HELP = 'Task names separated by commas, "all" for ARNOLD\'s eight, or "table".'
Model = Annotated[Path | None, Option(metavar="DIR", help="Weights from `train`.")]
TextEncoder = Annotated[str, Option(help="A name on the Hugging Face hub, or a folder.")]
Assets = Annotated[Path | None, Option(metavar="DIR", help="Your own, from `assets add`.")]
Clutter = Annotated[int | None, Option(help="Other things on the table. [default: look-alikes]")]
Robot = Annotated[str, Option(metavar="NAME|FILE", help="panda, ur5, so101, or your URDF or MJCF.")]
