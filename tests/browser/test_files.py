"""Uploading, pasting and downloading, in JupyterLab in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from physlab import fit_flight, launch, read_track, simulated_track
from physlab.tracks.fitting import with_error
from tests.browser import lab
from tests.tracks.test_fitting import REAL, needs_real_tracks

MARKUP = "<img src=x onerror=alert(1)>$a$"


def upload(view, name, content):
    """From a real file, since Playwright is slow to pass bytes."""
    (path := Path(view.page.folder.name, name)).write_bytes(content)
    view.get_by_label("choose a file").set_input_files(path)


def download(view):
    lab.unfold(view)
    with view.page.expect_download() as saving:
        view.get_by_role("button", name="Download CSV").click()
    return read_track(saving.value.path())


def expect_fit_of(view, track):
    fit = fit_flight(track)
    expect(lab.readout(view, "g (m/s²)")).to_have_text(with_error(fit.gravity, fit.gravity_error))


def test_a_tracker_file_is_fitted_and_a_bad_one_changes_nothing(page, server):
    view, track = lab.open_view(page, server, "TrackLab()"), simulated_track(7)
    status = lab.unfold(view).locator(".physlab-aside")
    expect(status).to_contain_text("simulated")
    rows = ["\t".join(f"{value:.9E}" for value in row) for row in zip(track.t, track.x, track.y, strict=True)]
    upload(
        view, "throw.txt", "\r\n".join([MARKUP, "t\tx\ty", *rows, "#" * 99] + [" " * 99] * 120_000).encode()
    )
    expect_fit_of(view, track)
    expect(status).to_contain_text(MARKUP)
    for content, cause in (b"\0\1\2", "binary"), (b"", "empty"), (b"1" * 20_000_001, "20 MB"):
        upload(view, "bad.txt", content)
        expect(status).to_contain_text(cause)
    expect(status).to_be_in_viewport()
    expect_fit_of(view, track)
    expect(view.locator("dl").first).to_have_css("opacity", "1")
    expect(view.locator("img")).to_have_count(0)
    assert download(view).y == pytest.approx(track.y)

    view.get_by_label("Paste a table").fill("\n".join(rows[:25]))
    view.get_by_role("button", name="Read pasted text").click()
    for number, role in enumerate("txy", 1):
        view.get_by_label(f"Column for {role}").select_option(str(number))
    expect_fit_of(view, track.between(0, track.t[24]))


@needs_real_tracks
def test_the_real_exports(page, server):
    view = lab.open_view(page, server, "TrackLab()")
    for path in sorted(set(REAL.glob("*.txt")) - {REAL / "bridge_drops_balls.txt"}):
        upload(view, path.name, path.read_bytes())
        expect_fit_of(view, read_track(path))
    upload(view, "drops.xls", (REAL / "bridge_drops.xls").read_bytes())
    expect(view.locator(".physlab-aside")).to_contain_text("Choose one under Run")
    view.get_by_label("Run").select_option(index=3)
    expect_fit_of(view, read_track(REAL / "bridge_drops.xls", run=3))


def test_a_flight_view_offers_its_table(page, server):
    assert download(lab.open_view(page, server, "ThrowLab()")).x[-1] == pytest.approx(launch(20, 45).range)
