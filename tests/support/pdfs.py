"""Reading PDFs back."""

from io import BytesIO

import pdfplumber


def pages(pdf):
    return pdfplumber.open(BytesIO(pdf)).pages


def text_of(area):
    """Without spaces, since a long name may be broken anywhere."""
    return squeezed("".join(letter["text"] for letter in area.chars))


def squeezed(text):
    return "".join(text.split())


def sheets(pdf):
    """Each score sheet's quarter of its page, or its half in large print."""
    found = []
    for page in pages(pdf):
        width, height = page.width / 2, page.height / (1 if page.width > page.height else 2)
        corners = [(x, y) for y in (0, height)[: round(page.height / height)] for x in (0, width)]
        found += [page.crop((x, y, x + width, y + height), strict=False) for x, y in corners]
    return [area for area in found if area.chars]


def is_star(curve):
    """A star is the only shape with ten straight sides."""
    return "".join(step[0] for step in curve["path"]).rstrip("h") in ("m" + "l" * 9, "m" + "l" * 10)


def stars(area):
    """A browser draws a star's outline apart from its inside."""
    return sum(is_star(curve) for curve in area.curves if curve["fill"])
