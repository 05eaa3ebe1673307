"""Importing a sheet of skills."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from taketen.convert import slug
from taketen.notices import InvalidInputError, notice
from taketen.rulebook.draft import NEW_ROW, RulebookDraft
from taketen.rulebook.model import Skill, splits
from taketen.rulebook.references import MAX_SKILLS
from taketen.rulebook.renames import is_named
from taketen.rulebook.spreadsheet.class_skills import set_class_skills
from taketen.rulebook.spreadsheet.layout import TICKS_FOR
from taketen.rulebook.spreadsheet.marks import plain_name
from taketen.rulebook.spreadsheet.names import SkillIndex, by_name, claim
from taketen.rulebook.spreadsheet.placeholders import is_placeholder
from taketen.rulebook.spreadsheet.sheet import Spreadsheet, SpreadsheetRow
from taketen.rulebook.spreadsheet.skill_labels import EVERY, bracketed, split_traits

_NOT_RULES = ("name", "specialities", "classes", "formerly", TICKS_FOR)  # how fields begin


@dataclass
class _SpreadsheetSkill:
    """One skill as the sheet has it: its own row, if any, and rows for its specialities."""

    name: str
    row: SpreadsheetRow | None = None
    parts: dict[str, SpreadsheetRow] = field(default_factory=dict)
    key: str | None = None
    like: Skill | None = None  # the family that a new skill was split from, and its id
    family: str | None = None
    named_parts: list[str] = field(default_factory=list)  # by a sheet of classes, earlier

    @property
    def rows(self) -> list[SpreadsheetRow]:
        return [*filter(None, [self.row]), *self.parts.values()]


def import_skills(draft: RulebookDraft, sheet: Spreadsheet, *, replacing: bool) -> None:
    """Add and change skills. When `replacing`, those that the sheet lacks are removed."""
    if len(sheet.rows) > MAX_SKILLS:
        raise InvalidInputError("invalid.too-many", limit=MAX_SKILLS)
    before = SkillIndex(draft)
    _read_labels(draft, sheet, before)
    wanted = _wanted(draft, sheet, replacing=replacing)
    _match_renamed(draft, sheet, before, wanted, replacing=replacing)
    for each in wanted:
        row, is_known = each.rows[0], each.key or each.like
        if not is_known and not any("ability" in other.cells for other in (sheet.rows[0], row)):
            raise sheet.lacks("ability")
        with sheet.cell(row, "ability"):
            if row.cells.get("ability") == "" or not (is_known or "ability" in row.cells):
                raise InvalidInputError("invalid.csv.no-ability", name=each.name)
    sheet.check()

    if replacing:
        draft.replaced.add("skills")
        kept = {each.key for each in wanted}
        draft.skills = {key: skill for key, skill in draft.skills.items() if key in kept}
    for each in wanted:
        _put(draft, each, replacing=replacing)
    after = SkillIndex(draft)
    _merge_former(draft, sheet, before, after)
    set_class_skills(draft, sheet, after)


def _rules(row: SpreadsheetRow) -> dict[str, Any]:
    return {key: value for key, value in row.values.items() if not key.startswith(_NOT_RULES)}


def _read_labels(draft: RulebookDraft, sheet: Spreadsheet, index: SkillIndex) -> None:
    """Move what the brackets in `Climb (Str; Armor Check Penalty)` say to the row's values."""
    keys = by_name(draft.skills)
    labelled = []
    for row in sheet.rows:
        name = plain_name(row.cells["name"], index)
        if slug(name) not in keys:
            name, traits = split_traits(name)
            name = plain_name(name, index)
            labelled += [(row, traits)] if traits else []
        row.cells["name"] = name
    # Where some brackets give a flag and no column does, the others say no by leaving it out.
    flags = {key for _, traits in labelled for key in traits} - sheet.headings.keys()
    unsaid = {key: no for key, no in (("trained_only", False), ("armor", 0)) if key in flags}
    for row, traits in labelled:
        current = draft.skills.get(keys.get(slug(row.cells["name"]), ""))
        if traits.get("armor") == 1:  # a heading says that it applies, and not how many times
            own = row.values.get("armor") or (current.armor if current else 0)
            traits["armor"] = max(own, 1)
        row.values |= unsaid
        for key, value in traits.items():
            with sheet.cell(row, key):
                if row.cells.get(key) and row.values.get(key, value) != value:
                    raise InvalidInputError("invalid.csv.contradiction", found=row.cells[key][:60])
            row.values[key], row.cells[key] = value, row.cells.get(key) or str(value)


def _wanted(
    draft: RulebookDraft, sheet: Spreadsheet, *, replacing: bool
) -> list[_SpreadsheetSkill]:
    """Group rows such as `Knowledge (arcana)` under their family."""
    keys = by_name(draft.skills)
    wanted: dict[str, _SpreadsheetSkill] = {}
    names: dict[Any, int] = {}
    families = {*keys, *(slug(row.cells["name"]) for row in sheet.rows)}
    for row in sheet.rows:
        with sheet.cell(row, "name"):
            name, inside = _split_name(row, keys)
            if inside and "specialities" in row.cells and slug(name) not in families:
                name, inside = row.cells["name"], ""  # this sheet has a column for specialities
            claim(names, row, row.values["name"])
            each = wanted.setdefault(slug(name), _SpreadsheetSkill(name, key=keys.get(slug(name))))
            if inside:
                each.parts[inside] = row
            else:
                each.row = row

    result = []
    for each in wanted.values():
        family = draft.skills.get(each.key or "")
        is_blank = family is not None and is_placeholder(family)
        apart = _apart(each, None if is_blank else family, replacing=replacing)
        if each.rows:
            result.append(each)
        result += [
            _SpreadsheetSkill(row.values["name"], row, like=family, family=each.key)
            for row in apart
        ]
        if apart and family and each.key:
            names_apart = {slug(bracketed(row.values["name"])[1]) for row in apart}
            left = {k: v for k, v in family.specialities.items() if not {k, slug(v)} & names_apart}
            draft.skills[each.key] = replace(family, specialities=left)
            if is_blank and not (left or each.rows or family.open_specialities):
                del draft.skills[each.key]
    return result


def _split_name(row: SpreadsheetRow, keys: dict[str, str]) -> tuple[str, str]:
    """Give a row's skill and speciality."""
    whole = row.values["name"] = row.cells["name"]
    name, inside = bracketed(whole)
    if not inside or slug(whole) in keys or row.values.get("specialities"):
        return whole, ""
    if slug(inside) in EVERY:
        row.values |= {"name": name, "open_specialities": True}
    else:
        return (name, inside) if slug(inside) else (whole, "")
    return name, ""


def _apart(
    wanted: _SpreadsheetSkill, family: Skill | None, *, replacing: bool
) -> list[SpreadsheetRow]:
    """Take out the specialities whose rules are not their family's: each is a skill of its own."""
    if not wanted.parts:
        return []
    rules = [_rules(row) for row in wanted.parts.values()]
    shared: dict[str, Any] | None = None
    if wanted.row:
        shared = _rules(wanted.row)
    elif family and not (replacing and all(each == rules[0] for each in rules)):
        shared = {key: getattr(family, key) for key in rules[0]}
    elif all(each == rules[0] for each in rules):
        shared = rules[0]

    def agrees(row: SpreadsheetRow) -> bool:
        given = {key: value for key, value in _rules(row).items() if row.cells.get(key)}
        if wanted.row:  # under its family's row, a speciality may leave its cells empty
            return shared is not None and given.items() <= shared.items()
        return _rules(row) == shared

    apart = [row for row in wanted.parts.values() if not agrees(row)]
    wanted.parts = {name: row for name, row in wanted.parts.items() if agrees(row)}
    return apart


def _match_renamed(
    draft: RulebookDraft,
    sheet: Spreadsheet,
    before: SkillIndex,
    wanted: list[_SpreadsheetSkill],
    *,
    replacing: bool,
) -> None:
    """Let a new name take over the skill that it was, so that its uses and ranks stay."""
    taken = {each.key for each in wanted}
    for each in wanted:
        is_new = each.key is None or is_placeholder(draft.skills[each.key])
        if is_new and each.row:
            formers = [before.get(name) for name in each.row.values.get("formerly", ())]
            former_id = [draft.follow(slug(each.name))] if replacing else []
            free = (
                key for key in [*formers, *former_id] if key in draft.skills and key not in taken
            )
            if former := next(free, None):
                placeholder = draft.skills.pop(each.key or "", Skill(""))
                each.named_parts = [*placeholder.specialities.values()]
                each.key = former
                taken.add(former)
    named = {slug(row.values.get("name", "")): row for row in sheet.rows}
    for row in sheet.rows:
        for name in row.values.get("formerly", ()):
            with sheet.cell(row, "formerly"):
                other = named.get(slug(split_traits(plain_name(name, named))[0]), row)
                if other is not row:
                    raise InvalidInputError("invalid.csv.twice", name=name, row=other.number)


def _put(draft: RulebookDraft, wanted: _SpreadsheetSkill, *, replacing: bool) -> None:
    if wanted.key:
        skill = draft.skills[wanted.key]
    else:
        skill = replace(wanted.like or Skill(""), specialities={}, open_specialities=False)
    listed = wanted.row.values.get("specialities") if wanted.row else None
    keep = listed is None and not (replacing and wanted.parts)
    names = [
        *(skill.specialities.values() if keep else listed or ()),
        *wanted.parts,
        *wanted.named_parts,
    ]
    skill = replace(
        skill,
        name=skill.name if slug(skill.name) == slug(wanted.name) else wanted.name,
        specialities=_specialities(skill, names),
        **_rules(wanted.rows[0]),
    )
    key = draft.put_skill(wanted.key, skill)
    for name, each in draft.classes.items() if wanted.family else ():
        if wanted.family in each.skills:
            draft.classes[name] = replace(each, skills=(*each.skills, key))


def _specialities(skill: Skill, names: Iterable[str]) -> dict[str, str]:
    keys = {key: key for key in skill.specialities}
    keys |= {slug(name): key for key, name in skill.specialities.items()}
    result: dict[str, str] = {}
    for index, typed in enumerate(filter(slug, names)):
        name = plain_name(typed, keys)
        key = keys.setdefault(slug(name), f"{NEW_ROW}{index}")
        known = skill.specialities.get(key, "")
        result.setdefault(key, known if slug(known) == slug(name) else name)
    return result


def _merge_former(
    draft: RulebookDraft, sheet: Spreadsheet, before: SkillIndex, after: SkillIndex
) -> None:
    moves = {}
    for row in sheet.rows:
        for name in row.values.get("formerly", ()):
            old, new = before.get(name), after.get(row.values["name"])
            if old is None or new is None:
                sheet.note(notice("rulebook.note.no-former", row=row.number, name=name))
            elif draft.follow(old) != new:
                _drop(draft, old)
                moves[old] = new
    draft.move({old: new for old, new in moves.items() if not is_named(draft.skills, old)})


def _drop(draft: RulebookDraft, skill: str) -> None:
    draft.skills.pop(skill, None)
    for family, key in splits(skill):
        if family in draft.skills:
            left = {k: v for k, v in draft.skills[family].specialities.items() if k != key}
            draft.skills[family] = replace(draft.skills[family], specialities=left)
