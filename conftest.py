"""How the tests are ordered and shared out. It is here so that it covers the notebooks too."""

import os

import pytest

from tests import kernel_ports  # noqa: F401

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each core has a worker already

ORDER = ["slow", "lesson", "browser"]  # after the quick ones


@pytest.hookimpl(tryfirst=True)  # before -m and xdist look at the marks
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker("lesson")
            item.add_marker(pytest.mark.xdist_group(item.path.stem))  # its cells need one kernel
        elif item.path.parent.name == "browser":
            item.add_marker("browser")
        if not any(map(item.get_closest_marker, ORDER)):
            item.add_marker("quick")
    items.sort(key=rank)


def rank(item):
    """Tests that can use the page and kernel of the one before stand together."""
    shares_its_page = "page" in getattr(item, "fixturenames", ())
    return [*(bool(item.get_closest_marker(mark)) for mark in reversed(ORDER)), shares_its_page]
