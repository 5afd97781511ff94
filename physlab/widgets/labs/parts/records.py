"""A measuring lab's records: it keeps each change, lists earlier measurements, and opens any of them again."""

import contextlib
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Any, NamedTuple, Protocol

from ....tracks.measurement import Measurement
from ...lab_list import LISTED
from ...view.controls import Button, Choice
from ...view.lab import Part
from .fitting import Fitting
from .owner import owner_here
from .shelf import FOLDER, Record, Shelf, copy_name

BUTTONS = (
    Button("Start afresh", "start_afresh", more=True),
    Button(
        "Delete measurement",
        "delete_record",
        more=True,
        asks="Delete the measurement that is open, with its marks? This cannot be undone.",
    ),
)
_NEW = "a new one"
_PARTED = "That measurement is left as it was, and yours is now a new one. “Measurement” lists both."
_TAKES = {
    "VideoLab": ("a film", (".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi")),
    "TrackLab": ("a table", (".csv", ".tsv", ".txt", ".xlsx")),
}
_UNUSABLE = OSError, ImportError, ValueError, LookupError, TypeError


class Source(NamedTuple):
    """A clip or a table."""

    name: str
    data: Any  # as the lab has opened it
    file: str = ""  # the name of its copy
    opening: Mapping[str, Any] = {}  # what else it takes to open it
    content: IO[bytes] | None = None  # if there may be no copy yet
    suffix: str = ""  # for the name of its copy
    forget: Callable[[], None] | None = None  # deletes whatever is stored of it besides that copy

    def to_copy(self, content: IO[bytes]) -> "Source":
        return self._replace(file=copy_name(self.name, content) + self.suffix, content=content)


class MeasuringLab(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def all_controls(self) -> dict[str, Any]: ...
    def set(self, name: str, value: Any) -> None: ...

    def read(self, name: str, content: IO[bytes] | Path | None, **opening: Any) -> Source:
        """Open a clip or a table."""

    def adopt(self, source: Source, work: Record | None) -> None:
        """Turn to this, with the marks of that work or with none."""

    def work(self) -> Record:
        """What must be kept besides its controls."""


class Records(Part):
    record = Choice("Measurement", _NEW, [_NEW], more=True)

    def __init__(self, lab: MeasuringLab, fitting: Fitting, given: Source, format_1_given: str) -> None:
        self._lab, self._fitting, self._given, self.source = lab, fitting, given, given
        self._given_in_format_1 = given  # whose records do not name it
        self._shelf = Shelf(lab.title, owner_here(lab.title, f"{given.file} {given.opening}", format_1_given))
        self._name = ""  # of the open record. A new measurement has none until it is changed
        self._kept: Measurement | None = None
        self._names: dict[str, str] = {}  # by their labels in the list
        self._news = ""

    @property
    def said(self) -> str:
        if trouble := self._shelf.trouble:
            return f"⚠ Work is not being kept in {FOLDER} ({trouble}). Download the CSV before you leave."
        return self._news

    @property
    def is_given(self) -> bool:
        return self.source is self._given

    def give(self, source: Source) -> None:
        """In place of what the lab was made with, before it opens."""
        self._given = source
        self._load(source, None, self._settings())

    def open(self) -> None:
        self._shelf.look()
        self._turn_to("")
        name = self._shelf.last_open()
        if name in self._shelf.unreadable:
            cause = self._shelf.unreadable[name]
            self._fitting.trouble = f"⚠ {FOLDER}/{name} cannot be used ({cause}). It is left alone."
        elif name in self._shelf.records and self._reopen(name):
            self._take_new_keywords(self._shelf.records[name]["keywords"])

    def changed(self, name: str) -> None:
        if name == "record" and self.record in self._names:
            chosen = self._names[self.record]
            self.update()
            if self._reopen(chosen):
                self._shelf.note_open(chosen)

    def update(self) -> None:
        if self._kept and self._fitting.measurement != self._kept:
            self._keep()

    def receive(self, name: str, file: IO[bytes] | str, carried: Mapping[str, Any]) -> None:
        """One that has been measured before comes back with its marks. A new one has the `carried` settings."""
        try:
            if isinstance(file, str):
                raise ValueError(file)
            source = self._lab.read(name, file).to_copy(file)
        except (ValueError, ImportError) as error:
            self._fitting.trouble = f"⚠ {name}: {self._other_lab(name) or error}. Nothing has been changed."
            return
        self.update()
        self._shelf.look()
        records = self._shelf.records
        earlier = [each for each in records if records[each]["file"] == source.file]
        own = [each for each in earlier if self._shelf.is_own(each) and not records[each]["opening"]]
        if not (own and self._reopen(max(own, key=lambda each: records[each]["made"]), source)):
            self._begin(source, carried)
            if earlier:
                self._news = "You have measured this before. Choose that work under “Measurement”."
        news = self._news
        self._keep()
        self._news = news or self._news

    def start_afresh(self) -> None:
        """Go back to how the cell made it."""
        self.begin(self._given)

    def begin(self, source: Source, settings: Mapping[str, Any] | None = None) -> None:
        """A new measurement. The last one stays in the list."""
        self.update()
        self._begin(source, settings)
        if self.is_given:
            self._shelf.note_open("")
        else:
            self._keep()  # or running the cell again would go back to its own clip

    def delete_record(self) -> None:
        self.update()
        if not self._name:
            self._fitting.trouble = "There is nothing to delete: this measurement has not been begun."
            return
        name, source, forget = self._name, self.source.name, self.source.forget
        self.start_afresh()  # first, since Windows deletes no file that is open
        if self._shelf.delete(name) and forget:
            forget()
        self._list()
        self._news = f"That measurement of {source} is deleted."

    def _other_lab(self, name: str) -> str:
        """For a refused file. It goes by the name, since a film is too large to be sent to a lab for tables."""
        for lab, (kind, endings) in _TAKES.items():
            if lab != self._lab.title and name.lower().endswith(endings):
                return f"this is {kind}. Give it to {lab}, which on the site is “{LISTED[lab].title}”"
        return ""

    def _begin(self, source: Source, settings: Mapping[str, Any] | None) -> None:
        had_one = bool(self._name)
        self._load(source, None, self._keywords() if settings is None else settings)
        self._turn_to("")
        self._news = "The last measurement is kept, under “Measurement”." * had_one

    def _reopen(self, name: str, source: Source | None = None) -> bool:
        """Returns whether it could. If not, nothing changes."""
        record, before = self._shelf.records[name], (self.source, self._lab.work(), self._settings())
        try:
            # Format 1 holds only the settings that differ from its cell's.
            starts = self._keywords() if record["physlab_work"] == 1 else {}
            self._load(source or self._source_of(record), record, starts | record["controls"])
        except _UNUSABLE as error:
            self._load(*before)
            self._turn_to(self._name)
            cause = "its file is gone: give that again" if isinstance(error, FileNotFoundError) else error
            self._fitting.trouble = f"⚠ The measurement of {record['source']} cannot be opened ({cause})."
            return False
        self._turn_to(name)
        self._news = f"Your work is back from {self._shelf.place_of(name) or 'earlier'}."
        if starts and not self._shelf.is_of_this_cell(record):
            self._news += " It lacks any settings that were typed in its own cell, so check them."
        return True

    def _source_of(self, record: Record) -> Source:
        file, opening = record["file"], record["opening"]
        if not (file or opening):
            return self._given_in_format_1
        if (file, opening) == (self._given.file, self._given.opening):
            return self._given
        content = self._shelf.content(file) if file else None
        source = self._lab.read(record["source"], content, **opening)
        return source._replace(
            file=file, opening=opening, content=None if isinstance(content, Path) else content
        )

    def _load(self, source: Source, work: Record | None, settings: Mapping[str, Any]) -> None:
        self.source = source
        self._lab.adopt(source, work)
        for name, control in self._lab.all_controls.items():  # in this order, a run comes before its columns
            if name in settings and name != "record":
                self._lab.set(name, control.checked(name, settings[name]))

    def _take_new_keywords(self, old: Mapping[str, Any]) -> None:
        """One that has just been changed in the cell counts as a change of its control."""
        for name, value in self._keywords().items():
            if old.get(name, value) != value:
                self._lab.set(name, value)

    def _turn_to(self, name: str) -> None:
        self._name, self._kept = name, self._fitting.measurement
        self._list()

    def _keep(self) -> None:
        source, self._kept = self.source, self._fitting.measurement
        work = {"source": source.name, "file": source.file, "opening": dict(source.opening)}
        work |= {"controls": self._settings(), "keywords": self._keywords(), **self._lab.work()}
        name = self._shelf.write(self._name, work, source.content)
        self._shelf.note_open(name)
        has_parted, self._name, place = self._name not in ("", name), name, self._shelf.place_of(name)
        self._news = _PARTED if has_parted else f"Kept in {place}." * bool(place)
        self._list()

    def _settings(self) -> dict[str, Any]:
        return {name: each.value for name, each in self._lab.all_controls.items() if name != "record"}

    def _keywords(self) -> dict[str, Any]:
        return {name: each.start for name, each in self._lab.all_controls.items() if name != "record"}

    def _list(self) -> None:
        records = self._shelf.records
        names = sorted(records, key=lambda name: records[name]["made"])
        self._names = {f"{number}. {self._label(name)}": name for number, name in enumerate(names, 1)}
        is_new, control = self._name not in names, self.controls["record"]
        control.offer([*self._names, *[_NEW] * is_new], -1 if is_new else names.index(self._name))
        control.more = len(control.options) == 1

    def _label(self, name: str) -> str:
        record = self._shelf.records[name]
        marks = ""
        with contextlib.suppress(KeyError, TypeError):  # a table has none
            marks = f"{sum(map(len, record['marks']))} marks"
        when = time.strftime("%d %b %H:%M", time.localtime(record["made"]))
        notebook = self._shelf.notebook_of(name)
        return ", ".join(filter(None, [record["source"], marks, when, notebook and f"in {notebook}"]))
