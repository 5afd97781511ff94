"""Run lessons and save them in the form that is committed: python tools/refresh_notebooks.py [NOTEBOOK ...]

Outputs stay, so that there are pictures before anything runs. Live widgets and run times go.
"""

import base64
import io
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

from physlab.kit.course import lessons
from physlab.widgets.view.saved import WIDGET_TYPE

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def smaller(png_base64: str) -> str:
    file = io.BytesIO()
    Image.open(io.BytesIO(base64.b64decode(png_base64))).convert("RGB").save(file, "png", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False, coalesce_streams=True).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata = {key: value for key, value in cell.metadata.items() if key == "tags"}
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if WIDGET_TYPE not in output.get("data", {})]
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "image/png" in data:
                data["image/png"] = smaller(data["image/png"])
    nbformat.write(notebook, path)
    print("Refreshed", path.name)


if __name__ == "__main__":
    for lesson in map(Path, sys.argv[1:]) if sys.argv[1:] else lessons():
        refresh(lesson)
