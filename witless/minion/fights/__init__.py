"""Whole fights of Witless Minion: rosters, their odds, and a tracker for the table."""

from witless.minion.fights.characters import cast, from_cast, scenes
from witless.minion.fights.encounter import encounter_odds
from witless.minion.fights.results import EncounterOdds
from witless.minion.fights.rolls import AttackOptions
from witless.minion.fights.roster import Fighter, Roster
from witless.minion.fights.roster_files import (
    load_roster,
    parse_roster,
    roster_csv,
    roster_faults,
    roster_toml,
)
from witless.minion.fights.tactics import Tactics
from witless.minion.fights.tracker import Tracker

__all__ = [
    "AttackOptions",
    "EncounterOdds",
    "Fighter",
    "Roster",
    "Tactics",
    "Tracker",
    "cast",
    "encounter_odds",
    "from_cast",
    "load_roster",
    "parse_roster",
    "roster_csv",
    "roster_faults",
    "roster_toml",
    "scenes",
]
