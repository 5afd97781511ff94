"""A lesson as a class sees it: type large, most code hidden, and each answer behind a button."""

import re
from typing import Any

from nbformat.v4 import new_markdown_cell

_LONGEST_ANSWER = 4  # cells
_CLOSED = "div:has(> .jp-Cell .physlab-answer:not([open]))"  # Voilà puts each cell in a div of its own
_FOLDED = ", ".join(_CLOSED + " + :has(.celltag_answer)" * count for count in range(1, _LONGEST_ANSWER + 1))
_STYLE = f"""<style>
body, .jp-Notebook {{ --jp-content-font-size1: 24px; --jp-code-font-size: 18px; --jp-ui-font-size1: 20px; }}
.jp-Notebook .jp-Cell {{ max-width: 1240px; margin: auto; }}
.jp-RenderedLatex, .jp-RenderedHTMLCommon table, .jp-RenderedHTMLCommon pre {{ font-size: 22px !important; }}
.jp-RenderedHTMLCommon pre code, .jp-RenderedHTMLCommon .highlight pre {{ font-size: 18px !important; }}
.jp-Notebook .physlab {{ max-width: none; font-size: 18px; }}
.physlab-answer summary {{ cursor: pointer; font-weight: 600; color: #0072b2; }}
{_FOLDED} {{ display: none; }}
</style>"""
_BUTTON = '<details class="physlab-answer"><summary>Show the answer</summary></details>'
# An exercise's question stays, for the class to discuss.
_FOR_THE_DESK = {"desk", "exercise", "exercise-play", "exercise-setup"}


def for_projector(cells: list[Any]) -> list[Any]:
    cells = [cell for cell in cells if not _FOR_THE_DESK & _tags(cell)]
    for cell in (cell for cell in cells if cell.cell_type == "markdown"):
        cell.source = re.sub(r"(?m)^\*\*Try it:\*\*.*", "", cell.source)
        cell.source = re.sub(r"\[([^\]]*)\]\(\w+\.ipynb\)", r"\1", cell.source)  # only this lesson is served
    shown = [new_markdown_cell(_STYLE)]
    for index, cell in enumerate(cells):
        if "answer" in _tags(cell) and "answer" not in _tags(shown[-1]):
            shown.append(new_markdown_cell(_BUTTON))
        if cell.cell_type == "code" and _is_discussed(cell, cells[max(index - 1, 0) : index + 2]):
            listing = f"````python\n{cell.source}\n````"
            shown.append(new_markdown_cell(listing, metadata={"tags": sorted(_tags(cell) & {"answer"})}))
        shown.append(cell)
    return shown


def _tags(cell: Any) -> set[str]:
    return set(cell.metadata.get("tags", []))


def _is_discussed(code: Any, neighbours: list[Any]) -> bool:
    """Does the text beside this cell name something in it?"""
    quoted = (re.findall(r"`([^`]+)`", cell.source) for cell in neighbours if cell.cell_type == "markdown")
    names = set(re.findall(r"[A-Za-z_]\w+|@", " ".join(word for words in quoted for word in words)))
    body = re.sub(r"(?m)^(from|import|show_source)\b.*", "", code.source)
    return "shown" in _tags(code) or not names.isdisjoint(re.findall(r"\w+|@", body))
