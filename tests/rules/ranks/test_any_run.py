"""Any run of level-ups, retrainings and undos keeps caps, budget and history in agreement."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from taketen.convert import read, to_compact_data
from taketen.notices import RefusedError
from taketen.rules.character import Character
from taketen.rules.ranks import RankChange, apply, audit, budget, preview, reconcile, revision
from tests.rules.ranks.making import PLAYER, book, person

SKILLS = ["hide", "spot", "heal", "swim", "climb", "locks", "craft", "craft-kites"]
BOOKS = [
    book("yagura"),
    book("srd35"),
    book("srd35", retraining=True),
    book("shattered-gods"),
    book("shattered-gods", cap_per_skill=False, retraining=True, minimum_points=0),
    book("pf1"),
    book("yagura", class_cap_floor=False, cross_class_cap="half-up", retrain_over_cap="must-fall"),
]


def held(character):
    return character.ranks, character.classes, character.scores


class AnyRun(RuleBasedStateMachine):
    @initialize(
        rules=st.sampled_from(BOOKS),
        score=st.integers(3, 18),
        race=st.sampled_from(["human", "dwarf"]),
    )
    def start(self, rules, score, race):
        self.book = rules
        self.character = person(intelligence=score, race=race)
        self.earlier = []  # what each undo must bring back
        self.delivered = []

    def deliver(self, change):
        change = replace(change, revision=revision(self.character))
        after = apply(self.book, self.character, change, PLAYER)
        if change.kind in {"level", "spend", "retrain"}:
            self.earlier.append(held(self.character))
            self.delivered.append(change)
        self.character = read(json.loads(json.dumps(to_compact_data(after))), Character)

    def click(self, change, data, button, wanted=lambda row: True):
        """Press one open button, as a view would; give None if there is none."""
        rows = preview(self.book, self.character, change, PLAYER).rows
        rows = [row for row in rows if getattr(row, button) is not None and wanted(row)]
        if not rows:
            return None
        row = data.draw(st.sampled_from(rows))
        return replace(change, ranks=change.ranks | {row.id: getattr(row, button)})

    @rule(
        data=st.data(),
        name=st.sampled_from(["rogue", "fighter"]),
        favored=st.booleans(),
        gain=st.integers(0, 2),
    )
    def level_up_by_clicking(self, data, name, favored, gain):
        score = self.character.scores["int"] + gain
        change = RankChange("level", class_=name, favored=favored, intelligence=score)
        while not (self.book.rules.save_points and data.draw(st.booleans())):
            clicked = self.click(change, data, data.draw(st.sampled_from(["more", "most"])))
            if clicked is None:
                break
            change = clicked
        self.deliver(change)  # what the buttons allow is never refused

    @precondition(lambda self: self.book.rules.retraining and self.character.level)
    @rule(data=st.data(), days=st.integers(0, 14), ending=st.sampled_from(["stop", "interrupt"]))
    def retrain_by_clicking(self, data, days, ending):
        if not self.character.retraining:
            for change in (RankChange("begin"), RankChange("wait", days=days), RankChange(ending)):
                self.deliver(change)
        change = RankChange("retrain")
        for _ in range(data.draw(st.integers(0, 4))):
            taken = self.click(change, data, "less", lambda row: row.change <= 0)
            given = taken and self.click(taken, data, "more", lambda row: row.change >= 0)
            change = given or change
        self.deliver(change)

    @rule(
        kind=st.sampled_from(["level", "spend", "retrain"]),
        ranks=st.dictionaries(st.sampled_from(SKILLS), st.integers(-4, 8).map(lambda n: n / 2)),
    )
    def ask_for_anything(self, kind, ranks):
        with suppress(RefusedError):  # whatever gets through must keep the invariants
            self.deliver(RankChange(kind, ranks=ranks))

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        self.deliver(RankChange("undo"))
        assert held(self.character) == self.earlier.pop()

    @precondition(lambda self: self.delivered)
    @rule(data=st.data())
    def deliver_again(self, data):
        with pytest.raises(RefusedError, match=r"refusal\.stale"):
            apply(self.book, self.character, data.draw(st.sampled_from(self.delivered)), PLAYER)

    @invariant()
    def caps_and_budget_hold(self):
        assert audit(self.book, self.character) == ()
        points = budget(self.book, self.character)
        assert points.left >= 0
        assert self.book.rules.save_points or points.left == 0

    @invariant()
    def the_history_adds_up(self):
        ranks, levels = Counter(), Counter()
        for entry in self.character.history:
            if not entry.undone:
                ranks.update(entry.ranks)
                levels.update({each.class_: each.count for each in entry.levels})
        assert {name: count for name, count in ranks.items() if count} == self.character.ranks
        assert levels == {taken.class_: taken.level for taken in self.character.classes}
        assert reconcile(self.book, self.character) is self.character


TestAnyRun = AnyRun.TestCase
TestAnyRun.settings = settings(
    max_examples=100,
    stateful_step_count=16,
)
