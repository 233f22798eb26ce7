"""Makes playtest files for tests and benchmarks. Bots play every seat, even a person's."""

import json

from witless import load_rules
from witless.arena import Match
from witless.arena.bots import play_duel
from witless.arena.playtests import duel_result
from witless.arena.replay import Replay
from witless.playtests.results import game_entry


def duel(seed, players=("person", "heuristic"), fighters=("knight", "rogue"), rules=None):
    return Replay.of(play_duel(Match(rules or load_rules(), fighters), seed), players)


def note(text, **more):
    place = {"chapter": "arena/setup", "chapter_title": "Setting up", "paragraph": "a", "quote": "Deal."}
    return {"id": text, "revision": 1, "text": text, "edition": "Edition 1", "house_rules": ""} | place | more


def playtest(reader, duels=(), **more):
    """The bytes of the file that a reader who played these duels would send."""
    entries = [game_entry(duel_result(each), each.match.rules, load_rules()) for each in duels]
    data = {
        "format": 1,
        "kind": "witless-playtest",
        "book": "witless",
        "title": "Witless",
        "reader": reader,
        "rules": {each["game"]["rules"]: each["rules"] for each in entries},
        "games": [each["game"] | {"edition": "Edition 1"} for each in entries],
        "notes": [],
        "exercises": [],
    }
    return json.dumps(data | more).encode()
