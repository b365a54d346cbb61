"""The lower card, and its tabs other than Preview."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

import omni.ui as ui

from dynscene_ext.ui import jobs, widgets, wording
from dynscene_ext.ui.sections.playback import PreviewTab
from dynscene_ext.ui.session import RECENT_RUNS, Session
from dynscene_ext.ui.widgets import Inputs


class Section(Protocol):
    def refresh(self) -> None: ...


class _EditTab:
    def __init__(self, session: Session, inputs: Inputs) -> None:
        self._session = session
        help_text = (
            "Slide or turn the robot or an object on the floor or the table, in the viewport. "
            "The action model then draws new actions for the scene as it stands."
        )
        widgets.label("edit_help", "muted", help_text)
        with widgets.row():
            self._selectors = [
                widgets.button(text, f"select_{n}", partial(session.preview.select_movable, n))
                for n, text in enumerate(("Select robot", "Select object", "Second object"))
            ]
        start = partial(session.start, "Trying new actions", jobs.regenerate)
        self._button = widgets.button("Regenerate actions", "regenerate", start, name="primary")

    def refresh(self) -> None:
        shown = self._session.preview.shown
        self._button.enabled = bool(shown) and not self._session.job
        objects = len(shown.episode.scene.things) if shown else 1
        for number, selector in enumerate(self._selectors):
            selector.visible, selector.enabled = number <= objects, bool(shown)


class _VerifyTab:
    def __init__(self, session: Session, inputs: Inputs) -> None:
        self._session = session
        help_text = (
            "Replays the joint targets in Isaac Sim's PhysX, apart from your stage, and judges "
            "the recording by the same rule. This stops the timeline."
        )
        if session.host.physics is None:
            help_text = "Needs Isaac Sim. Without it, run: dynscene verify RUN --engine physx"
        widgets.label("verify_help", "muted", help_text)
        with widgets.row():
            one = partial(session.start, "Simulating", jobs.verify_shown)
            self._one = widgets.button("This episode", "verify_shown", one)
            many = partial(session.start, "Simulating", jobs.verify_ticked)
            self._many = widgets.button("", "verify_ticked", many, name="primary")
        self._verdict = widgets.label("check")

    def refresh(self) -> None:
        session = self._session
        results, shown = session.results, session.preview.shown
        ticked = results.ticked_count if results else 0
        is_free = session.host.physics is not None and not session.job
        self._one.enabled, self._many.enabled = is_free and bool(shown), is_free and ticked > 0
        self._many.text = f"Verify {ticked:,} ticked"
        is_listed = results and shown and results.folder == shown.source.folder
        check = results.checks.get(shown.episode.id) if results and shown and is_listed else None
        text = wording.verdict(shown.episode, check) if shown and check else ""
        widgets.say(self._verdict, text, "success" if check and check.verified else "error")


class _ExportTab:
    def __init__(self, session: Session, inputs: Inputs) -> None:
        self._session = session
        self._choices: dict[str, ui.Button] = {}
        self._formats = ui.HStack(height=widgets.ROW, spacing=4)
        with widgets.row():
            ui.Label("Folder", name="muted", width=0)
            inputs.text("folder")
        inputs.option("isaac_sim_only", "Only those that Isaac Sim verified", height=20)
        has_rtx = session.host.studio is not None
        caption = "Images from RTX" + ("" if has_rtx else " (needs Isaac Sim)")
        inputs.option("rtx", caption, enabled=has_rtx, height=20)
        start = partial(session.start, "Exporting", jobs.export)
        self._button = widgets.button("", "export", start, name="primary")

    def refresh(self) -> None:
        session = self._session
        for name in session.formats:
            if name not in self._choices:
                choose = partial(setattr, session.form, "format", name)
                with self._formats:
                    self._choices[name] = widgets.button(name, f"format_{name}", choose)
            self._choices[name].name = "chosen" if name == session.form.format else "choice"
        ticked = session.results.ticked_count if session.results else 0
        self._button.text = f"Export {ticked:,} ticked"
        self._button.enabled = ticked > 0 and not session.job


class _RunsTab:
    def __init__(self, session: Session, inputs: Inputs) -> None:
        self._session = session
        with widgets.row():
            ui.Label("Folder", name="muted", width=0)
            inputs.text("run")
            self._button = widgets.button("Open", "open", self._open, name="primary", width=56)
        self._heading = ui.Label("Recent", name="heading", height=0)
        with ui.VStack(height=0, spacing=2):
            self._recent = [self._row(number) for number in range(RECENT_RUNS)]

    def _row(self, number: int) -> tuple[ui.ZStack, ui.Label, ui.Label]:
        """Not a button, which a long instruction would widen."""
        stack = ui.ZStack(height=24, identifier=f"recent_{number}")
        stack.set_mouse_pressed_fn(lambda *_: self._open_recent(number))
        with stack:
            ui.Rectangle(name="row")
            with ui.HStack():
                ui.Spacer(width=7)
                title = ui.Label("", width=ui.Fraction(1.3), elided_text=True)
                name = ui.Label("", name="hint", elided_text=True)
        return stack, title, name

    def refresh(self) -> None:
        runs = self._session.recent
        self._button.enabled, self._heading.visible = not self._session.job, bool(runs)
        for number, (stack, title, name) in enumerate(self._recent):
            stack.visible = number < len(runs)
            if stack.visible:
                title.text = wording.one_line(runs[number]["title"])
                name.text = wording.one_line(Path(runs[number]["folder"]).name)

    def _open(self) -> None:
        self._session.start("Opening", jobs.open_run)

    def _open_recent(self, number: int) -> None:
        for run in self._session.recent[number : number + 1]:
            self._session.form.run = str(Path(run["folder"]).relative_to(self._session.home))
            self._open()


_TABS: dict[str, Callable[[Session, Inputs], Section]] = {
    "Preview": PreviewTab,
    "Edit": _EditTab,
    "Verify": _VerifyTab,
    "Export": _ExportTab,
    "Runs": _RunsTab,
}


class TabSection:
    """Only the open tab is refreshed, so hidden cameras are not rendered."""

    def __init__(self, session: Session, inputs: Inputs) -> None:
        self._session, self._open = session, next(iter(_TABS))
        self._tabs: dict[str, tuple[ui.VStack, Section]] = {}
        with widgets.card():
            with ui.HStack(height=widgets.ROW, spacing=4):
                self._buttons = {
                    name: widgets.button(name, f"tab_{name}", partial(setattr, self, "_open", name))
                    for name in _TABS
                }
            self._error = widgets.label("preview_error", "error")
            for name, make in _TABS.items():
                stack = widgets.column()
                with stack:
                    self._tabs[name] = stack, make(session, inputs)

    def refresh(self) -> None:
        widgets.say(self._error, self._session.preview.error)
        for name, (stack, _) in self._tabs.items():
            stack.visible = name == self._open
            self._buttons[name].name = "chosen" if name == self._open else "choice"
        self._tabs[self._open][1].refresh()
