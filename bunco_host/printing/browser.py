"""The computer's own browser as the PDF maker, where there is no Pango. It runs under the worker."""

import base64
import mimetypes
import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep
from urllib.parse import urljoin

from bunco_host.display.assets import asset_bytes, asset_files
from bunco_host.printing import installed
from bunco_host.printing.processes import NO_WINDOW, leave_bundle
from bunco_host.printing.protocol import ASSET_URL, Job, Printed, split_pages, with_blanks
from bunco_host.printing.scratch import Scratch
from bunco_host.printing.stamps import drawn_once

_FLAGS = (
    *("--headless", "--disable-gpu", "--no-first-run", "--no-default-browser-check", "--noerrdialogs"),
    # The second is the older name of the first.
    *("--no-pdf-header-footer", "--print-to-pdf-no-header"),
    *("--disable-extensions", "--disable-default-apps", "--disable-breakpad", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND",
    # Chrome's search for TVs to cast to can bring up the firewall's question.
    "--disable-features=MediaRouter",
    # Else a new profile asks for the keychain's password, on a Mac or on Linux.
    *("--use-mock-keychain", "--password-store=basic"),
    # Else, on Windows, it may start itself over.
    *("--edge-skip-compat-layer-relaunch", "--do-not-de-elevate"),
)
_HEAD = (
    "<head><meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; base-uri 'none'; "
    "style-src data: 'unsafe-inline'; font-src data:; img-src data:\">"
    "<style>html { -webkit-print-color-adjust: exact; print-color-adjust: exact }</style>"
)
#: One browser's time, before the next is tried.
SECONDS, SECONDS_A_PAGE = 40, 0.5

#: Those that have failed are tried last.
_failed: set[str] = set()


class _Failed(Exception):
    pass


def make(job: Job, scratch: Scratch) -> Printed:
    """With no PDF if no browser can make it, and a warning for each that could not."""
    html, count = self_contained(job), len(split_pages(job)[1]) or 1
    warnings: list[str] = []
    for program in sorted(installed.browsers(), key=_failed.__contains__):
        try:
            return Printed(_print(program, html, count, scratch), warnings, [])
        except (_Failed, OSError) as error:
            _failed.add(program)
            warnings.append(f"{program} made no PDF: {error}")
        finally:
            scratch.clear_browsers()
    return Printed(b"", warnings, [])


def command(program: str, page: Path, pdf: Path, profile: Path) -> list[str]:
    """With a profile of its own, it leaves alone the browser that the host has open."""
    # The sandbox refuses to run as root.
    root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    return [program, *_FLAGS, *root, f"--user-data-dir={profile}", f"--print-to-pdf={pdf}", page.as_uri()]


def self_contained(job: Job) -> str:
    """The whole document with our assets inside it, and forbidden to load or run anything."""
    once = drawn_once()
    html = with_blanks(once(job["html"]), job["blanks"], once).replace("<head>", _HEAD, 1)
    return re.sub(rf'(?<==")({re.escape(ASSET_URL)}[^"]+)', lambda found: _inlined(found[1]), html)


def _inlined(url: str) -> str:
    name = url.removeprefix(ASSET_URL)
    if not (path := asset_files().get(name)):
        return url
    data = asset_bytes(name)
    if path.suffix == ".css":
        css = re.sub(r'(?<=url\(")[^"]+', lambda found: _inlined(urljoin(url, found[0])), data.decode())
        data = css.encode()
    # Python's own table, since the one in Windows' registry can be wrong.
    kind = mimetypes.MimeTypes().guess_type(path.name)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _print(program: str, html: str, count: int, scratch: Scratch) -> bytes:
    with scratch.lock:
        if scratch.cleared:
            raise _Failed("the app has ended")
        folder = scratch.for_browser(program)
        page, pdf, log = folder / "pages.html", folder / "pages.pdf", folder / "log"
        page.write_text(html, "utf-8-sig", "replace")
        with log.open("wb") as output:
            process = subprocess.Popen(
                command(program, page, pdf, folder / "profile"),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=leave_bundle() | scratch.browser_settings(),
                creationflags=NO_WINDOW,
            )
    # Only the file tells when it is done: Edge may return before it is written, and Chrome never return.
    deadline = monotonic() + SECONDS + SECONDS_A_PAGE * count
    try:
        while True:
            ended = process.poll() is not None and not _finished(pdf) and not scratch.browsers()
            if made := _finished(pdf):
                break
            if ended:
                raise _Failed(log.read_text("utf-8", "replace")[-2000:].strip() or "it gave no reason")
            if monotonic() > deadline:
                raise _Failed("it took too long")
            sleep(0.02 if process.returncode is None else 0.2)
    finally:
        scratch.clear_browsers()
        process.kill()
        process.wait()
    # It may have printed a page of its own, saying that ours is blocked.
    if (printed := len(re.findall(rb"/Type\s*/Page\b", made))) not in (0, count):
        raise _Failed(f"it printed {printed} pages of {count}")
    return made


def _finished(pdf: Path) -> bytes:
    with suppress(OSError):
        if (data := pdf.read_bytes()).rstrip().endswith(b"%%EOF"):
            return data
    return b""
