"""Short ways to make characters and checks for the tests."""

from taketen.convert import read
from taketen.rulebook.loading import load_rulebook
from taketen.rules.character import Character
from taketen.rules.checks import Attempt, resolve
from taketen.rules.preparing import prepare
from taketen.rules.task import Task

# Skills of the tests' own, so that no expectation rests on a shipped list.
SKILLS = """
[skills.vault]
name = "Vault"
ability = "dex"
armor = 1

[skills.vault.uses.gap]
name = "Cross a gap"
dc = 15
seconds = 60
no_retry_by = 5
bands = [
  { margin = 0, text = "across" },
  { margin = 5, text = "with style" },
  { margin = -1, text = "balks" },
  { margin = -5, text = "falls" },
]

[skills.vault.uses.gap.conditions]
run-up = { name = "Run-up", value = 2, excludes = ["standing"] }
standing = { name = "Standing", value = -4, excludes = ["run-up"] }
pole = { name = "Pole", value = 1, excludes = ["wind"] }
wind = { name = "Wind", value = -3 }

[skills.vault.uses.spire]
name = "Top a spire"
min_ranks = 4
action = "move"
aid = false

[skills.vault.uses.ledge]
name = "Reach a ledge"
failure_costs = true

[skills.cipher]
name = "Cipher"
ability = "int"
trained_only = true

[skills.wade]
name = "Wade"
ability = "str"
armor = 2
speed = "swim"

[classes.acrobat]
name = "Acrobat"
points = 8
skills = ["vault"]
"""


def book(game="yagura", more="", **settings):
    lines = [
        f"{key} = {str(v).lower() if isinstance(v, bool) else repr(v)}"
        for key, v in settings.items()
    ]
    return load_rulebook(game, f"{more}\n{SKILLS}\n[rules]\n" + "\n".join(lines))


def hero(*modifiers, **fields):
    """Each modifier is (type, value) or (type, value, source), and applies to Vault."""
    listed = [
        {
            "type": kind,
            "value": value,
            "source": source[0] if source else f"m{index}",
            "skill": "vault",
        }
        for index, (kind, value, *source) in enumerate(modifiers)
    ]
    data = {"game": "yagura", "name": "Hero", "classes": [], "modifiers": listed}
    return read(data | fields, Character)


def check(rulebook, character, skill="vault", **task):
    return prepare(rulebook, character, read({"skill": skill, **task}, Task))


def attempt(rulebook, character, skill="vault", *, die=None, take=None, aid=(), against=(), **task):
    def total(each):
        return each if isinstance(each, dict) else {"total": each}

    how = {"die": die, "take": take, "aid": [*map(total, aid)], "against": [*map(total, against)]}
    prepared = check(rulebook, character, skill, **{"opposed": bool(against), **task})
    return resolve(rulebook, prepared, read(how, Attempt))
