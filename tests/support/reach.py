"""Which `hosting` functions the routes can call, and which of them have done their work for a request."""

import ast
import inspect
import pkgutil
from functools import wraps
from importlib import import_module

from flask import has_request_context

import bunco_host.web
from bunco_host.files import bunco_file

WEB = [
    import_module(found.name) for found in pkgutil.walk_packages(bunco_host.web.__path__, "bunco_host.web.")
]
API = [module for module in WEB if module.__name__.startswith("bunco_host.web.api")]
#: The screens import through `bunco_file`.
SCREENS = [*(module for module in WEB if module not in API), bunco_file]


class Reach:
    """Watches each function that takes the database and that one of these modules names.

    Readers are watched as well as writers, so that nobody has to keep a list of which is which.
    """

    def __init__(self, modules, monkeypatch):
        self.unreached = set()
        for holder, name, function in {found for module in modules for found in _named_in(module)}:
            monkeypatch.setattr(holder, name, self._watched(function))
        assert self.unreached

    def _watched(self, function):
        self.unreached.add(name := f"{function.__module__}.{function.__name__}")

        @wraps(function)
        def watched(*args, **kwargs):
            answer = function(*args, **kwargs)
            # A refusal does not count: junk tests the most when the rest of the request is good.
            if has_request_context():
                self.unreached.discard(name)
            return answer

        return watched


def _named_in(module):
    """Each as `name` or as `holder.name`."""
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        match node:
            case ast.Name(name):
                holder = module
            case ast.Attribute(ast.Name(owner), name) if inspect.ismodule(vars(module).get(owner)):
                holder = vars(module)[owner]
            case _:
                continue
        function = getattr(holder, name, None)
        is_hosting = inspect.isfunction(function) and function.__module__.startswith("bunco_host.hosting")
        if is_hosting and "db" in inspect.signature(function).parameters:
            yield holder, name, function
