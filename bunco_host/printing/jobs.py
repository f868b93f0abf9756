"""What the press is given to print."""

import threading
from collections.abc import Iterable

from markupsafe import Markup

from bunco_host.printing.protocol import ASSET_URL, BLANK, Job
from bunco_host.printing.typesetter import Typesetter

_SPECIMEN = Markup(
    '<head><link rel="stylesheet" href="{0}css/fonts.css">'
    '<link rel="stylesheet" href="{0}css/paper.css"></head>'
    '<main><div class="page"><p class="fit">{1}</p><p class="fit bold">A</p><p class="fit display">A</p>'
    '<svg><circle r="1"/></svg></div></main>'
)
#: Setting pages out is pure Python, so more at once would be no sooner done, and would crowd out the saves.
_setting_out = threading.BoundedSemaphore(2)


def job_for(printout: Typesetter, name: str) -> Job:
    with _setting_out:
        return _set_out(printout, name)


def _set_out(printout: Typesetter, name: str) -> Job:
    pages = list(printout.pages(name))
    blanks = dict.fromkeys(page.blank for page in pages if page.blank)
    marks = {blank: Markup(BLANK.format(number)) for number, blank in enumerate(blanks)}
    pages = [page._replace(blank=marks.get(page.blank, page.blank)) for page in pages]
    return Job(html=printout.html(name, pages, lambda asset: ASSET_URL + asset), blanks=list(blanks))


def specimen(letters: Iterable[str]) -> Job:
    """A page of no night's, with these letters on it and a little of each font."""
    return Job(html=str(_SPECIMEN.format(ASSET_URL, " ".join(sorted(letters)))), blanks=[])
