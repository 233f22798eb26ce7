"""Plays the run that the balance lab opens on, and stores it in the package."""

import argparse
from pathlib import Path

from witless import load_rules
from witless.arena.balance.batches import pairings
from witless_widgets.lab import stored_run

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int)
    rules = load_rules()
    run = stored_run.played(rules, pairings(rules), stored_run.PACKAGED_DUELS, parser.parse_args().workers)
    Path(stored_run.__file__).with_name(stored_run.PACKAGED).write_text(stored_run.run_text(run), "utf-8")
