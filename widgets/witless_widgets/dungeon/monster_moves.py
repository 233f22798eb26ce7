"""Figures to place round a monster, to see its move and the reason for it."""

from typing import Any

from witless import Rules, WitlessError
from witless.arena.dungeon import DungeonMatch, Plan, monster_cases
from witless.arena.dungeon.monsters import OMENS
from witless.arena.schema import COVER, FLOOR, PIT, WALL
from witless.arena.schema.dungeon import ENTRANCES, Dungeon, Monster, is_monster
from witless.arena.schema.fighting import DOOR, TRAP
from witless.errors import check_range
from witless.files.records import one_of, reading, typed
from witless_widgets.arena.table.board import at_square, label
from witless_widgets.dungeon import maps, painting, pieces, scene
from witless_widgets.dungeon.cases import CASES, Case
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Number,
    Panel,
    Segments,
    Toggle,
    action,
    card_html,
    hint,
    stack,
    tag,
)

# It stands in the rows for whichever monster is chosen.
_ANY_MONSTER = "M"
_ADVENTURERS = ENTRANCES[:3]
_TERRAIN = FLOOR + WALL + COVER + PIT + DOOR + TRAP
_USUAL_WOUNDS = 30


def solve(rules: Rules, case: Case) -> tuple[DungeonMatch, Plan]:
    match, (plan,) = monster_cases(
        rules, case.rows, omen=case.omen, wounds=case.wounds, loads=case.loads, wounded=case.wounded
    )
    return match, plan


def case_picture(
    case: Case, match: DungeonMatch, plan: Plan, canvas: Html | None = None, *, solved: bool = True
) -> Html:
    """Draw a case's map and figures, with the monster's move if it is shown `solved`."""
    marks = [mark for mark in ENTRANCES if mark in "".join(case.rows)]
    squares = [maps.squares_of(case.rows, mark)[0] for mark in [*marks, match.monster(plan.seat).letter]]
    adventurers = (
        at_square(
            squares[seat],
            pieces.lettered(mark),
            pieces.number(case.wounds[mark], "d-life") if len(set(case.wounds.values())) > 1 else None,
            pieces.number(case.loads[mark], "d-gold", x=-12) if case.loads.get(mark) else None,
            style=f"a-token a-seat-{ENTRANCES.index(mark)}",
            key=mark,
        )
        for seat, mark in enumerate(marks)
    )
    bare = tuple(
        "".join(FLOOR if mark.isalpha() and mark != COVER else mark for mark in row) for row in case.rows
    )
    names = [match.names[seat] for seat in (*match.party, plan.seat)]
    places = " ".join(
        f"{name} is on {label(match.board, at)}." for name, at in zip(names, squares, strict=True)
    )
    route, blow = scene.intentions(match, [plan] * solved, squares)
    return maps.picture(
        match.rules.arena,
        Dungeon(name="A room", rows=bare),
        canvas,
        route,
        tag(
            "g",
            adventurers,
            scene.monster(match, plan.seat, squares[-1]),
            class_="a-tokens",
            aria_hidden=True,
        ),
        blow,
        about=places,
        live=bool(canvas),
    )


def _verdict(match: DungeonMatch, plan: Plan) -> str:
    return f"{match.names[plan.seat]} {scene.plan_text(match, plan)}"


def _in_brief(monster: Monster) -> str:
    return f"{monster.name}: Move {monster.move}, Senses {monster.senses}."


def worked_cases(rules: Rules) -> Html:
    """Draw each case as a picture, over the procedure's answer."""

    def worked(case: Case) -> Html | None:
        try:
            match, plan = solve(rules, case)
        except WitlessError:
            # House rules have given its monster another letter.
            return None
        brief = tag("small", _in_brief(match.monster(plan.seat)))
        title = tag(
            "p", card_html(case.omen), tag("span", tag("b", case.title), brief), class_="d-case-title"
        )
        return tag("div", title, case_picture(case, match, plan), scene.reasons(plan), class_="d-case")

    return tag("div", map(worked, CASES.values()), class_="d-cases")


class MonsterMove(Panel):
    """Shows a monster's move in a position that the reader can change. It opens on a worked case."""

    title = "What will it do?"
    first = ("omen", "monster", "case")
    more_label = "Wounds and loads"

    def __init__(self, **scenario: Any) -> None:
        self.rows: painting.Rows = ()
        self.brush, self.square = _ADVENTURERS[0], 0
        super().__init__(**scenario)
        self.changed("case")
        self.assign({name: value for name, value in scenario.items() if name in self.values})

    def controls(self) -> list[Control]:
        monsters = self.rules.arena.dungeon.monsters.names()
        controls: list[Control] = [
            Segments("omen", "Omen", "♠", {suit: f"{suit} {name}" for suit, (name, _) in OMENS.items()}),
            Choice("monster", "Monster", next(iter(monsters)), monsters),
            Choice("case", "Set out a case", "greed", {key: case.title for key, case in CASES.items()}),
            Toggle("wounded", "The monster is wounded", False),
        ]
        for mark in _ADVENTURERS:
            controls.append(Number(f"{mark}_wounds", f"{mark.upper()}'s Wounds", _USUAL_WOUNDS, 1, 99))
            controls.append(Number(f"{mark}_load", f"{mark.upper()}'s load", 0, 0, 20))
        return controls

    def changed(self, name: str | None) -> None:
        if name != "case":
            return
        case, letters = CASES[self.values["case"]], self.rules.arena.dungeon.letters()
        letter = next(filter(is_monster, "".join(case.rows)))
        values = {
            "omen": case.omen[-1],
            "monster": letters.get(letter, self.values["monster"]),
            "wounded": case.wounded,
        }
        for mark in _ADVENTURERS:
            values |= {
                f"{mark}_wounds": case.wounds.get(mark, _USUAL_WOUNDS),
                f"{mark}_load": case.loads.get(mark, 0),
            }
        self.assign(values)
        self.rows = tuple(row.replace(letter, _ANY_MONSTER) for row in case.rows)

    @property
    def case(self) -> Case:
        values, present = self.values, [mark for mark in _ADVENTURERS if mark in "".join(self.rows)]
        letter = self.rules.arena.dungeon.monsters[values["monster"]].letter
        return Case(
            rows=tuple(row.replace(_ANY_MONSTER, letter) for row in self.rows),
            omen=CASES[values["case"]].omen[:-1] + values["omen"],
            wounds={mark: values[f"{mark}_wounds"] for mark in present},
            loads={mark: values[f"{mark}_load"] for mark in present},
            wounded=values["wounded"],
        )

    def _brushes(self) -> dict[str, str]:
        names = maps.mark_names(self.rules.arena, Dungeon(name="", rows=()))
        figures = {_ANY_MONSTER: "Monster"} | {mark: mark.upper() for mark in _ADVENTURERS}
        return figures | {mark: names[mark] for mark in _TERRAIN}

    @action
    def take_brush(self, mark: str) -> None:
        self.brush = one_of(mark, tuple(self._brushes()))

    @action
    def paint(self, square: int) -> None:
        xy = maps.grid(self.rows).xy
        self.square = check_range("The square", square, 0, len(xy) - 1)
        there = "".join(self.rows)[square]
        # A tap on a figure picks it up, unless it is one that can be rubbed out.
        if there in _ANY_MONSTER + _ADVENTURERS and not (self.brush == FLOOR and there in _ADVENTURERS[1:]):
            self.brush = there
            return
        rows = (
            tuple(row.replace(_ANY_MONSTER, FLOOR) for row in self.rows)
            if self.brush == _ANY_MONSTER
            else self.rows
        )
        self.rows = painting.painted(rows, [xy[square]], self.brush)

    def link_state(self) -> Any:
        return self.rows

    def restore_link(self, state: Any) -> None:
        with reading("The link", "position"):
            rows = tuple(typed(row, str) for row in state)
            marks = "".join(rows)
            if set(marks) - set(self._brushes()) or marks.count(_ANY_MONSTER) != 1:
                raise WitlessError("It needs one monster, and only what the brushes paint.")
            self.rows = rows
            solve(self.rules, self.case)

    def summary(self) -> str:
        match, plan = solve(self.rules, self.case)
        return f"{_verdict(match, plan)} {plan.reason}"

    def view(self) -> Child:
        case, rules = self.case, self.rules.arena.dungeon
        match, plan = solve(self.rules, case)
        key, room = self.values["monster"], Dungeon(name="", rows=())
        figures = {_ANY_MONSTER: pieces.icon(pieces.monster_token(key, rules.monsters[key]))}
        for seat, mark in enumerate(_ADVENTURERS):
            figures[mark] = pieces.icon(tag("g", pieces.lettered(mark), class_=f"a-seat-{seat}"))
        brushes = {
            mark: (figures.get(mark) or maps.swatch(self.rules.arena, room, mark), name)
            for mark, name in self._brushes().items()
        }
        words = stack(
            tag("p", _verdict(match, plan), class_="a-prompt"),
            scene.reasons(plan),
            hint(_in_brief(rules.monsters[key])),
            tag(
                "p",
                "Change the omen, or tap squares to move the figures and build walls.",
                class_="w-hint screen-only",
            ),
        )
        picture = case_picture(case, match, plan, painting.canvas(self.rows, self._brushes(), self.square))
        return painting.palette(brushes, self.brush), tag("div", picture, words, class_="a-lobby")
