"""Foundry actors as characters: one reader for each game system, and one way to write back."""

from taketen.actors.files import Opened, open_file
from taketen.actors.reading import Reading, read_actor
from taketen.actors.stored import Answer, Answers
from taketen.actors.systems import Profile, World, describe_system
from taketen.actors.unread import Unread
from taketen.actors.writing import Written, write_actor

__all__ = [
    "Answer",
    "Answers",
    "Opened",
    "Profile",
    "Reading",
    "Unread",
    "World",
    "Written",
    "describe_system",
    "open_file",
    "read_actor",
    "write_actor",
]
