import base64
import zlib

import pytest

from tests.widgets.helpers import text_of
from witless import WitlessError, load_rules
from witless.rules import parse_rules
from witless_widgets.kit import Choice, Panel, Slider, Text, action, links, tag
from witless_widgets.kit.conversation import Conversation

HARDER = "[minion]\nsuccess_on = 8\n"


class Probe(Panel):
    title = "Probe"
    first = ("dice",)
    storage_key = "probe"
    note = ""

    def controls(self):
        weapons = {key: weapon.name for key, weapon in self.rules.minion.weapons.items()}
        return [
            Slider("dice", "Dice", 3, 0, 9),
            Choice("weapon", "Weapon", "unarmed", weapons),
            Text("name", "Name", ""),
        ]

    def view(self):
        return tag("p", f"{self.summary()} seed {self.seed} {self.values['name']} {self.note}")

    def summary(self):
        return f"{self.values['dice']} dice on {self.rules.minion.success_on}"

    def saved(self):
        return self.note or None

    def restore(self, text):
        if text == "junk":
            raise WitlessError("The save is damaged.")
        self.note = text

    @action
    def write(self, *words):
        self.note = " ".join(words)

    @action
    def allow_defend(self):
        self.amend(self.rules.changed({"arena.defend_action": True}))

    @action
    def roll(self):
        self.reseed()

    @action
    def crash(self):
        raise KeyError("oops")

    @action
    def count(self):
        def steps():
            while True:
                yield None

        self.start(steps(), "Counting")


def do(*call):
    return {"type": "do", "call": list(call)}


def say(conversation, *events):
    reply = conversation.answer(events)
    return reply, text_of(reply.get("html", ""))


def link_of(panel, *events):
    return Conversation(panel).answer([*events, do("kit-link")])["link"]


def test_arguments_are_the_opening_scenario_and_show_picks_the_controls():
    opening = Conversation(Probe(dice=7, weapon="Heavy Ranged", show=["weapon"], more=False)).opening()
    assert "7 dice" in opening
    assert 'value="heavy-ranged" selected' in opening
    assert 'name="dice"' not in opening


@pytest.mark.parametrize(
    ("arguments", "words"),
    [({"dise": 3}, "Did you mean 'dice'"), ({"dice": 10}, "from 0 to 9"), ({"show": ["wepon"]}, "'weapon'")],
)
def test_a_bad_argument_is_refused(arguments, words):
    with pytest.raises(WitlessError, match=words):
        Probe(**arguments)


def test_a_change_is_drawn_and_announced():
    reply, text = say(Conversation(Probe()), {"type": "set", "name": "dice", "value": "5"})
    assert reply["say"] == "5 dice on 6"
    assert "5 dice on 6" in text


def test_new_dice_are_announced_even_in_the_same_words():
    conversation = Conversation(Probe())
    say(conversation, {"type": "hello"})
    assert "say" not in say(conversation, do("write", "x"))[0]
    assert say(conversation, do("roll"))[0]["say"] == "3 dice on 6"


def test_a_bad_value_gets_one_sentence_and_changes_nothing():
    _, text = say(Conversation(Probe()), {"type": "set", "name": "dice", "value": "1e7"})
    assert "Dice must be from 0 to 9" in text
    assert "3 dice" in text


def test_a_fault_in_a_widget_is_a_sentence_not_a_traceback():
    conversation = Conversation(Probe())
    _, text = say(conversation, do("crash"))
    assert "This widget could not do that (KeyError: 'oops')." in text
    assert "could not" not in say(conversation, do("write", "x"))[1]


def test_the_page_can_call_actions_only():
    panel = Probe()
    assert "no action 'restore'" in say(Conversation(panel), do("restore", "x"))[1]
    assert panel.note == ""


def test_typed_text_stays_text():
    reply, _ = say(Conversation(Probe()), {"type": "set", "name": "name", "value": '"><b>Zoë</b>'})
    assert "<b>Zoë" not in reply["html"]


def test_endless_work_yields_to_the_page_and_can_be_cancelled():
    conversation = Conversation(Probe())
    assert say(conversation, do("count"))[0]["wake"] == 0
    assert say(conversation, do("cancel"))[0]["wake"] is None


def test_house_rules_apply_and_a_choice_they_withdraw_falls_back():
    conversation = Conversation(Probe())
    net = {"type": "rules", "text": HARDER + '[minion.weapons.net]\nname = "Net"\ndice = 1'}
    assert "3 dice on 8" in say(conversation, net, {"type": "set", "name": "weapon", "value": "net"})[1]
    reply, text = say(conversation, do("kit-reset"), do("kit-answer", "Delete all"))
    assert (reply["store"]["rules"], conversation.panel.values["weapon"]) == (None, "unarmed")
    assert "3 dice on 6" in text


def test_a_panel_given_its_rules_keeps_them():
    assert "3 dice on 6" in say(Conversation(Probe(rules=load_rules())), {"type": "rules", "text": HARDER})[1]


def test_a_save_that_cannot_be_opened_is_set_aside():
    reply, text = say(Conversation(Probe()), {"type": "hello"}, {"type": "stored", "text": "junk"})
    assert reply["store"] == {"probe.unreadable": "junk"}
    assert "The save is damaged." in text


def test_an_opened_file_is_decoded_and_a_huge_one_refused():
    conversation = Conversation(Probe())
    data = base64.b64encode("Zoë".encode("utf-16")).decode()
    event = {"type": "file", "call": ["write"], "name": "a.csv", "size": 8, "data": data}
    assert say(conversation, event)[0]["store"] == {"probe": "a.csv Zoë"}
    assert "limit of 1 MB" in say(conversation, event | {"size": 2_000_000})[1]


def test_a_link_brings_its_rules_without_replacing_the_receivers():
    link = link_of(Probe(dice=8, seed=42), {"type": "rules", "text": HARDER})
    conversation = Conversation(Probe())
    own = {"type": "rules", "text": "[minion]\nsuccess_on = 4"}
    reply, text = say(conversation, {"type": "hello"}, own, {"type": "link", "text": link})
    assert "8 dice on 8 seed 42" in text
    assert reply["store"] == {}
    assert "8 dice on 4" in say(conversation, do("kit-unlink"))[1]


GOOD = {"widget": "Probe", "values": {"dice": 8}, "seed": 42, "rules": HARDER}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "é!",
        links.pack(GOOD)[:-6],
        links.pack(GOOD | {"format": 2}),
        links.pack(GOOD | {"widget": "Other"}),
        links.pack(GOOD | {"values": {"dice": 99}}),
        links.pack(GOOD | {"seed": "x"}),
        links.pack(GOOD | {"rules": "[minion]\nsucess_on = 8"}),
        base64.urlsafe_b64encode(zlib.compress(b" " * 50_000_000)).decode(),
    ],
    ids=["empty", "garbage", "cut", "newer", "stranger", "value", "seed", "rules", "bomb"],
)
def test_a_damaged_link_gets_a_message_and_the_defaults(text):
    _, shown = say(Conversation(Probe()), {"type": "hello"}, {"type": "link", "text": text})
    assert "3 dice on 6 seed 1" in shown
    assert "shows its own example instead" in shown
    assert "could not do that" not in shown


def test_a_change_made_under_a_link_is_added_to_the_receivers_own_rules():
    link = link_of(Probe(), {"type": "rules", "text": HARDER})
    conversation = Conversation(Probe())
    say(conversation, {"type": "rules", "text": "minion.wounds = 12"}, {"type": "link", "text": link})
    reply, _ = say(conversation, do("allow_defend"))
    assert parse_rules(reply["store"]["rules"]) == load_rules().changed(
        {"minion.wounds": 12, "arena.defend_action": True}
    )


def test_house_rules_that_cannot_be_read_are_set_aside():
    reply, text = say(Conversation(Probe()), {"type": "rules", "text": "[minion"})
    assert reply["store"] == {"rules.unreadable": "[minion"}
    assert "3 dice on 6" in text
