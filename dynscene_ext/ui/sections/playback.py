"""The Preview tab: the timeline, the action under way, the task's state and the cameras."""

from functools import partial

import numpy as np
import omni.ui as ui

from dynscene_ext.core import captions, poses
from dynscene_ext.tasks import get_task
from dynscene_ext.ui import widgets, wording
from dynscene_ext.ui.pictures import Pictures
from dynscene_ext.ui.preview import Moment, Shown
from dynscene_ext.ui.session import Session
from dynscene_ext.ui.state import Tone
from dynscene_ext.ui.widgets import Inputs
from dynscene_ext.world.robots import panda

CAMERA_SIDE = 96
_PLOT_HEIGHT, _PLOT_POINTS = 64, 200


class _StatePlot:
    """The task's state over the episode, the band around the goal, and the present."""

    def __init__(self) -> None:
        with ui.HStack(height=0):
            self._caption = ui.Label("", identifier="state", width=0)
            self._goal = ui.Label("", name="success", alignment=ui.Alignment.RIGHT_CENTER)
        with ui.ZStack(height=_PLOT_HEIGHT):
            ui.Rectangle(name="well")
            with ui.VStack():
                self._over = ui.Spacer(height=0)
                self._band = ui.Rectangle(identifier="band", name="band", height=0)
                ui.Spacer()
            self._line = ui.Plot(ui.Type.LINE, 0.0, 1.0, 0.0, 0.0, identifier="plot")
            with ui.HStack():
                self._past = ui.Spacer(width=0)
                ui.Rectangle(identifier="cursor", name="cursor", width=1)
                ui.Spacer()

    def show(self, shown: Shown) -> None:
        goal, tolerance = shown.episode.step.goal, get_task(shown.episode.task).skill.tolerance
        low = min(float(shown.states.min()), goal - tolerance) - tolerance / 2
        span = max(float(shown.states.max()), goal + tolerance) + tolerance / 2 - low
        sampled = shown.states[np.linspace(0, len(shown.states) - 1, _PLOT_POINTS).astype(int)]
        self._line.set_data(*((sampled - low) / span).tolist())
        ends = (wording.amount(shown.episode, goal + side * tolerance) for side in (-1, 1))
        self._goal.text = f"Goal band {' to '.join(ends)}"
        if captions.is_somewhere(shown.episode.step):
            self._goal.text = f"Goal: {wording.goal(shown.episode)}"
        self._over.height = ui.Percent(100 - 100 * (goal + tolerance - low) / span)
        self._band.height = ui.Percent(200 * tolerance / span)

    def follow(self, shown: Shown, now: Moment) -> None:
        self._past.width = ui.Percent(99.5 * now.seconds / shown.duration)
        self._caption.text = f"State {wording.state(shown.episode, now.state)}"


class _CameraStrip:
    def __init__(self, session: Session) -> None:
        self._pictures = Pictures(session.host, session.workers.viewer, "cameras")
        self._providers = [ui.ByteImageProvider() for _ in panda().cameras]
        self._images = []
        with ui.HStack(height=0, spacing=4):
            for camera, provider in zip(panda().cameras, self._providers, strict=True):
                with ui.VStack(height=0, spacing=2):
                    with ui.ZStack(height=0):
                        ui.Rectangle(name="well")
                        image = ui.ImageWithProvider(provider, identifier=f"camera_{camera.name}")
                    caption = ui.Label(wording.words(camera.name), name="heading", height=0)
                    caption.elided_text = True
                self._images.append(image)
        self._error = widgets.label("camera_error", "error")

    def refresh(self, shown: Shown) -> None:
        images = self._pictures.poll(shown, side=CAMERA_SIDE)
        for provider, pixels in zip(self._providers, images, strict=False):
            widgets.show_image(provider, pixels)
        for image in self._images:
            image.height = ui.Pixel(image.computed_width)
        widgets.say(self._error, self._pictures.error)


class PreviewTab:
    def __init__(self, session: Session, inputs: Inputs) -> None:
        self._session, preview = session, session.preview
        self._plotted: Shown | None = None
        with widgets.row(0):
            with ui.VStack(height=0, spacing=3):
                self._title = widgets.label("episode", "title")
                self._verdict = widgets.label("verdict")
            self._clear = widgets.button("Clear", "clear", preview.clear, width=56)
        self._motion = widgets.column()
        with self._motion:
            with ui.HStack(height=widgets.ROW, spacing=4):
                back = widgets.button("|<", "step_back", partial(preview.step, -1), width=32)
                self._play = widgets.button("Play", "play", preview.play_or_pause, width=56)
                on = widgets.button(">|", "step_on", partial(preview.step, 1), width=32)
                back.tooltip, on.tooltip = "One action back", "One action on"
                slider = ui.FloatSlider(identifier="time", step=0.01, format="%.2f s")
                slider.style = {"draw_mode": ui.SliderDrawMode.FILLED}
                self._time = widgets.Value(slider, "as_float", session.host.seek)
            with ui.HStack(height=0, spacing=4):
                self._action = self._fact("action", "Action", 0.8)
                self._shift = self._fact("shift", "Position change, cm", 2.0)
                self._turn = self._fact("turn", "Rotation change", 2.4)
                self._gripper = self._fact("gripper", "Gripper", 0.9)
            self._plot = _StatePlot()
        self._cameras = widgets.column()
        with self._cameras:
            self._strip = _CameraStrip(session)

    @staticmethod
    def _fact(identifier: str, caption: str, share: float) -> ui.Label:
        with ui.VStack(width=ui.Fraction(share), height=0, spacing=2):
            ui.Label(caption, name="heading", height=0, elided_text=True)
            return ui.Label("", identifier=identifier, height=0, word_wrap=True)

    def refresh(self) -> None:
        preview = self._session.preview
        shown, now = preview.shown, preview.now()
        self._clear.enabled = preview.can_clear()
        self._motion.visible, self._cameras.visible = now is not None, shown is not None
        widgets.say(self._title, shown.episode.instruction if shown else "")
        if shown is None:
            widgets.say(self._verdict, "Select an attempt to put it in the stage.", "info")
            return
        verdict = shown.episode.verdict
        tone: Tone = "success" if verdict.verified else "error"
        widgets.say(self._verdict, wording.verdict(shown.episode, verdict), tone)
        self._strip.refresh(shown)
        if now:
            self._follow(shown, now)

    def _follow(self, shown: Shown, now: Moment) -> None:
        if self._plotted is not shown:
            self._plotted = shown
            self._plot.show(shown)
        self._plot.follow(shown, now)
        self._play.text = "Pause" if self._session.host.is_playing() else "Play"
        self._time.widget.max = shown.duration
        self._time.show(now.seconds)
        actions = shown.episode.actions
        if now.action < len(actions):
            action = actions[now.action]
            self._action.text = f"{now.action + 1} of {len(actions)}"
            self._shift.text = _numbers(100 * action[:3])
            self._turn.text = _rotation(action[3:7])
            self._gripper.text = wording.opening(action[7])


def _numbers(values: poses.Array) -> str:
    return ", ".join(f"{value:.1f}" for value in values.round(1) + 0.0)


def _rotation(turn: poses.Array) -> str:
    degrees = round(float(np.degrees(poses.angle_between(poses.IDENTITY[3:], turn))))
    if not degrees:
        return "0°"
    return f"{degrees}° about {_numbers(poses.normalize(np.copysign(1, turn[0]) * turn[1:]))}"
