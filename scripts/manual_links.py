"""A MkDocs hook that lets the manual link to files outside docs/.

A link such as `../../examples/nim.rules` works as it stands in the repository. For the site, each
file that is linked in this way is brought in under `project/`, and the link is pointed at it.
"""

import posixpath
import re
from pathlib import Path

from mkdocs.structure.files import File

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
#: Code is matched first, so that nothing inside it is taken for a link.
CODE_OR_LINK = re.compile(r"```.*?```|`[^`]*`|\]\((?!\w+:)(?P<target>[^)#\s]+)", re.DOTALL)
DOWNLOADS = {".ipynb", ".png", ".pdf"}


def address(path):
    """Where a file of the repository is, among the site's sources."""
    if path.is_relative_to(DOCS):
        return path.relative_to(DOCS).as_posix()
    ending = "" if path.suffix in {".md", *DOWNLOADS} else ".md"
    return f"project/{path.relative_to(ROOT).as_posix()}{ending}"


def relinked(page, linked):
    """The text of a page with its links as the site needs them. Their files go into `linked`."""

    def relink(match):
        if not match["target"]:
            return match[0]
        target = (page.parent / match["target"]).resolve()
        if not target.is_file():
            return match[0]  # MkDocs reports it
        linked.append(target)
        return "](" + posixpath.relpath(address(target), posixpath.dirname(address(page)) or ".")

    return CODE_OR_LINK.sub(relink, page.read_text("utf-8"))


def content(path, linked):
    if path.suffix == ".md":
        return relinked(path, linked)
    if path.suffix in DOWNLOADS:
        return path.read_bytes()
    return f"# {path.relative_to(ROOT).as_posix()}\n\n````text\n{path.read_text('utf-8')}\n````\n"


def on_files(files, config):
    linked = []
    for page in files.documentation_pages():
        page.content_string = relinked(DOCS / page.src_uri, linked)
    while linked:
        path = linked.pop()
        if files.get_file_from_path(address(path)) is None:
            files.append(File.generated(config, address(path), content=content(path, linked)))
    return files
