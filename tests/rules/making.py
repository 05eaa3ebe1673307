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
# One use of each kind that has formulas.
ASKING = """
[skills.wits]
name = "Wits"
ability = "int"

[skills.wits.uses]
insight = { name = "Insight", dc = "16 + CR", amount = "1 + margin / 5", unit = "Facts" }
distract = { name = "Distract", dc = "10 + max(vault-bonus, base-attack + wis-mod)" }
study = { name = "Study", dc = "15 + spell-level", seconds = "3600 * spell-level" }
stash = { name = "Stash", amount = "total", unit = "DC to find it" }

[skills.wits.uses.bind]
name = "Bind"
min_ranks = 1
no_check = true
seconds = 60
amount = "10 + own-ranks"
unit = "Escape DC"

[skills.wits.uses.hint]
name = "Hint"
dc = "friend"
bands = [
  { margin = 10, text = "all" },
  { margin = 5, text = "much" },
  { margin = 0, text = "some" },
  { margin = -1, text = "nothing" },
  { margin = -6, text = "wrong" },
]

[[skills.wits.uses.hint.inputs]]
name = "Friend"
default = 12
choices = [{ name = "Close", value = 12 }, { name = "A stranger", value = 20 }]

[skills.wits.uses.scale]
name = "Scale"
dc = 15
seconds = 60
failure_costs = true
amount = "own-speed / 4"
unit = "Feet"
bands = [{ margin = -5, text = "falls", mishap = true, damage = "height / 10" }]

[skills.wits.uses.scale.conditions]
wet = { name = "Wet", dc = 5, excludes = ["dash"] }
mud = { name = "Muddy", dc = 5 }
feet = { name = "Distance", dc = 1, per = 10 }
load = { name = "Sacks", value = -2, per = 1 }
hurry = { name = "Hurried", value = -1, seconds = 12 }
dash = { name = "Dashing", value = -4, action = "standard", scale = 2, excludes = ["wet"] }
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
