"""A lesson in Voilà, for a projector. It runs in its own folder, and finds what lies beside it."""

import re
import threading
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from .course import named_files, read_lesson, require
from .projector import for_projector

# Voilà's page asks a CDN for icons that we do not use, and on a broken network would wait for them.
_LOCAL_STYLES_ONLY = {"headers": {"Content-Security-Policy": "style-src 'self' 'unsafe-inline' blob: data:"}}
_MEDIA = ["png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "mp4", "webm", "mov"]


def present(lesson: Path, voila_options: list[str]) -> int:
    require("voila", "present")
    from traitlets.config import Config
    from voila.app import Voila

    class Projector(Voila):
        def launch_browser(self) -> None:
            """Voilà's own opens the address without the token."""
            address = f"{self.connection_url}?{urlencode({'token': self.identity_provider.token})}"
            try:
                threading.Thread(target=webbrowser.get(self.browser or None).open, args=[address]).start()
            except webbrowser.Error:
                self.log.warning("No web browser was found. Open the address above.")

    # Voilà serves files with no token, so it gets only those that the notebook names.
    media = [f"{re.escape(name)}$" for name in named_files(read_lesson(lesson), _MEDIA)]
    settings = {
        "Voila": {"auto_token": True, "tornado_settings": _LOCAL_STYLES_ONLY},
        "MappingKernelManager": {"cull_idle_timeout": 600, "cull_interval": 60},  # for a page that crashed
        "VoilaConfiguration": {"prelaunch_hook": _prepare, "file_allowlist": media},
    }
    print(f"Presenting {lesson}", flush=True)
    Projector.launch_instance([str(lesson.absolute()), *voila_options], config=Config(settings))
    return 0


def _prepare(request: Any, notebook: Any, cwd: str) -> Any:
    _ = request.xsrf_token  # sets the cookie that a closing page needs to shut its kernel down
    notebook.cells = for_projector(notebook.cells)
    return notebook
