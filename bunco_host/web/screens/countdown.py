"""The bar that counts down to the move, which the host and every table can press."""

from flask import abort, request
from werkzeug import Response

from bunco_host.hosting import pacing
from bunco_host.web.access import from_script
from bunco_host.web.forms import UNEXPECTED
from bunco_host.web.site import db


def keep_pace(night_id: int, number: int, back: Response) -> Response:
    acts = {"stop": pacing.hold, "carry-on": pacing.carry_on, "due": pacing.move_if_due}
    act = acts.get(request.form.get("act", "")) or abort(400, UNEXPECTED)
    act(db(), night_id, number)
    return Response(status=204) if from_script() else back
