"""Foundry actors as characters: one reader for each game system, and one way to write back."""

from taketen.actors.files import OpenedCharacter, open_all, open_file
from taketen.actors.reading import ActorReading, read_actor
from taketen.actors.stored import UnreadAnswer, UnreadAnswers
from taketen.actors.systems import FoundryWorld, SystemProfile, describe_system
from taketen.actors.unread import Unread
from taketen.actors.writing import ActorUpdate, write_actor

__all__ = [
    "ActorReading",
    "ActorUpdate",
    "FoundryWorld",
    "OpenedCharacter",
    "SystemProfile",
    "Unread",
    "UnreadAnswer",
    "UnreadAnswers",
    "describe_system",
    "open_all",
    "open_file",
    "read_actor",
    "write_actor",
]
