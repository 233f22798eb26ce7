import json
import re

import pytest

from tests.arena.helpers import turns_to_collect
from tests.widgets.helpers import downloaded, figures, markup, text_of
from witless import WitlessError, load_rules
from witless.arena import Card, Match, clash, describe, play_duel
from witless.arena.cards import DECK, NAME
from witless.arena.combo_odds import combo_chances
from witless.arena.commentary import beats, reason, tell
from witless.words import signed
from witless_widgets import arena, percent
from witless_widgets.arena import BoardExplorer, CardClash, ComboExplorer, DuelTheatre, FighterCards, PlayDuel
from witless_widgets.arena.combo_explorer import TRIALS
from witless_widgets.arena.table.latest_play import commentary, pile
from witless_widgets.kit import card_html
from witless_widgets.kit.conversation import Conversation

RULES = load_rules()


def staged(**scenario):
    theatre = DuelTheatre(**scenario)
    theatre.work()
    return theatre


def test_every_card_has_its_own_drawing_and_name_whatever_the_colours():
    drawings = {card_html(NAME[card]).split(">", 1)[1] for card in DECK}
    assert len(drawings) == 52
    assert 'aria-label="Queen of spades"' in card_html("Q♠")


def test_card_clash_shows_the_packages_verdict_and_reads_cards_as_typed():
    panel = CardClash(attack="th", defense=Card.parse("J♣"), attack_bonus=1, defense_bonus=0)
    result = clash(Card.parse("10♥"), Card.parse("J♣"), attack_bonus=1)
    assert result.reason in text_of(markup(panel))
    assert "10♥ hits 52 of the 52" in text_of(markup(panel))
    panel.set(attack="10S")
    assert "10♠ hits 40 of the 52" in text_of(markup(panel))
    with pytest.raises(WitlessError, match="not a card"):
        CardClash(attack="11H")


def test_card_clash_follows_the_rules_in_force():
    meek = RULES.changed({"arena.ace_against_face": 2})
    assert "hits." in CardClash().summary()
    assert "misses." in CardClash(rules=meek).summary()


@pytest.mark.parametrize(
    "scenario",
    [{}, {"a": "rogue", "b": "rogue", "c": "wizard", "d": "cleric", "teams": True, "map": "chasm"}],
)
def test_the_theatre_tells_the_packages_duel_step_by_step(scenario):
    theatre = staged(seed=8, **scenario)
    duel = play_duel(theatre.replay.match, 8)
    assert theatre.replay.events == tuple(duel.events)
    for step, beat in list(enumerate(beats(duel.events)))[::7]:
        theatre.do("go", step)
        # `text_of` would put a space between a sum, which has its own span, and the mark after it.
        parts = (re.sub(r"</span>(?=[,;:.])", "", part) for part in theatre.playback(theatre.replay))
        table, _, quote = map(text_of, parts)
        assert all(tell(event, duel.match) in table for event in beat)
        assert not reason(beat) or reason(beat)[1] in quote
    theatre.do("go", 0)
    assert "Nobody has been hurt" in markup(theatre)
    assert tell(duel.events[-1], duel.match) not in text_of(markup(theatre))
    theatre.do("go", len(theatre.steps) - 1)
    wounds = [trace["y"][-1] for trace in figures(markup(theatre))[0]["data"]]
    assert wounds == [max(0, standing.wounds) for standing in duel.events[-1].scene]


def test_the_theatre_opens_on_a_hit_and_plays_to_the_end_and_stops():
    theatre = staged()
    assert any(event.kind == "clash" and event.success for event in theatre.steps[theatre.step])
    assert theatre.wake_after() is None
    theatre.do("toggle_play")
    while theatre.wake_after():
        theatre.wake()
    theatre.do("nudge", 1)
    assert theatre.steps[theatre.step][-1].kind == "end"
    theatre.do("toggle_play")
    theatre.do("nudge", -1)
    assert (theatre.step, theatre.playing) == (0, False)


def test_a_cancelled_duel_can_be_watched_as_far_as_it_went_but_not_saved():
    theatre = DuelTheatre()
    for _ in range(6):
        theatre.work(0)
    theatre.do("cancel")
    assert 3 < len(theatre.steps) < 10
    with pytest.raises(WitlessError, match="ended"):
        theatre.do("save")


def test_a_replay_opens_under_its_own_rules_and_a_damaged_one_changes_nothing():
    old = staged(rules=RULES.changed({"arena.fighters.knight.wounds": 9}), seed=3)
    old.do("save")
    theatre = staged()
    before = markup(theatre)
    with pytest.raises(WitlessError, match="damaged"):
        theatre.do("load", "cut.json", downloaded(old).text[:-300])
    assert markup(theatre) == before
    theatre.do("load", "old.json", downloaded(old).text)
    theatre.use(RULES.changed({"arena.cover_bonus": 9}))
    assert "9 of 9 Wounds left" in markup(theatre)


@pytest.mark.parametrize("loaded", [False, True])
def test_a_link_opens_the_same_duel_at_the_same_step(loaded):
    theatre = staged(a="wizard", c="rogue", seed=12)
    if loaded:
        theatre.do("load", "duel.json", staged(a="cleric").replay.to_text())
    theatre.do("go", 9)
    link = Conversation(theatre).answer([{"type": "do", "call": ["kit-link"]}])["link"]
    other = staged()
    Conversation(other).answer([{"type": "link", "text": link}])
    assert markup(other) == markup(theatre)


def test_the_combo_explorer_shows_exact_chances_and_the_switch_that_mends_the_ladder():
    panel = ComboExplorer(cards=7)
    assert all(percent(chance, 3) in markup(panel) for chance in combo_chances(7, RULES).values())
    panel.set(cards=5)
    assert "out of order" in panel.summary()
    panel.use(RULES.changed({"arena.straight_length": 5}))
    assert "is in order" in panel.summary()


def test_the_combo_explorer_charts_the_packages_simulation():
    short = RULES.changed({"arena.round_limit": 3})
    drawn = figures(markup(ComboExplorer(plan="swap", rules=short, seed=2)))[0]["data"]
    collected = turns_to_collect(5, short, plan="swap", trials=TRIALS, seed=2)
    assert [trace["y"] for trace in drawn] == [[c.within(n) for n in range(4)] for c in collected.values()]


def test_the_board_explorer_gives_sight_and_bonuses_from_where_the_figures_stand():
    panel = BoardExplorer(map="ruins", overlay="sight", places=("e4", "j3"))
    match = Match(RULES, ["ranger", "knight"], map_id="ruins")
    shot = match.shots(0, 1, *panel.squares)[0]
    assert "in cover" in panel.summary()
    assert " ".join(map(signed, (shot.attack, shot.defense, shot.damage))) in text_of(markup(panel))
    panel.do("place", match.board.square(9, 0))
    assert "in clear sight" in panel.summary()
    assert "Ranger is on j1. Knight is on j3." in markup(panel)
    with pytest.raises(WitlessError, match="open floor"):
        panel.do("place", match.board.terrain.index("#"))


def test_a_fighters_card_prints_every_ability_and_explains_its_statuses():
    for key, fighter in RULES.arena.fighters.items():
        text, kit = text_of(markup(FighterCards(fighter=key))), Match(RULES, [key, key]).kits[0]
        assert f"Agility {signed(kit.agility)} Will {signed(fighter.will)} Move {kit.move}" in text
        for ability in kit.abilities.values():
            assert describe.ability_text(ability, RULES.arena) in text
            for status in filter(None, (ability.inflicts, ability.gains)):
                assert describe.status_text(RULES.arena.statuses[status]) in text


def test_a_house_fighter_appears_everywhere_and_its_name_stays_text():
    fighter = RULES.to_data()["arena"]["fighters"]["knight"] | {"name": "<b>Zoë</b>"}
    rules = RULES.changed({"arena.fighters.zoe": fighter, "arena.maps.open.name": "<b>Zoë</b>"})
    playing = PlayDuel(a="zoe", rules=rules)
    playing.do("deal")
    panels = [
        DuelTheatre(a="zoe", rules=rules),
        FighterCards(rules=rules),
        BoardExplorer(a="zoe", rules=rules),
    ]
    for drawn in [*map(markup, [*panels, PlayDuel(rules=rules), playing]), arena.map_gallery(rules)]:
        assert "<b>Zoë" not in drawn + json.dumps(figures(drawn), ensure_ascii=False)
        assert "&lt;b&gt;Zoë" in drawn


@pytest.mark.parametrize(
    ("exhibit", "key", "value", "shown"),
    [
        (arena.weapon_table, "weapons.longsword.damage", 17, "+17"),
        (arena.armor_table, "armor.plate.value", 17, "Stops 17"),
        (arena.status_table, "check_number", 17, "check of 17"),
        (arena.check_table, "check_number", 1, "100%"),
        (arena.card_values, "face_value", 17, "17"),
    ],
)
def test_a_chapters_table_follows_the_rules(exhibit, key, value, shown):
    assert shown not in text_of(exhibit(RULES))
    assert shown in text_of(exhibit(RULES.changed({f"arena.{key}": value})))


def test_a_map_is_described_in_words():
    rules = RULES.changed({"arena.maps.cell": {"name": "Cell", "rows": ["1#~", "o#2"]}})
    words = "Cell, 3 by 2 squares. Wall on b1 and b2. Low cover on a2. Pit on c1."
    assert f"{words} Starting squares: 1 on a1 and 2 on c2." in arena.map_picture(rules, "cell")


def test_a_duels_board_is_lit_from_end_to_end():
    board = Match(RULES, ["knight", "ranger"]).board
    assert board.light >= max(board.width, board.height)


def test_the_commentary_words_each_event_once():
    duel, worded = play_duel(Match(RULES, ["knight", "ranger"]), 1), []
    commentary(duel.match, duel.events[:3], duel.events[3:9], lambda event, _: str(worded.append(event)))
    assert sorted(map(id, worded)) == sorted(map(id, duel.events[:9]))


def test_a_numbered_name_stands_apart_from_its_total():
    assert [text_of(pile(None, name, 8)) for name in ("Wraith 2", "Rogue")] == ["Wraith 2: 8", "Rogue 8"]
