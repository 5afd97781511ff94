"""Binder and nbgitpuller links for a copy of the course."""

import re
from urllib.parse import quote, urlencode, urlsplit

from .course import UserError, lessons


def _address(name: str, text: str) -> str:
    """A plain web address with no slash at its end."""
    if ssh := re.fullmatch(r"git@([\w.-]+):(.+)", text):
        text = f"https://{ssh[1]}/{ssh[2]}"
    if "@" in text:
        raise UserError(f"{name} must not hold a user name or password, since every student gets the link")
    if not re.fullmatch(r"https?://[\w.-]+(:\d+)?(/[\w.~%+/-]*)?", text):
        raise UserError(f"{name} must be a plain web address that starts with https://, got {text!r}")
    return text.rstrip("/")


def binder_link(repository: str, ref: str | None, lesson: str) -> str:
    address = urlsplit(repository)
    project = address.path.strip("/").removesuffix(".git")
    source = {"github.com": f"gh/{project}", "gitlab.com": f"gl/{quote(project, safe='')}"}.get(
        address.netloc.lower().removeprefix("www."), f"git/{quote(repository, safe='')}"
    )
    page = urlencode({"urlpath": f"lab/tree/notebooks/{lesson}"})
    return f"https://mybinder.org/v2/{source}/{quote(ref or 'HEAD', safe='')}?{page}"


def hub_link(hub: str, repository: str, ref: str | None, lesson: str) -> str:
    folder = repository.rpartition("/")[2].removesuffix(".git")
    query = {"repo": repository, "targetPath": folder, "urlpath": f"lab/tree/{folder}/notebooks/{lesson}"}
    return f"{hub}/hub/user-redirect/git-pull?{urlencode(query | ({'branch': ref} if ref else {}))}"


def link_list(repository: str, hub: str | None, ref: str | None) -> str:
    """Markdown with each lesson's links."""
    repository = _address("REPO_URL", repository)
    address = urlsplit(repository)
    if not address.path or (address.netloc.endswith("github.com") and address.path.count("/") != 2):
        raise UserError(
            f"REPO_URL must be the repository's own address, ending in OWNER/NAME, got {repository!r}"
        )
    hub = hub and re.sub(r"/hub(/home|/login)?$", "", _address("--hub", hub))
    lines = []
    for lesson in lessons():
        link = binder_link(repository, ref, lesson.name)
        lines += [f"## {lesson.stem}", "", f"- Binder: {link}"]
        lines.append(
            f"- Badge: [![Open {lesson.stem} on Binder](https://mybinder.org/badge_logo.svg)]({link})"
        )
        lines += [f"- Hub: {hub_link(hub, repository, ref, lesson.name)}", ""] if hub else [""]
    return "\n".join(lines)
