"""The course as static pages that need no network."""

import html
import re
from pathlib import Path
from typing import Any

import nbformat
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

from ..exercises.course import EXERCISES, answer_key
from ..files import write_new
from ..widgets.base.controls import READOUTS_TYPE, tiles
from .course import UserError, lessons, read_lesson, require

_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><link rel="stylesheet" href="course.css">
<script type="text/x-mathjax-config">MathJax.Hub.Config({{
  showMathMenu: false, messageStyle: "none", tex2jax: {{inlineMath: [["$", "$"]]}},
  "HTML-CSS": {{availableFonts: [], webFont: "STIX-Web", imageFont: null}}
}});</script><script src="mathjax/MathJax.js?config=TeX-AMS-MML_HTMLorMML-full"></script>
</head><body><nav><a href="index.html">physlab</a>{key}</nav><main>{body}</main></body></html>
"""
_STYLE = """body { font: 17px/1.5 system-ui, sans-serif; max-width: 900px; margin: 1em auto; padding: 0 1em; }
img { max-width: 100%; } pre { overflow-x: auto; font-size: 14px; } .prompt, .anchor-link { display: none; }
.input_area { background: #f4f4f4; padding: 1px 10px; } .output_area { margin: 0.5em 0; overflow-x: auto; }
dl { display: flex; flex-wrap: wrap; gap: 0 1.5em; font-size: 15px; } dd { margin: 0; font-weight: 600; }
table { border-collapse: collapse; } td, th { padding: 2px 10px; border-bottom: 1px solid #ccc; }
"""


def export(folder: Path, solutions: bool) -> None:
    mathjax = Path(require("jupyter_server_mathjax", "export")).parent / "static"
    notebooks = {f"{lesson.stem}.html": lesson for lesson in lessons()}
    names = ["index.html", "course.css", "mathjax", *notebooks]
    if taken := [name for name in names if (folder / name).exists() or (folder / name).is_symlink()]:
        raise UserError(
            f"{folder / taken[0]} exists already, and nothing is overwritten: choose an empty folder"
        )
    folder.mkdir(parents=True, exist_ok=True)

    def page(title: str, body: str) -> bytes:
        return _PAGE.format(
            title=html.escape(title), body=body, key=": answer key" if solutions else ""
        ).encode()

    files, entries = {}, []
    for done, (name, lesson) in enumerate(notebooks.items(), 1):
        print(f"[{done}/{len(notebooks)}] {name}", flush=True)
        notebook = _for_reading(read_lesson(lesson), solutions)
        title = notebook.cells[0].source.partition("\n")[0].lstrip("# ") or lesson.stem
        body, _ = HTMLExporter(template_name="basic").from_notebook_node(notebook)
        files[name] = page(title, re.sub(r'href="(\w+)\.ipynb"', r'href="\1.html"', body))
        entries.append(f'<li><a href="{html.escape(name)}">{html.escape(title)}</a></li>')
    about = "<p>The pictures here are still. Their controls work when the lessons run in JupyterLab.</p>"
    files["index.html"] = page("physlab", f"<h1>physlab</h1>{about}<ul>{''.join(entries)}</ul>")
    files["course.css"] = (_STYLE + HtmlFormatter().get_style_defs(".highlight")).encode()
    files |= {
        f"mathjax/{path.relative_to(mathjax)}": path.read_bytes()
        for path in mathjax.rglob("*")
        if path.is_file()
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_new(folder / name, content)
    print(f"Open {folder / 'index.html'}")


def _for_reading(notebook: Any, solutions: bool) -> Any:
    """Give each picture its description, and fill in the exercises if asked."""
    cells = []
    for cell in notebook.cells:
        cells.append(cell)
        for data in (
            output.data for output in cell.get("outputs", []) if "image/png" in output.get("data", {})
        ):
            picture = html.escape(data.pop("image/png"))
            data["text/html"] = (
                f'<img alt="{html.escape(data.get("text/plain", ""))}" src="data:image/png;base64,{picture}">'
            )
            data["text/html"] += tiles(dict(data.get(READOUTS_TYPE, [])))
        asked = re.search(r'^check\("([\d.]+)".*', cell.source, re.MULTILINE)
        if cell.cell_type == "code" and asked and asked[1] in EXERCISES:
            cell.outputs = []
            if solutions:
                code, verdict, why = answer_key(asked[1])
                cell.source, cell.outputs = (
                    f"{code}\n{asked[0]}",
                    [nbformat.v4.new_output("stream", text=verdict)],
                )
                cells.append(nbformat.v4.new_markdown_cell(f"**Why.** {why}"))
    notebook.cells = cells
    return notebook
