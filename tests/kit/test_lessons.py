"""What every lesson promises a beginner, and a teacher at a projector."""

import re

import nbformat
import pytest
from jupyter_client import KernelManager

from physlab.kit.course import lessons
from physlab.kit.projector import for_projector

each_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)


def without_going_deeper(cells):
    skipping = None  # the level of the heading that began it
    for cell in cells:
        heading = cell.cell_type == "markdown" and re.match(r"(#+) (Going deeper)?", cell.source)
        if heading and (heading[2] or len(heading[1]) <= (skipping or 0)):
            skipping = len(heading[1]) if heading[2] else None
        if not skipping:
            yield cell


@pytest.mark.slow
@pytest.mark.parametrize(
    "lesson",
    [path for path in lessons() if "# Going deeper" in path.read_text("utf-8")],
    ids=lambda path: path.stem,
)
def test_a_lesson_runs_with_going_deeper_skipped(lesson, execute):
    notebook = nbformat.read(lesson, 4)
    cells = list(without_going_deeper(notebook.cells))
    assert len(cells) < len(notebook.cells) and any("## Exercises" in cell.source for cell in cells)
    notebook.cells = [cell for cell in cells if "nbval-ignore-output" not in cell.metadata.get("tags", [])]
    execute(notebook)


@pytest.mark.parametrize("number", [1, 2, 3, 9])
def test_the_short_route_has_no_calculus(number):
    (lesson,) = (path for path in lessons() if path.name.startswith(f"{number:02}"))
    text = "\n".join(cell.source for cell in without_going_deeper(nbformat.read(lesson, 4).cells))
    assert not re.findall(r"\b(?:diff|integrate|nsolve|minimax)\b", text)


@each_lesson
def test_the_projectors_text_points_at_no_hidden_code(lesson):
    cells = for_projector(nbformat.read(lesson, 4).cells)[1:]
    prose, visible, code = [], [], []
    for cell in cells:
        if cell.cell_type == "code":
            code.append(cell.source)
            visible += [output.get("data", {}).get("text/plain", "") for output in cell.outputs]
        elif re.match(r"## (Exercises|Recap)", cell.source):
            break
        else:
            (visible if cell.source.startswith("````") else prose).append(cell.source)
    known, used = (set(re.findall(r"\w+", " ".join(texts))) for texts in (visible, code))
    for quoted in re.findall(r"`([^`]+)`", " ".join(prose)):
        names = set(re.findall(r"[A-Za-z_]\w*", quoted))
        assert names & known or not names & used, quoted
    assert not re.findall(r"(?i)\b(?:this|the next|run the) cell", " ".join(prose))


def folded_answer(cell):
    """Markdown needs the empty lines, or it shows the maths and the bold as they were typed."""
    fold = r'<details class="physlab-answer"><summary>Show the answer</summary>\n\n(.+)\n\n</details>'
    return (found := re.fullmatch(fold, cell.source, re.S)) and found[1]


@each_lesson
def test_each_prediction_is_followed_by_one_cell_to_try_and_then_its_folded_answer(lesson):
    cells = nbformat.read(lesson, 4).cells
    asked = [
        index for index, cell in enumerate(cells) if re.match(r"(?s)(?!\*\*\d).*\*\*Predict", cell.source)
    ]
    asked = [index for index in asked if "desk" not in cells[index].metadata.get("tags", [])]
    assert [index + 2 for index in asked] == [
        index for index, cell in enumerate(cells) if folded_answer(cell)
    ]
    for trial in (cells[index + 1] for index in asked):
        outputs = str(trial.outputs)
        assert "physlab-saved" in outputs or (len(trial.outputs) == 1 and "Show the result<" in outputs)


@each_lesson
def test_no_term_is_defined_where_a_reader_may_never_look(lesson):
    answers = filter(None, map(folded_answer, nbformat.read(lesson, 4).cells))
    assert not re.findall(r"\s\*\*[a-z][^*]*\*\*", " ".join(answers))


@each_lesson
def test_a_lesson_that_speaks_of_an_article_names_it(lesson):
    text = " ".join(cell.source for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "markdown")
    titles = "Vector Calculation for 2D Games", "Radial Collision", "Trajectories For Game Projectiles"
    assert not re.search(r"(?i)\barticle", text) or any(title in text for title in titles)


@each_lesson
def test_the_exercises_set_up_imports_the_modules_that_they_use(lesson):
    tagged = {"exercise-setup": "", "exercise": ""}
    for cell in nbformat.read(lesson, 4).cells:
        for tag in tagged.keys() & cell.metadata.get("tags", []):
            tagged[tag] += cell.source + "\n"
    imported = re.findall(r"(?m)^import .*?(\w+)$", tagged["exercise-setup"])
    assert set(re.findall(r"\b(\w+)\.\w+\(", tagged["exercise"])) <= set(imported)


def said(cell):
    parts = [{**output, **output.get("data", {})} for output in cell.outputs]
    return [part.get(kind) for part in parts for kind in ("text", "text/plain", "text/html", "evalue")]


@pytest.mark.slow
@each_lesson
def test_any_cell_run_again_after_run_all_gives_what_it_gave(lesson, execute):
    notebook, code = nbformat.read(lesson, 4), nbformat.v4.new_code_cell
    cells = [
        cell
        for cell in notebook.cells
        if cell.cell_type == "code" and "nbval-ignore-output" not in cell.metadata.get("tags", [])
    ]
    steady = [cell for cell in cells if "stateful" not in cell.metadata.get("tags", [])]
    again = [code(cell.source) for cell in steady]
    keep = code("_at_the_end = {name: value for name, value in globals().items() if name[0] != '_'}")
    notebook.cells = [
        *cells,
        keep,
        *(each for cell in again for each in (code("globals().update(_at_the_end)"), cell)),
    ]
    execute(notebook, allow_errors=True, coalesce_streams=True)
    assert [
        (old.source, said(new)) for old, new in zip(steady, again, strict=True) if said(old) != said(new)
    ] == []


BLOCK = "import sys; sys.modules.update(dict.fromkeys(['scipy', 'matplotlib', 'PIL', 'av']))"
PLAY_EVERY_VIEW = "[view.step(60) for view in list(Out.values()) if hasattr(view, 'readouts')]"


@pytest.fixture(scope="module")
def bare_kernel():
    manager = KernelManager()
    manager.start_kernel(extra_arguments=[f"--IPKernelApp.exec_lines={BLOCK}"])
    yield manager
    manager.shutdown_kernel(now=True)


@pytest.mark.slow
@pytest.mark.xdist_group("bare kernel")
@pytest.mark.parametrize("lesson", [*lessons()[:8], *lessons()[9:11]], ids=lambda path: path.stem)
def test_a_lesson_runs_without_scipy_matplotlib_pillow_and_pyav(lesson, execute, bare_kernel):
    notebook, saved = nbformat.read(lesson, 4), nbformat.read(lesson, 4)
    notebook.cells = [cell for cell in notebook.cells if "import matplotlib" not in cell.source]
    feedback = "from physlab.exercises import check\ncheck('1.3', lambda angle, speed: (1, 2))"
    notebook.cells += map(nbformat.v4.new_code_cell, [PLAY_EVERY_VIEW, feedback])
    execute(notebook, bare_kernel)
    text = str(notebook.cells)
    assert ("image/png" in text) == ("show_picture(" in text)
    assert "'stderr'" not in text and "expected (0, 0), got (1, 2)" in text
    assert text.count('class="physlab-saved"') == str(saved.cells).count('class="physlab-saved"')
    assert ("needs SciPy" in text) == ("time_broad_phase()" in text)
