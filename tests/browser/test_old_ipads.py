"""Chromium cannot play an old iPad, so the source is searched for what Safari 12.2 lacks."""

import re

from bunco_host.folders import STATIC, TEMPLATES


def offending(folder, pattern, forbidden):
    files = list(folder.rglob(pattern))
    assert files
    sources = {
        path.name: re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.DOTALL) for path in files
    }
    return {name: found for name, source in sources.items() if (found := re.findall(forbidden, source))}


def test_scripts():
    newer = r"\?\.|\?\?|\|\|=|&&=|requestSubmit|replaceAll|replaceChildren"
    newer += r"|randomUUID|allSettled|\.at\(|structuredClone"
    newer += r"|scrollIntoView\(\{|preventScroll|\.submitter"
    assert offending(STATIC, "*.js", newer) == {}


def test_styles():
    assert offending(STATIC, "*.css", r":has\(|:is\(|clamp\(|\binset:|aspect-ratio|[ {;]gap:|dvh") == {}


def test_markup():
    assert offending(TEMPLATES, "*.html", r"<dialog|popover") == {}
