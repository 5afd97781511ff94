"""The order of the tests, here so that it covers the notebooks too: quick ones first, the browser last."""

import pytest

ORDER = ["slow", "lesson", "browser"]


@pytest.hookimpl(tryfirst=True)  # before -m looks at the marks
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker("lesson")
        elif item.path.parent.name == "browser":
            item.add_marker("browser")
        if not any(map(item.get_closest_marker, ORDER)):
            item.add_marker("quick")
    items.sort(key=lambda item: [bool(item.get_closest_marker(mark)) for mark in reversed(ORDER)])
