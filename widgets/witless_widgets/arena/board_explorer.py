"""Two figures to push around a map, to see where one can go and what it can hit."""

from typing import Any

from witless import WitlessError
from witless.arena import Match
from witless.arena.engine.board import BLOCKED, CLEAR, COVERED
from witless.arena.names import fighter_names, usual_fighters
from witless.arena.schema import FLOOR
from witless.errors import check_range
from witless.words import count, signed
from witless_widgets.arena.duel.lineup import map_choice
from witless_widgets.arena.table import board
from witless_widgets.kit import Child, Choice, Control, Panel, Segments, action, hint, stack, table, tag

_SIGHTS = {CLEAR: "in clear sight", COVERED: "in cover", BLOCKED: "hidden by a wall"}
_HATCH = "m0 40l40-40m-40 20l20-20m0 40l20-20"
_SHIELD = "m20 11l8 3v6c0 5-3 8-8 10-5-2-8-5-8-10v-6z"


class BoardExplorer(Panel):
    """Shows a fighter's moves or sight. `places` names the two figures' squares, such as `("c4", "h5")`."""

    title = "Try the ground"
    first = ("overlay", "placing")

    def __init__(self, *, places: tuple[str, str] | None = None, **scenario: Any) -> None:
        self.places = [place.strip().lower() for place in places or ()]
        super().__init__(**scenario)

    def controls(self) -> list[Control]:
        fighters, (you, foe) = fighter_names(self.rules), usual_fighters(self.rules, "ranger", "knight")
        return [
            Segments("overlay", "Show", "move", {"move": "Moves", "sight": "Sight"}),
            Segments("placing", "Figure to place", 0, {0: "Fighter", 1: "Foe"}),
            map_choice(self.rules),
            Choice("a", "Fighter", you, fighters),
            Choice("b", "Foe", foe, fighters),
        ]

    def changed(self, name: str | None) -> None:
        self.match = Match(self.rules, [self.values["a"], self.values["b"]], map_id=self.values["map"])
        ground = self.match.board
        # The name of each square that a figure can stand on.
        self.floor = {at: ground.label(at) for at in range(ground.size) if ground.terrain[at] == FLOOR}
        self.squares = [at for place in self.places for at, label in self.floor.items() if label == place]
        if len(self.squares) != 2 or len(set(self.squares)) != 2:
            self.squares = list(self.match.starts)

    @action
    def place(self, square: int) -> None:
        if check_range("The square", square, 0, self.match.board.size - 1) not in self.floor:
            raise WitlessError("A figure can stand only on open floor.")
        if square in self.squares:
            self.set(placing=self.squares.index(square))
        else:
            self.squares[self.values["placing"]] = square
            self.places = [self.floor[at] for at in self.squares]

    def link_state(self) -> Any:
        return self.places

    def restore_link(self, state: Any) -> None:
        if not isinstance(state, list) or not all(isinstance(place, str) for place in state):
            raise WitlessError("The link is damaged.")
        self.places = state

    def summary(self) -> str:
        ground, (name, foe) = self.match.board, self.match.names
        distance = ground.distance(*self.squares)
        if distance == 1:
            return f"{name} is engaged with {foe}, and must withdraw to leave."
        return f"{foe} is {count(distance, 'square')} from {name}, {_SIGHTS[ground.sight(*self.squares)]}."

    def view(self) -> Child:
        match, ground = self.match, self.match.board
        here, there = self.squares
        overlay, key = self._moves() if self.values["overlay"] == "move" else self._sight()
        placing = self.values["placing"]
        buttons = board.square_buttons(ground, self.floor, "place", entry=self.squares[placing], quiet=True)
        picture = board.position(
            match, tag("g", overlay), buttons, squares=self.squares, active=placing, live=True
        )
        rows = (
            [
                weapon.name,
                *(map(signed, (shot.attack, shot.defense, shot.damage)) if shot else ("–", "–", "–")),
            ]
            for weapon, shot in zip(match.kits[0].weapons, match.shots(0, 1, here, there), strict=True)
        )
        caption = f"Bonuses if {match.names[0]} attacks"
        bonuses = table(["Weapon", "Attack", "Defense", "Damage"], rows, caption)
        words = stack(
            tag("p", self.summary(), class_="a-prompt"), hint(key), board.square_notes(ground), bonuses
        )
        return tag("div", picture, words, class_="a-lobby")

    def _moves(self) -> tuple[Child, str]:
        ground, kit = self.match.board, self.match.kits[0]
        here, there = self.squares
        beside = ground.neighbours[there]
        reach = ground.routes(here, kit.move, (there,), ())
        stops = board.shading(
            (ground.xy[at] for at in reach if at in beside), "a-stop", "m14 14l12 12m0-12l-12 12"
        )
        dots = board.shading((ground.xy[at] for at in reach), "a-reach", "m2 2h36v36h-36z")
        after = " after a Withdrawal" if here in beside else ""
        return (
            dots,
            stops,
        ), f"Lit squares are within Move {kit.move}{after}. A cross ends the move, engaged."

    def _sight(self) -> tuple[Child, str]:
        ground, (here, there) = self.match.board, self.squares
        seen = {
            sight: [ground.xy[at] for at in self.floor if ground.sight(here, at) == sight]
            for sight in _SIGHTS
        }
        layers = (
            board.shading(seen[BLOCKED], "a-shadow"),
            board.shading(seen[BLOCKED], "a-hatch", _HATCH),
            board.shading(seen[COVERED], "a-shield", _SHIELD),
            board.arrow(ground.xy[here], ground.xy[there], "a-planned"),
        )
        return layers, "Hatched squares are out of sight. A shield marks a square in cover."
