"""Whose each notebook is, from the names that schools' systems give to files and folders."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

_BY_A_SYSTEM = [
    re.compile(rf"(?:^|/){pattern}")
    for pattern in (
        r"(?P<name>[^/]+?)_(?P<number>\d+)_assignsubmission_",  # Moodle
        r"(?:Submitted|Working) files/(?P<name>[^/]+)/(?P<number>)",  # Teams, which gives no number
        r"(?:LATE_)?(?P<name>anon)_(?P<number>[A-Za-z0-9]{5})_\d+_",  # Canvas, with its names hidden
        r"(?P<name>[^\W\dA-Z][^\WA-Z]*?)(?:_LATE)?_(?P<number>\d{2,})_\d{5,}_",  # Canvas
    )
]
_ENDING = re.compile(r"(?i)(?:\.(?:ipynb|json|txt|zip))+$")
_A_COPY = re.compile(r"(?i)^copy of | ?\((?:\d+|copy)\)| - copy\b| copy(?: \d+)?$|-copy\d+")
_VERSION = re.compile(r"Version \d+")  # a folder that Teams makes at each handing in
_DASH = " - "


def students(exercises: Mapping[str, Collection[str]], lessons: Collection[str]) -> dict[str, str]:
    """A name for each path, or "". `exercises` has those of each path, and `lessons` are the course's names.

    Where it is in doubt which part of a path is the name, it keeps each that may be.
    """
    places, named = _places(exercises), _beside_a_title(exercises, lessons)
    files, homes = defaultdict(set), defaultdict(set)
    for path, place in places.items():
        for exercise in exercises[path]:
            files[place, exercise].add(_stem(path))
            homes[named.get(path), exercise].add(place)
    found = {}
    for path, place in places.items():
        name = named.get(path, "")
        if place and all(
            len(files[place, exercise]) == 1 for exercise in exercises[path]
        ):  # a folder of its own
            found[path] = place if name.casefold() in place.casefold() else f"{place}/{name}"
        elif name and all(len(homes[name, exercise]) == 1 for exercise in exercises[path]):
            found[path] = name
        elif name := name or _without_a_lesson(path, lessons):
            found[path] = f"{place}/{name}".strip("/")
        else:  # the folder may be a whole class's
            found[path] = place and f"{place}/{_stem(path)}"
    return found | _by_a_system(exercises)


def _by_a_system(paths: Collection[str]) -> dict[str, str]:
    """Namesakes are told apart by the system's number, as is a class that is marked blind."""
    found = {}
    for path in paths:
        if match := next(filter(None, (pattern.search(path) for pattern in _BY_A_SYSTEM)), None):
            found[path] = match["name"], match["number"]
    namesakes = Counter(name for name, _ in set(found.values()))
    return {
        path: f"{name} ({number})" if number and namesakes[name] > 1 else name
        for path, (name, number) in found.items()
    }


def _beside_a_title(exercises: Mapping[str, Collection[str]], lessons: Collection[str]) -> dict[str, str]:
    """From "Title - Name" or "Name - Title". A title is a lesson's, or goes with many names on the same work.

    A student who hands in several versions looks like a title too. So one order holds for the whole class: that
    which has the title with the most names. If neither has, only the lessons' titles count.
    """
    orders = [
        {path: _readings(path, is_title_first) for path in exercises} for is_title_first in (True, False)
    ]
    found = {
        path: name for order in orders for path in order for title, name in order[path] if title in lessons
    }
    rest = {path: its for path, its in exercises.items() if path not in found}
    votes = [_names_with_each_title(order, rest) for order in orders]
    most = [max(each.values(), default=0) for each in votes]
    if most[0] != most[1]:
        order, vote = orders[most[1] > most[0]], votes[most[1] > most[0]]
        for path in rest:
            if likely := [(vote[title], len(title), name) for title, name in order[path] if vote[title] > 1]:
                found[path] = max(likely)[2]
    known = set(found.values())
    others = {path: name for order in orders for path in rest for _, name in order[path] if name in known}
    return others | found


def _names_with_each_title(
    readings: Mapping[str, list[tuple[str, str]]], exercises: Mapping[str, Collection[str]]
) -> Counter[str]:
    names = defaultdict(set)
    for path, its_exercises in exercises.items():
        for title, name in readings[path]:
            for exercise in its_exercises:
                names[title, exercise].add(name)
    votes = Counter[str]()
    for (title, _), its_names in names.items():
        votes[title] = max(votes[title], len(its_names))
    return votes


def _readings(path: str, is_title_first: bool) -> list[tuple[str, str]]:
    """Each (title, name) that a file's name could be."""
    parts = _file_name(path).split(_DASH)
    cuts = [(_DASH.join(parts[:cut]), _DASH.join(parts[cut:])) for cut in range(1, len(parts))]
    return cuts if is_title_first else [(title, name) for name, title in cuts]


def _places(paths: Collection[str]) -> dict[str, str]:
    """Each one's folders, without those that all of them are in."""
    everywhere = set.intersection(*(set(_folders(path)) for path in paths)) if len(paths) > 1 else ()
    return {path: "/".join(each for each in _folders(path) if each not in everywhere) for path in paths}


def _folders(path: str) -> list[str]:
    folders = (_ENDING.sub("", folder) for folder in path.split("/")[:-1])
    return [folder for folder in dict.fromkeys(folders) if not _VERSION.fullmatch(folder)]


def _without_a_lesson(path: str, lessons: Collection[str]) -> str:
    lesson = next((lesson for lesson in lessons if lesson in _stem(path)), None)
    return _file_name(path).replace(lesson, "").strip(" _-") if lesson else _stem(path)


def _stem(path: str) -> str:
    return _ENDING.sub("", path.rpartition("/")[2])


def _file_name(path: str) -> str:
    return _A_COPY.sub("", _stem(path)).strip()
