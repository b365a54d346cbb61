"""How long the panel makes its user wait, and how long it holds the main thread."""

import os
import sys
import time
from collections import defaultdict
from contextlib import closing, nullcontext

import numpy as np

from benchmarks.bench import LISTED, Bench, heading, lengthen, number, peak_of, row
from dynscene_ext.ui.client import Client
from dynscene_ext.ui.session import Session
from dynscene_ext.ui.standalone.host import LocalHost
from dynscene_ext.ui.state import Workers
from dynscene_ext.usd.spawn import spawned_file
from tests.ui.driver import User, start_ui

FRAME = 1 / 60


class TimedUser(User):
    """Times each frame's update, and each button's callback, under the name of what is going on."""

    def __init__(self, make_panel):
        self.phase, self.spent = "opening the panel", defaultdict(list)
        panel = self.timed(make_panel)
        super().__init__(panel, update=lambda: self.timed(panel.update))

    def timed(self, call):
        start, on_thread = time.perf_counter(), time.thread_time()
        result = call()
        self.spent[self.phase].append((start, time.perf_counter(), time.thread_time() - on_thread))
        return result

    def press(self, identifier):
        self.timed(self[identifier].call_clicked_fn)
        self.settle()


def time_to_spawn(user, host, instruction):
    """From the click to a verified episode in the stage, with the panel updated at 60 Hz."""
    session = user.session
    session.form.instruction = instruction
    user.settle()
    before, button = spawned_file(host.stage()), user["generate"]
    start = time.perf_counter()
    user.timed(button.call_clicked_fn)
    while spawned_file(host.stage()) == before and session.busy:
        time.sleep(FRAME)
        user.update()
    seconds = time.perf_counter() - start if spawned_file(host.stage()) != before else np.inf
    user.press("cancel")
    return seconds


def use_a_long_list(user):
    session = user.session
    user.phase = "generating"
    user.press("generate")
    real = list(session.results.verified)
    user.phase = f"exporting {len(real)} episodes"
    user.press("export")
    lengthen(session.results.folder)
    session.form.run = str(session.results.folder)
    user.phase = f"opening {LISTED:,} episodes"
    user.press("open")
    results = session.results
    assert len(results.episodes) == LISTED, session.status.text
    user.phase = "scrolling them"
    for top in np.linspace(user["list"].scroll_y_max, 0, 50):
        user["list"].scroll_y = top
        user.wait(1)
    user.phase = "spawning one of them"
    for episode in results.verified[: len(real)]:
        user.timed(lambda episode=episode: session.preview.select(results, episode))
        user.settle()
    user.phase = "playing, with five cameras"
    user.press("play")
    user.wait(120)
    user.press("play")
    user.phase = "ticking all"
    for on in (False, True):
        user.timed(lambda on=on: results.tick_all(on))
    user.phase = "starting and cancelling their export"
    user.timed(user["export"].call_clicked_fn)
    user.press("cancel")
    user.phase = "verifying, less PhysX's own time"
    session.host.physics = lambda stage: nullcontext(lambda seconds: [])
    user.press("verify_shown")
    user.phase = "regenerating"
    user.press("regenerate")
    user.phase = "clearing and undoing"
    user.press("clear")
    user.timed(session.host.undo)


def main(bench):
    # ovui logs to the standard output, which is for the tables.
    sys.stdout = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    start_ui(460, 900)
    from dynscene_ext.ui.panel import Panel

    with closing(Workers(Client(), Client())) as workers:
        host = LocalHost()
        user = TimedUser(lambda: Panel(Session(host, workers, bench.new_folder())))
        user.wait_until(lambda: user["status"].name != "working" and user.session.examples)
        user.phase = "clicking Generate for each task"
        title = "The panel: seconds from Generate to a spawned, verified episode"
        heading(title, "Instruction", "First", "Median", "Worst")
        for text in user.session.examples:
            times = [time_to_spawn(user, host, text) for _ in range(bench.sized(3))]
            row([text, *map(number, (times[0], np.median(times), max(times)))])
        use_a_long_list(user)
        columns = "Seconds in all", "Calls", "Median ms", "Worst ms", "Worst CPU-ms"
        heading("The panel: callbacks and frame updates on the main thread", "While", *columns)
        for phase, spent in user.spent.items():
            start, end, cpu = np.array(spent).T
            held = 1000 * np.array([np.median(end - start), (end - start).max(), cpu.max()])
            row([phase, number(end[-1] - start[0]), len(spent), *map(number, held)])
        heading("The panel: peak MB", "Window", "Worker with the models", "Worker for previews")
        row(number(peak_of(process)) for process in ("self", *(one.pid for one in workers)))
        user.panel.window.destroy()


if __name__ == "__main__":
    main(Bench.from_arguments())
