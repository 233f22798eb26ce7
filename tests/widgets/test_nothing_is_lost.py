"""Every widget, used at random, with links, reloads, a second tab, hasty leaving and a full storage.

The reader names whatever they make "Mark" and a number. After each step, each thing that was stored must
still be there, or come back when its "Bring back" is pressed. WITLESS_WALKS=50 takes more walks.
"""

import html
import importlib
import itertools
import json
import math
import os
import pkgutil
import re
from collections import Counter
from functools import cache, partial
from random import Random

import pytest

import witless_widgets
from tests.widgets.tabs import Browser, attributes
from witless import load_rules
from witless.rules import differences, parse_rules
from witless_widgets.fights import EncounterBuilder
from witless_widgets.kit import Backup, Panel, links
from witless_widgets.kit.jobs import Task

WALKS = int(os.environ.get("WITLESS_WALKS", "1"))
BOOK = load_rules()


def public_panels():
    packages = [each.name for each in pkgutil.iter_modules(witless_widgets.__path__) if each.ispkg]
    modules = [importlib.import_module(f"witless_widgets.{name}") for name in packages]
    named = {name: getattr(module, name) for module in modules for name in getattr(module, "__all__", ())}
    kinds = {name: each for name, each in named.items() if isinstance(each, type) and issubclass(each, Panel)}
    return {name: each for name, each in kinds.items() if each.view is not Panel.view}


PANELS = public_panels() | {"remembering builder": partial(EncounterBuilder, remember=True)}
PANELS["GuidedLesson"] = partial(PANELS["GuidedLesson"], {"One": "Read this.", "Two": "Then this."})


@cache
def things_in(key, text):
    """What a person would miss from a stored text."""
    things = set(re.findall(r"Mark\d+", text or ""))
    if text and key == "rules":
        things |= {f"{each.key} = {each.after}" for each in differences(BOOK, parse_rules(text))}
    for duel in re.findall(r'duel\\?": \\?"([\w-]+)', text or ""):
        things.add(f"duel {links.unpack(duel)['seed']}")
    if text and key.startswith("balance-lab"):
        things |= {f"{name} = {value}" for name, value in json.loads(text)["state"]["edits"].items()}
    if text and key.startswith("point-buy"):
        values = json.loads(text)["values"]
        things |= {f"{name} = {values[name]}" for name in ("physique", "skill", "agility", "will")}
    return things


def present(texts):
    return {thing for key, text in texts.items() if ".earlier" not in key for thing in things_in(key, text)}


def bring_back(stored, thing):
    """Storage after pressing, on the backup page of a copy of the browser, the version that holds `thing`."""
    for name, text in stored.items():
        for version in json.loads(text) if name.endswith(".earlier") else ():
            if thing in things_in(name.removesuffix(".earlier"), version["text"]):
                tab = Browser(stored).open(Backup)
                call = ["kit-undo", version["number"]]
                assert call in [tab.call_of(each) for *_, each in tab.buttons()]
                return tab.do(*call).browser.storage
    return stored


class Person:
    def __init__(self, make, rng, marks, rules):
        self.make, self.rng, self.marks = make, rng, marks
        self.browser = Browser({"rules": f"{rules}\n{self.weapon()}"})
        self.tabs = [self.browser.open(make, work=False)]
        self.files, self.links, self.diary, self.presses = [], [], [], Counter()

    def mark(self):
        return f"Mark{next(self.marks)}"

    def weapon(self):
        name = self.mark()
        return f'[arena.weapons.{name.lower()}]\nname = "{name}"\nkind = "melee"\n'

    def file_for(self, chooser):
        roster = (
            f"side,name,combat,agility,physique\nminions,{self.mark()},5,4,3\nheroes,{self.mark()},6,4,3\n"
        )
        files = [("a.csv", roster), ("a.toml", f"minion.success_on = 5\n{self.weapon()}"), ("empty.toml", "")]
        fitting = [each for each in files + self.files if each[0].rpartition(".")[2] in chooser["accept"]]
        return self.rng.choice(fitting or files)

    def value_for(self, field, markup):
        if field.get("type") == "checkbox":
            return "checked" not in field
        if "min" in field:
            low = int(float(field["min"]))
            return self.rng.randint(low - 1, min(low + 6, int(float(field["max"]))))
        if field.get("inputmode") == "numeric":
            return str(self.rng.randint(1, 9))
        if field.get("type") == "button":
            return field["value"]
        menu = re.search(f'<select[^>]*name="{re.escape(field["name"])}".*?</select>', markup)
        options = re.findall(r'value="([^"]*)"', menu[0]) if menu else [self.mark()]
        return html.unescape(self.rng.choice(options))

    def enter(self, tab):
        """Returns what was typed over, which the reader means to lose."""
        field = self.rng.choice(tab.fields())
        twins = [each for each in tab.fields() if each["name"] == field["name"]]
        own_rules = not tab.panel.from_link or tab.panel.storage_key
        tab.enter(field["name"], self.value_for(field, tab.html), twins.index(field))
        return lambda thing: (
            thing == field.get("value") or (own_rules and thing.startswith(f"{field['name']} ="))
        )

    def press(self, tab):
        drawn = re.findall(r'<(?:g|rect|path|span) [^>]*data-do="([^"]*)"', tab.html)
        calls = [json.loads(html.unescape(call)) for call in drawn]
        calls += [tab.call_of(each) for *_, each in tab.buttons()]
        # The kind of button that has been pressed least goes next, however many there are of each.
        kinds = sorted({call[0] for call in calls}) or ["kit-dismiss"]
        kind = min(kinds, key=lambda each: (self.presses[each], self.rng.random()))
        self.presses[kind] += 1
        call = self.rng.choice([call for call in calls if call[0] == kind] or [[kind]])
        self.diary.append(call)
        if "download" in tab.do(*call).reply and not tab.slow:
            self.files.append(tuple(tab.reply["download"].values())[:2])

    def submit(self, tab):
        opening, inside = self.rng.choice(re.findall(r"<form([^>]*)>(.*?)</form>", tab.html, re.DOTALL))
        fields = [attributes(each) for each in re.findall(r"<(?:input|select|textarea)([^>]*)>", inside)]
        typed = {
            field["name"]: field["value"] if "value" in field else self.value_for(field, inside)
            for field in fields
            if "name" in field
        }
        typed |= {field["name"]: self.weapon() for field in fields if "rows" in field}
        self.diary.append(attributes(opening)["data-do"])
        tab.do(*tab.call_of(attributes(opening)), typed)

    def upload(self, tab):
        label, chooser = self.rng.choice(list(tab.uploads().items()))
        self.diary.append(label)
        tab.upload(label, *self.file_for(chooser))

    def wait(self, tab):
        tab.wake()

    def reload(self, tab):
        tab.reload()

    def follow_link(self, tab):
        tab.follow(self.rng.choice(self.links))

    def open_second_tab(self, tab):
        for old in self.tabs[:-1]:
            old.close()
        self.tabs = [self.tabs[-1], self.browser.open(self.make, work=False)]

    def leave_while_typing(self, tab):
        """Type without Enter, or press, and leave before Python answers. It must end as if Python had."""
        tab.catch_up()
        marks, presses = next(self.marks), self.presses.copy()
        twin = Browser(self.browser.storage).open(self.make, link=tab.address, work=False)
        # Both start from what is stored, since a reload also closes what was only on the screen.
        tab.reload().slow = True
        if twin.html != tab.html:
            tab.slow = False
            return None
        act = self.rng.choice([self.enter] * 2 * bool(tab.fields()) + [self.press])
        rewind = self.rng.getstate()
        for each in twin, tab:
            self.rng.setstate(rewind)
            self.marks, self.presses = itertools.count(marks), presses.copy()
            typed_over = act(each)
        tab.reload()
        assert not tab.lost_a_step, self.diary
        assert present(self.browser.storage) == present(twin.browser.storage), self.diary
        return typed_over

    def run_out_of_room(self, tab):
        """Work with no room to spare. What the page shows is stored, or is warned of until it is."""
        browser = self.browser
        browser.room = sum(len(key + text) + 20 for key, text in browser.storage.items()) - 1
        self.rng.choice([self.enter] * bool(tab.fields()) + [self.press])(tab)
        shown = present(json.loads(tab.run("backupFile")["text"])["stored"])
        assert tab.warns_of_unsaved_work or shown == present(browser.storage), self.diary
        assert present(json.loads(tab.reload().run("backupFile")["text"])["stored"]) >= shown, self.diary
        browser.room = None
        assert not tab.reload().warns_of_unsaved_work
        assert present(browser.storage) >= shown, self.diary
        # Undo's history may have given way.
        return lambda thing: thing not in shown

    def fall_behind(self, tab):
        tab.asleep = True

    def step(self, *, moving_about=True):
        tab = self.rng.choice(self.tabs)
        doing = [self.press] * 6 + [self.enter] * 3 * bool(tab.fields()) + [self.wait]
        doing += [self.submit] * 2 * ("<form" in tab.html) + [self.upload] * 2 * bool(tab.uploads())
        looking = [
            self.reload,
            self.open_second_tab,
            self.fall_behind,
            *[self.follow_link] * 2 * bool(self.links),
        ]
        mishaps = [self.leave_while_typing] * 3 + [self.run_out_of_room] * 2
        act = self.rng.choice(doing + (looking + mishaps) * moving_about)
        self.diary.append(act.__name__)
        before = dict(self.browser.storage)
        typed_over = act(tab) or (lambda thing: False)
        after = self.browser.storage
        assert "could not do that" not in tab.error, self.diary
        assert not any(key.endswith(".unreadable") for key in after), self.diary
        if act in looking:
            assert after.items() >= before.items(), self.diary
        for thing in present(before) - present(after):
            assert typed_over(thing) or thing in present(bring_back(after, thing)), f"{thing}: {self.diary}"


@pytest.mark.parametrize("walk", range(WALKS))
@pytest.mark.parametrize("name", PANELS)
def test_whatever_was_stored_is_still_there_or_can_be_brought_back(name, walk, monkeypatch):
    # Only a bot's turn, which cannot be cancelled, stores anything. Other long work is left waiting.
    advance = Task.advance
    monkeypatch.setattr(Task, "advance", lambda task, seconds: task.can_cancel or advance(task, math.inf))
    rng, marks = Random(f"{name} {walk}"), itertools.count()
    monkeypatch.setattr(Panel, "reseed", lambda panel: setattr(panel, "seed", rng.randrange(10**9)))
    reader = Person(PANELS[name], rng, marks, "minion.success_on = 7")
    panel = reader.tabs[0].panel
    # The rest hold nothing but the reader's house rules.
    holds_work = panel.storage_key or panel.shared_keys or reader.tabs[0].uploads()
    if panel.can_link:
        friend = Person(PANELS[name], rng, marks, "minion.success_on = 8")
        for _ in range(2 if holds_work else 1):
            for _ in range(3):
                friend.step(moving_about=False)
            reader.links.append(friend.tabs[0].link())
    for tab in reader.tabs * 3:
        if tab.uploads():
            reader.upload(tab)
    for _ in range(40 if holds_work else 8):
        reader.step()
