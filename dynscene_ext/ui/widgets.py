"""Pieces that the panel's sections share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import omni.ui as ui

from dynscene_ext.ui.pictures import Pixels
from dynscene_ext.ui.state import Form, Tone
from dynscene_ext.ui.wording import one_line

ROW, GAP = 28, 8
_TWO_LINES = 32


@contextmanager
def card() -> Iterator[None]:
    with ui.ZStack(height=0):
        ui.Rectangle(name="card")
        with padded(10), column():
            yield


@contextmanager
def padded(margin: int) -> Iterator[None]:
    """By spacers: a margin in the style would be inherited by every stack inside."""
    with ui.VStack(height=0):
        ui.Spacer(height=margin)
        with ui.HStack(height=0):
            ui.Spacer(width=margin)
            yield
            ui.Spacer(width=margin)
        ui.Spacer(height=margin)


@contextmanager
def captioned(caption: str) -> Iterator[None]:
    with ui.VStack(height=0, spacing=3):
        ui.Label(caption, name="heading", height=0, elided_text=True)
        yield


def column() -> ui.VStack:
    return ui.VStack(height=0, spacing=GAP)


def row(height: int = ROW) -> ui.HStack:
    return ui.HStack(height=height, spacing=GAP)


def label(identifier: str, name: str = "", text: str = "") -> ui.Label:
    return ui.Label(text, identifier=identifier, name=name, word_wrap=True, height=0)


def message(identifier: str) -> ui.Label:
    """With room for two lines, so that what is below does not jump away from the mouse."""
    with ui.ZStack(height=0):
        ui.Spacer(height=_TWO_LINES)
        with ui.VStack():
            ui.Spacer()
            made = label(identifier)
            ui.Spacer()
    return made


def say(widget: ui.Label, text: str, tone: Tone | None = None) -> None:
    """Fill a label in, or hide it if there is nothing to say."""
    widget.text, widget.visible = one_line(text), bool(text)
    if tone:
        widget.name = tone


def button(text: str, identifier: str, action: Callable[[], None], **options: object) -> ui.Button:
    return ui.Button(text, identifier=identifier, clicked_fn=action, height=ROW, **options)


def show_image(provider: ui.ByteImageProvider, pixels: Pixels) -> None:
    provider.set_bytes_data(list(pixels[0]), pixels[1])


class Value:
    """A widget's model. Only the user's changes reach `on_change`."""

    def __init__(self, widget: Any, getter: str, on_change: Callable[[Any], None]) -> None:
        self.widget, self._getter, self._on_change = widget, getter, on_change
        self._showing = False
        widget.model.add_value_changed_fn(self._changed)

    def show(self, value: object) -> None:
        if getattr(self.widget.model, self._getter) != value:
            self._showing = True
            self.widget.model.set_value(value)
            self._showing = False

    def _changed(self, model: ui.AbstractValueModel) -> None:
        if not self._showing:
            self._on_change(getattr(model, self._getter))


def check_box(identifier: str, on_change: Callable[[bool], None]) -> Value:
    with ui.VStack(width=16):
        ui.Spacer()
        box = ui.CheckBox(identifier=identifier, height=0)
        ui.Spacer()
    return Value(box, "as_bool", on_change)


class Inputs:
    """Makes the widgets of a form's fields, and keeps each equal to its field."""

    def __init__(self, form: Form) -> None:
        self._form = form
        self._values: dict[str, Value] = {}

    def text(self, name: str) -> None:
        field = ui.StringField(identifier=name, height=ROW)
        self._values[name] = Value(field, "as_string", self._setter(name))

    def number(self, name: str, caption: str) -> None:
        with captioned(caption):
            field = ui.IntField(identifier=name, height=ROW)
        self._values[name] = Value(field, "as_int", self._setter(name))

    def option(self, name: str, caption: str, enabled: bool = True, **layout: object) -> None:
        with ui.HStack(spacing=6, enabled=enabled, **layout):
            self._values[name] = check_box(name, self._setter(name))
            ui.Label(caption, elided_text="width" not in layout)

    def refresh(self) -> None:
        for name, value in self._values.items():
            value.show(getattr(self._form, name))

    def _setter(self, name: str) -> Callable[[Any], None]:
        return lambda value: setattr(self._form, name, value)
