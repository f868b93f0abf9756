"""Home: back into tonight, plan a night, try a demo, past nights."""

from flask import render_template

from bunco_host.hosting.night import Night
from bunco_host.hosting.outlook import outlooks
from bunco_host.hosting.reading import all_nights
from bunco_host.values.call import call_of
from bunco_host.web.access import Audience, Routes
from bunco_host.web.forms import new_key
from bunco_host.web.screens.draft_form import start_afresh
from bunco_host.web.site import db
from bunco_host.web.whereabouts import online, today

routes = Routes("home", Audience.HOST)
routes.add_app_template_global(online)


@routes.get("/")
def show() -> str:
    start_afresh()
    nights = all_nights(db())
    unfinished = (item for item in nights if not (item[0].finished or item[0].demo or item[0].added_later))
    tonight = min(unfinished, key=lambda item: _urgency(item[0]), default=None)
    others = [item for item in nights if item is not tonight]
    return render_template(
        "home.html",
        tonight=tonight,
        rolling_for=_rolling_for(tonight[0]) if tonight else 6,
        others=others,
        outlooks=outlooks(db(), today()),
        key=new_key(),
    )


def _rolling_for(night: Night) -> int:
    call = call_of(night, started=True)
    return night.rules.key(call.number if call else night.round_number)


def _urgency(night: Night) -> tuple[int, bool]:
    """The nearest to today. One still going after midnight is today's."""
    days = abs((night.date - today()).days)
    return max(days - night.playing, 0), night.planning
