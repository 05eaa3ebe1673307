"""`taketen sheet`: every skill's ranks, cap and total."""

from argparse import ArgumentParser, Namespace

from taketen.cli.shared import CommandReport, open_character, problems, words
from taketen.convert import to_data
from taketen.rules.sheet import Sheet, build_sheet
from taketen.wording import say


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's options."""
    parser.add_argument("--uses", action="store_true", help=words("cli.uses"))


def run(arguments: Namespace) -> CommandReport:
    """Work out the sheet."""
    opened = open_character(arguments)
    sheet = build_sheet(opened.book, opened.character)
    faults = problems(opened)
    data = to_data(sheet) | {"problems": [to_data(p) | {"message": say(p)} for p in faults]}
    lines = [*_heading(sheet), "", *_table(sheet, uses=arguments.uses), "", words("cli.legend")]
    if any(line.no_score and line.open for line in sheet.skills.values()):
        lines.append(words("sheet.no-score-legend"))
    if sheet.starter:
        lines.append(words("starter.hint", source=sheet.starter))
    return CommandReport(
        data, lines + [words("cli.warning", problem=problem) for problem in faults]
    )


def _heading(sheet: Sheet) -> list[str]:
    features = [
        words("term.borrowed", name=each.name) if each.borrowed else each.name
        for each in sheet.features
    ]
    parts = [sheet.race, *(f"{each.name} {each.level}" for each in sheet.classes)]
    parts += map(say, sheet.creature)
    return [
        f"{sheet.name} ({sheet.game_name}) {', '.join(filter(None, parts))}".rstrip(),
        words("sheet.points", spent=sheet.points.spent, earned=sheet.points.earned),
        *([words("cli.features", names=features)] if features else []),
    ]


def _table(sheet: Sheet, *, uses: bool) -> list[str]:
    width = max((len(say(line.name)) for line in sheet.skills.values()), default=0)
    name, *columns = (words(f"sheet.column.{key}") for key in ("skill", "ranks", "cap", "total"))
    rows = [f"  {name:<{width}}" + "".join(f"{column:>7}" for column in columns)]
    for key, line in sheet.skills.items():
        total = f"{line.total:+}{'?' if line.no_score else ''}" if line.open else "-"
        mark = "*" if line.class_skill else " "
        rows.append(f"{mark} {say(line.name):<{width}}{line.ranks:>7}{line.cap:>7}{total:>7}")
        rows += [f"      {words('sheet.situational', **vars(each))}" for each in line.situational]
        for use in line.uses if uses else ():
            marks = [] if use.open else [words("sheet.needs", count=use.min_ranks)]
            marks += [words("origin.take-ten.label")] if use.origin == "take-ten" else []
            rows.append(f"      {key}:{use.id}  {use.name}" + "".join(f" ({m})" for m in marks))
    return rows
