"""The only files that a page or a PDF may load: our static files and fonts."""

from functools import cache
from pathlib import Path

import fontpkg

from bunco_host.folders import STATIC

TEXT, BOLD, DISPLAY = "fonts/text.ttf", "fonts/bold.ttf", "fonts/display.ttf"


@cache
def asset_files() -> dict[str, Path]:
    files = {
        path.relative_to(STATIC).as_posix(): path for path in sorted(STATIC.rglob("*")) if path.is_file()
    }
    return files | {
        TEXT: fontpkg.path("Atkinson Hyperlegible"),
        BOLD: fontpkg.path("Atkinson Hyperlegible", weight=700),
        DISPLAY: fontpkg.path("Fraunces", weight=700),
    }
