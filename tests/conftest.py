import gc


def pytest_collection_finish():
    # What has been imported lasts the whole run, and the collector need not search it again and again.
    gc.freeze()
    gc.set_threshold(20_000)
