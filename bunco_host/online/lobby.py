"""The pages outside every club: starting one, and being refused."""

import re

from flask import Blueprint, Flask, abort, jsonify, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, NotFound

from bunco_host.display.templating import equip
from bunco_host.folders import TEMPLATES
from bunco_host.online.service import service
from bunco_host.rules.errors import HostError, Invalid
from bunco_host.web import assets
from bunco_host.web.access import from_script
from bunco_host.web.api.requests import body
from bunco_host.web.errors import status_of
from bunco_host.web.forms import new_key, sent_key

#: Where the front puts its reason for not handing a request to a club.
REFUSAL = "bunco_host.online.refusal"
_MAX_REQUEST_BYTES = 4096
_API = re.compile("(/c/[^/]+)?/api/")

# Named as a club's home is, so that the templates' way home leads here.
routes = Blueprint("home", __name__)


class NothingHere(NotFound):
    """The address is a club's, and there is no such club."""


def make_app() -> Flask:
    app = Flask(__name__, template_folder=TEMPLATES, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _MAX_REQUEST_BYTES
    equip(app.jinja_env)
    assets.install(app)
    app.register_blueprint(routes)
    return app


@routes.before_app_request
def _refuse() -> None:
    if refusal := request.environ.get(REFUSAL):
        raise refusal
    # There is no cookie to check a token against. Another site's form could use up a visitor's turns.
    if request.method == "POST" and request.headers.get("Sec-Fetch-Site") == "cross-site":
        abort(403, "That was sent from another site. Start from Bunco Host’s own page.")


@routes.get("/")
def show() -> str:
    return _first_page()


@routes.post("/start")
def start() -> ResponseReturnValue:
    try:
        started = service().starter.start(
            request.remote_addr or "", request.form.get("invite", ""), sent_key()
        )
    except HTTPException as refusal:
        return _first_page(refusal.description or ""), refusal.code or 500
    return redirect(f"{started.link}?next=/nights/new", 303)


@routes.post("/api/clubs")
def start_for_a_program() -> ResponseReturnValue:
    invite = body("invite").get("invite")
    if not isinstance(invite, str | None):
        raise Invalid("Give “invite” as text.")
    return service().starter.start(request.remote_addr or "", invite or "")._asdict(), 201


@routes.get("/health")
def health() -> ResponseReturnValue:
    if service().clubs.has_room():
        return {"status": "ok"}
    return {"status": "The data folder is missing, or its disk is nearly full."}, 503


def _first_page(problem: str = "") -> str:
    needs_invite = bool(service().settings.invite_code)
    return render_template("online/lobby.html", key=new_key(), needs_invite=needs_invite, problem=problem)


@routes.app_errorhandler(HostError)
def _host_error(error: HostError) -> ResponseReturnValue:
    return make_response(_answer(error.message), status_of(error))


@routes.app_errorhandler(HTTPException)
def _http_error(error: HTTPException) -> ResponseReturnValue:
    sentences = {
        404: "There is nothing at this address. If it is a link, check that you have all of it.",
        405: "This address does not take that kind of request.",
        413: "That is too large.",
        500: "Something went wrong in Bunco Host. Try again.",
    }
    status, said = error.code or 500, error.description or ""
    response = make_response(_answer(said if isinstance(error, NothingHere) else sentences.get(status, said)))
    response.status_code = status
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _answer(sentence: str) -> ResponseReturnValue:
    if _API.match(request.path) or from_script():
        return jsonify(error=sentence)
    return render_template("online/refused.html", sentence=sentence)
