"""The map editor: paint a dungeon, see what is wrong with it, try it at once, and keep it."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from witless import Rules, WitlessError
from witless.arena.dungeon import (
    DungeonMatch,
    Tally,
    delve_games,
    dungeon_faults,
    dungeon_toml,
    generate,
    read_dungeon,
)
from witless.arena.dungeon.maps import Finding, most_gold, room_for
from witless.arena.schema import FLOOR, WALL
from witless.arena.schema.dungeon import MAX_TORCH, Dungeon
from witless.errors import check_range
from witless.files import parse_json, slug
from witless.files.records import one_of, reading, typed
from witless.limits import MAX_BOARD
from witless.rules import differences, rules_toml
from witless.rules.merging import without
from witless.words import count
from witless_widgets.arena.table import board
from witless_widgets.arena.table.invented import blind_spots
from witless_widgets.dungeon import maps, painting
from witless_widgets.dungeon.cards import SUITS
from witless_widgets.dungeon.game import DungeonTheatre
from witless_widgets.dungeon.lineup import LAST_NUMBER, dungeon_names, usual_party
from witless_widgets.dungeon.play import PlayDungeon
from witless_widgets.dungeon.trial import TRIAL_GAMES, trial_report
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Host,
    Number,
    Segments,
    Text,
    action,
    button,
    fold,
    hint,
    notice,
    row,
    tag,
)
from witless_widgets.kit.parts import screen

_EXAMPLE = (
    "a..#$.K.$#..b",
    "...+.....+...",
    "$..##~!~##..$",
    "#+###~.~###+#",
    "..G.^...^.G..",
    "$.o..*.*..o.$",
    "c..>#$.$#>..d",
)
_EMPTY = ("a" + FLOOR * 12, *[FLOOR * 13] * 7, FLOOR * 12 + ">")
_SMALLEST = 3
_STROKES_KEPT = 200
_TRAPS = [f"trap_{number}" for number in range(len(SUITS))]
# The dungeon's fields that have a control of the same name.
_FIELDS = "name", "about", "torch", "goal", "prize", "ground", "ground_wounds"
# No dungeon's id holds a space.
_BLANK, _GENERATED = "an empty room", "a generated dungeon"


@lru_cache(maxsize=4)
def _findings(rules: Rules, drawn: Dungeon) -> list[Finding]:
    if not slug(drawn.name):
        return [Finding("Give the dungeon a name with a letter or a digit in it.")]
    try:
        return dungeon_faults(read_dungeon(rules, **asdict(drawn)), rules)
    except WitlessError as error:
        return [Finding(str(error))]


def _entries_needed(mine: Rules, theirs: Rules, key: str) -> dict[str, Any]:
    """Gather the entries of `theirs` that the dungeon at `key` needs, and that `mine` lack."""
    own, dungeon = theirs.arena.dungeon, theirs.value(key)
    marks = "".join(dungeon.rows)
    monsters = [each for each, monster in own.monsters.items() if monster.letter in marks]
    used = {
        *(f"arena.dungeon.monsters.{each}" for each in monsters),
        *(f"arena.dungeon.traps.{each}" for each in dungeon.traps),
        f"arena.dungeon.treasures.{dungeon.prize}",
        *(f"arena.squares.{each}" for each, kind in theirs.arena.squares.items() if kind.symbol in marks),
    }
    new = {each.key: each.after for each in differences(mine, theirs) if isinstance(each.after, dict)}
    entries = {each: entry for each, entry in new.items() if each in used}
    # An entry may name a status, a modifier or a trigger by its id, and that one may name another.
    tables = "arena.statuses", "arena.modifiers", "arena.triggers"
    while named := {
        each: entry
        for each, entry in new.items()
        if each not in entries
        and each.startswith(tables)
        and re.search(rf'[" ]{re.escape(each.rpartition(".")[2])}"', json.dumps(entries, ensure_ascii=False))
    }:
        entries |= named
    return entries


class DungeonEditor(Host):
    title = "Map editor"
    first = ("name",)
    more_label = "Size, torch, prize, traps and ground"
    back_label = "Back to the editor"
    storage_key = "dungeon-editor"

    def __init__(self, **scenario: Any) -> None:
        self.rows: painting.Rows = _EXAMPLE
        self.brush, self.shape, self.mirror = WALL, "square", "none"
        # The last square painted, and the first corner of a rectangle that waits for its second.
        self.square = 0
        self.corner: int | None = None
        self.strokes: tuple[painting.Rows, ...] = ()
        self.party = 2
        self.tally: Tally | None = None
        super().__init__(**scenario)

    def controls(self) -> list[Control]:
        rules, usual = self.rules.arena.dungeon, Dungeon(name="", rows=())
        prizes = rules.treasures.names()
        traps = rules.traps.names()
        return [
            Text("name", "Name", "My dungeon"),
            Text("about", "In a sentence", ""),
            Number("torch", "Torch", 16, 1, MAX_TORCH),
            Number("goal", "Gold to win alone", 16, 0, 999),
            Choice("prize", "Prize", usual.prize, prizes),
            Text("ground", "Hazardous ground is", usual.ground),
            Number("ground_wounds", "Wounds that it costs", usual.ground_wounds, 0, 99),
            *(
                Choice(name, f"Trap on a {suit}", trap, traps)
                for name, suit, trap in zip(_TRAPS, SUITS, usual.traps, strict=True)
            ),
        ]

    # The dungeon that is being drawn.

    @property
    def drawn(self) -> Dungeon:
        """The dungeon as it is drawn now, which may have faults."""
        fields = {name: self.values[name] for name in _FIELDS}
        return Dungeon(rows=self.rows, traps=tuple(self.values[name] for name in _TRAPS), **fields)

    @property
    def key(self) -> str:
        """The dungeon's id: that of the reader's dungeon of the same name, or else one that is free."""
        # The rules in a friend's link are only borrowed, so a dungeon from one is saved among the reader's.
        name, taken = self.values["name"], dungeon_names(self.reader_rules if self.from_link else self.rules)
        ids = (slug(name), *(f"{slug(name)}-{number}" for number in range(2, len(taken) + 2)))
        free = (key for key in ids if key not in taken)
        return next((key for key in taken if taken[key] == name), next(free))

    @property
    def _rule_key(self) -> str:
        return f"arena.dungeon.dungeons.{self.key}"

    def findings(self) -> list[Finding]:
        """List what keeps it from being played, and where."""
        return [each for each in _findings(self.rules, self.drawn) if not each.solo_only]

    def _rules_with_it(self) -> Rules:
        if findings := self.findings():
            raise WitlessError(findings[0].message)
        return self.rules.changed({self._rule_key: self.drawn})

    def changed(self, name: str | None) -> None:
        if name not in ("name", "about"):
            self.tally, self.job = None, None

    def _redraw(self, rows: painting.Rows) -> None:
        if rows != self.rows:
            self.strokes, self.rows = (*self.strokes[-_STROKES_KEPT:], self.rows), rows
            self.changed(None)
        self.corner = None

    # Painting.

    def _brushes(self) -> dict[str, str]:
        return maps.mark_names(self.rules.arena, self.drawn)

    @action
    def take_brush(self, mark: str) -> None:
        self.brush, self.corner = one_of(mark, tuple(self._brushes())), None

    def _tools(self) -> dict[str, Segments]:
        return {
            "shape": Segments("shape", "Paint", "square", {"square": "Squares", "box": "Rectangles"}),
            "mirror": Segments("mirror", "Mirror", "none", painting.MIRRORS),
        }

    @action
    def set_tool(self, tool: str, value: str) -> None:
        setattr(self, tool, self._tools()[tool].accept(value))
        self.corner = None

    @action
    def paint(self, square: int) -> None:
        xy = maps.grid(self.rows).xy
        self.square = check_range("The square", square, 0, len(xy) - 1)
        if self.brush in painting.UNIQUE:
            self._redraw(painting.painted(self.rows, [xy[square]], self.brush))
        elif self.shape == "box" and self.corner is None:
            self.corner = square
        else:
            squares = painting.box(xy[square], xy[square if self.corner is None else self.corner])
            self._redraw(
                painting.painted(self.rows, painting.mirrored(self.rows, squares, self.mirror), self.brush)
            )

    @action
    def take_back(self) -> None:
        if self.strokes:
            self.strokes, self.rows, self.corner = self.strokes[:-1], self.strokes[-1], None
            self.changed(None)

    def _sides(self) -> dict[str, Number]:
        sides = {"width": len(self.rows[0]), "height": len(self.rows)}
        return {
            side: Number(side, side.capitalize(), now, _SMALLEST, MAX_BOARD) for side, now in sides.items()
        }

    @action
    def resize(self, side: str, text: object) -> None:
        sides = {
            name: each.accept(text) if name == side else each.default for name, each in self._sides().items()
        }
        rows = painting.resized(self.rows, **sides)
        if painting.resized(rows, len(self.rows[0]), len(self.rows)) != self.rows:
            self.undoable("Cut the map down.")
        self._redraw(rows)

    def _sources(self) -> Choice:
        others = {_BLANK: "An empty room", _GENERATED: "A generated dungeon"}
        return Choice("source", "Start again from", "", {"": "Choose…"} | others | dungeon_names(self.rules))

    @action
    def start_from(self, text: object) -> None:
        source = self._sources().accept(text)
        if not source:
            return
        if source == _BLANK:
            dungeon = Dungeon(name="My dungeon", rows=_EMPTY)
        elif source == _GENERATED:
            self.reseed()
            dungeon = generate(self.rules, self.seed % (LAST_NUMBER + 1))
        else:
            dungeon = self.rules.arena.dungeon.dungeons[source]
            if source in self.book_rules.arena.dungeon.dungeons:
                dungeon = replace(dungeon, name=f"{dungeon.name}, redrawn")
        self.assign(
            {name: getattr(dungeon, name) for name in _FIELDS} | dict(zip(_TRAPS, dungeon.traps, strict=True))
        )
        self.undoable(f"Started again from {dungeon.name if source != _BLANK else source}.")
        self.rows, self.strokes, self.corner = dungeon.rows, (), None
        self.changed(None)

    # Trying it, and keeping it.

    def _parties(self) -> Segments:
        room = range(1, max(1, room_for(self.rows)) + 1)
        return Segments("party", "Adventurers", min(self.party, room[-1]), {size: str(size) for size in room})

    @action
    def set_party(self, text: object) -> None:
        self.party = self._parties().accept(text)
        self.changed(None)

    @action
    def try_with_bots(self) -> None:
        match = DungeonMatch(
            self._rules_with_it(), usual_party(self.rules, 1) * self._parties().default, self.key
        )

        def games() -> Iterator[float]:
            self.tally = yield from delve_games(match, TRIAL_GAMES)

        self.tally = None
        self.start(games(), "The bots are playing")

    def _visit(
        self, kind: type[PlayDungeon | DungeonTheatre], **scenario: Any
    ) -> PlayDungeon | DungeonTheatre:
        return kind(
            rules=self._rules_with_it(),
            dungeon=self.key,
            party=self._parties().default,
            show=["party"],
            **scenario,
        )

    @action
    def watch(self) -> None:
        self.guest = self._visit(DungeonTheatre, step=0)

    @action
    def play(self) -> None:
        self.guest = self._visit(PlayDungeon)

    @action
    def dismiss(self) -> None:
        if isinstance(self.guest, PlayDungeon) and self.guest.game and not self.guest.game.duel.over:
            self.undoable("Left the game, and went back to the editor.")
        self.guest = None

    @action
    def keep(self) -> None:
        rules = self._rules_with_it()
        if self.from_link:
            mine = self.reader_rules
            needed = _entries_needed(mine, rules, self._rule_key) | {self._rule_key: self.drawn}
            self.amend(mine.changed(needed), over=mine)
            return
        if self.key in self.rules.arena.dungeon.dungeons and rules != self.rules:
            self.undoable(f"Replaced {self.values['name']} in your house rules.")
        self.amend(rules)

    @action
    def remove(self) -> None:
        """Take this one dungeon out of the reader's house rules. It stays in the editor."""
        self.undoable(f"Removed {self.values['name']} from your house rules.")
        self.adopt(without(self.book_rules, self.reader_rules, self._rule_key))

    @action
    def export(self) -> None:
        book = self.book_rules
        others = _entries_needed(book, self._rules_with_it(), self._rule_key)
        needs = f"{rules_toml(book.changed(others), book)}\n" if others else ""
        self.download(f"{self.key}.toml", needs + dungeon_toml(self.key, self.drawn))

    # What a link carries, and what the browser keeps: that, and a game under way.

    def link_state(self) -> Any:
        return {"rows": self.rows, "party": self.party}

    def restore_link(self, state: Any) -> None:
        with reading("The map", "map"):
            rows = tuple(typed(row, str) for row in state["rows"])
            if not (
                0 < len(rows) <= MAX_BOARD and 0 < len(rows[0]) <= MAX_BOARD and len(set(map(len, rows))) == 1
            ):
                raise WitlessError("Its rows do not make a rectangle.")
            self.rows, self.party = rows, one_of(state["party"], (1, 2, 3, 4))
        self.strokes, self.corner, self.guest = (), None, None

    def saved(self) -> str | None:
        text = super().saved()
        if not (text and isinstance(self.guest, PlayDungeon)):
            return text
        return json.dumps(json.loads(text) | {"game": self.guest.saved()})

    def restore(self, text: str) -> None:
        super().restore(text)
        if game := parse_json(text, "The map kept in this browser").get("game"):
            guest = self._visit(PlayDungeon)
            guest.restore(game)
            self.guest = guest

    # The page.

    def summary(self) -> str:
        if self.guest:
            return self.guest.summary()
        findings = _findings(self.rules, self.drawn)
        return findings[0].message if findings else "The dungeon can be played."

    def body(self) -> Child:
        return (screen("game"), self.guest_body(self.guest)) if self.guest else (screen("map"), self.view())

    def view(self) -> Child:
        rules, dungeon, findings = self.rules.arena, self.drawn, self.findings()
        faults = board.shading(
            (each.square for each in findings if each.square), "d-fault", "m2 2h36v36h-36z"
        )
        canvas = painting.canvas(self.rows, self._brushes(), self.square, self.corner)
        tools = (tool.bound(getattr(self, name), "set_tool", name) for name, tool in self._tools().items())
        sides = (side.bound(side.default, "resize", name) for name, side in self._sides().items())
        brushes = {
            mark: (maps.swatch(rules, dungeon, mark), name.removesuffix(f" {mark}"))
            for mark, name in self._brushes().items()
        }
        rest = [name for name in self.values if name != "name"]
        return (
            tag("div", self.control("name"), self._sources().bound("", "start_from"), class_="d-pair"),
            painting.palette(brushes, self.brush),
            tag(
                "div",
                maps.stocked(rules, dungeon, faults, canvas, live=True),
                class_="d-easel",
                style=f"--d-columns:{len(self.rows[0])}",
            ),
            self._verdict([each.message for each in findings]),
            tag(
                "div",
                tools,
                button("Take back", "take_back", repeats=True, disabled=not self.strokes),
                class_="d-tools",
            ),
            fold(self.more_label, tag("div", sides, class_="w-controls"), self.control(*rest), key="more"),
            self._trial(sound=not findings),
        )

    def _verdict(self, findings: list[str]) -> Child:
        if self.corner is not None:
            return notice("Now tap the opposite corner.")
        if findings:
            more = len(findings) - 4
            listed = (tag("li", each) for each in [*findings[:4], *[f"And {more} more."] * (more > 0)])
            return notice(tag("ul", listed), tone="warn")
        for finding in _findings(self.rules, self.drawn):
            goal = self._fair_goal()
            return notice(
                tag("p", finding.message), button(f"Lower the goal to {goal}", "lower_goal"), tone="warn"
            )
        return notice(f"Sound, with room for {count(room_for(self.rows), 'adventurer')}.", tone="good")

    def _fair_goal(self) -> int:
        return most_gold(self.drawn, self.rules) // 2

    @action
    def lower_goal(self) -> None:
        self.set(goal=min(self.values["goal"], self._fair_goal()))

    def _trial(self, *, sound: bool) -> Child:
        parties, off = self._parties(), not sound
        kept = self.reader_rules.arena.dungeon.dungeons.get(self.key) == self.drawn
        removable = (
            self._follows_reader and not self.from_link and self.key not in dungeon_names(self.book_rules)
        )
        return (
            tag(
                "div",
                parties.bound(parties.default, "set_party"),
                button("Try it with bots", "try_with_bots", primary=True, disabled=off),
                button("Watch a game", "watch", disabled=off),
                button("Play it", "play", disabled=off),
                class_="d-tools",
            ),
            self.progress(),
            (trial_report(self.tally), blind_spots(self.rules, dungeon=True)) if self.tally else None,
            row(
                button("Keep it", "keep", disabled=off or kept),
                button("Remove it", "remove") if kept and removable else None,
                button("Save as TOML", "export", disabled=off),
            ),
            hint("It is in your house rules, so every menu of dungeons in this book offers it.")
            if kept
            else None,
        )
