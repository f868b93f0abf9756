"""The scorebook: players by rounds."""

from flask import render_template, request

from bunco_host.hosting.scorebook import scorebook
from bunco_host.web.access import night_routes
from bunco_host.web.site import db

routes = night_routes("scorebook")


@routes.get("/scorebook")
def show(night_id: int) -> str:
    """One set at a time, which keeps every cell big enough to tap."""
    book = scorebook(db(), night_id)
    rules, played = book.night.rules, [round_.number for round_ in book.counted if round_.has_results]
    latest = rules.set_of(max(played, default=1))
    shown = min(max(request.args.get("set", latest, type=int), 1), rules.sets)
    numbers = [number for number in range(1, rules.rounds + 1) if rules.set_of(number) == shown]
    return render_template("scorebook.html", night=book.night, book=book, shown=shown, numbers=numbers)
