"""The first page."""

import html
import string
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .static import static_text


def add_pages(site: Path, titles: dict[str, str], notebooks: list[Path], python: dict[str, Any]) -> None:
    links = {f"notebooks/index.html?path={quote(name)}": title for name, title in titles.items()}
    items = (f'<li><a href="{link}">{html.escape(title)}</a></li>' for link, title in links.items())
    index = string.Template(static_text("index.html")).substitute(lessons="\n".join(items))
    (site / "index.html").write_text(index, encoding="utf-8")
