"""Optional tools. A test skips without one, unless BOARDPROOF_REQUIRE_TOOLS=1 makes that a failure."""

import importlib
import importlib.util
import os
import shutil

import pytest


def need_program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or _missing(f"needs {names[0]} on the PATH")


def need_module(name):
    """The imported module. One that is installed but broken always fails the test."""
    if importlib.util.find_spec(name.partition(".")[0]) is None:
        _missing(f"needs the module {name}, from the dev extra")
    return importlib.import_module(name)


def _missing(reason):
    (pytest.fail if os.environ.get("BOARDPROOF_REQUIRE_TOOLS") == "1" else pytest.skip)(reason)
