"""How a Python function becomes a call that JavaScript can make."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, make_dataclass
from typing import Any, TypeVar

from taketen.convert import FileText, Id, converter, read, to_data
from taketen.rulebook.loading import load_rulebook
from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character, follow_renames

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class BookChoice:
    """How a host names its rulebook: a shipped game, and house rules as TOML text."""

    game: Id
    house: FileText = field(default=FileText(""))


class Call:
    """A function, with its arguments read from plain data by their annotations."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        signature = inspect.signature(function, eval_str=True)
        parameters = signature.parameters.values()
        self.arguments = make_dataclass(
            "Arguments", [_as_field(parameter) for parameter in parameters], kw_only=True
        )
        self.result = signature.return_annotation

    def __call__(self, data: object) -> Any:
        """Run the function on plain data, and give its result as plain data."""
        arguments: dict[str, Any] = dict(vars(read(data, self.arguments)))
        if isinstance(choice := arguments.get("book"), BookChoice):
            book = arguments["book"] = load_rulebook(choice.game, choice.house)
            for name, value in arguments.items():
                if isinstance(value, Character):
                    arguments[name] = follow_renames(book, value)
        return to_data(self._function(**arguments))

    def compile(self) -> None:
        """Build the converters now, so that the first call does not pay for them."""
        converter.get_structure_hook(self.arguments)
        converter.get_unstructure_hook(self.result)


CALLS: dict[str, Call] = {}


def call(name: str) -> Callable[[Function], Function]:
    """Offer a function over the bridge.

    A parameter `book: Rulebook` is sent as a `BookChoice`, and each `Character` beside it
    arrives with its renamed skills already followed.
    """

    def register(function: Function) -> Function:
        CALLS[name] = Call(function)
        return function

    return register


def _as_field(parameter: inspect.Parameter) -> Any:
    kind = BookChoice if parameter.annotation is Rulebook else parameter.annotation
    if parameter.default is parameter.empty:
        return parameter.name, kind
    return parameter.name, kind, field(default_factory=lambda: parameter.default)
