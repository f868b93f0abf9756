"""The yardstick online: a bare database for each party, with the threads and turns that our saves have."""

import sys
from pathlib import Path

from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from bunco_host.online import limits
from bunco_host.serving.lanes import quick_lane
from bunco_host.serving.online import _SWITCH_SECONDS
from bunco_host.serving.terms import Place, Terms
from tests.benchmarks.bare import bare_app, serve

if __name__ == "__main__":
    apps = {}
    for party in range(int(sys.argv[1])):
        (folder := Path(sys.argv[-1], str(party))).mkdir(parents=True)
        apps[f"/{party}"] = bare_app(folder)
    sys.setswitchinterval(_SWITCH_SECONDS)
    terms = Terms(lambda method, path: Place(quick_lane(method), path.split("/")[1]), limits.CONNECTIONS)
    serve(DispatcherMiddleware(NotFound(), apps), terms)
