import os

import pytest

from tests.browser import lab


@pytest.fixture(scope="session")
def browser():
    if lab.find_chromium() is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no Chromium on PATH: install it, or set PHYSLAB_CHROMIUM to a Chromium or Chrome program")
    with lab.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with lab.jupyterlab(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def new_page(browser, server):
    pages = []

    def make(**options):
        pages.append(lab.offline_page(browser, **options))
        return pages[-1]

    yield make
    for page in pages:
        page.context.close()
    server.end_sessions()
    assert [url for page in pages for url in page.outside] == []


@pytest.fixture
def page(new_page):
    return new_page()
