"""The scorebook: players by rounds."""

from flask import render_template, request

from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.typed_totals import asked_for
from bunco_host.rules.wording import standings_columns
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
    last, columns = rules.rounds, standings_columns(rules)
    if rules.on_paper:
        last = max((r.number for r in book.counted if r.has_entries), default=0)
        shown, columns = min(shown, rules.set_of(last)), asked_for(rules)
    numbers = [number for number in range(1, last + 1) if rules.set_of(number) == shown]
    context = {"shown": shown, "sets": rules.set_of(last), "numbers": numbers, "columns": columns}
    return render_template("scorebook.html", night=book.night, book=book, **context)
