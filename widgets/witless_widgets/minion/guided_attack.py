"""A lesson in Witless Minion. The reader rolls each pool, picks out its successes, and makes each call."""

from typing import Any

from witless import WitlessError
from witless.files.records import typed, whole
from witless.minion import Roll, words
from witless.minion.dice import SIDES
from witless.minion.invented.in_play import rules_in_attack
from witless.minion.lesson import ASKS, AttackLesson
from witless_widgets.exercises.case import Step, facts_html, one_of, question_html
from witless_widgets.kit import Child, Html, action, button, does, hint, in_view, tag
from witless_widgets.lessons.guided import Guided
from witless_widgets.minion import rolled_attack
from witless_widgets.minion.dice import d10_html, dice_html

_ASKED, _ROLLED, _ANSWERED = range(3)
_ROLLS = {"attack-roll": "Attack", "defense-roll": "Defense", "damage-roll": "Damage"}


class GuidedAttack(Guided[AttackLesson]):
    kind = AttackLesson

    def prepare(self) -> None:
        self._attacks = self.lesson.rehearse()

    def begin_step(self, progress: Any = None) -> None:
        stage, marked = progress or (_ASKED, ())
        self.ask = self.lesson.step[self.step].ask
        self.attack, self.result = self._attacks[self.step]
        self.stage = whole(stage, _ASKED, _ANSWERED)
        # The places of the dice that the reader takes for successes.
        self.marked = frozenset(typed(place, int) for place in marked)
        self._wrong: tuple[str, ...] = ()
        self._misread: int | None = None

    def progress_made(self) -> Any:
        return [self.stage, sorted(self.marked)]

    @property
    def done(self) -> bool:
        return self.stage == _ANSWERED or self.asks_nothing()

    def asks_nothing(self) -> bool:
        return self.ask is None

    def _roll(self, ask: str | None) -> Roll | None:
        return next((roll for name, roll in self.result.rolls.items() if ask == f"{name}-roll"), None)

    def _asked(self) -> rolled_attack.Asked:
        result, ask = self.result, self.ask
        if ask in _ROLLS:
            return rolled_attack.counted(result, _ROLLS[ask], None), []
        if ask == "defense":
            defenses = self.attack.defenses(self.lesson.rules)
            question = one_of("Which defense is best?", ["Dodge", "Parry"], "")
            best = [each.kind.capitalize() for each in defenses if each.dice == defenses[0].dice]
            return Step("Defense", rolled_attack.defenses_text(defenses), question._replace(right=best)), []
        questions = {
            "hit": rolled_attack.hit,
            "damage-dice": rolled_attack.damage_dice,
            "wounds": rolled_attack.wounds,
        }
        return questions[ask or "hit"](result)

    def outcome(self) -> str:
        return "" if self.asks_nothing() else f"Right. {self._asked()[0].reason}"

    @action
    def roll(self, step: int) -> None:
        if step == self.step and self.stage == _ASKED and self._roll(self.ask):
            self.stage = _ROLLED

    @action
    def mark(self, step: int, place: int) -> None:
        if step == self.step and self.stage == _ROLLED:
            self.marked ^= {typed(place, int)}
            self._misread = None if place == self._misread else self._misread

    @action
    def check(self, step: int) -> None:
        if step != self.step or self.stage != _ROLLED or not (roll := self._roll(self.ask)):
            return
        wrong = (n for n, face in enumerate(roll.faces) if (roll.score(face) > 0) != (n in self.marked))
        self._misread = next(wrong, None)
        if self._misread is None:
            self.stage, self.correction = _ANSWERED, ""
            return
        face = roll.faces[self._misread]
        fault = "is a success too" if roll.score(face) > 0 else "falls short"
        fault += f": a die needs {roll.success_on} or more"
        if roll.score(face) < 0:
            fault = "is no success, and cancels one"
        self.correct(f"The {face} {fault}.", self.lesson.step[step].hint)

    @action
    def answer(self, step: int, answer: str) -> None:
        if step != self.step or self.done:
            return
        asked, slips = self._asked()
        if not asked.question or answer not in asked.question.options:
            raise WitlessError("That is not one of the answers on offer.")
        if answer in asked.question.right:
            self.stage, self.correction = _ANSWERED, ""
            return
        self._wrong += (answer,)
        # A slip at an earlier step cannot be the cause, since the lesson shows how that step came out.
        how = next((slip.how for slip in slips if (slip.answer, slip.step) == (answer, asked.title)), "")
        self.correct("Not quite.", how, self.lesson.step[step].hint, asked.reason * (self.wrong_tries > 0))

    def _reached(self) -> int:
        """Return how many of `ASKS` the attack has got past."""
        for step in reversed(self.lesson.step[: self.step + 1]):
            if step.ask:
                return ASKS.index(step.ask) + (self.done or step is not self.lesson.step[self.step])
            if step.attack:
                break
        return 0

    def _table(self) -> Html | None:
        attack, result, rules = self.attack, self.result, self.lesson.rules
        weapon = rules.minion.weapons[result.attack.weapon]
        pools = "Unaware" if attack.unaware else f"Combat {attack.combat}, Agility {attack.agility}"
        # The gear's numbers wait until there is damage to roll.
        reached = self._reached()
        damage = reached > ASKS.index("hit") and result.hit
        armor = rolled_attack.armor_line(result.attack.armor, rules)
        facts: dict[str, Child] = {
            attack.attacker: f"{weapon.name}: {words.dice(weapon.dice)}"
            if damage
            else f"Combat {attack.dice}",
            attack.target: armor if reached >= ASKS.index("hit") else pools,
        }
        facts |= {each.name: each.sentence for each in rules_in_attack(result.attack, rules)}
        for ask in ASKS[:reached]:
            if roll := self._roll(ask):
                facts[f"{_ROLLS[ask]}\N{NO-BREAK SPACE}{roll.successes}"] = dice_html(roll, ask)
        return facts_html(facts)

    def _to_do(self) -> Child:
        roll = self._roll(self.ask)
        if roll is None:
            question = self._asked()[0].question
            return question and question_html(question, "answer", self.step, wrong=self._wrong)
        if self.stage == _ASKED:
            return button(f"Roll {words.dice(len(roll.throws))}", "roll", self.step, primary=True)

        def die(place: int, face: int) -> Html:
            marked = place in self.marked
            return tag(
                "button",
                d10_html(face, "plain" if not marked else "critical" if face == SIDES else "success"),
                type="button",
                class_="t-misread" if place == self._misread else None,
                aria_label=face,
                aria_pressed=marked,
                data_repeats=True,
                **does("mark", self.step, place),
            )

        dice = (die(*each) for each in enumerate(roll.faces))
        return (
            hint(roll.why) if len(roll.thrown) > len(roll.throws) else None,
            tag("p", "Tap each success.", class_="y-ask"),
            tag("div", dice, class_="t-dice", role="group", aria_label="The dice", data_arrows=True),
            button("That is all of them", "check", self.step, primary=True),
        )

    def view(self) -> Child:
        shown = in_view(self.step, self.stage, self.wrong_tries)
        to_do = (
            tag("div", self._to_do(), class_="t-to-do", data_focus=True, **shown) if not self.done else None
        )
        return self._table(), self.teacher(), to_do
