"""How a Python function becomes a call that JavaScript can make."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, make_dataclass, replace
from typing import Any, TypeVar

from taketen.convert import FileText, Id, converter, read, to_data
from taketen.rulebook.loading import load_rulebook
from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character, follow_renames
from taketen.rules.former_ids import as_stored

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class BookChoice:
    """How a host names its rulebook: a shipped game, and house rules as TOML text."""

    game: Id
    house: FileText = field(default=FileText(""))


class Call:
    """A function, with its arguments read from plain data by their annotations."""

    def __init__(self, function: Callable[..., Any], *, playing: bool = True) -> None:
        self._function = function
        self._playing = playing
        signature = inspect.signature(function, eval_str=True)
        parameters = signature.parameters.values()
        self.arguments = make_dataclass(
            "Arguments", [_as_field(parameter) for parameter in parameters], kw_only=True
        )
        self.result = signature.return_annotation

    def __call__(self, data: object) -> Any:
        """Run the function on plain data, and give its result as plain data."""
        arguments: dict[str, Any] = dict(vars(read(data, self.arguments)))
        if not isinstance(choice := arguments.get("book"), BookChoice):
            return to_data(self._function(**arguments))
        book = arguments["book"] = load_rulebook(choice.game, choice.house)
        stored = {k: v for k, v in arguments.items() if self._playing and isinstance(v, Character)}
        playing = {name: follow_renames(book, value) for name, value in stored.items()}
        result = self._function(**arguments | playing)
        if "character" in stored:
            result = _for_storing(book, stored["character"], result)
        return to_data(result)

    def compile(self) -> None:
        """Build the converters now, so that the first call does not pay for them."""
        converter.get_structure_hook(self.arguments)
        converter.get_unstructure_hook(self.result)


CALLS: dict[str, Call] = {}


def call(name: str, *, playing: bool = True) -> Callable[[Function], Function]:
    """Offer a function over the bridge.

    A parameter `book: Rulebook` is sent as a `BookChoice`, and each `Character` beside it
    arrives with its renamed skills already followed, unless `playing` is off. A result that is
    the changed `character`, or has it in a field of that name, goes back under its stored ids.
    """

    def register(function: Function) -> Function:
        CALLS[name] = Call(function, playing=playing)
        return function

    return register


def _for_storing(book: Rulebook, stored: Character, result: Any) -> Any:
    if isinstance(result, Character):
        return as_stored(book, stored, result)
    if isinstance(changed := getattr(result, "character", None), Character):
        return replace(result, character=as_stored(book, stored, changed))
    return result


def _as_field(parameter: inspect.Parameter) -> Any:
    kind = BookChoice if parameter.annotation is Rulebook else parameter.annotation
    if parameter.default is parameter.empty:
        return parameter.name, kind
    return parameter.name, kind, field(default_factory=lambda: parameter.default)
