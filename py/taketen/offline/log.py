"""Cards as lines of words, for a spreadsheet and for searching. Only what is in view goes in."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, fields, replace

from taketen.convert import FileText
from taketen.convert.spreadsheet import Cell, write_csv
from taketen.notices import Notice, notice
from taketen.offline.cards import Card, CardIndex, CardView, view_card, view_stored
from taketen.requests.audience import GM
from taketen.requests.people import User
from taketen.requests.progress import Progress
from taketen.requests.state import Effort
from taketen.requests.views import OptionView, RowView, TryView, VerdictView, View, typed_aid
from taketen.wording import say

# A number after one of these words is found only with that word.
_LABELLED = re.compile(r"\b(day|dc|take|try|total|die|goal|progress) ?([-+]?\d+)\b")
_WORD = re.compile(r"\w+=[-+]?\d+|\d+:\d+|-?\d+\b|\w+")


@dataclass(frozen=True)
class _LogLine:
    """One character's try. The fields are the spreadsheet's columns, after the two times."""

    character: str = ""
    skill: str = ""
    use: str = ""
    method: str = ""
    die: int | None = None
    modifier: int | None = None
    total: int | None = None
    dc: int | None = None
    against: str = ""
    outcome: str = ""
    margin: int | None = None
    time: str = ""
    notes: str = ""
    attempt: int | None = None
    helpers: str = ""
    group: str = ""
    status: str = ""
    amount: int | None = None
    unit: str = ""
    inputs: str = ""
    progress: int | None = None
    goal: int | None = None
    task: str = ""


def index_of(card: Card, npcs: Collection[str] = ()) -> CardIndex:
    """Give the words by which a card is found, on each side of the screen."""
    rows = card.request.rows
    aiders = [aider for row in rows for go in row.tries for aider in go.aiders]
    party = [row.id or row.name for row in rows if not row.npc]
    party += [aider.id for aider in aiders if not aider.npc]
    whole = view_card(card, GM)
    under_way = card.request.goal and whole.view and whole.view.status == "open"
    waiting = (row.id for row in rows if row.waiting or under_way)
    return CardIndex(
        words=_words(whole),
        screened_words=_words(view_card(card, User(screen=True), npcs)),
        party=tuple(key for key in party if key not in npcs),
        waiting=() if card.request.cancelled else tuple(waiting),
    )


def needles(query: str) -> list[str]:
    """Give the texts that a card's words must all hold. A number must be whole; a word need not."""
    return [f" {word} " if word[-1].isdigit() else word for word in _split(query)]


def export(texts: Iterable[str], user: User, npcs: Collection[str], heading: bool) -> str:
    """Give CSV for stored cards. Pieces without a heading can be joined to one that has it."""
    names = ["at", "clock", *(each.name for each in fields(_LogLine))]
    rows: list[list[Cell]] = [[_say(f"page.csv.{name}") for name in names]] if heading else []
    for card in (view_stored(text, user, npcs) for text in texts):
        rows += ([card.at, say(card.clock or ""), *vars(line).values()] for line in _lines(card))
    return write_csv(rows) if heading else write_csv(rows).removeprefix("\ufeff")


def _split(text: str) -> list[str]:
    return _WORD.findall(_LABELLED.sub(r"\1=\2", text.lower().replace("\u2212", "-")))


def _words(card: CardView) -> FileText:
    texts = []
    for line in _lines(card):
        labelled = {"dc": line.dc, "try": line.attempt, "total": line.total, "die": line.die}
        labelled |= {"goal": line.goal, "progress": line.progress}
        cells = [say(card.clock), *vars(replace(line, attempt=None)).values()]
        texts += [str(cell) for cell in cells if cell is not None]
        texts += [f"{label} {number}" for label, number in labelled.items() if number is not None]
    words = dict.fromkeys(_split(" | ".join(texts)))
    return FileText(f" {' '.join(words)} " if words else "")


def _lines(card: CardView) -> Iterator[_LogLine]:
    if card.problem:
        yield _LogLine(notes=say(card.problem))
    if not card.view:
        return
    for row in card.view.rows:
        attempt = 1
        for go in (*row.earlier, row):
            yield _line(card.view, row, go, attempt)
            if go is row and row.also:
                yield _line(card.view, row, row.also, attempt)
            attempt += not go.taken_back


def _line(view: View, row: RowView, go: TryView, attempt: int) -> _LogLine:
    effort, numbers, degree = go.effort, go.numbers, go.degree
    options = view.options(row.side)
    options = options[effort.option : effort.option + 1] if effort else options
    state = "" if numbers else _say(f"requests.status.{'answered' if effort else row.status}")
    dc = degree.dc if degree else options[0].option.dc if len(options) == 1 else None
    marks = {"passive": view.passive, "cancelled": view.status == "cancelled"}
    barred = _say("card.retry-barred") if degree and degree.retry_barred else ""
    changes = [*go.changes, *(note for option in options for note in option.changes)]
    notes = [view.title, degree.band if degree else "", *go.notes, barred, *changes]
    if effort:
        notes = [*_other_dice(effort), *notes]
    if go is row:
        notes = [row.said or "", *row.hindrances, *notes]
    return _LogLine(
        character=row.name,
        skill=say([each.skill_name for each in options]),
        use=say([each.use_name for each in options if each.use_name]),
        method=_method(go),
        die=numbers.die if numbers else None,
        modifier=numbers.modifier if numbers else None,
        total=numbers.total if numbers else None,
        dc=dc,
        against=say(list(map(_opponent, go.verdicts))),
        outcome=_outcome(go.outcome, bool(degree and degree.greater)) or state,
        margin=degree.margin if degree else None,
        time=say(go.time or ""),
        notes=" ".join(filter(None, map(say, notes))),
        attempt=attempt,
        helpers="; ".join(map(say, [*typed_aid(go), *(each.label for each in go.aiders)])),
        amount=go.amount,
        unit=go.unit,
        progress=go.reached,
        goal=row.progress.goal.size if row.progress else None,
        task=_standing(row.progress) if row.progress and go is row else "",
        inputs=_given(options[0], go) if len(options) == 1 else "",
        group=_group(view) if row.side == "acting" else "",
        status=say(
            [Notice(f"requests.{mark}") for mark, holds in marks.items() if holds]
            + [Notice("requests.taken-back")] * go.taken_back
        ),
    )


def _other_dice(effort: Effort) -> list[Notice]:
    kept = notice(f"card.kept.{effort.keep}", die=effort.die, second=effort.second)
    rerolled = notice("card.rerolled", former=effort.former)
    return [kept] * bool(effort.second) + [rerolled] * bool(effort.former)


def _opponent(verdict: VerdictView) -> str:
    if verdict.total is None:
        return f"{verdict.name}: {_outcome(verdict.outcome)}"
    return f"{verdict.name} {verdict.total}".strip()


def _standing(progress: Progress) -> str:
    state = "" if progress.state == "open" else _say(f"goal.state.{progress.state}")
    return " – ".join(filter(None, [say(progress.label), state]))


def _group(view: View) -> str:
    rule = "" if view.group == "none" else _say(f"requests.group.{view.group}")
    return " – ".join(filter(None, [rule, _outcome(view.group_outcome)]))


def _given(option: OptionView, go: TryView) -> str:
    """Give what set the DC: the target, the inputs and the conditions."""
    terms = go.degree.dc_terms if go.degree else ()
    return "; ".join(
        [_say("card.target", name=option.target)] * bool(option.target)
        + [_say("card.input", **vars(each)) for each in option.inputs if each.value is not None]
        + [_say("card.dc-term", **vars(each)) for each in terms]
    )


def _method(go: TryView) -> str:
    if go.no_check or not go.effort:
        return _say("card.no-check") if go.no_check else ""
    take, manual = go.effort.take, go.effort.manual
    return _say("method.take" if take else "card.manual" if manual else "method.roll", take=take)


def _outcome(outcome: str | None, greater: bool = False) -> str:
    return _say(f"outcome.{'greater' if greater else outcome}") if outcome else ""


def _say(code: str, **values: object) -> str:
    return say(notice(code, **values))
