"""Reading a chapter's code, which a build does in several threads at once."""

import gc
import time
from concurrent.futures import ThreadPoolExecutor

from witless_widgets.site.bake.dependencies import parse


def test_threads_that_take_turns_in_the_middle_of_a_parse_both_finish():
    def parse_at(depth):
        return parse_at(depth - 1) if depth else len(parse("x = [f(1), g(2)]\n" * 200).body)

    # A garbage collection is where another thread can cut in.
    def pause(*_):
        time.sleep(0.0001)

    usual = gc.get_threshold()
    gc.set_threshold(500)
    gc.callbacks.append(pause)
    try:
        with ThreadPoolExecutor(2) as pool:
            assert list(pool.map(parse_at, range(20))) == [200] * 20
    finally:
        gc.callbacks.remove(pause)
        gc.set_threshold(*usual)
