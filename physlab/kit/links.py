"""GitHub Pages, Binder and nbgitpuller links for a copy of the course."""

import re
import subprocess
import sys
from urllib.parse import quote, urlencode, urlsplit

from .course import UserError, lessons

_FLAT_HOSTS = {
    "github.com",
    "bitbucket.org",
    "codeberg.org",
    "gitea.com",
    "git.sr.ht",
}  # OWNER/NAME and no more
_PAGES = re.compile(
    r"/(?:-|tree|blob|src|browse|commits?|branches|tags|releases|raw)(?:/.*)?$|/[^/]*\.ipynb$"
)
_LOOKS_FIXED = re.compile(r"HEAD|(?:refs/)?tags/.*|[0-9a-f]{7,40}|(?:v|release[-_/]?)?\d+(?:\.\d+)+\S*|v\d+")


def _address(name: str, text: str) -> str:
    """A plain web address with no slash at its end."""
    if ssh := re.fullmatch(r"git@([\w.-]+):(.+)", text):
        text = f"https://{ssh[1]}/{ssh[2]}"
    if "@" in text.partition("//")[2].partition("/")[0] or "@" in text and "//" not in text:
        raise UserError(f"{name} must not hold a user name or password, since every student gets the link")
    if not re.fullmatch(r"https?://[\w.-]+(:\d+)?(/[\w.~%+@/-]*)?", text):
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


def pages_link(repository: str, lesson: str) -> str:
    """Where .github/workflows/site.yml publishes it, or "" for a copy that is not on GitHub."""
    address = urlsplit(repository)
    if address.netloc.lower().removeprefix("www.") != "github.com":
        return ""
    owner, name = address.path.strip("/").removesuffix(".git").split("/")
    host = f"{owner.lower()}.github.io"
    return f"https://{host}{'' if name.lower() == host else f'/{name}'}/notebooks/index.html?path={quote(lesson)}"


def hub_link(hub: str, repository: str, ref: str | None, lesson: str) -> str:
    folder = repository.rpartition("/")[2].removesuffix(".git")
    query = {"repo": repository, "targetPath": folder, "urlpath": f"lab/tree/{folder}/notebooks/{lesson}"}
    return f"{hub}/hub/user-redirect/git-pull?{urlencode(query | ({'branch': ref} if ref else {}))}"


def _repository(text: str) -> str:
    repository = _address("REPO_URL", text)
    address = urlsplit(repository)
    host, parts = address.netloc.lower().removeprefix("www."), address.path.split("/")[1:]
    least = 2 if host in {*_FLAT_HOSTS, "gitlab.com"} else 1
    is_a_page = _PAGES.search(address.path, len("/".join(["", *parts[:2]]))) or address.path.endswith(
        ".ipynb"
    )
    if is_a_page or len(parts) < least or (host in _FLAT_HOSTS and len(parts) > 2) or host == "mybinder.org":
        raise UserError(
            f"REPO_URL must be the address that git clones, ending in OWNER/NAME, "
            f"and not a page of it; got {repository!r}"
        )
    return repository


def _hub(text: str) -> str:
    """The hub's own address, from that of any of its pages."""
    address = urlsplit(_address("--hub", text))
    path = re.sub(r"/(?:hub|user|user-redirect)(?:/.*)?$", "", address.path)
    if path == address.path and re.search(r"/lab(?:/(?:tree|workspaces)\b.*)?$|\.ipynb$", path):
        raise UserError(f"--hub must be a JupyterHub's address, and {text!r} is a page of JupyterLab")
    return address._replace(path=path).geturl()


def _branch(ref: str) -> str:
    """nbgitpuller follows only a branch. A clone knows which names are tags; elsewhere we go by their look."""
    try:
        known = subprocess.run(["git", "show-ref", "--", ref], capture_output=True, text=True).stdout
    except OSError:
        known = ""
    is_branch = ref != "HEAD" and (
        ref.startswith("refs/heads/") or re.search(" refs/(heads|remotes)/", known)
    )
    if not is_branch and (" refs/tags/" in known or _LOOKS_FIXED.fullmatch(ref)):
        raise UserError(
            f"with --hub, --ref must be a branch, since nbgitpuller cannot follow a tag, a commit or HEAD. "
            f"If {ref!r} is a branch, write it as refs/heads/NAME"
        )
    if not is_branch:
        print(
            f"physlab: the hub links will work only if {ref!r} is a branch, and not a tag.", file=sys.stderr
        )
    return ref.removeprefix("refs/heads/")


def link_list(repository: str, hub: str | None, ref: str | None) -> str:
    """Markdown with each lesson's links."""
    repository, hub = _repository(repository), hub and _hub(hub)
    ref = _branch(ref) if hub and ref else ref
    lines = []
    for lesson in lessons():
        link = binder_link(repository, ref, lesson.name)
        lines += [f"## {lesson.stem}", ""]
        lines += [f"- Site: {site}"] if (site := pages_link(repository, lesson.name)) else []
        lines.append(f"- Binder: {link}")
        lines.append(
            f"- Badge: [![Open {lesson.stem} on Binder](https://mybinder.org/badge_logo.svg)]({link})"
        )
        lines += [f"- Hub: {hub_link(hub, repository, ref, lesson.name)}", ""] if hub else [""]
    return "\n".join(lines)
