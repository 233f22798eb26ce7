"""Writes down what the rules did, as events. Long runs keep no log, and use `SILENT`."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, cast

from witless.arena.cards import NAME
from witless.arena.engine.events import Event, Private, Standing
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import Aim, Damage, DamagePull, Parts, Reveal, Shot, named, total
from witless.arena.engine.moves import NOBODY, Move
from witless.arena.engine.view import View
from witless.arena.schema import Ability

AnyLog = TypeVar("AnyLog", bound="Log")


def _names(cards: Iterable[int]) -> tuple[str, ...]:
    return tuple(NAME[card] for card in cards)


def _nonzero(*parts: tuple[str, int]) -> Parts:
    return tuple(part for part in parts if part[1])


class Log:
    """Holds the events. The rules call `add`, or a method that works an event out. `SILENT` skips both."""

    _event: type[Event] = Event

    def __init__(self, views: Sequence[View], decks: Sequence[list[int]], past: Iterable[Event] = ()) -> None:
        self.events = list(past)
        self._views, self._decks = views, decks
        self._match, self._turn = views[0].match, views[0].turn
        self._reason: tuple[int | None, str] = (None, "")

    def decided(self, seat: int, reason: str) -> None:
        """Attach a seat's reason for its move to the next event."""
        self._reason = seat, reason

    def walked(self, figure: Figure, start: int, detail: str, card: int, leap: int) -> None:
        path = self._match.board.path(self._views[figure.seat].routes(leap, start), figure.square)
        self.add("move", figure, detail=detail, cards=[card] if card else [], path=path)

    def ran_out(self, figure: Figure) -> None:
        # A deck can run out in the middle of a move, before the event that the reason is for.
        reason, self._reason = self._reason, (None, "")
        self.add("reshuffle", figure, detail="empty")
        self._reason = reason

    def committed(self, figure: Figure, move: Move) -> None:
        weapon = figure.kit.fighter.weapons[move.weapon]
        self.add("commit", figure, self._views[move.target].me, committed=move.card, weapon=weapon)

    def clashed(self, attacker: Figure, defender: Figure, card: int, answer: int, result: Reveal) -> None:
        shot, worth = self._shot(attacker, defender), self._match.values.against
        attack = (
            ("card", worth[card][answer]),
            *shot.attack_parts,
            *self._added(attacker, result.aim, "attack"),
        )
        defense = (
            ("card", worth[answer][card]),
            *shot.defense_parts,
            *self._added(defender, result.aim, "defense"),
        )
        parts = _nonzero(*attack, (result.boost.name, result.boost.accuracy))
        against_parts = _nonzero(*defense, (result.counter.name, result.counter.guard))
        self.add(
            "clash",
            attacker,
            defender,
            weapon=attacker.kit.fighter.weapons[self._turn.weapon],
            cards=[card, answer],
            total=total(parts),
            against=total(against_parts),
            success=result.hit,
            amount=result.margin,
            parts=parts,
            against_parts=against_parts,
        )

    def showed(self, figure: Figure, move: Move, target: Figure | None) -> None:
        ability = figure.kit.fighter.abilities[move.combo]
        self.add("ability", figure, target, ability=ability, detail=move.combo, cards=move.cards)

    def hit(
        self, defender: Figure, attacker: Figure, damage: Damage, card: int, pull: DamagePull, aim: Aim
    ) -> None:
        aim = aim._replace(applied=aim.applied + pull.modifiers)
        for each in pull.modifiers:
            if each.critical and each.key:
                self.add("rule", attacker, defender, detail=f"modifiers.{each.key}")
        bonuses = *self._shot(attacker, defender).damage_parts, *self._added(attacker, aim, "damage")
        armor = [("armor", -defender.armor), *((name, -by) for name, by in named(aim.applied, "armor"))]
        # What would have taken the armor below 0 is left off the last modifier that lowers it.
        if excess := total(tuple(armor)) - damage.armor:
            for place in reversed(range(len(armor))):
                cut = min(excess, max(0, armor[place][1]))
                armor[place], excess = (armor[place][0], armor[place][1] - cut), excess - cut
        pulled, _, margin, ability, _, *rest = damage._asdict().items()
        self.add(
            "damage",
            defender,
            attacker,
            amount=damage.wounds,
            detail="critical" if pull.critical else "hit",
            weapon=attacker.kit.fighter.weapons[self._turn.weapon],
            cards=[card],
            parts=_nonzero(pulled, *bonuses, margin, ability, *armor, *rest),
        )

    def struck(self, foe: Figure, user: Figure, damage: Damage, used: Ability) -> None:
        ability = next((key for key, each in self._match.arena.abilities.items() if each is used), "")
        parts = _nonzero(
            *[(name, getattr(damage, name)) for name in ("ability", "reflex", "armor", "pierced")]
        )
        self.add("damage", foe, user, amount=damage.wounds, detail="ability", ability=ability, parts=parts)

    def lost(self, figure: Figure, source: Figure, amount: int, cause: str, status: str = "") -> None:
        self.add("damage", figure, source, amount=amount, detail=cause, status=status)

    def gained(self, figure: Figure, source: Figure, status: str) -> None:
        self.add("status", figure, source, status=status, detail="gained")

    def _added(self, figure: Figure, aim: Aim, number: str) -> Parts:
        """List what each conditional modifier and each of a fighter's statuses adds to a number."""
        statuses = (self._match.statuses[held.status] for held in figure.statuses)
        return *named(aim.applied, number), *((status.name, getattr(status, number)) for status in statuses)

    def _shot(self, attacker: Figure, defender: Figure) -> Shot:
        shots = self._match.shots(attacker.seat, defender.seat, attacker.square, defender.square)
        return cast(Shot, shots[self._turn.weapon])

    def add(self, kind: str, figure: Figure | None, other: Figure | None = None, **details: Any) -> None:
        """Add an event, with the scene as it now stands. `events.py` lists each kind's `details`."""
        private = self._private(details.pop("committed", 0))
        started = self._turn.seat != NOBODY
        self.events.append(
            self._event(
                kind=kind,
                round=self._turn.round if started else 0,
                turn=details.pop("turn", self._turn.seat if started else None),
                seat=figure.seat if figure else None,
                target=other.seat if other else None,
                cards=_names(details.pop("cards", ())),
                path=tuple(self._match.board.xy[square] for square in details.pop("path", ())),
                scene=tuple(map(self._standing, self._views)),
                private=private,
                **details,
            )
        )

    def _private(self, committed: int) -> Private:
        (chooser, reason), self._reason = self._reason, (None, "")
        return Private(
            hands=tuple(_names(view.hand) for view in self._views),
            focus=tuple(_names(view.focus) for view in self._views),
            committed=NAME[committed],
            chooser=chooser,
            reason=reason,
        )

    def _standing(self, view: View) -> Standing:
        figure = view.me
        return Standing(
            square=self._match.board.xy[figure.square],
            wounds=figure.wounds,
            hand=len(view.hand),
            deck=len(self._decks[figure.seat]),
            discards=len(figure.discards),
            top_discard=NAME[figure.discards[-1]] if figure.discards else "",
            focus=figure.focus_count,
            hazard=figure.hazard and (self._match.board.xy[figure.hazard.square], figure.hazard.wounds),
            statuses=tuple((held.status, held.turns) for held in figure.statuses),
        )


def silent(kind: type[AnyLog]) -> AnyLog:
    """Make a null object for a log of this kind, whose methods do nothing."""
    # An empty format is the quickest call that takes any arguments and does nothing.
    methods = {name: "".format for name in dir(kind) if not name.startswith("_")}
    return cast(AnyLog, type("Silent", (), {**methods, "events": ()})())


SILENT = silent(Log)
