import shutil

import pytest

from tests.books import small_book
from witless import WitlessError
from witless_widgets.site.build import build
from witless_widgets.site.ship import assets
from witless_widgets.site.source.project import Project


def test_a_build_redoes_what_changed_keeps_the_last_good_site_and_spares_other_files(tmp_path):
    chapters = {"index": "# Home\n", "one": "# One\n\nFirst.\n", "two": "# Two\n", "three": "# Three\n"}
    out = tmp_path / "out"

    def rebuild(**changes):
        chapters.update(changes)
        small_book(tmp_path / "mine", {name: text for name, text in chapters.items() if text})
        build(Project.find(start=tmp_path / "mine"), out)

    rebuild()
    (out / "CNAME").write_text("mine")
    untouched = (out / "two.html").stat().st_mtime_ns
    rebuild(one="# One\n\nSecond.\n")
    assert "Second." in (out / "one.html").read_text()
    assert "Second." in (out / "print.html").read_text()
    assert (out / "two.html").stat().st_mtime_ns == untouched

    for _ in range(2):
        with pytest.raises(WitlessError, match=r"book/one.md, line 3: .*nowhere"):
            rebuild(one="# One\n\n[Lost](nowhere.md)\n")
    assert "Second." in (out / "one.html").read_text()

    rebuild(one="# Uno\n", three=None)
    assert "Uno" in (out / "two.html").read_text()
    assert not (out / "three.html").exists()
    assert (out / "CNAME").read_text() == "mine"


def test_a_folder_of_other_files_is_never_built_into(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "index.html").write_text("mine")
    with pytest.raises(WitlessError, match="not a Witless site"):
        build(Project.find(start=small_book(tmp_path, {"index": "# Home\n"})), tmp_path / "out")
    assert (tmp_path / "out" / "index.html").read_text() == "mine"


def test_without_npm_the_node_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "user_cache", lambda: tmp_path)
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(assets.importlib.util, "find_spec", lambda name: None)
    with pytest.raises(WitlessError, match="`node` extra"):
        assets.node_modules()
