"""Going back on a step of the night."""

from bunco_host.hosting import moving
from bunco_host.web.api.routes import ROUND, get_night, routes
from bunco_host.web.api.shapes import Json
from bunco_host.web.site import db


@routes.post(f"{ROUND}/undo-start")
def undo_start(night_id: int, round_number: int) -> Json:
    moving.undo_start(db(), night_id, round_number)
    return get_night(night_id)
