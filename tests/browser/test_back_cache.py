"""What a page does in the background does not cost it its place in the browser's Back cache."""

import pytest
from playwright.sync_api import expect

from tests.browser.reader import NOTE_JOBS, back_from_cache, wait_for_snapshot

# Leaves the page as soon as the snapshot's worker has its job, and lists the jobs of workers that are ended.
LEAVE_AT_ONCE = """{
    const { postMessage, terminate } = Worker.prototype;
    window.ended = [];
    Worker.prototype.postMessage = function (message) {
        postMessage.call(this, message);
        this.job ??= message.mode;
        if (this.job !== "snapshot" || window.left) return;
        window.left = true;
        queueMicrotask(() => dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true })));
    };
    Worker.prototype.terminate = function () {
        ended.push(this.job);
        terminate.call(this);
    };
}"""


def test_the_snapshots_worker_ends_when_its_page_is_left_and_finishes_after_a_return(reader):
    reader.context.add_init_script(NOTE_JOBS + LEAVE_AT_ONCE)
    page = reader.open("index")
    page.wait_for_function("window.left")
    assert page.evaluate("ended") == ["snapshot"]
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    wait_for_snapshot(page)
    assert page.evaluate("[jobs, ended]") == [["page", "snapshot", "snapshot"], ["snapshot"] * 2]

    later = reader.open("index")
    wait_for_snapshot(later)
    assert later.evaluate("jobs") == ["page"]


@pytest.mark.parametrize("caching_reader", [{"service_workers": "allow"}], indirect=True, ids=["offline"])
def test_news_of_the_offline_copy_spares_a_cached_page_which_hears_it_again_after_back(caching_reader):
    page = caching_reader.open("reference/credits")
    line = page.locator("#book-offline")
    expect(line).to_have_text("Ready to use offline")
    line.evaluate("line => line.replaceChildren()")
    page.goto(f"{caching_reader.url}reference/glossary.html")
    expect(line).to_have_text("Ready to use offline")
    back_from_cache(page)
    page.wait_for_function(
        "location.href.includes('credits') && document.getElementById('book-offline').textContent"
    )
