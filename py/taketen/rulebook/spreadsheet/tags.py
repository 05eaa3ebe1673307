"""Rows of a use that one cell holds, with their rarer fields as tags: `You fall [mishap]`."""

import re
from collections.abc import Collection, Iterable

from taketen.convert import read
from taketen.notices import InvalidInputError
from taketen.rulebook.model import Band, LoreField, Question
from taketen.rulebook.spreadsheet import cells

_TAG = re.compile(r"\[([a-z]{1,10})(?: ([^\[\]]{0,1000}))?\]$", re.IGNORECASE)


def untagged(item: str, known: Collection[str]) -> tuple[str, dict[str, str]]:
    """Take the known tags off the end of an item. One with no value says "yes"."""
    tags: dict[str, str] = {}
    while (tag := _TAG.search(item)) and (name := tag[1].lower()) in known and name not in tags:
        tags[name], item = (tag[2] or "yes").strip(), item[: tag.start()].rstrip()
    return item, tags


def tagged(item: str, **tags: object) -> str:
    """Put a tag after an item for each value that is set."""
    return item + "".join(
        f" [{name}]" if value is True else f" [{name} {value}]"
        for name, value in tags.items()
        if value is not None and value is not False and value != ""
    )


def read_bands(cell: str) -> tuple[Band, ...]:
    """Read `-5: You fall [mishap] [damage height / 10]; +10: Twice as fast`."""
    return tuple(
        read({"margin": margin, "text": text, **tags}, Band)
        for margin, rest in cells.bands(cell)
        for text, tags in [untagged(rest, {"mishap", "damage"})]
    )


def bands_cell(bands: Iterable[Band]) -> str:
    """Write a use's bands."""
    return cells.items_cell(
        tagged(f"{each.margin:+}: {each.text}", mishap=each.mishap, damage=each.damage)
        for each in bands
    )


def read_inputs(cell: str) -> tuple[Question, ...]:
    """Read `Days; Lock [choices Simple = 20 | Good = 30] [default 20]`."""
    questions = []
    for item in cells.items(cell):
        name, tags = untagged(item, {"label", "default", "signed", "choices"})
        if "[" in name:
            raise InvalidInputError("invalid.csv.input", found=item[:60])
        pairs = (each.rpartition("=") for each in tags.pop("choices", "").split("|") if each)
        choices = [{"name": label.strip(), "value": value} for label, _, value in pairs]
        questions.append(read({"name": name, "choices": choices, **tags}, Question))
    return tuple(questions)


def inputs_cell(questions: Iterable[Question]) -> str:
    """Write a use's own inputs."""
    return cells.items_cell(
        tagged(
            each.name,
            label=each.label,
            choices=" | ".join(f"{choice.name} = {choice.value}" for choice in each.choices),
            default=each.default,
            signed=each.signed,
        )
        for each in questions
    )


def read_fields(cell: str) -> tuple[LoreField, ...]:
    """Read `religion: undead; arcana: construct | dragon`."""
    pairs = (item.partition(":") for item in cells.items(cell))
    return tuple(
        read({"speciality": name, "types": types.split("|") if types.strip() else []}, LoreField)
        for name, _, types in pairs
    )


def fields_cell(fields: Iterable[LoreField]) -> str:
    """Write which speciality knows which creatures."""
    return cells.items_cell(f"{each.speciality}: {' | '.join(each.types)}" for each in fields)
