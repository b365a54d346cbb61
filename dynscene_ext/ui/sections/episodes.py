"""The list of attempts. Only the rows in sight have widgets, so a run's size costs nothing."""

from functools import partial

import omni.ui as ui

from dynscene_ext.core.records import Episode, Verdict
from dynscene_ext.ui import jobs, widgets, wording
from dynscene_ext.ui.results import Results
from dynscene_ext.ui.session import Session
from dynscene_ext.ui.widgets import Inputs

_HEIGHT, _IN_SIGHT = 22, 8
_EDGE, _TICK, _SCROLL_BAR = 6, 22, 8
_COLUMNS = {
    "Task": 94,
    "No.": 36,
    "Scene": 42,
    "Goal": 46,
    "Reached": 58,
    "Verdict": 104,
    "Isaac Sim": 62,
}
"""With the least width that each needs."""
_DISPENSABLE = ("Scene", "No.", "Goal", "Reached")


def _cells(name: str, prefix: str) -> dict[str, ui.Label]:
    return {
        column: ui.Label(
            column,
            identifier=f"{prefix}_{column}",
            name=name,
            width=ui.Fraction(share),
            elided_text=True,
        )
        for column, share in _COLUMNS.items()
    }


def _columns(results: Results | None, width: float) -> set[str]:
    """Those that have something to say, less as many as a narrow panel has no room for."""
    shown = set(_COLUMNS)
    if not (results and len(results.summary.attempted) > 1):
        shown.remove("Task")
    if not (results and results.checks):
        shown.remove("Isaac Sim")
    for column in _DISPENSABLE:
        if sum(_COLUMNS[name] for name in shown) > width - _EDGE - _TICK - _SCROLL_BAR:
            shown.remove(column)
    return shown


def _show_verdict(cell: ui.Label, verdict: Verdict | None, with_reason: bool) -> None:
    fault = verdict and verdict.reason and (verdict.reason if with_reason else "rejected")
    cell.text = wording.words(fault or "verified") if verdict else ""
    cell.name = "error" if fault else "success"


class _Row:
    def __init__(self, session: Session, number: int) -> None:
        self._session = session
        self._episode: Episode | None = None
        self._stack = ui.ZStack(height=_HEIGHT, identifier=f"row_{number}")
        with self._stack:
            self._back = ui.Rectangle(name="row")
            with ui.HStack():
                ui.Spacer(width=_EDGE)
                with ui.HStack(width=_TICK):
                    self._tick = widgets.check_box(f"tick_{number}", self._on_tick)
                with ui.HStack(mouse_pressed_fn=self._on_press):
                    self.cells = _cells("", f"row_{number}")

    def show(self, results: Results | None, episode: Episode | None) -> None:
        self._stack.visible = episode is not None
        is_new, self._episode = episode is not self._episode, episode
        if not (results and episode):
            return
        cells = self.cells
        if is_new:
            cells["Task"].text = wording.words(episode.task)
            cells["No."].text = str(episode.index)
            cells["Scene"].text = str(results.scenes[episode.scene].number)
            cells["Goal"].text = wording.short_goal(episode)
            cells["Reached"].text = wording.amount(episode, episode.verdict.reached)
            _show_verdict(cells["Verdict"], episode.verdict, with_reason=True)
        _show_verdict(cells["Isaac Sim"], results.checks.get(episode.id), with_reason=False)
        self._tick.widget.visible = episode.verdict.verified
        self._tick.show(episode not in results.unticked)
        self._back.name = (
            "selected" if self._session.preview.is_selected(results, episode) else "row"
        )

    def _on_tick(self, on: bool) -> None:
        if self._session.results and self._episode:
            self._session.results.tick(self._episode, on)

    def _on_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        results, episode = self._session.results, self._episode
        if button == 0 and results and episode and episode.scene in results.scenes:
            self._session.preview.select(results, episode)


class EpisodeSection:
    def __init__(self, session: Session, inputs: Inputs) -> None:
        self._session = session
        self._source: object = None
        with widgets.card():
            with widgets.row():
                self._title = ui.Label("", identifier="run_name", name="muted", elided_text=True)
                inputs.option("verified_only", "Verified only", width=0)
                more = partial(session.start, "Generating", jobs.extend)
                self._more = widgets.button("More", "more", more, width=56)
                self._more.tooltip = "Add as many scenes as set above to this run."
            with ui.VStack(height=0, spacing=3):
                with ui.HStack(height=18):
                    ui.Spacer(width=_EDGE)
                    with ui.HStack(width=_TICK):
                        self._all = widgets.check_box("tick_all", self._on_tick_all)
                    self._heads = _cells("heading", "head")
                    ui.Spacer(width=_SCROLL_BAR)
                with ui.ZStack(height=_IN_SIGHT * _HEIGHT):
                    self._build_list()

    def _build_list(self) -> None:
        self._frame = ui.ScrollingFrame(
            identifier="list",
            name="list",
            horizontal_scrollbar_policy=ui.ScrollBarPolicy.SCROLLBAR_ALWAYS_OFF,
            vertical_scrollbar_policy=ui.ScrollBarPolicy.SCROLLBAR_ALWAYS_ON,
        )
        with self._frame, ui.VStack(height=0):
            self._empty = ui.Label(
                "No attempts yet.",
                name="hint",
                height=_IN_SIGHT * _HEIGHT,
                alignment=ui.Alignment.CENTER,
            )
            self._above = ui.Spacer(height=0)
            self._rows = [_Row(self._session, number) for number in range(_IN_SIGHT + 1)]
            self._below = ui.Spacer(height=0)

    def refresh(self) -> None:
        session, results = self._session, self._session.results
        listed: list[Episode] = []
        if results:
            listed = results.verified if session.form.verified_only else results.episodes
        if results and self._source is not listed:
            self._source, self._frame.scroll_y = listed, 0
        hidden = max(len(listed) - len(self._rows), 0)
        first = min(max(int(self._frame.scroll_y) // _HEIGHT, 0), hidden)
        self._above.height = ui.Pixel(first * _HEIGHT)
        self._below.height = ui.Pixel((hidden - first) * _HEIGHT)
        for index, row in enumerate(self._rows, first):
            row.show(results, listed[index] if index < len(listed) else None)

        self._empty.visible = not listed
        self._title.text = wording.one_line(f"Run {results.folder.name}") if results else "No run"
        self._more.enabled = bool(results) and not session.job
        self._all.widget.enabled = bool(results and results.verified)
        self._all.show(bool(results and results.verified and not results.unticked))
        columns = _columns(results, self._frame.computed_width)
        for cells in (self._heads, *(row.cells for row in self._rows)):
            for name, cell in cells.items():
                cell.visible = name in columns

    def _on_tick_all(self, on: bool) -> None:
        if self._session.results:
            self._session.results.tick_all(on)
