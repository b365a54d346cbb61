"""What the panel knows, without any widget."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from dynscene_ext.core.records import PANDA
from dynscene_ext.ui.client import Client, Message, Request
from dynscene_ext.ui.host import Host
from dynscene_ext.ui.preview import Preview
from dynscene_ext.ui.results import Results

Tone = Literal["info", "working", "success", "error"]

Steps = Generator[bool, None, Any]
"""Work that is spread over frames. It yields True if it can go on at once, False if it waits."""


class Status(NamedTuple):
    tone: Tone
    text: str


@dataclass
class Form:
    """What the user has entered."""

    instruction: str = ""
    scenes: int = 5
    actions: int = 4
    seed: int = 0
    assets: str = ""
    """A folder made by `dynscene assets add`, or nothing for the shipped ones."""
    clutter: str = ""
    """How many other things lie on the table, or nothing for the default."""
    robot: str = PANDA
    """A shipped robot's name, or the path of a model."""
    verified_only: bool = False
    format: str = "usd"
    folder: str = "runs/exports"
    isaac_sim_only: bool = False
    rtx: bool = False
    run: str = ""


@dataclass
class Job:
    """How far the running job is."""

    label: str
    total: int = 0
    done: float = 0
    cancelled: bool = False
    request: Request | None = None
    """The worker's part of it, which Cancel is passed on to."""

    def events(self, client: Client, op: str, **arguments: Any) -> Iterator[Message | None]:
        self.request = request = client.send(op, **arguments)
        try:
            yield from request
        finally:
            request.post("cancel")  # in case the panel's side failed first

    @property
    def result(self) -> Any:
        return self.request and self.request.result


class Workers(NamedTuple):
    """Two processes, so that typing and previews never wait behind a long job."""

    models: Client
    viewer: Client

    def close(self) -> None:
        for client in self:
            client.close()


@dataclass
class State:
    host: Host
    workers: Workers
    home: Path
    """Runs go under it, and relative folders start there."""
    preview: Preview
    form: Form = field(default_factory=Form)
    results: Results | None = None
