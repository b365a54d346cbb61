"""The instruction, how much to make of it, and how the job is going."""

from functools import partial

import omni.ui as ui

from dynscene_ext.ui import jobs, widgets
from dynscene_ext.ui.session import Session
from dynscene_ext.ui.widgets import ROW, Inputs
from dynscene_ext.world import robots


class GenerateSection:
    def __init__(self, session: Session, inputs: Inputs) -> None:
        self._session = session
        self._listed: list[str] = []
        with widgets.card():
            with widgets.row():
                with ui.ZStack():
                    inputs.text("instruction")
                    self._hint = ui.Label("What should the robot do?", name="hint")
                    self._hint.elided_text = True
                self._examples = ui.ComboBox(0, "Examples", identifier="examples", width=100)
                self._examples.model.add_item_changed_fn(self._on_example)
            self._reading = widgets.message("reading")
            with widgets.row(0):
                inputs.number("scenes", "Scenes")
                inputs.number("actions", "Actions per scene")
                inputs.number("seed", "Seed")
                with widgets.captioned("Clutter"):
                    inputs.text("clutter")
            with widgets.row(0):
                with widgets.captioned(f"Robot: {', '.join(robots.shipped_names())} or a file"):
                    inputs.text("robot")
                with widgets.captioned("Assets (optional)"):
                    inputs.text("assets")
            with ui.HStack(height=ROW, spacing=widgets.GAP):
                start = partial(session.start, "Generating", jobs.generate)
                self._generate = widgets.button("Generate", "generate", start, name="primary")
                self._cancel = widgets.button("Cancel", "cancel", session.cancel, width=100)

    def refresh(self) -> None:
        session = self._session
        typed, (tone, reading) = session.form.instruction.strip(), session.reading
        self._hint.visible = not session.form.instruction
        if typed and reading:
            widgets.say(
                self._reading, f"Read as: {reading}" if tone == "success" else reading, tone
            )
        else:
            widgets.say(self._reading, "How the instruction is read appears here.", "info")
        self._generate.enabled, self._cancel.enabled = not session.job, bool(session.job)
        for example in session.examples[len(self._listed) :]:
            self._listed.append(example)
            self._examples.model.append_child_item(None, ui.SimpleStringModel(example))

    def _on_example(self, model: ui.AbstractItemModel, _: object) -> None:
        chosen = model.get_item_value_model()
        if chosen.as_int:
            self._session.form.instruction = self._listed[chosen.as_int - 1]
            chosen.set_value(0)


class StatusSection:
    def __init__(self, session: Session) -> None:
        self._session = session
        with ui.VStack(height=0, spacing=6):
            self._text = widgets.message("status")
            with ui.ZStack(height=3):
                ui.Rectangle(name="track")
                with ui.HStack():
                    self._bar = ui.Rectangle(name="progress", width=0)
                    ui.Spacer()

    def refresh(self) -> None:
        job, (tone, text) = self._session.job, self._session.status
        widgets.say(self._text, text, tone)
        self._bar.width = ui.Percent(100 * min(job.done / job.total, 1) if job and job.total else 0)
