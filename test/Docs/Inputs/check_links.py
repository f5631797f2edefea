"""Checks what the Markdown pages of a tree refer to: check_links.py ROOT

A word in backquotes is taken for a path if it has a slash and begins with a folder of the tree or
of the backend. One that begins with `stackvm-` must occur in the sources, and so must the
C++ that a page on the internals quotes.
"""

import re
import sys
from pathlib import Path

ROOT = Path(sys.argv[1]).resolve()
BACKEND = ROOT / "lib" / "Target" / "StackVM"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
# What the build makes, and the folders of installed trees.
NOT_IN_THE_TREE = re.compile(r"build/|lib/(?!Target/StackVM)")
SOURCES = "\n".join(
    f"{file.name}\n{file.read_text(encoding='utf-8', errors='replace')}"
    for folder in ("lib", "tools", "cmake")
    for file in (ROOT / folder).rglob("*")
    if file.is_file()
)
# The build makes the names of the small tools from a list.
for tools in re.findall(r"foreach\(tool (.*)\)", SOURCES):
    SOURCES += "".join(f" stackvm-{tool}" for tool in tools.split())


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    """Return the anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Yield each relative link as it is written, the file that it names, and its anchor."""
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        yield link, (page.parent / name).resolve() if name else page, anchor


def is_missing(path):
    first = path.partition("/")[0]
    bases = [base for base in (ROOT, BACKEND) if (base / first).is_dir()]
    return bases and not NOT_IN_THE_TREE.match(path) and not any(any(b.glob(path)) for b in bases)


def stale_excerpts(page):
    for code in re.findall(r"^ *```cpp\n(.*?)^ *```", page.read_text("utf-8"), re.M | re.S):
        if not re.search(r"\s+".join(map(re.escape, code.split())), SOURCES):
            yield f"no such code: {code.strip().splitlines()[0]}"


def mistakes(page):
    if page.parent.name == "internals":
        yield from stale_excerpts(page)
    for link, target, anchor in links(page):
        if not target.exists():
            yield f"no such file: {link}"
        elif anchor and anchor not in anchors(target):
            yield f"no such heading: {link}"
    # The changelog also names what is gone.
    if page.name == "CHANGELOG.md":
        return
    for word in " ".join(re.findall(r"`([^`]+)`", prose(page))).split():
        if re.fullmatch(r"\w+(/[\w.*+-]+)+/?", word) and is_missing(word.rstrip("/")):
            yield f"no such path: {word}"
        elif (name := re.fullmatch(r"-?(stackvm-[a-z-]+)(=.*)?", word)) and name[1] not in SOURCES:
            yield f"no such pass, command or option: {word}"


found = [f"{page.relative_to(ROOT)}: {mistake}" for page in PAGES for mistake in mistakes(page)]
listed = {target for _, target, _ in links(ROOT / "README.md")}
found += [
    f"README.md: does not list {page.relative_to(ROOT)}"
    for page in PAGES
    if page.parent != ROOT and page not in listed
]
print("\n".join(found))
sys.exit(bool(found))
