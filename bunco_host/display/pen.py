"""The strokes that the pictures in templates/art/ are drawn with.

Colors are attributes and nothing is see-through, so that WeasyPrint, an old browser and a printer agree.
"""

from markupsafe import Markup


def shape(path: str, color: str, outline: str = "", width: float = 2) -> Markup:
    edge = Markup(' stroke="{}" stroke-width="{:g}"').format(outline, width) if outline else ""
    return Markup('<path d="{}" fill="{}"{}/>').format(path, color, edge)


def line(path: str, color: str, width: float = 3) -> Markup:
    return shape(path, "none", color, width)


def dots(color: str, radius: float, *centers: float, outline: str = "") -> Markup:
    """`centers` are x, y, x, y and so on. They are one path, which is quicker to print than many."""
    # Curves, since a browser turns each arc into dozens of them.
    r, k, rest = (f"{length:.3g}" for length in (radius, radius * 0.552, radius * 0.448))
    ring = f"c0-{k} {rest}-{r} {r}-{r}s{r} {rest} {r} {r} -{rest} {r}-{r} {r} -{r}-{rest}-{r}-{r}z"
    rounds = (
        f"M{round(x - radius, 2):g} {round(y, 2):g}{ring}"
        for x, y in zip(centers[::2], centers[1::2], strict=True)
    )
    return shape("".join(rounds), color, outline)


def put(motif: str, x: float, y: float, size: float = 100, turn: float = 0, flip: bool = False) -> Markup:
    """A motif is drawn around the origin, 100 across."""
    scale = round(size / 100, 4)
    move = f"translate({x:.2f} {y:.2f}) rotate({turn:g}) scale({-scale if flip else scale:g} {scale:g})"
    return Markup('<g transform="{}">{}</g>').format(move, motif)


def both(half: str) -> Markup:
    """With its mirror image."""
    return half + put(half, 0, 0, flip=True)


def around(petal: str, count: int) -> Markup:
    return Markup().join(put(petal, 0, 0, turn=360 * index / count) for index in range(count))
