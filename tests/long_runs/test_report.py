import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from dynscene_ext.core.checks import store_check
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Reason, Verdict
from dynscene_ext.core.run import Run
from dynscene_ext.generation.trial import try_actions
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.reports import write_report
from dynscene_ext.reports.plots import fanned_out
from dynscene_ext.reports.survey import Survey
from dynscene_ext.training.demos import Demonstrations
from dynscene_ext.world.world import world_of

MARKUP = """</q></script><img id="planted" src=x onerror="document.title='x'"> {{ 7*7 }} & ' é"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Two verified pick-ups, one that misses its goal, one never simulated, and one imported."""
    folder = tmp_path_factory.mktemp("report")
    fill(Demonstrations(0), ("pickup_object",), Quota(count=2, attempts=2), folder)
    run = Run(folder)
    first = next(run.episodes())
    world = world_of(first).with_step(goal=first.step.goal + 12)
    missed, recording = try_actions(world, first.actions)
    run.append(
        replace(first, index=2, instruction=MARKUP, steps=world.steps, verdict=missed), recording
    )
    run.append(replace(first, index=3, verdict=Verdict(Reason.UNREACHABLE)), None)
    run.append(replace(first, index=4, verdict=Verdict(Reason.NOT_SIMULATED)), None)
    store_check(run, "physx", first.id, first.verdict)
    store_check(run, "physx", "pickup_object_000001", missed)
    manifest = run.manifest | {"settings": {"instruction": MARKUP}}
    (folder / "run.json").write_text(json.dumps(manifest))
    return run


@pytest.fixture(scope="module")
def page(run):
    chromium = shutil.which("chromium")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("The report's browser tests need `chromium` on PATH.")
    assert chromium
    command = [sys.executable, "-m", "dynscene_ext.cli", "report", run.folder]
    subprocess.run(command, check=True, timeout=600)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        page, trouble, asked = browser.new_page(offline=True), [], []
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda request: asked.append(request.url))
        address = (run.folder / "report.html").as_uri()
        page.goto(address)
        expect.set_options(timeout=60_000)
        yield page
        assert (trouble, [url for url in asked if not url.startswith("data:")]) == ([], [address])


def test_the_page_gives_yield_reasons_and_plots(page):
    expect(page.locator("#total")).to_contain_text("2 verified of 4 attempts (50%)")
    cells = page.locator("#yield td").all_inner_texts()
    assert cells[:4] == ["pickup_object", "4", "2", "50%"]
    assert cells[-1] == "goal_missed 1, unreachable 1"
    expect(page.locator(".check")).to_contain_text("(physx): 1 of 2 pass")
    expect(page.locator(".imported")).to_contain_text("1 imported")
    widths = page.locator(".plots img").evaluate_all("all => all.map(one => one.naturalWidth)")
    assert len(widths) == 4 and min(widths) > 0


def test_instructions_stay_text(page):
    assert page.locator("#pickup_object_000002 q").text_content() == MARKUP
    assert page.locator("#settings td").first.text_content().strip() == MARKUP
    assert page.locator("#planted").count() == 0


def test_an_episode_steps_and_plays(page, run):
    clip = page.locator("#pickup_object_000000")
    slider, caption, screen = (clip.locator(part) for part in ("input", "output", ".screen"))
    last = slider.get_attribute("max")
    end, final = caption.text_content(), screen.screenshot()
    assert end.endswith(f" {round(next(run.episodes()).verdict.reached, 1):g} cm")

    slider.fill("0")
    expect(caption).to_contain_text("0.00 s")
    assert screen.screenshot() != final
    for button, frame in [(".back", "0"), (".next", "1"), (".next", "2"), (".back", "1")]:
        clip.locator(button).click()
        expect(slider).to_have_value(frame)

    slider.fill(str(int(last) - 4))
    clip.locator(".play").click()
    expect(caption).to_have_text(end)
    expect(clip.locator(".play")).to_have_text("Play")


def test_equal_goals_fan_out_about_their_value_and_a_lone_one_stays():
    assert fanned_out(np.array([50.0, 25, 50]), widest=8) == pytest.approx([48, 25, 52])
    assert fanned_out(np.array([50.0, 51, 50]), widest=8) == pytest.approx([49.85, 51, 50.15])


def test_the_plots_are_of_the_stored_numbers(run):
    survey = Survey(run, ()).tasks["pickup_object"]
    first, second, missed, *_ = run.episodes()
    assert survey.results(False).tolist() == [[missed.step.goal, missed.verdict.reached]]
    assert survey.results(True)[:, 0].tolist() == [first.step.goal, second.step.goal]
    x, y = np.subtract(first.scene.things[0].pose, first.scene.base)[:2]
    turned = complex(x, y) / complex(first.scene.base[3], first.scene.base[6]) ** 2
    assert survey.places[0, :2] == pytest.approx([turned.real, turned.imag], abs=1e-4)


def test_bad_requests_and_files_of_others_are_refused(run, tmp_path):
    for ids, cause in {"juggle_000000": "no episode", "pickup_object_000003": "never"}.items():
        with pytest.raises(InputError, match=cause):
            write_report(run.folder, ids=[ids])
    with pytest.raises(InputError, match="from 0 to 100"):
        write_report(run.folder, 101)

    fill(Demonstrations(0), (), Quota(), tmp_path)
    write_report(tmp_path)
    assert "No attempts" in write_report(tmp_path).read_text(encoding="utf-8")
    (tmp_path / "report.html").write_text("my notes")
    with pytest.raises(InputError, match="move it away"):
        write_report(tmp_path)
    assert (tmp_path / "report.html").read_text() == "my notes"
