"""A rulebook that is being changed. Every change keeps ids unique and former ids flat."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count

from taketen.convert import slug
from taketen.convert.scalars import MAX_ID
from taketen.rulebook.layer import Replaceable
from taketen.rulebook.loading import House, load_rulebook
from taketen.rulebook.model import Rulebook, Skill, Use
from taketen.rulebook.references import RESERVED_IDS
from taketen.rulebook.renames import follow, is_named, with_moves
from taketen.rulebook.writing import house_text

# A speciality or a condition whose key starts with this has no id yet.
NEW_ROW = "new-row-"


def free_id(name: str, is_free: Callable[[str], bool]) -> str:
    """Give a name's id, with a number after it if that is taken."""
    wanted = slug(slug(name)[: MAX_ID // 2 - 5])  # a family and a speciality share one id
    numbered = (f"{wanted}-{number}" for number in count(2))
    return wanted if is_free(wanted) else next(filter(is_free, numbered))


class RulebookDraft:
    """The lists of a rulebook, open to change until `text` writes them out."""

    def __init__(self, house: House) -> None:
        self.start = house.book
        self._book = book = house.unlinked
        self._retired_by_game = load_rulebook(book.game).renamed
        self.replaced: set[Replaceable] = set(house.replace)
        self.rules = book.rules
        self.skills = dict(book.skills)
        self.classes = dict(book.classes)
        self.races = dict(book.races)
        self.synergies = book.synergies
        self.renamed = dict(book.renamed)

    def book(self) -> Rulebook:
        """Give the rulebook as it stands. It may still name skills that are gone."""
        return replace(
            self._book,
            starter="" if "skills" in self.replaced else self._book.starter,
            rules=self.rules,
            skills=dict(self.skills),
            classes=self.classes,
            races=self.races,
            synergies=self.synergies,
            renamed=self.renamed,
        )

    def text(self) -> str:
        """Give the house rules."""
        return house_text(self.book(), self.replaced)

    def follow(self, name: str) -> str:
        """Give a skill id's present form."""
        return follow(self.skills, self.renamed, name)

    def move(self, moves: Mapping[str, str]) -> None:
        """Send the ranks of ids that are no longer listed to ones that are."""
        if moves:
            self.renamed = with_moves(self.skills, self.renamed, moves)

    def put_skill(self, key: str | None, skill: Skill) -> str:
        """Add a skill, or change the one at `key`, and give its id, which follows its name."""
        if key is None:
            key = free_id(skill.name, self._is_free)
            self.skills[key] = replace(skill, specialities={})
        renaming = slug(skill.name) != slug(self.skills[key].name)
        specialities, moves = self._specialities(key, skill.specialities)
        self.skills[key] = replace(skill, specialities=specialities)
        self.move(moves)

        wanted = free_id(skill.name, bool)
        endings = ["", *(f"-{each}" for each in specialities)]
        if not renaming or not all(self._is_free(wanted + end, key + end) for end in endings):
            return key  # where another skill has or had that id, the name alone changes
        if wanted != key:
            self.skills[wanted] = self.skills.pop(key)
            self.move({key: wanted})
        return wanted

    def put_use(self, skill: str, key: str | None, use: Use) -> str:
        """Add a use, or change the one at `key`. Its id stays, since saved requests hold it."""
        uses = self.skills[skill].uses
        key = key or free_id(use.name, lambda name: name not in uses)
        keys: dict[str, str] = {}
        for row, condition in use.conditions.items():
            keys[row] = row
            if row.startswith(NEW_ROW):
                taken = {*use.conditions, *keys.values()}
                keys[row] = free_id(condition.name, lambda name: name not in taken)  # noqa: B023
        gone = uses[key].conditions.keys() - keys.values() if key in uses else set()
        conditions = {
            keys[row]: replace(
                each, excludes=tuple(keys.get(x, x) for x in each.excludes if x not in gone)
            )
            for row, each in use.conditions.items()
        }
        use = replace(use, conditions=conditions, origin="house")
        shown = self.start.skills[skill].uses.get(key) if skill in self.start.skills else None
        if shown is None or replace(shown, origin="house") != use:
            self.skills[skill] = replace(self.skills[skill], uses={**uses, key: use})
        return key

    def _is_free(self, name: str, holder: str | None = None) -> bool:
        """Whether an id can be given out, or given back to the `holder` that had it before."""
        if name == holder:
            return True
        if name in RESERVED_IDS or name in self._retired_by_game or is_named(self.skills, name):
            return False
        return self.follow(name) in {name, holder}

    def _specialities(
        self, family: str, wanted: dict[str, str]
    ) -> tuple[dict[str, str], dict[str, str]]:
        """Give specialities their keys, and say which ids change."""
        current = self.skills[family].specialities
        result: dict[str, str] = {}
        moves: dict[str, str] = {}

        def is_free(key: str, was: str | None = None) -> bool:
            return key not in result and self._is_free(f"{family}-{key}", was and f"{family}-{was}")

        for row, name in wanted.items():
            if row in current:
                was: str | None = row
                key = row if slug(current[row]) == slug(name) else free_id(name, bool)
            else:
                key = free_id(name, bool) if row.startswith(NEW_ROW) else row
                was = self.follow(f"{family}-{key}").removeprefix(f"{family}-")
                if was not in current or was in wanted or was in result:
                    was = None
            if not is_free(key, was):
                key = was or free_id(name, is_free)
            result[key] = name
            if was and was != key:
                moves[f"{family}-{was}"] = f"{family}-{key}"
        return result, moves
