"""The only files that a page or a PDF may load: our static files and fonts."""

from functools import cache
from pathlib import Path

import fontpkg

from bunco_host.display.plain_zero import with_plain_zero
from bunco_host.folders import STATIC

TEXT, BOLD, DISPLAY = "fonts/text.ttf", "fonts/bold.ttf", "fonts/display.ttf"


@cache
def asset_files() -> dict[str, Path]:
    """Where each comes from. `asset_bytes` gives what is sent."""
    files = {
        path.relative_to(STATIC).as_posix(): path for path in sorted(STATIC.rglob("*")) if path.is_file()
    }
    return files | {
        TEXT: fontpkg.path("Atkinson Hyperlegible"),
        BOLD: fontpkg.path("Atkinson Hyperlegible", weight=700),
        DISPLAY: fontpkg.path("Fraunces", weight=700),
    }


def asset_bytes(name: str) -> bytes:
    path = asset_files()[name]
    return with_plain_zero(path) if name in (TEXT, BOLD) else path.read_bytes()
