import math
import re
from pathlib import Path

import mistune
import pytest

import physlab
from physlab.rules.races import RECIPES
from physlab.widgets import show_folded, show_picture, show_source, show_table


def test_source_is_shown_without_its_checking_wrapper():
    shown = repr(show_source(physlab.step_euler))
    assert "def step_euler(position, velocity, dt, body=None" in shown and "velocity + a * dt" in shown
    with pytest.raises(TypeError, match="functions"):
        show_source("aim_trig")


def test_text_in_a_table_stays_text():
    page = mistune.html(repr(show_table(["a", "b"], [["<b>x</b> | *y* [z](z)\n# h", 1 / 3]])))
    assert page.count("<td") == 2 and "0.33333" in page
    assert not any(tag in page for tag in ("<b>", "<em>", "<a ", "<h1"))


@pytest.mark.parametrize(
    ("name", "aim"),
    [("trig", physlab.aim_trig), ("octagon", physlab.aim_octagon), ("square root", physlab.aim_sqrt)],
)
@pytest.mark.parametrize("target", [(158.9, -29.8), (-3, 90)])
def test_the_timed_recipes_compute_the_packages_answers(name, aim, target):
    names = {**vars(math), "sx": 24.2, "sy": 18.1, "tx": target[0], "ty": target[1], "speed": 10}
    exec(RECIPES[name], names)
    assert (names["vx"], names["vy"]) == pytest.approx(aim((24.2, 18.1), target, 10))


def test_a_part_of_a_class_says_that_it_is_one_and_where_the_rest_is():
    (file,) = re.findall(
        r"# Part of World. The rest is in (\S+)\.\ndef impulse", repr(show_source(physlab.World))
    )
    assert "class World" in (Path(physlab.__file__).parents[1] / file).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("result", "shown"),
    [
        (show_table(["a"], [[1.5]]), ">1.5</td>"),
        (show_picture([[0, 255]], 'A "dark"\n\n<b>'), '<img alt="A &quot;dark&quot; &lt;b&gt;" src="data:'),
        ("```\n</details><b>", "&lt;/details&gt;&lt;b&gt;"),
    ],
)
def test_a_folded_result_lies_wholly_inside_its_fold(result, shown):
    inside, after = mistune.html(show_folded(result)._repr_markdown_()).split("</details>")
    assert inside.startswith("<details") and shown in inside and not after.strip()
