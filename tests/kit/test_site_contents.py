"""Which of a teacher's files a site holds."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text

from physlab.kit.site.contents import gather


@pytest.fixture
def published(tmp_path):
    def publish(cells, files):
        """The names of the files that go with a notebook of these cells."""
        own, site = tmp_path / "own", tmp_path / "site"
        for name, content in {"sheet.ipynb": "", **files}.items():
            (own / name).parent.mkdir(parents=True, exist_ok=True)
            (own / name).write_text(content, encoding="utf-8")
        nbformat.write(nbformat.v4.new_notebook(cells=cells), own / "sheet.ipynb")
        gather([own / "sheet.ipynb"], site)
        names = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
        return names - {"sheet.ipynb"}

    return publish


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        (code('TrackLab("drop (1).csv")'), "drop (1).csv"),
        (code("""print("it's", open('./data/a..b.CSV'))"""), "data/a..b.CSV"),
        (code("""Image("Newton's apple.png")"""), "Newton's apple.png"),
        (code(r"Image('Newton\'s apple.png')"), "Newton's apple.png"),
        (text("![An apple](Newton's%20apple.png 'It falls')"), "Newton's apple.png"),
        (text("![](<drop (1).png>)"), "drop (1).png"),
        (text("(See ![this](drop(1).png).)"), "drop(1).png"),
        (text('![An apple][apple]\n\n[apple]: pictures/äpple.jpg "It falls"'), "pictures/äpple.jpg"),
        (text("![][a]\n\n[a]: a.jpg"), "a.jpg"),
        (text("<img width=90 src=a.png>"), "a.png"),
    ],
)
def test_a_named_file_is_published_and_listed(published, capsys, cell, name):
    assert published([cell], {name: "", "marks.csv": ""}) == {name}
    assert f"It also holds {name}," in capsys.readouterr().out


def test_modules_are_published_with_what_they_need(published, capsys):
    cells = [
        code("%time x = 1\nfrom planet import (\n    G,\n)"),
        code("from unit.one import sheet\nx = ___ ?"),
    ]
    needed = {
        "planet.py": "def table():\n    import helpers, planet\n    return open('g.csv')",
        "helpers.py": "",
        "g.csv": "",
        "unit/__init__.py": "",
        "unit/one/sheet.py": "from ..shared import x",
        "unit/shared.py": "",
    }
    others = dict.fromkeys(["G.py", "shared.py", "unit/two.py", "unit/one/solutions.py"], "")
    assert published(cells, needed | others) == set(needed)
    assert "planet.py, which a notebook imports. Anyone can read it." in capsys.readouterr().out


def test_nothing_else_of_the_teachers_is_published(published, capsys):
    cells = [
        text("I mark from a list (marks.csv).\n\nimport solutions"),
        code('# import solutions\n"""\nimport solutions\n"""\nimport physlab\nopen("marks.csv.old")'),
        code('open("../above.csv"), open("data/.private/key.json")'),
    ]
    files = ["marks.csv", "solutions.py", "physlab/__init__.py", "../above.csv", "data/.private/key.json"]
    assert published(cells, dict.fromkeys(files, "")) == set()
    assert "Left out ../above.csv" in capsys.readouterr().out
