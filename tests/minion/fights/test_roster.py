import csv
import io
import re

import pytest

from tests.minion.fights.helpers import WAREHOUSE, fighter
from witless import WitlessError
from witless.minion.fights import Roster, load_roster, parse_roster, roster_csv, roster_faults, roster_toml

PLAIN = """side,name,count,combat,agility,physique,weapon,armor,rank
minions,Rifleman,5,6,5,4,heavy-ranged,jacket,
heroes,Vigilante,,8,7,5,light-melee,half-light,3
"""
TOML = roster_toml(WAREHOUSE)
HEADER, FIRST, SECOND = PLAIN.splitlines()

SAME = {
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "padding": PLAIN.replace(",", " , "),
    "quotes": "\n".join(",".join(f'"{cell}"' for cell in line.split(",")) for line in PLAIN.splitlines()),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "letter case": PLAIN.replace(HEADER, HEADER.upper()).replace("heavy-ranged", "Heavy-RANGED"),
    "spaces for hyphens": PLAIN.replace("-", " "),
    "Armour": PLAIN.replace("armor", "Armour"),
    "the post's name": PLAIN.replace("half-light", "Half-Armor (Light)"),
    "decimals": PLAIN.replace(",6,", ",6.0,"),
    "scientific": PLAIN.replace(",6,", ",6.00E+00,"),
    "a code fence": f"```csv\n{PLAIN}```\n",
    "decimal commas": PLAIN.replace(",", ";").replace(";6;", ";6,0;"),
    "dice": PLAIN.replace(",6,", ",6d10,").replace(",3\n", ",Rank 3\n"),
    "blank rows": f"\n{HEADER}\n,,,,\n\n{FIRST}\n \n{SECOND}\n,,\n",
    "a title": "Friday, the warehouse; side, name and all\n\n" + PLAIN.replace(",", ";"),
    "Excel's hint": "sep=;\n" + PLAIN.replace(",", ";"),
    "extra columns": f'Player,{HEADER},Notes,Range\nAl,{FIRST},nervous,far\n,{SECOND},"tall, grim",\n',
    "a note and a second header": f"{HEADER}\n{FIRST}\n# the opposition\n{HEADER}\n{SECOND}",
    "TOML": TOML,
    "loose TOML": TOML.replace("armor", "Armour").replace("= 6", '= "6"').replace("= 8", "= 8.0"),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_a_roster_reads_the_same_however_it_was_written(text):
    assert parse_roster(text) == WAREHOUSE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("text", [PLAIN, TOML], ids=["csv", "toml"])
def test_a_roster_reads_the_same_in_any_encoding(tmp_path, text, encoding):
    path = tmp_path / "roster.txt"
    path.write_bytes(text.replace("Vigilante", "Zoë").replace("\n", "\r\n").encode(encoding))
    assert [row.name for row in load_roster(path)] == ["Rifleman", "Zoë"]


def test_letter_case_never_makes_a_new_side():
    again = FIRST.replace("minions", "Minions.")
    assert parse_roster(f"{PLAIN}{FIRST.upper()}\n{again}").sides == ("minions", "heroes")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",6,", ",6.5,", r"row 2, column D \(combat\).*'6.5'"),
        (",6,", ",6-8,", r"row 2, column D"),
        (",6,", ",,", r"row 2, column D \(combat\): combat is empty"),
        ("Rifleman,5", "Rifleman,1.000", r"row 2, column C"),
        ("half-light", "half armor", r"row 3, column H \(armor\)"),
        ("light-melee", "lihgt melee", r"row 3, column G.*light-melee"),
        (",3\n", ",6\n", r"row 3, column I \(rank\).*1 to 5"),
        ("rank", "rnak", r"row 1, column I.*'rank'"),
        ("rank", "Armour", r"row 1, columns H and I"),
        ("physique", "brawn", r"row 1: there is no column for physique"),
        ("Vigilante", "Grim, the", r"row 3, column J.*double quotes"),
        (SECOND, f"Heroes\n{SECOND}", r"row 3, column A"),
        ("Rifleman,5", "Rifleman,200", r"limit is 200"),
        ("heroes", "minions", r"two sides"),
        ("Rifleman", '"Rifleman', r"row 2, column B.*never closed"),
        (HEADER, "", r"no header row"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_place(old, new, message):
    with pytest.raises(WitlessError, match=message):
        parse_roster(PLAIN.replace(old, new))


def test_every_fault_is_listed_in_one_go():
    text = PLAIN.replace(",6,", ",x,").replace("jacket", "jaket").replace(",3\n", ",9\n")
    places = [fault.split(":")[0] for fault in roster_faults(text, name="r.csv")]
    assert places == [
        f"r.csv, row {p}" for p in ("2, column D (combat)", "2, column H (armor)", "3, column I (rank)")
    ]
    assert roster_faults(PLAIN) == []


def test_a_misspelt_toml_key_is_never_ignored():
    (fault,) = roster_faults(TOML.replace("rank = 3", "rnak = 3"))
    assert "fighter 2 (line 17)" in fault
    assert "'rank'" in fault


def test_a_newer_roster_is_refused():
    for text in TOML.replace("format = 1", "format = 2"), roster_csv(WAREHOUSE).replace(",1\r", ",2\r"):
        with pytest.raises(WitlessError, match="newer"):
            parse_roster(text)


@pytest.mark.parametrize("name", ["<b>Zoë</b>", "=1+1", "'=1", 'A "B", C; D', "-", "#1", "007"])
def test_names_stay_text_in_exports_and_come_back_whole(name):
    roster = Roster([fighter(name, name), fighter("other")])
    assert parse_roster(roster_csv(roster)) == parse_roster(roster_toml(roster)) == roster
    cells = [cell for row in csv.reader(io.StringIO(roster_csv(roster))) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


@pytest.mark.parametrize(
    ("pools", "ability", "roll"),
    [("200,5,4", "Marksman", "an attack with Heavy ranged"), ("6,5,200", "Tough", "Physique tests")],
)
def test_a_pool_that_an_ability_takes_past_the_limit_is_refused_by_name(pools, ability, roll):
    text = (
        "side,name,combat,agility,physique,weapon,armor,abilities\n"
        f"minions,Deadeye,{pools},heavy ranged,jacket,{ability}\nheroes,Hero,8,7,5,unarmed,jacket,"
    )
    (fault,) = roster_faults(text)
    assert re.search(rf"row 2: Deadeye would roll 20\d dice for {roll}.*limit is 200", fault)
    assert roster_faults(text.replace(ability, "")) == []
