"""The arena's exercises. The engine works out each right answer, and the answer of each likely mistake."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from witless import Rules, load_rules
from witless.arena import Card, Duel, Match, Move, clash
from witless.arena.cards import ACE, DECK, IS_ACE, IS_FACE, IS_RED, JACK, KING, NAME, RANK, RANK_NAMES
from witless.arena.clashes import Clash
from witless.arena.combos import COMBOS, ladder_of, straights
from witless.arena.commentary import sum_text, tell
from witless.arena.describe import (
    ability_text,
    combo_text,
    modifier_text,
    range_text,
    resistance_text,
    specials_text,
)
from witless.arena.engine import formulas, moves
from witless.arena.engine.board import BLOCKED, CLEAR, COVERED
from witless.arena.engine.figures import Figure, Kit
from witless.arena.engine.formulas import NO_ABILITY, Parts
from witless.arena.engine.legality import refusal
from witless.arena.rule_text import shape_text
from witless.arena.schema import COVER, FLOOR, WALL, Map
from witless.rules.schema import Table
from witless.words import count, listed, signed
from witless_widgets.arena.table import board
from witless_widgets.exercises.case import (
    Case,
    Dealer,
    Question,
    Slip,
    Step,
    how_many,
    one_of,
    slip,
    telling,
    words_for,
    yes_or_no,
)
from witless_widgets.kit import Child, card_html, hand_html

_PULL_AGAIN, _NO_CARD, _NO_COMBO, _TOO_FAR = "Pull again", "None of them", "None", "Out of range"
_SIGHTS = {CLEAR: "In plain sight", COVERED: "In cover", BLOCKED: "Out of sight"}
_YARD_WIDTH, _YARD_HEIGHT = 9, 4


def _match(rules: Rules, rng: Random, rows: Sequence[str] = ("12",)) -> Match:
    """Pick two different fighters, and put them on a small board with these rows."""
    arena = replace(rules.arena, maps=Table({"yard": Map(name="A yard", rows=tuple(rows))}))
    # Two of one name could not be told apart.
    fighters = [*{fighter.name: key for key, fighter in arena.fighters.items()}.values()]
    pair = rng.sample(fighters, 2) if fighters[1:] else fighters * 2
    return Match(rules.with_game("arena", arena), pair, map_id="yard")


def _yard(rng: Random, marks: str) -> list[str]:
    """Make the rows of a small map, with these marks on random squares."""
    squares = [*marks.ljust(_YARD_WIDTH * _YARD_HEIGHT, FLOOR)]
    rng.shuffle(squares)
    return ["".join(squares[at : at + _YARD_WIDTH]) for at in range(0, len(squares), _YARD_WIDTH)]


def _with_card(card: int, text: str) -> Child:
    return card_html(NAME[card]), text


def _bonuses(parts: Parts) -> str:
    return ", ".join(
        f"{name} {signed(number)}" for place, (name, number) in enumerate(parts) if number or not place
    )


def _sum(card_value: int, parts: Parts) -> str:
    return sum_text((("card", card_value), *(part for part in parts if part[1])))


def _close_pulls(match: Match, rng: Random, lead: int) -> tuple[int, int]:
    """Pick a card for each of two fighters, so that with the first one's `lead` they tie half of the time."""
    card, gap, worth = rng.choice(DECK), rng.choice([0, 0, 1, -1]), match.values.alone
    return card, min(
        rng.sample(DECK, len(DECK)), key=lambda other: abs(worth[card] + lead - worth[other] - gap)
    )


def _other_colour(card: int) -> int:
    return card ^ 2


def _red_wins(rules: Rules) -> str:
    """Word the slip of letting red win a tie between pulls."""
    return "let red win this tie" + ", as it would in an attack" * (rules.arena.attack_ties == "red")


def _compare_pulls(totals: Sequence[int], cards: Sequence[int]) -> str:
    if totals[0] != totals[1]:
        return f"{max(totals)} beats {min(totals)}"
    same = IS_RED[cards[0]] == IS_RED[cards[1]]
    return f"A tie at {totals[0]}, {'in the same colour' if same else 'and black beats red'}"


def initiative(rules: Rules, rng: Random) -> Case:
    match = _match(rules, rng)
    cards = _close_pulls(match, rng, match.kits[0].agility - match.kits[1].agility)

    def first(pulls: Sequence[int]) -> str:
        duel = Duel(match, 0, top_cards=[[card] for card in pulls])
        return _PULL_AGAIN if duel.events[2].kind == "initiative" else match.names[duel.order[0]]

    pulls = Duel(match, 0, top_cards=[[card] for card in cards]).events[:2]
    steps = [
        Step(name, tell(event, match), how_many(f"What does the {name} make?", event.total))
        for name, event in zip(match.names, pulls, strict=True)
    ]
    steps.append(Step("Compare", f"{_compare_pulls([event.total for event in pulls], cards)}."))
    slips = [slip("Compare", first([*map(_other_colour, cards)]), _red_wins(rules))]
    facts = {
        name: _with_card(card, f"Agility {signed(kit.agility)}")
        for name, kit, card in zip(match.names, match.kits, cards, strict=True)
    }
    question = one_of("Who goes first?", [*match.names, _PULL_AGAIN], first(cards))
    return Case("Both fighters pull for initiative.", facts, question, steps, slips)


def move(rules: Rules, rng: Random) -> Case:
    allowed = rng.random() < 0.5
    return telling(lambda: _a_move(rules, rng), lambda case: case.question.right == [words_for(allowed)])


def _a_move(rules: Rules, rng: Random) -> Case:
    match = _match(rules, rng, _yard(rng, "12"))
    duel, ground = Duel(match, rng.randrange(10**9), events=False), match.board
    view = duel.view(duel.waiting)
    me, foe, card = view.me, view.foes[0], max(rng.choices(view.hand, k=2))
    kind = rng.choice([moves.MOVE, moves.MOVE_AND_ATTACK])
    free = [at for at in range(ground.size) if at not in match.starts]
    edge = [at for at in free if ground.distance(me.square, at) - me.move in (0, 1)]
    square = rng.choice(ground.neighbours[foe.square] if kind == moves.MOVE_AND_ATTACK else edge or free)
    square = rng.choice(free) if square == me.square else square
    label, why = ground.label(square), refusal(view, Move(kind, card, square))

    engaged, reached = bool(view.engaged_with()), square in view.routes()
    far = f"{label} is {count(ground.distance(me.square, square), 'square')} away, and your Move is {me.move}"
    stopped = not reached and ground.distance(me.square, square) <= me.move
    steps = [
        Step(
            "Engaged",
            f"You are {'' if engaged else 'not '}next to an enemy.",
            yes_or_no("Are you engaged?", engaged),
        ),
        Step(
            "The way",
            far + (", but stepping next to an enemy ends a move." if stopped else "."),
            yes_or_no(f"If you are free to move, can you get as far as {label}?", reached),
        ),
    ]
    stats = f"Move {me.move}"
    if kind == moves.MOVE_AND_ATTACK:
        pays = me.kit.charges_with[card]
        reason = f"{NAME[card]} {'pays' if pays else 'does not pay'} for Move and Attack."
        steps.append(Step("The card", reason, yes_or_no(f"Does {NAME[card]} pay for Move and Attack?", pays)))
        if me.kit.constant.skirmish:
            stats += f". Any card worth {me.kit.constant.skirmish} or more pays for Move and Attack"
    steps.append(Step("So", why or "The move is allowed."))
    action = "Move" if kind == moves.MOVE else "Move and Attack"
    return Case(
        f"You are the {me.kit.name}, on {ground.label(me.square)}. You want to {action}, going to {label}.",
        {"You": stats, "You discard": card_html(NAME[card])},
        yes_or_no("Is that allowed?", not why),
        steps,
        picture=board.position(match, board.marker(ground.xy[square], "?")),
    )


def withdraw(rules: Rules, rng: Random) -> Case:
    match = _match(rules, rng)
    me, foe = match.kits
    bonuses = [
        (("Agility", me.agility), (me.constant.name, me.constant.withdraw)),
        (("Agility", foe.agility),),
    ]
    adds = [formulas.total(parts) for parts in bonuses]
    cards = _close_pulls(match, rng, adds[0] - adds[1])
    totals = [match.values.alone[card] + add for card, add in zip(cards, adds, strict=True)]

    def wins(mine: int, theirs: int) -> bool:
        return formulas.wins_contest(totals[0], mine, totals[1], theirs)

    free, names = wins(*cards), ["You", foe.name]
    steps = [
        Step(
            name,
            f"{NAME[card]} with {_bonuses(parts)} makes {total}.",
            how_many(f"{name}: what is the total?", total),
        )
        for name, card, parts, total in zip(names, cards, bonuses, totals, strict=True)
    ]
    steps.append(
        Step("Compare", f"{_compare_pulls(totals, cards)}: you {'break free' if free else 'are stuck'}.")
    )
    slips = [slip("Compare", wins(*map(_other_colour, cards)), _red_wins(rules))]
    facts = {
        name: _with_card(card, _bonuses(parts))
        for name, card, parts in zip(names, cards, bonuses, strict=True)
    }
    story = f"You are the {me.name}, and try to withdraw from the {foe.name}. You both pull."
    return Case(story, facts, yes_or_no("Do you break free?", free), steps, slips)


class _Attack:
    """The first fighter of a match attacks the second, who stands next to them."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        self.match = match = _match(rules, rng)
        weapon = rng.randrange(len(match.kits[0].weapons))
        shot = match.shots(0, 1, *match.starts)[weapon]
        assert shot is not None
        attacker, defender = (Figure(seat, kit, match.starts[seat]) for seat, kit in enumerate(match.kits))
        self.shot, self.aim = shot, match.aim(attacker, defender, weapon)
        # The reader must judge for themselves whether these modifiers apply.
        keys = [each.key for each in shot.conditional if each.key]
        self.rules = {
            rules.arena.modifiers[key].name: modifier_text(rules.arena.modifiers[key], rules.arena)
            for key in keys
        }
        if any(each.on_figures for each in shot.conditional if each.key):
            self.rules["So far"] = "It is the first round, and both are unhurt and free of statuses."
        self.story = f"The {match.names[0]} attacks the adjacent {match.names[1]} with the {shot.weapon.name}"

    def parts(self, number: str, card: int, answer: int) -> Parts:
        """List all that adds to the attack, the defense or the damage when these two cards meet."""
        printed: Parts = getattr(self.shot, f"{number}_parts")
        return printed + formulas.named(self.aim.with_cards(card, answer).applied, number)

    def clash(self, card: int, answer: int, rules: Rules | None = None, *, modified: bool = True) -> Clash:
        aim = self.aim.with_cards(card, answer) if modified else self.shot
        bonuses = {"attack_bonus": aim.attack, "defense_bonus": aim.defense}
        return clash(Card.of(card), Card.of(answer), **bonuses, rules=rules or self.match.rules)


def hit(rules: Rules, rng: Random) -> Case:
    attack = _Attack(rules, rng)
    card, answer = _close_pulls(attack.match, rng, attack.aim.edge())
    if rng.random() < 0.3:
        card, answer = rng.sample([rng.choice([c for c in DECK if kind[c]]) for kind in (IS_ACE, IS_FACE)], 2)
    result, shot = attack.clash(card, answer), attack.shot
    loser = "black" if rules.arena.attack_ties == "red" else "red"
    other_ties = rules.changed({"arena.attack_ties": loser})
    low_ace = rules.with_game("arena", replace(rules.arena, ace_against_face=rules.arena.ace_value))
    slips = [
        slip("Compare", attack.clash(card, answer, other_ties).hit, f"let {loser} win this tie"),
        slip("Attack", attack.clash(card, answer, modified=False).hit, "leave out one of the named rules"),
        slip(
            "Attack" if IS_ACE[card] else "Defense",
            attack.clash(card, answer, low_ace).hit,
            "leave the Ace low against a Face card",
        ),
    ]
    sides = (
        ("Attack", result.attack_value, attack.parts("attack", card, answer), result.attack_total),
        ("Defense", result.defense_value, attack.parts("defense", card, answer), result.defense_total),
    )
    steps = [
        Step(
            side,
            f"{_sum(value, parts)} makes {words_for(total)}.",
            how_many(f"What is the {side.lower()} total?", total),
        )
        for side, value, parts, total in sides
    ]
    facts = {
        "Attack": _with_card(card, _bonuses(shot.attack_parts)),
        "Defense": _with_card(answer, _bonuses(shot.defense_parts)),
        **attack.rules,
    }
    story = f"{attack.story}."
    return Case(
        story, facts, yes_or_no("Does it hit?", result.hit), [*steps, Step("Compare", result.reason)], slips
    )


def card(rules: Rules, rng: Random) -> Case | None:
    attack = _Attack(rules, rng)
    if attack.match.blind:
        return None
    theirs = rng.choice([card for card in DECK if RANK[card] >= 7])

    def stops(hand: Sequence[int]) -> list[int]:
        return [each for each in hand if not attack.clash(theirs, each).hit]

    hand = sorted(
        telling(lambda: rng.sample(DECK, min(5, rules.arena.hand_size)), lambda each: len(stops(each)) == 1)
    )
    results = {each: attack.clash(theirs, each) for each in hand}
    told = {each: f"{NAME[each]} makes {its.defense_total}. {its.reason}" for each, its in results.items()}
    plain, bonuses = attack.clash(theirs, theirs), _bonuses(attack.parts("attack", theirs, theirs))
    steps = [
        Step(
            "Attack",
            f"{NAME[theirs]} with {bonuses} makes {plain.attack_total}.",
        ),
        Step(
            "Your card", " ".join(told[each] for each in stops(hand)) or "Every one of your cards is beaten."
        ),
    ]
    slips = [Slip("Your card", NAME[each], told[each]) for each in hand]
    options: dict[str, Child] = {NAME[each]: card_html(NAME[each]) for each in hand}
    right = [NAME[each] for each in stops(hand)] or [_NO_CARD]
    facts = {
        "Attack": _with_card(theirs, _bonuses(attack.shot.attack_parts)),
        "Your defense": _bonuses(attack.shot.defense_parts),
        **attack.rules,
    }
    story = f"{attack.story}. You defend, and have guessed the card."
    return Case(
        story,
        facts,
        Question("Which of your cards stops it?", options | {_NO_CARD: _NO_CARD}, right),
        steps,
        slips,
    )


def damage(rules: Rules, rng: Random) -> Case | None:
    attack, card, margin = _Attack(rules, rng), rng.choice(DECK), rng.randint(1, 5)
    arena, aim, played = rules.arena, attack.aim, {}
    if aim.by_clash:
        values = attack.match.values
        # The attack card and the pull come from one pack.
        pairs = [(one, other) for one in DECK if one != card for other in DECK]
        results = {pair: formulas.reveal(values, aim, *pair, NO_ABILITY, NO_ABILITY) for pair in pairs}
        if not (hits := [pair for pair in pairs if results[pair].hit]):
            return None
        pair = rng.choice(hits)
        aim, margin = results[pair].aim, results[pair].margin
        played = {"Attack card": card_html(NAME[pair[0]]), "Defense card": card_html(NAME[pair[1]])}
    pull = formulas.damage_pull(arena, attack.match.values, aim, card)
    blow = formulas.hit_damage(arena, aim, pull, margin, NO_ABILITY, NO_ABILITY)
    modifiers = formulas.named(aim.applied + pull.modifiers, "damage")
    dealt = blow._replace(armor=0, pierced=0)
    slips = [
        slip("The pull", blow._replace(card=RANK[card]).wounds, f"count {NAME[card]} as {RANK[card]}"),
        slip(
            "Add",
            blow._replace(margin=margin - blow.margin).wounds,
            f"{'forget' if blow.margin else 'add'} the margin",
        ),
        slip("Add", blow._replace(bonus=attack.shot.damage).wounds, "leave out one of the named rules"),
        slip("Add", blow._replace(bonus=0).wounds, "forget the bonuses to damage"),
        slip("Armor", dealt.wounds, "forget the armor"),
        slip("Armor", blow._replace(pierced=0).wounds, "forget that the weapon ignores some armor"),
    ]
    added = (("card", blow.card), *attack.shot.damage_parts, *modifiers, ("margin", blow.margin))
    specials = specials_text(replace(aim.weapon, inflicts=None, modifiers=(), triggers=()), arena)
    ignored = f", of which the weapon ignores {blow.pierced}" if blow.pierced else ""
    steps = [
        Step(
            "The pull",
            f"{'A critical hit: ' * pull.critical}{NAME[card]} counts {pull.value}.",
            how_many("What does the card count?", pull.value),
        ),
        Step(
            "Add",
            f"{sum_text(added)} makes {words_for(sum(dealt))}.",
            how_many("What is the damage before armor?", sum(dealt)),
        ),
        Step("Armor", f"Armor {-blow.armor} comes off{ignored}: {count(blow.wounds, 'Wound')}."),
    ]
    facts = {
        **played,
        "The pull": card_html(NAME[card]),
        "Damage": f"{_bonuses(attack.shot.damage_parts)}. {specials}",
        "Armor": str(attack.match.kits[1].armor.value),
        **attack.rules,
    }
    story = f"{attack.story}, and hits by {margin}."
    return Case(story, facts, how_many("How many Wounds are lost?", blow.wounds, slips), steps, slips)


def _hand_case(hand: Sequence[int], question: Question, steps: list[Step], slips: list[Slip]) -> Case:
    facts = {"You hold": hand_html(NAME[card] for card in hand)}
    return Case("These are all the cards in your hand and Focus.", facts, question, steps, slips)


def _invented_combo(rules: Rules, rng: Random, wanted: str) -> Case:
    """Ask whether some cards hold an invented combo. Half of the time, one of its cards is swapped."""
    ladder = ladder_of(rules.arena)
    shape, hand = ladder.combos[wanted], list(rng.choice(ladder.examples(wanted)))
    hand += rng.sample([card for card in DECK if card not in hand], 2)
    hand.pop(rng.choice([-1, rng.randrange(shape.size)]))
    rng.shuffle(hand)
    found = next((cards for combo, cards in ladder.ways(hand) if combo == wanted), ())
    name = combo_text(shape.name)
    verdict = f"{listed([NAME[card] for card in found])} make one." if found else "These cards fall short."
    steps = [Step("The combo", f"It takes {shape_text(shape)}."), Step("Your cards", verdict)]
    return _hand_case(hand, yes_or_no(f"Do you hold {name}?", bool(found)), steps, [])


def combo(rules: Rules, rng: Random) -> Case:
    arena, ladder = rules.arena, ladder_of(rules.arena)
    length, ace_high = arena.straight_length, arena.ace_high_straights
    size = min(6, arena.hand_size + (2 if arena.focus_limit is None else arena.focus_limit))
    wanted = rng.choice([*arena.combos])
    if arena.combos[wanted] != load_rules().arena.combos.get(wanted):
        return _invented_combo(rules, rng, wanted)
    names = {key: arena.combos[key].name for key in COMBOS}
    real = tuple(RANK[card] for card in rng.choice(ladder.examples(wanted)))
    ranks = rng.choice(
        [real, real, real, (JACK, JACK + 1, KING), (*range(KING - length + 2, KING + 1), ACE)]
    )[:size]
    hand: list[int] = []
    for rank in [*ranks, *[0] * (size - len(ranks))]:
        hand.append(rng.choice([card for card in DECK if card not in hand and rank in (0, RANK[card])]))
    held = sorted(RANK[card] for card in hand)

    def rungs(cards: Sequence[int], **misread: Any) -> list[str]:
        """Name the combos that some cards hold, with any rules `misread`."""
        return [names[each] for each in ladder_of(replace(arena, **misread)).held(cards) if each in names]

    def best(cards: Sequence[int], **misread: Any) -> str:
        return [_NO_COMBO, *rungs(cards, **misread)][-1]

    faces_as_jacks = [Card(min(RANK[card], JACK), Card.of(card).suit).code for card in hand]
    ace_slip = f"{'do not let' if ace_high else 'let'} an Ace follow the King"
    slips = [
        slip("Sets", best(faces_as_jacks), "take Jacks, Queens and Kings for one rank"),
        slip("Runs", best(hand, ace_high_straights=not ace_high), ace_slip),
        slip("Runs", best(hand, straight_length=length - 1), f"take {length - 1} in a row for a straight"),
    ]
    sets = [
        f"{held.count(rank)} of rank {RANK_NAMES[rank]}"
        for rank in dict.fromkeys(held)
        if held.count(rank) > 1
    ]
    runs = [run for run in straights(length, ace_high) if {*run} <= {*held}]
    run = f"You have {', '.join(RANK_NAMES[rank] for rank in runs[0])}." if runs else "You have no such run."
    every = listed(rungs(hand))
    steps = [
        Step(
            "Sets",
            f"You hold {listed(sets) or 'no two of one rank'}.",
            how_many("What is the most that you hold of one rank?", max(map(held.count, held))),
        ),
        Step(
            "Runs",
            f"A Small Straight is {length} in a row. {run}",
            yes_or_no("Do you hold a Small Straight?", bool(runs)),
        ),
        Step("The ladder", f"From the lowest rung up, you hold: {every}." if every else "You hold no combo."),
    ]
    rng.shuffle(hand)
    question = one_of("What is your highest combo?", [_NO_COMBO, *names.values()], best(hand))
    return _hand_case(hand, question, steps, slips)


def bonus(rules: Rules, rng: Random) -> Case:
    arena = rules.arena
    armed = [(kit, weapon) for kit in (Kit(arena, key) for key in arena.fighters) for weapon in kit.weapons]
    kit, weapon = rng.choice([each for each in armed if each[1].reach > 1] or armed)
    distance = rng.choice([1, weapon.short_range, weapon.short_range + 1, weapon.reach, weapon.reach + 1])
    shot = formulas.shot(arena, kit, weapon, kit, distance, CLEAR)
    printed = formulas.total(formulas.attack_bonus(kit, weapon))
    penalty = formulas.total(formulas.range_penalty(weapon, distance))
    # A modifier that depends on the foe, the cards or the moment is no part of what the card says.
    invented = [each for each in (shot.certain if shot else ()) if each.attack]
    slips = [
        slip("Range", signed(printed), "leave out the range"),
        slip("The line", signed(printed + penalty + kit.skill), "add Skill again"),
    ]
    numbers = [shot.attack if shot else printed, printed, printed + penalty, printed + penalty + kit.skill]
    options = [*map(signed, range(min(numbers) - rng.randint(0, 1), max(numbers) + 2)), _TOO_FAR]
    reach = (
        f"At {distance} the penalty is {-penalty}, which leaves {signed(printed + penalty)}."
        if shot
        else f"It reaches only {weapon.reach}."
    )
    steps = [
        Step("The line", f"The {signed(printed)} to hit has Skill in it already."),
        Step("Range", reach),
        *(Step(each.name, f"It adds {signed(each.attack)}.") for each in invented),
    ]
    facts = {
        "Skill": signed(kit.skill),
        weapon.name: f"{signed(printed)} to hit. Range: {range_text(weapon)}.",
        **{each.name: modifier_text(arena.modifiers[each.key], arena) for each in invented if each.key},
    }
    story = f"This is from the {kit.name}'s card. The target is {count(distance, 'square')} away."
    question = one_of("What is the whole bonus to hit?", options, signed(shot.attack) if shot else _TOO_FAR)
    return Case(story, facts, question, steps, slips)


def _close_test(match: Match, rng: Random, stat: str, number: int) -> tuple[int, bool, Step]:
    """Pull a card whose total is near `number`. Return it, whether it passes, and the step that says why."""
    add, worth, gap = match.kits[0].stat(stat), match.values.alone, rng.choice([0, 0, -1, -2, 1])
    card = min(rng.sample(DECK, len(DECK)), key=lambda each: abs(worth[each] + add - number - gap))
    total = worth[card] + add
    reason = f"{NAME[card]} with {stat.capitalize()} {signed(add)} makes {total}."
    return (
        card,
        formulas.passes(total, number),
        Step("The pull", reason, how_many("What is your total?", total)),
    )


def _stats(kit: Kit) -> str:
    return _bonuses((("Physique", kit.physique), ("Agility", kit.agility), ("Will", kit.will)))


def check(rules: Rules, rng: Random) -> Case | None:
    arena, match = rules.arena, _match(rules, rng)
    if not (statuses := [each for each in arena.statuses.values() if each.test == "check"]):
        return None
    status, kit, number = rng.choice(statuses), match.kits[0], arena.check_number
    card, passed, pull = _close_test(match, rng, status.stat, number)
    worth = match.values.alone[card]
    slips = [
        slip("The pull", formulas.passes(worth, number), f"forget {status.stat.capitalize()}"),
        slip("Compare", formulas.passes(worth + kit.stat(status.stat), number + 1), f"have to beat {number}"),
    ]
    steps = [
        pull,
        Step(
            "Compare", f"You need to reach {number}, so you {'resist' if passed else f'are {status.name}'}."
        ),
    ]
    facts = {
        "You pull": card_html(NAME[card]),
        "You": _stats(kit),
        status.name: resistance_text(status, arena),
    }
    story = f"You are the {kit.name}, and a blow would leave you {status.name}."
    return Case(story, facts, yes_or_no("Do you resist?", passed), steps, slips)


def reflex(rules: Rules, rng: Random) -> Case | None:
    arena, match = rules.arena, _match(rules, rng)
    if not (blasts := [each for each in arena.abilities.values() if each.reflex and each.damage]):
        return None
    ability, kit = rng.choice(blasts), match.kits[0]
    card, passed, pull = _close_test(match, rng, "agility", arena.reflex_number)
    blow = formulas.ability_damage(ability, kit.armor.value, passed)
    whole = formulas.ability_damage(ability, kit.armor.value, False)
    slips = [
        slip(
            "Reflex",
            formulas.ability_damage(ability, kit.armor.value, not passed).wounds,
            f"{'fail' if passed else 'pass'} the test",
        ),
        slip("Armor", blow._replace(armor=0, pierced=0).wounds, "forget the armor"),
        *[slip("Armor", whole.wounds // 2, "take the armor off before you halve")] * passed,
    ]
    halved = (
        f"pass, and {ability.damage} is halved to {blow.ability + blow.reflex}"
        if passed
        else f"fail, and face all {ability.damage}"
    )
    steps = [
        pull,
        Step(
            "Reflex",
            f"You need {arena.reflex_number}: you {halved}.",
            yes_or_no("Do you pass the test?", passed),
        ),
        Step("Armor", f"Then armor takes off {-blow.armor - blow.pierced}: {count(blow.wounds, 'Wound')}."),
    ]
    facts = {
        ability.name: ability_text(ability, arena),
        "You pull": card_html(NAME[card]),
        "You": f"{_stats(kit)}, Armor {kit.armor.value}",
    }
    story = f"You are the {kit.name}, and are the target of {ability.name}."
    return Case(story, facts, how_many("How many Wounds do you lose?", blow.wounds, slips), steps, slips)


def sight(rules: Rules, rng: Random) -> Case:
    wanted = rng.choice([*_SIGHTS])

    def worth_asking(match: Match) -> bool:
        distance, seen = match.board.line(*match.starts)
        return distance > 2 and seen == wanted

    match = telling(lambda: _match(rules, rng, _yard(rng, "12" + WALL * 3 + COVER * 7)), worth_asking)
    ground, (here, there), target = match.board, match.starts, match.names[1]
    seen = ground.sight(here, there)
    slips = [
        slip("Cover", _SIGHTS[COVERED], "count stones that are not both on the line and next to the target")
    ]
    walls = (
        "passes through a wall"
        if seen == BLOCKED
        else "passes through no wall, and grazing a corner does not count"
    )
    steps = [
        Step("Walls", f"The line {walls}.", yes_or_no("Does the line pass through a wall?", seen == BLOCKED))
    ]
    if seen != BLOCKED:
        cover = f"low cover next to the {target}"
        steps.append(
            Step(
                "Cover",
                f"It crosses {cover}, worth {signed(rules.arena.cover_bonus)}."
                if seen == COVERED
                else f"It crosses no {cover}.",
            )
        )
    return Case(
        f"The {match.names[0]} aims at the {target}. Bricks are walls, and stones are low cover.",
        {},
        one_of(f"Where does that leave the {target}?", _SIGHTS.values(), _SIGHTS[seen]),
        steps,
        slips * (seen == CLEAR),
        board.position(match, board.arrow(ground.xy[here], ground.xy[there])),
    )


KINDS: dict[str, Dealer] = {
    "initiative": initiative,
    "move": move,
    "withdraw": withdraw,
    "hit": hit,
    "card": card,
    "damage": damage,
    "combo": combo,
    "bonus": bonus,
    "check": check,
    "reflex": reflex,
    "sight": sight,
}
