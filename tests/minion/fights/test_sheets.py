"""Rosters as people really keep them: nothing in a sheet is misread, or left unread, in silence."""

import io
import zipfile
from dataclasses import fields, replace

import pytest
from openpyxl import Workbook

from tests.commands import witless
from witless import WitlessError
from witless.minion.fights import Fighter, load_roster, parse_roster, roster_csv, roster_faults, roster_toml
from witless.minion.fights.roster.files import read_sheet
from witless.minion.fights.roster.headings import FIELDS, LABELS

HEADER = "side,name,combat,agility,physique,weapon,armor"
THUG, HERO = "minions,Thug,5,4,4,unarmed,jacket", "heroes,Hero,5,4,4,unarmed,jacket"
EVEN = parse_roster(f"{HEADER}\n{THUG}\n{HERO}")
GOON = THUG.replace("Thug", "Goon")


def sheet(*lines):
    return read_sheet("\n".join(lines), name="r.csv")


def with_column(heading, first, second=""):
    return sheet(f"{HEADER},{heading}", f"{THUG},{first}", f"{HERO},{second}")


def workbook(*lines, change=lambda book: None):
    book = Workbook()
    for line in lines:
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in line.split(",")])
    change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    ("heading", "field"),
    [
        ("Number", "count"),
        ("How many?", "count"),
        ("No. of minions", "count"),
        ("Rank (1-5)", "rank"),
        ("Rank 1–5", "rank"),
        *(
            (LABELS[field], field)
            for field in ("count", "gambits", "fast", "drama", "wounds_taken", "social")
        ),
        (LABELS["damage_dice"], "damage_dice"),
    ],
)
def test_a_natural_heading_is_read(heading, field):
    read = with_column(heading, 3)
    assert (getattr(read.fighters[0], field), read.remarks) == (3, ())


def test_every_field_of_a_fighter_has_a_column():
    assert {field.name for field in fields(Fighter)} == {*FIELDS, "own_columns"}


@pytest.mark.parametrize(
    ("heading", "cells", "remark"),
    [
        ("Player", ("Al", "Bo"), "did not read column H 'Player'."),
        ("Wounds", (10, 10), "H 'Wounds' (did you mean wounds_taken?)"),
        (",Player", ("3,Al", ""), "columns H with no heading, I 'Player'"),
        ("count,Number", ("1,7", "1,9"), "I 'Number' (column H gives count)"),
        ("Weapon (spare)", ("light-melee", ""), "column F gives weapon"),
        ("Social", ("shy", 3), "'shy' is not a pool"),
        ("Other weapons", ("a rope", ""), "'a rope' is not a weapon"),
        ("Damage dice", ("5d10", "5d10"), "repeats the weapons' own dice"),
    ],
)
def test_a_column_that_is_not_read_is_named_and_comes_back_on_export(heading, cells, remark):
    read = with_column(heading, *cells)
    assert read.roster() == EVEN
    assert remark in read.remarks[0]
    for export in roster_csv, roster_toml:
        again = read_sheet(export(read.fighters))
        assert again.roster() == EVEN
        assert [each.own_columns for each in again.fighters] == [each.own_columns for each in read.fighters]
    assert str(cells[0]).split(",")[-1] in dict(read.fighters[0].own_columns).values()


@pytest.mark.parametrize("mark", ["", "#"])
def test_numbers_down_the_side_are_neither_counts_nor_notes(mark):
    read = sheet(f"Number,{HEADER}", f"{mark}1,{THUG}", f"{mark}2,{HERO}")
    assert read.roster() == EVEN
    assert "seems to number the rows" in read.remarks[0]


def test_a_row_that_starts_with_a_hash_is_skipped_however_full():
    read = sheet(HEADER, THUG, f"#{THUG}", f'"# {THUG}"', HERO)
    assert (read.roster(), read.remarks) == (EVEN, ("r.csv: skipped row 3, which starts with #.",))
    assert sheet(f"No,{HEADER}", f"1,{THUG}", f"#2,{GOON}", f"3,{HERO}").roster() == EVEN


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    ("rows", "places", "cause"),
    [
        ([GOON.replace("minions", '"')] * 2, ["3, column A", "4, column A"], "ditto"),
        ([GOON.replace("minions", '"')], ["3, column A"], "ditto"),
        ([GOON.replace("Goon", '"')] * 2, ["3, column B", "4, column B"], "ditto"),
        (['minions,Goon,5,4,4,","'], ["3, column F", "3, column G"], "ditto"),
        *(
            ([GOON.replace("minions", mark)], ["3, column A"], "ditto")
            for mark in ('""""', "''", "〃", "Ditto")
        ),
        ([f'"{GOON}', f'"{GOON}'], ["3, column A"], "never closed"),
        ([GOON.replace("Goon", '"Goon'), GOON.replace("Goon", 'Lout"')], ["3, column B"], "never closed"),
        (['# away,"for now', GOON + '"'], ["3, column B"], "never closed"),
        ([GOON.replace("minions", 'minions"')], ["3, column A"], "stray double quote"),
        ([GOON.replace("minions", "#REF!")], ["3, column A"], "error #REF!"),
    ],
)
def test_ditto_marks_and_stray_quotes_are_refused_by_row(rows, places, cause, separator):
    faults = roster_faults("\n".join([HEADER, THUG, *rows, HERO]).replace(",", separator), name="r")
    assert len(faults) == len(places), faults
    for fault, place in zip(faults, places, strict=True):
        assert fault.startswith(f"r, row {place}")
        assert cause in fault


def test_a_note_may_run_over_several_lines_wherever_its_column_is():
    note = '"Has 1, 2, 3\n4, or ""5"" hats,\n"'
    for lines in (
        (f"{HEADER},Notes", f"{THUG},{note}", HERO),
        (f"Notes,{HEADER}", f"{note},{THUG}", f"{note},{HERO}"),
    ):
        read = sheet(*lines)
        assert (read.roster(), read.fighters[0].notes) == (EVEN, 'Has 1, 2, 3\n4, or "5" hats,')


def test_a_sheet_with_one_side_loads_but_is_no_fight():
    read = sheet(HEADER, THUG)
    assert read.fighters == EVEN.fighters[:1]
    with pytest.raises(WitlessError, match="two sides"):
        read.roster()


def test_brackets_empty_rows_and_no_break_spaces_do_not_change_a_files_kind():
    bracketed = f"{HEADER}\n{THUG.replace('minions', '[Fighters] Guild')}\n{HERO}"
    assert parse_roster(bracketed).sides == ("[Fighters] Guild", "heroes")
    empty = "\t\t\t\t\t\t\n" * 4000
    assert parse_roster(empty + f"{HEADER}\n{THUG}\n{HERO}\n".replace(",", "\t") + empty) == EVEN
    assert parse_roster(roster_toml(EVEN).replace(" ", "\u00a0")) == EVEN


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (HEADER + ",x" * 50_000 + f"\n{THUG}", "200 columns"),
        (HEADER + f"\n{THUG}" * 201, "200 fighters"),
        ("[[fighter]]\n" * 201, "200 fighters"),
    ],
    ids=["columns", "rows", "tables"],
)
def test_a_sheet_past_a_limit_gets_that_one_message(text, limit):
    (fault,) = roster_faults(text)
    assert f"limit of {limit}" in fault


def test_broken_toml_of_no_known_extension_is_told_its_line():
    assert "line 4" in roster_faults(roster_toml(EVEN).replace('"minions"', "minions"), name="r.txt")[1]


WHOLE = replace(
    EVEN.fighters[0],
    wounds_taken=3,
    damage_dice=6,
    abilities=("Strong Swing", "headshot", "juggles, badly"),
    other_weapons=("light-ranged", "heavy-melee"),
    powers_off=("dazzle",),
    social=0,
    smarts=5,
    notes="Owes money.\n=Lots.",
)


@pytest.mark.parametrize("export", [roster_csv, roster_toml])
def test_a_whole_character_comes_back_whole(export):
    (read,) = read_sheet(export([WHOLE])).fighters
    assert (read, read.notes, read.willpower) == (WHOLE, WHOLE.notes, None)


def test_free_text_under_abilities_is_kept_and_said_to_have_no_effect():
    story = "Cooks, cleans and drives. " * 40
    read = with_column("abilities", f'"{story}"', '"strong swing, knitting"')
    assert [" ".join(each.abilities) + each.notes for each in read.fighters] == [
        story.strip(),
        "strong swing knitting",
    ]
    assert "no effect" in read.remarks[0]
    assert "'knitting'" in read.remarks[0]


def test_a_workbook_is_read_as_its_sheet_shows_it():
    def decorate(book):
        cells = book.active
        cells.title = "Friday"
        cells.merge_cells("A1:H1")
        cells.merge_cells("A3:A4")
        cells.merge_cells("H3:H4")
        cells["C3"], cells["I3"] = 5.0, True
        cells["XFD1048576"].number_format = "0.00"
        cells.row_dimensions[4].hidden = True
        book.create_sheet("Read me", 0)["A1"] = "Our campaign"
        book.create_sheet("Saturday").append(HEADER.split(","))

    lines = "The bank job", f"{HEADER},How many,Fast,Abilities", f"{THUG},2,,Headshot", GOON[7:], HERO
    read = read_sheet(workbook(*lines, change=decorate), name="r.xlsx")
    thugs = replace(EVEN.fighters[0], count=2)
    first = replace(thugs, fast=1, abilities=("Headshot",))
    assert read.fighters == (first, replace(thugs, name="Goon"), EVEN.fighters[1])
    assert "read the sheet 'Friday', and not 'Saturday'" in read.remarks[0]
    assert "hidden rows count too (4)" in read.remarks[1]


def zipped(**parts):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(f"{name}.xml", text)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: workbook(f"{HEADER},count", f"{THUG},=2+3", HERO), r"row 2, column H .*no saved result"),
        (lambda: workbook(HEADER, THUG, GOON.replace("minions", '"'), HERO), r"row 3, column A .*ditto"),
        (lambda: workbook(HEADER, THUG)[:-200], "damaged"),
        (lambda: workbook("Shopping", "eggs"), "no header row"),
        (lambda: zipped(content=""), r"OpenDocument.*Save it as \.xlsx or CSV"),
        (lambda: zipped(sheet=" " * 10_000_001), "limit of 10 MB"),
        (lambda: zipped(sheet='<mergeCell ref="A1:XFD1048576"/>'), "limit of 100,000 merged"),
    ],
)
def test_a_workbook_that_cannot_be_trusted_is_refused(make, message):
    with pytest.raises(WitlessError, match=message):
        read_sheet(make(), name="r.xlsx")


def test_a_program_and_the_commands_are_told_what_went_unread(tmp_path, caplog):
    path = tmp_path / "r.xlsx"
    path.write_bytes(workbook(f"{HEADER},Player", f"{THUG},Al", HERO))
    assert load_roster(path) == EVEN
    assert "'Player'" in caplog.text
    done = witless("encounter", "--json", path)
    assert (done.returncode, "'Player'" in done.stderr, "Player" in done.stdout) == (0, True, False)


def test_a_ditto_mark_hides_none_of_a_sheets_other_faults():
    rows = THUG.replace("unarmed", "banana"), GOON.replace("minions", '"'), HERO.replace("heroes", "")
    faults = roster_faults("\n".join([HEADER, *rows]), name="r")
    assert [fault.partition(" (")[0] for fault in faults] == [
        "r, row 2, column F",
        "r, row 3, column A",
        "r, row 4, column A",
    ]


@pytest.mark.parametrize(("typed", "meant"), [("Katana", "heavy-melee"), ("rifle", "heavy-ranged")])
def test_a_weapon_that_the_table_gives_as_an_example_is_pointed_to_its_class(typed, meant):
    (fault,) = roster_faults("\n".join([HEADER, THUG.replace("unarmed", typed), HERO]))
    assert fault.endswith(f"did you mean {meant!r}?")
