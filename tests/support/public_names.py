"""The Python names that a release promises to programs, as a listing that later code is held to.

To list a release: `PYTHONPATH=ITS_CHECKOUT python tests/support/public_names.py > public-names.txt`.
Under each module, a line is one call, with `=...` for a default, or several names that are not called.
"""

import ast
import inspect
import pkgutil
import re
import textwrap
from enum import Enum
from importlib import import_module
from typing import TypeVar

_INTERNAL = re.compile(r"\b(\w+Row|Session|OpenNight)\b")


def write():
    sections = {module.__name__: _rules(module) for module in _modules("bunco_host.rules")}
    sections |= {module.__name__: _hosting(module) for module in _modules("bunco_host.hosting")}
    sections["bunco_host.app"] = [_call("create_app", import_module("bunco_host.app").create_app)]
    return "\n".join(_section(module, entries) for module, entries in sections.items() if entries)


def read(listing):
    """Each module's names, with a signature for those that are called."""
    modules = {}
    for section in listing.split("\n\n"):
        module, *lines = section.splitlines()
        names = modules[module] = {}
        for line in lines:
            if call := re.fullmatch(r" +(\S+?)\((.*)\)", line):
                names[call[1]] = inspect.signature(eval(f"lambda {call[2]}: None"))
            else:
                names |= dict.fromkeys(line.split())
    return modules


def _modules(package):
    found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    return [import_module(module.name) for module in found]


def _rules(module):
    entries = []
    for name, value in _defined(module):
        is_class = inspect.isclass(value)
        called = inspect.isfunction(value) or (is_class and not issubclass(value, Enum))
        entries.append(_call(name, value) if called else name)
        for member, each in _defined(value) if is_class else ():
            entries.append(_call(f"{name}.{member}", each) if is_method(each) else f"{name}.{member}")
    return entries


def _hosting(module):
    entries = []
    for name, value in _defined(module):
        if inspect.isfunction(value):
            parameters = inspect.signature(value).parameters
            if list(parameters)[:1] == ["db"] and not _INTERNAL.search(str(parameters)):
                entries.append(_call(name, value))
        elif not _INTERNAL.search(name):
            entries.append(name)
    return entries


def is_method(value):
    return inspect.isfunction(value) or inspect.ismethod(value)


def _defined(owner):
    """From its source, since nothing else tells a constant from an import."""
    body = ast.parse(inspect.getsource(owner)).body
    for statement in body[0].body if inspect.isclass(owner) else body:
        match statement:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.AnnAssign(ast.Name(name)):
                names = [name]
            case ast.Assign(targets):
                names = [node.id for each in targets for node in ast.walk(each) if isinstance(node, ast.Name)]
            case _:
                names = []
        for name in names:
            value = getattr(owner, name, None)
            if (not name.startswith("_") or name == "__getitem__") and not isinstance(value, TypeVar):
                yield name, value


def _call(name, function):
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in inspect.signature(function).parameters.values()
    ]
    return name + str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def _section(module, entries):
    names = textwrap.wrap(" ".join(entry for entry in entries if "(" not in entry), 106)
    return "\n    ".join([module, *names, *(entry for entry in entries if "(" in entry)]) + "\n"


if __name__ == "__main__":
    print(write(), end="")
