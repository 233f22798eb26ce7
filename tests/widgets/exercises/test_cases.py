"""Each kind of case is settled again by the engine, from nothing but what the reader is shown."""

import re
from random import Random

import pytest

from tests.widgets.helpers import text_of
from witless import load_rules
from witless.arena import Card, Duel, IllegalMoveError, Match, Move, legal_moves
from witless.arena.cards import DECK
from witless.arena.combos import COMBOS
from witless.arena.dungeon import Delve, Dungeon, DungeonMatch, Purse, intents
from witless.arena.engine.moves import ANSWER, ATTACK
from witless.arena.schema.fighting import EXIT, GROUND
from witless.minion import Attack, roll_attack, roll_initiative, roll_pool
from witless.minion.abilities import known_abilities
from witless.minion.wounds import Health, roll_check
from witless_widgets.exercises.case import words_for
from witless_widgets.exercises.your_turn import exercise_groups, kinds_of
from witless_widgets.kit import join

BOOK = load_rules()
HOUSE = BOOK.changed(
    {
        "minion.success_on": 8,
        "minion.tens_double_on_tests": True,
        "minion.tens_double_on_damage": False,
        "minion.attack_tens_add_damage": False,
        "minion.heavy_armor_loses_ties": False,
        "minion.heavy_armor_agility_penalty": 2,
        "minion.fast_bonus": 3,
        "minion.gang_up_penalty": 2,
        "minion.last_wound_penalty": 3,
        "minion.death_check_step": 2,
        "minion.max_gambits": 1,
        "minion.wounds_per_rank": 5,
        "arena.face_value": 10,
        "arena.ace_against_face": 15,
        "arena.margin_adds_damage": False,
        "arena.ace_critical": True,
        "arena.straight_length": 3,
        "arena.ace_high_straights": True,
        "arena.check_number": 8,
        "arena.reflex_number": 13,
        "arena.dungeon.face_burn": 3,
        "arena.dungeon.leaver_burn": 2,
        "arena.dungeon.load_step": 2,
    }
)
EXTREME = BOOK.changed(
    {
        "minion.success_on": 10,
        "minion.wounds": 1,
        "minion.max_gambits": 0,
        "minion.hit_needs_a_success": False,
        "arena.hand_size": 1,
        "arena.focus_limit": 0,
        "arena.round_limit": 1,
        "arena.clash_cards": "top",
    }
)
SEEDS = range(6)


class Shown:
    """A case as its reader meets it."""

    def __init__(self, case, rules):
        self.rules, self.story, self.asked = rules, case.story, case.question
        self.markup = {label: join(value) for label, value in case.facts.items()}
        self.picture = join(case.picture)
        names = {fighter.name: key for key, fighter in rules.arena.fighters.items()}
        self.fighters = [names[word] for word in re.findall(r"\w+", self.story) if word in names]

    def text(self, label):
        return text_of(re.sub(r"<svg.*?</svg>", "", self.markup.get(label, "")))

    def numbers(self, label=None):
        text = self.text(label) if label else self.story
        return [int(each.replace("−", "-")) for each in re.findall(r"−?\d+", text)]

    def dice(self, label):
        return [int(face) for face in re.findall(r">(\d+)</text>", self.markup[label])]

    def cards(self, label):
        return [Card.parse(name).code for name in re.findall(r'data-key="([^"]+)"', self.markup[label])]

    def gear(self, label):
        return self.text(label).partition(":")[0]

    def attack(self, **fields):
        return Attack(**{"dice": 5, "defense": None, "weapon": "unarmed", "armor": "jacket"} | fields)

    def duel(self, *tops, rows=("12",), changes=None, fighters=None):
        """The first fighter goes first, and holds the first card of `tops[0]`. The rest lie on the deck."""
        fighters = fighters or [*self.fighters, *self.rules.arena.fighters][:2]
        changes = {"arena.maps.test": {"name": "Test", "rows": rows}, "arena.round_limit": 9} | (
            changes or {}
        )
        match, decks = Match(self.rules.changed(changes), fighters, map_id="test"), []
        for kit, order, (held, pulls) in zip(match.kits, (DECK[::-1], DECK), tops, strict=True):
            spare = [card for card in order if card not in (*held, *pulls)]
            decks.append([spare[0], *held, *spare[1 : 1 + kit.hand_size - len(held)], *pulls])
        duel = Duel(match, 0, top_cards=decks)
        assert duel.waiting == 0
        return duel

    def clash(self, card, answer, pull=None):
        blind = self.rules.arena.clash_cards == "top"
        pulls = [next(each for each in DECK[20:] if each not in (card, pull))] * (not blind) + [pull] * bool(
            pull
        )
        tops = [([], [card, *pulls]), ([], [answer])] if blind else [([card], pulls), ([answer], [])]
        duel = self.duel(*tops)
        weapon = next(
            n for n, each in enumerate(duel.match.kits[0].weapons) if f"the {each.name}" in self.story
        )
        duel.play(Move(ATTACK, card * (not blind), target=1, weapon=weapon))
        duel.play(Move(ANSWER, answer * (not blind)))
        return {event.kind: event for event in reversed(duel.events)}

    def map(self):
        """The rows of the picture, and who stands on 1 and 2, from its description."""
        about = re.search(r'aria-label="([^"]*)"', self.picture)[1]
        width, height = map(int, re.search(r"(\d+) by (\d+)", about).groups())
        rows = [["."] * width for _ in range(height)]
        standing = re.findall(r"(\w+) is on (\w+)", about)
        standing.sort(key=lambda each: self.story.find(each[0]) % 999)
        marks = [(mark, square) for mark, (_, square) in zip("12", standing, strict=True)]
        for mark, words in ("#", "Wall"), ("o", "Low cover"):
            marks += [
                (mark, each)
                for found in re.findall(rf"{words} on ([^.]*)", about)
                for each in re.findall(r"[a-z]\d", found)
            ]
        for mark, square in marks:
            rows[int(square[1]) - 1][ord(square[0]) - ord("a")] = mark
        return {"rows": ["".join(row) for row in rows], "fighters": [name for name, _ in standing]}


def minion_successes(case):
    return roll_pool(len(case.dice("Her roll")), case.rules, faces=case.dice("Her roll")).successes


def minion_initiative(case):
    fast = {name: sum(case.numbers(name)) for name in case.markup}
    faces = {name: case.dice(name)[0] for name in fast}
    first = roll_initiative(fast, case.rules, Random(0), faces=faces)[0]
    return "A roll-off decides" if first.faces[1:] else first.name


def minion_hit(case):
    faces = {"attack": case.dice("Attack"), "defense": case.dice("Defense")}
    attack = case.attack(
        dice=len(faces["attack"]), defense=len(faces["defense"]), armor=case.gear("His armor")
    )
    return roll_attack(attack, case.rules, Random(0), faces=faces).hit


def minion_defense(case):
    pools = dict(zip(("parry", "dodge"), case.numbers("Pru"), strict=True))
    gear = {
        "weapon": case.gear("His weapon"),
        "armor": case.gear("Her armor"),
        "earlier_defenses": case.numbers()[0],
    }
    attacks = [case.attack(defense=pools["dodge"], defense_kind="dodge", **gear)]
    attacks += [case.attack(defense=pools["parry"], **gear)] * ("hand to hand" in case.text("His weapon"))
    return max(len(roll_attack(each, case.rules, Random(0)).defense_roll.faces) for each in attacks)


def minion_damage_dice(case):
    attack = case.attack(dice=len(case.dice("Attack")), weapon=case.gear("Her weapon"))
    return len(
        roll_attack(attack, case.rules, Random(0), faces={"attack": case.dice("Attack")}).damage_roll.faces
    )


def minion_wounds(case):
    faces = case.dice("Damage")
    rules = case.rules.changed(
        {"minion.weapons.unarmed.dice": len(faces), "minion.attack_tens_add_damage": False}
    )
    attack = case.attack(dice=1, armor=case.gear("His armor"))
    return roll_attack(attack, rules, faces={"attack": [10], "damage": faces}).wounds


def minion_check(case):
    had, blow = case.numbers()
    return roll_check(
        "death" if "death" in case.story else "stay-awake", 1, had - blow, case.rules, Random(0)
    ).needed


def minion_last_wound(case):
    attack = case.attack(
        dice=case.numbers("Her pool")[0], attacker_on_last_wound=case.numbers("Wounds left")[0] <= 1
    )
    return len(roll_attack(attack, case.rules, Random(0)).attack_roll.faces)


def minion_penalties(case):
    against, helps, effects = (
        len(re.findall("[^,]+", case.text(label)))
        for label in ("Against her", "In her favor", "Extra effects")
    )
    attack = case.attack(attack_number_shift=against + effects - helps)
    return roll_attack(attack, case.rules, Random(0)).attack_roll.success_on


def minion_gambits(case):
    health = Health(rank=case.numbers("Her rank")[0], gambits=case.numbers()[0])
    return health.hurt(case.numbers("Damage taken")[0]).left(case.rules)


def minion_abilities(case):
    hers = known_abilities(case.markup, case.rules)
    attack = case.attack(dice=case.numbers()[0], weapon=case.gear("Her weapon"), abilities=hers)
    return len(roll_attack(attack, case.rules, Random(0)).attack_roll.faces)


def arena_initiative(case):
    match = Match(case.rules, [*case.markup])
    duel = Duel(match, 0, top_cards=[case.cards(name) for name in case.markup])
    return "Pull again" if duel.view(0).me.discards[1:] else match.names[duel.order[0]]


def arena_move(case):
    (card,) = case.cards("You discard")
    duel = case.duel(([card], []), ([], []), **case.map())
    ground = duel.match.board
    square = next(at for at in range(ground.size) if f"going to {ground.label(at)}." in case.story)
    try:
        duel.play(Move("move-and-attack" if "Move and Attack" in case.story else "move", card, square))
    except IllegalMoveError:
        return False
    return True


def arena_withdraw(case):
    duel = case.duel(*(([], case.cards(name)) for name in case.markup))
    duel.play(Move("withdraw"))
    return duel.events[-1].success


def arena_hit(case):
    return case.clash(*case.cards("Attack"), *case.cards("Defense"))["clash"].success


def arena_card(case):
    hand = [name for name in case.asked.options if name != "None of them"]
    stops = [
        name for name in hand if not case.clash(*case.cards("Attack"), Card.parse(name).code)["clash"].success
    ]
    return stops or "None of them"


def arena_damage(case):
    (pull,), (margin,) = case.cards("The pull"), case.numbers()
    if "Attack card" in case.markup:
        (card,), (answer,) = case.cards("Attack card"), case.cards("Defense card")
    else:
        card = next(Card.parse(name).code for name in ("9♥", "9♦") if Card.parse(name).code != pull)
        # A trial clash shows which answer, or failing that which card, gives the margin.
        lead = case.clash(card, Card.parse("9♠").code)["clash"].amount
        gap = margin - lead
        low = 2 if gap >= 0 else 2 - gap
        card = next(each for each in (Card(low + gap, suit).code for suit in "HD") if each != pull)
        answer = Card(low, "S").code
    events = case.clash(card, answer, pull)
    assert events["clash"].amount == margin
    return events["damage"].amount


def arena_combo(case):
    cards = case.cards("You hold")
    every = {combo.replace("-", "_"): "test" for combo in COMBOS}
    changes = {
        "arena.hand_size": len(cards),
        "arena.abilities.test": {"name": "Test", "when": "action", "heal": 1},
        "arena.constants.test": {"name": "Test"},
        "arena.fighters.knight": every | {"constant": "test"},
    }
    duel = case.duel((cards, []), ([], []), changes=changes, fighters=["knight", "knight"])
    usable = [
        duel.match.arena.combos[move.combo].name for move in legal_moves(duel.view(0), {"kind": "ability"})
    ]
    return ["None", *usable][-1]


def arena_bonus(case):
    duel = case.duel(([], []), ([], []), rows=["1" + "." * (case.numbers()[0] - 1) + "2"])
    weapon = next(n for n, each in enumerate(duel.match.kits[0].weapons) if each.name in case.markup)
    if not (attack := next(legal_moves(duel.view(0), {"kind": ATTACK, "weapon": weapon, "combo": ""}), None)):
        return "Out of range"
    duel.play(attack)
    duel.play(next(legal_moves(duel.view(1), {"combo": ""})))
    parts = next(event.parts for event in duel.events if event.kind == "clash")
    return f"{sum(number for name, number in parts if name != 'card'):+}".replace("-", "−")


def _suffer(case, ability):
    """The events when a Knight uses this ability on the case's fighter, who then pulls the card shown."""
    pair = [Card.parse("5♠").code, Card.parse("5♣").code]
    changes = {
        "arena.hand_size": 2,
        "arena.abilities.test": ability,
        "arena.fighters.caster": case.rules.arena.fighters["knight"],
    }
    case.rules = case.rules.changed(changes).changed({"arena.fighters.caster.pair": "test"})
    duel = case.duel((pair, []), ([], case.cards("You pull")), fighters=["caster", case.fighters[0]])
    duel.play(Move("ability", target=1, combo="pair", cards=tuple(pair)))
    return {event.kind: event for event in reversed(duel.events)}


def arena_check(case):
    status = next(key for key, each in case.rules.arena.statuses.items() if each.name in case.markup)
    return "status" not in _suffer(case, {"name": "Test", "when": "action", "reach": 1, "inflicts": status})


def arena_reflex(case):
    ability = next(each for each in case.rules.arena.abilities.values() if each.name in case.markup)
    return _suffer(case, ability)["damage"].amount


def arena_sight(case):
    wand = {"name": "Wand", "kind": "ranged", "short_range": 20}
    changes = {"arena.weapons.wand": wand, f"arena.fighters.{case.fighters[0]}.weapons": ["wand"]}
    match = case.duel(([], []), ([], []), changes=changes, **case.map()).match
    (shot,) = match.shots(0, 1, *match.starts)
    return (
        "Out of sight" if not shot else "In cover" if dict(shot.defense_parts)["cover"] else "In plain sight"
    )


def _delve(case, rows, party=2, **dungeon):
    """A game whose adventurers are in the order of their seats, and its state, to be set out by hand."""
    match = DungeonMatch(
        case.rules, [*case.fighters, "knight"][:1] * party, Dungeon(name="Test", rows=rows, **dungeon)
    )
    game = next(each for seed in range(99) if (each := Delve(match, seed)).order == tuple(range(party)))
    return game, game._state


def _treasures(case, label):
    names = {each.name: key for key, each in case.rules.arena.dungeon.treasures.items()}
    return [names[name] for name in re.findall("|".join(names), case.text(label))]


def _end_the_round(game):
    while game.round == 1:
        game.play(Move("assess"))


def dungeon_torch(case):
    game, state = _delve(case, (f"a{EXIT}.b",), torch=case.numbers("Torch")[0])
    (state.table.omen,) = case.cards("The omen")
    if "rival" in case.text("Has left"):
        game.play(Move("leave", square=1))
    _end_the_round(game)
    return state.table.torch


def dungeon_load(case):
    game, state = _delve(case, ("a" + "." * 30,), party=1)
    state.lay(1, _treasures(case, "Your pile"))
    game.play(Move("move", game.view(0).hand[0], 1))
    return max(game.view(0).routes()) - 1


def dungeon_boot(case):
    (prize,) = _treasures(case, "The prize")
    game, state = _delve(case, (f"a{GROUND}{EXIT}",), party=1, prize=prize, ground_wounds=99)
    state.lay(1, [*_treasures(case, "Face down"), prize])
    state.recount(0, bounty=case.numbers("Bounties")[0])
    game.play(Move("move", game.view(0).hand[0], 1))
    assert game.knockouts == 1
    state.figures[0].square = 2
    game.play(Move("leave", square=2))
    return game.scores[0]


def dungeon_target(case):
    about = re.search(r'aria-label="([^"]*)"', case.picture)[1]
    width, height = map(int, re.search(r"(\d+) by (\d+)", about).groups())
    monster = next(each for each in case.rules.arena.dungeon.monsters.values() if each.name in case.markup)
    places = {"#": case.text("Walls"), monster.letter: about.rpartition(" on ")[2]}
    places |= {name.lower(): square for name, square in re.findall(r"\b([ABC]) is on (\w+)", about)}
    rows = [["."] * width for _ in range(height)]
    for mark, squares in places.items():
        for file, rank in re.findall(r"([a-z])(\d)", squares):
            rows[int(rank) - 1][ord(file) - ord("a")] = mark
    game, state = _delve(case, tuple(map("".join, rows)), party=3)
    (state.table.omen,) = case.cards("The omen")
    numbers = [int(each) for each in re.findall(r">(\d+)</text>", case.picture.partition("a-tokens")[2])]
    for seat in range(3):
        state.figures[seat].wounds, load = numbers[2 * seat : 2 * seat + 2]
        state.table.purses[seat] = Purse(load=load)
    (plan,) = intents(game.view(0))
    return "Nobody" if plan.target is None else "ABC"[plan.target]


@pytest.mark.parametrize("kind", [f"{game}.{name}" for game in exercise_groups() for name in kinds_of(game)])
def test_the_engine_settles_each_case_as_its_answer_says(kind):
    game, name = kind.split(".")
    settle, answers = globals()[re.sub(r"\W", "_", kind)], set()
    for number, rules in enumerate((BOOK, HOUSE, EXTREME)):
        for seed in SEEDS:
            case = kinds_of(game)[name](rules, Random(f"{number} {seed}"))
            if case is None:
                assert (kind, rules) == ("arena.card", EXTREME)
                continue
            settled = settle(Shown(case, rules))
            assert list(case.question.right) == (
                settled if isinstance(settled, list) else [words_for(settled)]
            )
            answers.add(case.question.right[0])
            for question in filter(None, [case.question, *(step.question for step in case.steps)]):
                assert set(question.right) <= set(question.options)
            assert {slip.step for slip in case.slips} <= {step.title for step in case.steps}
    assert len(answers) > 1
