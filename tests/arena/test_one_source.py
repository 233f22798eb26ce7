"""Every field of a weapon, ability, constant and status reaches the engine, the bots, the hints and the card.

Each case changes one field of a fighter's gear, and asks each reader for all that it makes of that fighter.
A new field is walked too, and fails here until every reader has learnt it.
"""

from copy import copy
from dataclasses import fields
from fractions import Fraction
from functools import cache
from itertools import product, tee, zip_longest

import pytest

from tests.arena.helpers import RULES, Bout, code, codes
from witless.arena import Duel, Match, Move, make_bot
from witless.arena.bots import seat_bots
from witless.arena.cards import DECK
from witless.arena.combos import COMBOS
from witless.arena.engine import moves, statuses
from witless.arena.engine.hints import answer_hints, attack_hints
from witless.arena.schema import Ability, Constant, Status, Weapon
from witless_widgets.arena.table.fighter_cards import fighter_card

GEAR = {
    "weapons.bow": {
        "kind": "ranged",
        "short_range": 2,
        "long_range": 4,
        "long_penalty": 1,
        "close_penalty": 3,
        "inflicts": "odd",
    },
    "abilities.attack": {"when": "attack", "damage": 2, "reach": 2},
    "abilities.defense": {"when": "defense", "damage": 7},
    "abilities.action": {"when": "action", "damage": 6, "reach": 2},
    "abilities.leap": {"when": "action", "step": 1},
    "constants.plain": {},
    "statuses.odd": {"turns": 2, "attack": -1, "test": "check"},
}
RECORDS = {"weapons": Weapon, "abilities": Ability, "constants": Constant, "statuses": Status}
WORDS = {"kind": "spell", "test": "contest", "stat": "will", "inflicts": "pinned", "gains": "raging"}
WORDS |= {"modifiers": ("edge",), "triggers": ("sting",)}
# An author's notes change no rule.
NOT_RULES = "name", "when", "mark", "reason", "wording"
# A hint is about one clash: whether it hits, what the target loses, and the status that it leaves.
BESIDE_THE_BLOW = ["push", "pull", "discard", "hazard", "heal", "drain", "gains", "cost"]
NOT_IN_A_HINT = {
    "weapons.bow": ["triggers"],
    "abilities.attack": ["reach", *BESIDE_THE_BLOW],
    "abilities.defense": ["damage", "pierce", "inflicts", *BESIDE_THE_BLOW],
    "constants.plain": ["keeps", "assess_heal", "withdraw", "skirmish", "triggers"],
    "statuses.odd": ["turns", "move", "bleed", "regenerate", "stuns", "holds", "triggers"],
}


def changes():
    for entry, given in GEAR.items():
        record = RECORDS[entry.partition(".")[0]]
        before = record(name="", **given)
        for name in (field.name for field in fields(record) if field.name not in NOT_RULES):
            value = getattr(before, name)
            other = WORDS.get(name) or (not value if isinstance(value, bool) else value + 2)
            after = record(name="", **given | {name: other})
            # A leap stands apart only because it cannot go with harm.
            if not list(getattr(after, "faults", list)()) and (entry != "abilities.leap" or name == "step"):
                yield entry, name, other


CHANGES = list(changes())


@cache
def rules_with(entry, name=None, value=None):
    gear = {key: {"name": key.partition(".")[2], **given} for key, given in GEAR.items()}
    if name:
        gear[entry] = gear[entry] | {name: value}
    ability = entry.removeprefix("abilities.") if entry.startswith("abilities.") else "attack"
    fighter = {"name": "A", "physique": 1, "skill": 1, "agility": 2, "will": 3, "move": 2, "wounds": 30}
    fighter |= {"armor": "plate", "weapons": ["bow"], "constant": "plain"}
    fighter |= {combo.replace("-", "_"): ability for combo in COMBOS}
    # An unused constant owns these, so that they do not hold for everyone.
    gear["modifiers.edge"] = {"name": "Edge", "change": "damage", "by": 2}
    gear["triggers.sting"] = {"name": "Sting", "on": "hit", "damage": 9}
    gear["constants.unused"] = {"name": "Unused", "modifiers": ["edge"], "triggers": ["sting"]}
    gear |= {"fighters.a": fighter, "maps.open.rows": ["a1......", "c.b....2"], "armor.plate.move_penalty": 0}
    return RULES.changed({f"arena.{key}": each for key, each in gear.items()})


@cache
def match_under(rules):
    return Match(rules, ["a"] * 3)


def positions(rules):
    """Three fighters at every distance, fresh and then hurt, with the status on each side in turn."""
    match = match_under(rules)
    for distance, wounds, bearer in product(range(1, 6), (30, 10), (None, 0, 1)):
        duel = Duel(match, 0, events=False)
        state = duel._state
        state.turn.seat = state.turn.waiting = 0
        for figure, square in zip(state.figures, (2, 2 + distance, 10 + min(5, distance + 1)), strict=True):
            figure.square, figure.wounds = square, wounds
        state.hands[0][:5] = codes("2H 3S 7C 7D 9H")
        if bearer is not None:
            statuses.gain(state, state.figures[2], state.figures[bearer], "odd")
        yield duel, any(match.shots(0, 1, 2, 2 + distance))


def engine(rules):
    match = match_under(rules)
    for seed in range(30):
        duel, bots = Duel(match, seed), seat_bots(match, "random", seed)
        while not duel.over:
            told = len(duel.events)
            duel.play(bots[duel.waiting].choose(duel.view(duel.waiting)))
            yield duel.events[told:]


def bots(rules):
    """The bot's own weighing of each option, and the move that it comes to."""
    for duel, armed in positions(rules):
        view, bot = duel.view(0), make_bot("heuristic")
        playbook = bot.load_playbook(view)
        stance = playbook.stance(view)
        yield stance.walk_worth, stance.charge_worth, stance.withdraw_worth, stance.abilities
        yield bot.choose(view), bot._assess_worth(view, playbook.keep)
        for attacker, defender in ((0, 1), (1, 0)) if armed else ():
            clash = playbook.clash(view.figures[attacker], view.figures[defender], 0)
            yield clash.wounds, clash.combos


def hints(rules):
    timing = rules.arena.abilities[rules.arena.fighters["a"].pair].when
    for duel, armed in positions(rules):
        if armed:
            yield attack_hints(duel.view(0), 1, 0, "pair" * (timing == "attack"))
            duel.play(Move(moves.ATTACK, code("9H"), target=1))
            yield answer_hints(duel.view(1), "pair" * (timing == "defense"))


def card(rules):
    yield str(fighter_card(rules, "a"))


def cases():
    for reader, (entry, name, value) in product((engine, bots, hints, card), CHANGES):
        if reader is not hints or (entry in NOT_IN_A_HINT and name not in NOT_IN_A_HINT[entry]):
            yield pytest.param(reader, entry, name, value, id=f"{reader.__name__}-{entry}.{name}")


def test_every_field_is_walked():
    walked = {(entry.partition(".")[0], name) for entry, name, _ in CHANGES}
    every = {(table, field.name) for table, record in RECORDS.items() for field in fields(record)}
    assert {name for _, name in every - walked} == set(NOT_RULES)


@cache
def unchanged(reader, entry):
    """The readings before any change. Copies of a tee share what has been worked out."""
    return tee(reader(rules_with(entry)), 1)[0]


@pytest.mark.parametrize(("reader", "entry", "name", "value"), list(cases()))
def test_no_reader_ignores_a_field(reader, entry, name, value):
    readings = zip_longest(copy(unchanged(reader, entry)), reader(rules_with(entry, name, value)))
    assert any(before != after for before, after in readings)


def test_a_hint_is_what_the_engine_gives_over_every_answer_and_damage_pull():
    def bout():
        bout = Bout(
            {"constant": "fury", "physique": 2, "pair": "wild-swing"},
            {"armor": "plate"},
            weapons__stick={
                "name": "Stick",
                "kind": "melee",
                "keen": True,
                "inflicts": "poisoned",
                "pierce": 1,
            },
        )
        bout.figures[0].wounds = 50
        bout.deal(0, "9H 9C")
        return bout

    pulls = bout().duel.view(0).unseen(0)
    odds = attack_hints(bout().duel.view(0), 1, 0, "pair")[code("9H")]
    start, lost, poisoned = bout().duel, [], 0
    for answer, pull in product(DECK[::4], pulls):
        duel = start.clone()
        state = duel._state
        state.hands[1][0], state.decks[0][-3] = answer, pull
        duel.play(Move(moves.ATTACK, code("9H"), target=1, combo="pair", cards=codes("9H 9C")))
        duel.play(Move(moves.ANSWER, answer))
        lost += [event.amount for event in duel.events if event.detail in ("hit", "critical")]
        poisoned += any(held.status == "poisoned" for held in state.figures[1].statuses)
    assert odds.hit == Fraction(len(lost), 13 * len(pulls))
    assert odds.wounds == Fraction(sum(lost), len(lost))
    assert odds.statuses["poisoned"] == Fraction(poisoned, len(lost))
