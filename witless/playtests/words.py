"""Puts a summary of playtests into words, for the command and the widget alike."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil
from typing import Any

from witless.compare.tables import TextTable
from witless.files import csv_text
from witless.playtests.results import kind_of
from witless.playtests.summary import ENOUGH_GAMES, Group, Summary, WinRate
from witless.stats import percent
from witless.words import count, listed

HOW_TO_READ = (
    "An interval holds the true win rate 19 times in 20, if the games are independent: many games by one "
    "reader say more about that reader than about the rules. The bots' figures come from the default bot "
    "playing every seat of the same line-ups, under the same rules."
)
_MOST_ROWS = 15
_MOST_NAMED = 5


def headline(summary: Summary) -> str:
    """Say how much was read, and whether it is enough to conclude anything."""
    if not summary.files:
        return "No playtest or saved game has been read."
    notes, files = count(len(summary.notes), "note"), count(summary.files, "file")
    read = f"{count(summary.games, 'game')} and {notes}, in {files}."
    if any(group.enough for group in summary.groups) or not summary.games:
        return read
    return f"{read} Nothing can be concluded yet: that takes {ENOUGH_GAMES} games under one set of rules."


def _group_title(group: Group) -> str:
    rules = listed(group.editions) or "the book's rules"
    if group.house_rules:
        rules += f" with {listed(group.house_rules, most=_MOST_NAMED)}"
    place = f" in {group.place}" if group.place else ""
    return f"{kind_of(group.kind).plural.capitalize()}{place}, {group.opponents}: {rules}"


def _group_note(group: Group) -> str:
    rounds = group.rounds
    senders = f" from {count(group.readers, 'reader')}" if group.readers else ""
    said = [
        f"{count(group.games, 'game')}{senders}{', so nothing can be concluded yet' * (not group.enough)}.",
        f"Rounds: {rounds['mean']:.1f} on average, from {rounds['fewest']} to {rounds['most']}"
        + ("." if rounds["bots"] is None else f"; bots take {rounds['bots']:.1f}."),
    ]
    if group.without_winner:
        said.append(f"Nobody won {group.without_winner} of them.")
    if group.unused:
        unused = [f"{name} (held in {count(games, 'game')})" for name, games in group.unused.items()]
        said.append(f"Nobody used {listed(unused, 'or')}.")
    return " ".join(said)


def _rate_row(rate: WinRate) -> tuple[str, ...]:
    interval = f"{percent(rate.wins / rate.games, 0)} ({rate.low:.0%} to {rate.high:.0%})"
    bots, verdict = "not played", ""
    if rate.bots is not None and rate.bots_margin is not None:
        bots, verdict = f"{percent(rate.bots, 0)} ±{ceil(rate.bots_margin * 100)}", "no clear difference"
        if rate.low > rate.bots + rate.bots_margin:
            verdict = "above the bots"
        elif rate.high < rate.bots - rate.bots_margin:
            verdict = "below the bots"
    return (
        rate.name,
        f"{rate.wins}/{rate.games}",
        interval,
        bots,
        verdict if rate.games >= ENOUGH_GAMES else "too few games",
    )


def _top_rows(title: str, rows: list[dict[str, Any]], **headings: str) -> TextTable:
    """Tabulate the first rows. `headings` names the keys to show, each with its column's heading."""
    return TextTable(
        title=title,
        note=f"The first {_MOST_ROWS} of {len(rows)}." if len(rows) > _MOST_ROWS else "",
        headings=tuple(headings.values()),
        rows=tuple(tuple(str(row[key]) for key in headings) for row in rows[:_MOST_ROWS]),
    )


def figure_tables(summary: Summary) -> Iterator[TextTable]:
    """Yield a table for each group of games, then those of the exercises and the house rules."""
    for group in summary.groups:
        yield TextTable(
            title=_group_title(group),
            note=_group_note(group),
            headings=("Side", "Won", "Win rate", "Bots", "Verdict"),
            rows=tuple(map(_rate_row, group.win_rates)),
        )
    if failed := [each for each in summary.exercises if each["wrong"]]:
        title = "Exercises most often failed"
        yield _top_rows(title, failed, name="Exercise", chapter="Chapter", wrong="Wrong", tried="Tried")
    if rules := summary.house_rules:
        yield _top_rows("The commonest house rules", rules, rule="Rule", readers="Readers", games="Games")


def note_author(note: dict[str, Any]) -> str:
    """Say who wrote a note, and under which rules."""
    house_rules = f"with {listed(note['house_rules'], most=_MOST_NAMED)}" if note["house_rules"] else ""
    return ", ".join(filter(None, [f"Reader {note['reader']}", note["edition"], house_rules]))


def notes_by_place(summary: Summary) -> Iterator[tuple[str, list[tuple[str, list[dict[str, Any]]]]]]:
    """Yield each chapter's title, with each paragraph or game of it that has notes, and those notes."""
    for chapter, its in groupby(summary.notes, lambda note: note["chapter"]):
        places = [list(each) for _, each in groupby(its, lambda note: (note["paragraph"], note["game"]))]
        quoted = [(each[0]["quote"] if each[0]["game"] else f"“{each[0]['quote']}”", each) for each in places]
        yield f"{places[0][0]['chapter_title']} ({chapter})", quoted


def notes_csv(summary: Summary) -> str:
    """Write the notes as a CSV file, in which no note can run as a formula."""
    columns = "chapter", "quote", "text", "reader", "edition"
    rows = ([*(note[key] for key in columns), "; ".join(note["house_rules"])] for note in summary.notes)
    return csv_text([("chapter", "about", "note", "reader", "edition", "house rules"), *rows])
