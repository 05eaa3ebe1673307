import pytest

from tests.actors.support import Live


@pytest.fixture
def game():
    """Parametrize this to play a game other than the system's own."""


@pytest.fixture
def wren(game):
    """A Small pf1 rogue 3: Str 8, Dex 16, armour penalty 1, Stealth +14."""
    return Live("pf1-wren", game or "pf1")


@pytest.fixture
def tobin(game):
    """A human D35E rogue 3: Str 12, Dex 16, armour penalty 1, Hide +10."""
    return Live("d35e-tobin", game or "srd35")


@pytest.fixture
def isaude(game):
    """A dnd5e rogue 3 and warlock 1, with Dex 16."""
    return Live("dnd5e-isaude", game or "yagura")
