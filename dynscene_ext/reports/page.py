"""Puts the page together. The template escapes all text, and the page may load nothing."""

import base64
import hashlib
import io
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from PIL import Image

from dynscene_ext.core.captions import goal_text
from dynscene_ext.core.checks import check_names, read_checks
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Episode
from dynscene_ext.core.run import Run
from dynscene_ext.reports.clips import clip
from dynscene_ext.reports.outputs import replacing_own
from dynscene_ext.reports.plots import plots
from dynscene_ext.reports.survey import Survey
from dynscene_ext.tasks import get_task
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.world import world_of

MAX_CLIPS = 100
FRAMES, SIZE = 24, (400, 340)
_HERE = Path(__file__).parent
_SIGNATURE = b'<meta name="generator" content="DynScene">'


def write_report(
    folder: Path | str, count: int = 12, ids: Sequence[str] = (), out: Path | None = None
) -> Path:
    """Write `out`, or the run's `report.html`. It shows `ids`, or else `count` examples."""
    run = Run(folder)
    if not 0 <= (count := len(ids) or count) <= MAX_CLIPS:
        raise InputError(f"The gallery holds from 0 to {MAX_CLIPS} episodes, not {count}.")
    path = out or run.folder / "report.html"
    with replacing_own(path, _SIGNATURE, "report") as scratch:
        scratch.write_bytes(_page(run, count, ids).encode(errors="replace"))
    return path


def _page(run: Run, count: int, ids: Sequence[str]) -> str:
    library, survey = StoredLibrary(run.assets), Survey(run, ids)
    named = [_named(survey, name) for name in dict.fromkeys(ids)]
    shown = (
        [one for one in named if one.id not in survey.damaged] if ids else survey.examples(count)
    )
    tasks = {name: get_task(name) for name in survey.tasks}
    script = (_HERE / "player.js").read_text(encoding="utf-8")

    templates = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    templates.filters |= {"data_url": _data_url, "number": "{:,}".format, "share": _share}
    return templates.from_string((_HERE / "page.html").read_text(encoding="utf-8")).render(
        name=run.folder.resolve().name,
        manifest=run.manifest,
        survey=survey,
        summary=survey.summary,
        tasks=tasks,
        checks=_checks(run, survey),
        plots={name: plots(run, library, task, survey.tasks[name]) for name, task in tasks.items()},
        gallery=(
            (one, clip(world_of(one, library), run.recording(one), FRAMES, SIZE)) for one in shown
        ),
        goal_text=goal_text,
        size=SIZE,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _named(survey: Survey, name: str) -> Episode:
    if name not in survey.named:
        raise InputError(f"There is no episode {name!r}; `dynscene inspect --episodes` lists them.")
    if not survey.named[name].verdict.engine:
        raise InputError(f"{name} was never simulated, so there is nothing to play.")
    return survey.named[name]


def _checks(run: Run, survey: Survey) -> dict[str, Counter[bool]]:
    """How many of the run's episodes passed and failed each further check."""
    return {
        name: Counter(v.verified for of, v in read_checks(run, name).items() if of in survey.ids)
        for name in check_names(run)
    }


def _share(part: int, whole: int) -> str:
    """Rounded down, so that 100% means all."""
    return f"{1000 * part // whole / 10:g}%" if whole else "none"


def _data_url(image: Image.Image) -> str:
    encoded = io.BytesIO()
    image.save(encoded, "WEBP", quality=80, method=2)
    return f"data:image/webp;base64,{base64.b64encode(encoded.getvalue()).decode()}"
