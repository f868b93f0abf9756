"""The one press that all the clubs share."""

from bunco_host.online import limits
from bunco_host.printing.line import LineRules
from bunco_host.printing.press import Press, server_press
from bunco_host.printing.processes import meekly, worker_command

LINE_RULES = LineRules(
    at_once=limits.PDF_WORKERS,
    big=limits.BIG_PDF,
    most=limits.PDFS,
    most_big=limits.BIG_PDFS,
    most_a_club=limits.PDFS_A_CLUB,
    most_big_a_club=limits.BIG_PDFS_A_CLUB,
    wait_seconds=limits.PDF_SECONDS,
)


def shared_press() -> Press:
    """It never falls back on a browser, whose memory nothing bounds."""
    return server_press(
        at_once=limits.PDF_WORKERS,
        seconds=limits.PDF_SECONDS,
        command=meekly(worker_command()),
        makers=["weasyprint"],
    )
