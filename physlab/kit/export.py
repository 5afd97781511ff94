"""The course as static pages that need no network."""

import base64
import html
import mimetypes
import os
import re
import shutil
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import nbformat
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

from .course import UserError, as_text, read_lesson, require, title_of
from .drafts import all_or_nothing
from .handout import for_reading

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
details { border-left: 4px solid #ccc; padding-left: 10px; } h1, h2, h3, summary { break-after: avoid; }
@media print { pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 12px; } }
"""


def export(folder: Path, notebooks: list[Path], solutions: bool) -> None:
    mathjax = Path(require("jupyter_server_mathjax", "export")).parent / "static"
    pages = {f"{as_text(path.stem)}.html": path for path in notebooks}
    names = ["mathjax", "course.css", *pages, "index.html"]
    if len(pages) < len(set(notebooks)) or "index.html" in pages:
        raise UserError(
            "each notebook needs a name of its own, other than index, since its page is named after it"
        )
    if taken := [name for name in names if (folder / name).exists() or (folder / name).is_symlink()]:
        raise UserError(
            f"{folder / taken[0]} exists already, and nothing is overwritten: choose an empty folder"
        )

    def page(title: str, body: str) -> bytes:
        return _PAGE.format(
            title=html.escape(title), body=body, key=": answer key" if solutions else ""
        ).encode()

    with all_or_nothing(folder) as draft:
        entries = []
        for done, (name, path) in enumerate(pages.items(), 1):
            print(f"[{done}/{len(pages)}] {path}", flush=True)
            notebook = read_lesson(path)
            _warn_of_missing_pictures(path, notebook)
            title = title_of(notebook) or as_text(path.stem)
            body, _ = HTMLExporter(template_name="basic").from_notebook_node(
                nbformat.from_dict(for_reading(notebook, solutions))
            )
            content = BeautifulSoup(body, "html.parser")
            _relink(content, path.parent, pages)
            for fold in content.select("details") if solutions else ():
                fold["open"] = ""  # a browser prints only what is open
            (draft / name).write_bytes(page(title, str(content)))
            entries.append(f'<li><a href="{quote(name)}">{html.escape(title)}</a></li>')
        about = "<p>The pictures here are still. Their controls work when the lessons run in JupyterLab.</p>"
        (draft / "index.html").write_bytes(
            page("physlab", f"<h1>physlab</h1>{about}<ul>{''.join(entries)}</ul>")
        )
        (draft / "course.css").write_text(
            _STYLE + HtmlFormatter().get_style_defs(".highlight"), encoding="utf-8"
        )
        shutil.copytree(mathjax, draft / "mathjax")
    print(f"Open {folder / 'index.html'}")


def _relink(page: BeautifulSoup, folder: Path, pages: Collection[str]) -> None:
    """Links to notebooks lead to their pages, or become text, and the pictures under `folder` are built in."""
    for link in page.select("a[href]"):
        path, section = _local(str(link["href"]))
        if path.suffix == ".ipynb" and f"{path.stem}.html" in pages:
            link["href"] = quote(f"{path.stem}.html") + section
        elif path.suffix == ".ipynb":
            link.unwrap()
    for picture in page.select("img[src]"):
        path = Path(os.path.abspath(folder / _local(str(picture["src"]))[0]))
        if path.is_relative_to(os.path.abspath(folder)) and os.path.isfile(path):
            content = base64.b64encode(path.read_bytes()).decode()
            picture["src"] = f"data:{mimetypes.guess_type(path)[0]};base64,{content}"


def _local(address: str) -> tuple[Path, str]:
    """The file that an address names, and its #section. One on the web names none."""
    found = re.fullmatch(r"(?![A-Za-z][\w+.-]*:|//)([^?#]*)[^#]*(.*)", address)
    return (Path(unquote(found[1])), found[2]) if found else (Path(), "")


def _warn_of_missing_pictures(path: Path, notebook: Any) -> None:
    code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
    unrun = sum(cell.get("execution_count") is None and not cell.outputs for cell in code)
    if unrun or (code and not any(cell.outputs for cell in code)):
        print(
            f"physlab: warning: {unrun or len(code)} cells of {path} have no saved output, so their pictures are "
            "missing. Run all its cells, save it, and export again.",
            file=sys.stderr,
        )
