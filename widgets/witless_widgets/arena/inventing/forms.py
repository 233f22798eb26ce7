"""The menus for each kind of rule that can be invented in the arena, and a gallery of ready ones."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, get_args

from witless import Rules, WitlessError
from witless.arena.cards import card_kind_text
from witless.arena.describe import OCCASIONS
from witless.arena.schema.facts import action_facts, modifier_facts, trigger_facts
from witless.arena.schema.fighting import FLOOR
from witless.arena.schema.invented import HIT, KNOCKED_OUT_FOE, TURN_START, CardKind
from witless.files import slug
from witless.rules.conditions import Facts
from witless.words import capitalized
from witless_widgets.kit import Choice, Control, Number, Toggle
from witless_widgets.workshop.rule_forms import NAME, WORDING, Draft, Entry, RuleForm

# A new kind of square is laid out on a copy of this map, at these columns and rows.
PLAIN_MAP = "open"
_PLACES = (3, 1), (8, 1), (3, 3), (8, 4), (3, 6), (8, 6), (5, 3), (6, 4)
_SYMBOLS = "=%&:;!?$@"
_NUMBERS = {"attack": "To hit", "defense": "Defense", "damage": "Damage", "armor": "Armor"}
_REACH = Number("reach", "Reach, in squares", 1, 1, 20)
_SHAPES: Mapping[str, tuple[str, Mapping[str, Any]]] = {
    "two-pair": ("Two pairs", {"groups": [2, 2]}),
    "three-pair": ("Three pairs", {"groups": [2, 2, 2]}),
    **{f"suit-{size}": (f"{size} of one suit", {"same_suit": size}) for size in (3, 4, 5)},
    **{f"run-{size}": (f"{size} in a row", {"run": size}) for size in (3, 4, 5)},
    "suited-run": ("3 in a row, of one suit", {"run": 3, "same_suit": 3}),
}


def _entries(name: str, label: str, table: Mapping[str, Any]) -> Choice:
    """Return a menu of a table's entries, such as the statuses."""
    return Choice(name, label, next(iter(table)), {key: entry.name for key, entry in table.items()})


def _effects(rules: Rules) -> list[Control]:
    """Return the effects that an action and a trigger can both have."""
    statuses = rules.arena.statuses
    return [
        Number("damage", "Damage to the foe", 3, 1, 99),
        Number("discard", "Cards that the foe discards", 1, 1, 10),
        Number("push", "Squares that the foe is pushed", 1, 1, 9),
        Number("pull", "Squares that the foe is pulled", 1, 1, 9),
        _entries("inflicts", "The foe becomes", statuses),
        Number("pierce", "Armor ignored", 2, 1, 99),
        Number("heal", "Wounds that you regain", 3, 1, 99),
        _entries("gains", "You become", statuses),
        Number("cost", "Wounds that you pay", 3, 1, 99),
        Number("times", "Most times in a game", 1, 1, 99),
    ]


def _harms(entry: Entry) -> bool:
    return bool({"damage", "discard", "push", "pull", "inflicts"} & entry.keys())


def _bonuses() -> list[Control]:
    return [Number(name, label, 1, -20, 20) for name, label in _NUMBERS.items()]


class ModifierForm(RuleForm):
    label = "Add a bonus or a penalty"
    table = "arena.modifiers"
    blank: ClassVar[Entry] = {"change": "attack", "by": 2, "when": ["attack_card.red"]}

    def controls(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        change = Choice("change", "It changes", "attack", _NUMBERS | {"critical": "The pull, to a critical"})
        return [NAME, change, *[Number("by", "By", 1, -99, 99)] * (entry.get("change") != "critical")]

    def extras(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        return [WORDING]

    def facts(self, rules: Rules, entry: Entry) -> Facts:
        return modifier_facts(rules.arena)


class TriggerForm(RuleForm):
    label = "Make something follow an event"
    table = "arena.triggers"
    blank: ClassVar[Entry] = {"on": HIT, "heal": 1}

    def controls(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        occasions = {key: capitalized(text) for key, text in OCCASIONS.items()}
        return [NAME, Choice("on", "When", HIT, occasions)]

    def extras(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        return [*_effects(rules), _REACH, WORDING]

    def facts(self, rules: Rules, entry: Entry) -> Facts:
        return trigger_facts(rules.arena, entry["on"])

    def changes(self, rules: Rules, entry: Entry) -> dict[str, Any]:
        needs_reach = _harms(entry) and entry["on"] in (TURN_START, KNOCKED_OUT_FOE)
        return {self.key(entry): {"reach": int(needs_reach), **entry}}


class ActionForm(RuleForm):
    label = "Add an action"
    table = "arena.actions"
    blank: ClassVar[Entry] = {"card": "any", "heal": 3}

    def controls(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        cards = {kind: capitalized(card_kind_text(kind)) for kind in get_args(CardKind)}
        return [NAME, Choice("card", "Paid for with", "any", cards)]

    def extras(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        step = Number("step", "Squares that you move", 2, 1, 9)
        return [*_effects(rules), _REACH, step, Toggle("quick", "Quick: you may act again", True), WORDING]

    def facts(self, rules: Rules, entry: Entry) -> Facts:
        return action_facts(rules.arena)

    def changes(self, rules: Rules, entry: Entry) -> dict[str, Any]:
        return {self.key(entry): {"reach": int(_harms(entry)), **entry}}


class ComboForm(RuleForm):
    label = "Add a combo"
    table = "arena.combos"
    blank: ClassVar[Entry] = {"name": "My combo", "shape": "suit-3"}

    def controls(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        return [
            NAME,
            Choice("shape", "Its cards", "suit-5", {key: label for key, (label, _) in _SHAPES.items()}),
            _entries("fighter", "For the", rules.arena.fighters),
            _entries("ability", "It buys", rules.arena.abilities),
        ]

    def changes(self, rules: Rules, entry: Entry) -> dict[str, Any]:
        key = self.key(entry)
        shape = {"groups": [], "run": 0, "same_suit": 0, **_SHAPES[entry["shape"]][1]}
        bought = f"arena.fighters.{entry['fighter']}.{key.rpartition('.')[2].replace('-', '_')}"
        return {key: {"name": entry["name"], **shape}, bought: entry["ability"]}


class StatusForm(RuleForm):
    """A status, with the trigger by which a hit inflicts it."""

    label = "Add a status that hits inflict"
    table = "arena.statuses"
    blank: ClassVar[Entry] = {"name": "Shaken", "turns": 1, "attack": -2, "when": ["margin >= 5"]}

    def controls(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        return [NAME, Number("turns", "Turns that it lasts", 1, 1, 20)]

    def extras(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        return [
            *_bonuses(),
            Number("move", "Move", -1, -20, 20),
            Number("extra_cards", "Cards in hand", -1, -9, 5),
            Number("bleed", "Wounds lost each turn", 1, 1, 99),
            Toggle("holds", "It stops movement", True),
        ]

    def facts(self, rules: Rules, entry: Entry) -> Facts:
        return trigger_facts(rules.arena, HIT)

    def changes(self, rules: Rules, entry: Entry) -> dict[str, Any]:
        key, status = self.key(entry), {name: value for name, value in entry.items() if name != "when"}
        name = key.rpartition(".")[2]
        trigger = {"name": entry["name"], "on": HIT, "when": entry["when"], "inflicts": name}
        return {f"arena.triggers.{name}": trigger, key: status}

    def read(self, rules: Rules, key: str) -> None:
        return None


class SquareForm(RuleForm):
    """A kind of square, with a map that has some."""

    label = "Add a kind of square"
    table = "arena.squares"
    blank: ClassVar[Entry] = {"name": "Mud", "stops": True}

    def controls(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        return [NAME]

    def extras(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        return [*_bonuses(), Toggle("stops", "Stepping on it ends a move", True)]

    def changes(self, rules: Rules, entry: Entry) -> dict[str, Any]:
        key, squares = self.key(entry), rules.arena.squares
        name = key.rpartition(".")[2]
        free = [each for each in _SYMBOLS if all(each != square.symbol for square in squares.values())]
        if name not in squares and not free:
            raise WitlessError("Every symbol is taken. Add this square under “Edit as text”, with another.")
        symbol = squares[name].symbol if name in squares else free[0]
        rows = [
            "".join(symbol if (x, y) in _PLACES and mark == FLOOR else mark for x, mark in enumerate(row))
            for y, row in enumerate(rules.arena.maps[PLAIN_MAP].rows)
        ]
        plan = {"name": f"{entry['name']} field", "rows": rows}
        return {key: {**entry, "symbol": symbol}, f"arena.maps.{map_with(entry)}": plan}


def map_with(entry: Entry) -> str:
    """Return the id of the map that comes with a new kind of square."""
    return slug(f"{entry['name']} field")


class TiesForm(RuleForm):
    label = "Who wins ties"
    table = ""
    blank: ClassVar[Entry] = {}

    def controls(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        return [Choice("colour", "A tied attack hits with", "black", {"black": "Black", "red": "Red"})]

    def key(self, entry: Entry) -> str:
        return "arena.attack_ties"

    def changes(self, rules: Rules, entry: Entry) -> dict[str, Any]:
        return {self.key(entry): entry["colour"]}


class WithoutForm(RuleForm):
    label = "Play without a fighter"
    table = ""
    blank: ClassVar[Entry] = {}

    def controls(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        # A fighter who has been left out stays on the menu, so that they can be brought back.
        return [_entries("fighter", "Leave out the", {**Rules().arena.fighters, **rules.arena.fighters})]

    def key(self, entry: Entry) -> str:
        return f"arena.fighters.{entry['fighter']}"

    def changes(self, rules: Rules, entry: Entry) -> dict[str, Any]:
        return {self.key(entry): "none"}


FORMS = {
    "modifier": ModifierForm(),
    "trigger": TriggerForm(),
    "action": ActionForm(),
    "combo": ComboForm(),
    "status": StatusForm(),
    "square": SquareForm(),
    "ties": TiesForm(),
    "without": WithoutForm(),
}


def _ready(form: str, name: str, *when: str, **values: Any) -> tuple[str, Draft]:
    return slug(name), Draft(form, {"name": name, "when": when, **values})


GALLERY = dict(
    [
        _ready("modifier", "Last Stand", "attacker.wounds_left <= 10", change="attack", by=3),
        _ready("action", "Feint", card="face", discard=1, reach=1),
        _ready("action", "Hurl", card="black", damage=6, reach=4),
        _ready("combo", "Flush", shape="suit-5", fighter="knight", ability="skullsplitter"),
        _ready("combo", "Two Pair", shape="two-pair", fighter="rogue", ability="driving-strike"),
        _ready("modifier", "Clubbing", "weapon == mace", "attack_card.suit == clubs", change="damage", by=2),
        _ready("ties", "Black wins ties", colour="black"),
        _ready("trigger", "Second Wind", "self.wounds_percent < 50", on="was-hit", heal=5, times=1),
        _ready("trigger", "Composure", "margin >= 5", on="dodged", gains="poised"),
        _ready("status", "Dazed", "margin >= 6", turns=2, extra_cards=-2),
        _ready("square", "High ground", attack=1),
        _ready("without", "No Cleric", fighter="cleric"),
    ]
)
