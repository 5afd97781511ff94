import os

import pytest

from physlab.kit.course import lessons
from physlab.kit.site.pages import add_pages
from physlab.kit.site.python import add_python
from tests.browser import lab, web_host
from tests.browser.distribution import distribution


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


@pytest.fixture(scope="session")
def warm_pages():
    """The page that the last test left in good order, if any. Loading JupyterLab and a kernel takes seconds."""
    return []


@pytest.fixture
def new_page(browser, server, warm_pages):
    """For a test that needs a page of its own kind, or that spoils its page or kernel."""
    pages = []

    def make(**options):
        while warm_pages:
            warm_pages.pop().context.close()
        server.end_sessions()
        pages.append(lab.offline_page(browser, **options))
        return pages[-1]

    yield make
    for page in pages:
        if page not in warm_pages:
            page.context.close()
    assert [url for page in pages for url in page.outside] == []


@pytest.fixture
def page(new_page, warm_pages, request):
    page, failures = warm_pages.pop() if warm_pages else new_page(has_touch=True), request.session.testsfailed
    yield page
    if request.session.testsfailed == failures and not page.outside:
        lab.clear(page)
        warm_pages.append(page)
    else:
        page.context.close()
    assert page.outside == []


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    with web_host.hosting(tmp_path_factory.mktemp("www")) as host:
        yield host


@pytest.fixture(scope="session")
def site(host):
    """The pages alone, since JupyterLite has no part in these."""
    (folder := host.folder / "year 9" / "links").mkdir(parents=True)
    titles = {path.name: path.stem for path in lessons()}
    add_pages(folder, titles, lessons(), add_python(folder, distribution(), "pyodide/"))
    return f"{host.url}/year%209/links"


@pytest.fixture
def visit(browser):
    pages = []

    def open_page(address, **options):
        pages.append(lab.offline_page(browser, **options))
        pages[-1].goto(address)
        return pages[-1]

    yield open_page
    for page in pages:
        assert page.outside == page.errors == []
        page.context.close()
