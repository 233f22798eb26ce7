"""The large run that the lab opens on: each pairing's tally, under a hash of the rules that affect it.

The package holds the run for its own rules. A book's build plays whatever that lacks for the book's.
"""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any

from witless import Rules
from witless.arena.balance.batches import Batch, pairings, play_batch, rules_hash, tally_all, trial
from witless.arena.balance.tally import Pairing, Tally
from witless.arena.bots import DEFAULT_BOT
from witless_widgets.kit.book import built_file

PACKAGED = "stored_run.json"
# A designer waits for the build, so it plays fewer duels of a pairing than the package holds.
PACKAGED_DUELS, BUILT_DUELS = 2_400, 1_000
# A change to the engine or the bots leaves the key as it was, but shows in the first duels.
_SAMPLE_DUELS = 20
_OPENING_SEED = 1

Run = Mapping[str, Any]


@dataclass(frozen=True)
class Setup:
    """All that decides the lab's duels."""

    rules: Rules
    seed: int
    bot: str
    map_id: str

    @classmethod
    def opening(cls, rules: Rules) -> "Setup":
        return cls(rules, _OPENING_SEED, DEFAULT_BOT, rules.arena.default_map)

    def trial(self, pair: Pairing, duels: int, played: int = 0) -> Batch:
        bots = self.bot, self.bot
        return trial(self.rules, pair, duels, self.seed, played=played, bots=bots, map_id=self.map_id)

    def cache_key(self, pair: Pairing) -> str:
        return f"{rules_hash(self.rules, pair, self.map_id)}-{self.seed}-{self.bot}"


def stored_tally(key: str) -> Tally | None:
    built = built_file(PACKAGED)
    entry = (_read(built) if built else {}).get(key) or packaged().get(key)
    return _from_data(entry["tally"]) if entry else None


@lru_cache(maxsize=1)
def packaged() -> Run:
    run: Run = json.loads((files(__package__) / PACKAGED).read_text("utf-8"))
    return run


def _read(path: Path) -> Run:
    try:
        run: Run = json.loads(path.read_text("utf-8"))
    except (OSError, ValueError):
        return {}
    return run


def missing_or_stale(run: Run, rules: Rules) -> list[Pairing]:
    """List the pairings of these rules that a run does not hold, or that now go otherwise."""
    setup = Setup.opening(rules)
    return [
        pair
        for pair in pairings(rules)
        if not (entry := run.get(setup.cache_key(pair))) or entry["sample"] != _sample(setup, pair)
    ]


def played(rules: Rules, pairs: list[Pairing], duels: int, workers: int | None = None) -> Run:
    setup = Setup.opening(rules)
    tallies = tally_all([(pair, setup.trial(pair, duels)) for pair in pairs], workers=workers)
    return {
        setup.cache_key(pair): {"pair": pair, "sample": _sample(setup, pair), "tally": _to_data(tally)}
        for pair, tally in tallies.items()
    }


def run_text(run: Run) -> str:
    """Serialize a run as JSON, with a line for each pairing."""
    return "{\n" + ",\n".join(f'"{key}": {json.dumps(entry)}' for key, entry in run.items()) + "\n}\n"


def build_run(rules: Rules, folder: Path) -> None:
    """Bring a book's own run up to date. It holds only what the package's lacks."""
    path = folder / PACKAGED
    setup, old = Setup.opening(rules), _read(path)
    wanted = missing_or_stale(packaged(), rules)
    if not wanted:
        path.unlink(missing_ok=True)
        return
    stale = missing_or_stale(old, rules)
    new = played(rules, [pair for pair in wanted if pair in stale], BUILT_DUELS)
    run = {key: new.get(key) or old[key] for key in map(setup.cache_key, wanted)}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(run_text(run), encoding="utf-8")


def _sample(setup: Setup, pair: Pairing) -> str:
    tally = play_batch(setup.trial(pair, _SAMPLE_DUELS))
    return sha256(json.dumps(_to_data(tally)).encode()).hexdigest()[:8]


def _to_data(tally: Tally) -> dict[str, Any]:
    return vars(tally) | {
        "lengths": sorted(tally.lengths.items()),
        "abilities": sorted([*used, duels] for used, duels in tally.abilities.items()),
    }


def _from_data(data: Mapping[str, Any]) -> Tally:
    abilities = Counter({(side, combo): duels for side, combo, duels in data["abilities"]})
    return replace(Tally(**data), lengths=Counter(dict(data["lengths"])), abilities=abilities)
