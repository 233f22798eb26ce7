"""The dungeon's exercises. The engine works out each right answer, and the answer of each likely mistake."""

from dataclasses import replace
from random import Random

from witless import Rules
from witless.arena.cards import DECK, IS_FACE, NAME
from witless.arena.dungeon import Dungeon, DungeonMatch, Plan, course, loot
from witless.arena.dungeon.monsters import GREED, HUNT, OMENS, notice
from witless.arena.dungeon.state import DelveState
from witless.arena.schema.fighting import EXIT, FLOOR, WALL
from witless.words import listed, signed
from witless_widgets.dungeon import cases
from witless_widgets.dungeon.monster_moves import case_picture, solve
from witless_widgets.exercises.case import Case, Dealer, Step, how_many, one_of, slip, words_for
from witless_widgets.kit import card_html

_NOBODY = "Nobody"
_ROOM_WIDTH, _ROOM_HEIGHT = 7, 4


def _game(rules: Rules, rng: Random) -> DelveState:
    """Start a game of two adventurers in an empty room, with the prize of one of the real dungeons."""
    real = rng.choice([*rules.arena.dungeon.dungeons.values()])
    room = Dungeon(name="A room", rows=(f"a{EXIT}b",), prize=real.prize)
    return course.set_up(DungeonMatch(rules, rng.sample([*rules.arena.fighters], 2), room), rng, False)


def _carry(game: DelveState, tokens: list[str]) -> None:
    game.packs[0][:] = tokens
    game.recount(0)


def torch(rules: Rules, rng: Random) -> Case:
    game, lit, left = _game(rules, rng), rng.randint(12, 17), (1,) * rng.randint(0, 1)
    faces, others = ([card for card in DECK if IS_FACE[card] == each] for each in (True, False))
    omen = rng.choice(rng.choice([faces, others]))

    def burn(omen: int = omen, left: tuple[int, ...] = left) -> int:
        game.table.omen, game.table.left = omen, left
        return game.views[0].burn()

    plain, with_omen = burn(others[0], ()), burn(omen, ())
    slips = [
        slip("The round", lit - burn() + plain, f"forget the {plain} that burns every round"),
        slip("The omen", lit - burn(others[0]), "forget what a Face card burns"),
        slip("Leavers", lit - with_omen, "forget that someone has left"),
    ]
    steps = [
        Step("The round", f"Every round burns {plain}."),
        Step(
            "The omen",
            f"{NAME[omen]} burns {with_omen - plain} more.",
            how_many("How much more does this omen burn?", with_omen - plain),
        ),
        Step("Leavers", f"They burn {burn() - with_omen} more, so the torch goes to {lit - burn()}."),
    ]
    facts = {
        "Torch": str(lit),
        "The omen": card_html(NAME[omen]),
        "Has left": "One rival" if left else "Nobody",
    }
    question = how_many("Where does the torch stand next round?", lit - burn(), slips)
    return Case("The monsters have had their turns, and the round ends.", facts, question, steps, slips)


def load(rules: Rules, rng: Random) -> Case | None:
    game, own = _game(rules, rng), rules.arena.dungeon
    if not (bag := game.match.bag):
        return None
    pile = [*rng.choices(bag, k=rng.randint(2, 6)), *[game.match.dungeon.prize] * (rng.random() < 0.7)]
    view, kit, step = game.views[0], game.match.kits[0], game.match.load_step(0)

    def pace(weight: int) -> int:
        game.table.purses[0] = replace(game.table.purses[0], load=weight)
        return view.pace(0)

    _carry(game, pile)
    weight = game.table.purses[0].load
    slips = [
        slip("Load", pace(len(pile)), "take every token to weigh 1"),
        slip("Move", pace(weight + step - 1), f"pay for a part of {step} as well"),
    ]
    steps = [
        Step("Load", f"The pile weighs {weight}.", how_many("What is your load?", weight)),
        Step("Move", f"With your Physique, each full {step} slows you: {kit.move} falls to {pace(weight)}."),
    ]
    treasures = (own.treasures[key] for key in pile)
    names = (each.name + f" (weighs {each.weight})" * (each.weight != 1) for each in treasures)
    story = f"You are the {kit.name}, with Physique {signed(kit.physique)}. Unladen, your Move is {kit.move}."
    return Case(
        story, {"Your pile": ", ".join(names)}, how_many("What is it now?", pace(weight), slips), steps, slips
    )


def boot(rules: Rules, rng: Random) -> Case | None:
    game, treasures = _game(rules, rng), rules.arena.dungeon.treasures
    kinds, prize = list(dict.fromkeys(game.match.bag)), game.match.dungeon.prize
    if not kinds:
        return None
    pile = [*rng.sample(kinds, min(3, len(kinds))), prize]
    _carry(game, pile)
    bounty = rng.randint(1, 5)
    game.recount(0, bounty=bounty)
    loot.drop(game, game.figures[0])
    (kept,) = (treasures[key] for key in game.packs[0])
    gold = game.table.purses[0].bounty + kept.gold
    slips = [
        slip("Your boot", bounty + treasures[prize].gold, "keep the prize, which lies face up"),
        slip("Your boot", bounty, "drop everything"),
        slip("Bounties", kept.gold, "lose your bounties"),
    ]
    steps = [
        Step(
            "Your boot",
            f"You keep your most valuable face-down token: {kept.name}, {kept.gold} gold.",
            how_many("What is the treasure that you keep worth?", kept.gold),
        ),
        Step("Bounties", f"They cannot be lost, so you have {gold}."),
    ]
    *face_down, on_top = (f"{treasures[key].name} ({treasures[key].gold})" for key in pile)
    facts = {"Face down": listed(face_down), "The prize": on_top, "Bounties": words_for(bounty)}
    question = how_many("How much gold do you wake with, in all?", gold, slips)
    return Case("You are knocked out. Each treasure's gold is in brackets.", facts, question, steps, slips)


def target(rules: Rules, rng: Random) -> Case:
    monster = rng.choice([*rules.arena.dungeon.monsters.values()])
    squares = [*f"abc{monster.letter}{WALL * 3}".ljust(_ROOM_WIDTH * _ROOM_HEIGHT, FLOOR)]
    rng.shuffle(squares)
    rows = tuple("".join(squares[at : at + _ROOM_WIDTH]) for at in range(0, len(squares), _ROOM_WIDTH))
    rank, suit = rng.randint(2, 10), rng.choice([GREED, *OMENS])
    wounds, loads = (
        dict(zip("abc", rng.sample(each, 3), strict=True)) for each in (range(8, 30), range(1, 7))
    )
    position = cases.Case(rows=rows, omen=f"{rank}{suit}", wounds=wounds, loads=loads)
    match, plan = solve(rules, position)

    def whom(plan: Plan) -> str:
        return _NOBODY if plan.target is None else match.names[plan.target]

    other, how = (
        (HUNT, "forget that a diamond means Greed")
        if suit == GREED
        else (GREED, "go by load, as on a diamond")
    )
    slips = [slip("Target", whom(solve(rules, replace(position, omen=f"{rank}{other}"))[1]), how)]
    noticing, *rest = plan.steps
    *party, beast = match.starting_figures()
    noticed = len(notice(match, beast, party))
    steps = [Step("Notice", noticing, how_many("How many adventurers does it notice?", noticed))]
    steps += [Step("Target", " ".join([f"Its target is {whom(plan)}.", *rest]))] * bool(rest)
    facts = {"The omen": card_html(position.omen), monster.name: f"Senses {monster.senses}, and unhurt"}
    facts["Walls"] = listed([match.board.label(at) for at, mark in enumerate(squares) if mark == WALL])
    return Case(
        "It is the monster's turn. A dark number is Wounds left, and a gold one is load.",
        facts,
        one_of("Who is its target?", [*match.names[:3], _NOBODY], whom(plan)),
        steps,
        slips * bool(rest),
        case_picture(position, match, plan, solved=False),
    )


KINDS: dict[str, Dealer] = {"torch": torch, "load": load, "boot": boot, "target": target}
