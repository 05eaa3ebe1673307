"""Cards as lines of words, for a spreadsheet and for searching. Only what is shown goes in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace

from taketen.convert import FileText
from taketen.convert.spreadsheet import Cell, write_csv
from taketen.notices import Notice, notice
from taketen.offline.cards import Card, Shown, show, show_stored
from taketen.rules.checks import Result
from taketen.table.shown import RowView, View
from taketen.wording import say


@dataclass(frozen=True)
class _Line:
    """One character's check. The fields are the spreadsheet's columns, after the two times."""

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


def indexed(card: Card) -> Card:
    """Give the card with the words by which it is found, on each side of the screen."""
    words, screened = (_words(show(card, screen)) for screen in (False, True))
    return replace(card, words=words, screened_words=screened)


def export(texts: Iterable[str], screen: bool, heading: bool) -> str:
    """Give CSV for stored cards. Pieces without a heading can be joined to one that has it."""
    names = ["at", "clock", *(each.name for each in fields(_Line))]
    rows: list[list[Cell]] = [[_say(f"page.csv.{name}") for name in names]] if heading else []
    for shown in (show_stored(text, screen) for text in texts):
        rows += ([shown.at, say(shown.clock or ""), *vars(line).values()] for line in _lines(shown))
    return write_csv(rows) if heading else write_csv(rows).removeprefix("\ufeff")


def _words(shown: Shown) -> FileText:
    cells: list[Cell] = []
    for line in _lines(shown):
        cells += [say(shown.clock), *vars(line).values()]
        cells += [] if line.dc is None else [_say("card.dc", dc=line.dc)]
    words = (str(cell).lower() for cell in cells if cell not in {None, ""})
    return FileText(" ".join(dict.fromkeys(words)))


def _lines(shown: Shown) -> Iterator[_Line]:
    if shown.problem:
        yield _Line(notes=say(shown.problem))
    if shown.result:
        yield _result_line(shown.result)
    if view := shown.view:
        yield from (_request_line(view, row) for row in view.rows)


def _result_line(result: Result) -> _Line:
    return _Line(
        character=result.subject.character,
        skill=say(result.subject.skill_name),
        use=result.subject.use_name,
        method=_method(result.take, result.manual),
        die=result.die,
        modifier=result.modifier,
        total=result.total,
        dc=result.dc,
        against=say([f"{each.name} {each.total}".strip() for each in result.verdicts]),
        outcome=_outcome(result.outcome, result.greater),
        margin=result.margin,
        time=say(result.time),
        notes=_notes(result.band, *result.notes, barred=result.retry_barred),
    )


def _request_line(view: View, row: RowView) -> _Line:
    effort, numbers, degree = row.effort, row.numbers, row.degree
    offers = view.offers(row.side)
    offers = offers[effort.option : effort.option + 1] if effort else offers
    aid = [notice("page.csv.aided", name=each.name) for each in row.aiders]
    state = "" if numbers else _say(f"table.status.{row.status}")
    typed = [each.total for offer in offers for each in offer.option.against]
    return _Line(
        character=row.name,
        skill=say([each.skill_name for each in offers]),
        use=say([each.use_name for each in offers if each.use_name]),
        method=_method(effort.take, effort.manual) if effort else "",
        die=numbers.die if numbers else None,
        modifier=numbers.modifier if numbers else None,
        total=numbers.total if numbers else None,
        dc=offers[0].option.dc if len(offers) == 1 else None,
        against=say([*typed, *(f"{v.name}: {_outcome(v.outcome)}" for v in row.verdicts)]),
        outcome=_outcome(row.outcome, bool(degree and degree.greater)) or state,
        margin=degree.margin if degree else None,
        time=say(row.time or ""),
        notes=_notes(
            view.title,
            degree.band if degree else "",
            *row.notes,
            *aid,
            barred=bool(degree and degree.retry_barred),
        ),
    )


def _method(take: int | None, manual: bool) -> str:
    return _say("method.take" if take else "card.manual" if manual else "method.roll", take=take)


def _outcome(outcome: str | None, greater: bool = False) -> str:
    return _say(f"outcome.{'greater' if greater else outcome}") if outcome else ""


def _notes(*notes: str | Notice, barred: bool) -> str:
    said = [*map(say, notes), _say("card.retry-barred") if barred else ""]
    return " ".join(filter(None, said))


def _say(code: str, **values: object) -> str:
    return say(notice(code, **values))
