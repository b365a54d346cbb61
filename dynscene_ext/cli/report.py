"""Commands that show a run."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Option

from dynscene_ext.cli import options

OutFile = Annotated[
    Path | None, Option("--out", metavar="FILE", help="The file to write. [default: in RUN]")
]


def picture(
    run: options.RunFolder,
    count: Annotated[int, Option("-n", "--count", min=1, max=20, help="Episodes to show.")] = 3,
    animate: Annotated[
        bool, Option("--animate", help="Play them side by side, in RUN/picture.webp.")
    ] = False,
    out: OutFile = None,
) -> None:
    """Draw a run's first verified episodes into RUN/picture.png."""
    from dynscene_ext.core.run import Run
    from dynscene_ext.pipeline.picture import save_animation, save_picture
    from dynscene_ext.world.integrity import Integrity

    source = Run(run)
    shown = islice(Integrity(source, thorough=True).verified(), count)
    save, name = (save_animation, "picture.webp") if animate else (save_picture, "picture.png")
    print(f"Picture in {save(source, shown, out or run / name)}")


def report(
    run: options.RunFolder,
    count: Annotated[int, Option("-n", "--count", help="Examples in the gallery.")] = 12,
    show: Annotated[
        list[str] | None, Option(metavar="ID", help="An episode to show instead; repeat for more.")
    ] = None,
    out: OutFile = None,
) -> None:
    """Write RUN/report.html: yield, accuracy, diversity, and episodes that play."""
    from dynscene_ext.reports import write_report

    print(f"Report in {write_report(run, count, show or (), out)}")
