"""The chapters that `witless new` copied at the last release still build, and go live, unchanged."""

import pytest

from tests.books import export_release, plain_host
from tests.browser.reader import at_rest, wait_for_snapshot
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project


def test_the_released_book_builds_and_every_page_goes_live(visit, tmp_path):
    try:
        export_release(tmp_path, "book", "jupyter_book_config.yml")
    except LookupError as error:
        pytest.skip(str(error))
    project, faults = Project.find(start=tmp_path), []
    assert project.root == tmp_path
    with plain_host(build(project)) as url:
        reader = visit(url)
        for name in project.chapters:
            with reader.open(name) as page:
                at_rest(page)
                wait_for_snapshot(page)
                errors = page.locator(".w-error, .cell-failure").all_inner_texts()
            faults += [f"{name}: {error}" for error in errors]
    assert faults == []
