"""`witless build` after an edit to one chapter's code and prose, against a full build."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.books import cell
from tests.commands import witless
from witless_widgets.site.ship import assets

EDITS = 3


def timed_build(book: Path) -> float:
    began = time.perf_counter()
    result = witless("build", cwd=book)
    assert result.returncode == 0, result.stderr
    return time.perf_counter() - began


def main() -> int:
    # The one-time download would flatter the ratio.
    assets.bundled()
    with tempfile.TemporaryDirectory() as scratch:
        book = Path(scratch) / "book"
        witless("new", book)
        full, edits = timed_build(book), []
        for number in range(EDITS):
            with (book / "book" / "minion" / "attack.md").open("a", encoding="utf-8") as chapter:
                chapter.write(cell(f"print('Edit', {number})"))
            edits.append(timed_build(book))
            assert f"Edit {number}" in (book / "_build" / "site" / "minion" / "attack.html").read_text(
                "utf-8"
            )
    edit = statistics.median(edits)
    print(f"Full build: {full:.1f} s")
    print(f"One chapter edited: {edit:.1f} s, {edit / full:.2f} of a full build (target: at most 0.25)")
    return int(edit > full / 4)


if __name__ == "__main__":
    sys.exit(main())
