"""Whole fights of Witless Minion: rosters, their odds, and a tracker for the table."""

from witless.minion.fights.evenings import Evening, PlannedScene, evenings
from witless.minion.fights.odds.chains import ChainOdds, chain_odds
from witless.minion.fights.odds.encounter import encounter_odds
from witless.minion.fights.odds.exact.solve import MAX_STATES
from witless.minion.fights.odds.results import EncounterOdds
from witless.minion.fights.roster.cast import cast, from_cast, scenes
from witless.minion.fights.roster.files import (
    load_roster,
    parse_roster,
    roster_csv,
    roster_faults,
    roster_toml,
)
from witless.minion.fights.roster.model import Fighter, Roster
from witless.minion.fights.tactics import Tactics
from witless.minion.fights.tracker.history import MAX_UNDO
from witless.minion.fights.tracker.options import AttackOptions
from witless.minion.fights.tracker.story import play_evening
from witless.minion.fights.tracker.tracker import Tracker

__all__ = [
    "MAX_STATES",
    "MAX_UNDO",
    "AttackOptions",
    "ChainOdds",
    "EncounterOdds",
    "Evening",
    "Fighter",
    "PlannedScene",
    "Roster",
    "Tactics",
    "Tracker",
    "cast",
    "chain_odds",
    "encounter_odds",
    "evenings",
    "from_cast",
    "load_roster",
    "parse_roster",
    "play_evening",
    "roster_csv",
    "roster_faults",
    "roster_toml",
    "scenes",
]
