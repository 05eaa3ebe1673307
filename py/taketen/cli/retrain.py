"""`taketen retrain`: what some days of retraining allow, and the ranks after the moves."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from taketen.cli.shared import CommandReport, naming, open_character, rulings_line, warn, words
from taketen.convert import Between, Count, Id, read, to_compact_data, to_data
from taketen.notices import InvalidInputError
from taketen.rulebook.model import Rulebook
from taketen.rules import ranks
from taketen.rules.character import Character, known_skills
from taketen.rules.former_ids import as_stored
from taketen.rules.history import MAX_RANKS
from taketen.rules.ranks.ledger import added
from taketen.rules.ranks.previewing import RankRequirement, crossed_gates
from taketen.rules.ranks.proposals import skill_for_ranks


@dataclass(frozen=True)
class _RankMove:
    from_: Id
    to: Id
    ranks: Annotated[float, Between(0, MAX_RANKS)]


@dataclass(frozen=True)
class _RetrainOptions:
    days: Count
    move: tuple[_RankMove, ...]


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's options."""
    parser.add_argument("--days", required=True, metavar="N", help=words("cli.days"))
    parser.add_argument("--move", action="append", metavar="FROM:TO:RANKS", help=words("cli.move"))
    parser.add_argument("--write", action="store_true", help=words("cli.write"))


def run(arguments: Namespace) -> CommandReport:
    """Run one whole period of retraining."""
    opened = open_character(arguments)
    book, before = opened.book, opened.character
    moves = [_fields(move) for move in arguments.move or ()]
    options = read({"days": arguments.days, "move": moves}, _RetrainOptions)
    if arguments.write and (opened.export or opened.printed):
        raise InvalidInputError("invalid.write-export", file=str(arguments.file))
    after = _retrained(book, before, options)
    warn(replace(opened, character=after))
    if arguments.write and after.ranks != before.ranks:
        _write(arguments.file, as_stored(book, opened.stored, after))

    allowed = ranks.allowance(book, replace(before, retraining=None), options.days)
    gained, lost = crossed_gates(book, before, after)
    skills = known_skills(book, before) | known_skills(book, after)
    held = {name: after.ranks.get(name, 0) for name in (*skills, *before.ranks)}
    lines = [words("cli.allowance", name=before.name, count=options.days, ranks=allowed.ranks)]
    for name, count in held.items():
        if count != (had := before.ranks.get(name, 0)):
            skill = skills[name].name if name in skills else name
            lines.append(words("cli.moved", skill=skill, had=had, has=count))
    lines += _gate_lines("ranks.opens", gained) + _gate_lines("ranks.loses", lost)
    if after.ranks != before.ranks:
        lines.append(words("cli.written" if arguments.write else "cli.not-written"))
    data = {"allowance": allowed.ranks, "ranks": held, "rulings": list(allowed.rulings)}
    data |= {"opened": to_data(gained), "lost": to_data(lost)}
    return CommandReport(data, lines + rulings_line(allowed.rulings))


def _fields(move: str) -> dict[str, str]:
    try:
        return dict(zip(("from", "to", "ranks"), move.split(":"), strict=True))
    except ValueError:
        raise InvalidInputError("invalid.move", move=move) from None


def _retrained(book: Rulebook, character: Character, options: _RetrainOptions) -> Character:
    """Run a period of its own, leaving alone any that the file has under way."""
    for move in options.move:
        for name in {move.from_, move.to} - character.ranks.keys():
            skill_for_ranks(book, character, name)
    taken = ({move.from_: -move.ranks} for move in options.move)
    given = ({move.to: move.ranks} for move in options.move)
    context = ranks.ChangeContext(at=datetime.now(UTC).isoformat(timespec="seconds"))
    current = replace(character, retraining=None)
    for change in (
        ranks.RankChange("begin"),
        ranks.RankChange("wait", days=options.days),
        ranks.RankChange("stop"),
        ranks.RankChange("retrain", ranks=added(*taken, *given)),
    ):
        current = ranks.apply(
            book, current, replace(change, revision=ranks.revision(current)), context
        )
    return replace(current, retraining=character.retraining)


def _gate_lines(heading: str, gates: tuple[RankRequirement, ...]) -> list[str]:
    names = [words("ranks.gate-use" if g.use else "ranks.gate-skill", **vars(g)) for g in gates]
    return [f"{words(heading)} {'; '.join(names)}"] if names else []


def _write(path: Path, character: Character) -> None:
    """Replace the file in one step, so that a failed write loses nothing."""
    text = json.dumps(to_compact_data(character), indent=2, ensure_ascii=False)
    with naming(path):
        target = path.resolve()
        draft = target.with_name(f".{target.name}.new")
        try:
            draft.write_text(f"{text}\n", encoding="utf-8")
            draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
