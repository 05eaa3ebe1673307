"""What each audience sees of a request, built by listing what may be shown."""

from collections import Counter
from dataclasses import replace

from taketen.notices import Notice
from taketen.rules.checks import Result
from taketen.rules.durations import duration
from taketen.rules.opposed import Outcome, overall
from taketen.table.drafts import Offered
from taketen.table.judging import Standing, group_outcome, judge_all, seconds_spent
from taketen.table.secrecy import Revealed
from taketen.table.shown import (
    Action,
    AiderView,
    Degree,
    Numbers,
    RowView,
    VerdictView,
    View,
    public_effort,
)
from taketen.table.state import OTHER_SIDE, Request, Row, Side

# These follow from the character and the choice alone.
_PUBLIC_NOTES = {"note.waived", "note.untrained"}


def gm_view(request: Request, standings: dict[str, Standing]) -> View:
    """Give everything."""
    unclocked = seconds_spent(standings.values()) - request.clocked
    return replace(
        _Audience(request, standings, gm=True).view(),
        reveals=_worth_revealing(request),
        circumstances=request.circumstances,
        unclocked=duration(unclocked) if unclocked > 0 else None,
    )


def players_view(request: Request, standings: dict[str, Standing]) -> View | None:
    """Give the players' cut, or None if they are not to know of the request."""
    audience = _Audience(request, standings, gm=False)
    return audience.view() if audience.rows and "check" not in request.hidden else None


def players_may_retry(request: Request, row: Row, standings: dict[str, Standing]) -> bool:
    """Whether the players' cut offers a row another go."""
    return "retry" in _Audience(request, standings, gm=False).row(row).actions


def _worth_revealing(request: Request) -> tuple[Revealed, ...]:
    declared = any(row.now.answer and row.now.answer.declared for row in request.rows)
    # Revealing the rolls reveals what was declared too.
    apart = declared and "rolls" not in request.hidden
    secrets: tuple[Revealed, ...] = tuple(
        each for each in request.hidden if each != "declared" or apart
    )
    return (*secrets, "npcs") if any(row.hidden for row in request.rows) else secrets


class _Audience:
    def __init__(self, request: Request, standings: dict[str, Standing], *, gm: bool) -> None:
        self.request, self.standings, self.gm = request, standings, gm
        self.hidden = () if gm else request.hidden
        # Hidden rows come last, so that namesakes have the same numbers for both audiences.
        rows = sorted(request.rows, key=lambda row: row.hidden)
        self.rows = [row for row in rows if gm or not row.hidden]
        self.names = _told_apart(self.rows)
        self.sides = {side: [row for row in self.rows if row.side == side] for side in OTHER_SIDE}
        # A degree is measured from the best opponent, so players get it as if none were hidden.
        self.apparent = standings
        if request.contest and "dc" not in self.hidden and len(self.rows) < len(rows):
            self.apparent = judge_all(replace(request, rows=tuple(self.rows)))

    def view(self) -> View:
        request = self.request
        rows = tuple(map(self.row, self.sides["acting"] + self.sides["opposing"]))
        waiting = any(row.waiting for row in self.rows)
        seconds = seconds_spent(self.standings[row.id] for row in self.rows)
        return View(
            id=request.id,
            gm=self.gm,
            title=request.title,
            contest=request.contest,
            passive=request.passive,
            hidden=request.hidden,
            acting=self._offers("acting"),
            opposing=self._offers("opposing"),
            rows=rows,
            status="cancelled" if request.cancelled else "open" if waiting else "done",
            aid=request.aid,
            retries=request.retries,
            group=request.group,
            group_outcome=self._group(rows),
            time=duration(seconds) if seconds else None,
        )

    def row(self, row: Row) -> RowView:
        answer, result = row.now.answer, self.standings[row.id].result
        sees_die = self.gm or self.request.shows_die(row)
        outcome = self._outcome(row, result)
        shown = RowView(
            id=row.id,
            name=self.names[row.id],
            side=row.side,
            status="answered" if answer else "skipped" if row.skipped else "waiting",
            npc=row.npc,
            hidden=row.hidden,
            turn=row.turn,
            calls=row.calls,
            threatened=row.threatened,
            tries=len(row.earlier),
            actions=self._actions(row, outcome),
            aiders=tuple(
                AiderView(each.id, each.name, each.skill_name, each.effort, each.total)
                if sees_die
                else AiderView(each.id, each.name, each.skill_name, public_effort(each.effort))
                for each in row.now.aiders
            ),
            public_die=self.request.shows_die(row),
            circumstance=row.now.circumstance if sees_die or not row.npc else 0,
            notes=(row.unable,) if row.unable and (sees_die or not row.npc) else (),
        )
        if not (answer and result):
            return replace(shown, effort=public_effort(answer.effort) if answer else None)
        sees_total = sees_die and not (answer.declared and "declared" in self.hidden)
        numbers = Numbers(result.die, result.modifier, result.total, result.terms)
        judged = None if "dc" in self.hidden else self.apparent[row.id].result
        return replace(
            shown,
            effort=answer.effort if sees_die else public_effort(answer.effort),
            time=result.time,
            numbers=numbers if sees_total else None,
            outcome=outcome,
            verdicts=self._verdicts(row),
            degree=self._degree(judged, outcome) if judged else None,
            notes=judged.notes if judged else _public_notes(result) if sees_die else (),
        )

    def _offers(self, side: Side) -> tuple[Offered, ...]:
        if not (self.gm or self.sides[side]):
            return ()
        offers = self.request.offers(side)
        if "dc" not in self.hidden:
            return offers
        return tuple(
            Offered(
                each.option.without_secrets(),
                each.skill_name,
                each.use_name,
                each.origin,
                each.starter,
            )
            for each in offers
        )

    def _rivals(self, own: Side) -> list[Row]:
        """Give those that a side is seen to be up against: all, if none of them is in sight."""
        side = OTHER_SIDE[own]
        rivals = self.sides[side] or [each for each in self.request.rows if each.side == side]
        return [each for each in rivals if not each.skipped]

    def _outcome(self, row: Row, result: Result | None) -> Outcome | None:
        if result is None or "verdicts" in self.hidden:
            return None
        if not self.request.contest:
            return result.outcome
        rivals, verdicts = self._rivals(row.side), self.standings[row.id].verdicts
        if not rivals or any(each.id not in verdicts for each in rivals):
            return None
        # A guard who notices one of three has neither won nor lost; its verdicts say it all.
        if row.side == "opposing" and len(rivals) > 1 and self.sides["acting"]:
            return None
        return overall(tuple(verdicts[each.id] for each in rivals))

    def _verdicts(self, row: Row) -> tuple[VerdictView, ...]:
        verdicts = {} if "verdicts" in self.hidden else self.standings[row.id].verdicts
        sees_margin = "dc" not in self.hidden
        return tuple(
            VerdictView(
                self.names[each.id], verdict.outcome, verdict.margin if sees_margin else None
            )
            for each in self.sides[OTHER_SIDE[row.side]]
            if (verdict := verdicts.get(each.id))
        )

    def _degree(self, result: Result, outcome: Outcome | None) -> Degree | None:
        if self.request.contest and not (outcome and result.outcome):
            return None
        return Degree(
            result.margin, result.greater, result.band, result.retry_barred, result.rulings
        )

    def _group(self, rows: tuple[RowView, ...]) -> Outcome | None:
        results = []
        for row in (row for row in rows if row.side == "acting" and row.status != "skipped"):
            standing = self.standings[row.id]
            if row.outcome is None or standing.result is None:
                return None
            margins = [standing.verdicts[each.id].margin for each in self._rivals(row.side)]
            results.append((row.outcome, min(margins, default=standing.result.margin or 0)))
        return group_outcome(self.request.group, results)

    def _actions(self, row: Row, outcome: Outcome | None) -> tuple[Action, ...]:
        request, standing = self.request, self.standings[row.id]
        if request.cancelled:
            return ()
        may_retry = bool(standing.result) and outcome != "success" and not request.contest
        known_barred = standing.barred and "dc" not in self.hidden
        may_aid = request.aid and not row.skipped
        offered: dict[Action, bool] = {
            "answer": row.waiting,
            "aid": may_aid and (self.gm or row.waiting),
            "skip": row.waiting,
            "retry": may_retry and (self.gm or (request.retries and not known_barred)),
            "resend": self.gm and row.waiting and not row.npc and "check" not in request.hidden,
            "reset": self.gm and not row.waiting,
        }
        return tuple(action for action, allowed in offered.items() if allowed)


def _public_notes(result: Result) -> tuple[Notice, ...]:
    return tuple(note for note in result.notes if note.code in _PUBLIC_NOTES)


def _told_apart(rows: list[Row]) -> dict[str, str]:
    """Number the second and later of several namesakes."""
    seen: Counter[str] = Counter()
    names = {}
    for row in rows:
        seen[row.name] += 1
        names[row.id] = f"{row.name} {seen[row.name]}" if seen[row.name] > 1 else row.name
    return names
