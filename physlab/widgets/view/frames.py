"""What the page is told of each frame. live.js reads it."""

from typing import Any

from .controls import Switch
from .runner import Runner
from .screen import Photo

_MOST_HANDLES = 200


class Frames:
    """What seldom changes is sent only when it does, and to a new page."""

    def __init__(self) -> None:
        self._layout: dict[str, Any] | None = None
        self._photo: Photo | None = None

    def next(self, runner: Runner) -> tuple[dict[str, Any], list[bytes]]:
        screen, drawings = runner.screen, runner.screen.drawings()
        frame = {
            "panels": [drawing.described() for drawing in drawings],
            "handles": [(x, y, radius) for x, y, radius, _ in screen.handles.values()][:_MOST_HANDLES],
            "readouts": screen.hidden.readouts(screen.readouts, runner.lab.readouts),
            "tables": [
                {
                    "name": table.file_name,
                    "caption": table.caption,
                    "rows": table.texts(),
                    "more": table.more,
                    "colors": table.colors,
                }
                for table in screen.hidden.tables(screen.tables)
            ],
            "keys": screen.keyboard.described(),
            "sounds": screen.sounds,
            "boxed": screen.boxed,
            "side": screen.side,
            "aspect": screen.aspect,
            "aside": screen.aside,
            "printed": str(runner.printed),
            "message": runner.message(),
            "halted": runner.is_halted(),
            "hasPhoto": screen.photo is not None,
        }
        buffers = [b"".join(drawing.numbers() for drawing in drawings)]
        if (layout := _layout(runner)) != self._layout:
            self._layout = frame["layout"] = layout
        if screen.photo is not None and screen.photo is not self._photo:
            self._photo = screen.photo
            buffers.append(screen.photo.file)
        return frame, buffers


def _layout(runner: Runner) -> dict[str, Any]:
    lab = runner.lab
    # Switches are short, so they come last and leave the rest in columns.
    controls = sorted(lab.all_controls.items(), key=lambda item: isinstance(item[1], Switch))
    return {
        "summary": lab.summary,
        "hint": lab.hint,
        "autoplay": lab.autoplay,
        "isGame": lab.is_game,
        "readsKeys": lab.reads_keys,
        "upload": lab.upload and lab.upload._asdict(),
        "buttons": [button._asdict() for button in lab.buttons],
        "controls": [
            control.described() | {"name": name}
            for name, control in controls
            if name not in runner.screen.hidden
        ],
    }
