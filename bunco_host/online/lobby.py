"""The pages outside every club: starting one, and being refused."""

import re

from flask import (
    Blueprint,
    Flask,
    Response,
    abort,
    jsonify,
    make_response,
    redirect,
    render_template,
    request,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, NotFound

from bunco_host.display.templating import equip
from bunco_host.folders import TEMPLATES
from bunco_host.online import been_here, either_side
from bunco_host.online.service import service
from bunco_host.rules.errors import HostError, Invalid
from bunco_host.web import assets
from bunco_host.web.access import from_script
from bunco_host.web.api.requests import body
from bunco_host.web.cookie import COOKIE_NAME
from bunco_host.web.errors import status_of
from bunco_host.web.forms import new_key, sent_key

#: Where the front puts its reason for not handing a request to a club.
REFUSAL = "bunco_host.online.refusal"
_MAX_REQUEST_BYTES = 4096
_API = re.compile("(/c/[^/]+)?/api/")
_DELETING = re.compile("/c/([^/]+)/link/delete")
_SENTENCES = {
    404: "There is nothing at this address. If it is a link, check that you have all of it.",
    405: "This address does not take that kind of request.",
    413: "That is too large.",
    500: "Something went wrong in Bunco Host. Try again.",
}

# Named as a club's home is, so that the templates' way home leads here.
routes = Blueprint("home", __name__)


class NothingHere(NotFound):
    """The address is a club's, and there is no such club."""


def make_app() -> Flask:
    app = Flask(__name__, template_folder=TEMPLATES, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _MAX_REQUEST_BYTES
    equip(app.jinja_env)
    assets.install(app)
    app.add_template_global(lambda: True, "online")
    app.register_blueprint(routes)
    app.register_blueprint(either_side.routes)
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
    except HostError as refusal:
        return _first_page(refusal.message), status_of(refusal)
    return redirect(f"{started.link}?next=/nights/new", 303)


@routes.post("/api/clubs")
def start_for_a_program() -> ResponseReturnValue:
    invite = body("invite").get("invite")
    if not isinstance(invite, str | None):
        raise Invalid("Give “invite” as text.")
    return service().starter.start(request.remote_addr or "", invite or "")._asdict(), 201


@routes.get("/tv")
def tv() -> ResponseReturnValue:
    """It is the laptop's address, and the part that people remember."""
    sentence = "Each party has its own. The host finds it in her night, under More, then Phones and the TV."
    return render_template(
        "online/turned_away.html", title="The TV’s address is longer", sentence=sentence
    ), 404


@routes.get("/health")
def health() -> ResponseReturnValue:
    if service().clubs.has_room():
        return {"status": "ok"}
    return {"status": "The data folder is missing, or its disk is nearly full."}, 503


def _first_page(problem: str = "") -> str:
    return render_template(
        "online/lobby.html",
        key=new_key(),
        needs_invite=bool(service().settings.invite_code),
        been_to=[f"/c/{club_id}/" for club_id in been_here.clubs()],
        problem=problem,
    )


@routes.app_errorhandler(HostError)
def _host_error(error: HostError) -> Response:
    return _answer(error.message, status_of(error))


@routes.app_errorhandler(HTTPException)
def _http_error(error: HTTPException) -> Response:
    status, said = error.code or 500, error.description or ""
    if not isinstance(error, NothingHere):
        said = _SENTENCES.get(status, said)
    elif deleted := _DELETING.fullmatch(request.path):
        return _farewell(deleted[1])
    elif from_script():
        # The page that is asking had the right address.
        said = "Everything at this link has been deleted."
    response = _answer(said, status)
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _farewell(club_id: str) -> Response:
    """The browser lets go of all that it kept for a club that is gone."""
    root = f"/c/{club_id}"
    response = make_response(render_template("online/deleted.html", forget=f"{root}/"), 404)
    response.delete_cookie(COOKIE_NAME, root, secure=service().settings.secure)
    been_here.forget(response, club_id)
    return response


def _answer(sentence: str, status: int) -> Response:
    if _API.match(request.path) or from_script():
        return make_response(jsonify(error=sentence), status)
    return make_response(render_template("online/refused.html", sentence=sentence, status=status), status)
