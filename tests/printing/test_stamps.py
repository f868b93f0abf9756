from contextlib import closing

import pytest
from PIL import ImageChops

from bunco_host.hosting.scorebook import book_and_round
from bunco_host.printing.documents import Printout
from bunco_host.printing.press import Press, job_for
from bunco_host.printing.protocol import with_blanks
from tests.support.pdfs import pages

#: These need more of a PDF than today's themes do.
SHADED = (
    '<div class="at" style="left:9mm;top:9mm;width:40mm;height:20mm;opacity:.8;'
    'background:linear-gradient(black,transparent)"></div>'
)


@pytest.mark.parametrize(("name", "stationery"), [("kit", {}), ("results", {"per_page": 2, "paper": "a4"})])
def test_stamped_pages_look_like_pages_laid_out_in_full(party, name, stationery):
    night = party(["<!--stamp-->", "<!--blank 9-->", '<div class="page">'], sets=1).play(2).finish()
    book, first = night.do(book_and_round, 1)
    job = job_for(Printout(book, first, book.night.stationery.changed(stationery), "/t/{}".format), name)
    job["blanks"][0] += SHADED
    in_full = with_blanks(job["html"], job["blanks"]).replace("stamp-->", "-->").replace(" data-column", "")
    with closing(Press(idle_seconds=600, makers=["weasyprint"])) as press:
        stamped, plain = (press.make(each).pdf for each in (job, {"html": in_full, "blanks": []}))
    assert [bool(page.page_obj.resources["XObject"]) for page in (pages(stamped)[0], pages(plain)[0])] == [
        True,
        False,
    ]
    for both in zip(pages(stamped), pages(plain), strict=True):
        difference = ImageChops.difference(*(page.to_image(antialias=True).original for page in both))
        # Rounding may move an edge by a pixel here and there.
        assert sum(difference.convert("L").histogram()[96:]) < 20
