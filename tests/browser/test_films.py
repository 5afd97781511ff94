"""A film on the site, decoded by the browser, against the same film decoded by PyAV."""

import io
import json
import wave

import numpy as np
import pytest
from playwright.sync_api import expect
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from physlab import fit_flight, read_track, read_video, simulated_track
from physlab.tracks.first_flight import first_flight
from physlab.tracks.video.jobs import at_once
from tests.browser import lab, other_browsers
from tests.browser.test_labs import type_in
from tests.browser.test_links import PATIENCE, PHONE
from tests.browser.test_video import gravity, mark, words
from tests.tracks.video.clips import REAL, Studio, encode, from_android, needs_real_videos, throw

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("links")]
STUDIO = Studio((1280, 720))
CLICKS = *STUDIO.rule, *STUDIO.truth([0])


def lab_in(page):
    expect((view := page.locator(".physlab")).locator("dd").first).to_be_attached(timeout=PATIENCE)
    return view


@pytest.fixture(scope="module")
def view(browser, site):
    page = lab.offline_page(browser)
    page.goto(f"{site}/play.html#lab=VideoLab")
    yield lab.unfold(lab_in(page))
    assert page.outside == page.errors == []
    page.context.close()


@pytest.fixture(scope="module")
def clip():
    return STUDIO.clip(0.6)


def give(view, name, content, says=None):
    view.locator("[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})
    expect(words(view)).to_contain_text(says or name, timeout=PATIENCE)


def expect_a_fit(view):
    expect(words(view)).to_contain_text(": fitting", timeout=PATIENCE)


def marks_in(view):
    """Rows of frame, time, x and y."""
    with view.page.expect_download() as download:
        lab.press(lab.unfold(view), "Download marks")
    return np.loadtxt(download.value.path(), delimiter=",", skiprows=1)


def go_to(view, video, frame):
    type_in(view, "Frame", f"{frame}\n")
    expect(lab.readout(view, "Time")).to_have_text(f"{video.times[frame]:.3f} s")


def measure_both_ways(view, name, content, frame, rule, click, within=0.5):
    video = read_video(content)
    give(view, name, content)
    go_to(view, video, frame)
    mark(view, video.size[1], *rule, click)
    expect_a_fit(view)
    frames, times, xs, ys = marks_in(view).T
    theirs = at_once(video.marks_from(frame, click)).marks
    both = np.isin(frames, list(theirs))
    assert both.sum() >= max(len(theirs), len(frames)) - 2
    assert times == pytest.approx(video.times[frames.astype(int)], abs=1e-9)
    misses = np.c_[xs, video.size[1] - ys][both] - [theirs[each] for each in frames[both]]
    assert np.median(np.hypot(*misses.T)) < 0.25 and np.hypot(*misses.T).max() < within
    return video


def filmed(times, **how):
    return encode(map(STUDIO.picture, times), **how)


UNEVEN = np.cumsum([0, *[20, 21, 28, 19, 40] * 3])
FRAGMENTS = {"movflags": "frag_keyframe+empty_moov"}
FILMS = {
    "plain.mp4": lambda: STUDIO.clip(0.6, 60),
    "sideways.mov": lambda: STUDIO.clip(0.6, container="mov", turn=90),
    "upside down.mp4": lambda: STUDIO.clip(0.6, turn=180),
    "uneven.mov": lambda: filmed(UNEVEN / 600, stamps=UNEVEN, container="mov"),
    "slow motion.mp4": lambda: from_android(filmed(np.arange(70) / 120), 120),
    "narrow pixels.mp4": lambda: STUDIO.clip(0.6, aspect=2),
    "full colour.mp4": lambda: STUDIO.clip(0.6, pixels="yuv444p"),
    "fragments.mp4": lambda: STUDIO.clip(0.6, options={"g": "6"}, muxing=FRAGMENTS),
    "web.webm": lambda: STUDIO.clip(0.6, codec="libvpx-vp9", container="webm"),
}


@pytest.mark.parametrize("name", FILMS)
def test_both_decoders_give_the_same_times_marks_and_g(view, name):
    video = measure_both_ways(view, name, FILMS[name](), 0, STUDIO.rule, CLICKS[2])
    fit = fit_flight(first_flight(video.follow(0, CLICKS[2], STUDIO.scale)))
    # A click on the rule is as fine as the screen, which is coarser than the film.
    assert gravity(view) == pytest.approx(fit.gravity, abs=fit.gravity_error + 0.01)
    assert gravity(view) == pytest.approx(9.81, rel=0.01)


def test_a_portrait_film_is_large_on_a_phone(visit, site):
    view = lab_in(visit(f"{site}/play.html#lab=VideoLab", **PHONE))
    studio = Studio((902, 1954), radius=0.07, path=lambda t: throw(t, (0.5, 2), (2, 4)))
    measure_both_ways(view, "portrait.mp4", studio.clip(0.8, turn=270), 0, studio.rule, *studio.truth([0]))
    assert gravity(view) == pytest.approx(9.81, rel=0.01)
    assert view.locator("canvas").first.bounding_box()["height"] > 450


@needs_real_videos
@pytest.mark.parametrize(
    ("name", "frame", "click"),
    [
        ("ball_toss.mp4", 11, (153, 178)),
        ("ball_toss_uneven.mov", 11, (153, 178)),
        ("bouncing_ball.mp4", 12, (64, 113)),
        ("real/steel_toss.webm", 14, (420.9, 234.7)),
    ],
)
def test_real_films(view, name, frame, click):
    rule = (286, 28), (286, 228.7)
    within, errors = (1.5, 2) if name == "bouncing_ball.mp4" else (0.5, 1)  # its blur: see docs/video.md
    video = measure_both_ways(
        view, (REAL / name).name, (REAL / name).read_bytes(), frame, rule, click, within
    )
    fit = fit_flight(first_flight(video.follow(frame, click, 1 / 200.7)))
    assert gravity(view) == pytest.approx(fit.gravity, abs=errors * fit.gravity_error)


@needs_real_videos
def test_a_real_collision_gives_its_momentum(visit, site):
    link = "lab=VideoLab&measure=a collision&mass_a=0.774&mass_b=0.274&end_percent=40"
    view = lab_in(visit(f"{site}/play.html#{link}"))
    video = read_video(path := REAL / "real/carts.webm")
    (things,) = (
        f["things"] for f in json.loads((REAL / "real/films.json").read_text()) if f["name"] == "carts"
    )
    give(view, path.name, path.read_bytes())
    go_to(view, video, 63)
    mark(view, video.size[1], (100, 400), (500, 400), *(things[n]["centres"]["63"] for n in ("red", "blue")))
    before, after = (lab.readout(view, f"Momentum {when} (x, y)") for when in ("before", "after"))
    expect(after).to_be_visible(timeout=PATIENCE)
    before, after = (float(each.inner_text().strip("(").split()[0].strip(",")) for each in (before, after))
    assert after == pytest.approx(before, rel=0.1) and before > 0.1


def sound():
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, 8000, 0, "NONE", ""))
        writer.writeframes(bytes(800))
    return file.getvalue()


def test_a_wrong_file_gets_its_cause_and_changes_nothing(view, clip):
    give(view, "kept.mp4", clip)
    mark(view, 720, *CLICKS)
    expect_a_fit(view)
    measured, grey = gravity(view), np.full((16, 16, 3), 99, np.uint8)
    webm = STUDIO.clip(1.5, codec="libvpx-vp9", container="webm")
    fragments = FILMS["fragments.mp4"]()
    for name, content, cause in [
        ("old.mp4", encode([grey] * 3, "mpeg4", "avi"), "a browser cannot open an AVI file"),
        ("prores.mov", encode([grey] * 3, "prores_ks", "mov", "yuv422p10le"), "this browser cannot decode"),
        ("notes.mp4", b"t,x,y\n0,1,2\n", "this is not a kind of video"),
        ("list.mp4", b"#EXTM3U\n#EXTINF:1,\na.ts\n", "this is not a kind of video"),
        ("song.wav", sound(), "this is not a kind of video"),
        ("empty.mp4", b"", "the file is empty"),
        ("cut.mp4", clip[: len(clip) // 2], "the video is cut off"),
        ("cut.webm", webm[: len(webm) // 2], "the video is cut off"),
        ("fragments.mp4", fragments[: len(fragments) * 2 // 3], "the video is cut off"),
        ("photo.mp4", encode([grey]), "this is a photo"),
        ("long.mp4", encode([grey] * 2, stamps=[0, 600 * 1300]), "the video is past the limit"),
        ("8K.mp4", encode([np.zeros((2400, 4200, 3), np.uint8)] * 2), "the video is 4200 × 2400 pixels"),
    ]:
        give(view, name, content, says=f"{name}: {cause}")
        assert gravity(view) == measured


def test_the_page_lets_go_of_each_film_whether_it_opens_or_not(view, clip):
    view.page.evaluate("""() => {
        const make = URL.createObjectURL;
        window.addresses = [];
        URL.createObjectURL = (blob) => (addresses.push(make(blob)), addresses.at(-1));
    }""")
    give(view, "whole.mp4", clip)
    give(view, "half.mp4", clip[: len(clip) // 2])
    are_held = "Promise.all(addresses.map((each) => fetch(each).then(() => true, () => false)))"
    assert view.page.evaluate(are_held) == [False, False]


def test_a_phone_measures_by_touch_and_has_it_all_another_day(visit, site, clip):
    page = visit(f"{site}/", **PHONE)
    page.get_by_text("Measure a film").tap()
    expect(view := lab_in(page)).to_contain_text("Your film never leaves this device")
    expect(view.locator("[type=file]")).to_have_attribute("accept", "video/*")
    with page.expect_file_chooser() as camera:
        view.get_by_role("button", name="Film now").tap()
    assert camera.value.element.get_attribute("capture") == "environment"
    sent = []
    page.context.on("request", lambda request: sent.append((request.method, request.url)))
    give(view, "<b>throw.mp4", clip)
    mark(view, 720, *CLICKS, touch=True)
    expect_a_fit(view)
    assert (measured := gravity(view)) == pytest.approx(9.81, rel=0.03)
    assert [(method, url.split("/")[-1]) for method, url in sent if url.startswith("http")] == [
        ("GET", "mediabunny.min.mjs")
    ]
    assert page.evaluate("document.documentElement.scrollWidth") == 400
    picture = view.locator("canvas").first.evaluate("el => el.toDataURL()")
    (later := page.context.new_page()).goto(page.url)
    expect(words(again := lab_in(later))).to_contain_text("Your work is back from earlier")
    assert gravity(again) == measured
    later.wait_for_function(
        "old => document.querySelector('.physlab canvas').toDataURL() === old", arg=picture
    )

    # Each tab changes the same measurement, and both versions are kept.
    for each, length in (again, "2"), (view, "3"):
        each.page.bring_to_front()
        type_in(each, "Rule's length", f"{length}\n")
        expect(lab.readout(each, "Gravity (m/s²)")).not_to_contain_text(str(measured))
    page.reload()
    expect(lab_in(page).locator("option", has_text="throw.mp4")).to_have_count(2)

    for _ in range(2):
        assert stored_films(page) == 1
        lab.unfold(view).get_by_label("Measurement").select_option(index=0)
        expect_a_fit(view)
        page.once("dialog", lambda dialog: dialog.accept())
        lab.press(view, "Delete measurement")
        expect(words(view)).to_contain_text("is deleted")
    assert stored_films(page) == 0


def stored_films(page):
    return page.evaluate("""() => new Promise((done) => {
        indexedDB.open(`physlab links ${new URL(".", location)} films`).onsuccess = ({ target }) => {
            const counting = target.result.transaction("kept").objectStore("kept").count();
            counting.onsuccess = () => done(counting.result);
        };
    })""")


def test_with_no_room_for_the_film_its_marks_are_kept(visit, site):
    clip = Studio((1280, 720), noise=9).clip(0.6, options={"crf": "8"})
    page = visit(f"{site}/")
    quota = {"origin": page.evaluate("origin"), "quotaSize": len(clip) // 2}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    page.goto(f"{site}/play.html#lab=VideoLab")
    give(view := lab_in(page), "throw.mp4", clip, says="no room for the film")
    mark(view, 720, *CLICKS)
    expect_a_fit(view)
    measured = gravity(view)
    expect(page.locator(".kept")).to_contain_text("is kept", timeout=PATIENCE)
    page.reload()
    expect(lab_in(page)).to_contain_text("choose the same file again")
    assert gravity(view) == measured and len(marks_in(view)) == 18
    give(view, "throw.mp4", clip, says="no room for the film")
    expect(view.locator(".physlab-stage .physlab-message")).to_be_empty()
    assert gravity(view) == measured


def test_following_shows_its_progress_and_can_be_cancelled(view):
    studio = Studio(noise=0, path=lambda t: (1 + np.sin(2 * t) / 2, 1.5))
    give(view, "slow.mp4", encode([*map(studio.picture, np.arange(94) / 30)] * 40))
    mark(view, 360, *studio.rule, *studio.truth([0]))
    view.page.wait_for_function("document.querySelector('.physlab-progress progress').value > 0")
    lab.press(view, "Cancel")
    lab.press(view, "Frame ▶")
    expect(lab.readout(view, "Time")).to_have_text("0.033 s")
    expect(lab.readout(view, "Marks")).to_have_text("0")
    expect(view.get_by_role("button", name="Cancel")).to_be_hidden()


def test_plain_http_says_what_to_do(visit, site, host, clip):
    page = visit("about:blank")
    school = "http://school.invalid"
    page.context.route(
        f"{school}/**",
        lambda route: route.fulfill(response=route.fetch(url=route.request.url.replace(school, host.url))),
    )
    page.goto(f"{site.replace(host.url, school)}/play.html#lab=VideoLab")
    give(lab_in(page), "throw.mp4", clip, says="starts with https://")
    page.outside.clear()


def test_a_table_is_pasted_or_chosen_and_kept(visit, site):
    view = lab_in(page := visit(f"{site}/play.html#lab=TrackLab"))
    view.get_by_label("Paste a table").fill(text := simulated_track(seed=3).to_csv().replace(",", "\t"))
    lab.press(view, "Read pasted text")
    expect(words(view)).to_contain_text("pasted text: fitting")
    shown = lab.readout(view, "g (m/s²)")
    assert float(shown.inner_text().split()[0]) == pytest.approx(
        fit_flight(read_track(text)).gravity, abs=0.01
    )
    pasted = shown.inner_text()
    give(view, "Björn.txt", f"Björns kast\n{text}".encode("utf-16"), says="Björn.txt")
    expect(shown).to_have_text(pasted)
    page.reload()
    expect(words(lab_in(page))).to_contain_text("Björn.txt")
    expect(shown).to_have_text(pasted)


def test_a_film_in_firefox(site, tmp_path, monkeypatch):
    def shows(text):
        script = "return document.querySelector('.physlab-aside')?.textContent ?? ''"
        WebDriverWait(driver, 120, 0.3).until(lambda _: text in driver.execute_script(script), text)

    (path := tmp_path / "throw.webm").write_bytes(FILMS["web.webm"]())
    monkeypatch.setenv("SE_OFFLINE", "true")
    with other_browsers.firefox() as driver:
        driver.get(f"{site}/play.html#lab=VideoLab")
        shows("click one end")
        driver.find_element("css selector", "[type=file]").send_keys(str(path))
        for (column, row), said in zip(CLICKS, ["webm: click one", "the other", "on the ball"], strict=True):
            shows(said)
            script = """const { map } = document.querySelector(".physlab");
                const { left, top } = document.querySelector(".physlab canvas").getBoundingClientRect();
                return [left + map.toX(arguments[0]), top + map.toY(arguments[1])].map(Math.round);"""
            actions = ActionChains(driver)
            actions.w3c_actions.pointer_action.move_to_location(
                *driver.execute_script(script, column, 720 - row)
            )
            actions.click().perform()
        shows(": fitting")
        g = driver.find_element(
            "xpath", "//dt[starts-with(., 'Gravity')]/following-sibling::dd"
        ).text.split()[0]
        assert float(g) == pytest.approx(9.81, rel=0.02)
