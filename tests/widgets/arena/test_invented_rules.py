"""The duel's, the dungeon's and the lab's widgets under invented rules, and without some fighters."""

from functools import partial
from random import Random

import pytest

from tests.arena.helpers import RULES as WITHOUT
from tests.arena.invented.test_ten_rules import TEN
from tests.books import ROOT
from tests.widgets.helpers import markup, text_of
from tests.widgets.tabs import Browser
from witless import load_rules
from witless.arena import Duel, Match, legal_moves
from witless.arena.balance import explain
from witless.arena.balance.batches import rules_hash
from witless.arena.balance.parameters import parameters, with_numbers
from witless.compare import compare
from witless.compare.words import headline, rule_rows
from witless.rules import parse_rules, rules_toml
from witless.rules.in_force import BOOK_VARIABLE, RULES_VARIABLE
from witless_widgets import arena, dungeon, lab
from witless_widgets.arena.table.draft import Draft
from witless_widgets.arena.table.player_controls import desk
from witless_widgets.kit import Panel
from witless_widgets.kit.conversation import Conversation
from witless_widgets.lab import subjects
from witless_widgets.reference import invented_rules

BOOK = load_rules()
RULES = load_rules(ROOT / "tests" / "arena" / "invented" / "rules.toml").changed(
    {
        "arena.actions.hurl": {"name": "Hurl", "card": "black", "damage": 6, "reach": 12},
        "arena.actions.lunge": {"name": "Lunge", "card": "red", "step": 1},
        "arena.actions.brace": {"name": "Brace", "gains": "poised", "moves_with": "face"},
        "arena.dungeon.dungeons.ledge": {"name": "Ledge", "rows": ["a=$=b", ".>.G."], "goal": 1},
    }
)
SENTENCES = {rule.name: rule.sentence for rule in RULES.invented_rules("arena")}
PANELS = [
    each
    for package in (arena, dungeon, lab)
    for each in map(partial(getattr, package), package.__all__)
    if isinstance(each, type) and issubclass(each, Panel)
]


def tapped(view, move):
    """The move that a person gets by tapping for `move`."""
    draft = Draft(view)
    draft.begin(move.kind)
    taps = [("target", move.target)] * draft.is_aimed + [("card", move.card), ("square", move.square)]
    return next(filter(None, (draft.pick(*tap) for tap in taps)))


def test_every_invented_action_can_be_made_by_tapping():
    match, rng, kinds = Match(RULES, ["knight", "rogue", "wizard"]), Random(1), set()
    for seed in range(4):
        duel = Duel(match, seed)
        while not duel.over and duel.round < 12:
            view = duel.view(duel.waiting)
            moves = list(legal_moves(view))
            for move in rng.sample(moves, min(12, len(moves))):
                if move.kind in RULES.arena.actions:
                    assert tapped(view, move) == move
                    kinds.add(move.kind)
            duel.play(rng.choice([move for move in moves if move.kind == "move"] * 3 + moves))
    assert kinds >= {"hurl", "lunge", "brace"}


@pytest.mark.parametrize(
    ("panel", "start"),
    [
        (arena.PlayDuel, "Deal the cards"),
        (partial(dungeon.PlayDungeon, dungeon="ledge", party=1), "Light the torch"),
    ],
)
def test_a_played_game_offers_an_action_in_its_words_and_keeps_it_through_a_reload(panel, start):
    tab = (
        Browser({"rules": rules_toml(RULES)})
        .open(partial(panel, rules=RULES, seed=3, pace="instant"))
        .press(start)
    )
    while not tab.panel.game.draft or "brace" not in tab.panel.game.draft.kinds:
        draft = tab.panel.game.draft
        tab.do("pick", tab.panel.game.serial, "card", draft.view.hand[0]) if draft else tab.wake()
    assert f"{SENTENCES['Brace']} Tap the card" in tab.press("Brace").text
    assert "High ground · A fighter on it gets +1 to hit." in tab.text.replace(
        "Maps draw this square as “=”. ", ""
    )
    game = tab.panel.game
    tab.do("pick", game.serial, "card", min(game.draft.view.hand))
    assert "brace" in [move.kind for move, _ in tab.reload().panel.game.moves]
    assert tab.error == ""


def test_the_odds_name_the_rules_that_they_count():
    rules = TEN.changed({"arena.fighters.ranger.wounds": 9, "arena.weapons.longbow.long_range": 20})
    duels = (Duel(Match(rules, ["ranger", "knight"]), seed) for seed in range(9))
    view = next(duel for duel in duels if duel.waiting == 0).view(0)
    assert "The odds count Last Stand." in desk(view, Draft(view), 0, prompt="", show_odds=True)


def test_cards_and_the_dungeons_sheet_hold_the_rules_that_touch_them():
    cards = {
        key: text_of(markup(arena.FighterCards(rules=RULES, fighter=key))) for key in ("knight", "cleric")
    }
    assert all(SENTENCES[name] in cards["knight"] for name in ("Feint", "Last Stand", "Second Wind"))
    assert [("Flush Charge" in card, "Clubbing" in card) for card in cards.values()] == [
        (True, False),
        (False, True),
    ]
    sheet = text_of(markup(dungeon.DungeonSheet(rules=RULES)))
    assert "On a tie a black attack hits" in sheet
    assert [name for name, sentence in SENTENCES.items() if sentence not in sheet] == []


def test_a_new_square_is_drawn_named_painted_and_exported():
    assert "High ground on d2, i2, d4, i5, d7 and i7." in arena.map_picture(RULES)
    assert markup(arena.BoardExplorer(rules=RULES)).count('class="a-plinth"') == 2
    assert "Square High ground" in text_of(markup(dungeon.DungeonPieces(rules=RULES, dungeon="ledge")))
    tab = (
        Browser({"rules": rules_toml(RULES)})
        .open(dungeon.DungeonEditor)
        .press("= High ground")
        .do("paint", 1)
    )
    exported = parse_rules(tab.press("Save as TOML").downloaded).arena
    assert (exported.dungeon.dungeons["my-dungeon"].rows[0][:2], list(exported.squares)) == (
        "a=",
        ["high-ground"],
    )


def test_the_lab_says_where_the_bot_cannot_weigh_a_rule():
    def page(**scenario):
        return text_of(Conversation(lab.BalanceLab(**scenario)).opening())

    assert "Brace. The bot uses it, but never moves with it." in page(rules=RULES)
    assert "Last Stand. This bot does not plan for it." in page(rules=RULES, bot="plain")
    assert "than the bots did" not in page()


def test_the_lab_edits_and_sweeps_every_kind_of_entry():
    panel, sweep = lab.BalanceLab(rules=RULES), lab.NumberSweep(rules=RULES)
    for kind in subjects.KINDS.keys() - {subjects.SWITCHES}:
        sweep.set(kind=kind)
        assert sweep.body()
        for entry in subjects.names_in(RULES, kind):
            panel.set(kind=kind, entry=entry)
            assert panel.body()
    flush = subjects.settings_of(RULES, "fighters", "knight")[-1].key
    panel.do("edit", flush, "sap")
    panel.do("edit", "arena.modifiers.last-stand.by", 9)
    assert "Knight: Flush Sap (was Charge)" in text_of(str(panel.view()))
    assert panel.edited.arena.modifiers["last-stand"].by == 9


def test_a_status_that_only_a_trigger_gives_reaches_every_pairing():
    pair, sharper = ("knight", "wizard"), {"arena.statuses.poised.attack": 9}
    assert [rules_hash(each, pair) == rules_hash(each.changed(sharper), pair) for each in (WITHOUT, TEN)] == [
        True,
        False,
    ]


def test_an_explanation_names_an_actions_damage_and_weighs_a_sixth_ability():
    found = explain(RULES.changed({"arena.actions.hurl.damage": 30}), ("knight", "wizard"), 4, workers=1)
    assert [each.name for each in found.abilities if each.combo == "flush"] == ["Charge"]
    assert "Hurl" in found.stats[0].damage + found.stats[1].damage


def test_a_tuning_copies_a_sixth_ability_that_is_shared():
    rules = RULES.changed({"arena.fighters.wizard.flush": "charge"})
    (damage,) = (each for each in parameters(rules, "knight") if each.key.endswith("charge.damage"))
    tuned = with_numbers(rules, "knight", {damage: 20}).rules.arena
    assert [
        tuned.abilities[tuned.fighters[key].abilities["flush"]].damage for key in ("knight", "wizard")
    ] == [
        20,
        12,
    ]


def test_compare_gives_an_invented_rule_as_one_row_of_words():
    after = RULES.changed({"arena.modifiers.last-stand": {"by": 5, "when": ["attacker.wounds_left <= 20"]}})
    report = compare(RULES, after, duels=1, workers=1)
    ((_, name, before, now),) = rule_rows(report)
    assert (name, before, "+5 to hit" in now) == ("Last Stand", SENTENCES["Last Stand"], True)
    assert headline(report).startswith("1 rule differs")


@pytest.mark.parametrize("panel", PANELS, ids=lambda panel: panel.__name__)
def test_every_widget_opens_under_invented_rules_with_only_two_fighters(panel):
    rules = RULES.changed(
        {f"arena.fighters.{key}": "none" for key in ("knight", "rogue", "ranger", "wizard")}
    )
    in_the_book = Conversation(panel(rules=rules)).opening()
    for_a_reader = Browser({"rules": rules_toml(rules)}).open(panel, work=False)
    assert (for_a_reader.error, "Knight" in text_of(in_the_book), "Knight" in for_a_reader.text) == (
        "",
        False,
        False,
    )


def test_the_list_of_invented_rules_names_a_removed_fighter():
    rules = BOOK.changed({"arena.fighters.cleric": "none"})
    assert "This table plays without the Cleric." in invented_rules(rules, "arena")
    assert rules.note("arena.fighters.cleric").mark == "changed"


def test_a_portrait_shows_only_if_the_books_own_rules_name_it(tmp_path, monkeypatch):
    (tmp_path / "book").mkdir()
    (tmp_path / "jupyter_book_config.yml").touch()
    for name in "knight.png", "secret.png":
        (tmp_path / "book" / name).write_bytes(name.encode())
    own = '[arena.fighters]\nknight.portrait = "knight.png"\nrogue.portrait = "rouge.png"'
    (tmp_path / "house-rules.toml").write_text(own)
    monkeypatch.setenv(BOOK_VARIABLE, str(tmp_path))
    monkeypatch.delenv(RULES_VARIABLE, raising=False)
    for panel in arena.FighterCards, arena.PlayDuel:
        tab = Browser({"rules": 'arena.fighters.wizard.portrait = "secret.png"'}).open(panel)
        assert (tab.html.count("<img"), "data:image/png;base64,a25pZ2h0LnBuZw==" in tab.html) == (1, True)
        assert "The book has no portrait at book/rouge.png." in tab.text
