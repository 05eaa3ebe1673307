"""A rulebook that is being changed. Every change keeps ids unique and former ids flat."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from taketen.convert import slug
from taketen.convert.scalars import MAX_ID
from taketen.notices import InvalidInputError
from taketen.rulebook.layer import Replaceable
from taketen.rulebook.loading import House, load_rulebook
from taketen.rulebook.model import Rulebook, Skill, Use, splits
from taketen.rulebook.references import RESERVED_IDS, with_written_references
from taketen.rulebook.renames import follow, is_named, with_moves
from taketen.rulebook.writing import house_text

# A speciality or a condition whose key starts with this has no id yet.
NEW_ROW = "new-row-"


def free_id(name: str, is_free: Callable[[str], bool]) -> str:
    """Give a name's id, with a number after it if that is taken."""
    wanted = slug(slug(name)[: MAX_ID // 2 - 5])  # a family and a speciality share one id
    # Once an open Craft is renamed, `craft-2` and all like it lead to its specialities.
    numbered = (f"{wanted}{dash}{number}" for dash in ("-", "") for number in range(2, 1000))
    if key := wanted if is_free(wanted) else next(filter(is_free, numbered), None):
        return key
    raise InvalidInputError("invalid.house.name-taken", name=name)


class RulebookDraft:
    """The lists of a rulebook, open to change until `text` writes them out."""

    def __init__(self, house: House, stranded: Collection[str] = ()) -> None:
        """`stranded` are the ids under which characters hold ranks that have no skill."""
        self.start = book = house.book
        self._written: Rulebook | None = house.unlinked
        self._stranded = stranded
        self._shipped = load_rulebook(book.game)
        self.replaced: set[Replaceable] = set(house.replace)
        self.rules = book.rules
        self.skills = dict(book.skills)
        self.classes = dict(book.classes)
        self.races = dict(book.races)
        self.synergies = book.synergies
        self.features = dict(book.features)
        self.renamed = dict(book.renamed)
        self.ranks_only = set(book.ranks_only)

    def book(self) -> Rulebook:
        """Give the rulebook as it stands. It may still name skills that are gone."""
        return replace(
            self.start,
            starter="" if "skills" in self.replaced else self.start.starter,
            rules=self.rules,
            skills=dict(self.skills),
            classes=self.classes,
            races=self.races,
            synergies=self.synergies,
            features=self.features,
            renamed=self.renamed,
            ranks_only=tuple(sorted(self.ranks_only & self.renamed.keys())),
        )

    def text(self) -> str:
        """Give the house rules."""
        self.recall_references()
        return house_text(self.book(), self.replaced)

    def recall_references(self) -> None:
        """Let the lists name removed and merged skills again, as they do in the file."""
        if self._written:
            book, self._written = with_written_references(self.book(), self._written), None
            self.skills, self.synergies = book.skills, book.synergies
            self.classes, self.races, self.features = book.classes, book.races, book.features

    def follow(self, name: str) -> str:
        """Give a skill id's present form."""
        return follow(self.skills, self.renamed, name)

    def move(self, moves: Mapping[str, str]) -> None:
        """Send the ranks of ids that are no longer listed to ones that are."""
        if moves:
            self.renamed = with_moves(self.skills, self.renamed, moves)

    def merge(self, moves: Mapping[str, str]) -> None:
        """Move ranks. Class lists follow only to a skill that no class has yet."""
        listed = {self.follow(name) for each in self.classes.values() for name in each.skills}
        formers = self.start.renamed
        for old, new in moves.items():
            if new in listed or any(f in listed and f in self.skills for f, _ in splits(new)):
                self.ranks_only |= {old, *(each for each in formers if formers[each] == old)}
        self.move(moves)

    def put_skill(self, key: str | None, skill: Skill) -> str:
        """Add a skill, or change the one at `key`, and give its id, which follows its name."""
        if key is None:
            key = free_id(skill.name, self._is_free)
            self.skills[key] = replace(skill, specialities={})
            if key in self._shipped.skills:
                self.recall_references()
        renaming = slug(skill.name) != slug(self.skills[key].name)
        specialities, moves = self._specialities(key, skill.specialities)
        self.skills[key] = replace(skill, specialities=specialities)
        self.move(moves)

        wanted = free_id(skill.name, bool)
        endings = ["", *(f"-{each}" for each in specialities)]
        if not renaming or not all(self._is_free(wanted + end, key + end) for end in endings):
            return key  # where another skill has or had that id, the name alone changes
        if any(name == wanted or name.startswith(f"{wanted}-") for name in self._stranded):
            return key  # or two skills' ranks would share an id, and could never be told apart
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
        if name in RESERVED_IDS or name in self._shipped.renamed or is_named(self.skills, name):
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
