"""Code that a browser cannot run keeps its built result, unless a widget needs it."""

import json

import pytest

from tests.books import cell, small_book
from witless import WitlessError
from witless_widgets.site.bake.baking import bake_all
from witless_widgets.site.ship.assets import node_modules
from witless_widgets.site.source import wheels
from witless_widgets.site.source.project import Project

WIDGET = """from witless_widgets import explore
def roll(n=1):
    lock = n
    return lock * sides
explore(roll)"""


def baked(folder, *cells):
    return bake_all(Project.find(start=small_book(folder, {"index": "# T\n" + "".join(map(cell, cells))})))[
        "index"
    ]


@pytest.mark.parametrize(
    ("source", "left"),
    [
        ("%%bash\necho torch", None),
        ("!echo torch", None),
        (
            "import threading, math\nlock = threading.Lock()\nsides = 8\nprint(lock and 'torch')",
            "import math\nsides = 8",
        ),
        ("%matplotlib inline\nimport yaml\ndef f():\n    return yaml.dump('torch')\nf()", "pass"),
    ],
)
def test_what_no_widget_needs_is_cut_out_and_keeps_its_result(tmp_path, source, left):
    chapter = baked(tmp_path, "sides = 6", source, WIDGET)
    assert "torch" in chapter.outputs[1]
    assert [(each["source"], each["checksum"]) for each in chapter.cells[1:-1]] == [(left, None)] * bool(left)
    assert not {"yaml", "threading"} & {*chapter.libraries}


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (
            ["import socket\nsides = socket.AF_INET", WIDGET],
            "line 4: A widget needs socket.*cannot run in a browser",
        ),
        (["sides = !echo 6", WIDGET], "line 4: A widget needs a shell"),
        (
            [
                "import ipywidgets\ngo = ipywidgets.Button()\ngo",
                "import socket\ngo.on_click(lambda _: socket)",
            ],
            "line 10: A widget needs socket",
        ),
    ],
)
def test_what_a_widget_needs_is_refused_by_its_line(tmp_path, cells, message):
    with pytest.raises(WitlessError, match=f"^book/index.md, {message}"):
        baked(tmp_path, *cells)


@pytest.mark.parametrize(
    ("listed", "has_wheel", "advice"),
    [("", True, "List PyYAML in packages.txt"), ("", False, "cannot run"), ("pyyaml", False, "cannot run")],
)
def test_listing_a_package_is_advised_only_if_that_would_work(
    tmp_path, monkeypatch, listed, has_wheel, advice
):
    monkeypatch.setattr(wheels, "has_wheel", lambda _: has_wheel)
    (tmp_path / "packages.txt").write_text(listed)
    with pytest.raises(WitlessError, match=advice):
        baked(tmp_path, "import yaml\nsides = yaml.safe_load('6')", WIDGET)


def test_wheels_are_fetched_for_the_pyodide_that_the_site_ships():
    info = json.loads((node_modules() / "pyodide" / "pyodide-lock.json").read_bytes())["info"]
    assert (f"pyemscripten_{info['abi_version']}_wasm32", info["python"]) == (
        wheels.PLATFORM,
        wheels.PYTHON_VERSION,
    )
