import html
import json
import re
from dataclasses import replace
from random import Random

import pytest

from tests.widgets.helpers import downloaded, text_of
from witless import WitlessError, load_rules
from witless.arena import Duel, Match, make_bot
from witless.arena.cards import NAME
from witless.arena.engine import moves
from witless.arena.engine.choices import legal_moves
from witless.arena.engine.hints import answer_hints, attack_hints
from witless.arena.first_release import first_release_rules
from witless.arena.replay import Replay
from witless_widgets import percent
from witless_widgets.arena import PlayDuel
from witless_widgets.arena.table.draft import Draft, move_text
from witless_widgets.kit import join

RULES = load_rules()
FIGHTERS = list(RULES.arena.fighters)
SWITCHED = first_release_rules().changed({"arena.defend_action": True, "arena.assess_keeps": 1})
BLIND = first_release_rules().changed({"arena.clash_cards": "top"})


def drawn(panel):
    return join(panel.body())


def offered(panel):
    """The calls of the choices that a reader could tap."""
    tags = re.findall(r"<[^>]*data-do=[^>]*>", drawn(panel))
    calls = [re.search(r'data-do="([^"]*)"', tag)[1] for tag in tags if 'aria-disabled="true"' not in tag]
    calls = [json.loads(html.unescape(call)) for call in calls]
    return [call for call in calls if call[0] in ("pick", "begin", "reveal", "advise")]


def dealt(**scenario):
    panel = PlayDuel(**{"seed": 4, **scenario})
    panel.do("deal")
    return panel


def tap_at_random(panel, rng):
    if panel.wake_after() is not None:
        panel.wake()
        panel.work()
        return
    calls = offered(panel)
    kind = rng.choice(sorted({tuple(call[:3]) if call[0] == "pick" else (call[0],) for call in calls}))
    panel.do(*rng.choice([call for call in calls if tuple(call[: len(kind)]) == kind]))


def finished(panel, seed=0):
    rng = Random(seed)
    while not panel.game.duel.over:
        tap_at_random(panel, rng)
    return panel


def until(panel, phase):
    rng = Random(1)
    while not (panel.game.draft and panel.game.draft.kind == phase):
        tap_at_random(panel, rng)
    return panel.game.draft


@pytest.mark.parametrize(
    ("rules", "scenario"),
    [
        (RULES, {"a": "ranger", "b": "barbarian", "map": "ruins"}),
        (SWITCHED, {"a": "rogue", "b": "rogue", "b_player": "person"}),
        (BLIND, {"a": "cleric", "b": "wizard"}),
        (RULES, {"a": "wizard", "c": "knight", "c_player": "person", "d": "rogue", "teams": True}),
    ],
)
def test_whatever_is_offered_can_be_tapped_until_the_duel_ends(rules, scenario):
    panel = finished(dealt(rules=rules.changed({"arena.round_limit": 8}), **scenario))
    assert re.search("Victory|Defeat|A draw", text_of(drawn(panel)))
    panel.do("save")
    assert Replay.from_text(downloaded(panel).text).events == tuple(panel.game.duel.events)


def tapped_out(draft, move):
    """The move that comes of tapping the parts of `move`."""
    draft.begin(move.kind)
    taps = [("target", move.target), ("weapon", move.weapon)] * (move.kind == moves.ATTACK)
    taps += [("card", move.card)] * draft.takes_a_card
    taps += [("keep", card) for card in move.cards if move.kind == moves.ASSESS]
    for tap in taps:
        if made := draft.pick(*tap):
            return made
    endings = [each._replace(square=move.square) for each in draft.endings() if each.kind == move.kind]
    return (endings and draft.pick("ending", endings.index(move))) or draft.pick("square", move.square)


@pytest.mark.parametrize("rules", [SWITCHED, BLIND])
def test_every_legal_move_can_be_made_by_tapping(rules):
    rng, kinds = Random(2), set()
    for seed in range(3):
        duel = Duel(Match(rules, [*FIGHTERS[seed * 2 :][:2], "ranger"]), seed, events=False)
        while not duel.over and duel.round < 6:
            view = duel.view(duel.waiting)
            draft = Draft(view)
            options = [list(legal_moves(view, {"kind": kind})) for kind in draft.kinds]
            picked = [rng.choice(each) for each in options]
            for move in picked:
                assert tapped_out(draft, move) == move
                assert move_text(view, move).endswith(".")
                kinds.add(move.kind)
            duel.play(rng.choice(picked[:4]))
    assert kinds >= set(moves.KINDS_BY_PHASE[moves.ACTING]) - {moves.DEFEND} | {moves.ANSWER}


def test_a_square_may_be_tapped_before_the_card():
    draft = until(dealt(), moves.MOVE)
    square, card = draft.squares()[-1], draft.view.hand[0]
    assert draft.pick("square", square) is None
    assert draft.pick("card", card) == moves.Move(moves.MOVE, card, square)


def test_a_lit_square_says_whether_a_foe_is_in_range_of_it():
    spear = {"name": "Spear", "kind": "melee", "short_range": 2}
    rules = RULES.changed(
        {
            "arena.weapons.spear": spear,
            "arena.fighters.knight": {"weapons": ["spear"], "agility": 10},
            "arena.fighters.ranger.agility": -5,
            "arena.maps.lane": {"name": "Lane", "rows": ["1...2"]},
        }
    )
    labels = re.findall(r'aria-label="((?:Go to|Stay on) [^"]*)"', drawn(dealt(rules=rules, map="lane")))
    assert labels[:3] == ["Stay on a1", "Go to b1", "Go to c1, in range"]


def test_each_card_shows_the_packages_odds_unless_they_are_switched_off():
    panel = dealt(a="ranger", b="wizard")
    draft = until(panel, moves.ATTACK)
    odds = attack_hints(draft.view, 1, draft.picks["weapon"])
    cards = [*sorted(draft.view.hand), *draft.view.focus]
    assert re.findall(r"<span>(\S+)</span> <span>hit", html.unescape(drawn(panel))) == [
        percent(odds[c].hit, 0) for c in cards
    ]
    draft = until(panel, moves.ANSWER)
    assert f"{percent(1 - answer_hints(draft.view)[draft.view.hand[0]].hit, 0)} safe" in text_of(drawn(panel))
    panel.set(odds=False)
    assert "% safe" not in drawn(panel)


@pytest.mark.parametrize("weapons", [["longbow", "twin"], ["twin", "longbow"]])
def test_the_better_weapon_is_picked_however_they_are_listed_and_its_stakes_are_told(weapons):
    twin = replace(RULES.arena.weapons["longbow"], name="Twin", inflicts="poisoned")
    rules = RULES.changed({"arena.weapons.twin": twin, "arena.fighters.ranger.weapons": weapons})
    panel = dealt(rules=rules, a="ranger", b="wizard")
    draft = until(panel, moves.ATTACK)
    draft.begin(moves.ATTACK)
    assert weapons[draft.picks["weapon"]] == "twin"
    card, odds = max(draft.odds().items(), key=lambda each: each[1].hit * each[1].wounds)
    told = f"A hit with {NAME[card]} takes about {round(odds.wounds)} Wounds, and leaves Wizard Poisoned"
    assert f"{told} {percent(odds.statuses['poisoned'], 0)} of the time." in text_of(drawn(panel))


def swap_secrets(shared, rng):
    """Deal again every card that the person looking may not see, and forget the old ones."""
    state = shared.duel._state
    for seat in shared.match.seats:
        piles = [state.decks[seat]] + [state.hands[seat], state.focus[seat]] * (seat != shared.looking)
        cards = [card for pile in piles for card in pile]
        rng.shuffle(cards)
        for pile in piles:
            pile[:] = [cards.pop() for _ in pile]
    state.log.events[:] = [replace(event, private=None) for event in state.log.events]
    if state.committed:
        state.committed = state.committed._replace(card=state.hands[state.turn.seat][0])
    shared.duel.seed += 1


@pytest.mark.parametrize("opponent", ["heuristic", "person"])
def test_hidden_cards_and_the_seed_change_nothing_that_reaches_the_page(opponent):
    panel, rng = dealt(b_player=opponent, seed=987654321), Random(3)
    shared, phases = panel.game, set()
    while shared.duel.round < 5 and not shared.duel.over:
        page, real = (drawn(panel), panel.summary()), shared.duel
        shared.duel = real.clone()
        swap_secrets(shared, rng)
        assert (drawn(panel), panel.summary()) == page
        assert "987654321" not in f"{page}{panel.values}{panel.saved()}"
        phases.add(real.view(0).turn.phase)
        shared.duel = real
        tap_at_random(panel, rng)
    assert moves.ANSWERING in phases


def test_two_people_never_see_a_hand_until_its_owner_asks():
    panel, rng, handovers = dealt(b_player="person"), Random(5), 0
    shared = panel.game
    while handovers < 8:
        assert shared.looking in (None, shared.duel.waiting)
        if shared.looking is None:
            assert [call[0] for call in offered(panel)] == ["reveal"]
            assert "a-hand" not in drawn(panel)
            handovers += 1
        tap_at_random(panel, rng)


def test_two_people_watch_each_clash_with_no_hand_showing_and_can_hide_their_cards():
    panel = dealt(b_player="person")
    draft = until(panel, moves.ANSWER)
    panel.do("hide")
    assert "a-hand" not in drawn(panel)
    assert [call[0] for call in offered(panel)] == ["reveal"]
    panel.game.play(draft.moves[0])
    assert panel.game.duel.waiting == draft.view.seat
    assert "a-hand" not in drawn(panel)
    assert "a-verdict" in drawn(panel) and "everyone may watch the clash" in drawn(panel)
    assert "Hide my cards" not in drawn(dealt())


@pytest.mark.parametrize("rows", [["12"], ["1" + "." * 20 + "2"]], ids=["attacking", "moving"])
def test_the_cards_of_an_action_ability_wear_a_star_and_a_tap_on_one_offers_it(rows):
    rules = RULES.changed(
        {
            "arena.abilities.breather": {"name": "Breather", "when": "action", "heal": 3},
            "arena.fighters.knight": {"pair": "breather", "agility": 10},
            "arena.fighters.ranger.agility": -5,
            "arena.maps.lane": {"name": "Lane", "rows": rows},
        }
    )
    panels = (dealt(rules=rules, map="lane", seed=seed) for seed in range(30))
    panel = next(each for each in panels if [m.combo for m in each.game.draft.abilities] == ["pair"])
    (ability,) = panel.game.draft.abilities
    assert drawn(panel).count('class="a-star"') == 2
    panel.do("pick", panel.game.serial, "card", ability.cards[1])
    panel.do(*[call for call in offered(panel) if call[2:3] == ["ending"]][-1])
    assert panel.game.moves == [(ability, "")]


def test_a_late_tap_does_nothing_and_a_wrong_one_changes_nothing():
    panel = dealt()
    draft = until(panel, moves.MOVE)
    page, serial = drawn(panel), panel.game.serial
    panel.do("pick", serial - 1, "card", draft.view.hand[0])
    for call in [("pick", serial, "card", 99), ("pick", serial, "square", -5), ("begin", serial, "answer")]:
        with pytest.raises(WitlessError):
            panel.do(*call)
    with pytest.raises(WitlessError, match="once its duel has ended"):
        panel.do("save")
    assert drawn(panel) == page


def test_advice_is_the_card_counters_own_move():
    panel = dealt()
    view = until(panel, moves.ANSWER).view
    panel.do("advise", panel.game.serial)
    move, why = make_bot("counter", panel.game.serial).decide(view)
    assert f"playing {NAME[move.card]}" in text_of(drawn(panel))
    assert why in panel.summary()


def test_new_house_rules_leave_the_open_duel_alone():
    panel = dealt()
    page = drawn(panel)
    panel.use(RULES.changed({"arena.fighters.knight.wounds": 5}))
    assert drawn(panel).endswith(page) and "Changed since: Knight." in drawn(panel)
    panel.do("dismiss_rules_notice")
    assert drawn(panel) == page
    panel.do("deal")
    assert panel.game.match.kits[0].wounds == 5


def test_only_the_first_deal_takes_the_number_given():
    panel = dealt()
    first = panel.game.duel.seed
    panel.do("deal")
    assert first == 4 != panel.game.duel.seed


@pytest.mark.parametrize(
    ("scenario", "message"), [({"a_player": "plain"}, "a person"), ({"deal": "x"}, "deal")]
)
def test_a_duel_that_cannot_start_says_why(scenario, message):
    with pytest.raises(WitlessError, match=message):
        PlayDuel(**scenario).do("deal")


def test_the_score_is_kept_and_the_review_shows_what_was_hidden():
    panel = finished(dealt(rules=RULES.changed({"arena.fighters.knight.wounds": 1}), b_player="plain"))
    assert panel.game.duel.winners == (1,)
    later = PlayDuel()
    later.restore(panel.saved())
    assert "Against the Plain bot: lost 1." in text_of(drawn(later))
    with pytest.raises(WitlessError, match="damaged"):
        later.restore('{"against": {"plain": [1]}}')
    assert "a-held" not in drawn(panel)
    panel.do("review")
    assert drawn(panel).count("a-held") == 2
